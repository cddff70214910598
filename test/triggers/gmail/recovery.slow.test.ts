import fc from "fast-check";
import { expect, test } from "vitest";
import { MINUTE } from "../../../src/lib/time.ts";
import { gmailError } from "../../stand-ins/google.ts";
import { PUSH, startMailbox } from "../../stand-ins/google-mailbox.ts";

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

test("whatever happens, each matching mail is dispatched once, in order", { timeout: 600_000 }, async () => {
  const { google, rouse, push, poll, woken } = await startMailbox({ ...PUSH, rules: [{ subject: "wanted" }] });
  google.pageSize = 3;
  const wanted = [];
  const pushes = [google.pushBody()];
  const faults = [];
  google.intercept = ({ method }) => method !== "certs" && faults.shift()?.();
  const receive = (fields) => {
    const id = google.receive(fields);
    pushes.push(google.pushBody());
    return id;
  };
  const FAULTS = [
    () => gmailError(403, "rateLimitExceeded"),
    () => gmailError(429, "rateLimitExceeded"),
    () => gmailError(503, "backendError"),
    () => Promise.reject(new Error("connection lost")),
  ];
  const weighted = [
    [10, () => wanted.push(receive({ subject: "wanted" }))],
    [3, () => receive({ subject: "other" })],
    [2, () => receive({ subject: "wanted", labelIds: ["DRAFT"] })],
    // Any earlier push: so some are dropped, some repeated, and their order is lost.
    [8, (pick) => push(pushes.at(-1 - (pick % Math.min(pushes.length, 4))))],
    [4, (pick) => faults.push(undefined, FAULTS[pick % FAULTS.length])],
    [2, () => google.expireAccessTokens()],
    [1, () => google.forgetHistory()],
    [2, (pick) => poll(pick * 1000)],
    [1, () => rouse.restart()],
  ];
  const actions = weighted.flatMap(([weight, action]) => Array(weight).fill(action));
  const step = fc.tuple(fc.noBias(fc.nat(actions.length - 1)), fc.nat(100));
  const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 40 }), async (steps) => {
    for (const [action, pick] of steps) await actions[action](pick);
    faults.length = 0;
    for (let round = 0; round < 3; round++) await poll(5 * MINUTE);
    expect(await woken()).toEqual(wanted);
  });
  await fc.assert(property, { seed: 3, numRuns: Number(process.env.GMAIL_RUNS ?? 4), endOnFailure: true });
  expect(wanted.length).toBeGreaterThan(20);
});
