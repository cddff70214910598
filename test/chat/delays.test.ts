import { expect, test } from "vitest";
import { pathOf } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";
import { never, startChat } from "./support.ts";

test("each chat is told once why its messages wait, and /new gets past one that keeps failing", async () => {
  const { rouse, config, model, script, slack, write, ask, shown, posted, toSlack } = await startChat();
  script.answer = () => new Response("", { status: 502 });
  await write("one");
  await write("two");
  await toSlack("three");
  const { id } = await rouse.send("four");
  for (const ms of [1000, 10_000, 60_000]) await rouse.advance(ms);
  await write("five");
  await rouse.advance(60_000);
  expect(shown()).toEqual([expect.stringMatching(/^The agent "assistant" is not answering \(.*502.*keeps trying/)]);
  expect(slack.posts).toHaveLength(1);
  expect((await rouse.messages()).find((message) => message.id === id).notice).toBe(shown()[0]);
  expect(await ask("/stop")).toMatch(/^Stopped "one" and 4 other messages/);

  script.answer = ({ text }) => (text.includes("poison") ? new Response("", { status: 502 }) : "fine");
  await write("poison");
  await rouse.advance(1000);
  await write("/new hello");
  for (const ms of [2000, 10_000]) await rouse.advance(ms);
  await posted(/^Rouse dropped "poison"/);
  await posted(/^fine/);

  script.answer = () => "[SILENT]";
  await ask("thanks", /gave no reply/);

  script.answer = () => never;
  const { length } = model.calls;
  await write("think hard");
  await until(() => model.calls.length > length);
  await write("and then this");
  await rouse.advance(10_000, { hanging: ["Session main"] });
  await posted(/still busy with earlier work/);
  await ask("/stop", /^Stopped/);

  for (const [agent, line] of [
    [{ ...config.agents[0], budget: { turnsPerDay: 1 } }, /spent today's budget.*after midnight/],
    [{ id: "laptop", type: "node", node: "mac", token: "node-token-0123456789" }, /"mac" is asleep or offline/],
  ]) {
    await rouse.restart({ config: { ...config, agents: [agent] } });
    await write("are you there?");
    await write("/new");
    for (const ms of [1000, 10_000]) await rouse.advance(ms);
    await posted(line);
    expect(await ask("/stop", /stop/i)).toMatch(/^Stopped "are you there\?"\./);
    await rouse.advance(1000);
  }
});

test("an outage is told again once the message that it first held up has ended", async () => {
  const { rouse, script, write, shown, posted } = await startChat();
  script.answer = () => new Response("", { status: 502 });
  await write("one");
  for (const ms of [1000, 10_000]) await rouse.advance(ms);
  await write("two");
  await rouse.advance(60_000);
  expect(shown()).toHaveLength(1);
  const [first] = await rouse.messages();
  await rouse.api("POST", `${pathOf(first)}/skip`);
  for (const ms of [1000, 10_000, 60_000]) await rouse.advance(ms);
  await posted(/is not answering/, 1);
});
