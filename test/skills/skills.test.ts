import { describe, expect, test } from "vitest";
import { notesServer } from "../stand-ins/mcp.ts";
import { modernServer } from "../stand-ins/mcp-2026.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const get = (url) => ({ tool: "web_get", input: { url } });
const web = (...servers) => ({ id: "web", type: "fetch", hosts: servers.map(({ url }) => new URL(url).host) });

/** One owner's turn of a scripted model that has `skill`. */
async function turnWith(skill, script) {
  const model = await scriptedModel(script);
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: [skill.id] }], skills: [skill] });
  await rouse.send("Go");
  const [message] = await rouse.ended("main", 1);
  return { message, calls: model.calls, results: model.calls.at(-1).results };
}

test("a webhook's turn has only the skills that its trigger lists", async () => {
  const site = await listen(() => new Response("page"));
  const model = await scriptedModel(({ text, results }) => (text === "bare" && !results.length ? get(site.url) : "ok"));
  const hook = (id, more) => ({ id, provider: "bearer", secret: "hook-secret", messageTemplate: id, ...more });
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["web", "cron"] }],
    skills: [web(site)],
    webhooks: [hook("bare"), hook("listed", { skills: ["web"] })],
  });
  await rouse.send("owner");
  await rouse.ended("main", 1);
  for (const id of ["bare", "listed"]) {
    await rouse.fetch(`/webhook/${id}`, {
      method: "POST",
      headers: { authorization: "Bearer hook-secret" },
      body: "{}",
    });
  }
  const [bare] = await rouse.ended("webhook:bare", 1);
  await rouse.ended("webhook:listed", 1);

  const offered = Object.fromEntries(model.calls.map(({ text, tools }) => [text, tools]));
  expect(offered).toEqual({ owner: expect.arrayContaining(["web_get", "cron_add"]), bare: [], listed: ["web_get"] });
  expect(bare.toolCalls).toEqual([{ name: "web_get", error: expect.stringContaining("unavailable tool") }]);
});

describe("the fetch skill", () => {
  test("reads listed hosts only, and keeps its headers from a redirect's other origin", async () => {
    const seen = [];
    const recording = (name) =>
      listen((request) => {
        seen.push([name, request.headers.get("x-key")]);
        return new Response(name);
      });
    const [listed, unlisted] = [await recording("listed"), await recording("unlisted")];
    const site = await listen((request) => {
      const { pathname } = new URL(request.url);
      const target = { "/listed": listed.url, "/unlisted": unlisted.url, "/loop": request.url }[pathname];
      if (target) return Response.redirect(target, 302);
      if (pathname === "/huge") return new Response("x".repeat(3_000_000));
      return request.headers.get("x-key") === "site-key" ? new Response("sunny") : new Response("", { status: 401 });
    });
    const urls = [...["/", "/listed", "/unlisted", "/loop", "/huge"].map((path) => site.url + path), unlisted.url, "x"];
    const skill = { ...web(site, listed), headers: { "x-key": "site-key" } };
    const { message, results } = await turnWith(skill, [urls.map(get), "Sunny."]);

    expect(results).toEqual([
      "⟦outside⟧sunny⟦/outside⟧",
      "⟦outside⟧listed⟦/outside⟧",
      expect.stringContaining("not one of the allowed hosts"),
      expect.stringContaining("more than 5 redirects"),
      expect.stringMatching(/^⟦outside⟧x{29000,30000}… \[cut\]/),
      expect.stringContaining("not one of the allowed hosts"),
      expect.stringContaining("whole http(s) URL"),
    ]);
    expect(seen).toEqual([["listed", null]]);
    expect(message).toMatchObject({ status: "done", tokens: 30 });
    expect(message.toolCalls.filter(({ error }) => error)).toHaveLength(4);
  });

  test("stops a model that never stops, within 40 outside requests", async () => {
    let hits = 0;
    const site = await listen(() => new Response(`hit ${++hits}`));
    const { message, calls } = await turnWith(web(site), ({ tools }) =>
      tools.length ? Array(5).fill(get(site.url)) : "I ran out of steps.",
    );
    expect([calls.length, hits, message.reply]).toEqual([11, 29, "I ran out of steps."]);
  });
});

