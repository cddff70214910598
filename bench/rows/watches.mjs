import { once } from "node:events";
import { createServer } from "node:http";
import { alone, defer } from "../support/cleanup.mjs";
import { median, repeat, timed, untilQuiet } from "../support/measure.mjs";
import { atMost, report, under } from "../support/report.mjs";
import { RUNTIMES, serve } from "../support/rouse.mjs";

const CHECKS = 9;

const item = (n) =>
  `<item><guid>urn:post:${n}</guid><title>Post ${n}</title><link>https://blog.test/${n}</link>` +
  `<pubDate>${new Date(1e12 + n * 3.6e6).toUTCString()}</pubDate>` +
  `<description>${`Words about post ${n}. `.repeat(8)}</description></item>`;

const feed = (newest, count) =>
  `<?xml version="1.0"?><rss version="2.0"><channel><title>Blog</title>${Array.from({ length: count }, (_, at) => item(newest - at)).join("\n")}</channel></rss>`;

/** The site sends the whole feed each time, with one item that is new. */
async function withItems(runtime, count) {
  let body = feed(count, count);
  const site = createServer((_, response) => response.end(body));
  await once(site.listen(0, "127.0.0.1"), "listening");
  defer(() => site.close().closeAllConnections());
  const url = `http://127.0.0.1:${site.address().port}`;
  const rouse = await serve(runtime, { watches: [{ id: "feed", type: "feed", url, every: "1d" }] });
  await rouse.post("/api/watches/feed/check");
  await untilQuiet();

  const rounds = await repeat(CHECKS, async (round) => {
    body = feed(count + round + 1, count);
    const download = await timed(async () => (await fetch(url)).text());
    const check = await timed(async () => {
      const answer = await rouse.post("/api/watches/feed/check");
      if (answer.found !== 1) throw new Error(`a check answered ${JSON.stringify(answer)}`);
    });
    return { download, check };
  });
  return { check: median(rounds.map(({ check }) => check)), download: median(rounds.map(({ download }) => download)) };
}

export const watches = {
  title: "Checking a feed in which one item is new",
  async run() {
    for (const runtime of RUNTIMES) {
      const small = await alone(() => withItems(runtime, 1000));
      const large = await alone(() => withItems(runtime, 10_000));
      report(`${runtime}: 1,000 items, ms`, small.check, ["the download", small.download], under(500));
      report(`${runtime}: 10,000 items, ms`, large.check, ["1,000 items", small.check], atMost(12));
    }
  },
};
