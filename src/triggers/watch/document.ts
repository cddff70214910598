import { jsonIn } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { checksum } from "../../lib/text.ts";
import type { App } from "../../types/app.ts";
import type { Found, PollContext } from "../poll/types.ts";
import type { Redact } from "./address.ts";
import { shownUrl } from "./address.ts";
import type { WatchArrival } from "./admission.ts";
import { arrivalOf, fitted } from "./admission.ts";
import type { Baseline } from "./baseline.ts";
import { isMiss, VERSION } from "./baseline.ts";
import type { Snapshot } from "./change.ts";
import { changeBetween, snapshotOf } from "./change.ts";
import type { Fetched } from "./fetch.ts";
import { fetchDocument, refuseGarbled } from "./fetch.ts";
import { hashOf } from "./hash.ts";
import { newItems } from "./items.ts";
import { readJson } from "./json.ts";
import type { DocumentWatch } from "./schema.ts";
import type { Content, Sight } from "./sight.ts";
import { upgraded } from "./upgrade.ts";

const PREVIEWED_ITEMS = 20;

async function sightOf(entry: DocumentWatch, fetched: Fetched, hide: Redact, baseline?: Baseline): Promise<Sight> {
  const sight =
    entry.type === "json"
      ? readJson(entry, fetched)
      : entry.type === "page"
        ? (await import("./page.ts")).readPage(entry, fetched, baseline)
        : { items: (await import("./feed.ts")).readFeed(fetched, hide) };
  refuseGarbled(fetched, "items" in sight ? sight.items.map(({ id }) => id) : sight.text);
  return "items" in sight ? sight : hidden(sight, hide);
}

/** A renewed credential that the page repeats is no change, and a later diff must not show the old one. */
function hidden(content: Content, hide: Redact): Content {
  const text = hide(content.text);
  // A credential that is a number would leave no JSON.
  const breaksJson = content.isJson && text !== content.text && jsonIn(text) === undefined;
  return { ...content, essence: hide(content.essence), text: breaksJson ? content.text : text };
}

export async function checkDocument(
  entry: DocumentWatch,
  stored: Baseline | undefined,
  signal: AbortSignal,
  { app, keep }: PollContext<WatchArrival>,
): Promise<Found<WatchArrival>> {
  const current = stored?.version === VERSION ? stored : undefined;
  const address = checksum(entry.url);
  // A changed credential can also mean another document, as with `${REPO}`.
  const isNewAddress = (current?.address ?? address) !== address;
  const known = current && !isNewAddress ? current.validators : {};
  const { fetched, validators, waitMs } = await fetchDocument(entry, known, signal);
  const body = fetched && (await hashOf(fetched.text));
  if (!fetched || !body || body === current?.body)
    return { arrivals: [], cursor: { ...current, address, validators }, waitMs };

  const hide = app.config.redact;
  const sight = await sightOf(entry, fetched, hide, current).catch((error: unknown) => {
    const { code } = RouseError.from(error);
    if (stored === current && isMiss(entry, code)) keep({ arrivals: [], cursor: afterMiss(entry, code, current) });
    throw error;
  });
  const baseline = stored && !current ? await upgraded(entry, stored, fetched, sight, hide) : current;
  const read = { version: VERSION, address, validators, body };
  if ("items" in sight) {
    const { arrivals, seen } = await newItems(
      entry,
      sight.items,
      { ...baseline, isNewAddress },
      hide,
      app.config.timezone,
    );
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

/** Content that never existed, or is missing twice in a row, counts as empty. Its appearance is then a change. */
function afterMiss({ type }: DocumentWatch, miss: string, baseline: Baseline | undefined): Baseline {
  const nothing: Snapshot = { hash: "", text: type === "json" ? "null" : "" };
  const { seen = "", snapshot = nothing, address, hasPassword } = baseline ?? {};
  const isGone = baseline?.miss === miss;
  return { version: VERSION, address, validators: {}, seen, snapshot: isGone ? nothing : snapshot, hasPassword, miss };
}

export async function previewDocument(entry: DocumentWatch, signal: AbortSignal, app: App): Promise<object> {
  const fetched = (await fetchDocument(entry, {}, signal)).fetched as Fetched;
  const sight = await sightOf(entry, fetched, app.config.redact);
  if (!("items" in sight)) return { text: fitted(sight.text) };
  const items = sight.items.slice(-PREVIEWED_ITEMS).map(({ read }) => read());
  refuseGarbled(fetched, items);
  return { count: sight.items.length, items };
}
