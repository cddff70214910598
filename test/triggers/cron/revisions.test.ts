import { expect, test } from "vitest";
import { requests, startAsking } from "../../approvals/support.ts";
import { scriptedModel } from "../../stand-ins/model.ts";
import { gate, receiver, status } from "../../support/receiver.ts";
import { startRouse, until } from "../../support/rouse.ts";

const HOUR = 3_600_000;
const now = "2031-01-01T07:30:00Z";
const job = (id, more) => ({ id, schedule: "0 8 * * *", message: id, sessionId: "main", ...more });
const outcomes = async (rouse, count) =>
  (await rouse.ended("main", count)).map(({ text, status }) => `${text} ${status}`).sort();

test("a scheduled run that waits is skipped with its job; one started by hand, or of a one-time job, goes on", async () => {
  const busy = gate();
  const model = await scriptedModel(() => busy.opened.then(() => "ok"));
  const rouse = await startRouse(
    { agents: [{ ...model.agent, timeout: "15m" }], cron: [job("paused"), job("kept")] },
    { now },
  );
  await rouse.api("POST", "/api/cron", job("removed"));
  await rouse.api("POST", "/api/cron", job("once", { schedule: undefined, at: "2031-01-01T08:00" }));
  await rouse.send("ahead");
  await until(() => model.calls.length === 1);
  await rouse.advance(HOUR, { hanging: ["Session main"] });
  await rouse.api("POST", "/api/cron/paused/trigger");

  await rouse.api("PATCH", "/api/cron/paused", { enabled: false });
  await rouse.api("PATCH", "/api/cron/paused", { enabled: true });
  for (const id of ["removed", "once"]) await rouse.api("DELETE", `/api/cron/${id}`);
  busy.open();
  expect(await outcomes(rouse, 6)).toEqual([
    "ahead done",
    "kept done",
    "once done",
    "paused done",
    "paused skipped",
    "removed skipped",
  ]);
  expect(model.calls).toHaveLength(4);
});

test("a run whose job a deploy drops reaches no model, even before the next tick", async () => {
  const [down, up] = [await scriptedModel([() => status(503)]), await scriptedModel(["ok"])];
  const rouse = await startRouse({ agents: [down.agent], cron: [job("gone"), job("off"), job("kept")] }, { now });
  await rouse.tick();
  await rouse.advance(HOUR);
  await rouse.restart({ config: { agents: [up.agent], cron: [job("off", { enabled: false }), job("kept")] } });
  await rouse.advance(HOUR);
  expect(await outcomes(rouse, 3)).toEqual(["gone skipped", "kept done", "off skipped"]);
  expect(up.calls).toHaveLength(1);
});

test("all that a job has made follows it to another agent and channel", async () => {
  const model = await scriptedModel(["one", "two", () => status(400), () => status(401)]);
  const [broken, mended] = [await receiver("a", () => status(401)), await receiver("b")];
  const rouse = await startRouse(
    { alertTo: [], agents: [model.agent], channels: [broken.channel, mended.channel] },
    { now },
  );
  await rouse.api("POST", "/api/cron", job("moved", { agent: "assistant", replyTo: "a" }));
  for (let runs = 0; runs < 4; runs++) await rouse.api("POST", "/api/cron/moved/trigger");
  await rouse.advance(HOUR);
  await rouse.api("PATCH", "/api/cron/moved", { agent: "relay", replyTo: "b" });
  await rouse.api("POST", "/api/messages/retry", { status: "dead" });
  await until(() => mended.texts.length === 5);
  expect(mended.texts).toEqual(["one", "two", "moved", "moved", "moved"]);
});

test("a run that waits takes its job's new message and skills, and loses its skills with the job", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["cron"] }] }, { now });
  await rouse.api("POST", "/api/pause");
  for (const id of ["kept", "edited", "narrowed", "removed"]) {
    await rouse.api("POST", "/api/cron", job(id));
    await rouse.api("POST", `/api/cron/${id}/trigger`);
  }
  await rouse.api("PATCH", "/api/cron/edited", { message: "anew" });
  await rouse.api("PATCH", "/api/cron/narrowed", { skills: [] });
  await rouse.api("DELETE", "/api/cron/removed");
  await rouse.api("POST", "/api/resume");
  await rouse.ended("main", 4);
  expect(model.calls.map(({ text, tools }) => [text.split("\n").at(-1), tools.length > 0])).toEqual([
    ["kept", true],
    ["anew", true],
    ["narrowed", false],
    ["removed", false],
  ]);
});

test("disabling or removing a job withdraws its requests for approval", async () => {
  const { rouse, service, config } = await startAsking({ cron: [job("filed")] }, {}, { now });
  for (const id of ["disabled", "removed"]) await rouse.api("POST", "/api/cron", job(id));
  for (const id of ["filed", "disabled", "removed"]) await rouse.api("POST", `/api/cron/${id}/trigger`);
  await requests(rouse, 3);
  await rouse.api("PATCH", "/api/cron/disabled", { enabled: false });
  await requests(rouse, 2);
  await rouse.api("DELETE", "/api/cron/removed");
  await requests(rouse, 1);
  await rouse.restart({ config: { ...config, cron: [] } });
  await rouse.tick();
  await requests(rouse, 0);
  expect(await outcomes(rouse, 3)).toEqual(["disabled skipped", "filed skipped", "removed skipped"]);
  expect(service.writes).toEqual([]);
});

test("a withdrawal that a restart cuts off is made afterwards", async () => {
  const { rouse } = await startAsking({ cron: [job("filed")] }, {}, { now });
  await rouse.api("POST", "/api/cron/filed/trigger");
  await requests(rouse);
  await rouse.faults({ held: "revise" });
  const disabling = rouse.api("PATCH", "/api/cron/filed", { enabled: false }).catch(() => {});
  await until(async () => !(await rouse.api("GET", "/api/cron")).jobs[0].enabled);
  await rouse.restart();
  await disabling;
  await rouse.faults({});
  await rouse.advance(HOUR);
  expect(await outcomes(rouse, 1)).toEqual(["filed skipped"]);
});
