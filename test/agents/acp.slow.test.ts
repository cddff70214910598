import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decide, pathFor, requests } from "../approvals/support.ts";
import { exportOf, importInto } from "../cli/moving-support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { JPEG } from "../support/files.ts";
import { deliver, numbered, pathOf, status } from "../support/receiver.ts";
import { startRouse, tempDir, until } from "../support/rouse.ts";
import { isRunning, nextRequest, start } from "./acp-support.ts";
import { codingAgent, laptop, network, startNode } from "./node-support.ts";

test("a request whose agent or node has died is withdrawn, and a late press runs nothing", async () => {
  const { rouse, agent } = await start();
  const node = await agent.connect(rouse);
  await rouse.send("run a");
  const first = await nextRequest(rouse);
  process.kill(agent.logged("pid").at(-1), "SIGKILL");
  const second = await nextRequest(rouse, first);
  await expect(decide(rouse, first)).rejects.toThrow(/409.*no longer waiting/);

  await node.stop("SIGKILL");
  await agent.connect(rouse);
  await decide(rouse, await nextRequest(rouse, second));
  expect(await rouse.ended()).toMatchObject([{ reply: "Ran a" }]);
  expect(agent.logged("ran")).toEqual(["a"]);
  const { steps } = await rouse.api("GET", pathFor(first));
  expect(steps.map(({ calls }) => calls[0].isError)).toEqual([true, true, false]);
});

test("a press after rouse connect was killed says that it waits, and then that nothing was done", async () => {
  const { rouse, phone, agent, posted, press } = await start();
  const node = await agent.connect(rouse);
  await deliver(rouse, "run a", { to: "sentry" });
  const post = await posted(/Command: a/);
  expect(post.shown).not.toContain("Note from Rouse");
  await node.stop("SIGKILL");
  await until(async () => (await rouse.api("GET", "/api/events?name=node:disconnected")).events.length);
  await press(post, 0);
  await until(async () => (await rouse.messages("webhook:sentry"))[0].error?.includes("not connected"));
  await rouse.advance(15_000);
  await posted(/^What you approved has to wait, since the computer "macbook" is asleep or offline/);
  await rouse.advance(3_600_000);

  await agent.connect(rouse);
  const again = await posted(/The agent was interrupted after its last request/);
  expect(again.shown).not.toContain("may already have run");
  await until(() => post.shown.endsWith("is no longer waiting for it. This was not done."));
  expect(agent.logged("ran")).toEqual([]);
  await press(again, 0);
  await posted(/^Ran a/);
  expect([agent.logged("ran"), phone.posts.length]).toEqual([["a"], 4]);
  expect(agent.logged("text")[1]).toContain("asked permission for did not run");
});

test("an agent that dies after an approved command is told so, and its next request warns of a repeat", async () => {
  const { rouse, agent, posted, ask, press } = await start();
  await agent.connect(rouse);
  const post = await ask("run a then crash", /Command: a/);
  const [request] = await requests(rouse);
  await press(post, 0);
  await posted(/was interrupted.*You approved the same call earlier in this task, so it may already have run/s);
  expect(agent.logged("text").map((text) => text.includes("was interrupted"))).toEqual([false, true]);
  expect([agent.logged("ran"), post.shown.endsWith("Approved.")]).toEqual([["a"], true]);
  expect((await rouse.api("GET", pathFor(request))).steps[0].calls[0].result).toContain("may have run");
});

test("an agent that was lost learns of a denial, and an approved command that began is not said to wait", async () => {
  const { rouse, agent, posted, ask, press } = await start();
  const node = await agent.connect(rouse);
  await ask("run a then hang", /Command: a/);
  const first = await nextRequest(rouse);
  await node.stop("SIGKILL");
  await decide(rouse, first, false);
  const next = await agent.connect(rouse);
  await press(await posted(/was interrupted/), 0);
  expect(agent.logged("text")[1]).toContain("was not approved, and did not run");
  await until(() => agent.logged("ran").length);
  await next.stop("SIGKILL");
  await until(async () => (await rouse.messages())[0].error?.includes("not connected"));
  await rouse.advance(15_000);
  await posted(/^What you approved may have run\. The rest of its task has to wait/);
});

