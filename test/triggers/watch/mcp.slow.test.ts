import { expect, test } from "vitest";
import { until } from "../../support/rouse.ts";
import { following, only } from "./following.ts";
import { MINUTE } from "./support.ts";

const [KILLS, BURST] = [5, 30];

test("events arrive once each, by poll and by webhook, when kills come in the middle of their bursts", async () => {
  const { server, rouse, advance, texts } = await following(
    { polled: only("poll"), hooked: only("webhook") },
    { options: { emitBuffer: { maxAgeMs: 600 * MINUTE }, webhookRetryDelaysMs: [500, 1000, 2000, 4000, 8000] } },
  );
  const all = [];
  for (let kill = 0; kill < KILLS; kill++) {
    const titles = Array.from({ length: BURST }, (_, at) => `e${kill}-${at}`);
    all.push(...titles);
    await server.emit("polled", ...titles);
    const delivered = server.deliveries.length;
    await Promise.allSettled([
      server.emit("hooked", ...titles),
      rouse.api("POST", "/api/watches/polled/check"),
      until(() => server.deliveries.length > delivered + kill).then(() => rouse.restart()),
    ]);
    await rouse.tick();
    // Every other subscription lapses.
    await advance((kill % 2 ? 45 : 4) * MINUTE);
  }
  await advance(4 * MINUTE);
  all.sort();
  expect([await texts("polled"), await texts("hooked")]).toEqual([all, all]);
});
