import type { App } from "../../types/app.ts";
import type { Found } from "../poll.ts";
import type { WatchArrival } from "./admission.ts";
import { arrivalOf, fitted } from "./admission.ts";
import type { Snapshot } from "./change.ts";
import { changeBetween, snapshotOf } from "./change.ts";
import type { Fetched, Validators } from "./fetch.ts";
import { fetchDocument } from "./fetch.ts";
import { hashOf } from "./hash.ts";
import { newItems } from "./items.ts";
import { readJson } from "./json.ts";
import type { DocumentWatch } from "./schema.ts";
import type { Sight } from "./sight.ts";

/** The cursor of a feed, page or JSON watch. The validators are stored with what they cover, and never without. */
export interface Baseline {
  validators: Validators;
  /** The hash of the whole answer, which spares parsing one that a site without validators sends again. */
  body?: string;
  seen?: string;
  snapshot?: Snapshot;
}

const PREVIEWED_ITEMS = 20;

async function sightOf(entry: DocumentWatch, fetched: Fetched, app: App): Promise<Sight> {
  if (entry.type === "json") return readJson(entry, fetched);
  if (entry.type === "page") return (await import("./page.ts")).readPage(entry, fetched);
  return { items: (await import("./feed.ts")).readFeed(fetched, app.config.redact) };
}

export async function checkDocument(
  entry: DocumentWatch,
  baseline: Baseline | undefined,
  signal: AbortSignal,
  app: App,
): Promise<Found<WatchArrival>> {
  const { fetched, validators, waitMs } = await fetchDocument(entry, baseline?.validators ?? {}, signal);
  const body = fetched && (await hashOf(fetched.text));
  if (!fetched || body === baseline?.body) return { arrivals: [], cursor: { ...baseline, validators }, waitMs };
  const sight = await sightOf(entry, fetched, app);
  if ("items" in sight) {
    const { arrivals, seen } = await newItems(entry, sight.items, baseline?.seen, app.config.timezone);
    return { arrivals, cursor: { validators, body, seen }, waitMs };
  }
  const [before, snapshot] = [baseline?.snapshot, await snapshotOf(sight)];
  const cursor = { validators, body, snapshot };
  if (!before || before.hash === snapshot.hash) return { arrivals: [], cursor, waitMs };
  const change = changeBetween(before, snapshot, sight);
  const url = app.config.redact(entry.url) === entry.url ? entry.url : undefined;
  // The same change can happen again, so its id does not come from its content.
  const arrival = arrivalOf(entry, crypto.randomUUID(), { change }, url);
  return { arrivals: [arrival], cursor, waitMs };
}

export async function previewDocument(entry: DocumentWatch, signal: AbortSignal, app: App): Promise<object> {
  const { fetched } = await fetchDocument(entry, {}, signal);
  const sight = await sightOf(entry, fetched as Fetched, app);
  if (!("items" in sight)) return { text: fitted(sight.text) };
  return { count: sight.items.length, items: sight.items.slice(-PREVIEWED_ITEMS).map(({ read }) => read()) };
}