test("a turn that times out is not run again, its cost counts, and /retry reaches it", async () => {
  const { rouse, phone, agent, posted, ask } = await start({ timeout: "3s", budget: { usdPerDay: 0.6 } });
  await agent.connect(rouse);
  const costs = async () => (await rouse.messages("webhook:sentry")).map(({ costUsd }) => costUsd);
  await deliver(rouse, "hang", { to: "sentry" });
  await posted(/could not handle a message from the webhook "sentry".*no answer within 3 s/s);
  await until(async () => (await costs())[0] === 0.25);
  await rouse.advance(600_000);
  expect(agent.logged("text")).toHaveLength(1);
  await ask("/status", /Spent today: \$0\.25, for 1 run/);

  await ask("/retry", /^Rouse is trying "hang" again/);
  await until(() => agent.logged("text").length === 2);
  await ask("/stop", /^Stopped "hang"/);
  await until(async () => (await costs())[0] === 0.5);
  await deliver(rouse, "later", { to: "sentry" });
  await posted(/is out of budget.*\$0\.50 of \$0\.60/s);
  expect(phone.posts.map(({ shown }) => shown).join()).not.toContain("not set up right");
});

test("a task that the owner approved or retried says so when it fails, and a stopped one costs only what it used", async () => {
  const { rouse, phone, agent, write, posted, ask, press } = await start({ timeout: "3s", budget: { usdPerDay: 1.3 } });
  await agent.connect(rouse);
  await ask("hello", /Heard hello/);
  await deliver(rouse, "run a then hang", { to: "sentry" });
  await press(await posted(/Command: a/), 0);
  await posted(/^Rouse could not answer "run a then hang".*Send \/retry.*had started.*command: a/s);
  await deliver(rouse, "hang", { to: "sentry" });
  await until(() => agent.logged("text").length === 3);
  await write("/stop", { date: Math.floor((await rouse.now()) / 1000) - 3600 });
  await posted(/nothing to stop/);
  await ask("/stop", /^Stopped "hang".*send \/retry now/s);
  await ask("/retry", /^Rouse is trying "hang" again/);
  await posted(/^Rouse could not answer "hang"/);
  await until(async () => (await ask("/status", /Spent today/)).shown.includes("$1.00"));
  await deliver(rouse, "more", { to: "sentry" });
  await posted(/^Heard more/);
  expect(phone.posts.filter(({ shown }) => shown.includes("could not handle"))).toEqual([]);
});

test("a task that ends while its laptop is cut off is counted, though it was stopped meanwhile", async () => {
  const { rouse, agent } = await start();
  const wire = await network(rouse);
  const node = await agent.connect(rouse, "--url", wire.url);
  await rouse.send("wait");
  await until(() => agent.logged("text").length);
  wire.setUp(false);
  writeFileSync(join(agent.folder, "go"), "");
  await until(() => node.stdout.includes("main: done"));
  await rouse.send("/stop");
  wire.setUp(true);
  await until(async () => (await rouse.messages())[0].costUsd);
  await rouse.restart();
  await rouse.send("hello");
  expect((await rouse.ended("main", 3)).map(({ costUsd }) => costUsd)).toEqual([0.25, null, 0.25]);
});

test("a message that waits for its fallback's budget goes to the laptop once that is free", async () => {
  const model = await scriptedModel(["from the fallback"]);
  const spare = { ...model.agent, id: "spare", budget: { turnsPerDay: 1 } };
  const { rouse, agent, posted, press } = await start({ fallback: "spare" }, spare);
  const wire = await network(rouse);
  await agent.connect(rouse, "--url", wire.url);
  for (const text of ["run a", "second", "third"]) await deliver(rouse, text, { to: "sentry" });
  const post = await posted(/Command: a/);
  wire.setUp(false);
  await rouse.advance(60_000);
  await press(post, 0);
  await posted(/"spare" is out of budget/);
  wire.setUp(true);
  const replies = (await rouse.ended("webhook:sentry", 3)).map(({ reply }) => reply);
  expect(replies).toEqual(["Ran a", "from the fallback", "Heard third"]);
});

