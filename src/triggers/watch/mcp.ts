import { RouseError } from "../../lib/errors.ts";
import { DAY, dayIn, HOUR, MINUTE, parseDuration, SECOND } from "../../lib/time.ts";
import type { Events, Occurrence, Topic } from "../../services/mcp/events.ts";
import { generateWebhookSecret, verifyWebhookRequest, withEvents } from "../../services/mcp/events.ts";
import { notifyOwner } from "../../session/notify.ts";
import { missedEventsText } from "../../texts/alerts.ts";
import type { App } from "../../types/app.ts";
import type { Callback, CallbackAnswer } from "../../types/poller.ts";
import type { Found, PollContext } from "../poll/types.ts";
import type { WatchArrival } from "./admission.ts";
import { arrivalOf, fitted } from "./admission.ts";
import { hashOf } from "./hash.ts";
import type { McpWatch } from "./schema.ts";

export interface Following {
  /** The server's cursor. `null` means "from now", and is all that a server without replay returns. */
  position: string | null;
  subscription?: {
    /** With its credentials, since the entry is gone by the time that they are needed to unsubscribe. */
    topic: Topic;
    callback: string;
    secret: string;
    /** When the subscription expires. */
    until?: number;
  };
}

type Context = PollContext<WatchArrival>;

const PAGES_PER_CHECK = 5;
/** Shorter than servers retry a delivery. A longer outage then expires the subscription, and events are replayed. */
const LIFETIME = 5 * MINUTE;
const SHORTEST_RENEWAL = 5 * SECOND;
/** A server does not report a lost subscription, so even one that never expires is renewed. */
const LONGEST_RENEWAL = HOUR;

const callbackOf = ({ id }: McpWatch, { config }: App): string | undefined =>
  config.url && `${config.url.replace(/\/+$/, "")}/watch/${encodeURIComponent(id)}`;

/** The delivery modes that Rouse can use for this event, best first. */
function modesFor(offered: string[], callback: string | undefined): string[] {
  const modes = [...(callback ? ["webhook"] : []), "poll"].filter((mode) => offered.includes(mode));
  if (modes.length > 0) return modes;
  const fix = offered.includes("webhook") ? "set the top-level `url` to Rouse's public address" : undefined;
  const cause = `the server sends this event only by ${offered.join(" or ")}${fix ? "" : ", which Rouse does not use"}`;
  throw new RouseError("no_delivery_mode", cause, { kind: "setup", fix });
}

export const previewEvents = (entry: McpWatch, signal: AbortSignal, app: App): Promise<object> =>
  withEvents(entry, signal, async (events) => {
    const { name, description, delivery, payloadSchema } = await events.describe();
    return { event: name, description, mode: modesFor(delivery, callbackOf(entry, app))[0], payloadSchema };
  });

export const checkEvents = (
  entry: McpWatch,
  following: Following,
  signal: AbortSignal,
  context: Context,
): Promise<Found<WatchArrival>> =>
  withEvents(entry, signal, async (events) => {
    const callback = callbackOf(entry, context.app);
    const modes = modesFor((await events.describe()).delivery, callback);
    const wanted = modes[0] === "webhook" ? callback : undefined;
    const old = following.subscription?.callback;
    if (old && old !== wanted) await events.unsubscribe(old).catch(() => {});
    if (!wanted) return poll(entry, events, following.position, context);
    return subscribe(entry, events, following, wanted, context).catch((error: RouseError) => {
      // Most servers refuse a callback that is not HTTPS, as Rouse's is on the owner's own machine.
      if (wanted.startsWith("https:") || !modes.includes("poll") || error.code !== "mcp_invalidParams") throw error;
      return poll(entry, events, following.position, context);
    });
  });

async function poll(
  entry: McpWatch,
  events: Events,
  position: string | null,
  { app, keep }: Context,
): Promise<Found<WatchArrival>> {
  for (let pages = 1; ; pages++) {
    const { cursor = null, events: received, truncated, hasMore, nextPollMs } = await events.poll(position);
    if (truncated && cursor !== null) await notifyOfGap(entry, app);
    const arrivals = await Promise.all(received.map((event) => arrivalFor(entry, event)));
    const found = { arrivals, cursor: { position: cursor } };
    // Stop if the server says "more" but its cursor does not advance.
    const goesOn = hasMore && (cursor === null ? received.length > 0 && pages < PAGES_PER_CHECK : cursor !== position);
    if (!goesOn) return { ...found, waitMs: Math.max(parseDuration(entry.every), Math.min(nextPollMs ?? 0, DAY)) };
    if (pages === PAGES_PER_CHECK) return { ...found, waitMs: SECOND };
    keep(found);
    position = cursor;
  }
}

