import type { Config } from "../../config/load.ts";
import { checksum } from "../../lib/text.ts";
import type { Delivery, Target } from "../../types/message.ts";
import type { Progress } from "../store/progress.ts";

/** A checksum of a channel's settings, used to recognise a renamed channel. */
export function settingsOf({ channels }: Config, channel: string): string | undefined {
  const entry = channels.find(({ id }) => id === channel);
  return entry && checksum(JSON.stringify({ ...entry, id: undefined, quietHours: undefined }));
}

/** Updates a reply's deliveries for new `targets`. Deliveries with a `settled` status are kept unchanged. */
export function deliveriesFor(
  config: Config,
  progress: Progress,
  targets: Target[],
  settled: Delivery["status"][],
): Delivery[] {
  const { deliveries, queued = {} } = progress.delivery;
  const { chosen } = progress.run;
  const dropped = deliveries.filter(({ channel }) => !targets.some((target) => target.channel === channel));
  const unsettled = dropped.filter(({ status }) => !settled.includes(status));
  const added = targets.flatMap((target): Delivery[] => {
    if (deliveries.some(({ channel }) => channel === target.channel)) return [];
    const own = settingsOf(config, target.channel);
    // Custom channels all have the same settings. Prefer an unsettled match: posting twice beats not posting.
    const before = [...unsettled, ...dropped].find(
      ({ channel }) => own && queued[channel]?.settings === own && !chosen?.replyTo,
    );
    if (before && settled.includes(before.status)) return [];
    return [{ ...target, status: "waiting", sentParts: before?.sentParts ?? 0 }];
  });
  return [...deliveries.filter((delivery) => !unsettled.includes(delivery)), ...added];
}
