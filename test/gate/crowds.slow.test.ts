import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { slackStandIn } from "../stand-ins/slack.ts";
import { deliverAll, hook, numbered, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const SLOW = 240_000;
const each = hook("in", { sessionId: "s:{payload.text}" });
const waiting = async (rouse) => (await rouse.api("GET", "/api/status")).problems[0]?.waiting;
const done = async (rouse) => (await rouse.api("GET", "/api/stats")).triggers["webhook:in"]?.done;

test(
  "40 sessions reach a Slack that takes one post a second in under 100 requests",
  async () => {
    const slack = await slackStandIn();
    let [requests, nextAt] = [0, 0];
    const limited = await listen(async (request) => {
      requests++;
      if (Date.now() < nextAt) return status(429, { "retry-after": "1" });
      nextAt = Date.now() + 1000;
      return fetch(slack.webhook.url, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: await request.text(),
      });
    });
    const rouse = await startRouse({ channels: [{ ...slack.webhook, url: limited.url }], webhooks: [each] });
    await deliverAll(rouse, numbered(40));
    await until(() => slack.posts.length === 40, SLOW);
    console.info(`40 posts: ${requests} requests`);
    expect(requests).toBeLessThan(100);
  },
  SLOW,
);

test(
  "150 sessions that waited for a node run four commands at a time",
  async () => {
    let [running, most] = [0, 0];
    const server = await listen(async () => {
      most = Math.max(most, ++running);
      await sleep(200);
      running--;
      return new Response("ok");
    });
    const token = "node-token-0123456789";
    const rouse = await startRouse({
      agents: [{ id: "laptop", type: "node", node: "macbook", token }],
      webhooks: [each],
    });
    await deliverAll(rouse, numbered(150));
    await until(async () => (await waiting(rouse)) === 150, SLOW);
    const command = `"${process.execPath}" "${resolve("test/stand-ins/command.mjs")}" ${server.url}`;
    await rouse.spawnCli(["connect", "macbook", "--exec", command], { env: { ROUSE_NODE_TOKEN: token } });
    await until(async () => (await done(rouse)) === 150, SLOW);
    console.info(`150 turns on a node: ${most} at once`);
    expect(most).toBeLessThanOrEqual(4);
    expect(most).toBeGreaterThan(1);
  },
  SLOW,
);
