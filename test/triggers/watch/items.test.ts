import { expect, test } from "vitest";
import { atom, jsonFeed, post, rdf, rss } from "../../stand-ins/site.ts";
import { recorded } from "../arrivals/support.ts";
import { cause, watching } from "./support.ts";

const feed = { type: "feed", messageTemplate: "{item.summary}" };
const outage = (id, day, summary) => ({
  id,
  title: "Service disruption",
  link: "https://status.test/",
  date: `2030-01-0${day}T10:00:00Z`,
  summary,
});
const item = (inner) => rss([]).replace("</channel>", `<item>${inner}</item></channel>`);
const entry = (inner) => atom([]).replace("</feed>", `<entry>${inner}</entry></feed>`);

test("an item with a known link and title is new if its date or text is", async () => {
  const json = { type: "json", items: "", messageTemplate: "{item.summary}" };
  const { show, texts } = await watching({ both: feed, alone: feed, unnamed: feed, json });
  const [first, second, third] = [outage("1", 1, "Mail"), outage("2", 2, "DNS"), outage("3", 2, "Web")];
  const unnamed = (...items) => rss(items.map((each) => ({ ...each, id: undefined })));
  expect(await show("both", rss([first]), rss([second, first]), rss([third, second, first]))).toEqual([0, 1, 1]);
  expect(await show("alone", atom([first]), atom([second]))).toEqual([0, 1]);
  expect(await show("unnamed", unnamed(first), unnamed(second, first), unnamed(second))).toEqual([0, 1, 0]);
  expect(await show("json", [first], [first, second])).toEqual([0, 1]);
  expect(await Promise.all(["both", "alone", "unnamed", "json"].map(texts))).toEqual([
    ["DNS", "Web"],
    ["DNS"],
    ["DNS"],
    ["DNS"],
  ]);
});

test("an item that differs only in its id is recorded once, as filtered", async () => {
  const { show, texts, rouse } = await watching({ feed });
  const under = (prefix) => rss([outage(`${prefix}2`, 2, "DNS"), outage(`${prefix}1`, 1, "Mail")]);
  expect(await show("feed", under("a"), under("b"), `${under("b")} `, under("c"))).toEqual([0, 2, 0, 1]);
  const repeat = (summary) => ({ outcome: "filtered", reason: cause("repeats an earlier item"), payload: { summary } });
  const records = await recorded(rouse, 3, "payload=true");
  expect(records).toMatchObject([repeat("Mail"), repeat("DNS"), repeat("Mail")]);
  expect(await texts("feed")).toEqual([]);
  await rouse.api("POST", `/api/arrivals/${records[1].id}/replay`, { force: true });
  expect(await texts("feed")).toEqual(["DNS"]);
});

test("stray HTML in a feed loses no item unnoticed", async () => {
  const { site, check } = await watching({ feed });
  const read = async (text) => {
    site.pages.feed = text;
    const { items, error } = await check("feed", { dryRun: true });
    return error?.message ?? items.map(({ title }) => title).join();
  };
  const posts = [post(3), post(2), post(1)];
  for (const format of [rss, atom, rdf]) {
    for (const stray of ["<br>", "<BR clear=all>", '<img src="a.png">', "<img></img>", "<note>a<hr>b</note>"])
      expect.soft(await read(format(posts).replace("<title>Post 3", `${stray}$&`)), stray).toBe("Post 1,Post 2,Post 3");
    expect.soft(await read(format(posts).replace("Post 3</title>", "$&<p>"))).toEqual(cause("1 of 3 items"));
  }
  const quoting = rss([post(1, { summary: "<![CDATA[<item><title>No</title>]]>" })]);
  expect(await read(quoting.replace("<item>", "<!-- <item><title>No --><item><title/></item>$&"))).toBe("Post 1");
  const contents = '<items><rdf:Seq><rdf:li rdf:resource="id-1"/></rdf:Seq></items></channel>';
  expect(await read(rdf(posts).replace("</channel>", contents))).toBe("Post 1,Post 2,Post 3");
});

