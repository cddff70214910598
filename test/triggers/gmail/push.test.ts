import { expect, test } from "vitest";
import { MINUTE } from "../../../src/lib/time.ts";
import { ADDRESS, gmailError, newKey } from "../../stand-ins/google.ts";
import { PUSH, startMailbox } from "../../stand-ins/google-mailbox.ts";
import { until } from "../../support/rouse.ts";

test("a push is answered while Gmail hangs, and wakes the agent for new mail only", async () => {
  const { google, rouse, push } = await startMailbox(PUSH, { prepare: (google) => google.receive() });
  expect(google.watch).toMatchObject({ topicName: "projects/my-project/topics/gmail-events", labelIds: ["INBOX"] });
  let release: () => void;
  const held = new Promise((resolve) => (release = resolve));
  google.intercept = ({ method }) => method === "history" && held;
  const id = google.receive({ subject: "=?UTF-8?B?R3LDvMOfZQ==?=", text: "It's <fine> & done" });
  expect(await (await push()).json()).toEqual({ status: "accepted" });
  release();

  const [message, ...others] = await rouse.ended("gmail:inbox", 1);
  expect(others).toEqual([]);
  expect(message).toMatchObject({
    id: `gmail-pubsub:${id}`,
    channel: "internal:gmail-pubsub",
    peerId: "system",
    raw: { triggerType: "gmail", messageId: id, historyId: String(google.historyId()) },
  });
  expect(message.text).toContain(`Id: ${id}\nFrom: sender@example.org\nSubject: Grüße\nSnippet: It's <fine> & done`);
  expect(google.count("get")).toBe(1);
});

test("only Google's token for the push account and this URL opens the route", async () => {
  const { google, rouse, url, advance } = await startMailbox(PUSH);
  await advance(0);
  google.intercept = ({ method }) => method === "certs" && new Response(null, { status: 500 });
  expect((await google.push(url)).status).toBe(503);
  google.intercept = undefined;

  const before = (await rouse.usage()).Mailbox.requests;
  const now = Math.floor(Date.now() / 1000);
  const rotated = newKey("key-2");
  const refused = {
    forged: google.idToken(url, {}, { ...rotated, kid: "key-1" }),
    unknownKey: google.idToken(url, {}, rotated),
    unsigned: `${btoa('{"alg":"none"}').replaceAll("=", "")}.${google.idToken(url).split(".")[1]}.`,
    expired: google.idToken(url, { exp: now - 301 }),
    endless: google.idToken(url, { exp: undefined }),
    longLived: google.idToken(url, { exp: now + 90_000 }),
    otherAccount: google.idToken(url, { email: "other@other-project.iam.gserviceaccount.com" }),
    unverified: google.idToken(url, { email_verified: false }),
    otherAudience: google.idToken(`${url}2`),
    otherIssuer: google.idToken(url, { iss: "https://example.com" }),
    garbage: "garbage",
    none: "",
  };
  for (const [name, token] of Object.entries(refused)) {
    expect((await google.push(url, undefined, token)).status, name).toBe(401);
  }
  expect((await google.push(`${url}2`)).status).toBe(404);
  expect((await rouse.usage()).Mailbox.requests).toBe(before);
  expect(google.count("certs")).toBe(2);

  google.keys = [rotated];
  await advance(MINUTE);
  expect((await google.push(url)).status).toBe(200);
  await rouse.faults({ storage: "Mailbox" });
  expect((await google.push(url)).status).toBe(503);
});

test("a malformed, stale or misdirected push is acknowledged and noted", async () => {
  const { google, push, events } = await startMailbox(PUSH);
  const ignored = [
    ["{", "malformed"],
    ['{"message":{"data":"%%%"}}', "malformed"],
    [google.pushBody({ historyId: "x" }), "malformed"],
    [google.pushBody({ emailAddress: "other@example.com" }), "other mailbox"],
    [google.pushBody({ historyId: 12 }), "stale"],
    [JSON.stringify({ emailAddress: ADDRESS.toUpperCase(), historyId: 12 }), "stale"],
  ];
  for (const [body, reason] of ignored) {
    const response = await push(body);
    expect([response.status, await response.json()]).toEqual([200, { status: "ignored", reason }]);
  }
  await until(async () => (await events("gmail:push_ignored")).length === ignored.length);
  expect(google.count("history")).toBe(1);
});

test("it looks again when a push is ahead of the listing, and every 5 minutes for dropped pushes", async () => {
  const { google, rouse, push, advance, poll, woken } = await startMailbox(PUSH);
  google.listingStuckAt = google.historyId();
  const late = google.receive();
  await push();
  await until(() => google.count("history") >= 2);
  google.listingStuckAt = undefined;
  await rouse.ended("gmail:inbox", 1);

  await advance(0);
  const unannounced = google.receive();
  await poll();
  expect(await woken()).toEqual([late]);
  await poll(4 * MINUTE);
  expect(await woken()).toEqual([late, unannounced]);
});

test("a refused watch shows in the status, and the mailbox polls meanwhile", async () => {
  const prepare = (google) => {
    google.intercept = ({ method }) => method === "watch" && gmailError(403, "forbidden", "User not authorized");
  };
  const { google, poll, shownAs, woken } = await startMailbox(PUSH, { prepare });
  expect((await shownAs("failing")).fix).toContain("rouse gmail setup inbox");
  const id = google.receive();
  await poll();
  expect(await woken()).toEqual([id]);
  google.intercept = undefined;
  await poll(5 * MINUTE);
  await shownAs("ok");
});
