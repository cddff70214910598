import { expect, test } from "vitest";
import { decide, pathFor, requests } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook } from "../support/receiver.ts";
import { runCli, startRouse, until } from "../support/rouse.ts";
import { start } from "./acp-support.ts";
import { codingAgent, laptop, network } from "./node-support.ts";

test("a command runs only after Approve, and other messages wait for the decision", async () => {
  const { rouse, phone, agent, write, posted, ask, press } = await start();
  await agent.connect(rouse);
  const command = "rm -r *_old* && echo `date` <b>";
  const first = await ask(`run ${command} also ls`, /asks to run a command/);
  expect(first.shown).toContain(`What laptop says:\n│ Let me look.\n\nCommand: ${command}\nFolder: `);
  expect(first.shown).toContain("Your later messages wait until you decide.");
  await write("later");
  await rouse.advance(3_600_000);
  await posted(/waiting for you to approve or deny/);
  expect([agent.logged("ran"), agent.logged("text").length]).toEqual([[], 1]);

  await rouse.restart();
  const [request] = await requests(rouse);
  await press(first, 0);
  await press(await posted(/Command: ls/), 1);
  await posted(/Heard later/);
  expect([agent.logged("ran"), agent.logged("chose")]).toEqual([
    [command],
    ["option-allow_once", "option-reject_once"],
  ]);
  expect(await rouse.api("GET", pathFor(request))).toMatchObject({
    reply: `Ran ${command}. Left ls`,
    costUsd: 0.25,
    steps: [
      { calls: [{ input: { command }, isError: false, approval: { decision: { outcome: "approved" } } }] },
      { calls: [{ startedAt: null, approval: { decision: { outcome: "denied" } } }] },
    ],
  });

  const revised = await ask("run a", /Command: a/);
  const reply_to_message = { message_id: phone.posts.indexOf(revised) + 1, text: revised.shown };
  await ask("run b", /Command: b/, { reply_to_message });
  await rouse.advance(3 * 86_400_000);
  await posted(/Left b/);
  expect(agent.logged("ran")).toEqual([command]);
});

test("/stop cancels an agent that works or asks", async () => {
  const { rouse, phone, agent, write, posted, ask } = await start();
  await agent.connect(rouse);
  await write("hang");
  await until(() => agent.logged("text").length);
  await ask("/stop", /Stopped "hang"/);
  await until(() => agent.logged("cancelled").length === 1);
  await deliver(rouse, "run a");
  await requests(rouse);
  await ask("/stop", /withdrawn 1 request/);
  await until(() => agent.logged("chose").includes("cancelled"));
  await requests(rouse, 0);
  expect((await ask("recall", /Earlier/)).shown).toBe("Earlier: hang");

  await deliver(rouse, "run b", { to: "sentry" });
  const post = await posted(/Command: b/);
  await rouse.advance(0);
  const reply_to_message = { message_id: phone.posts.indexOf(post) + 1, text: post.shown };
  await ask("/stop", /^Stopped "run b"/, { reply_to_message });
  await requests(rouse, 0);
  expect(agent.logged("ran")).toEqual([]);
});

