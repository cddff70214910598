import * as z from "zod";
import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { errorOf } from "../lib/client.ts";
import { RouseError } from "../lib/errors.ts";
import { isLoopback } from "../lib/loopback.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { Kind } from "../types/kind.ts";
import type { Skill } from "../types/skill.ts";
import { emitCompleted, MAX_RESULT } from "./results.ts";

const schema = field.variant("fetch", { hosts: z.array(field.host).min(1), headers: field.headers.optional() });
type FetchEntry = EntryOf<typeof schema>;

const TIMEOUT = 20 * SECOND;
const MAX_REDIRECTS = 5;

const create = (entry: FetchEntry): Skill => ({
  open: async ({ turn, fetch }) => ({
    tools: {
      get: {
        description: `Read a URL with HTTP GET. Only these hosts are allowed: ${entry.hosts.join(", ")}.`,
        input: { type: "object", properties: { url: { type: "string" } }, required: ["url"] },
        async run({ url }: { url: string }): Promise<string> {
          const text = await withTimeout(TIMEOUT, (signal) => get(entry, url, fetch, signal));
          emitCompleted(turn, entry.id, "get");
          return text;
        },
      },
    },
  }),
});

export const fetchSkill: Kind<FetchEntry, Skill> = { schema, create };

async function get(entry: FetchEntry, address: string, send: typeof fetch, signal: AbortSignal): Promise<string> {
  let url = allowedUrl(entry, address);
  const { origin } = url;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await send(url, { headers: url.origin === origin ? entry.headers : undefined, signal });
    const text = await readStart(response);
    if (response.ok) return text;
    const location = response.status < 400 && response.headers.get("location");
    if (!location) throw errorOf({ status: response.status, headers: response.headers, text });
    url = allowedUrl(entry, location, url);
  }
  throw new RouseError("too_many_redirects", `more than ${MAX_REDIRECTS} redirects`);
}

function allowedUrl({ hosts, headers }: FetchEntry, address: string, base?: URL): URL {
  const url = URL.parse(address, base);
  if (!url || !/^https?:$/.test(url.protocol)) throw new RouseError("bad_url", "url must be a whole http(s) URL");
  if (!hosts.some((host) => [url.host, url.hostname].some((name) => isHost(name, host.toLowerCase())))) {
    throw new RouseError("host_not_listed", `${url.host} is not one of the allowed hosts: ${hosts.join(", ")}`);
  }
  if (headers && url.protocol === "http:" && !isLoopback(url)) {
    throw new RouseError("not_https", "this skill sends credentials, so the URL must be https");
  }
  return url;
}

/** `*.example.com` stands for its subdomains, and not for itself. */
const isHost = (name: string, listed: string): boolean =>
  listed.startsWith("*.") ? name.endsWith(listed.slice(1)) : name === listed;

/** Stops reading once there is more than a model will be shown. */
async function readStart({ body }: Response): Promise<string> {
  let text = "";
  for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += piece;
    if (text.length > MAX_RESULT) break;
  }
  return text;
}
