import { expect, test } from "vitest";
import { hook, receiver } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";
import { spent } from "../../support/usage.ts";
import { DAY, followUps, now, refusal } from "./support.ts";

test("waiting mutes and follow-ups write nothing, and can be listed and removed", async () => {
  const out = await receiver();
  const rouse = await startRouse(
    { channels: [out.channel], webhooks: [hook(), hook("off", { enabled: false })] },
    { now },
  );
  const add = ["followup", "add", "webhook:in", "--id=one", "--when=payload.ok", "--by=3d", "--text=The build"];
  expect((await rouse.cli([...add, "--dry-run"])).stdout).toContain("Nothing was added");
  expect((await rouse.cli(add)).stdout).toContain("Added one.");
  expect((await rouse.cli(["followup", "list"])).stdout).toMatch(
    /one +webhook:in +2030-01-04 08:0.* waiting +The build/,
  );
  await rouse.api("POST", "/api/mutes", { trigger: "webhook:in", until: "1h" });
  await rouse.advance(0);
  const { rowsWritten } = await spent(rouse, () => rouse.advance(2 * DAY));
  expect(rowsWritten).toBe(0);

  const input = { trigger: "webhook:in", when: "payload.ok", by: "1h", text: "x" };
  for (const [change, cause] of [
    [{ by: "2030-01-09" }, /^400.*by: "2030-01-09" is no time/],
    [{ by: "2030-02-30T09:00" }, /^400.*is no time/],
    [{ since: "8d" }, /^400.*kept for only 7 days/],
    [{ since: "2031-01-01T09:00" }, /^400.*future/],
    [{ when: undefined }, /^400.*when: is missing/],
    [{ trigger: "webhook:off" }, /^400.*is off/],
    [{ id: "one" }, /^409/],
  ])
    expect(await refusal(rouse, "POST", "/api/followups", { ...input, ...change })).toMatch(cause);
  await rouse.cli(["followup", "remove", "one"]);
  await rouse.advance(2 * DAY);
  expect([await followUps(rouse), out.texts]).toEqual([[], []]);
});
