import { expect, test } from "vitest";
import { z } from "zod";
import { modernServer } from "../stand-ins/mcp-2026.ts";
import { rawServer } from "../stand-ins/mcp-raw.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { anthropic } from "../stand-ins/providers/anthropic.ts";
import { gemini } from "../stand-ins/providers/gemini.ts";
import { groq } from "../stand-ins/providers/groq.ts";
import { local } from "../stand-ins/providers/local.ts";
import { openrouter } from "../stand-ins/providers/openrouter.ts";
import { responses } from "../stand-ins/providers/responses.ts";
import { providerServer } from "../stand-ins/providers/server.ts";
import { startRouse, until } from "../support/rouse.ts";

const saying = (words) => expect.stringContaining(words);
const text = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const ref = (path) => ({ $ref: `#/${path}` });
const either = [object({ id: text, note: text }, { required: ["id"] }), object({ url: text }, { required: ["url"] })];
const doubling = Array.from({ length: 40 }, (_, n) => [
  n,
  object({ a: ref(`$defs/${n + 1}`), b: ref(`$defs/${n + 1}`) }),
]);

const SCHEMAS = {
  anyOf: { type: "object", anyOf: either },
  oneOf: { oneOf: either },
  allOf: { allOf: either },
  requiredChoice: object({ a: text, b: text }, { anyOf: [{ required: ["a"] }, { required: ["b"] }] }),
  rootRules: object({ a: text }, { not: { required: ["b"] }, enum: [{ a: "x" }] }),
  rootRef: { ...ref("definitions/input"), definitions: { input: either[0] } },
  sibling: object({ from: object({ city: text }), to: ref("properties/from") }),
  escaped: object({ a: ref("$defs/a~1b%20c") }, { $defs: { "a/b c": text } }),
  recursive: object({ name: text, children: { type: "array", items: { $ref: "#" } } }),
  circular: object({ a: ref("$defs/a") }, { $defs: { a: ref("$defs/b"), b: ref("$defs/a") } }),
  dangling: object({ a: ref("$defs/gone"), b: { $ref: "other.json" } }),
  doubling: { ...ref("$defs/0"), $defs: Object.fromEntries(doubling) },
  enums: object({
    mixed: { enum: ["a", 1, null] },
    none: { type: "string", enum: [] },
    blank: { enum: ["", "a"] },
    wrong: { type: "string", enum: [1] },
    fixed: { const: { a: 1 } },
  }),
  lists: object({ bare: { type: "array" }, pair: { items: [text, { type: "number" }] }, any: { items: true } }),
  types: object({ a: { type: ["string", "array", "null"] }, b: { type: "any" }, c: true, d: false, e: "string" }),
  strays: object({ a: { ...text, required: true, properties: { b: text } } }, { required: ["a", "a", "gone"] }),
  rules: object({ code: { ...text, description: "A code.", pattern: "(?P<x>a)", format: "uri", default: null } }),
  names: object({ $filter: text, "page[size]": text, ["long".repeat(20)]: text }, { required: ["$filter"] }),
  nulls: { type: "object", properties: null, required: null },
  empty: {},
  missing: undefined,
};
const TOOLS = [
  ...Object.entries(SCHEMAS).map(([name, inputSchema]) => ({ name, inputSchema })),
  { name: "output", inputSchema: object({}), outputSchema: { anyOf: either } },
  { name: "loose", inputSchema: object({}), description: null, annotations: null, icons: "none" },
];

/** What at least one provider is reported to refuse, anywhere in a schema. */
function mistakesIn(schema, path) {
  const { type, properties = {}, required = [], items, anyOf = [], enum: values, ...rest } = schema;
  const { description, nullable, additionalProperties, ...unknown } = rest;
  const mistakes = {
    [`keywords ${Object.keys(unknown)}`]: Object.keys(unknown).length > 0,
    "unknown type": type && !/^(string|number|integer|boolean|object|array|null)$/.test(type),
    "no items": type === "array" && !items?.type && !items?.anyOf,
    "fields outside an object": type !== "object" && Object.keys(properties).length + required.length > 0,
    "wrong required": required.some((name, at) => !properties[name] || required.indexOf(name) !== at),
    "wrong enum": values && (type !== "string" || !values.length || values.some((value) => value === "")),
  };
  const inner = Object.entries({ ...properties, ...anyOf, ...(items && { items }) });
  return [
    ...Object.keys(mistakes).flatMap((name) => (mistakes[name] ? `${path}: ${name}` : [])),
    ...inner.flatMap(([name, each]) => mistakesIn(each, `${path}.${name}`)),
  ];
}

const schemasIn = ({ tools }) =>
  (tools[0].functionDeclarations ?? tools)
    .map((tool) => tool.function ?? tool)
    .map(({ name, parameters, input_schema }) => [name, parameters ?? input_schema ?? object({})]);

async function turnOf(script, server) {
  const model = await scriptedModel(script);
  const config = { agents: [{ ...model.agent, skills: ["odd"] }], skills: [server.skill] };
  const rouse = await startRouse(config);
  await rouse.send("Go");
  await rouse.ended();
  return { rouse, config, calls: model.calls };
}

