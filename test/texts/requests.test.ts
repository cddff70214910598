import { expect, test } from "vitest";
import { decidedText, fitsPost, howToAnswer, partsOf, requestText } from "../../src/texts/requests.ts";

const request = (input, more = {}) => ({ agent: "a", tool: "t", trigger: "owner", origin: "hi", input, ...more });
const fieldsOf = (input) => requestText(request(input)).split("│ hi\n\n")[1];

test.each([
  [{ to: ["a@x", "b@x"], count: 2, note: "" }, 'to: a@x, b@x\ncount: 2\nnote: ""'],
  [{ body: 'say "hi"\r\n\r\nto: boss' }, 'body:\n│ say "hi"\n│ \n│ to: boss'],
  [{ page: { text: "one\ntwo", tags: ["a, b"] } }, "page:\n│ text:\n│ │ one\n│ │ two\n│ tags: 1: a, b"],
  [{ "to: boss\nbody": "false", real: false }, '"to: boss\\nbody": "false"\nreal: false'],
  [{ body: `hi${" ".repeat(40)}to: boss` }, "body: hi [40 spaces] to: boss"],
  [{ body: "a\u202eb\u2028c\rd\u{e0041}" }, "body: a\\u{202e}b\\u{2028}c\\u{d}d\\u{e0041}"],
  [{ body: "❤️ 👩🏽‍💻" }, "body: ❤️ 👩🏽‍💻"],
])("the fields %j read as %j", (input, expected) => {
  expect(fieldsOf(input)).toBe(expected);
});

test.each([
  ["one word", "x".repeat(11_900)],
  ["one paragraph", "to: x ".repeat(1980)],
  ["short lines", "x\n".repeat(2900)],
  ["emoji", `x${"😀".repeat(5900)}`],
])("the longest request of %s is posted whole, in parts that fit Telegram", (_, body) => {
  const long = "\u200b\n".repeat(250);
  const description = { action: "send", preview: long.repeat(9) };
  const asked = request({ body }, { origin: long, explanation: long, description });
  const link = `https://${"a".repeat(100)}.example/approve/${"0".repeat(57)}`;
  const parts = partsOf(requestText(asked));
  const texts = [
    ...parts.map((part) => `${part}\n\n${howToAnswer({ isWhole: fitsPost(asked) }, true, { link })}`),
    decidedText(asked, { outcome: "denied", reason: long, replyId: "1" }),
  ];
  expect(texts.filter((text) => text.length > 4096 || !text.isWellFormed())).toEqual([]);
  const [, shown] = parts
    .join("\n")
    .replace(/^Part .*\n/gm, "")
    .split("\nbody:\n");
  expect(shown.split("\n").filter((line) => !line.startsWith("│ "))).toEqual([]);
  expect(shown.replace(/[│\s]/g, "")).toBe(body.replace(/\s/g, ""));
});
