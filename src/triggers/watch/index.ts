import { parseDuration } from "../../lib/time.ts";
import { triggerKey } from "../../types/trigger.ts";
import type { TriggerKind } from "../kind.ts";
import type { WatchArrival } from "./admission.ts";
import { formerSourceOf, sourceOf, watchAdmission } from "./admission.ts";
import type { Baseline } from "./baseline.ts";
import { isMiss } from "./baseline.ts";
import type { Following } from "./mcp.ts";
import { watchRoutes } from "./routes.ts";
import type { WatchEntry } from "./schema.ts";

const FROM_NOW: Following = { position: null };

// The parsers and the MCP client are large, so they load on first use.
const documents = () => import("./document.ts");
const mcp = () => import("./mcp.ts");

export const watch: TriggerKind<WatchEntry, WatchArrival> = {
  ...watchAdmission,
  routes: watchRoutes,
  status: (entries) =>
    entries.map((entry) => ({
      ...entry,
      detail: entry.type === "mcp" ? `mcp, ${entry.event}` : `${entry.type}, every ${entry.every}`,
    })),
  examine: (entry, app) => app.object("poller", triggerKey(watchAdmission, entry)).preview(),
  poll: {
    everyMs: ({ every }) => parseDuration(every),
    source: (entry, { config }) => sourceOf(entry, config.redact),
    formerSource: formerSourceOf,
    isMiss,
    check: async (entry, cursor, signal, context) =>
      entry.type === "mcp"
        ? (await mcp()).checkEvents(entry, (cursor ?? FROM_NOW) as Following, signal, context)
        : (await documents()).checkDocument(entry, cursor as Baseline | undefined, signal, context),
    preview: async (entry, signal, app) =>
      entry.type === "mcp"
        ? (await mcp()).previewEvents(entry, signal, app)
        : (await documents()).previewDocument(entry, signal, app),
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
