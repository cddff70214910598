import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { deliverAll, hook, numbered, receiver } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";

test.runIf(runtime === "deno")("600 sessions that are due at once fit in 1,024 file descriptors", async () => {
  const out = await receiver();
  const rouse = await startRouse({
    channels: [out.channel],
    webhooks: [hook("in", { sessionId: "s:{payload.text}", digest: "1h" })],
  });
  await deliverAll(rouse, numbered(600));
  await rouse.restart();
  execFileSync("prlimit", [`--pid=${rouse.pid()}`, "--nofile=1024"]);
  await rouse.advance(3_600_000);
  await until(() => out.texts.length === 600);
  expect(out.texts.toSorted()).toEqual(numbered(600).sort());
});
