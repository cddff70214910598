import { expect, test } from "vitest";
import { atom, jsonFeed, post, rss } from "../../stand-ins/site.ts";
import { cause, watching } from "./support.ts";

test("of a feed over 5 MB, the whole items in the first 5 MB are used", async () => {
  const titled = { type: "feed", messageTemplate: "{item.title}" };
  const { show, texts } = await watching({
    rss: titled,
    atom: titled,
    json: titled,
    rising: titled,
    page: { type: "page" },
  });
  const notes = `<![CDATA[</item></entry> "}] ${"é".repeat(50_000)}]]>`;
  const episodes = (newest) =>
    Array.from({ length: newest }, (_, at) =>
      post(newest - at, { summary: notes, date: `${2000 + newest - at}-01-01` }),
    );
  const json = (items) => ({ ...jsonFeed([]), items });
  for (const [id, format] of Object.entries({ rss, atom, json })) {
    // Taking some out brings old ones within reach.
    const versions = [episodes(60), episodes(61), episodes(61).toSpliced(5, 3)].map(format);
    expect(await show(id, ...versions), id).toEqual([0, 1, 0]);
    expect(await texts(id)).toEqual(["Post 61"]);
  }
  expect(await show("rising", rss(episodes(60).reverse()))).toEqual([cause("newest items at the end")]);
  expect(await show("page", rss(episodes(60)))).toEqual([cause("larger than 5 MB")]);
});
