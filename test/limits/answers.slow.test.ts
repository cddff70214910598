import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { deliver, hook } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { capped, MIB, padded, startAlone } from "./support.ts";

const COMPLETION = { choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "Hi" } }] };
const answering = (body) => new Response(body, { headers: { "content-type": "application/json" } });
const stream = (pull) => answering(new ReadableStream({ pull }));

const ANSWERS = {
  full: () => answering(padded(COMPLETION, 8 * MIB)),
  over: () => answering(padded(COMPLETION, 8 * MIB + 1)),
  endless: () => stream((controller) => controller.enqueue(Buffer.alloc(MIB, " "))),
  broken: () =>
    stream(async (controller) => {
      controller.enqueue(Buffer.from('{"choices":'));
      await sleep(200);
      controller.error(new Error("gone"));
    }),
};

test("an answer of a model or a channel is read up to 8 MiB; a larger or broken one fails, and is not waited out", async () => {
  const { url } = await listen((request) => ANSWERS[new URL(request.url).pathname.split("/")[1]]());
  const ids = Object.keys(ANSWERS);
  const rouse = await startAlone({
    agents: ids.map((id) => ({ id, type: "openai", baseUrl: `${url}/${id}`, model: "any" })),
    channels: ids.map((id) => ({ id, type: "webhook", url: `${url}/${id}` })),
    webhooks: ids.flatMap((id) => [
      hook(`model-${id}`, { agent: id, replyTo: [] }),
      hook(`channel-${id}`, { agent: "relay", replyTo: id }),
    ]),
    alertTo: [],
  });
  const outcome = async (to) => {
    await deliver(rouse, "hello", { to });
    return until(async () => {
      const [{ status, error, deliveries }] = await rouse.messages(`webhook:${to}`);
      return status === "done" ? status : (error ?? deliveries[0]?.error);
    });
  };
  const tooLarge = "is larger than 8388608 bytes";
  for (const [id, expected] of Object.entries({
    broken: "broke off",
    full: "done",
    over: tooLarge,
    endless: tooLarge,
  })) {
    for (const to of [`model-${id}`, `channel-${id}`]) {
      expect.soft(await capped(rouse, { mb: 200 }, () => outcome(to)), to).toContain(expected);
    }
    if (id !== "broken") continue;
    for (let attempt = 0; attempt < 5; attempt++) await rouse.advance(300_000);
    for (const to of ["model", "channel"]) {
      expect(await rouse.messages(`webhook:${to}-broken`)).toMatchObject([{ status: "dead" }]);
    }
  }
});
