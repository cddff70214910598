// The least that a Worker can do and still store a webhook once: verify, parse, read KV, insert a row, write KV.
import { DurableObject } from "cloudflare:workers";
import { without } from "./without.js";

const HMAC = { name: "HMAC", hash: "SHA-256" };
let key;

async function receive(request, env, context) {
  key ??= await crypto.subtle.importKey("raw", new TextEncoder().encode(env.SECRET), HMAC, false, ["verify"]);
  const body = await request.arrayBuffer();
  const signature = Uint8Array.fromHex(request.headers.get("x-hub-signature-256").slice("sha256=".length));
  if (!(await crypto.subtle.verify("HMAC", key, signature, body))) return new Response(null, { status: 401 });
  const text = new TextDecoder().decode(body);
  const { action } = JSON.parse(text);
  const id = request.headers.get("x-github-delivery");
  if (await env.SEEN.get(id)) return Response.json({ status: "duplicate" });
  await env.Session.getByName("inbox").call(id, action, text);
  context.waitUntil(env.SEEN.put(id, "1", { expirationTtl: 86_400 }));
  return Response.json({ status: "accepted" });
}

export default {
  async fetch(request, env, context) {
    if (request.method === "POST") return receive(request, without(request, env), context);
    return Response.json(request.url.endsWith("/ring") && (await env.Session.getByName("clock").ring()));
  },
};

export class Session extends DurableObject {
  #due;

  constructor(context, env) {
    super(context, env);
    context.storage.sql.exec("CREATE TABLE IF NOT EXISTS messages (id TEXT UNIQUE, action TEXT, payload TEXT)");
  }

  call(...row) {
    this.ctx.storage.sql.exec("INSERT OR IGNORE INTO messages VALUES (?, ?, ?)", ...row);
  }

  /** A bare alarm on each second, to set beside a cron job. */
  async ring() {
    this.#due = (Math.floor(Date.now() / 1000) + 1) * 1000;
    await this.ctx.storage.setAlarm(this.#due);
    return this.#due;
  }

  async alarm() {
    const run = { id: `cron:floor:${this.#due}`, timestamp: new Date() };
    await (await fetch(this.env.ALARMS_URL, { method: "POST", body: JSON.stringify(run) })).text();
    await this.ring();
  }
}
