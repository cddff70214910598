// Answers "why didn't you tell me?": finds arrivals, and says what became of each.

import { RouseError } from "../../lib/errors.ts";
import { searchWords } from "../../lib/search.ts";
import { clip } from "../../lib/text.ts";
import { localTime } from "../../lib/zone.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalView } from "../../types/arrivals.ts";
import type { ArrivalSearch } from "../../types/orders.ts";
import { withPayloads } from "../arrivals/payloads.ts";
import { scanArrivals } from "../arrivals/scan.ts";
import type { OrdersContext } from "./context.ts";
import { pastTime, triggerNamed } from "./input.ts";

const SHOWN = 10;
const SHOWN_PAYLOAD = 1000;
const SEARCHED = 50_000;

export async function explainArrivals(context: OrdersContext, search: ArrivalSearch): Promise<string> {
  const { app, table } = context;
  const { timezone, retentionDays } = app.config;
  const trigger = search.trigger && triggerNamed(search.trigger, context.triggers()).key;
  const since = search.since === undefined ? undefined : pastTime("since", search.since, timezone);
  const words = searchWords(search.query ?? "");
  const found: ArrivalView[] = [];
  const counted: ArrivalView[] = [];
  const visit = (stored: ArrivalView): boolean => {
    const content = `${stored.event} ${stored.text ?? ""} ${JSON.stringify(stored.payload ?? "").slice(0, SEARCHED)}`;
    const held = words.length > 0 ? searchWords(content).join(" ") : "";
    if (words.every((word) => held.includes(word))) found.push(stored);
    else if (!stored.context && counted.length < SHOWN) counted.push(stored);
    return found.length >= SHOWN;
  };
  const reached = await scanArrivals(app, table, { trigger, since }, visit);
  const { problems } = await app.object("bus").health();
  const isConcerned = (subject: string): boolean =>
    context.triggers().some(({ key }) => key === subject && key === (trigger ?? key));
  const explain = (arrivals: ArrivalView[]): Promise<string[]> =>
    Promise.all(arrivals.map((each) => explainOne(app, each)));
  return [
    found.length > 0
      ? `Found ${found.length}, newest first.`
      : `No arrival matches. They are kept for ${retentionDays} days.`,
    ...(reached === undefined ? [] : [`Only those since ${localTime(reached, timezone)} were searched.`]),
    ...(await explain(found)),
    ...(found.length === 0 && counted.length > 0 ? ["These could not be searched:", ...(await explain(counted))] : []),
    ...problems
      .filter(({ subject }) => isConcerned(subject))
      .map(({ subject, cause }) => `${subject} has a problem: ${cause}`),
  ].join("\n\n");
}

export async function arrivalWithId({ app, table }: OrdersContext, id: string): Promise<ArrivalView> {
  const stored = /^\d{1,15}$/.test(id) && table.find(Number(id));
  const [arrival] = await withPayloads(app, stored ? [stored] : []);
  if (arrival) return arrival;
  throw new RouseError("no_arrival", `there is no arrival ${clip(id, 100)}`, { status: 404 });
}

export async function explainOne(app: App, stored: ArrivalView): Promise<string> {
  const { id, trigger, at, event, count, payload, text } = stored;
  const name = count ? `${count} arrivals that were only counted` : `Arrival ${id}`;
  const heading = [name, localTime(Date.parse(at), app.config.timezone), trigger, event].filter(Boolean).join(", ");
  const content = text ?? (payload === undefined ? "" : JSON.stringify(payload));
  return app.config.redact(
    [heading, await fateOf(app, stored), clip(content, SHOWN_PAYLOAD)].filter(Boolean).join("\n"),
  );
}

async function fateOf(app: App, stored: ArrivalView): Promise<string> {
  const { outcome, reason, sessionId, messageId, replayedAs } = stored;
  if (!sessionId || !messageId) return `It was ${outcome}: ${reason}${replayedAs ? "; it was replayed later" : ""}`;
  const [message] = await app.object("session", sessionId).find([messageId]);
  if (!message) return "It was accepted, and its message is gone.";
  const { status, error, digestOf, deliveries } = message;
  if (status === "silent") return "It was accepted, and the agent found nothing to report.";
  const posts = deliveries.map(
    ({ channel, status, heldUntil }) => `${channel}: ${heldUntil ? "held for quiet hours" : status}`,
  );
  const details = [error, digestOf && "it was part of a digest", ...posts];
  if (status === "done" && !digestOf && posts.length === 0) details.push("its trigger posts to no channel");
  return [
    `It was accepted, and its message is ${status === "dead" ? "failed" : status}`,
    ...details.filter(Boolean),
  ].join("; ");
}
