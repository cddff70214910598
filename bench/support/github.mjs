import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";

export const SECRET = "bench-secret-0123456789abcdef";

const events = createRequire(import.meta.url)("@octokit/webhooks-examples");
const [example] = events.find(({ name }) => name === "pull_request").examples;
const agent = new Agent({ keepAlive: true });

/** One of GitHub's own example payloads, or another `base`, signed as GitHub signs it. */
export function signed(fields, base = example) {
  const body = Buffer.from(JSON.stringify({ ...base, ...fields }));
  const headers = {
    "content-type": "application/json",
    "x-github-event": "pull_request",
    "x-hub-signature-256": `sha256=${createHmac("sha256", SECRET).update(body).digest("hex")}`,
  };
  return { body, headers };
}

export const PULL_REQUEST = signed();

/** Gives the answer's `status`, and throws unless it is a 200. */
export async function deliver(url, { body, headers } = PULL_REQUEST, id = randomUUID()) {
  const signal = AbortSignal.timeout(60_000);
  const sent = request(url, { method: "POST", agent, signal, headers: { ...headers, "x-github-delivery": id } });
  const [response] = await once(sent.on("error", () => {}).end(body), "response");
  const answer = await text(response);
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}: ${answer}`);
  return JSON.parse(answer).status;
}

export async function deliverMany(url, count, connections = 16) {
  let left = count;
  const connection = async () => {
    while (left-- > 0) await deliver(url);
  };
  await Promise.all(Array.from({ length: connections }, connection));
}
