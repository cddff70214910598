import { describe, expect, test } from "vitest";
import { deliver, gate, hook } from "../support/receiver.ts";
import { runtime, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { ownProject, serveProject } from "./served-project.ts";

const config = (word) =>
  JSON.stringify({
    agents: [{ id: "slow", type: "custom" }],
    webhooks: [hook("in", { sessionId: "s:{payload.text}", messageTemplate: `{payload.text} ${word}` })],
  });

describe(`on ${runtime}`, { timeout: 300_000 }, () => {
  /** Each turn calls a service that waits for `held`. In the session `write`, that call is a write. */
  async function project() {
    const [held, calls] = [gate(), []];
    const service = await listen(async (request) => {
      calls.push(await request.json());
      await held.opened;
      return new Response("ok");
    });
    const agent = `agents: { slow: { run(turn) {
      const body = JSON.stringify(turn.message.chatId.slice(2));
      const call = async () => (await fetch("${service.url}", { method: "POST", body, signal: turn.signal })).text();
      return turn.message.chatId === "s:write" ? turn.once("call", call) : call();
    } } }`;
    const server = await serveProject(runtime, { ...ownProject(agent), "openclaw.json": config("first") });
    const called = (session, times) => until(() => calls.filter((name) => name === session).length >= times, 60_000);
    const again = () => serveProject(runtime, {}, { cwd: server.cwd });
    return { server, held, calls, called, again };
  }

  const ended = (server, session) =>
    until(async () => {
      const [message] = (await server.get(`/api/sessions/s:${session}/messages`)).messages;
      return ["done", "dead"].includes(message.status) && message;
    }, 60_000);

  test("five reloads cost a long turn no attempt, and a write that was cut off does not run twice", async () => {
    const { server, held, calls, called } = await project();
    for (const session of ["long", "write"]) await deliver(server, session);
    await called("write", 1);
    for (let reloads = 1; reloads <= 5; reloads++) {
      await called("long", reloads);
      server.save("openclaw.json", config(`v${reloads}`));
      await server.printed("Reloaded", reloads);
    }
    await called("long", 6);
    held.open();
    expect(await ended(server, "long")).toMatchObject({ status: "done" });
    expect(await ended(server, "write")).toMatchObject({ status: "dead", error: expect.stringMatching(/may have/) });
    expect(calls.filter((session) => session === "write")).toHaveLength(1);
    expect(server.errors()).toBe("");
  });

  test("reloads that cut off a slow check are no failed check", async () => {
    const held = gate();
    let checks = 0;
    const site = await listen(async () => {
      checks++;
      await held.opened;
      return new Response("Open");
    });
    const watching = (word) =>
      JSON.stringify({ watches: [{ id: "slow", type: "page", url: site.url }], webhooks: [hook(word)] });
    const server = await serveProject(runtime, { "openclaw.json": watching("first") });
    for (let reloads = 1; reloads <= 2; reloads++) {
      await until(() => checks >= reloads, 60_000);
      server.save("openclaw.json", watching(`v${reloads}`));
      await server.printed("Reloaded", reloads);
    }
    held.open();
    const [watch] = await until(async () => {
      const { watches } = await server.get("/api/watches");
      return watches[0].lastCheck && watches;
    }, 60_000);
    expect(watch.error).toBeUndefined();
  });

  test("Ctrl-C waits for a running write and for the record of arrivals", async () => {
    const { server, held, calls, called, again } = await project();
    await deliver(server, "write");
    await called("write", 1);
    for (let count = 0; count < 20; count++) await deliver(server, "write", { id: `more-${count}` });
    process.kill(-server.child.pid, "SIGINT");
    await until(async () => (await server.fetch("/health")).status === 503);
    held.open();
    expect(await server.exited).toBe(0);
    expect([server.errors(), calls]).toEqual(["", ["write"]]);

    const next = await again();
    await called("write", 21);
    expect((await next.get("/api/messages?status=dead")).messages).toEqual([]);
    expect((await next.get("/api/arrivals?limit=100")).arrivals).toHaveLength(21);
  });

  test("a crash counts as an attempt, and a planned stop does not", async () => {
    const { called, again, ...first } = await project();
    let { server } = first;
    await deliver(server, "long");
    for (const [at, signal] of ["SIGKILL", "SIGTERM", "SIGKILL", "SIGKILL", "SIGKILL", "SIGKILL"].entries()) {
      await called("long", at + 1);
      await server.stop(signal);
      await until(() => server.fetch("/health").then(() => false, Boolean));
      server = await again();
    }
    expect(await ended(server, "long")).toMatchObject({ status: "dead", error: "Rouse restarted during the call" });
  });
});
