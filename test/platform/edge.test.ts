import { expect, test } from "vitest";
import { blueBubblesStandIn } from "../stand-ins/bluebubbles.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, receiver } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const problemsOf = async (rouse) => (await rouse.api("GET", "/api/status")).problems;

test("a model that stays silent until Cloudflare ends the call is asked once, and the queue moves on", async () => {
  const model = await scriptedModel(() => (model.calls.length === 1 ? gate().opened : "fine"));
  const rouse = await startRouse({
    agents: [{ ...model.agent, timeout: "10m" }],
    channels: [(await receiver()).channel],
    webhooks: [hook()],
  });
  await rouse.faults({ edge: true });
  for (const text of ["slow", "quick"]) await deliver(rouse, text);
  await until(() => model.calls.length === 1);
  await rouse.advance(125_000);
  expect(await rouse.ended("webhook:in", 2)).toMatchObject([{ status: "dead" }, { reply: "fine" }]);
  expect(model.calls).toHaveLength(2);
  const [alert] = await rouse.ended("rouse:alerts");
  expect(alert.text).toMatch(/sent nothing for about two minutes.*choose a faster model/s);
});

test("a reply waits out a failed handshake and a dropped connection, but an iMessage is not sent twice", async () => {
  const plain = await receiver("tls");
  const dropping = await receiver("dropping", () => (dropping.posts.length <= 6 ? Promise.reject() : undefined));
  let sends = 0;
  const mac = await listen(({ url }) => {
    if (url.includes("ping")) return new Response("pong");
    sends++;
    throw new Error("dropped");
  });
  const channels = [
    { ...plain.channel, url: plain.channel.url.replace("http:", "https:") },
    dropping.channel,
    { ...(await blueBubblesStandIn()).channel, url: mac.url },
  ];
  const rouse = await startRouse({
    channels,
    alertTo: [],
    webhooks: [hook("in", { replyTo: channels.map(({ id }) => id) })],
  });
  await rouse.faults({ edge: true });
  await deliver(rouse, "hello");
  for (let round = 0; round < 8; round++) await rouse.advance(40_000);
  const [{ deliveries }] = await rouse.messages("webhook:in");
  expect(deliveries).toMatchObject([
    { status: "waiting" },
    { status: "sent" },
    { status: "dead", error: expect.stringMatching(/may have been sent.*520/) },
  ]);
  expect(sends).toBe(1);
  expect(await problemsOf(rouse)).toContainEqual(
    expect.objectContaining({ cause: "HTTP 525: the TLS handshake failed", fix: expect.stringContaining("HTTPS") }),
  );
});

test.runIf(runtime === "workerd")("without the KV binding a resent webhook is still known", async () => {
  const rouse = await startRouse({ webhooks: [hook()] });
  await rouse.faults({ kv: "unbound" });
  expect([await deliver(rouse, "one"), await deliver(rouse, "one")]).toMatchObject([
    { status: "accepted" },
    { status: "duplicate" },
  ]);
  expect(await rouse.ended("webhook:in")).toHaveLength(1);
});
