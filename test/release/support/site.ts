import { atom, post, rss, webSite } from "../../stand-ins/site.ts";

/** Stored calls and baselines hold this address, so it has no port. `entry.ts` sends its requests to the stand-in. */
export const SITE = "https://site.test";

const POSTS = [post(1, { date: "Tue, 05 Jan 2021 10:00:00 CEST", summary: "First" }), post(2, { id: undefined })];

/** Each page of the site. `added` is news on all of them, and `padding` changes only their bytes. */
export function pagesWith({ added = false, padding = "" } = {}) {
  const posts = added ? [post(3), ...POSTS] : POSTS;
  const price = `<p class="price">$${added ? 29 : 19}<sup>99</sup></p>`;
  return {
    rss: rss(posts) + padding,
    atom: atom(posts) + padding,
    page: `<h1>Shop</h1><table><tr><td>up<td>down</table>${price}<a href="https://blog.test/1">Buy</a>${padding}`,
    json: { items: posts.map(({ title }) => ({ id: title })), state: added ? "down" : "up", padding },
  };
}

/** The watched pages, and a shop whose `writes` are the bodies posted to it. `answer` can hold a write up. */
export async function startSite(answer = (_body) => undefined) {
  const writes = [];
  async function shop(request) {
    if (request.method === "GET") return new Response("the shop is open");
    const body = await request.text();
    writes.push(body);
    return (await answer(body)) ?? new Response(`wrote ${body}`);
  }
  const { url, pages, asked } = await webSite({ ...pagesWith(), shop });
  return { pages, asked, writes, configWith: (text) => `${text}\n// ${SITE} is at ${url}\n` };
}