describe("the mcp skill", () => {
  const skillFor = ({ url }) => ({ id: "notes", type: "mcp", url, headers: { authorization: "Bearer notes-token" } });
  const add = { tool: "notes_add", input: { text: "milk" } };

  test("calls a server's tools, reports the one that fails, and ends its session", async () => {
    const server = await notesServer("notes-token", { crashesOnUnknown: true });
    const script = [add, { tool: "notes_list_all" }, { tool: "notes_wipe" }, "Noted."];
    const { message, results } = await turnWith(skillFor(server), script);

    expect(results).toEqual(["note 1", "milk", "locked"].map((text) => expect.stringContaining(text)));
    expect(message.toolCalls.at(-1)).toEqual({ name: "notes_wipe", error: "the notebook is locked" });
    expect(server.sessions.size).toBe(0);
  });

  test("offers only the listed tools, and does not repeat a write when the turn is repeated", async () => {
    const server = await notesServer("notes-token");
    const script = [add, new Response("busy", { status: 503 }), "Noted."];
    const { message, calls } = await turnWith({ ...skillFor(server), tools: ["add"] }, script);

    expect(calls[0].tools).toEqual(["notes_add"]);
    expect([message.reply, server.notes]).toEqual(["Noted.", ["milk"]]);
  });

  test("speaks the 2026 protocol behind a redirect, passes on each kind of result, and keeps like names apart", async () => {
    const say = (text) => ({ content: [{ type: "text", text }] });
    const server = await modernServer({
      "take.list": say("dotted"),
      take_list: say("plain"),
      record: {
        content: [
          { type: "audio", data: "AAAA", mimeType: "audio/wav" },
          { type: "resource_link", name: "take", uri: "https://studio.test/1.wav" },
        ],
        structuredContent: { seconds: 3 },
      },
    });
    const { message, calls, results } = await turnWith(skillFor(server), ({ tools, results }) =>
      results.length ? "Done." : tools.map((tool) => ({ tool })),
    );
    expect(calls[0].tools).toEqual([expect.stringMatching(/^notes_take_list_/), "notes_take_list", "notes_record"]);
    const recorded = '[audio left out]\ntake https://studio.test/1.wav\n{"seconds":3}';
    expect(results).toEqual(["dotted", "plain", recorded].map((text) => expect.stringContaining(text)));
    expect(message.toolCalls.filter(({ error }) => error)).toEqual([]);
  });

  test("that wants OAuth raises one alert, which ends when any session opens it, or with its entry", async () => {
    const [server, model, out] = [await modernServer(), await scriptedModel(["[SILENT]"]), await receiver()];
    const config = {
      agents: [{ ...model.agent, skills: ["notes"] }],
      skills: [skillFor(server)],
      channels: [out.channel],
    };
    const rouse = await startRouse(config);
    const status = () => rouse.api("GET", "/api/status");
    const turnIn = async (session, wantsOAuth) => {
      server.wantsOAuth = wantsOAuth;
      await rouse.send("Go", session);
      await rouse.ended(session);
      await until(async () => (await status()).skills[0].working !== wantsOAuth);
    };
    await turnIn("one", true);
    await turnIn("two", true);
    await turnIn("three", false);
    await until(() => out.texts.length === 2);
    expect(out.texts).toEqual([
      expect.stringMatching(/skill "notes" is not set up.*OAuth/s),
      expect.stringContaining("recovered"),
    ]);

    await turnIn("four", true);
    await rouse.restart({ config: { channels: config.channels } });
    await rouse.tick();
    expect((await status()).problems).toEqual([]);
  });

  test("that is dead shows on the message, and the turn goes on", async () => {
    const server = await notesServer("notes-token");
    await server.close();
    const { message, calls } = await turnWith(skillFor(server), ["I have no notes today."]);

    expect(calls[0].header).toMatch(/out of order.*notes/);
    expect(message).toMatchObject({ status: "done", toolCalls: [{ error: expect.stringContaining("no connection") }] });
  });
});

test("a host of *.name stands for its subdomains, and for nothing else", async () => {
  const site = await listen(() => new Response("page"));
  const names = ["docs.site.localhost", "site.localhost", "othersite.localhost"];
  const { results } = await turnWith({ id: "web", type: "fetch", hosts: ["*.site.localhost"] }, [
    names.map((name) => get(`http://${name}:${site.port}/`)),
    "ok",
  ]);
  // Not every machine resolves names under localhost, so an allowed one may still fail to connect.
  expect(results.map((result) => result.includes("not one of the allowed hosts"))).toEqual([false, true, true]);
});
