import { MAX_BACKOFF, type Tries } from "../../durable/retry.ts";
import { usageIn } from "../../events/upgrade.ts";
import { dayIn } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { MessageEnded, SentNotice } from "../../types/event.ts";
import type { Envelope, Handling } from "../../types/message.ts";
import type { Step } from "../../types/step.ts";
import { Overflow } from "./overflow.ts";
import type { DeliveryState, Progress, RunState, TurnState, UsageState } from "./progress.ts";
import { Steps } from "./steps.ts";

// Converts a message from version 2 of the store, which is also how version 1 of an export has it.

type FlatProgress = Pick<Progress, "reply" | "error"> &
  Pick<RunState, "agent" | "chosen" | "replaced" | "briefingRoom" | "digestOf"> &
  Pick<TurnState, "conversation" | "approve" | "briefing" | "members" | "digestText" | "writes"> &
  Pick<DeliveryState, "deliveries"> &
  Omit<UsageState, "charges" | "manualRetries" | "unreported" | "day"> & {
    tries: Tries;
    held?: Record<string, { strikes: number }>;
    counted?: boolean;
    steps?: { count: number; writer?: string };
    exposure?: string;
    revivals?: number;
    places?: Record<string, number>;
    settings?: Record<string, string>;
    splits?: Record<string, string>;
  };

interface OldMessage extends Envelope {
  handling: Handling & { byAgent?: boolean; exposure?: string; lapses?: boolean };
  endedAt: number | null;
  progress: FlatProgress;
  steps: (Step & { skills?: string[] })[];
}

const BATCH = 100;

export const isOldFormat = (progress: object): progress is FlatProgress => !("run" in progress);

/** `line` is set if the message moves to another line. */
export function upgradeMessage(
  old: OldMessage,
  timezone: string,
): { envelope: Envelope; progress: Progress; line?: string } {
  const envelope = upgradeEnvelope(old);
  const { reply, error } = old.progress;
  const parts = {
    run: runOf(old),
    turn: turnOf(old, envelope),
    delivery: deliveryOf(old),
    usage: usageOf(old, timezone),
  };
  const line = envelope.handling.trigger === "owner" ? "owner" : undefined;
  return { envelope, progress: { ...parts, reply, error }, line };
}

export function upgradeMessages(store: Store, timezone: string): void {
  const [overflow, steps] = [new Overflow(store), new Steps(store)];
  const after = (
    seq: number,
  ): { seq: number; id: string; endedAt: number | null; envelope: string; progress: string }[] =>
    store.all(
      "SELECT seq, id, ended_at AS endedAt, envelope, progress FROM messages WHERE seq > ? ORDER BY seq LIMIT ?",
      seq,
      BATCH,
    );
  for (let rows = after(0); rows.length > 0; rows = after(rows.at(-1)?.seq ?? 0)) {
    for (const row of rows) {
      const flat = overflow.read<FlatProgress>(row.id, row.progress);
      const old = {
        ...JSON.parse(row.envelope),
        endedAt: row.endedAt,
        progress: flat,
        steps: flat.steps ? steps.of(row.id) : [],
      };
      const { envelope, progress, line } = upgradeMessage(old, timezone);
      const values = [JSON.stringify(envelope), overflow.write(row.id, progress), row.seq];
      store.run("UPDATE messages SET envelope = ?, progress = ? WHERE seq = ?", ...values);
      if (line) store.run("UPDATE messages SET lane = ? WHERE seq = ? AND lane IS NOT NULL", line, row.seq);
    }
  }
}

function upgradeEnvelope({ message, handling: { byAgent, exposure, lapses, ...handling } }: OldMessage): Envelope {
  const [, account] = /^gmail:(.*)/.exec(handling.trigger) ?? [];
  if (account) {
    // The thread was not stored. Gmail names a thread by its first mail.
    const id = message.id.replace(/^gmail-pubsub:/, "");
    return { message, handling: { accounts: [account], mail: { id, thread: id }, ...handling } };
  }
  if (!byAgent) return { message, handling: { ...handling, inFile: lapses, skipIfDisabled: lapses } };
  // The run of a fenced job asks the model only to pass its text on, which takes no skill.
  const skills = handling.outside?.length ? [] : handling.skills;
  return { message, handling: { ...handling, madeBy: "owner", skills } };
}

