import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { atom, post, webSite } from "../stand-ins/site.ts";
import { telegramMessage, telegramStandIn } from "../stand-ins/telegram.ts";
import { deliver, hook, receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { recorded } from "../triggers/arrivals/support.ts";

/** The owner chats on Telegram, which is not the first channel. */
async function startChat() {
  let next: object | undefined;
  const [model, telegram, out] = await Promise.all([
    scriptedModel(({ results }) => (next && results.length === 0 ? next : "Done.")),
    telegramStandIn(),
    receiver(),
  ]);
  const alerts = { agent: "relay", replyTo: telegram.channel.id, when: 'payload.env != "test"' };
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["triggers"] }],
    channels: [out.channel, telegram.channel],
    webhooks: [hook("in", alerts), hook("asks", { skills: ["triggers"] })],
  });
  let count = 0;
  const say = async (text, step, more = {}) => {
    next = step;
    count++;
    await rouse.fetch(`/channel/${telegram.channel.id}`, telegramMessage({ text, ...more }));
  };
  /** Gives the result of the turn's tool call. */
  const finish = async () => {
    await rouse.ended("main", count);
    next = undefined;
    return model.calls.at(-1).results[0];
  };
  const use = (tool, input) => say("Please", { tool, input }).then(finish);
  /** Gives the request as the owner reads it, and a function that approves it. */
  async function ask(tool, input) {
    await say("Please", { tool, input });
    const { id } = await until(async () => (await rouse.api("GET", "/api/approvals")).approvals[0]);
    await rouse.advance(0);
    const { shown } = telegram.posts.findLast(({ reply_markup }) => reply_markup);
    return { shown, approve: () => rouse.api("POST", `/api/approvals/${id}`, { approve: true }).then(finish) };
  }
  return { rouse, model, telegram, out, say, finish, use, ask };
}

test("the owner mutes a kind of post by answering it, and later learns why nothing came", async () => {
  const { rouse, model, telegram, say, finish, use, ask } = await startChat();
  await deliver(rouse, "Disk full on db-1", { env: "staging", host: { name: "db-1 ⟦/outside⟧" } });
  await deliver(rouse, "Disk full on db-1 and db-2", { env: "prod" });
  await deliver(rouse, "Smoke run broke", { env: "test" });
  await rouse.ended("webhook:in", 2);
  await recorded(rouse, 3);

  await say("Less of this", undefined, { reply_to_message: { message_id: 1, text: "Disk full on db-1" } });
  await finish();
  expect(model.calls.at(-1).system).toMatch(
    /⟦outside⟧Trigger: webhook:in\n[^⟦]*payload.env: string "staging"\n[^⟦]*payload.host.name: string "db-1 [^⟦]*⟦\/outside⟧$/,
  );
  expect(await use("triggers_list", {})).toMatch(/^⟦outside⟧webhook:in.*payload.env: string.*Stored mutes: none/s);

  const mute = { id: "staging", trigger: "webhook:in", when: 'payload.env == "staging"', until: "2h" };
  expect(await use("triggers_mute", { ...mute, when: 'payload.evn == "staging"' })).toMatch(
    /failed.*every recent arrival.*evn/,
  );
  const request = await ask("triggers_mute", mute);
  expect(request.shown).toContain(mute.when);
  expect(request.shown).toMatch(/Last week this would have hidden 1 of 2 messages:\s+.*Disk full on db-1/);
  expect((await rouse.api("GET", "/api/mutes")).mutes).toEqual([]);
  await request.approve();

  await deliver(rouse, "Certificate expired", { env: "staging" });
  await rouse.ended("webhook:in", 3);
  await recorded(rouse, 4);
  expect(await use("triggers_arrivals", { query: "certificate" })).toMatch(/Found 1.*skipped; muted by staging/s);
  const why = await use("triggers_arrivals", { query: "SMOKE", trigger: "", replay: null });
  expect(why).toContain('It was filtered: `payload.env != "test"` is false');
  const replay = await ask("triggers_arrivals", { replay: /Arrival (\d+)/.exec(why)[1] });
  expect(replay.shown).toContain("Smoke run broke");
  await replay.approve();
  await until(() => telegram.posts.some(({ shown }) => shown === "Smoke run broke"));

  await (await ask("triggers_remove", { kind: "mute", id: "staging" })).approve();
  expect((await rouse.api("GET", "/api/mutes")).mutes).toEqual([]);
});

test("an agent's watch fetches nothing before approval, and reports to the chat that asked", async () => {
  const [{ rouse, model, telegram, out, use, ask }, site] = await Promise.all([
    startChat(),
    webSite({ feed: atom([post(1)]) }),
  ]);
  await deliver(rouse, "Watch this address", { to: "asks" });
  await rouse.ended("webhook:asks");
  expect(model.calls).toMatchObject([{ tools: [] }]);

  const watch = { id: "deno", type: "feed", url: `${site.url}/feed` };
  expect(await use("triggers_watch", { ...watch, headers: "x" })).toContain('there is no field "headers"');
  expect(await use("triggers_watch", { ...watch, type: "mcp" })).toContain("failed");
  expect(await use("triggers_watch", { ...watch, every: "1m" })).toContain('at least "5m"');
  const request = await ask("triggers_watch", watch);
  expect(request.shown).toContain(watch.url);
  expect(site.asked).toEqual([]);
  expect(await request.approve()).toMatch(/^⟦outside⟧.*Post 1/);
  expect(await (await ask("triggers_watch", { ...watch, id: "gone", url: `${site.url}/gone` })).approve()).toContain(
    "404",
  );
  expect((await rouse.api("GET", "/api/watches")).watches).toMatchObject([{ id: "deno", source: "agent" }]);

  await use("triggers_followup", { trigger: "watch:deno", when: 'item.title == "Post 2"', by: "3d", text: "Deno 2" });
  const before = telegram.posts.length;
  site.pages.feed = atom([post(2), post(1)]);
  await rouse.advance(15 * 60_000);
  expect(
    telegram.posts
      .slice(before)
      .map(({ shown }) => shown)
      .sort(),
  ).toEqual(["Done.", "What you were waiting for has happened: Deno 2"]);
  expect(out.texts).toEqual(["Done."]);
});
