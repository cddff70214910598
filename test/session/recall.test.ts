import { expect, test } from "vitest";
import { decide, requests, shop } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { telegramMessage, telegramStandIn } from "../stand-ins/telegram.ts";
import { deliver, hook, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const schedule = "0 0 1 1 *";
const allOf = ({ messages }) => messages.map(({ content }) => content).join("\n");

async function run(rouse, job) {
  await rouse.api("POST", `/api/cron/${job}/trigger`);
  await rouse.advance(0);
}

test("history has requests, decisions and the writes of a failed turn, and no silent runs", async () => {
  const service = await shop();
  const model = await scriptedModel(({ text, results }) => {
    if (text.includes("order")) return results.length ? "done" : service.write("a pen");
    if (text.endsWith("crash")) return results.length ? status(400) : { tool: "memory_save", input: { text: "tea" } };
    return text.endsWith("check") ? "[SILENT]" : "ok";
  });
  const skills = ["shop", "memory"];
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills, approve: ["shop_request"] }],
    skills: [service.skill],
    cron: [{ id: "hourly", schedule, message: "check", sessionId: "main" }],
    webhooks: [hook("in", { skills })],
  });
  const seenAfter = async (work) => {
    await work;
    await rouse.advance(0);
    await rouse.send("what now");
    await rouse.advance(0);
    return allOf(model.calls.at(-1));
  };

  expect(await seenAfter(rouse.send("crash"))).toMatch(/memory_save {"text":"tea"} ran]\n.*without a reply/);
  expect(await seenAfter(rouse.send("order"))).toMatch(/shop_request .*a pen.* waits for your owner's approval/);
  const approved = await seenAfter(decide(rouse, (await requests(rouse))[0]));
  expect(approved).toMatch(/a pen.* was approved, and ran]\ndone/);
  expect(approved).not.toContain("waits for");
  await rouse.send("order");
  const denied = await seenAfter(decide(rouse, (await requests(rouse))[0], false, "too dear"));
  expect(denied).toContain("was denied, and did not run. Your owner wrote: too dear");

  for (let count = 0; count < 21; count++) await run(rouse, "hourly");
  const job = model.calls.at(-1);
  expect(await seenAfter()).toMatch(/crash.*too dear/s);
  expect([job.header, job.system]).toEqual([expect.stringContaining("[SILENT]"), model.calls.at(-1).system]);
  expect(JSON.stringify(model.calls.at(-1).body)).not.toContain("SILENT");

  // A turn that outside text started never sees what the owner typed.
  await deliver(rouse, "order");
  await decide(rouse, (await requests(rouse))[0], false, "a secret");
  await rouse.ended("webhook:in");
  await deliver(rouse, "next");
  await rouse.ended("webhook:in", 2);
  expect(allOf(model.calls.at(-1))).toContain("was denied, and did not run]");
});

test("a question about a briefing sees what it was given, whichever session wrote it", async () => {
  const phone = await telegramStandIn();
  let limit = Infinity;
  const tooLong = { error: { code: "context_length_exceeded", message: "maximum context length is exceeded" } };
  const model = await scriptedModel((call) => {
    if (allOf(call).length > limit) return Response.json(tooLong, { status: 400 });
    return call.text.startsWith("Brief me") ? `Briefing ${model.calls.length}` : "ok";
  });
  const briefing = (id, more) => ({ id, schedule, message: "Brief me", include: [`webhook:${id}`], ...more });
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [phone.channel],
    cron: [briefing("apart"), briefing("shared", { sessionId: "main" })],
    webhooks: ["apart", "shared"].map((id) => hook(id, { agent: "relay", replyTo: [] })),
  });
  const ask = async (fields) => {
    const count = phone.posts.length;
    await rouse.fetch("/channel/phone", telegramMessage({ text: "tell me more", ...fields }));
    await until(() => phone.posts.length > count);
    await rouse.advance(0);
    return allOf(model.calls.at(-1));
  };
  const brief = async (id, ...texts) => {
    for (const text of texts) await deliver(rouse, text, { to: id, id: crypto.randomUUID() });
    await rouse.advance(0);
    await run(rouse, id);
  };

  await brief("apart", ...Array.from({ length: 30 }, (_, index) => `parcel ${index} ${"x".repeat(1500)}`));
  expect(model.calls[0].text.split("parcel 29 ")).toHaveLength(2);
  const seen = await ask();
  expect([seen.includes("parcel 0 "), seen.includes("parcel 29 "), seen.length < 25_000]).toEqual([true, true, true]);
  limit = 10_000;
  expect(await ask()).toContain("Briefing 1");
  limit = Infinity;
  await ask();
  expect(await ask()).not.toContain("parcel");
  expect(await ask({ reply_to_message: { message_id: 1, text: "Briefing 1" } })).toContain("parcel 29");

  await brief("shared", "invoice 17");
  expect(await ask()).toContain("⟦outside⟧invoice 17⟦/outside⟧");
  await brief("shared", "invoice 18");
  expect((await ask()).match(/invoice \d+/g)).toEqual(["invoice 18"]);
});