function runOf({ progress }: OldMessage): RunState {
  const { tries, agent, held = {}, counted, chosen, replaced, briefingRoom, digestOf } = progress;
  const strikes = Object.entries(held).map(([id, hold]) => [id, hold.strikes]);
  if (counted && agent) strikes.push([agent, tries.strikes]);
  // Wake the message so that it asks its gate again. The gate knew it by another name, or not at all.
  const awake =
    tries.asleepAt || tries.due > Date.now() + MAX_BACKOFF ? { ...tries, due: 0, asleepAt: undefined } : tries;
  return { tries: awake, agent, strikes: Object.fromEntries(strikes), chosen, replaced, briefingRoom, digestOf };
}

function turnOf({ progress, steps }: OldMessage, { message, handling }: Envelope): TurnState {
  const { conversation, approve, briefing, members, digestText, writes, exposure, toolCalls } = progress;
  const last = steps.at(-1);
  const calls = last?.calls ?? [];
  return {
    ...{ conversation, approve, briefing, members, digestText, writes },
    askedAt: progress.attempts[0]?.at,
    skills: last?.skills ?? handling.skills,
    isFromOutside: /^(webhook|gmail|watch|event):/.test(handling.trigger) || handling.include !== undefined,
    // Old mailbox turns saw one another's mail, so hide them from later turns.
    thread: handling.mail && message.id,
    // The first release kept only the names of a turn's calls.
    hasOutside: exposure !== undefined || (toolCalls.length > 0 && !last),
    steps: progress.steps && last && { ...progress.steps, agent: last.agent },
    hasPendingCalls: calls.some(({ approval }) => approval) && calls.some(({ result }) => !result),
  };
}

function deliveryOf({ progress: { deliveries, places, settings, splits } }: OldMessage): DeliveryState {
  const queued = deliveries.map(({ channel }) => {
    const queue = `channel:${channel}`;
    return [channel, { queue, place: places?.[queue] ?? 0, settings: settings?.[channel], split: splits?.[channel] }];
  });
  return { deliveries, queued: Object.fromEntries(queued) };
}

function usageOf({ handling, progress, endedAt }: OldMessage, timezone: string): UsageState {
  const { attempts, toolCalls, tokens, reportedTokens, model, spent, revivals } = progress;
  // Tokens from before costs were recorded have an unknown cost.
  const costUsd = progress.costUsd === undefined && tokens > 0 ? null : progress.costUsd;
  // The totals counted a message, and all that it had used, on the day it ended.
  const day = endedAt === null ? undefined : dayIn(timezone, endedAt);
  const ending = { trigger: handling.trigger, agent: progress.agent, tokens: tokens - (reportedTokens ?? 0), spent };
  const unreported = endedAt === null ? usageIn(ending, dayIn(timezone, Date.now())) : undefined;
  return {
    attempts,
    toolCalls,
    tokens,
    reportedTokens,
    costUsd,
    model,
    spent,
    manualRetries: revivals,
    day,
    unreported,
  };
}

/** Converts unsent notices. Endings used to include their usage, and retries named only their message. */
export function upgradeNotices(store: Store, timezone: string): void {
  store.run("DELETE FROM notices WHERE notice ->> 'reopened' IS NOT NULL");
  const endings = store.all<{ notice: string }>(
    "SELECT notice FROM notices WHERE notice ->> '$.event.name' GLOB 'message:*'",
  );
  for (const { notice } of endings) {
    const { event, at }: { event: { data: MessageEnded }; at: number } = JSON.parse(notice);
    const spent: SentNotice = { spent: usageIn(event.data, dayIn(timezone, at)), id: crypto.randomUUID(), at };
    store.run("INSERT INTO notices (notice) VALUES (?)", JSON.stringify(spent));
  }
}