async function subscribe(
  entry: McpWatch,
  events: Events,
  { position, subscription: old }: Following,
  callback: string,
  { app, keep }: Context,
): Promise<Found<WatchArrival>> {
  const topic = { url: entry.url, headers: entry.headers, event: entry.event, arguments: entry.arguments };
  const subscription = { ...old, topic, callback, secret: old?.secret ?? generateWebhookSecret() };
  // The server tests the callback before it answers.
  if (old?.callback !== callback) keep({ arrivals: [], cursor: { position, subscription } });
  const cannotReplay = position === null && old?.until !== undefined;
  const ask = () => events.subscribe(position, callback, subscription.secret, cannotReplay ? undefined : LIFETIME);
  let grant = await ask();
  // The server's cursor has skipped failed deliveries. Only a new subscription can go back to an earlier cursor.
  if (grant.deliveryStatus?.lastError && position !== null) grant = await events.unsubscribe(callback).then(ask);
  const { cursor = null, truncated, refreshBefore, deliveryStatus } = grant;
  const hasLapsed = old?.until !== undefined && old.until < Date.now();
  if (cursor === null ? hasLapsed || deliveryStatus?.lastError : truncated) await notifyOfGap(entry, app);

  const left = Date.parse(refreshBefore ?? "") - Date.now();
  // A time in the past means that a clock is wrong.
  const renewal = left > 0 ? Math.max(left * 0.75, SHORTEST_RENEWAL) : refreshBefore ? MINUTE : LONGEST_RENEWAL;
  const until = left > 0 ? Date.now() + left : undefined;
  return {
    arrivals: [],
    cursor: { position: cursor, subscription: { ...subscription, until } } satisfies Following,
    waitMs: Math.round(Math.min(renewal, LONGEST_RENEWAL)),
  };
}

export async function receiveEvent(
  entry: McpWatch,
  following: Following,
  { headers, body }: Callback,
  { app, keep }: Context,
): Promise<CallbackAnswer> {
  const { subscription } = following;
  if (!subscription) return { status: 410 };
  // The secret is this subscription's alone, so its id adds nothing.
  const secrets = { forSubscription: () => [subscription.secret], pending: () => [] };
  const request = new Request(subscription.callback, { method: "POST", headers, body });
  const verified = await verifyWebhookRequest(request, secrets);
  if ("response" in verified) return { status: verified.response.status, body: await verified.response.text() };

  const at = (position?: string | null): Following => ({ subscription, position: position ?? following.position });
  if (verified.kind === "event") {
    keep({ arrivals: [await arrivalFor(entry, verified.event)], cursor: at(verified.event.cursor) });
  } else if (verified.kind === "gap") {
    keep({ arrivals: [], cursor: at(verified.cursor) });
    await notifyOfGap(entry, app);
  } else {
    // The server has ended it. Subscribing again either works, or fails with the reason.
    keep({ arrivals: [], cursor: following, waitMs: SHORTEST_RENEWAL });
  }
  return { status: 200 };
}

/** One attempt is enough: the subscription expires unless renewed, and its deliveries are refused until then. */
export async function unsubscribe({ position, subscription }: Following, signal: AbortSignal): Promise<Following> {
  if (subscription) {
    const soon = AbortSignal.any([signal, AbortSignal.timeout(10 * SECOND)]);
    await withEvents(subscription.topic, soon, (events) => events.unsubscribe(subscription.callback)).catch(() => {});
  }
  return { position };
}

const arrivalFor = async (entry: McpWatch, { eventId, data }: Occurrence): Promise<WatchArrival> =>
  arrivalOf(entry, await hashOf(eventId), { item: fitted(data ?? {}) });

/** Once a day at most, however many gaps a server has. */
const notifyOfGap = ({ id, event }: McpWatch, app: App): Promise<void> =>
  notifyOwner(app, {
    id: `gap:${id}:${dayIn("UTC", Date.now())}`,
    text: missedEventsText(`watch:${id}`, event),
  });