test("every provider's package sends every odd tool, in a form that all providers take", async () => {
  const { skill } = await rawServer(TOOLS);
  const providers = {};
  for (const [id, dialect] of Object.entries({ anthropic, gemini, groq, local, openrouter, responses })) {
    providers[id] = await providerServer(dialect, () => ({ text: "Hello." }));
  }
  const rouse = await startRouse({
    agents: Object.entries(providers).map(([id, { agent }]) => ({ ...agent, id, skills: ["odd"] })),
    sessions: Object.keys(providers).map((id) => ({ id, agent: id })),
    skills: [skill],
  });
  for (const [id, { calls }] of Object.entries(providers)) {
    await rouse.send("Go", id);
    expect(await rouse.ended(id), id).toMatchObject([{ reply: "Hello.", toolCalls: [] }]);
    expect(calls[0].tools, id).toEqual(TOOLS.map(({ name }) => `odd_${name}`));
    for (const [name, schema] of schemasIn(calls[0].body)) {
      expect.soft(mistakesIn(schema, name), id).toEqual([]);
      expect.soft([schema.type, schema.anyOf], name).toEqual(["object", undefined]);
      for (const field of Object.keys(schema.properties)) expect(field).toMatch(/^[\w.-]{1,64}$/);
    }
  }
  expect((await rouse.api("GET", "/api/status")).problems).toEqual([]);
});

test("a converted schema keeps its fields and rules, and the server gets its own field names", async () => {
  const server = await rawServer(TOOLS);
  const callWithRequired = ({ body }) => {
    const [name] = Object.fromEntries(schemasIn(body)).odd_names.required;
    return { tool: "odd_names", input: { [name]: "open" } };
  };
  const { calls } = await turnOf([callWithRequired, "Done."], server);
  expect(Object.fromEntries(schemasIn(calls[0].body))).toMatchObject({
    odd_anyOf: {
      properties: { id: text, note: text, url: text },
      required: [],
      description: saying('[["id"],["url"]]'),
    },
    odd_allOf: { properties: { id: text, url: text }, required: ["id", "url"] },
    odd_requiredChoice: { properties: { a: text, b: text }, required: [] },
    odd_rootRef: either[0],
    odd_sibling: { properties: { to: object({ city: text }) } },
    odd_escaped: { properties: { a: text } },
    odd_recursive: { properties: { children: { items: { properties: { name: text } } } } },
    odd_enums: { properties: { mixed: { description: saying('["a",1,null]') } } },
    odd_rules: { properties: { code: { description: expect.stringMatching(/^A code\..*pattern.*uri/) } } },
  });
  expect(server.calls).toMatchObject([{ name: "names", arguments: { $filter: "open" } }]);
});

test("a tool that cannot be converted is left out, with a problem that ends when `tools` leaves it out too", async () => {
  const wide = object(Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`field${n}`, text])));
  const server = await rawServer([
    { name: "fine" },
    { name: "scalar", inputSchema: text },
    { name: "wide", inputSchema: wide },
  ]);
  const { rouse, config, calls } = await turnOf(["Done."], server);
  const problems = async () => (await rouse.api("GET", "/api/status")).problems;
  expect(calls[0].tools).toEqual(["odd_fine"]);
  expect(await until(async () => (await problems())[0])).toMatchObject({
    subject: "skill:odd",
    cause: expect.stringMatching(/"scalar".*not an object.*"wide".*too large/),
  });
  await rouse.restart({ config: { ...config, skills: [{ ...server.skill, tools: ["fine"] }] } });
  await rouse.send("Again");
  await until(async () => !(await problems()).some(({ subject }) => subject === "skill:odd"));
});

test.each([false, true])("a result is shown once, with every digit of its ids (streamed: %s)", async (streams) => {
  const structured = '"structuredContent":{"id":1234567890123456789,"city":"Köln"}';
  const withText = (words) => `{"content":[{"type":"text","text":${JSON.stringify(words)}}],${structured}}`;
  const results = {
    repeated: withText('{"id": 1234567890123456789}'),
    prose: withText("Made 1234567890123456789"),
    blank: withText(""),
    bare: `{"content":[],${structured}}`,
  };
  const names = Object.keys(results);
  const server = await rawServer(
    names.map((name) => ({ name })),
    results,
    { streams },
  );
  const { calls } = await turnOf([names.map((name) => ({ tool: `odd_${name}` })), "Done."], server);
  expect(calls[1].results.map((result) => result.replace(/⟦.*?⟧/g, "").trim())).toEqual([
    '{"id": 1234567890123456789}',
    "Made 1234567890123456789",
    ...Array(2).fill('{"id":"1234567890123456789","city":"Köln"}'),
  ]);
});

test("a tool can be called, whether or not its x-mcp-header marks keep to the rules", async () => {
  const marked = (schema, name) => schema.meta({ "x-mcp-header": name });
  const fields = {
    valid: [marked(z.int(), "Level"), 3],
    fraction: [marked(z.number(), "Level"), 1.5],
    spaced: [marked(z.string(), "My level"), "high"],
    list: [marked(z.array(z.string()), "Level"), ["high"]],
    twice: [marked(z.string(), "city"), "Bonn"],
  };
  const each = (make) => Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, make(field)]));
  const { url } = await modernServer(
    each(() => ({ content: [{ type: "text", text: "Called" }] })),
    each(([schema]) => z.object({ city: marked(z.string(), "City"), level: schema })),
  );
  const step = Object.entries(fields).map(([name, [, level]]) => ({
    tool: `odd_${name}`,
    input: { city: "Köln", level },
  }));
  const { calls } = await turnOf([step, "Done."], { skill: { id: "odd", type: "mcp", url } });
  expect(calls[1].results).toEqual(step.map(() => saying("Called")));
});
