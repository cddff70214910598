import fc from "fast-check";
import { expect, test } from "vitest";
import { atom, jsonFeed, post, rss } from "../../stand-ins/site.ts";
import { status } from "../../support/receiver.ts";
import { until } from "../../support/rouse.ts";
import { MINUTE, watching } from "./support.ts";

const SEED = Number(process.env.SEED ?? 2026);
const STEPS = 40;
const FORMATS = [rss, atom, jsonFeed];
const WATCHES = 6;

/** What a site does between two checks. `at` picks an item. */
const EDITS = {
  add: (feed, at) => feed.listed.splice(at % (feed.listed.length + 1), 0, post(feed.made++)),
  edit: ({ listed }, at) => listed.length && Object.assign(listed[at % listed.length], { title: `Edit ${at}` }),
  reorder: ({ listed }, at) => listed.push(...listed.splice(0, at % (listed.length + 1)).reverse()),
  vanish: ({ listed, gone }, at) => gone.push(...listed.splice(at % (listed.length + 1), 2)),
  return: ({ listed, gone }) => listed.unshift(...gone.splice(0, 1)),
};
const FAILURES = {
  error: () => () => status(500),
  login: () => "<html>Log in</html>",
  cut: (body) => (typeof body === "string" ? body : JSON.stringify(body)).slice(0, -12),
};
const edit = fc.tuple(fc.constantFrom("add", ...Object.keys(EDITS)), fc.nat(1000));
const step = fc.record({
  edits: fc.array(edit, { maxLength: 3 }),
  failure: fc.option(fc.constantFrom(...Object.keys(FAILURES)), { freq: 2 }),
});

test(`each new item is dispatched once through edits, errors, 304s and restarts (seed ${SEED})`, async () => {
  const histories = fc.sample(fc.array(step, { minLength: STEPS, maxLength: STEPS }), { seed: SEED, numRuns: WATCHES });
  const feeds = histories.map((steps, at) => ({
    id: `w${at}`,
    steps,
    format: FORMATS[at % 3],
    listed: [],
    gone: [],
    made: 0,
    shown: new Set(),
  }));
  const entries = feeds.map(({ id }) => [id, { type: "feed", messageTemplate: "{item.id}" }]);
  const { site, rouse, texts, show, check } = await watching(Object.fromEntries(entries));
  for (const { id, format } of feeds) await show(id, format([]));

  let found = 0;
  for (let at = 0; at < STEPS; at++) {
    for (const feed of feeds) {
      const { edits, failure } = feed.steps[at];
      for (const [name, pick] of edits) EDITS[name](feed, pick);
      const body = feed.format(feed.listed);
      site.pages[feed.id] = failure ? FAILURES[failure](body) : body;
      if (!failure) for (const { id } of feed.listed) feed.shown.add(id);
    }
    const checks = () =>
      Promise.allSettled(
        feeds.map(async ({ id }) => {
          const answer = await check(id);
          found += answer.found ?? 0;
        }),
      );
    if (at % 8 === 7) {
      // The kill comes while checks are under way.
      const asked = site.asked.length;
      await Promise.all([checks(), until(() => site.asked.length > asked).then(() => rouse.restart())]);
    }
    await checks();
  }
  await rouse.advance(5 * MINUTE);
  for (const { id, shown } of feeds) expect((await texts(id)).sort(), id).toEqual([...shown].sort());
  // A session would hide a repeat as a duplicate.
  expect(found).toBeLessThanOrEqual(feeds.reduce((sum, { shown }) => sum + shown.size, 0));
  expect(site.asked.some(({ isUnchanged }) => isUnchanged)).toBe(true);
});
