import { findIana } from "windows-iana";
import { memoize } from "../../../lib/memoize.ts";
import { DAY, MINUTE } from "../../../lib/time.ts";
import { isTimeZone, offsetAt } from "../../../lib/zone.ts";
import { Component, componentsIn, Unreadable } from "./file.ts";
import { newReserve, type Reserve, type Rule, repeatsOf } from "./recurrence.ts";
import { timeOf, type WrittenTime } from "./times.ts";

/** Such as "IST", which is used in India, Ireland and Israel. */
const AMBIGUOUS = /^(?!GMT|[CEW]ET)[A-Z]{3}$/i;

/** How far a zone's clocks are ahead of UTC at a moment. */
type Offsets = (time: number) => number;

/** Gives the moment that a time in the file stands for. */
export type Clock = (time: Pick<WrittenTime, "wall" | "zone">) => number;

/** Zones that the file defines are worked out up to `until`. */
export function clockOf(definitions: string[], ownersZone: string, until: number): Clock {
  const defined = new Map(definitions.map((text) => [new Component(text).text("TZID"), text]));
  const reserve = newReserve();
  const offsetsOf = memoize((name: string): Offsets | undefined => {
    // A file's own copy of a well-known zone can be out of date. Some programs put a path before the name.
    const tails = name.split("/").map((_, at, parts) => parts.slice(at).join("/"));
    const known = tails.slice(-3).find((tail) => (tail.includes("/") || tail === "UTC") && isTimeZone(tail));
    const own = known ? undefined : definedOffsets(defined.get(name) ?? "", until, reserve);
    const zone = known ?? findIana(name, "001")[0] ?? (isTimeZone(name) && !AMBIGUOUS.test(name) ? name : undefined);
    return own ?? (zone ? memoize((time) => offsetAt(zone, time)) : undefined);
  });
  const owners = memoize((time: number) => offsetAt(ownersZone, time));
  return ({ wall, zone }) => {
    const offsets = zone ? offsetsOf(zone.trim()) : owners;
    if (!offsets) throw new Unreadable("has an unknown time zone", zone);
    // A time that the clocks skip or repeat takes the offset from before the change.
    const [before, after] = [offsets(wall - DAY), offsets(wall + DAY)];
    return before !== after && offsets(wall - before) === after && offsets(wall - after) === after
      ? wall - after
      : wall - before;
  };
}

/** Unset if the definition is missing or broken. */
function definedOffsets(definition: string, until: number, reserve: Reserve): Offsets | undefined {
  try {
    const changes = componentsIn(definition, "STANDARD|DAYLIGHT")
      .flatMap((text) => changesOf(new Component(text), until, reserve))
      .sort((a, b) => a.at - b.at);
    const [first] = changes;
    return first && ((time) => changes.findLast(({ at }) => at <= time)?.to ?? first.from);
  } catch {
    return undefined;
  }
}

function changesOf(season: Component, until: number, reserve: Reserve): { at: number; from: number; to: number }[] {
  const [from, to] = [offsetIn(season.text("TZOFFSETFROM")), offsetIn(season.text("TZOFFSETTO"))];
  const start = timeOf(season.text("DTSTART")).wall;
  const repeats = season.all("RRULE").flatMap(([, , , value]) => {
    const rule = value as Rule;
    const end = rule.until ? Math.min(timeOf(rule.until).wall + DAY, until) : until;
    // Outlook's rules begin in 1601.
    return repeatsOf(rule, start, { from: 0, to: end }, reserve);
  });
  const dates = season.all("RDATE").flatMap(([, , , ...values]) => values.map((value) => timeOf(value).wall));
  return [start, ...repeats, ...dates].map((wall) => ({ at: wall - from, from, to }));
}

function offsetIn(text: string): number {
  const [, sign, hours, minutes] = /^([+-])(\d\d):(\d\d)/.exec(text) ?? [];
  if (!sign) throw new Unreadable("has an invalid offset");
  return (sign === "-" ? -MINUTE : MINUTE) * (Number(hours) * 60 + Number(minutes));
}
