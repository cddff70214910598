import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startSite } from "../../release/support/site.ts";
import { startRouse } from "../../support/rouse.ts";
import { CASES, WATCHES } from "./upgrade-cases.ts";

const CURSORS = JSON.parse(readFileSync("test/triggers/watch/upgrade-cursors.json", "utf8"));

/** Gives each watch its old cursor, and shows it these versions of its document. Returns the messages by watch. */
async function afterUpgrade(versionsOf) {
  const site = await startSite();
  const config = site.configWith(JSON.stringify({ watches: WATCHES }));
  const rouse = await startRouse(config, { entry: "test/release/support/entry.ts" });
  const texts = {};
  for (const [id, [, before, after]] of Object.entries(CASES)) {
    const record = { type: "cursor", data: { key: "place", value: CURSORS[id] } };
    const versions = versionsOf(before, after);
    site.pages[id] = versions[0];
    await rouse.api("POST", `/api/import/records?kind=poller&name=watch:${id}`, [record]);
    for (const version of versions) {
      site.pages[id] = version;
      await rouse.api("POST", `/api/watches/${id}/check`, {});
    }
    texts[id] = (await rouse.messages(`watch:${id}`)).map(({ text }) => text);
  }
  return texts;
}

const byWatch = (read) => Object.fromEntries(Object.entries(CASES).map(([id, each]) => [id, read(each)]));

test("an upgrade wakes no one for a document that has not changed", async () => {
  const padded = (page) => (typeof page === "string" ? `${page}\n\n` : page);
  expect(await afterUpgrade((before) => [before, padded(before)])).toEqual(byWatch(() => []));
});

test("an upgrade loses no item that came since the last check", async () => {
  expect(await afterUpgrade((_, after) => [after])).toEqual(byWatch(([, , , texts]) => texts));
});
