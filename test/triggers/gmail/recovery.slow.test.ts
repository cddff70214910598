import { expect, test } from "vitest";
import { startMailbox } from "../../stand-ins/google-mailbox.ts";

const BACKLOG = Number(process.env.GMAIL_BACKLOG ?? 400);
test("a backlog drains in steps, within 50 requests each and Gmail's quota", { timeout: 600_000 }, async () => {
  const { google, rouse, poll, woken } = await startMailbox({ rules: [{ subject: "wanted" }] });
  const ids = Array.from({ length: BACKLOG }, (_, index) => google.receive({ subject: index % 10 ? "no" : "wanted" }));
  // Without alarms, each tick is exactly one step.
  await rouse.faults({ alarms: "lost" });
  let most = 0;
  while (google.count("get") < BACKLOG) {
    const calls = google.calls.length;
    await poll(4000);
    most = Math.max(most, google.calls.length - calls);
  }
  expect(most).toBeLessThanOrEqual(50);
  expect(google.peakUnits).toBeLessThanOrEqual(6000);
  expect(await woken()).toEqual(ids.filter((_, index) => index % 10 === 0));
});