test("a plain /stop ends the owner's own turn first, and then a trigger's task on their computer", async () => {
  const { rouse, phone, agent, write, posted, ask, press } = await start();
  await agent.connect(rouse);
  await deliver(rouse, "run a", { to: "sentry" });
  const post = await posted(/Command: a/);
  expect(post.shown).toContain('Later messages from the webhook "sentry" wait until you decide.');
  await deliver(rouse, "hang", { to: "sentry" });
  expect((await ask("/status", /On your computer/)).shown).toContain(
    '- "run a" waits for your approval, with 1 message behind it.',
  );
  await write("hang");
  await until(() => agent.logged("text").length === 2);
  await ask("/stop", /^Stopped "hang"/);
  await requests(rouse, 1);
  await ask("/stop", /^Stopped "run a".*withdrawn 1 request/s);
  await until(() => post.shown.includes("Withdrawn"));
  await until(() => agent.logged("text").length === 3);
  const reply_to_message = { message_id: phone.posts.indexOf(post) + 1, text: post.shown };
  await ask("/stop", /^That task has already ended/, { reply_to_message });
  await ask("/status", /- "hang" is running\./);
  await ask("/stop", /^Stopped "hang"/);
  await ask("/stop", /nothing to stop/);

  await deliver(rouse, "run b then hang", { to: "sentry" });
  await press(await posted(/Command: b/), 0);
  await until(() => agent.logged("ran").length);
  await ask("/stop", /^Stopped "run b then hang".*had started.*run a command \(command: b/s);
  await until(() => agent.logged("cancelled").length === 4);
  expect(agent.logged("ran")).toEqual(["b"]);
});

test("an approval during a pause says that it waits, and is withdrawn by /stop", async () => {
  const { rouse, agent, posted, ask, press } = await start();
  await agent.connect(rouse);
  await deliver(rouse, "run a", { to: "sentry" });
  const post = await posted(/Command: a/);
  await ask("/pause", /is paused/);
  await press(post, 0);
  await until(() => post.shown.endsWith("Approved."));
  await rouse.advance(15_000);
  await posted(/^What you approved has to wait, since Rouse is paused. Send \/resume/);
  await ask("/stop", /withdrawn 1 request, and nothing in it was done/);
  await until(() => post.shown.endsWith("Withdrawn, since its task was stopped. This was not done."));
  await ask("/resume", /is running/);
  await ask("hello", /Heard hello/);
  expect(agent.logged("ran")).toEqual([]);
  expect((await ask("/status", /Spent today/)).shown).not.toContain("0 tokens");
});

test("an answer that a tool call follows is still posted", async () => {
  const { rouse, agent } = await start();
  await agent.connect(rouse);
  await rouse.send("tidy");
  expect(await rouse.ended()).toMatchObject([{ reply: "All done." }]);
});

test("a sleeping laptop keeps its request from a fallback, and gets the decision or the stop when it wakes", async () => {
  const model = await scriptedModel(["from the fallback"]);
  const { rouse, agent } = await start({ fallback: "spare" }, { ...model.agent, id: "spare" });
  const wire = await network(rouse);
  await agent.connect(rouse, "--url", wire.url);
  await rouse.send("run a");
  await rouse.send("run b", "other");
  const open = await requests(rouse, 2);
  wire.setUp(false);
  await rouse.advance(60_000);
  await decide(
    rouse,
    open.find(({ sessionId }) => sessionId === "main"),
  );
  await rouse.send("/stop", "other");
  await until(async () => (await rouse.messages())[0].error?.includes("not connected"));
  await rouse.advance(600_000);

  wire.setUp(true);
  expect(await rouse.ended()).toMatchObject([{ reply: "Ran a" }]);
  await until(() => agent.logged("chose").includes("cancelled"));
  expect([agent.logged("ran"), agent.logged("text").length, model.calls]).toEqual([["a"], 2, []]);
});

test("a request of a fallback agent is not lost to the next message", async () => {
  const agent = codingAgent();
  const rouse = await startRouse({
    agents: [{ ...laptop, id: "desktop", node: "imac", token: `${laptop.token}-2`, fallback: "laptop" }, laptop],
    webhooks: [hook("in", { sessionId: "main" })],
  });
  await agent.connect(rouse);
  await deliver(rouse, "run a");
  const [request] = await requests(rouse);
  await deliver(rouse, "later");
  await rouse.advance(1000);
  expect(agent.logged("text")).toHaveLength(1);
  await decide(rouse, request);
  expect(await rouse.ended("main", 2)).toMatchObject([{ reply: "Ran a" }, { reply: "Heard later" }]);
});

test("a --cwd that does not exist is named as the mistake", async () => {
  const { stderr } = await runCli([
    "connect",
    "macbook",
    "--url",
    "http://127.0.0.1:1",
    "--acp",
    "x",
    "--cwd",
    "nowhere",
  ]);
  expect(stderr).toContain('there is no folder "nowhere"');
});
