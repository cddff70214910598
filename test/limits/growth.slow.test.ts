import fc from "fast-check";
import { expect, test } from "vitest";
import { discordChannel } from "../../src/channels/discord.ts";
import { feishuChannel } from "../../src/channels/feishu.ts";
import { imessageChannel } from "../../src/channels/imessage.ts";
import { slackChannel } from "../../src/channels/slack/send.ts";
import { telegramChannel } from "../../src/channels/telegram/send.ts";
import { htmlToText } from "../../src/lib/html.ts";
import { concat, foreign, own } from "../../src/lib/text.ts";
import { isSilence } from "../../src/session/turn/silence.ts";
import { testFilter } from "../../src/triggers/filter.ts";
import { checkTemplate, render } from "../../src/triggers/template.ts";
import { parsePayload } from "../../src/triggers/webhook/payload.ts";

const SEED = Number(process.env.SEED ?? 1);
const SHAPES = Number(process.env.SHAPES ?? 20);
/** Ten times the input may cost this many times as much. A cost that grows with the square is 100 times. */
const MARGIN = 35;
/** Below these, a measure is mostly the collector's and the compiler's noise. */
const NOISE = { ms: 8, mb: 4, posts: 1, characters: 100 };

/** A shape gives a text of about any length: two repeated runs of `pieces`, with fixed ones around them. */
function shapesOf(pieces, known = []) {
  const run = (minLength) =>
    fc.array(fc.constantFrom(...pieces), { minLength, maxLength: 3 }).map((all) => all.join(""));
  const drawn = fc.sample(fc.tuple(run(0), run(1), run(0), run(0), run(0)), { seed: SEED, numRuns: SHAPES });
  return [...known, ...pieces.map((piece) => ["", piece]), ...drawn];
}

function textOf([start, first, middle = "", second = "", end = ""], length) {
  const times = Math.floor((length - (start + middle + end).length) / (first + second).length);
  return start + first.repeat(times) + middle + second.repeat(times) + end;
}

/** CPU time, so that other work on the machine does not count. `work` may give the posts that it made. */
async function costOf(work, text) {
  const [cpu, peak] = [process.cpuUsage(), process.resourceUsage().maxRSS];
  const result = await work(text);
  const { user, system } = process.cpuUsage(cpu);
  const posts = Array.isArray(result) ? result : [];
  const mb = (process.resourceUsage().maxRSS - peak) / 1024;
  // Styles can shrink a short text and be left as typed in a long one, so output counts from what escapes can make of it.
  const escaped = text.length * "&amp;".length;
  const characters = Math.max(posts.join("").length, escaped);
  return { ms: (user + system) / 1000, mb, posts: Math.max(posts.length, escaped / 4000), characters };
}

async function superlinear(shapes, length, work) {
  const found = [];
  for (const shape of shapes) {
    const excess = async () => {
      const [small, large] = [
        await costOf(work, textOf(shape, length / 10)),
        await costOf(work, textOf(shape, length)),
      ];
      const over = (name) => large[name] > (name in { ms: 1, mb: 1 } ? MARGIN : 12) * (small[name] + NOISE[name]);
      return Object.keys(NOISE).some(over) && { shape, small, large };
    };
    // Time can be unlucky once. Memory is a high-water mark, so it shows only the first time.
    const first = await excess();
    if (first && (first.large.mb > 256 || ((await excess()) && (await excess())))) found.push(first);
  }
  return found;
}

const MARKDOWN = [
  ..."*_`~[]()<>|\\&#-! \n\ta天：\u0301\u200d😀",
  ...[
    "**",
    "~~",
    "```",
    "> ",
    "- ",
    "1. ",
    "\n\n",
    "    ",
    "![",
    "](",
    "-|",
    "http://a",
    "&amp;",
    "<a",
    "[a](http://a)",
  ],
];
const KNOWN_MARKDOWN = [
  ["", "a|", "\n-|-\n", "a\n"],
  ["a|b\n", "-|", "\n", "a|\n"],
  ["", "> a\nb\n"],
  ["", "- a\nb\n"],
  ["", "> - a\n"],
  ["", "*a "],
  ["", "*a* "],
  ["", "**a ", "", " b**"],
  ["", "[", "a", "](http://a)"],
  ["", "![", "a", "](http://a)"],
  ["", "[a]("],
  ["", "[http://a]"],
  ["[", "*a* ", `](http://${"a".repeat(600)})`],
  ["a", " ", "b"],
  ["**a", " ", "b**"],
  ["a", "\u0301"],
  ["", "a|b\n"],
  ["", "a\n", "==="],
  ["> > > > > > > > ", "a\n"],
];
const CHANNELS = { slackChannel, telegramChannel, discordChannel, feishuChannel, imessageChannel };
const SLOW = 900_000;

