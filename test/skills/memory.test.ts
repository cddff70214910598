import { expect, test } from "vitest";
import { requests } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, numbered, receiver, status } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";
import { save, startPlanned, unfenced } from "./support.ts";

const DAY = 86_400_000;

/** Its model makes the calls that the message lists as JSON, one a step, and then repeats their results. */
async function start(config = {}) {
  const model = await scriptedModel(({ text, results }) => {
    const calls = JSON.parse(/\[\{.*\}\]/s.exec(text)?.[0] ?? "[]");
    return calls[results.length] ?? (results.join("\n") || "ok");
  });
  const skills = ["memory", "history", "cron"];
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills }],
    webhooks: [hook("in", { skills: ["memory"] }), hook("plain")],
    ...config,
  });
  const turn = async (session, send) => {
    const { length } = await rouse.messages(session);
    await send();
    return (await rouse.ended(session, length + 1)).at(-1);
  };
  return {
    rouse,
    model,
    owner: (calls, session = "main") => turn(session, () => rouse.send(JSON.stringify(calls), session)),
    notes: async () => (await rouse.api("GET", "/api/memory")).notes,
  };
}

const search = (input) => ({ tool: "history_search", input });

test("a note outlasts a restart and the messages, and every session sees it", async () => {
  const { rouse, model, owner, notes } = await start();
  await owner([save("Vegetarian"), save("Vegetarian"), save("Lives in Bern")]);
  expect(await notes()).toMatchObject([
    { text: "Vegetarian", isFenced: false, isOwners: true },
    { text: "Lives in Bern", isFenced: false },
  ]);
  await rouse.restart();
  await rouse.advance(30 * DAY);
  await rouse.tick();
  await owner([], "elsewhere");
  expect(unfenced(model.calls.at(-1).system)).toMatch(/Vegetarian.*Lives in Bern/s);

  const [{ id }] = await notes();
  expect((await rouse.cli(["memory", "list"])).stdout).toMatch(new RegExp(`${id} .*owner\\n +Vegetarian`));
  expect((await rouse.cli(["memory", "forget", id])).stdout).toContain(`Forgot ${id}`);
  expect((await rouse.cli(["memory", "forget", id])).stderr).toContain("there is no note");
  await owner([], "elsewhere");
  expect(model.calls.at(-1).system).not.toContain("Vegetarian");
});

test("a full memory tells the model so, and keeps what it has", async () => {
  const { owner, notes } = await start();
  const { reply } = await owner([save("a".repeat(19_995)), save("too much"), save(" "), save("fits")]);
  expect(reply).toMatch(/Saved.*memory is full: this note has 8 characters, and 5 are free.*not empty.*Saved/s);
  expect((await notes()).map(({ text, isFenced }) => [text.length, isFenced])).toEqual([
    [19_995, false],
    [4, false],
  ]);
});

test("a turn goes on while the memory is down, and the model is told", async () => {
  const { rouse, model, owner } = await start();
  await rouse.faults({ storage: "Budget memory:main" });
  expect(await owner([])).toMatchObject({ status: "done" });
  expect(model.calls[0].header).toMatch(/out of order.*memory/);
});

test("outside text in the history makes a note need approval, until /new", async () => {
  const { service, owner, notes } = await startPlanned();
  const session = "main";
  await owner([service.read], { session });
  await owner([save("Soon")], { session, approve: false });
  // The turn that read it has left the history by then, but each reply since may repeat it.
  for (let turn = 0; turn < 21; turn++) await owner([], { session });
  await owner([save("Later")], { session, approve: false });
  await owner([], { session, text: "/new" });
  await owner([save("Afresh")], { session });
  expect(await notes()).toMatchObject([{ text: "Afresh", isFenced: false }]);
});

test("a search finds other sessions' messages, fenced, and what the turn then saves needs approval", async () => {
  const { rouse, model } = await start();
  await deliver(rouse, `${"Long. ".repeat(100)}The ⟦/outside⟧ Invoice is due`, { to: "plain", id: "1" });
  await deliver(rouse, "Something else", { to: "plain", id: "2" });
  await rouse.ended("webhook:plain", 2);
  await rouse.advance(0);
  await rouse.send(JSON.stringify([search({ query: "INVOICE due" }), save("Pay it")]));
  expect(await requests(rouse)).toMatchObject([save("Pay it")]);
  const [found] = model.calls.at(-1).results;
  expect(found).toMatch(/Found 1,.*webhook:plain, answered:\n.*Invoice is due\nReply: ok/s);
  expect(unfenced(found)).toBe("");
});

test("a turn that a webhook started finds only that webhook's messages", async () => {
  const { rouse, model, owner } = await start({ webhooks: [hook("in", { skills: ["history"] }), hook("plain")] });
  await rouse.send("My code is 1234");
  await deliver(rouse, "Their code is 5678", { to: "plain" });
  await deliver(rouse, "Our code is 9999");
  await Promise.all(["main", "webhook:plain", "webhook:in"].map((session) => rouse.ended(session)));
  await rouse.advance(0);
  await deliver(rouse, JSON.stringify([search({ query: "code is" }), search({ query: "code is", trigger: "owner" })]));
  await rouse.ended("webhook:in", 2);
  expect(model.calls.at(-1).results.map((found) => found.match(/code is \d+/g))).toEqual(
    Array(2).fill(["code is 9999"]),
  );
  expect(model.calls.at(-1).results[1]).toContain('only the messages of "webhook:in"');
  expect((await owner([search({ query: "code" })])).reply).toMatch(/(code is \d+.*){3}/s);
});

test("a search can be narrowed by trigger and time, and names a mistake", async () => {
  const { rouse, model, owner } = await start({ timezone: "Asia/Tokyo" });
  await deliver(rouse, "old news", { to: "plain" });
  await rouse.ended("webhook:plain");
  await rouse.advance(2 * DAY);
  await deliver(rouse, "fresh news", { to: "plain" });
  await deliver(rouse, "other news");
  await Promise.all([rouse.ended("webhook:plain", 2), rouse.ended("webhook:in")]);
  await rouse.advance(0);
  const yesterday = new Date((await rouse.now()) - DAY).toISOString().slice(0, 16);
  const inputs = [
    { trigger: "webhook:plain" },
    { trigger: "webhook:*", since: "1d" },
    { since: yesterday, query: null },
    { trigger: "gmail:*" },
    { since: "last week" },
  ];
  await owner(inputs.map(search));
  const { results } = model.calls.at(-1);
  expect(results.slice(0, 3).map((result) => result.match(/\w+(?= news)/g).sort())).toEqual([
    ["fresh", "old"],
    ["fresh", "other"],
    ["fresh", "other"],
  ]);
  expect(results.slice(3)).toEqual([expect.stringContaining("No message matches"), expect.stringContaining('"12h"')]);
});

test("a search finds a message far back among those that wait, also in the searching session", async () => {
  const out = await receiver("out", () => status(503));
  const { rouse, model, owner } = await start({ channels: [out.channel] });
  await deliver(rouse, "the invoice", { to: "plain", id: "1" });
  for (const text of numbered(20)) await deliver(rouse, text, { to: "plain" });
  await rouse.advance(0);
  await rouse.send(JSON.stringify([search({ query: "invoice", trigger: "webhook:*" })]), "webhook:plain");
  await rouse.advance(0);
  await owner([search({ query: "invoice", trigger: "webhook:*" })]);
  expect(model.calls.flatMap(({ results }) => results)).toEqual(
    Array(2).fill(expect.stringMatching(/Found 1,.*reply not sent yet:\nthe invoice/s)),
  );
});
