import { parseDuration } from "../../lib/time.ts";
import { triggerKey } from "../../types/trigger.ts";
import type { TriggerKind } from "../kind.ts";
import type { WatchArrival } from "./admission.ts";
import { formerSourceOf, sourceOf, watchAdmission } from "./admission.ts";
import type { Baseline } from "./baseline.ts";
import { isMiss } from "./baseline.ts";
import type { CalendarCursor } from "./calendar/check.ts";
import type { Following } from "./mcp.ts";
import { allWatches, watchRoutes } from "./routes.ts";
import type { WatchEntry } from "./schema.ts";

const FROM_NOW: Following = { position: null };

// The parsers and the MCP client are large, so they load on first use.
const documents = () => import("./document.ts");
const calendars = () => import("./calendar/check.ts");
const mcp = () => import("./mcp.ts");

function detailOf(entry: WatchEntry): string {
  if (entry.type === "mcp") return `mcp, ${entry.event}`;
  if (entry.type !== "calendar") return `${entry.type}, every ${entry.every}`;
  return `calendar, ${entry.before ? `${entry.before} before each event` : "agenda only"}`;
}

export const watch: TriggerKind<WatchEntry, WatchArrival> = {
  ...watchAdmission,
  routes: watchRoutes,
  status: async (_, app) => (await allWatches(app)).map((entry) => ({ ...entry, detail: detailOf(entry) })),
  examine: (entry, app) => app.object("poller", triggerKey(watchAdmission, entry)).preview(),
  poll: {
    everyMs: ({ every }) => parseDuration(every),
    source: (entry, { config }) => sourceOf(entry, config.redact),
    formerSource: formerSourceOf,
    isMiss,
    async check(entry, cursor, signal, context) {
      if (entry.type === "mcp")
        return (await mcp()).checkEvents(entry, (cursor ?? FROM_NOW) as Following, signal, context);
      if (entry.type === "calendar")
        return (await calendars()).checkCalendar(entry, cursor as CalendarCursor | undefined, context);
      return (await documents()).checkDocument(entry, cursor as Baseline | undefined, signal, context);
    },
    async preview(entry, signal, app) {
      if (entry.type === "mcp") return (await mcp()).previewEvents(entry, signal, app);
      if (entry.type === "calendar") return (await calendars()).previewCalendar(entry, app);
      return (await documents()).previewDocument(entry, signal, app);
    },
    agenda: async (entry, cursor, range, app) =>
      entry.type === "calendar"
        ? (await calendars()).agendaOf(entry, cursor as CalendarCursor | undefined, range, app)
        : undefined,
    receive: async (entry, cursor, callback, context) =>
      entry.type === "mcp"
        ? (await mcp()).receiveEvent(entry, (cursor ?? FROM_NOW) as Following, callback, context)
        : { status: 410 },
    // The other host subscribes for itself.
    portable: (cursor) => ({ ...(cursor as object), subscription: undefined }),
    end: async (cursor, signal) =>
      (cursor as Following).subscription ? (await mcp()).unsubscribe(cursor as Following, signal) : cursor,
  },
};