test.each(Object.keys(CHANNELS))(
  "%s splits any Markdown at a cost in step with its length",
  async (name) => {
    const { split } = CHANNELS[name]({});
    // At the greater length, the densest shapes have so many marks that they are sent as plain text.
    for (const length of [20_000, 200_000]) {
      expect(await superlinear(shapesOf(MARKDOWN, KNOWN_MARKDOWN), length, (text) => split(own(text)))).toEqual([]);
    }
  },
  SLOW,
);

test("inserted values and the check for silence cost in step with a reply's length", async () => {
  const { split } = slackChannel({});
  const inserted = (text) => split(concat([own("**["), foreign(text), own("]("), foreign(text), own(")**")]));
  expect(await superlinear(shapesOf(MARKDOWN), 50_000, inserted)).toEqual([]);
  expect(await superlinear(shapesOf([...MARKDOWN, "NO_REPLY", "SILENT"]), 200_000, isSilence)).toEqual([]);
});

test("a template costs in step with its length and its values'", async () => {
  const shapes = shapesOf([..."{}[].\"' a0\n", "{{", "}}", "payload", "{payload", "{payload.a}", '["', "{a."]);
  const written = (text) => [checkTemplate(text, ["payload"]) ?? "", render(text, { payload: { a: "b" } }).text];
  expect(await superlinear(shapes, 100_000, written)).toEqual([]);
  expect(
    await superlinear(shapes, 1_000_000, (a) => [render("{payload} {payload.a}", { payload: { a } }).text]),
  ).toEqual([]);
});

test.each([
  'payload.text.matches("^([a-z]+ ?)+$")',
  'payload.text.matches("(a|aa)*b.*!.*c$")',
  'payload.text.lowerAscii().contains("ab!")',
  'payload.list.exists(item, item.name == "none")',
  'payload.list.map(item, item.name).filter(name, name != "").size() < 0',
  "payload.list == payload.list && false",
])("the filter %s costs in step with the payload", async (when) => {
  const work = (text) => {
    const list = text.match(/.{1,10}/gs).map((name) => ({ name }));
    expect(testFilter(when, { payload: { text, list } }).failure).toBeUndefined();
  };
  expect(await superlinear(shapesOf([..."ab !\n天"]), 100_000, work)).toEqual([]);
});

test.each([
  "application/json",
  "text/plain",
  "application/x-www-form-urlencoded",
  "application/x-www-form-urlencoded; charset=iso-8859-1",
  "multipart/form-data; boundary=b",
])("a body of %s costs in step with its size", async (type) => {
  const part = '--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n';
  const pieces = [...'{}[]",:\\ 1.e&=%+a', '\\"', "%41", "12345678901234567890,", "payload=", "\r\n", "--b", part];
  const headers = new Headers({ "content-type": type });
  const work = (text) => parsePayload(headers, Buffer.from(text)).then(Boolean, Boolean);
  expect(await superlinear(shapesOf(pieces, [['["', "\\", '"]']]), 1_000_000, work)).toEqual([]);
});

test(
  "a mail's HTML costs in step with its size",
  async () => {
    const tags = ["div", "b", "blockquote", "ul", "li", "table", "td", "pre", "h1"].flatMap((tag) => [
      `<${tag}>`,
      `</${tag}>`,
    ]);
    const shapes = shapesOf(
      [...tags, ..."<&a \n", "<br>", '<a href="http://a">', "<!--", ";base64,"],
      [
        ["", "<blockquote>", "<pre>", "a\n".repeat(500)],
        ["", "<ul><li>", "<pre>", "a\n".repeat(500)],
        ["", "<div>", "", "</b>"],
        ["<a", " a=b"],
      ],
    );
    expect(await superlinear(shapes, 500_000, async (html) => [await htmlToText(html)])).toEqual([]);
  },
  SLOW,
);
