import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, gate, hook, pathOf, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const IN = "webhook:in";
const act = (rouse, action, id) => rouse.api("POST", `${pathOf({ chatId: IN, id: `${IN}:${id}` })}/${action}`);

/** A relay whose first post hangs until the test lets it go. */
async function startWithHangingPost(more = {}) {
  const hang = gate();
  const out = await receiver("out", () => out.posts.length === 1 && hang.opened);
  const rouse = await startRouse({ alertTo: [], channels: [out.channel], webhooks: [hook("in", more)] });
  return { rouse, out, release: hang.open };
}

test.each([
  ["succeeds", undefined, ["A", "B"]],
  ["is refused", status(400), ["B", "A"]],
])("a send that %s after a skip and a retry costs no other reply its place", async (_, answer, texts) => {
  const { rouse, out, release } = await startWithHangingPost();
  await deliver(rouse, "A");
  await until(() => out.posts.length === 1);
  await act(rouse, "skip", "A");
  await deliver(rouse, "B");
  await until(async () => (await rouse.messages(IN))[1].status === "replying");
  await act(rouse, "retry", "A");
  release(answer);
  expect((await rouse.ended(IN, 2)).map(({ status }) => status)).toEqual(["done", "done"]);
  expect(out.texts).toEqual(texts);
});

test("a post that arrives after a skip is on record, and a retry does not repeat it", async () => {
  const { rouse, out, release } = await startWithHangingPost();
  await deliver(rouse, "A");
  await until(() => out.posts.length === 1);
  await act(rouse, "skip", "A");
  release();
  await until(async () => (await rouse.messages(IN))[0].deliveries[0].sentParts === 1);
  expect(await rouse.messages(IN)).toMatchObject([
    {
      status: "skipped",
      error: "skipped by command",
      deliveries: [{ status: "sent" }],
      attempts: [{}, { subject: "channel:out" }],
    },
  ]);
  expect(await act(rouse, "retry", "A")).toMatchObject({ status: "done" });
  expect(out.texts).toEqual(["A"]);
});

test("the attempt, tokens and tool calls of a skipped turn stay through a retry, and count once", async () => {
  const model = await scriptedModel([{ tool: "cron_list" }, () => gate().opened, "at last"]);
  const rouse = await startRouse({ agents: [model.agent], webhooks: [hook("in", { skills: ["cron"] })] });
  await deliver(rouse, "A");
  await until(() => model.calls.length === 2);
  const used = { toolCalls: [{ name: "cron_list" }] };
  expect(await act(rouse, "skip", "A")).toMatchObject({
    ...used,
    tokens: 15,
    attempts: [{ error: "skipped by command" }],
  });
  await act(rouse, "retry", "A");
  expect(await rouse.ended(IN)).toMatchObject([{ ...used, status: "done", tokens: 30, attempts: [{}, {}] }]);
  const totals = async () => (await rouse.api("GET", "/api/stats")).triggers[IN];
  await until(async () => (await totals())?.done);
  expect((await totals()).tokens).toBe(30);
});

test("one message of a digest cannot be skipped once its text is in the turn or the reply", async () => {
  const [thinking, posting] = [gate(), gate()];
  const model = await scriptedModel(() => thinking.opened.then(() => "both"));
  const out = await receiver("out", () => posting.opened);
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [out.channel],
    webhooks: [hook("in", { digest: "1m" })],
  });
  for (const text of ["A", "B", "C"]) await deliver(rouse, text);
  await act(rouse, "skip", "C");
  await rouse.advance(60_000, { hanging: [`Session ${IN}`] });
  await until(() => model.calls.length === 1);
  await expect(act(rouse, "skip", "B")).rejects.toThrow(/409.*digest webhook:in:A/);
  thinking.open();
  await until(() => out.posts.length === 1);
  await expect(act(rouse, "skip", "B")).rejects.toThrow(/409.*digest webhook:in:A/);
  posting.open();
  expect((await rouse.ended(IN, 3)).map(({ status }) => status)).toEqual(["done", "done", "skipped"]);
});
