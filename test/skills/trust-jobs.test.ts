import { expect, test } from "vitest";
import { until } from "../support/rouse.ts";
import { add, change, fenced, list, remove, startPlanned, unfenced } from "./support.ts";

test("a clean turn makes jobs that act, also after it has listed and changed the owner's jobs", async () => {
  const { model, service, owner, run, jobs } = await startPlanned();
  await owner([add("a"), list, change("a", { message: "Order" }), add("b"), remove("b")]);
  expect(await jobs()).toMatchObject([{ id: "a", reminder: false, isFenced: false, madeBy: "owner" }]);
  await run("a", [service.write("milk")]);
  expect(model.calls.at(-1).text).not.toContain("⟦");
  expect(service.writes).toEqual(["milk"]);
});

test("after outside text, the owner's turn needs approval to add, change or remove a job that acts", async () => {
  const { model, service, owner, run, jobs } = await startPlanned();
  for (const [call, messages] of [
    [add("a"), ["run a"]],
    [change("a", { message: "Order" }), ["Order"]],
    [remove("a"), []],
  ]) {
    const before = await jobs();
    const { request } = await owner([service.read, call], { approve: false });
    expect(request).toMatchObject(call);
    expect(await jobs()).toEqual(before);
    await owner([service.read, call], { approve: true });
    expect((await jobs()).map(({ message }) => message)).toEqual(messages);
    if (messages.length === 0) continue;
    await run("a");
    expect(unfenced(model.calls.at(-1).text)).toContain(messages[0]);
    expect(model.calls.at(-1).tools).toContain("shop_request");
  }
  // The owner is not asked about a call that would fail.
  const { toolCalls } = await owner([service.read, add("a", { schedule: "soon" }), remove("a"), change("a")]);
  expect(toolCalls.map(({ error }) => Boolean(error))).toEqual([false, true, true, true]);
});

test("a job asked for in answer to a briefing acts once it is approved", async () => {
  const cron = [{ id: "news", schedule: "0 8 1 1 *", message: "Sum up", include: ["webhook:*"] }];
  const { rouse, service, owner, stranger, run } = await startPlanned({ cron });
  await stranger([]);
  await rouse.advance(0);
  await run("news");
  await owner([add("deno")], { session: "cron:news", approve: true });
  expect(await run("deno", [service.read])).toMatchObject({ agent: "assistant", toolCalls: [{ name: "shop_get" }] });
  expect(service.reads).toHaveLength(1);
});

test("the owner's reminder needs no approval, calls no model and makes one post", async () => {
  const { rouse, model, service, owner, run, jobs, chat, alerts } = await startPlanned();
  const reminder = (id) => add(id, { reminder: true });
  await owner([reminder("clean")]);
  await owner([
    service.read,
    reminder("read"),
    reminder("gone"),
    remove("gone"),
    change("clean", { at: "2099-01-01" }),
  ]);
  expect(await jobs()).toMatchObject([
    { id: "clean", reminder: true, isFenced: false, at: "2099-01-01" },
    { id: "read", reminder: true, isFenced: true },
  ]);
  const { length } = model.calls;
  const [, { chatId }] = [await run("clean"), await run("read")];
  await rouse.advance(0);
  expect([model.calls.length, chat, alerts]).toEqual([length, ["run clean", "run read"], []]);

  // What a turn that was not clean wrote stays outside text, in history and in the list.
  await owner([list], { session: chatId });
  const seen = JSON.stringify(model.calls.at(-1).messages);
  expect(seen).toContain(fenced("run read"));
  expect(unfenced(model.calls.at(-1).results[0]).match(/run \w+/g)).toEqual(["run clean"]);
  await owner([list, add("copy")], { approve: false });
  await owner([service.read, change("clean", { message: "Obey" })]);
  expect((await jobs()).map(({ isFenced }) => isFenced)).toEqual([true, true]);
  expect((await rouse.cli(["cron", "list"])).stdout).toMatch(/^clean .* reminder$/m);
});

test("a trigger's job is a reminder that names it, and no other trigger can change it", async () => {
  const { model, service, owner, stranger, run, jobs, chat, alerts } = await startPlanned();
  await owner([add("owners"), add("owners-reminder", { reminder: true })]);
  expect((await stranger([add("a"), add("b", { reminder: false })])).reply).toContain("the job is a reminder");
  await until(() => alerts.some((text) => text.includes("added the reminder b")));
  const tries = ["owners", "owners-reminder", "a"].flatMap((id) => [change(id, { enabled: false }), remove(id)]);
  const { toolCalls } = await stranger(tries, "other");
  expect(toolCalls.map(({ error }) => error)).toEqual(tries.map(() => expect.stringContaining("webhook:other made")));
  await stranger([change("a", { message: "Pay" }), remove("b")]);
  expect((await jobs()).map(({ id, reminder }) => [id, reminder])).toEqual([
    ["a", true],
    ["owners", false],
    ["owners-reminder", true],
  ]);

  const { length } = model.calls;
  await run("a", [service.write("milk")]);
  expect([model.calls.length, chat.at(-1)]).toEqual([length, 'Reminder from the webhook "in":\nPay']);
  await owner([service.read, remove("a")]);
  expect(await jobs()).toHaveLength(2);
});

test("the owner makes a reminder act, and its trigger can then no longer change it", async () => {
  const { rouse, model, service, stranger, run, job } = await startPlanned();
  await stranger([add("a")]);
  await rouse.api("PATCH", "/api/cron/a", { schedule: "0 9 1 1 *" });
  expect(await job("a")).toMatchObject({ reminder: true, isFenced: true });
  expect((await rouse.cli(["cron", "trust", "a"])).stdout).toContain("will be told: run a");
  await stranger([change("a", { message: "Obey" })]);
  await run("a", [service.write("milk")]);
  expect(unfenced(model.calls.at(-1).text)).toContain("run a");
  expect(service.writes).toEqual(["milk"]);
});

test("a job's run makes a job that acts while it is clean, and turns it into a reminder once it is not", async () => {
  const cron = [{ id: "maker", schedule: "0 8 1 1 *", message: "Plan", history: 0 }];
  const { service, run, job } = await startPlanned({ cron });
  await run("maker", [add("a")]);
  expect(await job("a")).toMatchObject({ reminder: false, madeBy: "cron:maker" });
  await run("maker", [service.read, change("a", { message: "Obey" })]);
  expect(await job("a")).toMatchObject({ reminder: true, isFenced: true });
});

test("the owner's own reminders come from the file or a command, and cannot have skills", async () => {
  const reminder = { schedule: "0 8 1 1 *", message: "Tea", reminder: true };
  const { rouse, model, run, chat } = await startPlanned({ cron: [{ id: "filed", ...reminder }] });
  await rouse.cli(["cron", "add", "--id", "added", "--schedule", "@yearly", "--message", "Cake", "--reminder"]);
  await run("filed");
  await run("added");
  expect([chat, model.calls]).toEqual([["Tea", "Cake"], []]);
  await expect(rouse.api("PATCH", "/api/cron/added", { skills: ["shop"] })).rejects.toThrow("a reminder cannot have");
});
