import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../src/lib/time.ts";
import { gmailError } from "../../stand-ins/google.ts";
import { PUSH, startMailbox } from "../../stand-ins/google-mailbox.ts";
import { until } from "../../support/rouse.ts";

const receiveMany = (google, length: number) => Array.from({ length }, () => google.receive());

test("a stale cursor is covered by date, oldest first, with no old or repeated mail", async () => {
  const { google, poll, woken } = await startMailbox({}, { prepare: (google) => google.receive() });
  google.pageSize = 2;
  const ids = [google.receive()];
  await poll();
  ids.push(...receiveMany(google, 5));
  google.forgetHistory();
  google.intercept = ({ method }) => {
    if (method === "list" && ids.length === 6) ids.push(google.receive());
  };
  await poll();
  expect(await woken()).toEqual(ids);
});

test("a quiet mailbox whose history has expired is not searched again and again", async () => {
  const { google, poll, shownAs, woken } = await startMailbox();
  const calls = google.calls.length;
  google.intercept = ({ method }) => method === "history" && gmailError(404, "notFound");
  await poll();
  expect(google.calls.slice(calls).map(({ method }) => method)).toEqual(["history", "profile"]);
  await shownAs("ok");

  google.intercept = undefined;
  const id = google.receive();
  google.forgetHistory();
  await poll();
  expect(await woken()).toEqual([id]);
});

test("with userId `me`, pushes follow a token for another account", async () => {
  const { google, poll, push } = await startMailbox({ ...PUSH, userId: "me" });
  const moved = { emailAddress: "new@example.com", historyId: "5" };
  const answers = { history: () => gmailError(404, "notFound"), profile: () => Response.json(moved) };
  google.intercept = ({ method }) => answers[method]?.();
  await poll(5 * MINUTE);
  expect(await (await push(JSON.stringify({ ...moved, historyId: "6" }))).json()).toEqual({ status: "accepted" });
});

test("a deleted mail and an expired access token cost nothing", async () => {
  const { google, poll, woken } = await startMailbox();
  const [deleted, kept] = receiveMany(google, 2);
  google.mails.delete(deleted);
  google.expireAccessTokens();
  await poll();
  expect(await woken()).toEqual([kept]);
});

test("rate limits and outages hold mail in its place", async () => {
  const { google, rouse, poll, shownAs, woken } = await startMailbox();
  const ids = receiveMany(google, 2);
  const faults = [
    ({ id }) => id === ids[0] && gmailError(403, "userRateLimitExceeded"),
    ({ id }) => id === ids[0] && gmailError(429, "rateLimitExceeded", "Too many concurrent requests for user"),
    () => gmailError(500, "backendError"),
  ];
  for (const fault of faults) {
    google.intercept = fault;
    for (let minute = 0; minute < 6; minute++) await poll();
  }
  expect((await shownAs("failing")).cause).toBe("Gmail answered HTTP 500: backendError");

  google.intercept = () => gmailError(429, "rateLimitExceeded", "User-rate limit exceeded", { "retry-after": "3600" });
  await poll();
  google.intercept = undefined;
  const calls = google.calls.length;
  await poll(50 * MINUTE);
  expect(google.calls).toHaveLength(calls);

  await rouse.faults({ storage: "Session" });
  await poll(11 * MINUTE);
  await rouse.faults({});
  expect(await woken()).toEqual([]);
  await poll();
  expect(await woken()).toEqual(ids);
  await shownAs("ok");
});

test("an unreadable mail steps aside, and arrives once it can be read", async () => {
  const { google, poll, shownAs, woken, events } = await startMailbox();
  const [broken, fine] = receiveMany(google, 2);
  google.intercept = ({ id }) => id === broken && gmailError(500, "backendError");
  for (let minute = 0; minute < 5; minute++) await poll();
  expect(await woken()).toEqual([fine]);
  expect((await shownAs("failing")).cause).toContain(broken);
  expect(await events("gmail:mail_unreadable")).toMatchObject([{ account: "inbox", mailId: broken }]);
  google.intercept = undefined;
  await poll(HOUR);
  expect(await woken()).toEqual([fine, broken]);
  await shownAs("ok");
});

test("a revoked token shows with its fix, and mail from the outage arrives afterwards", async () => {
  const { google, rouse, poll, reconfigure, shownAs, woken } = await startMailbox();
  google.revoke();
  const ids = receiveMany(google, 2);
  await poll();
  await shownAs("failing");
  expect((await rouse.cli(["status"])).stdout).toContain("rouse gmail auth inbox");
  await poll(10 * 24 * HOUR);
  google.forgetHistory();
  await reconfigure();
  await poll();
  expect(await woken()).toEqual(ids);
  await shownAs("ok");
});

test("a token for another account is named, and reads no mail", async () => {
  const { google, shownAs } = await startMailbox({ userId: "work@example.com" });
  expect((await shownAs("failing")).cause).toContain("me@example.com");
  expect(google.count("history")).toBe(0);
});

test("a crash part-way resumes at the mail that was cut off", async () => {
  const { google, rouse, push, poll, woken } = await startMailbox(PUSH);
  const ids = receiveMany(google, 4);
  google.intercept = ({ id }) => id === ids[2] && new Promise(() => {});
  await push();
  await until(() => google.count("get") === 3);
  google.intercept = undefined;
  await rouse.restart();
  await poll();
  expect(await woken()).toEqual(ids);
  expect(google.count("get")).toBe(5);
});
