import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { startOfJson } from "../../src/lib/json.ts";
import { testFilter } from "../../src/triggers/filter.ts";
import { checkFilter } from "../../src/triggers/filter-check.ts";
import { checkTemplate, render } from "../../src/triggers/template.ts";

const ROOTS = ["payload", "event"];
const seeded = { seed: 6, numRuns: 1000 };
const INHERITED = ["constructor", "__proto__", "toString", "valueOf", "hasOwnProperty", "toJSON", "map"];
const key = fc.constantFrom("a", "b", "0", ...INHERITED);
const { value: payloads } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.jsonValue({ maxDepth: 1 }),
    fc.array(tie("value"), { maxLength: 2 }),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map((entries) => Object.fromEntries(entries)),
  ),
}));
const pieces = fc.constantFrom(
  "{",
  "}",
  "{{",
  "}}",
  "payload",
  "event",
  ".",
  "[",
  "]",
  '"',
  "0",
  "a",
  " ",
  "$&",
  "{payload}",
  "{payload.a}",
);
const soup = fc
  .array(fc.oneof(pieces, key, fc.string({ maxLength: 3 })), { maxLength: 12 })
  .map((parts) => parts.join(""));

describe("templates", () => {
  const payload = { title: "Hi", list: [{ n: 0 }, false], none: null, "a.b c": "odd", "x-é": 1 };

  test.each([
    ["{payload.title} {{payload.title}} {{ payload.title }} {event}", "Hi Hi Hi push"],
    ["{payload.list[0].n} {payload.list.1} {payload.list.length}", "0 false 2"],
    ['{payload["a.b c"]} {payload.x-é}', "odd 1"],
    ["{payload.list}<{payload.none}>", '[{"n":0},false]<>'],
    ['{"a":{"b":{payload.list[0].n}}} {name} {} {{x}} {date}', '{"a":{"b":0}} {name} {} {{x}} {date}'],
  ])("%s", (template, text) => {
    expect(checkTemplate(template, ROOTS)).toBeUndefined();
    expect(render(template, { payload, event: "push" })).toMatchObject({ text, warnings: [] });
  });

  test.each([
    ["{paylod.title}", 'did you mean "payload"'],
    ["{{Payload.title}}", 'did you mean "payload"'],
    ["{mail.subject}", "this trigger has payload and event"],
    ["{event.action}", "no fields"],
    ["{payload.title", "not a placeholder"],
    ["{payload..title}", "not a placeholder"],
    ["{{payload.title | upper}}", "not a placeholder"],
  ])("%s is refused", (template, mistake) => {
    expect(checkTemplate(template, ROOTS)).toContain(mistake);
  });

  test("no template or payload throws, and the outside ranges are ordered and in bounds", () => {
    const property = fc.property(soup, payloads, (template, payload) => {
      checkTemplate(template, ROOTS);
      const { text, outside } = render(template, { payload });
      const edges = [0, ...outside.flat(), text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    });
    fc.assert(property, seeded);
  });

  test("a path finds just what the JSON holds, and never a prototype", () => {
    const flatten = (value, path) => [
      [path, value],
      ...(value && typeof value === "object" ? Object.entries(value) : []).flatMap(([name, child]) =>
        flatten(child, `${path}.${name}`),
      ),
    ];
    const property = fc.property(payloads, fc.array(key, { maxLength: 3 }), (payload, keys) => {
      const path = ["payload", ...keys].join(".");
      const held = new Map(flatten(payload, "payload"));
      const value = held.get(path) ?? "";
      const { text, warnings } = render(`{${path}}`, { payload });
      expect(text).toBe(typeof value === "string" ? value : JSON.stringify(value));
      expect(warnings).toHaveLength(held.has(path) ? 0 : 1);
    });
    fc.assert(property, seeded);
  });

  test("inserted text is marked, and never expanded again", () => {
    const property = fc.property(soup, soup, (a, b) => {
      const { text, outside } = render("<{payload.a}{{payload.b}}>", { payload: { a, b }, event: "leak" });
      expect(text).toBe(`<${a}${b}>`);
      expect(outside.map(([start, end]) => text.slice(start, end))).toEqual([a, b].filter(Boolean));
    });
    fc.assert(property, seeded);
  });
});

describe("filters", () => {
  const payload = {
    cents: 12_000,
    labels: [{ name: "bug" }],
    ref: "refs/heads/main",
    constructor: "Ferrari",
    mixed: [1, "a"],
  };
  const verdict = (when) => testFilter(when, { payload, event: "push" });

  test.each([
    'event == "push" && payload.ref.endsWith("/main")',
    "payload.cents >= 10000 && payload.cents / 100.0 == 120.0",
    'payload.labels.exists(label, label.name == "bug")',
    '!has(payload.draft) && !has(payload.toString) && payload.?user.?login.orValue("") == ""',
    'payload.constructor == "Ferrari" && "a" in payload.mixed',
    'payload.ref.matches("^refs/heads/(main|next)$")',
    'payload.ref.matches("^(?!WIP)" + "refs")',
    '"\u{1f680}".matches(r"\\ud83d")',
  ])("%s matches", (when) => {
    expect(checkFilter(when, ROOTS)).toBeUndefined();
    expect(verdict(when)).toEqual({ matched: true });
  });

  test.each([
    ["payload.nope", "No such key: nope"],
    ["payload.cents / 100 > 1", "write 100.0"],
    ["payload.ref", "neither true nor false"],
  ])("%s does not match, and says why", (when, reason) => {
    expect(verdict(when)).toEqual({
      matched: false,
      failure: expect.any(String),
      reason: expect.stringContaining(reason),
    });
  });

  test.each([
    ["payload.a = 1", "character 11"],
    ["mail.from == 'a'", "this trigger has payload and event"],
    ["1 + 1", "true or false"],
    ["payload.a.includes('b')", "includes"],
    ["payload.a.matches('(b')", "regular expression"],
  ])("%s is refused", (when, mistake) => {
    expect(checkFilter(when, ROOTS)).toContain(mistake);
  });

  test("no other field changes a verdict", () => {
    const property = fc.property(key, payloads, fc.boolean(), (name, value, ok) => {
      expect(testFilter("payload.ok", { payload: { [name]: value, ok } }).matched).toBe(ok);
    });
    fc.assert(property, seeded);
  });
});

test("an object prints as its JSON, as far as a message can hold it", () => {
  const property = fc.property(payloads, fc.nat(80), (payload, limit) => {
    const json = JSON.stringify(payload);
    expect(startOfJson(payload, json.length)).toBe(json);
    expect(startOfJson(payload, limit).slice(0, limit)).toBe(json.slice(0, limit));
  });
  fc.assert(property, seeded);
});
