import { dayIn } from "../lib/time.ts";
import type { Notification } from "../session/notify.ts";
import type { BusEvent } from "../types/event.ts";
import type { Quota } from "../types/status.ts";

/** What happened on one UTC day, by which Cloudflare counts. */
export interface Traffic {
  day: string;
  webhooks: number;
  otherMessages: number;
  otherEvents: number;
}

const ALERT_SHARE = 0.7;

/** The Free plan's daily limits, and about what an idle day and each thing that happens take of them. */
const QUOTAS = [
  { name: "Worker requests", limit: 100_000, idle: 1440, webhooks: 1, otherMessages: 1, otherEvents: 1 },
  { name: "Object requests", limit: 100_000, idle: 4000, webhooks: 4, otherMessages: 5, otherEvents: 1 },
  { name: "Rows written", limit: 100_000, idle: 0, webhooks: 19, otherMessages: 21, otherEvents: 3 },
  { name: "Rows read", limit: 5_000_000, idle: 50_000, webhooks: 120, otherMessages: 130, otherEvents: 10 },
  { name: "KV reads", limit: 100_000, idle: 0, webhooks: 1, otherMessages: 0, otherEvents: 0 },
  { name: "KV writes", limit: 1000, idle: 0, webhooks: 1, otherMessages: 0, otherEvents: 0 },
];

export function addToTraffic(traffic: Traffic | undefined, { name, data, timestamp }: BusEvent): Traffic {
  const day = timestamp.slice(0, 10);
  const current = traffic && traffic.day >= day ? traffic : { day, webhooks: 0, otherMessages: 0, otherEvents: 0 };
  if (!name.startsWith("message:")) current.otherEvents++;
  else current[String(data.trigger).startsWith("webhook:") ? "webhooks" : "otherMessages"]++;
  return current;
}

/** Today's use, estimated from the messages that have ended: counting it exactly would itself cost writes. */
export function estimateQuotas(traffic: Traffic | undefined): Quota[] {
  const today = traffic?.day === dayIn("UTC", Date.now()) ? traffic : undefined;
  const kinds = ["webhooks", "otherMessages", "otherEvents"] as const;
  return QUOTAS.map((quota) => {
    const used = kinds.reduce((sum, kind) => sum + quota[kind] * (today?.[kind] ?? 0), quota.idle);
    return { name: quota.name, used, limit: quota.limit, share: Math.min(used / quota.limit, 1) };
  });
}

/** One for each quota that has just passed the alert's share. */
export function quotaAlerts(before: Traffic | undefined, after: Traffic | undefined): Notification[] {
  const isHigh = ({ share }: { share: number }): boolean => share >= ALERT_SHARE;
  const wasHigh = estimateQuotas(before).map(isHigh);
  return estimateQuotas(after)
    .filter((quota, index) => isHigh(quota) && !wasHigh[index])
    .map(alertOf);
}

function alertOf({ name, used, limit }: Quota): Notification {
  const effect =
    name === "KV writes"
      ? "Past it nothing is lost or repeated; a resent webhook only costs one more object request."
      : "On the Free plan, past it Rouse refuses or holds new events until 00:00 UTC.";
  const text = [
    `Rouse: today's Free quota "${name}" is at about ${used} of ${limit}.`,
    effect,
    "To mend it: find the busy trigger with `rouse status`, and narrow it with `events` or `when`.",
  ].join("\n");
  return { id: `quota:${name}:${dayIn("UTC", Date.now())}`, text };
}
