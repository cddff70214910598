import { expect, test } from "vitest";
import { post, rss } from "../stand-ins/site.ts";
import { runtime } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";
import { following, only } from "../triggers/watch/following.ts";
import { MINUTE, watching } from "../triggers/watch/support.ts";

const [WATCHES, ROUNDS] = [50, 4];
const feed = rss(Array.from({ length: 100 }, (_, at) => post(at)));

/** What each of `watches` checks adds to the bill. It is printed for the manual. */
async function perCheck(label, rouse, watches, round) {
  const total = await spent(rouse, async () => {
    for (let done = 0; done < ROUNDS; done++) await round();
  });
  const each = Object.fromEntries(Object.entries(total).map(([name, count]) => [name, count / ROUNDS / watches]));
  console.log(label, each);
  return each;
}

test.runIf(runtime === "workerd").each([
  ["answers 304", "feed", feed],
  ["sends the same feed", "feed", () => new Response(feed)],
  [
    "changes only a page's markup",
    "page",
    () => new Response(`<p id="${Math.random()}">Same`, { headers: { "content-type": "text/html" } }),
  ],
])("a check of a site that %s writes at most 6 rows", async (habit, type, answer) => {
  const ids = Array.from({ length: WATCHES }, (_, at) => `w${at}`);
  const { rouse, site } = await watching(Object.fromEntries(ids.map((id) => [id, { type }])));
  for (const id of ids) site.pages[id] = answer;
  await rouse.tick();
  await rouse.advance(0);
  const { rowsWritten } = await perCheck(habit, rouse, WATCHES, () => rouse.advance(15 * MINUTE));
  expect(site.asked).toHaveLength(WATCHES * (ROUNDS + 1));
  expect(rowsWritten).toBeLessThanOrEqual(6);
});

test.runIf(runtime === "workerd")("a poll of an MCP server that has no event writes under 5 rows", async () => {
  const { server, rouse, advance } = await following({ quiet: only("poll") });
  const { rowsWritten } = await perCheck("has no event", rouse, 1, () => advance(2 * MINUTE));
  expect(server.methods.filter((method) => method === "events/poll")).toHaveLength(ROUNDS + 1);
  expect(rowsWritten).toBeLessThanOrEqual(4.5);
});