test("a plain /retry undoes only a fresh /stop, and not once something else has failed", async () => {
  const model = await scriptedModel(() => status(400));
  const { rouse, agent, posted, ask } = await start({ timeout: "3s" }, { ...model.agent, id: "broken" });
  await agent.connect(rouse);
  const startTask = async (id) => {
    const count = agent.logged("text").length;
    await deliver(rouse, "hang", { to: "sentry", id });
    await until(() => agent.logged("text").length > count);
  };
  await startTask(1);
  await posted(/could not handle/);
  await rouse.advance(2 * 86_400_000);
  await ask("/retry", /nothing to retry/);

  await startTask(2);
  await rouse.api("POST", `${pathOf((await rouse.messages("webhook:sentry"))[1])}/skip`);
  await ask("/retry", /nothing to retry/);

  await startTask(3);
  await ask("/stop", /send \/retry now/);
  await deliver(rouse, "mail", { to: "other" });
  await posted(/"broken" could not handle/);
  await ask("/retry", /nothing to retry/);
  expect(agent.logged("text")).toHaveLength(3);
});

test("a stopped turn of an agent that names no cost counts as an average one", async () => {
  const price = { input: 1, output: 1 };
  const { rouse, agent, write, posted, ask } = await start({ price, budget: { usdPerDay: 2 } });
  writeFileSync(join(agent.folder, "only-tokens"), "");
  await agent.connect(rouse);
  await ask("hello", /Heard hello/);
  await write("hang");
  await until(() => agent.logged("text").length === 2);
  await ask("/stop", /^Stopped/);
  await write("more");
  await posted(/is out of budget.*\$2\.00 of \$2\.00/s);
});

test("a request that is restored into a new Rouse is withdrawn and asked again", async () => {
  const { rouse: source, agent } = await start();
  const node = await agent.connect(source);
  await source.send("run a");
  const first = await nextRequest(source);
  const file = await exportOf(source);
  await node.stop("SIGKILL");
  const { rouse } = await start();
  await importInto(rouse, file);
  await rouse.api("POST", "/api/resume");
  // The tick visits a session each minute, starting at each quarter of an hour.
  await rouse.advance(900_000 - ((await rouse.now()) % 900_000));
  const { sessions } = await rouse.api("GET", "/api/sessions");
  for (const _ of sessions) {
    await agent.connect(rouse);
    await rouse.tick();
    await rouse.advance(60_000);
  }
  await agent.connect(rouse);
  await decide(rouse, await nextRequest(rouse, first));
  expect(await rouse.ended()).toMatchObject([{ reply: "Ran a" }]);
  expect(agent.logged("ran")).toEqual(["a"]);
});

test("an agent that keeps crashing stops at its budget", async () => {
  const { rouse, agent, posted } = await start({ budget: { usdPerDay: 0.6 } });
  await agent.connect(rouse);
  await deliver(rouse, "crash", { to: "sentry" });
  await posted(/is out of budget/);
  await rouse.advance(600_000);
  expect(agent.logged("text")).toHaveLength(2);
  expect(await rouse.messages("webhook:sentry")).toMatchObject([{ status: "queued", costUsd: 0.5 }]);
});

