import * as z from "zod";
import { PROVIDERS } from "../services/signatures/senders.ts";
import { checkAt } from "../triggers/cron/schedule.ts";
import * as field from "./fields.ts";
import { byType, id, object, rule, setting, text, token, url } from "./fields.ts";
import { examine } from "./issues.ts";

const replyTo = field.oneOrMany(text, "a channel's id");
const route = {
  agent: text.optional().describe("The id of the agent that takes the turn."),
  replyTo: replyTo.optional().describe("The channel or channels that get the reply; [] for none."),
};
const trigger = { id, name: text.max(200).optional(), enabled: z.boolean().default(true), ...route };

/** How an outside event becomes a message. `roots` are the names that its templates may use. */
const composed = (roots: string[]) => ({
  sessionId: field.sessionId(roots).optional(),
  messageTemplate: field.template(roots).optional().describe(`The text, with values such as {${roots[0]}.id}.`),
  digest: field.duration("1d").optional().describe('Folds the messages of a window, such as "2m", into one turn.'),
  skills: z.array(text).optional().describe("The skills that this trigger's turns may use. None by default."),
});

const cronFields = object({
  ...trigger,
  sessionId: field.sessionId().optional(),
  schedule: field.schedule.optional().describe('As in crontab, such as "0 8 * * MON-FRI".'),
  at: text.optional().describe('One time only, such as "2030-03-01T09:00".'),
  message: field.message,
  timezone: field.timezone.optional(),
  missed: z.enum(["once", "skip"]).default("once").describe("What becomes of runs that were missed in downtime."),
});

export const cronJob = cronFields
  .superRefine(rule((job) => !job.schedule === !job.at && 'needs either "schedule" or "at", and not both'))
  .superRefine(rule((job) => job.at && checkAt(job.at, job.timezone ?? "UTC"), "at"));

function checkSecrets(hook: { provider: string; secret: string | string[] }): string | false | undefined {
  const secrets = [hook.secret].flat();
  if (secrets.length === 0) return "must not be empty";
  return hook.provider === "standard" && examine(z.array(field.base64Secret), secrets).mistakes[0]?.cause;
}

const WEBHOOK_ROOTS = ["payload", "event"];
const webhook = object({
  ...trigger,
  ...composed(WEBHOOK_ROOTS),
  secret: field.oneOrMany(setting(), "a secret").describe("${NAME}, or a list of them while you rotate."),
  provider: z.enum([...PROVIDERS, "hmac", "custom"]).default("github"),
  events: z.array(text).min(1).optional().describe('The event types to accept, such as "pull_request.closed".'),
  when: field.filter(WEBHOOK_ROOTS).optional().describe("A CEL expression that must be true."),
  timestampHeader: field.headerName.optional(),
  hmac: object({
    header: field.headerName,
    prefix: z.string().optional(),
    hash: z.enum(["sha1", "sha256", "sha512"]).optional(),
    encoding: z.enum(["hex", "base64"]).optional(),
    idHeader: field.headerName.optional(),
    eventHeader: field.headerName.optional(),
  }).optional(),
})
  .superRefine(rule(checkSecrets, "secret"))
  .superRefine(
    rule((hook) => (hook.provider === "hmac") !== !!hook.hmac && 'goes together with provider: "hmac"', "hmac"),
  )
  .superRefine(
    rule((hook) => hook.timestampHeader && hook.provider !== "grafana" && "is only for Grafana", "timestampHeader"),
  );

const gmailRule = object({
  from: setting().optional(),
  to: setting().optional(),
  subject: setting().optional(),
  label: setting().optional(),
  when: field
    .filter(["mail"])
    .superRefine(rule((when) => /\bmail\.body\b/.test(when) && "a rule cannot see mail.body; use mail.snippet"))
    .optional(),
  messageTemplate: field.template(["mail"]).optional(),
  sessionId: field.sessionId(["mail"]).optional(),
  ...route,
});

