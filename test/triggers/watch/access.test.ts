import { expect, test } from "vitest";
import { sourceOf } from "../../../src/triggers/watch/admission.ts";
import { post, rss, webSite } from "../../stand-ins/site.ts";
import { numbered, status } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";
import { watching } from "./support.ts";

const [OLD, NEW] = ["0ld-k3y-4f9a1c7e", "n3w-k3y-8b2d6e05"];

test("items that appear while a credential has expired arrive once it is renewed", async () => {
  let [key, ids] = [OLD, ["a"]];
  const serve = (request) => {
    const login = atob(request.headers.get("authorization")?.slice(6) ?? "");
    if (!(request.url + login).includes(key)) return status(401);
    const link = (id) => `https://blog.test/${id}?token=${key}`;
    return new Response(rss(ids.map((id) => post(id, { id: link(id), link: link(id) }))));
  };
  const site = await webSite({ feed: serve, [`${OLD}/feed`]: serve, [`${NEW}/feed`]: serve });
  const config = (written) => ({
    watches: Object.entries({
      query: `${site.url}/feed?token=\${KEY}`,
      unnamed: `${site.url}/feed?u=\${KEY}`,
      path: `${site.url}/\${KEY}/feed`,
      whole: "${FEED_URL}",
      login: `${site.url.replace("//", "//ann:${KEY}@")}/feed`,
      written: `${site.url}/feed?api_key=${written}`,
    }).map(([id, url]) => ({ id, url, type: "feed", messageTemplate: "{item.title}" })),
  });
  const env = (KEY) => ({ KEY, FEED_URL: `${site.url}/feed?token=${KEY}` });
  const rouse = await startRouse(config(OLD), { env: env(OLD) });
  const { watches } = config(OLD);
  const checkAll = () => Promise.all(watches.map(({ id }) => rouse.api("POST", `/api/watches/${id}/check`, {})));
  await checkAll();
  [key, ids] = [NEW, ["c", "b", "a"]];
  await rouse.restart({ config: config(NEW), env: env(NEW) });
  expect(await checkAll()).toEqual(watches.map(() => ({ found: 2 })));
  for (const { id } of watches)
    expect(await rouse.messages(`watch:${id}`), id).toMatchObject([{ text: "Post b" }, { text: "Post c" }]);
});

test("another feed under the same variable is one message, and a diff shows no former key", async () => {
  const dated = (prefix) => (request) =>
    request.headers.has("if-modified-since")
      ? new Response(null, { status: 304 })
      : new Response(rss(numbered(10, prefix).map((id) => post(id))), {
          headers: { "last-modified": "Mon, 04 Jan 2027 10:00:00 GMT" },
        });
  const site = await webSite({ "first/feed": dated("a"), "second/feed": dated("b") });
  Object.assign(site.pages, { [`${OLD}/page`]: `<p>Closed, ${OLD}`, [`${NEW}/page`]: `<p>Open, ${NEW}` });
  const watches = [
    { id: "feed", type: "feed", url: `${site.url}/\${REPO}/feed` },
    { id: "page", type: "page", url: `${site.url}/\${KEY}/page` },
  ];
  const rouse = await startRouse({ watches }, { env: { REPO: "first", KEY: OLD } });
  const checkAll = () => Promise.all(watches.map(({ id }) => rouse.api("POST", `/api/watches/${id}/check`, {})));
  await checkAll();
  await rouse.restart({ env: { REPO: "second", KEY: NEW } });
  await checkAll();
  expect(await rouse.messages("watch:feed")).toMatchObject([{ text: expect.stringContaining("10 more new items") }]);
  expect(await rouse.messages("watch:page")).toMatchObject([
    { text: "page has changed:\n- Closed, [secret]\n+ Open, [secret]" },
  ]);
});

test("an MCP server stays the same source under a new key in its URL, and not under another path or host", () => {
  const source = (url) => sourceOf({ type: "mcp", event: "incident", url });
  for (const url of ["https://mcp.test/s/KEY/mcp", "https://mcp.test/KEY", "https://mcp.test/mcp?u=KEY"])
    expect(source(url.replace("KEY", OLD))).toBe(source(url.replace("KEY", NEW)));
  for (const url of ["https://mcp.test/servers-of-team-NAME/mcp", "https://server-1-of-team-NAME.test/mcp"])
    expect(source(url.replace("NAME", "a"))).not.toBe(source(url.replace("NAME", "b")));
});

test("a default text shows no query of the watch's URL, and a link keeps its own", async () => {
  const pages = await webSite();
  const { texts, check } = await watching({
    page: { type: "page", url: `${pages.url.replace("//", "//ann:pass@")}/page?k=abc#top` },
    feed: { type: "feed", url: `${pages.url}/feed?token=abc&u=${OLD}&api_key=${NEW}` },
  });
  const links = ["https://blog.test/1?token=abc", `https://blog.test/watch?u=${OLD}&v=abc&api_key=${NEW}`];
  for (const [page, items] of [
    ["One", []],
    ["Two", links],
  ]) {
    Object.assign(pages.pages, {
      page,
      feed: rss(items.map((link, id) => post(id, { link: link.replace("&", "&amp;") }))),
    });
    await Promise.all([check("page"), check("feed")]);
  }
  expect(await texts("page")).toEqual([`page has changed:\n- One\n+ Two\n${pages.url}/page`]);
  expect(await texts("feed")).toEqual([
    "New in feed: Post 1\nhttps://blog.test/watch?v=abc",
    "New in feed: Post 0\nhttps://blog.test/1",
  ]);
});

test("cookies that a redirect sets come back, and a login in the URL stays with its origin", async () => {
  const [other, own] = [await webSite({ away: "<p>Away" }), await webSite()];
  const { show, site, check } = await watching({
    consent: { type: "page", headers: { cookie: "theme=dark; seen=0" } },
    login: { type: "page", url: `${own.url.replace("//", "//ann:p%40ss+%C3%A9@")}/in` },
  });
  const cookies = [
    "seen=1; Path=/; HttpOnly",
    "visit=2; Expires=Fri, 01 Jan 2100 00:00:00 GMT",
    "x=3; Path=/other",
    "y=4; Domain=blog.test",
  ];
  const gate = (request) =>
    request.headers.get("cookie").includes("seen=1")
      ? new Response("Welcome")
      : new Response(null, {
          status: 302,
          headers: [["location", "/consent"], ...cookies.map((each) => ["set-cookie", each])],
        });
  expect(await show("consent", gate)).toEqual([0]);
  expect(site.asked.at(-1).headers.cookie).toBe("theme=dark; seen=1; visit=2");

  own.pages.in = () => status(302, { location: "/next" });
  own.pages.next = () => status(302, { location: `${other.url}/away` });
  expect(await check("login", { dryRun: true })).toEqual({ text: "Away" });
  const basic = `Basic ${Buffer.from("ann:p@ss+é").toString("base64")}`;
  expect([...own.asked, ...other.asked].map(({ headers }) => headers.authorization)).toEqual([basic, basic, undefined]);
});
