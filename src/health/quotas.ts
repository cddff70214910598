import { entriesOf } from "../config/file.ts";
import type { Config } from "../config/load.ts";
import { DAY, dayIn } from "../lib/time.ts";
import type { Notification } from "../session/notify.ts";
import type { BusEvent } from "../types/event.ts";
import type { Quota } from "../types/status.ts";
import type { TriggerTraits } from "../types/trigger.ts";

/** What happened on one UTC day, by which Cloudflare counts. */
export interface Traffic {
  day: string;
  webhooks: number;
  otherMessages: number;
  otherEvents: number;
}

const ALERT_SHARE = 0.7;
const WARNING_SHARE = 0.5;

/** The Free plan's daily limits, and about what an idle day and each thing that happens take of them. */
const QUOTAS = [
  { name: "Worker requests", limit: 100_000, idle: 1440, checks: 0, webhooks: 1, otherMessages: 1, otherEvents: 1 },
  { name: "Object requests", limit: 100_000, idle: 4000, checks: 2, webhooks: 7, otherMessages: 8, otherEvents: 1 },
  { name: "Rows written", limit: 100_000, idle: 0, checks: 4, webhooks: 24, otherMessages: 26, otherEvents: 3 },
  { name: "Rows read", limit: 5_000_000, idle: 50_000, checks: 20, webhooks: 150, otherMessages: 160, otherEvents: 10 },
  { name: "KV reads", limit: 100_000, idle: 0, checks: 0, webhooks: 1, otherMessages: 0, otherEvents: 0 },
  { name: "KV writes", limit: 1000, idle: 0, checks: 0, webhooks: 1, otherMessages: 0, otherEvents: 0 },
];

export function addToTraffic(traffic: Traffic | undefined, { name, data, timestamp }: BusEvent): Traffic {
  const day = timestamp.slice(0, 10);
  const current = traffic && traffic.day >= day ? traffic : { day, webhooks: 0, otherMessages: 0, otherEvents: 0 };
  if (!name.startsWith("message:")) current.otherEvents++;
  else current[String(data.trigger).startsWith("webhook:") ? "webhooks" : "otherMessages"]++;
  return current;
}

/** How often in a day the triggers that poll ask their sources, at most. */
export function checksADay(config: Config, kinds: TriggerTraits[]): number {
  const counts = kinds.flatMap(({ list, poll }) =>
    poll ? entriesOf(config, list).map((entry) => (entry.enabled ? DAY / poll.everyMs(entry) : 0)) : [],
  );
  return Math.round(counts.reduce((sum, count) => sum + count, 0));
}

/** A warning for each quota of which checks that find nothing could take over half. */
export const doubtsAboutChecks = (checks: number): string[] =>
  QUOTAS.filter((quota) => checks * quota.checks > quota.limit * WARNING_SHARE).map((quota) => {
    const percent = Math.round((100 * checks * quota.checks) / quota.limit);
    return `watches: ${checks} checks a day take up to ${percent}% of the Free plan's quota "${quota.name}"; make "every" longer`;
  });

/** Today's use, estimated from the messages that have ended: counting it exactly would itself cost writes. */
export function estimateQuotas(traffic: Traffic | undefined, checks: number): Quota[] {
  const today = traffic?.day === dayIn("UTC", Date.now()) ? traffic : undefined;
  const kinds = ["webhooks", "otherMessages", "otherEvents"] as const;
  return QUOTAS.map((quota) => {
    const base = quota.idle + quota.checks * checks;
    const used = kinds.reduce((sum, kind) => sum + quota[kind] * (today?.[kind] ?? 0), base);
    return { name: quota.name, used, limit: quota.limit, share: Math.min(used / quota.limit, 1) };
  });
}

/** One for each quota that has just passed the alert's share. */
export function quotaAlerts(before: Traffic | undefined, after: Traffic | undefined, checks: number): Notification[] {
  const isHigh = ({ share }: { share: number }): boolean => share >= ALERT_SHARE;
  // Checks alone can pass it, and then a day starts high.
  const wasHigh = before?.day === after?.day ? estimateQuotas(before, checks).map(isHigh) : [];
  return estimateQuotas(after, checks)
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
    "To mend it: find the busy trigger with `rouse status`, and narrow it with `events` or `when`, or a longer `every`.",
  ].join("\n");
  return { id: `quota:${name}:${dayIn("UTC", Date.now())}`, text };
}
