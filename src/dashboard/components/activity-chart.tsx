import type { VNode } from "preact";
import { DAY, dayIn, iso } from "../../lib/time.ts";
import type { Stats } from "../../types/status.ts";
import { counted } from "../format.ts";

const DAYS = 14;
const SERIES = ["done", "silent", "skipped", "dead", "unfinished"] as const;
const QUIET = { done: 0, silent: 0, skipped: 0, dead: 0, tokens: 0, events: 0 };

type Day = Stats["days"][number] & { unfinished: number };

export const messagesIn = (day?: Day): number => SERIES.reduce((sum, series) => sum + (day?.[series] ?? 0), 0);

/** Today is last, and has the messages that have not ended. The API leaves out the days on which nothing happened. */
export function lastDays({ days, unfinished }: Stats, timezone: string): Day[] {
  const today = Date.parse(dayIn(timezone, Date.now()));
  return Array.from({ length: DAYS }, (_, index) => {
    const day = iso(today - (DAYS - 1 - index) * DAY).slice(0, 10);
    const known = days.find((known) => known.day === day) ?? { ...QUIET, day };
    return { ...known, unfinished: index === DAYS - 1 ? unfinished : 0 };
  });
}

export function ActivityChart({ stats, timezone }: { stats: Stats; timezone: string }): VNode {
  const shown = lastDays(stats, timezone);
  const busiest = Math.max(1, ...shown.map(messagesIn));
  return (
    <figure>
      <ol class="chart">
        {shown.map((day) => {
          const total = messagesIn(day);
          const series = SERIES.filter((name) => day[name]);
          const label = [`${day.day}: ${counted(total, "message")}`, ...series.map((name) => `${day[name]} ${name}`)];
          return (
            <li key={day.day} title={label.join(", ")} aria-label={label.join(", ")}>
              <span class="day">{Number(day.day.slice(8))}</span>
              {series.map((name) => (
                <i key={name} class={name} style={{ height: `${(day[name] / busiest) * 6}rem` }} />
              ))}
              {total > 0 && <span>{total.toLocaleString(undefined, { notation: "compact" })}</span>}
            </li>
          );
        })}
      </ol>
      <figcaption class="legend small">
        {SERIES.map((name) => (
          <span key={name}>
            <i class={name} /> {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
