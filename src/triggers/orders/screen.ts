// Each arrival meets the orders once: an accepted one in its session after the sender's 200, and a filtered one before it.

import { SECOND } from "../../lib/time.ts";
import type { App } from "../../types/app.ts";
import type { Match, OrdersInForce, Screen } from "../../types/orders.ts";
import type { Admission, Arrival } from "../kind.ts";
import { ordersInForce, reportMatches } from "./cache.ts";
import type { Candidate } from "./match.ts";
import { candidateIn, candidateOf, testFollowUp, testMute } from "./match.ts";

const SESSION_TIMEOUT = 5 * SECOND;
/** Senders give up after a few seconds. */
const SENDER_TIMEOUT = 2 * SECOND;

type Waiting = OrdersInForce["followups"];

const waitingFor = ({ followups }: OrdersInForce, trigger: string, at: string): Waiting =>
  followups.filter((each) => each.trigger === trigger && each.since <= at);

const matchesOf = (waiting: Waiting, candidate: Candidate, at: string): Match[] =>
  waiting.flatMap((followUp) => {
    const { id, createdAt, hasDoubt } = followUp;
    const { matched, doubt } = testFollowUp(followUp, candidate);
    return matched || (doubt && !hasDoubt) ? { id, createdAt, at, doubt } : [];
  });

/** Gives nothing while there are no orders, so that a session need not read its messages. */
export async function openScreen(app: App): Promise<Screen | undefined> {
  const orders = await ordersInForce(app, SESSION_TIMEOUT);
  if (orders.mutes.length === 0 && orders.followups.length === 0) return undefined;
  return async ({ message: { timestamp: at }, handling: { trigger, heard } }, raw) => {
    const waiting = waitingFor(orders, trigger, at);
    const mutes = orders.mutes.filter(
      (mute) => mute.trigger === trigger && mute.createdAt <= at && (mute.until === undefined || at < mute.until),
    );
    if (!heard || waiting.length + mutes.length === 0) return undefined;
    const candidate = candidateIn(heard, raw, at, app.config.timezone);
    await reportMatches(app, matchesOf(waiting, candidate, at), SESSION_TIMEOUT);
    const mute = mutes.find(({ when }) => testMute(when, candidate).matched);
    return mute && `muted by ${mute.id}`;
  };
}

/** For an arrival that no session holds, such as a filtered one. Its sender waits for this. It never throws. */
export async function screenUnstored(
  app: App,
  kind: Pick<Admission, "filterScope" | "isEcho">,
  trigger: string,
  arrival: Arrival,
): Promise<void> {
  const waiting = waitingFor(await ordersInForce(app, SENDER_TIMEOUT), trigger, arrival.timestamp);
  if (waiting.length === 0) return;
  const candidate = candidateOf(kind, arrival, app.config.timezone);
  await reportMatches(app, matchesOf(waiting, candidate, arrival.timestamp), SENDER_TIMEOUT);
}