test("while a decided turn waits for its laptop, later messages go to the fallback", async () => {
  const { rouse, agent, posted, press } = await start({ fallback: "relay" });
  const wire = await network(rouse);
  await agent.connect(rouse, "--url", wire.url);
  await deliver(rouse, "run a", { to: "sentry" });
  const post = await posted(/Command: a/);
  await deliver(rouse, "second", { to: "sentry" });
  wire.setUp(false);
  await rouse.advance(60_000);
  await press(post, 1);
  await posted(/^second$/);
  wire.setUp(true);
  await posted(/^Left a/);
  await deliver(rouse, "third", { to: "sentry" });
  await posted(/^Heard third/);
  expect([agent.logged("text").length, agent.logged("ran")]).toEqual([2, []]);
});

test("/new in reply to a request starts that session afresh", async () => {
  const { rouse, phone, agent, posted, ask, press } = await start();
  await agent.connect(rouse);
  await deliver(rouse, "run a", { to: "sentry" });
  const post = await posted(/Command: a/);
  await press(post, 0);
  await posted(/^Ran a/);
  const reply_to_message = { message_id: phone.posts.indexOf(post) + 1, text: post.shown };
  await ask("/new", /new conversation/, { reply_to_message });
  await deliver(rouse, "recall", { to: "sentry" });
  expect((await posted(/^Earlier/)).shown).toBe("Earlier:");
});

test("a request is withdrawn as rouse connect exits, and a turn that loses three in a row fails", async () => {
  const { rouse, agent } = await start();
  const node = await agent.connect(rouse);
  await rouse.send("run b");
  await nextRequest(rouse);
  await node.stop();
  await requests(rouse, 0);
  await agent.connect(rouse);
  const request = await nextRequest(rouse);
  process.kill(agent.logged("pid").at(-1), "SIGKILL");
  await nextRequest(rouse, request);
  process.kill(agent.logged("pid").at(-1), "SIGKILL");
  expect((await rouse.ended())[0]).toMatchObject({
    status: "dead",
    error: expect.stringContaining("3 times"),
  });
});

test("an agent that cannot work is a problem with its cause, and its message is kept", async () => {
  const { rouse, agent } = await start();
  const problem = (cause) =>
    until(async () => (await rouse.api("GET", "/api/status")).problems.find((each) => cause.test(each.cause)));
  await rouse.send("hello");
  for (const [command, cause] of [
    ["no-such-agent", /code 127: .*no-such-agent.*not found/],
    ["echo Welcome; sleep 60", /not the Agent Client Protocol: Welcome/],
  ]) {
    const node = await startNode(rouse, ["--acp", command], { HOME: tempDir() });
    expect(await problem(cause)).toMatchObject({ kind: "setup" });
    await node.stop();
  }
  const node = await agent.connect(rouse, "--mode", "careful");
  expect((await problem(/mode "careful"/)).fix).toContain("auto, default");
  await node.stop();
  writeFileSync(join(agent.folder, "signed-out"), "");
  const replaced = await agent.connect(rouse);
  await problem(/not signed in/);
  expect(agent.logged("text")).toEqual([]);

  rmSync(join(agent.folder, "signed-out"));
  await until(async () => {
    await rouse.advance(60_000);
    return (await rouse.messages())[0].reply === "Heard hello";
  });
  await agent.connect(rouse);
  expect(await replaced.exited).toBe(1);
  await rouse.send("crash");
  await until(async () => (await rouse.messages())[1].error?.includes("exited with code 3: out of memory"));
});

test("only the four latest idle agents keep running", async () => {
  const { rouse, agent } = await start();
  await agent.connect(rouse);
  for (const session of "abcde") {
    await rouse.send("hello", session);
    await rouse.ended(session);
  }
  const [oldest, ...others] = agent.logged("pid");
  await until(() => !isRunning(oldest));
  expect(others.map(isRunning)).toEqual([true, true, true, true]);
});

test("a decision or a stop reaches an agent that was renamed while it asked", async () => {
  const agent = codingAgent();
  const rouse = await startRouse({ agents: [laptop] });
  await agent.connect(rouse);
  await rouse.send("run a");
  const [request] = await requests(rouse);
  await rouse.restart({ config: { agents: [{ ...laptop, id: "coder" }] } });
  await decide(rouse, request);
  expect(await rouse.ended()).toMatchObject([{ reply: "Ran a" }]);
  await rouse.send("run b");
  await requests(rouse);
  await rouse.restart({ config: { agents: [laptop] } });
  await rouse.send("/stop");
  await until(() => agent.logged("chose").includes("cancelled"));
});

