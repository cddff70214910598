import * as z from "zod";
import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { joinBytes } from "../lib/bytes.ts";
import { errorOf, jsonIn } from "../lib/client.ts";
import { decodeDocument, decoderFor, mediaType } from "../lib/content.ts";
import { RouseError } from "../lib/errors.ts";
import { htmlToText } from "../lib/html.ts";
import { isLoopback } from "../lib/loopback.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { Kind } from "../types/kind.ts";
import type { Skill, Tool } from "../types/skill.ts";
import { refuseOtherFields } from "./fields.ts";
import { emitCompleted, MAX_RESULT } from "./results.ts";

const schema = field.variant("fetch", {
  hosts: z.array(field.host).min(1),
  headers: field.headers.optional(),
  methods: z
    .array(z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]))
    .min(1)
    .optional()
    .describe("Only GET by default."),
});
type FetchEntry = EntryOf<typeof schema>;

const TIMEOUT = 20 * SECOND;
const MAX_REDIRECTS = 5;
/** These redirects follow a write that was made. The others ask for it to be sent elsewhere. */
const SEE_RESULT = [302, 303];
/** In bytes. A page's text is a small part of its HTML, and a character takes at most four. */
const MAX_PAGE = 1_000_000;
const MAX_OTHER = 4 * MAX_RESULT;

interface Write {
  method?: unknown;
  url: string;
  body?: unknown;
}

const create = (entry: FetchEntry): Skill => ({
  async open({ turn, fetch }) {
    const { hosts, methods = ["GET"] } = entry;
    const writes: string[] = methods.filter((method) => method !== "GET");
    const allowed = `Only these hosts are allowed: ${hosts.join(", ")}.`;
    const run = async (tool: string, call: (signal: AbortSignal) => Promise<string>): Promise<string> => {
      const text = await withTimeout(TIMEOUT, call);
      emitCompleted(turn, entry.id, tool);
      return text;
    };
    const check = (input: Write): URL => {
      const { method, url } = input;
      refuseOtherFields(input, ["method", "url", "body"]);
      if (!writes.includes(String(method))) throw new RouseError("bad_method", `method must be ${writes.join(" or ")}`);
      return allowedUrl(entry, url);
    };
    const url = { type: "string" };
    const body = { type: "string", description: "JSON, or other text" };
    const get: Tool = {
      description: `Read a URL with HTTP GET. ${allowed}`,
      input: { type: "object", properties: { url }, required: ["url"] },
      readOnly: true,
      run: ({ url }: { url: string }) => run("get", (signal) => read(entry, url, fetch, signal)),
    };
    const request: Tool = {
      description: `Make an HTTP request that changes something. ${allowed}`,
      input: {
        type: "object",
        properties: { method: { type: "string", enum: writes }, url, body },
        required: ["method", "url"],
      },
      check,
      run: (input: Write) => run("request", (signal) => write(entry, check(input), input, fetch, signal)),
    };
    return { tools: { ...(methods.includes("GET") && { get }), ...(writes.length > 0 && { request }) } };
  },
});

export const fetchSkill: Kind<FetchEntry, Skill> = { schema, create };

async function read(entry: FetchEntry, address: string, send: typeof fetch, signal: AbortSignal): Promise<string> {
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

/** It follows no redirect, which would be a second write, to an address that no one has seen. */
async function write(
  entry: FetchEntry,
  url: URL,
  input: Write,
  send: typeof fetch,
  signal: AbortSignal,
): Promise<string> {
  const body = (typeof input.body === "string" ? input.body : JSON.stringify(input.body ?? undefined)) || undefined;
  const headers = new Headers(entry.headers);
  if (body && !headers.has("content-type"))
    headers.set("content-type", jsonIn(body) === undefined ? "text/plain; charset=utf-8" : "application/json");
  const response = await send(url, { method: String(input.method), headers, body, signal });
  const [{ status }, text] = [response, await readStart(response)];
  if (status >= 400) throw errorOf({ status, headers: response.headers, text });
  const location = response.headers.get("location");
  if (status >= 300 && !SEE_RESULT.includes(status)) {
    throw new RouseError(
      "moved",
      `HTTP ${status}: the request was not carried out. It belongs at ${location ?? "another address"}`,
    );
  }
  return [`HTTP ${status}`, location && `Location: ${location}`, text].filter(Boolean).join("\n");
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

/** Stops reading once there is more than a model will be shown. A web page becomes its readable text. */
async function readStart({ body, headers }: Response): Promise<string> {
  const isPage = ["text/html", "application/xhtml+xml"].includes(mediaType(headers));
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of body ?? []) {
    pieces.push(piece);
    size += piece.length;
    if (size > (isPage ? MAX_PAGE : MAX_OTHER)) break;
  }
  if (!isPage) return decoderFor(headers.get("content-type")).decode(joinBytes(pieces));
  const text = await decodeDocument(joinBytes(pieces), headers);
  // Many APIs send JSON under their server's default type.
  return jsonIn(text) === undefined ? htmlToText(text) : text;
}
