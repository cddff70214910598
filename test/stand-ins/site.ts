import { createHash } from "node:crypto";
import { listen } from "../support/server.ts";

/**
 * A web site. `pages` has, by name, a text, a value to send as JSON, or a function from the request to a Response.
 * It refuses a request with no User-Agent, tags each page, and answers 304 to its tag. `asked` has the requests.
 */
export async function webSite(pages = {}) {
  const asked = [];
  const server = await listen((request) => {
    const name = new URL(request.url).pathname.slice(1);
    const record = { name, headers: Object.fromEntries(request.headers), isUnchanged: false };
    asked.push(record);
    const page = pages[name];
    if (!request.headers.get("user-agent")) return new Response("Forbidden", { status: 403 });
    if (page === undefined) return new Response("Not Found", { status: 404 });
    if (typeof page === "function") return page(request);
    const body = typeof page === "string" ? page : JSON.stringify(page);
    const etag = `W/"${createHash("sha1").update(body).digest("hex")}"`;
    record.isUnchanged = request.headers.get("if-none-match") === etag;
    if (record.isUnchanged) return new Response(null, { status: 304, headers: { etag } });
    const type = typeof page !== "string" ? "application/json" : body.startsWith("<?xml") ? "text/xml" : "text/html";
    return new Response(body, { headers: { etag, "content-type": type } });
  });
  return { ...server, pages, asked, askedFor: (name) => asked.filter((request) => request.name === name) };
}

const tag = (name, text) => (text === undefined ? "" : `<${name}>${text}</${name}>`);
const XML = '<?xml version="1.0"?>';

/** An item for any of the formats. */
export const post = (id, more = {}) => ({
  id: `id-${id}`,
  title: `Post ${id}`,
  link: `https://blog.test/${id}`,
  ...more,
});

export const rss = (items) =>
  `${XML}<rss version="2.0"><channel><title>Blog</title>${items
    .map(
      ({ id, title, link, date, summary }) =>
        `<item>${tag("guid", id)}${tag("title", title)}${tag("link", link)}${tag("pubDate", date)}${tag("description", summary)}</item>`,
    )
    .join("\n")}</channel></rss>`;

export const atom = (items) =>
  `${XML}<feed xmlns="http://www.w3.org/2005/Atom"><title>Blog</title><id>urn:blog</id>${items
    .map(
      ({ id, title, link, date, summary }) =>
        `<entry>${tag("id", id)}${tag("title", title)}<link rel="edit" href="/edit"/><link href="${link}"/>${tag("updated", date)}${tag("summary", summary)}<author><name>Ann</name></author></entry>`,
    )
    .join("\n")}</feed>`;

export const rdf = (items) =>
  `${XML}<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"><channel rdf:about="urn:blog"><title>Blog</title></channel>${items
    .map(({ id, title, link }) => `<item rdf:about="${id}">${tag("title", title)}${tag("link", link)}</item>`)
    .join("\n")}</rdf:RDF>`;

export const jsonFeed = (items) => ({
  version: "https://jsonfeed.org/version/1",
  title: "Blog",
  items: items.map(({ id, title, link, date }) => ({ id, title, url: link, date_published: date })),
});
