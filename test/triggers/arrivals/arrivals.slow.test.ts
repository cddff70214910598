import { expect, test } from "vitest";
import { deliver, hook } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";
import { arrivals, backtest, recorded, replay, texts } from "./support.ts";

test("a replayed arrival names its message, and is left out also once it would go to another session", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { when: "false" })] });
  await deliver(rouse, "m0");
  const [arrival] = await recorded(rouse, 1);
  const all = ["arrivals", "replay", "--outcome", "filtered", "--force"];
  expect((await rouse.cli(all)).stdout).toContain("Replayed 1 of 1.");
  const replayedAs = { sessionId: "webhook:in", messageId: "webhook:in:m0" };
  expect(await arrivals(rouse)).toEqual([{ ...arrival, replayedAs }]);
  expect((await rouse.cli(["arrivals", "list"])).stdout).toContain("filtered, replayed");
  expect(await backtest(rouse, { webhooks: [hook("in", { when: "false" })] })).toMatchObject({ changes: [] });

  await rouse.restart({ config: { webhooks: [hook("in", { sessionId: "other" })] } });
  expect((await rouse.cli(all)).stdout).toContain("Replayed 0 of 1. 1 had a message already.");
  expect(await replay(rouse, arrival)).toMatchObject({ status: "accepted", sessionId: "other" });
  expect(await texts(rouse, "other")).toEqual(["m0"]);
});
