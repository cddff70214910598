import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RouseError } from "../../src/lib/errors.ts";
import { loadConfig } from "../../src/schema.ts";

const load = (config, env = {}) => loadConfig(typeof config === "string" ? config : JSON.stringify(config), env);
const job = { id: "daily", schedule: "0 8 * * *", message: "Hi" };
const hook = { id: "hook", secret: "${HOOK}" };
const slack = { id: "slack", type: "slack", url: "${SLACK}" };
const mailbox = { id: "inbox", userId: "me@example.com", clientId: "a", clientSecret: "b", refreshToken: "c" };
const shipped = readFileSync("openclaw.json", "utf8");

describe("loading", () => {
  test("fills in the defaults", () => {
    const telegram = { id: "phone", type: "telegram", token: "1:a", chatId: -100123, secret: "s", owners: [7] };
    expect(load({ cron: [job], webhooks: [hook], channels: [telegram] })).toMatchObject({
      timezone: "UTC",
      retentionDays: 7,
      cron: [{ enabled: true, missed: "once" }],
      webhooks: [{ provider: "github" }],
      channels: [{ chatId: "-100123", owners: ["7"] }],
      agents: [],
    });
  });

  test("puts no secret in a session's id", () => {
    const { webhooks } = load({ webhooks: [{ ...hook, sessionId: "pr:${HOOK}" }] }, { HOOK: "hunter2" });
    expect(webhooks).toMatchObject([{ secret: "hunter2", sessionId: "pr:${HOOK}" }]);
  });

  test("reads a file as Windows saves it", () => {
    expect(load(`\ufeff${shipped.replaceAll("\n", "\r\n")}`).cron).toEqual(load(shipped).cron);
  });

  test("does not take keys in comments or text for repeated ones", () => {
    const text = `{ // cron: 1\n cron: [{ id: "a", /* id: */ at: '2030-01-01', message: "id: {\\" id: '" }] }`;
    expect(load(text).cron[0].message).toBe("id: {\" id: '");
  });

  test.each(["openai", "workers-ai"])("the shipped file loads with Slack and %s uncommented", (type) => {
    const text = shipped
      .replace('type: "relay",', "")
      .replace(`// type: "${type}"`, `type: "${type}"`)
      .replace('// { id: "slack"', '{ id: "slack"');
    expect(load(text)).toMatchObject({ agents: [{ type }], channels: [{ id: "slack" }], writtenSecrets: [] });
  });

  test("each enabled job of the shipped file has something to read", () => {
    expect(load(shipped).cron.filter(({ enabled, include }) => enabled && !include)).toEqual([]);
  });
});

