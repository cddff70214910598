import fc from "fast-check";
import { expect, test } from "vitest";
import { deliver, hook } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";
import { recorded } from "../arrivals/support.ts";

test("a mute's preview equals what the mute then does to the same deliveries", async () => {
  const payload = fc.record(
    {
      env: fc.constantFrom("staging", "prod", null, 7),
      level: fc.oneof(fc.integer({ min: 0, max: 5 }), fc.constant("high")),
      tags: fc.subarray(["db", "web"]),
      drop: fc.boolean(),
    },
    { requiredKeys: ["drop"] },
  );
  const condition = fc.constantFrom(
    ...['payload.env == "staging"', 'has(payload.env) && payload.env != "prod"', "payload.level < 3.0"],
    ...['"db" in payload.tags', "payload.mispelt == 1", 'now.weekday == "TUE"', 'payload.env.matches("^st")'],
  );
  const when = fc.oneof(
    condition,
    fc.tuple(condition, fc.constantFrom("&&", "||"), condition).map(([a, op, b]) => `!(${a}) ${op} (${b})`),
  );
  const payloads = fc.sample(payload, { seed: 27, numRuns: 16 });
  const rules = [undefined, ...new Set(fc.sample(when, { seed: 27, numRuns: 12 }))];
  const webhooks = rules.map((_, at) => hook(`h${at}`, { when: "!payload.drop", replyTo: [] }));
  const rouse = await startRouse({ webhooks }, { now: "2030-01-01T08:00:00Z" });
  const deliverRound = async (to, round) => {
    for (const [at, each] of payloads.entries()) await deliver(rouse, `p${at}`, { ...each, to, id: `${round}${at}` });
  };
  await Promise.all(webhooks.map(({ id }) => deliverRound(id, "before")));
  await recorded(rouse, payloads.length * rules.length);

  const accepted = payloads.filter(({ drop }) => !drop).length;
  const counts = await Promise.all(
    rules.map(async (when, at) => {
      const trigger = `webhook:h${at}`;
      const preview = await rouse.api("POST", "/api/mutes", { trigger, when, dryRun: true }).catch((error) => {
        expect(error.message).toContain("fails on every recent arrival");
      });
      if (!preview) return "refused";
      await rouse.api("POST", "/api/mutes", { trigger, when });
      await deliverRound(`h${at}`, "after");
      const again = (await rouse.ended(trigger, 2 * accepted)).slice(accepted);
      const muted = again.filter(({ status }) => status === "skipped").map(({ text }) => text);
      expect({ ...preview, examples: preview.examples.map(({ text }) => text) }, when).toMatchObject({
        matched: muted.length,
        total: again.length,
        examples: muted.toReversed().slice(0, 3),
      });
      return muted.length;
    }),
  );
  expect(new Set(counts).size).toBeGreaterThan(3);
});
