import type { Delivery, Target } from "../types/message.ts";
import type { Progress } from "./record.ts";

/** A reply's deliveries once it is meant for `targets`. What was sent stays on record. */
export function deliveriesFor({ deliveries, chosen }: Progress, targets: Target[]): Delivery[] {
  const dropped = deliveries.filter(({ channel }) => !targets.some((target) => target.channel === channel));
  const added = targets.filter(({ channel }) => !deliveries.some((delivery) => delivery.channel === channel));
  // A new channel takes a dropped one's place, as after a rename. If that one has the reply, it is not posted twice.
  const lacking = added.filter((_, index) => chosen?.replyTo || dropped[index]?.status !== "sent");
  return [
    ...deliveries.filter((delivery) => delivery.status === "sent" || !dropped.includes(delivery)),
    ...lacking.map((target): Delivery => ({ ...target, status: "waiting", sentParts: 0 })),
  ];
}
