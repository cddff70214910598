import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { atom, post, rss, webSite } from "../../stand-ins/site.ts";
import { status } from "../../support/receiver.ts";
import { cause, typed, watching } from "./support.ts";

const shop = (price, { ad = "Sale", gap = " " } = {}) =>
  `<html><head><title>${ad}</title><script>x="${ad}"</script></head><body><p>${ad}</p><div id="main"><h1>Kettle</h1>
   <table><tr><td>Price</td><td>${price}${gap}EUR</td></tr></table><a href="/buy?t=${ad}">Buy</a><i>${ad}</i></div>`;
const list = (...items) => `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;

test("a page or a value wakes the agent when it changes, and only then", async () => {
  const { show, texts, site } = await watching({
    shop: { type: "page", select: "#main", ignore: "i" },
    list: { type: "page", select: "ul li", sort: true, messageTemplate: "{change.before}|{change.after}" },
    long: { type: "page" },
    edits: { type: "page" },
    price: { type: "json", select: "offers[0].price", when: "change.after < 30.0", messageTemplate: "{change.after}" },
    whole: { type: "json" },
    orders: { type: "json", items: "data.orders", key: "ref.no" },
    versions: { type: "json", items: "", key: "version", messageTemplate: "{item.version}" },
    names: { type: "json", items: "", messageTemplate: "{item}" },
  });
  const noise = [shop(40, { ad: "New", gap: "\n &nbsp;" }), () => status(429), "<p>Down</p>", '<div id="main"> </div>'];
  expect(await show("shop", shop(40), ...noise, shop(40), shop(35), shop(40))).toEqual([
    ...[0, 0, cause("HTTP 429"), cause("matches nothing"), cause("has no text")],
    ...[0, 1, 1],
  ]);
  expect(await texts("shop")).toEqual([
    `shop has changed:\n  Kettle\n- Price 40 EUR\n+ Price 35 EUR\n${site.url}/shop`,
    cause("- Price 35 EUR\n+ Price 40 EUR"),
  ]);

  expect(await show("list", list("a", "b"), list("b", "a"), list("b", "c"))).toEqual([0, 0, 1]);
  expect(await texts("list")).toEqual(["b\na|b\nc"]);

  const entry = (date) => atom([post("a", { date })]);
  expect(await show("edits", entry("2030-01-01"), entry("2030-01-02"))).toEqual([0, 1]);

  const long = (word) => `<p>${"語".repeat(300_000)} ${word}</p><p>${"語".repeat(900_000)}</p>`;
  expect(await show("long", long("old"), "", long("new"))).toEqual([0, cause("has no text"), 1]);
  expect((await texts("long"))[0]).toMatch(/^long has changed:\n- …語+ old\n\+ …語+ new\n/);

  const offer = (price) => ({ offers: [{ price }], at: Math.random() });
  const prices = [offer(40), offer(40), offer(35), {}, "<html>", offer(29.5)];
  expect(await show("price", ...prices)).toEqual([0, 0, 1, cause("nothing at"), cause("not valid JSON"), 1]);
  expect(await texts("price")).toEqual(["29.5"]);

  expect(await show("whole", { a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1, b: null })).toEqual([0, 0, 1]);
  expect(await texts("whole")).toEqual([cause('-  "b": 2\n+  "b": null')]);

  const orders = (...items) => ({ data: { orders: items } });
  const [one, two, huge] = [{ ref: { no: 1 } }, { ref: { no: 2 } }, { ref: { no: 3 }, scan: "語".repeat(1_000_000) }];
  const versions = [
    orders(one),
    orders(two, { ...one, paid: true }),
    orders({}),
    { data: { orders: 1 } },
    orders(huge),
  ];
  expect(await show("orders", ...versions)).toEqual([0, 1, cause('no "ref.no"'), cause("not a list"), 1]);
  expect(await texts("orders")).toEqual(['New in orders: {"ref":{"no":2}}', cause('{"ref":{"no":3},"scan":"語')]);

  await show("names", ["v1"], ["v1", "v2"]);
  expect(await texts("names")).toEqual(["v2"]);

  const app = (version) => [{ version, title: "App", url: "https://shop.test/app" }];
  await show("versions", app("1.0"), app("1.1"));
  expect(await texts("versions")).toEqual(["1.1"]);
});

test("a page's text is what a reader of it sees", async () => {
  const { site, check } = await watching({
    whole: { type: "page" },
    title: { type: "page", select: "title" },
    items: { type: "page", select: "item", ignore: "pubDate" },
  });
  const cases = [
    ["whole", "<html><head><meta charset=utf-8><title>Shop</title><h1>Open", "Open"],
    ["whole", "<body><p>Open</p></body></html><p>Until five", "Open\nUntil five"],
    ["whole", "<details><summary>Hours</summary>9 to 5</details><iframe>No frames</iframe>", "Hours\n9 to 5"],
    ["whole", typed("application/xhtml+xml", "<title>Shop</title><p>Is <b>open</b></p>"), "Is open"],
    ["whole", typed("text/yaml", "a: <b>\nc: 1"), "a: <b>\nc: 1"],
    ["whole", typed("application/octet-stream", "1.2.3"), "1.2.3"],
    ["title", "<title>Up &amp; running</title><p>Hello", "Up & running"],
    ["items", rss([post(1, { date: "today", summary: "<![CDATA[Tea]]>" })]), "id-1\nPost 1\nhttps://blog.test/1\nTea"],
  ];
  for (const [id, page, text] of cases) {
    site.pages[id] = page;
    expect.soft(await check(id, { dryRun: true })).toEqual({ text });
  }
  site.pages.whole = typed("application/octet-stream", "PK\0\0");
  expect(await check("whole")).toMatchObject({ error: { code: "not_a_page" } });
});

test("a bad answer is a failed check with its cause, and the owner's headers stay with their origin", async () => {
  const feed = { type: "feed", headers: { "X-Api-Key": "${KEY}" } };
  const { show, texts, site } = await watching({ feed, page: { type: "page" } }, {}, { env: { KEY: "key-of-site" } });
  const good = rss([post(2), post(1)]);
  const packed = gzipSync(good.replace("<channel>", `<channel>${" ".repeat(5_300_000)}`));
  const broken = new ReadableStream({
    start: (controller) => controller.enqueue(Buffer.from(good.slice(0, 100))),
    pull: (controller) => new Promise((resolve) => setTimeout(resolve, 50)).then(() => controller.error()),
  });
  const failures = [
    ["<!DOCTYPE html><html><form>Log in</form></html>", "a web page, perhaps to log in"],
    ["", "no feed"],
    [rss([post(3), post(2)]).replace(/\n<item>.*/s, ""), "cut off"],
    [rss([post(3, { summary: "<![CDATA[End with </rss>]]>" })]).replace("</channel></rss>", ""), "cut off"],
    [rss([post(3)]).slice(0, -30), ""],
    [{ message: "Log in" }, "no feed"],
    [() => new Response(broken), "broke off"],
    [() => new Response(packed, { headers: { "content-encoding": "gzip" } }), "larger than 5 MB"],
    [(request) => Response.redirect(request.url, 302), "more than 10 redirects"],
    [() => status(302, { location: "mailto:ann@blog.test" }), "no web address"],
    [() => new Response("key-of-site is wrong", { status: 401 }), "HTTP 401: [secret] is wrong"],
  ];
  const results = await show("feed", good, ...failures.map(([answer]) => answer), good);
  expect(results).toEqual([0, ...failures.map(([, text]) => cause(text)), 0]);
  expect(site.askedFor("feed").at(-1)).toMatchObject({ isUnchanged: true });
  expect(await texts("feed")).toEqual([]);

  const other = await webSite({ away: () => Response.redirect(`${site.url}/back`, 302) });
  Object.assign(site.pages, { near: () => Response.redirect(`${other.url}/away`, 302), back: good });
  expect(await show("feed", () => status(301, { location: "/near" }))).toEqual([0]);
  const hops = [...site.askedFor("near"), ...other.asked, ...site.askedFor("back")];
  expect(hops.map(({ headers }) => headers["x-api-key"])).toEqual(["key-of-site", undefined, undefined]);

  const image = () => new Response("PNG", { headers: { "content-type": "image/png" } });
  expect(await show("page", "<div>".repeat(900_000), image, () => new Response(null, { status: 304 }))).toEqual([
    cause("levels"),
    cause("image/png"),
    cause("HTTP 304"),
  ]);
});
