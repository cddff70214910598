import { RouseError } from "../../lib/errors.ts";
import type { App } from "../../types/app.ts";
import type { Found, PollContext } from "../poll/types.ts";
import type { Redact } from "./address.ts";
import { shownUrl } from "./address.ts";
import type { WatchArrival } from "./admission.ts";
import { arrivalOf, fitted } from "./admission.ts";
import type { Baseline } from "./baseline.ts";
import { VERSION } from "./baseline.ts";
import type { Snapshot } from "./change.ts";
import { changeBetween, snapshotOf } from "./change.ts";
import type { Fetched } from "./fetch.ts";
import { fetchDocument, refuseGarbled } from "./fetch.ts";
import { hashOf } from "./hash.ts";
import { newItems } from "./items.ts";
import { readJson } from "./json.ts";
import type { DocumentWatch } from "./schema.ts";
import type { Sight } from "./sight.ts";
import { upgraded } from "./upgrade.ts";

const PREVIEWED_ITEMS = 20;

async function sightOf(entry: DocumentWatch, fetched: Fetched, hide: Redact, baseline?: Baseline): Promise<Sight> {
  const sight =
    entry.type === "json"
      ? readJson(entry, fetched)
      : entry.type === "page"
        ? (await import("./page.ts")).readPage(entry, fetched, baseline?.hasPassword)
        : { items: (await import("./feed.ts")).readFeed(fetched, hide) };
  refuseGarbled(fetched, "items" in sight ? sight.items.map(({ id }) => id) : sight.text);
  // A renewed credential that the page repeats is no change.
  return "items" in sight ? sight : { ...sight, essence: hide(sight.essence) };
}

export async function checkDocument(
  entry: DocumentWatch,
  stored: Baseline | undefined,
  signal: AbortSignal,
  { app, keep }: PollContext<WatchArrival>,
): Promise<Found<WatchArrival>> {
  const current = stored?.version === VERSION ? stored : undefined;
  const { fetched, validators, waitMs } = await fetchDocument(entry, current?.validators ?? {}, signal);
  const body = fetched && (await hashOf(fetched.text));
  if (!fetched || !body || body === current?.body) return { arrivals: [], cursor: { ...current, validators }, waitMs };

  const hide = app.config.redact;
  const sight = await sightOf(entry, fetched, hide, current).catch((error: unknown) => {
    const { code } = RouseError.from(error);
    if (stored === current && isMiss(entry, code)) keep({ arrivals: [], cursor: afterMiss(entry, code, current) });
    throw error;
  });
  const baseline = stored && !current ? await upgraded(entry, stored, fetched, sight, hide) : current;
  const read = { version: VERSION, validators, body };
  if ("items" in sight) {
    const { arrivals, seen } = await newItems(entry, sight.items, baseline, hide, app.config.timezone);
    refuseGarbled(fetched, arrivals);
    return { arrivals, cursor: { ...read, seen, isCut: fetched.isCut } satisfies Baseline, waitMs };
  }
  const [before, snapshot] = [baseline?.snapshot, await snapshotOf(sight)];
  const cursor: Baseline = { ...read, snapshot, hasPassword: sight.hasPassword };
  if (!before || before.hash === snapshot.hash) return { arrivals: [], cursor, waitMs };
  const change = changeBetween(before, snapshot, sight);
  // The same change can happen again, so its id does not come from its content.
  const arrival = arrivalOf(entry, crypto.randomUUID(), { change }, shownUrl(entry.url, app.config.redact));
  return { arrivals: [arrival], cursor, waitMs };
}

const isMiss = (entry: DocumentWatch, code: string): boolean =>
  code === "no_match" || (code === "empty_page" && entry.type === "page" && entry.select !== undefined);

/** What was never there, or is missing for a second check, counts as empty. Its appearing is then news. */
function afterMiss({ type }: DocumentWatch, miss: string, baseline: Baseline | undefined): Baseline {
  const nothing: Snapshot = { hash: "", text: type === "json" ? "null" : "" };
  const { seen = "", snapshot = nothing, hasPassword } = baseline ?? {};
  const isGone = baseline?.miss === miss;
  return { version: VERSION, validators: {}, seen, snapshot: isGone ? nothing : snapshot, hasPassword, miss };
}

export async function previewDocument(entry: DocumentWatch, signal: AbortSignal, app: App): Promise<object> {
  const fetched = (await fetchDocument(entry, {}, signal)).fetched as Fetched;
  const sight = await sightOf(entry, fetched, app.config.redact);
  if (!("items" in sight)) return { text: fitted(sight.text) };
  const items = sight.items.slice(-PREVIEWED_ITEMS).map(({ read }) => read());
  refuseGarbled(fetched, items);
  return { count: sight.items.length, items };
}
