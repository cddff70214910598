import { expect, test } from "vitest";
import { atom, jsonFeed, post, rdf, rss } from "../../stand-ins/site.ts";
import { watching } from "./support.ts";

const posts = (from, to, more = () => ({})) =>
  Array.from({ length: to - from }, (_, at) => post(from + at, more(from + at)));
const day = (date) => `2030-01-${String(date).padStart(2, "0")}T00:00:00Z`;
const [a, b, c] = ["a", "b", "c"].map((id) => post(id));
const headlined = (words) => {
  const link = `https://blog.test/${words}`;
  return { id: link, link, title: words, date: day(1), summary: "The council met on Monday, and agreed on nothing." };
};
const sharing = (...ids) => rss(ids.map((id) => post(id, { id: "same" })));

/** Each has the versions of a feed, and the titles that wake the agent after the first. */
const CASES = {
  "RSS 2": [[rss([a]), rss([c, b, a])], "b c"],
  "RSS 1": [[rdf([a]), rdf([c, b, a])], "b c"],
  Atom: [[atom([a]), atom([c, b, a])], "b c"],
  "JSON Feed": [[jsonFeed([a]), jsonFeed([c, b, a])], "b c"],
  "an empty feed is a baseline, and forgets nothing": [[rss([]), rss([a]), rss([]), rss([a])], "a"],
  "an edited headline in the guid": [[rss([headlined("Concil")]), rss([b, headlined("Council")])], "b"],
  "all ids change": [[rss(posts(0, 30)), rss([b, ...posts(0, 30, (n) => ({ id: `new-${n}` }))])], "b"],
  "an item drops out and returns": [[rss([a, b]), rss([c]), rss([a, b, c])], "c"],
  "more than 500 items": [[rss(posts(0, 700)), rss([...posts(0, 700), b]), rss(posts(0, 700))], "b"],
  "not in date order": [
    [
      atom([post("a", { date: day(5) })]),
      atom([post("a", { date: day(5) }), post("b", { date: day(6) }), post("c", { date: day(7) })]),
      atom([post("c", { date: day(7) }), post("a", { date: day(5) }), post("b", { date: day(6) })]),
    ],
    "b c",
  ],
  "all share one guid": [[sharing("a"), sharing("c", "b", "a"), sharing("d", "c", "b"), sharing("b")], "b c d"],
  "an item appears later than its date": [[rss([a]), rss([a, post("b", { date: "2001-01-01" })])], "b"],
  "a new item behind 150 old ones": [[rss(posts(0, 150)), rss([...posts(0, 150), b, ...posts(0, 150)])], "b"],
  "an edit that moves the date is no new item": [
    [atom([post("a", { date: day(1) })]), atom([post("a", { date: day(2), title: "Edited" })])],
    "",
  ],
  "two versions of an Atom entry": [[atom([a]), atom([b, post("b", { date: day(1) }), a]), atom([b])], "b"],
  "one item has no date": [
    [rss([]), rss([post("d"), post("b", { date: "2 Jan 30 10:00 GMT" }), post("c", { date: day(3) })])],
    "b c d",
  ],
  "empty, and with no title": [
    [
      '<rss version="2.0"><channel></channel></rss>',
      { version: "https://jsonfeed.org/version/1", items: [] },
      rss([a]),
    ],
    "a",
  ],
  "ids too long for a double": [
    [
      jsonFeed([]),
      JSON.stringify(jsonFeed([post("b")])).replace('"id-b"', "1234567890123456789"),
      JSON.stringify(jsonFeed([post("c")])).replace('"id-c"', "1234567890123456788"),
    ],
    "b c",
  ],
  "a post that quotes another format": [
    [
      atom([]),
      atom([post("b", { summary: `<![CDATA[Write ${rss([])}]]>` })]),
      jsonFeed([post("c", { title: "c <rss version='2.0'>" })]),
    ],
    "b c <rss version='2.0'>",
  ],
  "no valid date, and no guid": [[rss([a]), rss([post("b", { date: "yesterday", id: undefined }), a])], "b"],
};

test("a feed wakes the agent once for each new item, oldest first, whatever its habits", async () => {
  const cases = Object.entries(CASES);
  const entries = cases.map((_, at) => [`feed${at}`, { type: "feed", messageTemplate: "{item.title}" }]);
  const { show, texts } = await watching(Object.fromEntries(entries));
  for (const [at, [habit, [versions, expected]]] of cases.entries()) {
    expect
      .soft(await show(`feed${at}`, ...versions), habit)
      .toEqual([0, ...versions.slice(1).map(() => expect.any(Number))]);
    expect.soft((await texts(`feed${at}`)).join(" ").replaceAll("Post ", ""), habit).toBe(expected);
  }
});

