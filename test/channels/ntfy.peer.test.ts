import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exampleChannel, repliesAround } from "../support/examples.ts";
import { freeAddress, peerProgram, startPeer } from "../support/peers.ts";
import { startRouse, tempDir, until } from "../support/rouse.ts";

const ntfy = peerProgram("ntfy");
const TOPIC = "a-private-topic";

/** A server that is closed to all but one account. */
async function startNtfy() {
  const [dir, address] = [tempDir(), await freeAddress()];
  const [url, config] = [`http://${address}`, join(dir, "server.yml")];
  const settings = { "listen-http": address, "auth-file": join(dir, "users.db"), "auth-default-access": "deny-all" };
  writeFileSync(config, JSON.stringify(settings));
  await startPeer(ntfy, ["serve", "--config", config], `${url}/v1/health`);
  const options = { encoding: "utf8", stdio: "pipe", env: { ...process.env, NTFY_PASSWORD: "a-password" } };
  const run = (command, ...args) => execFileSync(ntfy, [command, "--config", config, ...args], options);
  run("user", "add", "--role=admin", "owner");
  const [token] = /tk_\w+/.exec(run("token", "add", "owner"));
  async function published() {
    const answer = await fetch(`${url}/${TOPIC}/json?poll=1`, { headers: { authorization: `Bearer ${token}` } });
    return (await answer.text()).split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  }
  return { url, token, published };
}

const jobsFor = (replies) =>
  replies.map((message, at) => ({ id: `j${at}`, at: "2099-01-01", message, sessionId: "news" }));

test("ntfy publishes all of each reply with the manual's example", async () => {
  const server = await startNtfy();
  const replies = repliesAround(4095);
  const cron = jobsFor(replies);
  const env = { NTFY_TOKEN: server.token, NTFY_TOPIC: TOPIC };
  const rouse = await startRouse({ channels: [exampleChannel("ntfy", server.url)], cron }, { env });
  for (const { id } of cron) await rouse.api("POST", `/api/cron/${id}/trigger`);
  expect((await rouse.ended("news", cron.length)).map(({ status }) => status)).toEqual(cron.map(() => "done"));

  const published = await server.published();
  expect(published[0]).toMatchObject({ title: "Rouse: news", message: replies[0], content_type: "text/markdown" });
  // ntfy trims each message.
  const withoutSpaces = (texts) => texts.join("").replaceAll(" ", "");
  expect(withoutSpaces(published.map(({ message }) => message))).toBe(withoutSpaces(replies));
});

test("a reply waits while ntfy refuses the token, and one byte more than the example's is too long", async () => {
  const server = await startNtfy();
  const channel = { ...exampleChannel("ntfy", server.url), maxBytes: 4096 };
  const cron = jobsFor(["hello", "a".repeat(4096)]);
  const env = { NTFY_TOKEN: `tk_${"x".repeat(29)}`, NTFY_TOPIC: TOPIC };
  const rouse = await startRouse({ channels: [channel], cron, alertTo: [] }, { env });
  for (const { id } of cron) await rouse.api("POST", `/api/cron/${id}/trigger`);
  const problem = await until(async () => (await rouse.api("GET", "/api/status")).problems[0]);
  expect(problem).toMatchObject({ subject: "channel:ntfy", kind: "setup", cause: "HTTP 401: unauthorized" });

  await rouse.restart({ env: { NTFY_TOKEN: server.token } });
  await rouse.tick();
  expect(await rouse.ended("news", 2)).toMatchObject([
    { status: "done" },
    { status: "dead", error: expect.stringContaining("HTTP 400") },
  ]);
  expect(await server.published()).toMatchObject([{ message: "hello" }]);
});
