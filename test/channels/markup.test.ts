import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { discordChannel } from "../../src/channels/discord.ts";
import { feishuChannel } from "../../src/channels/feishu.ts";
import { imessageChannel } from "../../src/channels/imessage.ts";
import { slackChannel } from "../../src/channels/slack/send.ts";
import { telegramChannel } from "../../src/channels/telegram/send.ts";
import { concat, foreign, own } from "../../src/lib/text.ts";
import { readTelegramHtml } from "../stand-ins/telegram.ts";

const slackMessages = (reply) => slackChannel({}).split(reply).map(JSON.parse);
const slack = (reply) => slackMessages(reply).map(({ text }) => text);
const telegram = telegramChannel({}).split;
const discord = discordChannel({}).split;
const feishu = feishuChannel({}).split;
const imessage = imessageChannel({}).split;

/** A template whose inserted values come from outside. */
const sent = (strings, ...values) => concat(strings.flatMap((text, at) => [own(text), foreign(values[at] ?? "")]));
const squeezed = (text) => text.replace(/[\s\u200b]/g, "");

describe("Markdown", () => {
  test.each([
    ["**b** _i_ ~~s~~", "*b* _i_ ~s~", "<b>b</b> <i>i</i> <s>s</s>", "**b** *i* ~~s~~", "b i s"],
    ["**天气：**今天有雨", "*天气：*\u200b今天有雨", "<b>天气：</b>今天有雨", "**天气：**今天有雨", "天气：今天有雨"],
    ["R&amp;D &#35;1", "R&amp;D #1", "R&amp;D #1", "R&D #1", "R&D #1"],
    ["# Head\ntext", "*Head*\ntext", "<b>Head</b>\ntext", "**Head**\ntext", "Head\ntext"],
    ["`a<b`", "`a&lt;b`", "<code>a&lt;b</code>", "`a<b`", "a<b"],
    ["```js\na *b*\n```", "```\na *b*\n```", "<pre>a *b*</pre>", "```\na *b*\n```", "a *b*"],
    ["> a\n> b", "> a\n> b", "&gt; a\n&gt; b", "> a\n> b", "> a\n> b"],
    ["**a\nb**", "*a*\n*b*", "<b>a\nb</b>", "**a**\n**b**", "a\nb"],
    ["**标题**内容", "*标题*\u200b内容", "<b>标题</b>内容", "**标题**内容", "标题内容"],
    ["a|b\n-|-\n1|2", "*a* | *b*\n1 | 2", "<b>a</b> | <b>b</b>\n1 | 2", "**a** \\| **b**\n1 \\| 2", "a | b\n1 | 2"],
    [
      "[PR](https://example.com/?a&b)",
      "<https://example.com/?a&amp;b|PR>",
      '<a href="https://example.com/?a&amp;b">PR</a>',
      "[PR](<https://example.com/?a&b>)",
      "PR (https://example.com/?a&b)",
    ],
  ])("%j is spelled in each service's way", (markdown, ...expected) => {
    const rendered = [slack, telegram, discord, imessage].map((split) => split(own(markdown)));
    expect(rendered).toEqual(expected.map((text) => [text]));
  });

  test.each([
    ["- a\n  - b\n- [x] c", "• a\n   • b\n• ☑ c"],
    ["1. a\n1. b", "1. a\n2. b"],
    ["2024. then\n1999. before", "2024. then\n1999. before"],
    ["a\r\n\r\nb\r\nc\r\n", "a\n\nb\nc"],
    ["[INFO]: started", "[INFO]: started"],
    ["1~2 days or 3~4", "1~2 days or 3~4"],
    ["<div>\nhi\n</div>", "<div>\nhi\n</div>"],
    ["<https://example.com> or me@example.com", "https://example.com or me@example.com"],
    ["<details>\n**a**\n</details>", "<details>\na\n</details>"],
    ["a|b\n-|-\n2*3|4*5\n`x \\| y`|*.ts\n# c|d", "a | b\n2*3 | 4*5\nx | y | *.ts\nc|d"],
    [
      "https://example.com/web/*/a/* or www.example.com/__init__.py",
      "https://example.com/web/*/a/* or www.example.com/__init__.py",
    ],
    ["**https://example.com/中_(x)_y**好", "https://example.com/中_(x)_y好"],
    ["```python title=x\na\n```", "a"],
    ["#", "#"],
    ["half \ud83d", "half \ufffd"],
  ])("%j loses nothing", (markdown, text) => expect(imessage(own(markdown))).toEqual([text]));

  test("a model cannot mention anyone", () => {
    expect(slack(own("<!channel> <@U1> [x](!here) [y](@U1)"))).toEqual([
      "&lt;!channel&gt; &lt;@U1&gt; x (!here) y (@U1)",
    ]);
    expect(telegram(own("[x](tg://user?id=1)"))).toEqual(["x (tg://user?id=1)"]);
    expect(feishu(own('<at user_id="all">all</at>'))[0]).not.toContain("<at");
  });

  test("a blank reply has no parts", () => expect(slack(own(" \n\n "))).toEqual([]));

  test.each([
    ["lists", `${"- ".repeat(20_000)}end`],
    ["quotes", `${">".repeat(20_000)}end`],
    ["emphasis", `${"*".repeat(999)}end${"*".repeat(999)}`],
    ["images", `${"![".repeat(1900)}end${"](a)".repeat(1900)}`],
    ["marks", `${"a_".repeat(40_000)}end`],
  ])("deeply nested %s still arrive", (_, markdown) => expect(imessage(own(markdown)).join("")).toContain("end"));
});