test("an item reads well, in any charset, and a flood or a move of the site is folded", async () => {
  const { show, texts, rouse, site } = await watching({
    blog: { type: "feed", name: "The blog" },
    fields: { type: "feed", messageTemplate: "{item}" },
    flood: {
      type: "feed",
      messageTemplate: "{item.title}",
      when: "item.title in ['Post 7', 'Post 99'] || item.title.matches('t 1[0-9]5$')",
    },
    moved: { type: "feed" },
    untitled: { type: "feed" },
  });
  const latin = rss([post("b", { title: "Café" })]).replace("?>", ' encoding="ISO-8859-1"?>');
  await show("blog", rss([]), () => new Response(Buffer.from(latin, "latin1")));
  expect(await rouse.messages("watch:blog")).toMatchObject([
    { channel: "internal:watch", text: "New in The blog: Café\nhttps://blog.test/b" },
  ]);

  await show(
    "fields",
    atom([]),
    atom([post("b", { link: "/b", date: day(2), summary: "&lt;p&gt;Tea &amp;amp; cake" })]),
  );
  expect(JSON.parse((await texts("fields"))[0])).toEqual({
    id: "id-b",
    title: "Post b",
    link: `${site.url}/b`,
    summary: "Tea & cake",
    author: "Ann",
    published: "2030-01-02T00:00:00.000Z",
  });

  expect(await show("flood", rss([]), rss(posts(0, 130).reverse()))).toEqual([0, 128]);
  const rest = [105, 115, 125].map((n) => `- Post ${n} https://blog.test/${n}`).join("\n");
  await rouse.ended("watch:flood", 3);
  expect(await texts("flood")).toEqual(["Post 7", "Post 99", `flood has 3 more new items:\n${rest}`]);

  const elsewhere = posts(0, 30, (n) => ({ id: `new-${n}`, link: `https://new.test/${n}` }));
  await show("moved", rss(posts(0, 30)), rss([b, ...elsewhere]));
  expect(await texts("moved")).toEqual([expect.stringContaining("Post b"), expect.stringContaining("30 more")]);

  const notes = (prefix) => rss(posts(0, 30, (n) => ({ id: prefix + n, title: undefined, summary: `Note ${n}` })));
  await show("untitled", notes("old"), notes("new"));
  expect(await texts("untitled")).toEqual([expect.stringContaining("30 more")]);
});

test("an item's fields are read as feeds really write them", async () => {
  const { site, check } = await watching({ feed: { type: "feed" } });
  const entry = (inner, attributes = "") =>
    `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://blog.test/news/"><entry${attributes}><id>1</id>${inner}</entry></feed>`;
  const item = (inner) => rss([]).replace("</channel>", `<item>${inner}</item></channel>`);
  const json = (fields) => ({ ...jsonFeed([]), items: [{ id: 1, ...fields }] });
  const cases = [
    [entry('<title type="html"><![CDATA[It&#8217;s <b>A</b> &amp; B]]></title>'), { title: "It’s A & B" }],
    [item("<title>It&amp;#8217;s\u0008&lt;br&gt; &amp;copy=1</title>"), { title: "It’s <br> &copy=1" }],
    [entry("<summary>Vec&lt;T&gt; if a&lt;b</summary>"), { summary: "Vec<T> if a<b" }],
    [item("<description><![CDATA[One<br>two &amp; three]]></description>"), { summary: "One\ntwo & three" }],
    [entry('<link href="a.html"/>', ' xml:base="2030/"'), { link: "https://blog.test/news/2030/a.html" }],
    [
      entry('<link type="text/gemini" href="a.gmi"/><link type="text/html" href="a"/>'),
      { link: "https://blog.test/news/a" },
    ],
    [item("<title>Typo</title><link>https://blog test/a</link>"), { link: "" }],
    [item('<title>Show</title><enclosure url="https://blog.test/1.mp3"/>'), { link: "https://blog.test/1.mp3" }],
    [json({ title: "Café", content_html: "<meta charset='koi8-r'>" }), { title: "Café", link: "" }],
    [() => new Response(Buffer.from(`\ufeff${item("<title>Café</title>")}`, "utf16le")), { title: "Café" }],
  ];
  for (const [feed, fields] of cases) {
    site.pages.feed = feed;
    expect.soft(await check("feed", { dryRun: true })).toMatchObject({ items: [fields] });
  }
});
