import { expect, test } from "vitest";
import { post, rss } from "../../stand-ins/site.ts";
import { watching } from "./support.ts";

test("a server that hangs is a failed check, while the largest feeds are checked within Cloudflare's limits", async () => {
  const { show, texts } = await watching({ hangs: { type: "page" }, large: { type: "feed", digest: "1h" } });
  const hanging = show("hangs", () => new Promise(() => {}));
  const posts = (from, count) => rss(Array.from({ length: count }, (_, at) => post(from + at)));
  const versions = [posts(0, 20_000), posts(20_000, 20_000), posts(10_000, 20_000), posts(0, 20_001)];
  expect(await show("large", ...versions)).toEqual([0, 101, 0, "the list has over 20000 items"]);
  expect((await texts("large")).at(-1)).toContain("large has 19900 more new items");
  expect(await hanging).toEqual(["no answer within 30 s"]);
});
