import { expect, test } from "vitest";
import { requests } from "../approvals/support.ts";
import { TELEGRAM_OWNER } from "../stand-ins/telegram.ts";
import { gate } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";
import { never, startChat } from "./support.ts";

test("/stop ends the turn and the waiting messages once, and says which writes had run", async () => {
  const { rouse, config, model, service, script, write, ask, deliver, update } = await startChat();
  expect(await ask("/stop")).toContain("nothing to stop");

  const release = gate();
  script.answer = () => ["first", "second", "third"].map(service.write);
  script.write = (body) => (body === "second" ? release.opened.then(() => undefined) : undefined);
  await write("order three things");
  await until(() => service.writes.length === 2);
  await write("and a fourth");
  const stop = await update({ text: "/Stop@rouse_bot" });
  expect(await deliver(stop)).toMatchObject({ status: "accepted" });
  const [, order, fourth, { reply }] = await rouse.messages();
  expect([order.status, fourth.status]).toEqual(["skipped", "skipped"]);
  expect(reply).toMatch(/^Stopped "order three things" and 1 other message.*done.*first.*check whether.*second/s);
  release.open();
  await rouse.advance(1000);
  expect(service.writes).toEqual(["first", "second"]);

  // Neither a repeat nor a late first delivery stops a later turn.
  const late = await update({ text: "/stop" });
  await rouse.advance(2000);
  script.answer = () => never;
  await write("something new");
  await until(() => model.calls.length === 2);
  expect(await deliver(stop)).toMatchObject({ status: "duplicate" });
  await deliver(late);
  expect((await rouse.messages()).slice(-2)).toMatchObject([
    { status: "running" },
    { reply: expect.stringContaining("nothing to stop") },
  ]);
  expect(await ask("/stop", /^Stopped/)).toBe('Stopped "something new".\nNothing had been sent or changed.');

  await rouse.restart({ config: { ...config, agents: [{ ...config.agents[0], approve: ["shop_request"] }] } });
  script.answer = () => service.write("risky");
  await write("do it");
  await requests(rouse, 1);
  expect(await ask("/stop", /^Stopped/)).toContain("withdrawn 1 request");
  await requests(rouse, 0);
  expect(service.writes).toEqual(["first", "second"]);
});

test("commands are answered without a model, in a pause and in quiet hours, and only for an owner's own words", async () => {
  const { rouse, model, script, slack, write, ask, posted, deliver, update, toSlack } = await startChat({
    phone: { quietHours: "00:00-23:59" },
    agent: { price: { input: 1000, output: 1000 } },
    cron: [{ id: "brief", schedule: "0 8 1 1 *", message: "Brief me" }],
  });
  expect(await ask("/help")).toMatch(/\/stop - .*\/resume - /s);
  await toSlack(" /help");
  await until(() => slack.posts[0]?.text.includes("type a space before the slash"));
  expect((await rouse.cli(["send", "/retry"])).stdout).toContain("nothing to retry");

  const pause = await update({ text: "/pause" });
  await deliver(pause);
  await posted(/^Rouse is paused\. It keeps/);
  await write("hello");
  await rouse.advance(10_000);
  await posted(/paused, so your message waits/);
  expect(await ask("/status")).toMatch(
    /Waiting in this conversation: 1 message.*Rouse is paused.*-01-01 08:00: brief/s,
  );
  expect(model.calls).toEqual([]);
  await write("/resume");
  await posted(/^Re: hello/);
  expect(await deliver(pause)).toMatchObject({ status: "duplicate" });
  await rouse.advance(1000);
  expect(await ask("/status")).toMatch(/^Nothing is running.*\n\nThere are no problems.\n\nSpent today: \$0.0150/);
  expect(model.calls[0].messages).toHaveLength(2);

  expect(await write("/pause", { from: { id: 99 } })).toMatchObject({ status: "filtered" });
  for (const [text, fields] of [
    ["/pause", { forward_origin: { type: "hidden_user" } }],
    ["/pause the music"],
    ["/pause", { entities: [{ type: "blockquote", offset: 0, length: 6 }] }],
    ["/new\nold", { entities: [{ type: "expandable_blockquote", offset: 0, length: 8 }] }],
    ["what is this?", { reply_to_message: { message_id: 1, text: "/pause", from: { id: TELEGRAM_OWNER } } }],
  ]) {
    const { length } = model.calls;
    await write(text, fields);
    await until(() => model.calls.length > length);
  }
  expect(await rouse.api("GET", "/api/status")).toMatchObject({ paused: false });
  expect(model.calls.at(-2).text).toContain("> /new\n> old");

  script.answer = () => new Response("no such thing", { status: 400 });
  expect(await ask("break", /could not/)).toMatch(/^Rouse could not answer "break" \(.*400.*Send \/retry/);
  script.answer = () => "mended";
  expect(await ask("/retry", /trying/)).toBe('Rouse is trying "break" again.');
  await posted(/^mended/);
});

test("with threads, commands and notices treat the chat as one, whatever its sessions", async () => {
  const { rouse, model, script, write, ask, posted, shown, deliver, update } = await startChat({
    phone: { threads: true },
    alertTo: ["phone"],
    cron: [{ id: "news", schedule: "0 8 1 1 *", message: "News", sessionId: "news", replyTo: "phone" }],
  });
  await rouse.cli(["cron", "trigger", "news"]);
  await posted(/^Re: .*News/s);
  await rouse.advance(1000);
  const reply = (text) => write(text, { reply_to_message: { message_id: 1, text: "News" } });
  /** The posts that `act` leads to. */
  async function postsOf(act) {
    const { length } = shown();
    await act();
    await rouse.advance(2000);
    return shown().slice(length);
  }

  script.answer = () => never;
  await rouse.api("POST", "/api/sessions/program/messages", { text: "not from the chat" });
  await reply("tell me more");
  await until(() => model.calls.length === 3);
  expect(await ask("/status")).toMatch(/no answer yet:\n- "tell me more"\n\n/);
  expect(await ask("/stop")).toMatch(/^Stopped "tell me more"/);
  expect((await rouse.cli(["send", "--session", "program", "/stop"])).stdout).toContain('Stopped "not from the chat"');

  const both = await postsOf(async () => {
    await write("here");
    await reply("there");
    await write("/stop");
  });
  expect(both.map((text) => text.split("\n")[0]).sort()).toEqual(['Stopped "here".', 'Stopped "there".']);

  script.answer = () => new Response("", { status: 502 });
  for (const _outage of [1, 2]) {
    const lines = await postsOf(async () => {
      await write("here");
      await reply("there");
      for (const ms of [1000, 10_000, 10_000]) await rouse.advance(ms);
    });
    expect(lines).toEqual([expect.stringContaining("is not answering")]);
    await postsOf(() => write("/stop"));
  }

  script.answer = () => new Response("no such thing", { status: 400 });
  await rouse.advance(300_000);
  expect(await postsOf(() => write("older"))).toEqual([expect.stringMatching(/^Rouse could not answer "older"/)]);
  expect(await postsOf(() => reply("break"))).toEqual([expect.stringMatching(/^Rouse could not answer "break"/)]);
  script.answer = () => "mended";
  const retry = await update({ text: "/retry" });
  expect((await postsOf(() => deliver(retry))).sort()).toEqual(['Rouse is trying "break" again.', "mended"]);
  expect(await postsOf(() => deliver(retry))).toEqual([]);
  expect(shown().filter((text) => text.includes("nothing to"))).toEqual([]);
});
