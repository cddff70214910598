import type { SkillConfig } from "../config/schema.ts";
import { withTimeout } from "../durable/retry.ts";
import { errorOf } from "../lib/client.ts";
import { RouseError } from "../lib/errors.ts";
import { SECOND } from "../lib/time.ts";
import { emitCompleted, MAX_RESULT, type Skill } from "../types/skill.ts";

type FetchConfig = Extract<SkillConfig, { type: "fetch" }>;

const TIMEOUT = 20 * SECOND;
const MAX_REDIRECTS = 5;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export const fetchSkill = (config: FetchConfig): Skill => ({
  open: async ({ turn, fetch }) => ({
    tools: {
      get: {
        description: `Read a URL with HTTP GET. Only these hosts are allowed: ${config.hosts.join(", ")}.`,
        input: { type: "object", properties: { url: { type: "string" } }, required: ["url"] },
        async run({ url }: { url: string }): Promise<string> {
          const text = await withTimeout(TIMEOUT, (signal) => get(config, url, fetch, signal));
          emitCompleted(turn, config.id, "get");
          return text;
        },
      },
    },
  }),
});

async function get(config: FetchConfig, address: string, send: typeof fetch, signal: AbortSignal): Promise<string> {
  let url = allowedUrl(config, address);
  const { origin } = url;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    // Some APIs refuse a request without a user agent, and a Worker sends none.
    const headers = new Headers(url.origin === origin ? config.headers : undefined);
    if (!headers.has("user-agent")) headers.set("user-agent", "rouse");
    const response = await send(url, { headers, signal });
    const text = await readStart(response);
    if (response.ok) return text;
    const location = response.status < 400 && response.headers.get("location");
    if (!location) throw errorOf({ status: response.status, headers: response.headers, text });
    url = allowedUrl(config, location, url);
  }
  throw new RouseError("too_many_redirects", `more than ${MAX_REDIRECTS} redirects`);
}

function allowedUrl({ hosts, headers }: FetchConfig, address: string, base?: URL): URL {
  const url = URL.parse(address, base);
  if (!url || !/^https?:$/.test(url.protocol)) throw new RouseError("bad_url", "url must be a whole http(s) URL");
  if (!hosts.some((host) => [url.host, url.hostname].includes(host.toLowerCase()))) {
    throw new RouseError("host_not_listed", `${url.host} is not one of the allowed hosts: ${hosts.join(", ")}`);
  }
  if (headers && url.protocol === "http:" && !LOOPBACK.includes(url.hostname)) {
    throw new RouseError("not_https", "this skill sends credentials, so the URL must be https");
  }
  return url;
}

/** Stops reading once there is more than a model will be shown. */
async function readStart({ body }: Response): Promise<string> {
  let text = "";
  for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += piece;
    if (text.length > MAX_RESULT) break;
  }
  return text;
}
