import { expect, test } from "vitest";
import { status } from "../../support/receiver.ts";
import { cause, typed, watching } from "./support.ts";

const cp1251 = (text) => Buffer.from([...text].map((each) => each.charCodeAt(0) - (each > "\x7f" ? 0x350 : 0)));
const FORM = '<form><h1>Sign in</h1><input name="user"><input type="password"></form>';

test("a page is read as a browser builds it", async () => {
  const rows = (count, row) => Array.from({ length: count }, (_, at) => row(at + 1)).join("");
  const table = "<table><tr><td>a<td>b<tr><td>c<td>d</table>";
  const list = "<div><b>1st</b><i>2nd</i> <b>3rd</b><u>4th</u></div>";
  const cases = [
    ["p", "<p>$19<sup>99</sup>", "$19 99"],
    ["p", "<p>$<span class=whole>19</span>99 $19<span style='font-size: 60%'>99</span>", "$19 99 $19 99"],
    ["p", '<p><span class="whole">19</span><span class="cents">99</span> 5<small>49</small>', "19 99 5 49"],
    ["p", "<p><del>29</del><ins>19</ins> 2<sub>10</sub>", "29 19 2 10"],
    ["p", "<p>1<sup>st</sup> H<sub>2</sub>O <b>20</b>30 <span>1</span><span>500</span>", "1st H2O 2030 1500"],
    ["tr:last-child", `<table>${rows(900, (n) => `<tr><td><font>Row<td><font>${n}`)}</table>`, "Row 900"],
    ["b", `${rows(900, () => "<font>Line<br>")}<b>End`, "End"],
    ["b", "<p><b>One<p>Two", "One\nTwo"],
    ["table > tbody > tr:nth-child(2) > td", table, "c\nd"],
    ["table > tr:nth-child(2) > td", table, "c\nd"],
    ["div > :nth-last-child(odd)", list, "2nd\n4th"],
    ["b:nth-of-type(2), :nth-last-of-type(2)", list, "1st\n3rd"],
    ["b:last-of-type, div > :only-of-type", list, "2nd\n3rd\n4th"],
    ["b + i ~ :not(b), b:contains(1st)", list, "1st\n4th"],
    [".topic", '<body><noscript><p class="topic">Tea</p></noscript>', "Tea"],
    ["a", '<a href="/v2.zip">Download</a>', "Download /v2.zip"],
    ["img", '<img src="chart-7.png">', "chart-7.png"],
    ["meta[name=version]", '<meta name="version" content="1.2">', "1.2"],
    ["input", '<input value="3 left">', "3 left"],
    ["p", '<p><a href="/ad?7">Buy</a>', "Buy"],
    ["p, a", '<p>Get <a href="/v2">it</a> now', "Get it /v2 now"],
    ["enclosure", typed("text/xml", '<item><enclosure url="2.mp3"/></item>'), "2.mp3"],
  ];
  const { site, check } = await watching(
    Object.fromEntries(cases.map(([select], at) => [`p${at}`, { type: "page", select }])),
  );
  for (const [at, [select, page, text]] of cases.entries()) {
    site.pages[`p${at}`] = page;
    expect.soft(await check(`p${at}`, { dryRun: true }), select).toEqual({ text });
  }
});

test("what appears, trades places or points elsewhere is a change", async () => {
  const part = { type: "page", select: "b" };
  const { show, texts } = await watching({
    ...{ late: part, blank: part, blip: part, back: part, order: part },
    link: { type: "page", select: "a" },
    value: { type: "json", select: "price", messageTemplate: "{change.after}" },
    list: { type: "json", items: "jobs", messageTemplate: "{item}" },
  });
  const [none, some, missing] = ["<p>Shop", "<p>Shop <b>In stock</b>", cause("matches nothing")];
  expect(await show("late", none, some, some)).toEqual([missing, 1, 0]);
  expect(await texts("late")).toEqual([cause("late has changed:\n+ In stock\n")]);
  expect(await show("blank", "<b></b>", some)).toEqual([cause("has no text"), 1]);
  expect(await show("blip", some, none, some, none, some)).toEqual([0, missing, 0, missing, 0]);
  expect(await show("back", some, none, none, some)).toEqual([0, missing, missing, 1]);
  expect(await show("order", "<b>down</b><b>up</b>", "<b>up</b><b>down</b>")).toEqual([0, 1]);
  expect(await show("link", '<a href="/1">Get</a>', '<a href="/2">Get</a>')).toEqual([0, 1]);
  await show("value", {}, { price: 5 });
  await show("list", {}, { jobs: ["cook"] });
  expect([await texts("value"), await texts("list")]).toEqual([["5"], ["cook"]]);
});

