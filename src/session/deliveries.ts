import type { Delivery, Target } from "../types/message.ts";
import type { Progress } from "./record.ts";

/** A reply's deliveries once it is meant for `targets`. Those that are `settled` stay on record, and do not move. */
export function deliveriesFor(
  { deliveries, chosen }: Progress,
  targets: Target[],
  settled: Delivery["status"][],
): Delivery[] {
  const isSettled = (delivery?: Delivery): boolean => delivery !== undefined && settled.includes(delivery.status);
  const dropped = deliveries.filter(({ channel }) => !targets.some((target) => target.channel === channel));
  const added = targets.filter(({ channel }) => !deliveries.some((delivery) => delivery.channel === channel));
  // A new channel takes a dropped one's place, as after a rename. If that one has the reply, it is not posted twice.
  const lacking = added.filter((_, index) => chosen?.replyTo || !isSettled(dropped[index]));
  return [
    ...deliveries.filter((delivery) => isSettled(delivery) || !dropped.includes(delivery)),
    ...lacking.map((target): Delivery => ({ ...target, status: "waiting", sentParts: 0 })),
  ];
}
