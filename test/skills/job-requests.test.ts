import { expect, test } from "vitest";
import { decide, requests } from "../approvals/support.ts";
import { add, change, remove, startPlanned } from "./support.ts";

test("a request to change or remove a job shows the job", async () => {
  const { service, owner, jobs } = await startPlanned();
  await owner([add("a", { schedule: "0 8 * * *" })]);
  const shown = async (call) => (await owner([service.read, call], { approve: true })).request.input.job;
  expect(await shown(change("a", { message: "Feed the cat" }))).toBe("At 08:00 (UTC): run a");
  expect(await shown(remove("a"))).toBe("At 08:00 (UTC): Feed the cat");
  expect(await jobs()).toEqual([]);
});

test("the owner is not asked for a job whose id is taken, unless the same step frees it", async () => {
  const { rouse, service, owner, job } = await startPlanned();
  await owner([add("a")]);
  const again = add("a", { message: "new" });
  expect((await owner([service.read, again])).reply).toContain('there is already a job "a"');

  const turn = owner([service.read, [remove("a"), again]]);
  for (const request of await requests(rouse, 2)) await decide(rouse, request);
  await turn;
  expect(await job("a")).toMatchObject({ message: "new", reminder: false });
});

test("a notice names the trigger behind a reminder, and none follows a job that the owner asked for in chat", async () => {
  const { rouse, service, owner, stranger, alerts } = await startPlanned();
  await owner([service.read, add("approved")], { approve: true });
  await owner([add("clean")]);
  await stranger([add("strange")]);
  await rouse.advance(0);
  const notices = alerts.filter((text) => text.includes(" added "));
  expect(notices.map((text) => text.split(".")[0])).toEqual([
    'For the webhook "in", assistant added the reminder strange',
  ]);
});
