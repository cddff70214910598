import { expect, test } from "vitest";
import { alertText } from "../../src/texts/alerts.ts";

const means = { hasChat: true, url: "https://rouse.example" };

test.each([
  ["agent:a", "unavailable", "http_503", undefined, /"a" is unavailable.*keeps trying.*\/status/s],
  ["agent:a", "budget", "budget_spent", "run `npx wrangler deploy`", /out of budget.*by itself at midnight/s],
  ["agent:a", "setup", "no_credit", undefined, /out of credit.*Add credit/s],
  ["gmail:a", "setup", "gmail_revoked", 'run "rouse gmail auth a"', /mailbox "a".*dashboard \(https:/s],
  ["channel:a", "setup", "not_in_channel", "/invite the app", /To fix it: \/invite the app\./],
  ["channel:a", "dead", "http_400", undefined, /could not deliver a message.*try it again/s],
  ["agent:a", "dead", "http_400", undefined, /"a" could not handle a message/],
  ["storage:(events)", "setup", "storage_low", undefined, /the storage for events is nearly full/],
  ["node:a", "unavailable", "away", "run rouse connect a", /Wake that computer/],
])("an alert on %s (%s, %s) says what comes next, with no jargon or command", (subject, kind, code, fix, expected) => {
  const text = alertText({ subject, kind, code, fix, cause: "why" }, 0, means);
  expect(text).toMatch(expected);
  expect(text).not.toMatch(/dead|0 messages|`|rouse [a-z]|:a\b/);
});

test("an alert offers no chat command on a channel that does not listen", () => {
  expect(alertText({ subject: "agent:a", kind: "unavailable", cause: "why" }, 1, {})).not.toContain("/status");
});
