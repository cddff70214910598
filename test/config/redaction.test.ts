import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { requests, shop } from "../approvals/support.ts";
import { exportOf } from "../cli/moving-support.ts";
import { startGoogle } from "../stand-ins/google.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { webSite } from "../stand-ins/site.ts";
import { receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";

test("an address from the environment stays whole in a note, a tool's result, a request and an export", async () => {
  const [service, google, site] = [await shop(), await startGoogle(), await webSite({ page: "Ask me@example.com" })];
  const model = await scriptedModel([
    { tool: "memory_save", input: { text: "My address is me@example.com" } },
    { tool: "site_get", input: { url: `${site.url}/page` } },
    service.write("for jerome@example.com"),
  ]);
  const rouse = await startRouse(
    {
      agents: [{ ...model.agent, skills: ["memory", "site", "shop"], approve: ["shop_request"] }],
      skills: [service.skill, { id: "site", type: "fetch", hosts: [new URL(site.url).host] }],
      gmail: [google.entry({ userId: "${ADDRESS}", enabled: false })],
    },
    { env: { ADDRESS: "me@example.com" } },
  );
  await rouse.send("Go");
  expect(JSON.stringify(await requests(rouse))).toContain("for jerome@example.com");
  expect(model.calls.at(-1).results.at(-1)).toContain("Ask me@example.com");
  expect((await rouse.api("GET", "/api/memory")).notes).toMatchObject([{ text: "My address is me@example.com" }]);
  expect(readFileSync(await exportOf(rouse), "utf8")).not.toMatch(/\[secret]|\*{4}/);
});

test("a key that a watch's source repeats is in no post, answer or export", async () => {
  const KEY = "onlylettersinthiskey";
  const feed = (...ids) => {
    const items = ids.map((id) => {
      const link = `https://example.com/${KEY}/${id}?key=${KEY}`;
      return `<item><title>Post ${id}</title><guid>${link}</guid><link>${link}</link><description>${KEY}</description></item>`;
    });
    return `<rss version="2.0"><channel><title>Private</title>${items.join("")}</channel></rss>`;
  };
  const list = (...ids) => JSON.stringify(ids.map((id) => ({ id, self: `https://example.com/${id}?key=${KEY}` })));
  const [site, out] = [await webSite({ feed: feed(1), page: "<p>one</p>", json: list(1) }), await receiver()];
  const watches = [
    { id: "feed", type: "feed", url: `${site.url}/feed?key=\${KEY}`, messageTemplate: "{item.link} {item.summary}" },
    { id: "page", type: "page", url: "${PAGE_URL}" },
    { id: "json", type: "json", url: `${site.url}/json?key=\${KEY}`, items: "" },
  ];
  const env = { KEY, PAGE_URL: `${site.url}/page?key=another-${"k".repeat(12)}` };
  const rouse = await startRouse({ watches, channels: [out.channel] }, { env });
  const checkAll = (body) => Promise.all(watches.map(({ id }) => rouse.api("POST", `/api/watches/${id}/check`, body)));
  await checkAll();
  Object.assign(site.pages, { feed: feed(2, 1), page: `<p>See ${env.PAGE_URL}</p>`, json: list(2, 1) });
  await checkAll();
  const messages = await Promise.all(watches.map(({ id }) => rouse.ended(`watch:${id}`)));
  await rouse.advance(5000);

  const { arrivals } = await rouse.api("GET", "/api/arrivals");
  const paths = [
    ...["watches", "status", "events", "messages"],
    ...arrivals.map(({ id }) => `arrivals/${id}`),
    ...messages.map(([{ id }]) => `messages/${id}`),
  ];
  const answers = await Promise.all(paths.map((path) => rouse.api("GET", `/api/${path}`)));
  const exported = readFileSync(await exportOf(rouse), "utf8");
  expect(out.texts).toHaveLength(3);
  expect(out.texts).toContain("https://example.com/[secret]/2?key=[secret] [secret]");
  const shown = JSON.stringify([out.texts, answers, await checkAll({ dryRun: true }), exported]);
  expect(shown).not.toMatch(/onlyletters|another-k/);
});
