import { randomBytes } from "node:crypto";
import { on, once } from "node:events";
import { resolve } from "node:path";
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { bundle, withConfig } from "../../src/cli/serve/bundle.ts";
import { forEachClass } from "../../src/platform/classes.ts";
import { startGoogle } from "../stand-ins/google.ts";
import { PUSH } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { slackMessage, slackStandIn } from "../stand-ins/slack.ts";
import { runtime } from "../support/builds.ts";
import { mailWith, PDF } from "../support/files.ts";
import { freeAddress } from "../support/peers.ts";
import { until } from "../support/until.ts";

const MIB = 1024 * 1024;
const TOKEN = "test-token-0123456789abcdef";
const AUTHORIZED = { authorization: `Bearer ${TOKEN}` };
const TURNS = 8;

/** Rouse on workerd, with `heap`, which asks V8 for the MiB that are live in its heap and in buffers. */
async function startInspected(config) {
  const inspectorPort = Number((await freeAddress()).split(":")[1]);
  const contents = withConfig(await bundle(resolve("src/index.ts"), "workerd"), JSON.stringify(config));
  const miniflare = new Miniflare({
    name: "rouse",
    modules: [{ type: "ESModule", path: "worker.js", contents }],
    compatibilityDate: "2026-04-26",
    bindings: { ROUSE_TOKEN: TOKEN },
    durableObjects: forEachClass((className) => ({ className, useSQLite: true })),
    cf: false,
    inspectorPort,
  });
  onTestFinished(() => miniflare.dispose());
  const url = await miniflare.ready;
  const socket = new WebSocket(`ws://127.0.0.1:${inspectorPort}/core:user:rouse`, { origin: "http://localhost" });
  await once(socket, "open");
  async function ask(method) {
    socket.send(JSON.stringify({ id: 1, method }));
    for await (const [message] of on(socket, "message")) if (JSON.parse(message).id) return JSON.parse(message).result;
  }
  async function sample() {
    await ask("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await ask("Runtime.getHeapUsage");
    return (usedSize + backingStorageSize) / MIB;
  }
  // The Worker can make garbage between the two requests of a sample, so the lower of two counts.
  const heap = async () => Math.min(await sample(), await sample());
  return { url, heap, tick: async () => (await miniflare.getWorker()).scheduled({ cron: "* * * * *" }) };
}

const LARGEST = Buffer.concat([PDF, randomBytes(10 * MIB)], 10 * MIB);
const BASE64 = LARGEST.toString("base64");
const each = (make) => Array.from({ length: TURNS }, (_, turn) => make(turn));

/** Each source gives its part of the config, and `send`, which starts a turn with the file in each of 8 sessions. */
const SOURCES = {
  async Slack() {
    const slack = await slackStandIn();
    const cron = each((turn) => ({ id: `job${turn}`, at: "2099-01-01", message: "Post", sessionId: `job${turn}` }));
    async function send({ url }) {
      for (const { id } of cron)
        await fetch(new URL(`/api/cron/${id}/trigger`, url), { method: "POST", headers: AUTHORIZED });
      await until(() => slack.posts.length === TURNS);
      const files = [slack.upload("large.pdf", "application/pdf", LARGEST)];
      for (const { ts } of [...slack.posts])
        await fetch(new URL("/channel/slack", url), slackMessage("Look", { files, thread_ts: ts }));
    }
    return { config: { cron, channels: [{ ...slack.bot, threads: true }] }, send };
  },
  async Gmail() {
    const google = await startGoogle();
    const gmail = [google.entry({ ...PUSH, attachments: true, sessionId: "mail:{mail.id}", skills: ["cron"] })];
    async function send({ url, tick }) {
      await tick();
      const mail = { ...mailWith(["large.pdf", "application/pdf", LARGEST]), sizeEstimate: 14 * MIB };
      each(() => google.receive(mail));
      await google.push(new URL("/gmail/inbox", url).href);
    }
    return { config: { gmail }, send };
  },
};

test.skipIf(runtime !== "workerd").each(Object.keys(SOURCES))(
  "eight turns with the largest files from %s fit in a Worker's heap",
  async (name) => {
    let withFile = 0;
    const model = await scriptedModel(({ results, messages }) => {
      if (!JSON.stringify(messages).includes(BASE64)) return "Posted.";
      withFile++;
      return results.length ? "Read." : { tool: "cron_list" };
    });
    const { config, send } = await SOURCES[name]();
    const rouse = await startInspected({ ...config, agents: [{ ...model.agent, skills: ["cron"] }] });
    await send(rouse);
    let peak = 0;
    // An idle Worker does not answer the request to collect its garbage.
    const done = until(() => withFile === 2 * TURNS, 280_000).then(() => 0);
    while (withFile < 2 * TURNS) peak = Math.max(peak, await Promise.race([rouse.heap(), done]));
    console.log(`Peak heap with files from ${name}: ${peak.toFixed(0)} MiB`);
    expect(peak, "a file was in memory").toBeGreaterThan(30);
    expect(peak).toBeLessThan(100);
  },
  300_000,
);