test("a message beyond 16 waiting agents is kept until one is free", async () => {
  const { rouse, agent } = await start();
  await agent.connect(rouse);
  for (const session of numbered(16)) await rouse.send("run a", session);
  const [request] = await requests(rouse, 16);
  await rouse.send("hello");
  const path = pathOf((await rouse.messages())[0]);
  const refusals = async () => (await rouse.api("GET", path)).attempts.filter(({ error }) => /16 agents/.test(error));
  for (let count = 1; count <= 6; count++) {
    await until(async () => (await refusals()).length >= count);
    await rouse.advance(300_000);
  }
  await decide(rouse, request);
  await rouse.ended(request.sessionId);
  await rouse.advance(300_000);
  expect(await rouse.ended()).toMatchObject([{ reply: "Heard hello" }]);
  expect(agent.logged("ran")).toEqual(["a"]);
});

test("an idle agent ends, and its conversation is loaded again unless the agent has lost it", async () => {
  const hurry = "const set = setTimeout; setTimeout = (run, ms, ...rest) => set(run, ms === 6e5 ? 1 : ms, ...rest)";
  const agent = codingAgent({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hurry)}` });
  writeFileSync(join(agent.folder, "only-loads"), "");
  const rouse = await startRouse({ agents: [laptop] });
  await agent.connect(rouse);
  let count = 0;
  const replyTo = async (text) => {
    await rouse.send(text);
    const { reply } = (await rouse.ended("main", ++count)).at(-1);
    await until(() => !agent.logged("pid").some(isRunning));
    return reply;
  };
  await replyTo("one");
  expect(await replyTo("recall")).toBe("Earlier: one");
  rmSync(join(agent.folder, agent.logged("sessionId")[0]));
  expect(await replyTo("recall")).toBe("Earlier:");
});

test("a spent budget holds the next message until midnight", async () => {
  const { rouse, agent, ask } = await start({ budget: { usdPerDay: 0.25 } });
  await agent.connect(rouse);
  await ask("one", /Heard one/);
  await rouse.send("two");
  await until(async () => (await rouse.messages())[1].error?.includes("$0.25 of $0.25"));
  await rouse.advance(86_400_000);
  expect((await rouse.ended("main", 2))[1].reply).toBe("Heard two");
});

test("a coding agent keeps one conversation through restarts, apart from outside text, until /new", async () => {
  const { rouse, phone, agent, posted, ask } = await start({ instructions: "Be brief." });
  const node = await agent.connect(rouse);
  expect((await ask("one", /Heard/)).shown).toBe("Heard one");
  phone.files.set("photo", JPEG);
  await ask(undefined, /Heard two and image\/jpeg/, {
    caption: "two",
    photo: [{ file_id: "photo", width: 9, height: 9 }],
  });
  await deliver(rouse, "recall");
  expect((await posted(/Earlier/)).shown).toBe("Earlier:");
  expect(agent.logged("text").at(-1)).toMatch(/^Be brief\..*⟦outside⟧recall⟦\/outside⟧$/s);
  await rouse.ended("main", 3);

  await node.stop("SIGKILL");
  await until(() => !agent.logged("pid").some(isRunning));
  await rouse.restart();
  await agent.connect(rouse);
  expect((await ask("recall", /Earlier/)).shown).toBe("Earlier: one, two");
  expect((await rouse.ended("main", 4)).map(({ costUsd }) => costUsd)).toEqual([0.25, 0.25, 0.25, 0.25]);
  await ask("/new", /new conversation/);
  expect((await ask("recall", /Earlier/)).shown).toBe("Earlier:");
});