test("an item's fields come from the common extensions, and its date is exact or as written", async () => {
  const { site, check } = await watching({ feed });
  const base64 = Buffer.from("<p>Café & <b>tea</b></p>").toString("base64");
  const dates = {
    "Mon, 05 Jul 2027 10:00:00 CEST": "2027-07-05T08:00:00.000Z",
    "5 Jan 27 10:00 EST": "2027-01-05T15:00:00.000Z",
    "Tuesday, January 5, 2027 at 1:30 PM AEDT": "2027-01-05T02:30:00.000Z",
    "Tue Jan 05 2027 10:00:00 GMT+0530 (India Standard Time)": "2027-01-05T04:30:00.000Z",
    "Tue Jan  5 10:00:00 JST 2027": "2027-01-05T01:00:00.000Z",
    "2027-01-05T10:00:00.25-03:30": "2027-01-05T13:30:00.250Z",
    "2027-01-05 10:00": "2027-01-05T10:00:00.000Z",
    "25.01.2027 10:00 CET": "2027-01-25T09:00:00.000Z",
    ...Object.fromEntries(
      ["05.01.2027 10:00", "05/01/2027", "5 Jan 2027 10:00 IST", "31 Feb 2027", "Mar, 05 Gen 2027", "Issue 2027"].map(
        (date) => [date, date],
      ),
    ),
  };
  const cases = [
    [entry("<id>https://blog.test/1</id>"), { link: "https://blog.test/1" }],
    [
      entry(
        "<id>yt:1</id><media:group><media:title>Clip</media:title><media:description>About</media:description></media:group>",
      ),
      { title: "Clip", summary: "About", link: "" },
    ],
    [entry(`<id>1</id><content type="application/octet-stream">${base64}</content>`), { summary: "Café & tea" }],
    [entry(`<id>1</id><title type="text/html" mode="base64">${base64}</title>`), { title: "Café & tea" }],
    [entry('<id>1</id><content type="text/plain">Word</content>'), { summary: "Word" }],
    [entry('<id>1</id><title type="html">$19&lt;sup>99&lt;/sup></title>'), { title: "$19 99" }],
    [item("<description>$19&lt;sup>99&lt;/sup></description>"), { summary: "$19 99" }],
    [
      item("<itunes:title>Show</itunes:title><itunes:summary>Talk</itunes:summary><itunes:author>Ann</itunes:author>"),
      { title: "Show", summary: "Talk", author: "Ann" },
    ],
    [
      item(
        '<dc:title>Paper</dc:title><atom:link href="https://blog.test/p"/><dcterms:issued>2030-01-02</dcterms:issued>',
      ),
      { title: "Paper", link: "https://blog.test/p", published: "2030-01-02T00:00:00.000Z" },
    ],
    [
      { ...jsonFeed([]), items: [{ id: "https://blog.test/j", date_modified: "2030-01-02T00:00:00Z" }] },
      { link: "https://blog.test/j", published: "2030-01-02T00:00:00.000Z" },
    ],
    ...Object.entries(dates).map(([date, published]) => [rss([post(1, { date })]), { published }]),
  ];
  for (const [text, fields] of cases) {
    site.pages.feed = text;
    expect.soft(await check("feed", { dryRun: true })).toMatchObject({ items: [fields] });
  }
});

test("a feed item's default text has the start of its summary", async () => {
  const { show, texts } = await watching({ feed: { type: "feed" } });
  const items = [post(2, { summary: "Word ".repeat(500) }), post(1, { summary: "&lt;p&gt;Logins fail&lt;/p&gt;" })];
  await show("feed", rss([]), rss(items));
  expect(await texts("feed")).toEqual([
    "New in feed: Post 1\nhttps://blog.test/1\nLogins fail",
    expect.stringMatching(/^New in feed: Post 2\nhttps:\/\/blog.test\/2\nWord .{400,500}$/),
  ]);
});
