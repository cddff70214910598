import type { IRequest } from "itty-router";
import { entriesOf } from "../../config/file.ts";
import { alsoHiding, type Config } from "../../config/load.ts";
import { readBody, readJson } from "../../lib/body.ts";
import { RouseError } from "../../lib/errors.ts";
import type { App } from "../../types/app.ts";
import type { StoredWatch } from "../../types/orders.ts";
import type { Callback, PollState, WatchView } from "../../types/poller.ts";
import type { Route } from "../../types/route.ts";
import { triggerKey } from "../../types/trigger.ts";
import { recordRefusal } from "../arrivals/record.ts";
import { enabledEntry } from "../entries.ts";
import { watchAdmission } from "./admission.ts";
import type { WatchEntry } from "./schema.ts";
import { watchList } from "./schema.ts";

/** The protocol's own limit. */
const MAX_DELIVERY = 256 * 1024;
const PROOF = ["webhook-id", "webhook-timestamp", "webhook-signature", "x-mcp-subscription-id"];

const pollerOf = (app: App, entry: WatchEntry) => app.object("poller", triggerKey(watchAdmission, entry));

/** One object that does not answer must not hide the others. */
const stateOf = (app: App, entry: WatchEntry): Promise<PollState> =>
  pollerOf(app, entry)
    .state()
    .catch((error: unknown) => ({ error: app.config.redact(RouseError.from(error).message) }));

const storedWatches = async (app: App): Promise<WatchEntry[]> =>
  (await app.object("arrivals").storedWatches()) as WatchEntry[];

/** The stored ones are left out while their object does not answer, so that it does not hide the others. */
export const allWatches = async (app: App): Promise<WatchEntry[]> => [
  ...entriesOf(app.config, watchList),
  ...(await storedWatches(app).catch(() => [])),
];

/** The list that has this id, if either does. */
async function watchesWith(app: App, id = ""): Promise<WatchEntry[]> {
  const inFile = entriesOf(app.config, watchList);
  return inFile.some((entry) => entry.id === id) ? inFile : storedWatches(app);
}

export function watchViewOf(config: Config, entry: StoredWatch): WatchView {
  const { id, name, type, every, enabled, source } = entry;
  const url = source && alsoHiding(config, watchList.schema, entry as WatchEntry).redact(entry.url);
  return { id, name, type, every, enabled, source: source ?? "file", url };
}

async function listWatches(_: IRequest, app: App): Promise<{ watches: WatchView[] }> {
  const viewOf = async (entry: WatchEntry): Promise<WatchView> => {
    const { enabled, off } = entry;
    const state = !enabled ? {} : off ? { error: off.cause } : await stateOf(app, entry);
    return { ...watchViewOf(app.config, entry), ...state };
  };
  return { watches: await Promise.all((await allWatches(app)).map(viewOf)) };
}

async function checkWatch(request: IRequest, app: App): Promise<object> {
  const { id } = request.params;
  const poller = pollerOf(app, enabledEntry(app, watchAdmission, id, await watchesWith(app, id)));
  const { dryRun = false, ...others } = Object(await readJson(request, 1024, {}));
  if (typeof dryRun !== "boolean" || Object.keys(others).length > 0)
    throw new RouseError("bad_request", 'the body may only be {"dryRun": true}', { status: 400 });
  return dryRun ? poller.preview() : poller.check();
}

async function receiveCallback(request: IRequest, app: App): Promise<Response> {
  const { id } = request.params;
  const watches = await watchesWith(app, id);
  // A 410 tells the server not to send it again.
  if (!watches.some((entry) => entry.id === id && entry.enabled && entry.type === "mcp"))
    throw new RouseError("not_found", "there is no such MCP watch", { status: 410 });
  const entry = enabledEntry(app, watchAdmission, id, watches);
  const refuse = (reason: string): void => recordRefusal(app, triggerKey(watchAdmission, entry), reason);
  const callback = await callbackIn(request).catch((error: unknown) => {
    refuse(RouseError.from(error).message);
    throw error;
  });
  const answer = await pollerOf(app, entry).receive(callback);
  if (answer.status >= 400 && answer.status < 500) refuse("it is no signed delivery of the present subscription");
  return new Response(answer.body || "{}", { status: answer.status, headers: { "content-type": "application/json" } });
}

async function callbackIn(request: IRequest): Promise<Callback> {
  const headers = PROOF.map((name): [string, string] => [name, request.headers.get(name) ?? ""]);
  const [missing] = headers.find(([, value]) => !value) ?? [];
  if (missing) throw new RouseError("missing_signature", `the ${missing} header is missing`, { status: 401 });
  return { headers, body: new TextDecoder().decode(await readBody(request, MAX_DELIVERY)) };
}

export const watchRoutes: Route[] = [
  { method: "get", path: "/api/watches", handle: listWatches },
  { method: "post", path: "/api/watches/:id/check", handle: checkWatch },
  { method: "post", path: "/watch/:id", handle: receiveCallback },
];
