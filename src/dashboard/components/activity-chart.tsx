import type { VNode } from "preact";
import { DAY, dayIn, iso } from "../../lib/time.ts";
import type { Stats } from "../../types/status.ts";
import { counted } from "../format.ts";

const DAYS = 14;
const SERIES = ["done", "silent", "skipped", "dead"] as const;

type Day = Pick<Stats["days"][number], "day" | (typeof SERIES)[number]>;

export const messagesIn = (day?: Day): number => SERIES.reduce((sum, series) => sum + (day?.[series] ?? 0), 0);

/** The API leaves out the days on which nothing happened. */
function lastDays(days: Day[], timezone: string): Day[] {
  const today = Date.parse(dayIn(timezone, Date.now()));
  return Array.from({ length: DAYS }, (_, index) => {
    const day = iso(today - (DAYS - 1 - index) * DAY).slice(0, 10);
    return days.find((known) => known.day === day) ?? { day, done: 0, silent: 0, skipped: 0, dead: 0 };
  });
}

export function ActivityChart({ days, timezone }: { days: Day[]; timezone: string }): VNode {
  const shown = lastDays(days, timezone);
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
