// Tells a model which fields a trigger's arrivals have, so that it can write a `when`.

import { searchWords } from "../../lib/search.ts";
import { HOUR } from "../../lib/time.ts";
import type { ArrivalView } from "../../types/arrivals.ts";
import { withPayloads } from "../arrivals/payloads.ts";
import { scanArrivals } from "../arrivals/scan.ts";
import { seqAt } from "../arrivals/seq.ts";
import type { Trigger } from "../entries.ts";
import type { OrdersContext } from "./context.ts";
import { fieldLines } from "./fields.ts";
import { triggerNamed } from "./input.ts";
import { storedCandidate } from "./preview.ts";

const ROOM = 15_000;
const POST_ROOM = 6000;
const SAMPLES = 10;
/** With more triggers than this, the model asks for the fields of one. */
const MAX_DETAILED = 10;
const SEARCHED_WORDS = 8;

function scopeOf(trigger: Trigger, stored: ArrivalView): object {
  const { now, ...scope } = Object(storedCandidate(trigger, stored, "UTC").scope);
  return scope;
}

export async function describeTriggers(context: OrdersContext, key?: string): Promise<string> {
  const triggers = key ? [triggerNamed(key, context.triggers())] : context.triggers();
  const described: string[] = [];
  for (const trigger of triggers) {
    const { name, enabled, off, when } = trigger.entry;
    const traits = [name, (!enabled || off) && "off", when && `only when ${when}`].filter(Boolean);
    const heading = traits.length > 0 ? `${trigger.key} (${traits.join("; ")})` : trigger.key;
    const fields = triggers.length > MAX_DETAILED ? "" : await recentFields(context, trigger, ROOM / triggers.length);
    described.push([heading, fields].filter(Boolean).join("\n"));
  }
  return described.join("\n\n") || "There are no triggers that can be muted or waited for.";
}

async function recentFields({ app, table }: OrdersContext, trigger: Trigger, room: number): Promise<string> {
  const scopes: object[] = [];
  const visit = (stored: ArrivalView): boolean => !!stored.context && scopes.push(scopeOf(trigger, stored)) >= SAMPLES;
  await scanArrivals(app, table, { trigger: trigger.key }, visit, { page: SAMPLES, maxCalls: SAMPLES });
  return fieldLines(scopes, room) || "Nothing has arrived lately, so its fields are not known.";
}

/** A chat service gives a post back in its own markup, so only words are compared. */
const wordsIn = (text: string): string[] => searchWords(text.replace(/[^\p{L}\p{M}\p{N}]+/gu, " "));

/** The trigger and fields of the message whose reply the owner has quoted. */
export async function describePost(context: OrdersContext, quoted: string): Promise<string | undefined> {
  const { app, table } = context;
  const words = wordsIn(quoted);
  const bus = app.object("bus");
  await bus.catchUp();
  const query = { words: words.slice(0, SEARCHED_WORDS), isLong: true, limit: 100 };
  const { messages } = await bus.findMessages({ ...query, statuses: ["done", "replying"] });
  // The share of words that are in both. Of equal posts the newest wins.
  const likeness = (reply: string | null): number => {
    const others = wordsIn(reply ?? "");
    return words.filter((word) => others.includes(word)).length / new Set([...words, ...others]).size;
  };
  const [post] = messages
    .map((message) => ({ ...message, score: likeness(message.reply) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const trigger = context.triggers().find(({ key }) => key === post?.trigger);
  if (!post || !trigger) return post?.trigger.startsWith("cron:") ? `Trigger: ${post.trigger}` : undefined;

  const at = Date.parse(post.timestamp);
  const listed = table.page({ trigger: trigger.key, since: at - HOUR, cursor: seqAt(at + HOUR), limit: 5000 });
  const id = listed.arrivals.find((each) => (each.replayedAs ?? each).messageId === post.id)?.id;
  const [stored] = id ? await withPayloads(app, [table.find(Number(id)) ?? []].flat()) : [];
  const fields = stored ? fieldLines([scopeOf(trigger, stored)], POST_ROOM) : "";
  return [`Trigger: ${trigger.key}`, fields].filter(Boolean).join("\n");
}
