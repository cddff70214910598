import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { startRouse, until } from "../support/rouse.ts";

const SECRET = "the-hook-secret-of-this-test-and-more";
const hook = (id, fields = {}) => ({ id, provider: "url", secret: SECRET, ...fields });
const deliver = (rouse, id, payload) =>
  rouse.fetch(`/webhook/${id}/${SECRET}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(payload),
  });

const html = (node) => {
  if (typeof node === "string") return node;
  const attribute = node.href ?? node.start;
  return `{${node.tag}${attribute === undefined ? "" : `=${attribute}`} ${node.children.map(html).join("")}}`;
};

test("a reply's Markdown comes as a tree, with no picture, script address or markup from outside", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { messageTemplate: "**Issue** {payload.title}" })] });
  const treesIn = async (session) => {
    const { messages } = await rouse.api("GET", `/api/sessions/${session}/messages?markup=true`);
    return messages.reverse().map(({ replyMarkup }) => replyMarkup.map(html).join(""));
  };
  const cases = [
    ["# Plan\n\n**a** *b* ~~c~~ `d`", "{h1 Plan}{p {strong a} {em b} {s c} {code d}}"],
    ["3. a\n   - b\n4. c", "{ol=3 {li a{ul {li b}}}{li c}}"],
    ["> said\n\n---\n```js\n<b>\n```", "{blockquote {p said}}{hr }{pre <b>}"],
    ["a | b\n--|--\n1 | **2**", "{table {tr {th a}{th b}}{tr {td 1}{td {strong 2}}}}"],
    ["![chart](https://example.com/a.png)", "{p {a=https://example.com/a.png chart}}"],
    ["See https://example.com/a_b.", "{p See {a=https://example.com/a_b https://example.com/a_b}.}"],
    ["[go](javascript:alert(1)) <img src=x>", "{p go (javascript:alert(1)) <img src=x>}"],
    [`${">".repeat(99)} deep`, `${">".repeat(99)} deep`],
    [`${"*".repeat(4000)}a${"*".repeat(4000)}`, "{p {strong a}}"],
  ];
  for (const [text] of cases) {
    await rouse.send(text);
    await rouse.advance(0);
  }
  await rouse.ended("main", cases.length);
  expect(await treesIn("main")).toEqual(cases.map(([, tree]) => tree));

  const title = "**now** [log in](https://example.com)\n# `x`";
  await deliver(rouse, "in", { title });
  await rouse.ended("webhook:in");
  expect(await treesIn("webhook:in")).toEqual([`{p {strong Issue} ${title}}`]);
});

test("arrivals have titles that hide secrets, and are found by them", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { when: "has(payload.action)" })] });
  const cases = [
    [{ action: "opened", repository: { name: "shop" }, issue: { title: "Größe\nfehlt" } }, "opened: Größe fehlt"],
    [{ host: "db1", load: 9, tags: [] }, "host: db1, load: 9"],
    [{ message: `key ${SECRET}` }, "key [secret]"],
    [{ Title: "x".repeat(5000) }, `${"x".repeat(193)}… [cut]`],
    [{}, undefined],
  ];
  for (const [payload] of cases) await deliver(rouse, "in", payload);
  const titles = async (query = "") =>
    (await rouse.api("GET", `/api/arrivals?${query}`)).arrivals.map(({ title }) => title);
  await until(async () => (await titles()).length === cases.length);
  expect((await titles()).reverse()).toEqual(cases.map(([, title]) => title));
  expect(await titles("q=FEHLT+GRÖSSE")).toEqual(["opened: Größe fehlt"]);
  expect(await titles("q=db1&outcome=accepted")).toEqual([]);
});

test("a bulk action on named messages takes only those, and only in the state that it names", async () => {
  const rouse = await startRouse({ agents: [{ id: "model", type: "anthropic", model: "any", apiKey: "${UNSET}" }] });
  const named = [];
  for (const session of ["a", "b", "a"])
    named.push({ sessionId: session, messageId: (await rouse.send("Waits.", session)).id });
  await rouse.advance(1000);
  const act = (action, body) => rouse.api("POST", `/api/messages/${action}`, body);

  expect(await act("skip", { status: "dead", messages: named })).toEqual({ count: 0 });
  expect(await act("skip", { status: "queued", messages: [named[0], named[0], named[1]] })).toEqual({ count: 2 });
  expect((await rouse.messages("a")).map(({ status }) => status)).toEqual(["skipped", "queued"]);
  expect(await act("skip", { status: "queued", messages: [] })).toEqual({ count: 0 });
  await expect(act("skip", { status: "queued", messages: named, dryRun: true })).rejects.toThrow("400");
  await expect(act("skip", { status: "queued", messages: Array(201).fill(named[2]) })).rejects.toThrow("400");
});

test("turns without tools keep their prompt, and their usage is sorted by cost with the unpriced ones counted", async () => {
  const model = await scriptedModel(["Noted."]);
  const agents = [
    { ...model.agent, id: "cheap", instructions: "Be brief.", price: { input: 1, output: 1 } },
    { ...model.agent, id: "dear", price: { input: 900, output: 900 } },
    { ...model.agent, id: "local" },
  ];
  const rouse = await startRouse({ agents, webhooks: agents.map(({ id }) => hook(id, { agent: id })) });
  for (const [number, id] of ["cheap", "cheap", "dear", "local", "local", "local"].entries())
    await deliver(rouse, id, { number });
  await rouse.advance(5000);

  const [, second] = await rouse.ended("webhook:cheap", 2);
  const { told, steps } = await rouse.api("GET", `/api/messages/${second.id}`);
  expect(second.told).toBeUndefined();
  expect(steps).toEqual([]);
  expect(told).toMatchObject({ system: expect.stringContaining("Be brief."), tools: [], earlierTurns: 1 });
  expect(model.calls.map(({ body }) => body.messages.at(-1).content)).toContain(told.text);

  expect((await rouse.cli(["usage", "--by", "agent"])).stdout).toMatch(/dear.*\ncheap.*\nlocal.*unknown/);
  expect((await rouse.api("GET", "/api/stats")).days.at(-1).unpricedTurns).toBe(3);
});
