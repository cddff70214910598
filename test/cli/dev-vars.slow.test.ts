import { expect, test } from "vitest";
import { status } from "../support/receiver.ts";
import { spawnCli, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { project } from "./dev-vars-support.ts";

test("the fix for a wrong key names the place that the key comes from", async () => {
  const { url } = await listen(() => status(401));
  const channel = (id) => ({ id, type: "webhook", url, headers: { authorization: `Bearer \${${id}}` } });
  const cwd = project({ channels: [channel("SAVED"), channel("EXPORTED")] }, "SAVED=wrong\nEXPORTED=right\n");
  const env = { ROUSE_TOKEN: "owner-token", EXPORTED: "wrong" };
  const server = await spawnCli(["serve", "--port", "0"], { cwd, env });
  const [, address] = await until(() => /listening on (\S+)/.exec(server.stdout), 90_000);
  const request = { method: "POST", headers: { authorization: "Bearer owner-token" } };
  const fixFor = async (id) => (await (await fetch(`${address}/api/doctor/channel:${id}`, request)).json()).fix;
  expect(await fixFor("SAVED")).toContain("set SAVED in .dev.vars");
  expect(await fixFor("EXPORTED")).toContain("set EXPORTED in the environment of `rouse serve`");
});
