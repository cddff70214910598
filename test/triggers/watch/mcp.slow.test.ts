import { EventsError } from "@modelcontextprotocol/server/ext/events";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { until } from "../../support/rouse.ts";
import { recorded } from "../arrivals/support.ts";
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

test("events arrive once each, by poll and by webhook, across a kill and a lapsed subscription", async () => {
  const { server, rouse, config, out, advance, texts } = await following(
    { polled: only("poll"), hooked: {}, fleeting: { replay: false } },
    { options: { emitBuffer: { maxAgeMs: 180 * MINUTE } } },
  );
  const emit = (...titles) => Promise.all(["polled", "hooked"].map((name) => server.emit(name, ...titles)));
  await emit("a", "b");
  expect([await texts("polled"), await texts("hooked")]).toEqual([[], ["a", "b"]]);

  const { headers, body } = server.deliveries.at(-1);
  const post = async (init) => (await rouse.fetch("/watch/hooked", { method: "POST", headers, body, ...init })).status;
  const forged = body.replaceAll('"b"', '"forged"');
  expect([await post(), await post({ body: forged }), await post({ headers: {} })]).toEqual([200, 401, 401]);
  await recorded(rouse, 2, "trigger=watch:hooked&outcome=refused");

  await advance(4 * MINUTE);
  expect(server.methods.filter((method) => method === "events/subscribe")).toHaveLength(4);
  await rouse.restart();
  await emit("c");
  await rouse.faults({ alarms: "lost" });
  await advance(60 * MINUTE);
  await emit("d", "e");
  expect(await texts("hooked")).toEqual(["a", "b", "c"]);
  await rouse.faults({});
  await rouse.restart();
  await rouse.tick();
  await advance(0);
  await emit("f");
  await advance(15 * MINUTE);
  const all = ["a", "b", "c", "d", "e", "f"];
  expect([await texts("polled"), await texts("hooked"), out.texts]).toEqual([
    all,
    all,
    [expect.stringContaining('watch "fleeting" may have missed')],
  ]);

  const [{ secret }] = await server.subscriptions("hooked");
  const [gap, sentAt] = [JSON.stringify({ type: "gap", cursor: null }), new Date(Date.now())];
  const signed = {
    ...headers,
    "webhook-id": "msg_gap",
    "webhook-timestamp": String(Math.floor(sentAt / 1000)),
    "webhook-signature": new Webhook(secret).sign("msg_gap", sentAt, gap),
  };
  expect(await post({ headers: signed, body: gap })).toBe(200);
  await until(() => out.texts.at(-1).includes('watch "hooked" may have missed'));

  await server.events.hooked.terminate(new EventsError("forbidden", "signed out"));
  await server.settled();
  expect(await server.subscriptions("hooked")).toEqual([]);
  await advance(MINUTE);
  expect(await server.subscriptions("hooked")).toHaveLength(1);

  await rouse.restart({ config: { ...config, watches: config.watches.slice(0, 1) } });
  await rouse.tick();
  await advance(0);
  expect([await server.subscriptions("hooked"), await post()]).toEqual([[], 410]);
});
