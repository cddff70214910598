import { concat, type MarkedText, own } from "../lib/text.ts";
import type { FollowUpView } from "../types/orders.ts";
import { capitalised, nameOf } from "./names.ts";

/** As "Fri 7 Mar, 17:00". */
function shortTime(time: string, timeZone: string): string {
  const date = new Date(time);
  const day = date.toLocaleDateString("en-GB", { timeZone, weekday: "short", day: "numeric", month: "short" });
  return `${day.replace(",", "")}, ${date.toLocaleTimeString("en-GB", { timeZone, timeStyle: "short" })}`;
}

/** The one post that ends a follow-up. `text` says what the owner was waiting for. */
export function followUpPost({ state, by, trigger, reason }: FollowUpView, text: MarkedText, zone: string): MarkedText {
  if (state === "met") return concat([own("What you were waiting for has happened: "), text]);
  if (state === "missed") return concat([own(`This had not happened by ${shortTime(by, zone)}: `), text]);
  const why = `${capitalised(nameOf(trigger))} may have missed it: ${reason}. Please check for yourself.`;
  return concat([own(`Rouse cannot tell whether this happened by ${shortTime(by, zone)}: `), text, own(`\n${why}`)]);
}