test("a login form in place of the page is a failed check", async () => {
  const page = { type: "page" };
  const { show, site } = await watching({ account: page, first: page, forum: page, moved: page });
  const to =
    (name, code = 302) =>
    () =>
      status(code, { location: `/${name}` });
  const thread = (word) => `${FORM}<p>${"Words. ".repeat(300)}${word}`;
  Object.assign(site.pages, {
    login: FORM,
    anmelden: FORM,
    "u/sign-in": "<input type=email>Next",
    thread: thread("a"),
  });
  const login = cause("login form");
  expect(await show("account", "<p>Mine", to("login?next=1"), to("anmelden"), to("u/sign-in"), FORM, "<p>Mine")) //
    .toEqual([0, login, login, login, login, 0]);
  expect(await show("first", to("anmelden"), to("login", 301), "<p>Mine")).toEqual([login, login, 0]);
  expect(await show("forum", to("thread"), thread("b"))).toEqual([0, 1]);
  site.pages["docs/auth"] = "<p>How to sign";
  expect(await show("moved", "<p>How to", to("docs/auth", 301))).toEqual([0, 1]);
});

test("a small page that gains a login box is still watched", async () => {
  const { show } = await watching({ whole: { type: "page" }, part: { type: "page", select: "p" } });
  const versions = ["<p>Closed", `${FORM}<p>Closed`, `${FORM}<p>Open`];
  expect(await show("part", ...versions)).toEqual([0, 0, 1]);
  expect(await show("whole", ...versions)).toEqual([0, expect.any(Number), 1]);
});

test("an element that is not there yet is looked for as often as `every` says", async () => {
  const { site, rouse, show, texts } = await watching({ tickets: { type: "page", select: ".buy", every: "5m" } });
  await show("tickets", ...Array(5).fill("<p>Soon"));
  site.pages.tickets = "<p class=buy>Buy now";
  await rouse.advance(5 * 60_000);
  expect(await texts("tickets")).toEqual([cause("+ Buy now")]);
});

test("text in an encoding that the site does not name is never passed on garbled", async () => {
  const { show, texts } = await watching({
    csv: { type: "page" },
    told: { type: "page", encoding: "windows-1251" },
    stray: { type: "page" },
    json: { type: "json" },
    feed: { type: "feed" },
  });
  const versions = ["чай,да", "чай,ни"].map((text) => typed("text/csv", cp1251(text)));
  const invalid = cause("not valid UTF-8");
  expect(await show("csv", ...versions, typed("text/csv; charset=utf-8", cp1251("да")))).toEqual(
    Array(3).fill(invalid),
  );
  expect(await show("told", ...versions)).toEqual([0, 1]);
  expect(await texts("told")).toEqual([cause("+ чай,ни")]);
  expect(await show("stray", typed("text/html", cp1251("<script>// да</script>Open")), "<p>A real \ufffd")).toEqual([
    0, 1,
  ]);
  expect(await show("json", typed("application/json", cp1251('["да"]')))).toEqual([invalid]);
  const feed = (...titles) =>
    typed(
      "text/xml",
      cp1251(
        `<rss version="2.0"><channel>${titles.map((title, id) => `<item><guid>${id}</guid><title>${title}</title></item>`)}</channel></rss>`,
      ),
    );
  expect(await show("feed", feed("да"), feed("да", "Tea"), feed("да", "Tea", "ни"))).toEqual([0, 1, invalid]);
});
