import { atom, post, rss } from "../../stand-ins/site.ts";

const KEY = "k3y-4f9a1c7e5b2d";
const feed = { type: "feed", messageTemplate: "{item.title}" };
const [a, b] = [post("a"), post("b")];
const outage = (id) => post(id, { title: "Outage", link: "https://status.test/", summary: `Part ${id}` });
const keyed = (id) => post(id, { id: `https://blog.test/${id}?token=${KEY}` });
const stray = (items) => rss(items).replace("Post a</title>", "$&<br>");
const shop = '<p>$19<sup>99</sup> <a href="/buy">Buy</a><p>Ask';

/**
 * Each has a watch, what release 1e5a614 last read, what the first check after the upgrade reads, and the messages
 * that this makes. `upgrade-cursors.json` has the cursors that the release stored for them.
 */
export const CASES = {
  page: [{ type: "page", select: "p, a" }, shop, `${shop}<!-- 2 -->`, []],
  value: [{ type: "json", select: "n", messageTemplate: "{change.after}" }, { n: 1 }, { n: 2 }, ["2"]],
  list: [{ type: "json", items: "", messageTemplate: "{item.id}" }, [a], [a, b], ["id-b"]],
  rss: [feed, rss([a]), rss([b, a]), ["Post b"]],
  atom: [feed, atom([a]), atom([b]), ["Post b"]],
  empty: [feed, rss([]), rss([b]), ["Post b"]],
  outage: [feed, rss([outage(1)]), rss([outage(2), outage(1)]), ["Outage"]],
  twins: [feed, ...["", " "].map((end) => rss([1, 2].map((n) => ({ ...outage(n), id: undefined }))) + end), []],
  renumbered: [feed, rss([a]), rss([b, { ...a, id: "other" }]), ["Post b"]],
  keyed: [{ ...feed, query: `?token=${KEY}` }, rss([keyed("a")]), rss([keyed("b"), keyed("a")]), ["Post b"]],
  stray: [feed, stray([a, post(1), post(2)]), stray([b, a, post(1), post(2)]), ["Post b"]],
};

export const WATCHES = Object.entries(CASES).map(([id, [{ query = "", ...entry }]]) => ({
  id,
  url: `https://site.test/${id}${query}`,
  ...entry,
}));
