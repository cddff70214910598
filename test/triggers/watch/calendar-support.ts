import { calendarPage } from "../../stand-ins/calendar.ts";
import { webSite } from "../../stand-ins/site.ts";
import { startRouse } from "../../support/rouse.ts";

export const at = (clock, day = "01") => `:203001${day}T${clock.replace(":", "")}00Z`;

/** It is 08:00 UTC on 1 January 2030, and 09:00 for the owner. */
export async function withCalendar(events, entry = {}, more = {}) {
  const site = await webSite({ cal: calendarPage(events) });
  const watches = [{ id: "work", type: "calendar", url: `${site.url}/cal`, ...entry }];
  const rouse = await startRouse({ timezone: "Europe/Berlin", watches, ...more }, { now: "2030-01-01T08:00:00Z" });
  await rouse.tick();
  await rouse.advance(0);
  const goTo = async (clock, day = "01") => rouse.advance(Date.parse(`2030-01-${day}T${clock}Z`) - (await rouse.now()));
  const titles = async () => (await rouse.messages("watch:work")).map(({ text }) => /: (.*)/.exec(text)[1]);
  return { site, rouse, goTo, titles };
}
