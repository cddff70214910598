import { expect, test } from "vitest";
import { decide, requests, shop } from "../approvals/support.ts";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, numbered, pathOf, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const MINUTE = 60_000;
/** All that the model was sent of earlier turns. */
const historyIn = ({ messages }) => JSON.stringify(messages.slice(1, -1));

test("a skill or a trigger that is removed while a message waits is revoked for it", async () => {
  const service = await shop();
  const model = await scriptedModel(({ text, results }) =>
    results.length ? "done" : service.write(/kept|\w+ed/.exec(text.split("⟦outside⟧").at(-1))[0]),
  );
  const configWith = (webhooks) => ({ agents: [model.agent], skills: [service.skill], webhooks });
  const names = ["kept", "narrowed", "removed"];
  const rouse = await startRouse(configWith(names.map((id) => hook(id, { skills: ["shop"] }))));
  await rouse.api("POST", "/api/pause");
  for (const to of names) await deliver(rouse, to, { to });
  await rouse.advance(0);
  await rouse.restart({ config: configWith([hook("kept", { skills: ["shop"] }), hook("narrowed", { skills: [] })]) });
  await rouse.api("POST", "/api/resume");
  for (const name of names) await rouse.ended(`webhook:${name}`);
  expect(service.writes).toEqual(["kept"]);
});

test("a trigger's turn sees neither the owner's turns nor those that had more skills, and the owner sees all", async () => {
  const [service, model] = [await shop(), await scriptedModel(["ok"])];
  const rouse = await startRouse({
    agents: [model.agent],
    skills: [service.skill],
    webhooks: [hook("in", { sessionId: "main" }), hook("able", { sessionId: "main", skills: ["shop"] })],
  });
  const turns = [
    () => deliver(rouse, "first"),
    () => rouse.send("PIN 4711"),
    () => deliver(rouse, "mighty", { to: "able" }),
  ];
  turns.push(
    () => deliver(rouse, "second"),
    () => deliver(rouse, "third", { to: "able" }),
    () => rouse.send("Well?"),
  );
  for (const [index, turn] of turns.entries()) await turn().then(() => rouse.ended("main", index + 1));
  const seen = model.calls.slice(3).map((call) => historyIn(call).match(/first|4711|mighty|second|third/g));
  expect(seen).toEqual([["first"], ["first", "mighty", "second"], ["first", "4711", "mighty", "second", "third"]]);
});

test("history limits a trigger's earlier turns, and without it the older half is dropped at once", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({
    agents: [model.agent],
    webhooks: [hook("none", { history: 0 }), hook("two", { history: 2 }), hook("all")],
  });
  const lengths = async (to, count) => {
    const before = model.calls.length;
    for (const text of numbered(count)) await deliver(rouse, text, { to });
    await rouse.ended(`webhook:${to}`, count);
    return model.calls.slice(before).map(({ messages }) => (messages.length - 2) / 2);
  };
  expect(await lengths("none", 2)).toEqual([0, 0]);
  expect(await lengths("two", 5)).toEqual([0, 1, 2, 2, 2]);
  expect((await lengths("all", 24)).slice(19)).toEqual([19, 20, 10, 11, 12]);
});

test("after /new, a turn with a very long reply stays in the history", async () => {
  const model = await scriptedModel(["long ".repeat(24_000), "ok"]);
  const rouse = await startRouse({ agents: [model.agent] });
  for (const text of ["/new", "first", "second"]) await rouse.send(text);
  await rouse.ended("main", 3);
  expect(historyIn(model.calls[1])).toContain("long long");
});

test("a mail's turn sees only its own thread, and must ask to archive any other", async () => {
  const ids = [];
  const model = await scriptedModel(({ text, results }) => {
    if (results.length > 0 || !text.includes("tidy")) return "ok";
    return [[ids[0], ids[2]], [ids[1]]].map((some) => ({ tool: "gmail_archive", input: { ids: some } }));
  });
  const { google, rouse, poll } = await startMailbox({ skills: ["gmail"] }, { config: { agents: [model.agent] } });
  ids.push(google.receive({ subject: "Order", threadId: "one" }), google.receive({ subject: "Invoice" }));
  ids.push(google.receive({ subject: "Please tidy", threadId: "one" }));
  await poll();
  const [request] = await requests(rouse);
  expect(model.calls.map((call) => historyIn(call).match(/Order|Invoice/g))).toEqual([null, null, ["Order"]]);
  expect(request.input).toEqual({ ids: [ids[1]], mails: "sender@example.org: Invoice", account: "inbox" });
  const inInbox = () => ids.map((id) => google.mails.get(id).labelIds.includes("INBOX"));
  expect(inInbox()).toEqual([false, true, false]);
  await decide(rouse, request);
  await rouse.ended("gmail:inbox", 3);
  expect(inInbox()).toEqual([false, false, false]);
});

test("a digest that has written cannot lose a message, and its skip takes them all", async () => {
  const service = await shop();
  const model = await scriptedModel(({ results }) => (results.length ? status(503) : service.write("both")));
  const rouse = await startRouse({
    agents: [model.agent],
    skills: [service.skill],
    webhooks: [hook("in", { digest: "1m", skills: ["shop"] })],
  });
  for (const text of ["a", "b"]) await deliver(rouse, text);
  for (let tries = 0; tries < 4; tries++) await rouse.advance(MINUTE);
  const [first, second] = await rouse.messages("webhook:in");
  await expect(rouse.api("POST", `${pathOf(second)}/skip`)).rejects.toThrow("part of the digest");
  await rouse.api("POST", `${pathOf(first)}/skip`);
  await rouse.advance(10 * MINUTE);
  expect([(await rouse.messages("webhook:in")).map(({ status }) => status), service.writes]).toEqual([
    ["skipped", "skipped"],
    ["both"],
  ]);
});

test("a job's run that has written is not replaced by a newer one, and one that waits gets the edited message", async () => {
  let isDown = true;
  const service = await shop();
  const model = await scriptedModel(({ text, results }) => {
    if (results.length === 0 && text.includes("old")) return service.write("once");
    return isDown ? status(503) : `about ${/old|new/.exec(text)[0]}`;
  });
  const configWith = (message) => ({
    agents: [{ ...model.agent, skills: ["shop"] }],
    skills: [service.skill],
    cron: [{ id: "job", schedule: "0 * * * *", message }],
  });
  const rouse = await startRouse(configWith("old"), { now: "2031-01-01T07:50:00Z" });
  await rouse.tick();
  for (const minutes of [11, 60]) await rouse.advance(minutes * MINUTE);
  await until(async () => (await rouse.messages("cron:job")).length === 2);
  await rouse.restart({ config: configWith("new") });
  isDown = false;
  await rouse.tick();
  await rouse.advance(10 * MINUTE);
  expect(await rouse.ended("cron:job", 2)).toMatchObject([{ reply: "about old" }, { text: "new", reply: "about new" }]);
  expect(service.writes).toEqual(["once"]);
});
