import type { IRequest } from "itty-router";
import { entriesOf } from "../config/file.ts";
import { readBody } from "../lib/body.ts";
import { iso } from "../lib/time.ts";
import type { Remote } from "../platform/remote.ts";
import { accountList } from "../services/gmail/account.ts";
import { allPollers } from "../triggers/poll/round.ts";
import type { App } from "../types/app.ts";
import { type ImportCheck, MAX_IMPORT_BODY, type ObjectRef, PORTABLE_KINDS, type Portable } from "../types/backup.ts";
import type { Route } from "../types/route.ts";
import { badRequest, queryOf } from "./paging.ts";

export const backupRoutes: Route[] = [
  { method: "get", path: "/api/export", handle: async (_, app) => ({ objects: await objectsIn(app) }) },
  { method: "get", path: "/api/export/records", handle: dump },
  { method: "post", path: "/api/import/records", handle: restore },
  { method: "get", path: "/api/import", handle: (_, app) => check(app) },
];

/** All but the sessions, which come first. The bus is last, since the others report to it. */
async function objectsIn(app: App): Promise<ObjectRef[]> {
  const named = (kind: ObjectRef["kind"], names = ["main"]): ObjectRef[] => names.map((name) => ({ kind, name }));
  return [
    ...named("desk"),
    ...named("memory"),
    ...named("scheduler"),
    ...named(
      "mailbox",
      entriesOf(app.config, accountList).map(({ id }) => id),
    ),
    ...named("poller", await allPollers(app)),
    ...named(
      "gate",
      app.config.agents.map(({ id }) => id),
    ),
    ...named("arrivals"),
    ...named("bus"),
  ];
}

function objectFor(request: IRequest, app: App): Remote<Portable> {
  const [kind, name] = [PORTABLE_KINDS.find((kind) => kind === queryOf(request, "kind")), queryOf(request, "name")];
  if (!kind || !name)
    throw badRequest(`name the object with name, and with kind as one of ${PORTABLE_KINDS.join(", ")}`);
  return app.object(kind, name);
}

async function dump(request: IRequest, app: App): Promise<Response> {
  const { records, nextCursor } = await objectFor(request, app).dump(queryOf(request, "cursor"));
  const headers = { "content-type": "application/json" };
  return new Response(`{"records":${records},"nextCursor":${JSON.stringify(nextCursor)}}`, { headers });
}

async function restore(request: IRequest, app: App): Promise<{ changed: number }> {
  const records = new TextDecoder().decode(await readBody(request, MAX_IMPORT_BODY));
  return { changed: await objectFor(request, app).restore(records) };
}

async function check(app: App): Promise<ImportCheck> {
  const { plan, retentionDays } = app.config;
  const { pausedAt, quotas } = await app.object("bus").health();
  const rows = plan === "free" ? quotas.find(({ name }) => name === "Rows written") : undefined;
  return {
    paused: pausedAt !== undefined,
    now: iso(Date.now()),
    retentionDays,
    rowsLeft: rows ? Math.max(rows.limit - rows.used, 0) : null,
  };
}
