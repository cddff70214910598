import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tinyModel } from "../stand-ins/providers/tiny-model.ts";
import { freeAddress, peerProgram, startPeer } from "../support/peers.ts";
import { startRouse, tempDir, until } from "../support/rouse.ts";

const program = peerProgram("llama-server", "llama.cpp=*=cpu*");
const KEY = "made-up-llama-key";
const MINUTE = 60_000;
const saying = (words) => expect.stringContaining(words);

/** With `isRouter`, the server picks its model by name from a folder. */
async function startLlama({ context = 32_768, flags = [], isRouter = false } = {}) {
  const [dir, address] = [tempDir(), await freeAddress()];
  const [url, file] = [`http://${address}`, join(dir, "tiny.gguf")];
  writeFileSync(file, tinyModel());
  const args = [
    ...(isRouter ? ["--models-dir", dir] : ["-m", file]),
    ...["--host", "127.0.0.1", "--port", address.split(":")[1], "--api-key", KEY, "--offline", "--no-webui"],
    ...["-np", "1", "-t", "1", "-c", String(context), "--temp", "0", "--cache-ram", "0", ...flags],
  ];
  const server = await startPeer(program, args, `${url}/health`, { env: { HOME: dir } });
  return { url, process: server };
}

const APIS = {
  chat: (url) => ({ id: "tiny", type: "openai", baseUrl: `${url}/v1`, model: "tiny", apiKey: KEY }),
  anthropic: (url) => ({ id: "tiny", type: "anthropic", baseUrl: url, model: "tiny", apiKey: KEY }),
};

const problemOf = (rouse) => until(async () => (await rouse.api("GET", "/api/status")).problems[0]);

describe.each(Object.entries(APIS))("llama-server's %s API", (_, agentAt) => {
  async function start(agent = {}, options = {}) {
    const llama = await startLlama(options);
    const rouse = await startRouse({ agents: [{ ...agentAt(llama.url), ...agent }] });
    let count = 0;
    async function ask(text) {
      await rouse.send(text);
      const { id } = (await rouse.ended("main", ++count)).at(-1);
      return rouse.api("GET", `/api/sessions/main/messages/${id}`);
    }
    return { llama, rouse, ask };
  }

  test("gives a reply, without the model's reasoning", async () => {
    const { ask } = await start();
    expect(await ask("Hi")).toMatchObject({ status: "done", reply: "Hello, Ada." });
    expect(await ask("PONDER")).toMatchObject({ status: "done", reply: "Pondered." });
  });

  test("calls a tool and answers from its result", async () => {
    const { ask } = await start({ skills: ["cron"] });
    expect(await ask("LOOK")).toMatchObject({ reply: "No jobs.", toolCalls: [{ name: "cron_list" }] });
  });

  test("does not post the call that a model still writes at the last step", async () => {
    const { ask } = await start({ skills: ["cron"] });
    expect(await ask("INSIST")).toMatchObject({ status: "dead", error: saying("still called tools") });
  });

  test("goes on with less history when the prompt overflows the context", async () => {
    const { ask } = await start({}, { context: 2048 });
    for (let turn = 0; turn < 6; turn++) expect(await ask("x".repeat(400))).toMatchObject({ reply: "Hello, Ada." });
    expect(await ask("x".repeat(3000))).toMatchObject({ status: "dead", error: saying("context") });
  });

  test("goes on with less history when the context fills up while the model reasons", async () => {
    const { ask } = await start({}, { context: 2048 });
    const [first, second] = [await ask("a"), await ask("a")];
    const perTurn = second.tokens - first.tokens;
    // The prompt leaves room for two of the five tokens that the model needs.
    const text = `PONDER${"x".repeat(2048 - 2 - (second.tokens - 3 + perTurn))}`;
    const { reply, tokens } = await ask(text);
    expect(reply).toBe("Pondered.");
    expect(tokens, "both requests count").toBeGreaterThan(2048);
  });

  test("makes messages wait on a wrong key", async () => {
    const { rouse } = await start({ apiKey: "another-made-up-key" });
    await rouse.send("Hi");
    expect(await problemOf(rouse)).toMatchObject({ kind: "setup", fix: saying("apiKey"), waiting: 1 });
  });

  test("makes messages wait on a model that it does not have", async () => {
    const { rouse } = await start({ model: "nope" }, { isRouter: true });
    await rouse.send("Hi");
    expect(await problemOf(rouse)).toMatchObject({ kind: "setup", fix: saying("model"), waiting: 1 });
  });

  test("makes messages wait when tools need --jinja", async () => {
    const flags = ["--no-jinja", "--chat-template", "chatml"];
    const { rouse } = await start({ skills: ["cron"] }, { flags });
    await rouse.send("Hi");
    expect(await problemOf(rouse)).toMatchObject({ kind: "setup", fix: saying("--jinja"), waiting: 1 });
  });

  test("killed in mid-stream, posts no half reply and counts the tokens", async () => {
    const { llama, rouse } = await start({ parameters: { max_tokens: 60_000 } }, { context: 65_536 });
    await rouse.send("RAMBLE");
    await until(async () => {
      const slots = await fetch(`${llama.url}/slots`, { headers: { authorization: `Bearer ${KEY}` } });
      return (await slots.json())[0].next_token?.[0].n_decoded > 500;
    });
    llama.process.kill("SIGKILL");
    const message = await until(async () => (await rouse.messages()).find(({ error }) => error));
    expect(message.status).not.toBe("done");
    expect(message.tokens).toBeGreaterThan(500);
  });

  test("finds most of each chat turn's prompt in its cache, also once old turns are dropped", async () => {
    // At this price, a turn's cost is the number of its prompt's tokens that were not cached, in millionths.
    const price = { input: 1, output: 0, cacheRead: 0, cacheWrite: 1 };
    const { rouse, ask } = await start({ skills: ["cron", "memory"], price });
    const shares = [];
    for (let turn = 1; turn <= 40; turn++) {
      const { costUsd, tokens } = await ask(`Question ${turn}: ${"what is new today? ".repeat(10)}`);
      shares.push(1 - (costUsd * 1e6) / (tokens - 3));
      await rouse.advance(MINUTE);
    }
    const later = shares.slice(20).reduce((sum, share) => sum + share) / 20;
    console.log(`Cached: ${shares[1].toFixed(3)} of turn 2, and ${later.toFixed(3)} of turns 21 to 40`);
    expect(shares[1]).toBeGreaterThan(0.9);
    expect(later).toBeGreaterThan(0.75);
  });
});

test("llama-server's Responses API cannot be read, and the problem says to use chat", async () => {
  const { url } = await startLlama();
  const rouse = await startRouse({ agents: [{ ...APIS.chat(url), api: "responses" }] });
  await rouse.send("Hi");
  expect(await problemOf(rouse)).toMatchObject({ kind: "setup", fix: saying('"chat"'), waiting: 1 });
});