describe("outside text", () => {
  const title = "*a* [x](https://example.org) <!here>";

  test("is never markup", () => {
    const reply = sent`**New:** ${title}`;
    expect(slack(reply)).toEqual(["*New:* ∗a∗ [x](https://example.org) &lt;!here&gt;"]);
    expect(telegram(reply)).toEqual(["<b>New:</b> *a* [x](https://example.org) &lt;!here&gt;"]);
    expect(discord(reply)).toEqual(["**New:** \\*a\\* \\[x\\](https://example.org) \\<!here\\>"]);
    expect(discord(sent`${"a\n# b"}`)).toEqual(["a\n\\# b"]);
  });

  test("keeps every character on Slack when the post has no styles", () => {
    expect(slackMessages(sent`New: ${"`rm *.log` _now_"}`)).toEqual([{ text: "New: `rm *.log` _now_", mrkdwn: false }]);
  });

  test("keeps names and addresses usable", () => {
    const value = "my_repo 2 * 3 https://example.com/~a/_b_";
    expect(slack(sent`**x** ${value}`)).toEqual([`*x* ${value}`]);
    expect(discord(sent`${"https://example.com/~a/_b_"}`)).toEqual(["https://example.com/~a/_b_"]);
  });

  test("fills the owner's link or code block, and cannot leave it", () => {
    expect(slack(sent`[${"a> <!here"}](${"https://example.com/|x>"})`)).toEqual([
      "<https://example.com/%7Cx%3E|a&gt; &lt;!here>",
    ]);
    expect(discord(sent`\`\`\`\n${"```\n# b"}\n\`\`\``)).toEqual(["```\nˋˋˋ\n# b\n```"]);
  });
});

describe("splitting", () => {
  const unescaped = (text) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  const services = [
    { name: "Slack", split: slack, fits: (part) => part.length <= 4000, read: unescaped },
    {
      name: "Telegram",
      split: telegram,
      fits: (part) => readTelegramHtml(part).length <= 4096,
      read: readTelegramHtml,
    },
    {
      name: "Discord",
      split: discord,
      fits: (part) => part.length <= 2000,
      read: (part) => part.replace(/\\(.)/g, "$1"),
    },
    { name: "Feishu", split: feishu, fits: (part) => Buffer.byteLength(JSON.stringify(part)) < 19_800, read: String },
    { name: "iMessage", split: imessage, fits: (part) => part.length <= 10_000, read: String },
  ];
  const marks = [
    "*",
    "**",
    "_",
    "~~",
    "`",
    "\n```\n",
    "&",
    "<",
    ">",
    "&amp;",
    "[",
    "](",
    ")",
    "\\",
    '"',
    "|",
    "\u0001",
  ];
  const blocks = [" ", "\n", "\n\n", "\n- ", "\n> ", "\n# ", "https://example.com/", "<!channel>"];
  const words = ["Ж", "漢", "😀", "é\u0301"];
  const stretch = fc
    .tuple(
      fc.array(fc.constantFrom(...marks, ...blocks, ...words), { maxLength: 8 }),
      fc.constantFrom(1, 1, 3, 60, 400),
    )
    .map(([pieces, times]) => pieces.join("").repeat(times));
  const text = fc.array(stretch, { maxLength: 8, size: "max" }).map((stretches) => stretches.join(""));
  const check = (...args) =>
    fc.assert(fc.property(...args), { seed: 20_261, numRuns: Number(process.env.FUZZ_RUNS ?? 30) });

  function partsOf({ split, fits }, reply) {
    const parts = split(reply);
    for (const part of parts) expect(fits(part) && part.isWellFormed() && part.trim() !== "").toBe(true);
    return parts;
  }

  test.each(services)("$name: any outside text arrives whole, in order and within the limit", (service) => {
    check(text, (value) => {
      expect(squeezed(partsOf(service, foreign(value)).map(service.read).join(""))).toBe(squeezed(value));
    });
  });

  test.each(services)("$name: any Markdown gives valid parts and keeps its words", (service) => {
    const letters = (value) => value.replace(/[^Ж漢é]/g, "");
    check(text, text, (markdown, value) => {
      const reply = concat([own(markdown), foreign(value), own(markdown)]);
      const parts = partsOf(service, reply);
      if (service.name === "Slack") expect(parts.join("\n")).not.toMatch(/<(?!https:)/);
      // A link's address moves behind its label or is repeated, and a table drops surplus cells.
      if (!/]\(|\|/.test(markdown)) expect(letters(parts.join(""))).toBe(letters(reply.text));
    });
  });

  test("a long code block is closed and opened again at a line's end", () => {
    const lines = Array.from({ length: 600 }, (_, index) => `  line ${index};`);
    const parts = discord(own(`\`\`\`\n${lines.join("\n")}\n\`\`\``));
    expect(parts.length).toBeGreaterThan(1);
    for (const part of parts) expect(part).toMatch(/^```\n( {2}line \d+;\n)+\n?```$/);
    expect(parts.join("\n").match(/ {2}line \d+;/g)).toEqual(lines);
  });

  test("paragraphs and joined emoji stay together", () => {
    const paragraph = "word ".repeat(300).trim();
    expect(discord(own(`${paragraph}\n\n${paragraph}`)).map((part) => part.trim())).toEqual([paragraph, paragraph]);
    for (const part of discord(own("👩‍👩‍👧‍👦".repeat(500)))) expect(part.replaceAll("👩‍👩‍👧‍👦", "")).toBe("");
  });
});

test("a reply keeps its styles up to 20,000 marks, and is plain text past that", () => {
  const reply = "*a* ".repeat(10_000);
  expect(telegram(own(reply))[0]).toMatch(/^<i>a<\/i> /);
  expect(telegram(own(`${reply}*`))[0]).toMatch(/^\*a\* /);
});
