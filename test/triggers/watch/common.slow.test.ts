import { expect, test } from "vitest";
import { recorded } from "../arrivals/support.ts";
import { titled, watching } from "./support.ts";

test("120 new items that meet a wrong filter can all be replayed", async () => {
  const { rouse, show, texts, config } = await watching({ news: { type: "feed", when: "false" } });
  const titles = Array.from({ length: 120 }, (_, at) => `n${at}`);
  await show("news", titled(), titled(...titles));
  await recorded(rouse, 120);
  const mended = config.watches.map((entry) => ({ ...entry, when: undefined, messageTemplate: "{item.title}" }));
  await rouse.restart({ config: { ...config, watches: mended } });
  expect((await rouse.cli(["arrivals", "replay", "--outcome", "filtered"])).stdout).toContain("Replayed 120 of 120.");
  expect(await texts("news")).toEqual(titles);
});