const gmail = object({
  ...trigger,
  ...composed(["mail"]),
  userId: setting().describe("The mailbox's address."),
  clientId: token,
  clientSecret: token,
  refreshToken: token,
  pubsubTopicName: setting().optional(),
  pushServiceAccount: setting().optional(),
  gcpProjectId: setting().optional(),
  subscriptionName: setting().optional(),
  audience: setting().optional(),
  rules: z.array(gmailRule).optional(),
  endpoints: object({ api: url.optional(), token: url.optional(), jwks: url.optional() }).optional(),
})
  .superRefine(
    rule((box) => box.pubsubTopicName && !box.pushServiceAccount && "is missing; push needs it", "pushServiceAccount"),
  )
  .superRefine(
    rule(
      ({ pubsubTopicName: topic, gcpProjectId }) =>
        topic &&
        !gcpProjectId &&
        !/^projects\/|\$\{/.test(topic) &&
        "must be projects/PROJECT/topics/TOPIC, unless gcpProjectId is set",
      "pubsubTopicName",
    ),
  );

const EVENT_ROOTS = ["data", "event"];
const event = object({
  ...trigger,
  ...composed(EVENT_ROOTS),
  on: text.describe("An event's name, with * as a wildcard."),
  when: field.filter(EVENT_ROOTS).optional().describe("A CEL expression that must be true."),
});

const session = object({ id: field.sessionId(), ...route });

const kind = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  object({ id, type: z.literal(type), ...shape });

const perDay = z.int().min(1).optional();
const anyAgent = {
  instructions: z.string().optional(),
  skills: z.array(text).optional(),
  budget: object({ turnsPerDay: perDay, tokensPerDay: perDay }).optional(),
  // Cloudflare ends an alarm after 15 minutes.
  timeout: field.duration("15m").optional().describe('How long a turn may take. "5m" by default.'),
};

const agent = byType(
  kind("relay", anyAgent),
  kind("openai", { ...anyAgent, baseUrl: url, model: setting(), apiKey: token.optional() }),
  kind("anthropic", { ...anyAgent, model: setting(), apiKey: token, baseUrl: url.optional() }),
  kind("workers-ai", { ...anyAgent, model: setting().optional() }),
  kind("openclaw", {
    ...anyAgent,
    url,
    token,
    agentId: setting().optional(),
    mode: z.enum(["chat", "hook"]).default("chat"),
  }),
  kind("node", { ...anyAgent, node: id, token }),
  kind("custom", anyAgent),
);

const skill = byType(
  kind("fetch", { hosts: z.array(field.host).min(1), headers: field.headers.optional() }),
  kind("mcp", { url, headers: field.headers.optional(), tools: z.array(text).optional() }),
  kind("custom", {}),
);

const apiUrl = url.optional();
const owners = z.array(field.chatId).min(1).optional().describe("The ids of the users whose messages are answered.");
const listens = (chat: { secret?: string; owners?: string[] }) =>
  !chat.secret !== !chat.owners && 'needs both "secret" and "owners" to listen';

const channel = byType(
  kind("slack", {
    url: url.optional().describe("An incoming webhook's URL."),
    token: token.optional(),
    channel: setting().optional(),
    secret: setting().optional(),
    owners,
    apiUrl,
  }).superRefine(
    rule((slack) => {
      if (slack.url ? slack.token || slack.channel : !slack.token || !slack.channel)
        return 'needs either "url", or "token" and "channel"';
      return slack.url && slack.secret ? 'needs "token" and "channel" in place of "url" to listen' : listens(slack);
    }),
  ),
  kind("webhook", { url, secret: field.base64Secret.optional() }),
  kind("telegram", {
    token: field.matching(/^[\w:-]+$/, "a bot's token, as BotFather gives it"),
    chatId: field.chatId,
    secret: field.matching(/^[\w-]{1,256}$/, 'up to 256 letters, digits, "-" and "_"').optional(),
    owners,
    apiUrl,
  }).superRefine(rule(listens)),
  kind("discord", { url }),
  kind("feishu", { url, secret: setting().optional() }),
  kind("imessage", { url, password: setting(), chatGuid: setting() }),
  kind("custom", {}),
);

/** The schema of one entry, for each list in the file. */
export const ENTRIES = {
  cron: cronJob,
  webhooks: webhook,
  gmail,
  events: event,
  sessions: session,
  agents: agent,
  skills: skill,
  channels: channel,
};

const list = <Entry extends z.ZodType>(entry: Entry, about: string) => z.array(entry).default([]).describe(about);

export const configFile = object({
  $schema: z.string().optional(),
  timezone: field.timezone.default("UTC").describe('An IANA name, such as "Europe/Berlin".'),
  retentionDays: z.number().min(4).max(3650).default(7).describe("How long finished messages are kept."),
  alertTo: replyTo.optional().describe("The channel or channels that get alerts. The first by default."),
  cron: list(cronJob, "Jobs that run on a schedule, or once."),
  webhooks: list(webhook, "Each is served at POST /webhook/ID."),
  gmail: list(gmail, "Mailboxes to watch."),
  events: list(event, "Triggers on Rouse's own events."),
  sessions: list(session, "The agent and the channels of a session."),
  agents: list(agent, "The first is the default."),
  skills: list(skill, "Tools for agents, besides the built-in cron and gmail."),
  channels: list(channel, "Where replies go. The first is the default."),
});

export interface Switchable {
  /** Set when a secret that the entry needs is unset or invalid. */
  off?: { cause: string; fix: string };
}

export type ListName = keyof typeof ENTRIES;
export type ConfigFile = z.output<typeof configFile>;
export type CronConfig = z.output<typeof cronJob>;
export type WebhookConfig = z.output<typeof webhook> & Switchable;
export type GmailConfig = z.output<typeof gmail> & Switchable;
export type GmailRule = z.output<typeof gmailRule>;
export type EventConfig = z.output<typeof event> & Switchable;
export type SessionConfig = z.output<typeof session> & Switchable;
export type AgentConfig = z.output<typeof agent> & Switchable;
export type SkillConfig = z.output<typeof skill> & Switchable;
export type ChannelConfig = z.output<typeof channel> & Switchable;