describe("mistakes", () => {
  test.each([
    ["{\n cron: [\n {} {}] }", "openclaw.json, line 3, column 5: invalid character '{'"],
    ['{\n timezone: "UTC\n}', "line 2: a closing quote is missing"],
    ["{ timezone: “UTC” }", "in ASCII"],
    ["{ cron: [],\n 'cron': [] }", 'line 2: the key "cron" appears twice'],
    ["{\0}\0", "save the file as UTF-8"],
    [" ", "is empty"],
    ["[]", "must be an object"],
    [{ gateway: { port: 1 }, cron: { enabled: true } }, "OpenClaw's own config"],
    [{ webhook: [] }, 'unknown key "webhook"; did you mean "webhooks"?'],
    [
      { cron: [{ id: "a", schedule: "@daily", mesage: "Hi" }] },
      'json: cron[0]: unknown key "mesage"; did you mean "message"?',
    ],
    [{ cron: job }, "cron: must be a list"],
    [{ cron: [job, { ...job, id: "b", schedule: "61 * * * *" }] }, "cron[1].schedule: "],
    [{ cron: [{ ...job, at: "2030-01-01" }] }, 'either "schedule" or "at"'],
    [{ cron: [{ id: "a", at: "soon", message: "Hi" }] }, "cron[0].at: "],
    [{ cron: [{ ...job, enabled: "false" }] }, "cron[0].enabled: must be true or false"],
    [{ cron: [{ ...job, id: "a/b" }] }, '"a/b" is no id'],
    [{ cron: [job, job] }, 'cron[1].id: "daily" is already the id of cron[0]'],
    [{ cron: [{ ...job, agent: "rely" }] }, 'cron[0].agent: unknown agent "rely"; did you mean "relay"?'],
    [
      { cron: [{ ...job, replyTo: ["slak"] }], channels: [slack] },
      'replyTo[0]: unknown channel "slak"; did you mean "slack"?',
    ],
    [{ alertTo: "slack" }, "alertTo: unknown channel"],
    [{ timezone: "Berlin" }, 'unknown time zone "Berlin"'],
    [{ retentionDays: 3 }, "retentionDays: must be at least 4"],
    [{ webhooks: [{ id: "a" }] }, "webhooks[0].secret: is missing"],
    [{ webhooks: [{ ...hook, secret: [] }] }, "secret: must not be empty"],
    [{ webhooks: [{ ...hook, secret: "${my_secret}" }] }, "upper case"],
    [{ webhooks: [{ ...hook, provider: "GitHub" }] }, 'did you mean "github"?'],
    [{ webhooks: [{ ...hook, provider: "standard", secret: "not base64" }] }, "secret: must be base64"],
    [{ webhooks: [{ ...hook, provider: "hmac" }] }, "webhooks[0].hmac: "],
    [{ webhooks: [{ ...hook, when: "payload.a ==" }] }, "webhooks[0].when: "],
    [{ webhooks: [{ ...hook, messageTemplate: "{mail.subject}" }] }, "webhooks[0].messageTemplate: "],
    [{ webhooks: [{ ...hook, sessionId: "{payload.who}" }] }, "must start with fixed text"],
    [{ webhooks: [{ ...hook, sessionId: "ma{payload.who}:" }] }, "must start with fixed text"],
    [{ webhooks: [{ ...hook, digest: "2" }] }, "is no duration"],
    [{ webhooks: [{ ...hook, skills: ["gmial"] }] }, 'did you mean "gmail"?'],
    [{ gmail: [{ ...mailbox, rules: [{ agent: "nobody" }] }] }, "gmail[0].rules[0].agent: unknown agent"],
    [{ gmail: [{ ...mailbox, rules: [{ when: 'mail.body.contains("a")' }] }] }, "body"],
    [{ gmail: [{ ...mailbox, pubsubTopicName: "projects/p/topics/t" }] }, "pushServiceAccount: is missing"],
    [{ agents: [{ id: "a", type: "opnai" }] }, 'agents[0].type: unknown type "opnai"; did you mean "openai"?'],
    [{ agents: [{ id: "a" }] }, "agents[0].type: must be one of relay"],
    [{ skills: [{ id: "cron", type: "custom" }] }, "a built-in skill"],
    [{ skills: [{ id: "a", type: "fetch", hosts: ["https://example.com"] }] }, "hosts[0]: must be a host name"],
    [{ channels: [{ id: "a", type: "slack", token: "t" }] }, '"token" and "channel"'],
    [{ channels: [{ id: "a", type: "telegram", token: "t", chatId: 1, secret: "s" }] }, '"secret" and "owners"'],
  ])("%j is refused", (config, cause) => {
    expect(() => load(config)).toThrow(cause);
  });

  test("any value in any place loads or is refused in one line for each mistake", () => {
    const entries = { cron: job, webhooks: hook, gmail: mailbox, channels: slack, agents: { id: "a", type: "relay" } };
    const keys = "id type secret url at timezone schedule when sessionId replyTo rules budget hmac digest".split(" ");
    const place = fc.tuple(fc.constantFrom(...Object.keys(entries)), fc.constantFrom(...keys));
    const property = fc.property(place, fc.oneof(fc.string(), fc.jsonValue({ maxDepth: 2 })), ([list, key], value) => {
      try {
        load({ [list]: [{ ...entries[list], [key]: value }] });
      } catch (error) {
        expect(error).toBeInstanceOf(RouseError);
        for (const line of error.message.split("\n")) expect(line).toMatch(/^openclaw\.json.+$/s);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe("secrets", () => {
  test("are filled into settings, and never into messages", () => {
    const skill = { id: "a", type: "fetch", hosts: ["example.com"], headers: { name: "Bearer ${KEY}" } };
    const config = load({ skills: [skill], cron: [{ ...job, message: "${KEY} ${OTHER}" }] }, { KEY: "a$&b\n" });
    expect(config.skills[0].headers.name).toBe("Bearer a$&b");
    expect(config.cron[0].message).toBe("${KEY} ${OTHER}");
    expect(config.secretNames).toEqual(["KEY"]);
  });

  test.each([
    [undefined, "SLACK is not set"],
    [" ", "SLACK is not set"],
    ["hooks.example.com/private", "SLACK is invalid: url: must be a URL that starts with https:// or http://"],
    ["${SLACK}", "SLACK holds another ${NAME} in place of a value"],
  ])("the value %j switches off only its entry", (SLACK, cause) => {
    const config = load({ channels: [slack], webhooks: [hook] }, { SLACK, HOOK: "fine" });
    expect(config.channels[0].off).toEqual({ cause, fix: expect.stringContaining("wrangler secret put SLACK") });
    expect(config.webhooks[0].off).toBeUndefined();
  });

  test("an unset name never stands in for the secret", () => {
    expect(load({ webhooks: [hook] })).toMatchObject({ webhooks: [{ secret: "" }], missingSecrets: ["HOOK"] });
  });

  test("are hidden, wherever they were written and however they are encoded", () => {
    const channels = [
      { id: "a", type: "discord", url: "https://example.com/api/webhooks/1/long-private-token" },
      { id: "b", type: "imessage", url: "https://example.com", password: "p@ss (word)", chatGuid: "c" },
    ];
    const config = load({ channels, webhooks: [hook] }, { HOOK: 'say "when"', ROUSE_TOKEN: "owner-token" });
    const spellings = ["api/webhooks/1/long-private-token", "long-private-token", "p@ss (word)", "p%40ss%20(word)"];
    for (const spelling of [...spellings, "p%40ss+%28word%29", 'say \\"when\\"', "owner-token"]) {
      expect(config.redact(`example.com said ${spelling}!`)).toBe("example.com said [secret]!");
    }
    expect(config.writtenSecrets).toEqual(["channels[0].url", "channels[1].password"]);
  });

  const KEY = "k3y-0123456789abcdef";
  const model = { id: "a", type: "openai", baseUrl: "https://example.com/v1", model: "m" };
  const mailbox = { id: "a", userId: "${VALUE}", clientId: "c", clientSecret: "${KEY}", refreshToken: "${KEY}" };
  const fetching = (headers) => ({ skills: [{ id: "a", type: "fetch", hosts: ["example.com"], headers }] });
  const feed = (url) => ({ watches: [{ id: "a", type: "feed", url }] });

  test.each([
    ["me@example.com", { gmail: [mailbox] }],
    ["me@example.com", { gmail: [mailbox], ...fetching({ "x-auth-email": "${VALUE}" }) }],
    ["me@example.com", { gmail: [mailbox], ...feed("https://example.com/feed?user=${VALUE}") }],
    ["me@example.com", { gmail: [mailbox], channels: [{ id: "a", type: "custom", options: { to: "${VALUE}" } }] }],
    ["-1001234567890", { channels: [{ id: "a", type: "telegram", token: "${KEY}", chatId: "${VALUE}" }] }],
    ["C0123456789", { channels: [{ id: "a", type: "slack", token: "${KEY}", channel: "${VALUE}" }] }],
    ["gpt-4o-mini-2024-07-18", { agents: [{ ...model, model: "${VALUE}" }] }],
    ["https://openrouter.ai/api/v1", { agents: [{ ...model, baseUrl: "${VALUE}" }] }],
    ["api.example.com", { skills: [{ id: "a", type: "fetch", hosts: ["${VALUE}"] }] }],
    ["notes.example.com", { skills: [{ id: "a", type: "mcp", url: "https://${VALUE}/mcp" }] }],
    ["https://example.com", feed("${VALUE}/announcements/everything.xml")],
    ["https://example.com/announcements?lang=en", feed("${VALUE}")],
  ])("the setting %s stays readable in %j", (VALUE, file) => {
    const config = load(file, { VALUE, KEY });
    const text = `Write to ${VALUE} today`;
    expect([config.redact(text), config.mask({ text })]).toEqual([text, { text }]);
  });

  test.each([
    ["letters", feed("https://example.com/feed?key=${VALUE}")],
    ["letters", feed("https://example.com/${VALUE}/feed")],
    ["letters", { agents: [{ ...model, baseUrl: "https://example.com/${VALUE}/v1" }] }],
    ["letters", fetching({ tag: "${VALUE}" })],
    ["letters", { agents: [{ ...model, model: "${VALUE}", apiKey: "${VALUE}" }] }],
    ["https://example.com/topic", { channels: [{ id: "a", type: "webhook", url: "${VALUE}" }] }],
    ["letters", feed("https://me:${VALUE}@example.com/feed")],
    ["p@ss+word", feed("https://me:p%40ss+word@example.com/feed")],
    [btoa("me:letters"), feed("https://me:letters@example.com/feed")],
    ["written-out", feed("https://example.com/feed?api_key=written-out")],
    [KEY, feed("${PATH_URL}")],
    [KEY, feed("${QUERY_URL}")],
    ["key=12345678", feed("${QUERY_URL}")],
  ])("the credential %s is hidden in %j", (secret, file) => {
    const PATH_URL = `https://example.com/${KEY}/feed`;
    const config = load(file, { VALUE: secret, PATH_URL, QUERY_URL: `https://example.com/?a=${KEY}&key=12345678` });
    const text = `https://example.com/other/${secret}`;
    expect(config.redact(text)).toBe("https://example.com/other/[secret]");
    expect(config.mask({ text })).toEqual({ text: `https://example.com/other/${"*".repeat(secret.length)}` });
  });
});
