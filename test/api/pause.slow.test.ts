import { expect, test } from "vitest";
import { HOUR } from "../../src/lib/time.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

test("a pause stores arrivals and starts no turn or send, in old sessions and new, through a restart", async () => {
  const [model, out] = [await scriptedModel(["ok"]), await receiver()];
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [out.channel],
    webhooks: [
      hook("in", { sessionId: "s:{payload.to_session}" }),
      hook("plain", { agent: "relay", expectEvery: "30m" }),
    ],
  });
  await rouse.tick();
  await deliver(rouse, "before", { to_session: "old" });
  await rouse.ended("s:old");
  expect((await rouse.cli(["pause"])).stdout).toContain("Paused");
  await rouse.restart();
  for (const to_session of ["old", "new"])
    expect(await deliver(rouse, `for ${to_session}`, { to_session })).toMatchObject({ code: 200 });
  await deliver(rouse, "relayed", { to: "plain" });
  await rouse.advance(HOUR);
  await rouse.tick();
  await until(async () => (await rouse.messages("rouse:alerts")).length > 0);
  await rouse.advance(0);
  expect([model.calls.length, out.texts]).toEqual([1, ["ok"]]);
  expect((await rouse.cli(["status"])).stdout).toMatch(/^Paused since/);
  expect(await rouse.api("GET", "/api/status")).toMatchObject({ paused: true, ok: false });
  expect((await rouse.cli(["send", "hello"])).stderr).toContain("Rouse is paused");

  await rouse.cli(["resume"]);
  await Promise.all([
    rouse.ended("s:old", 2),
    ...["s:new", "webhook:plain", "rouse:alerts", "main"].map((id) => rouse.ended(id)),
  ]);
  expect(model.calls).toHaveLength(4);
  expect((await rouse.api("GET", "/api/status")).paused).toBe(false);
});
