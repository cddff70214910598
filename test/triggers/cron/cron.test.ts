import { describe, expect, test } from "vitest";
import { scriptedModel } from "../../stand-ins/model.ts";
import { startRouse, until } from "../../support/rouse.ts";

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
/** Half an hour before `hourly` is due. */
const now = "2031-01-01T07:30:00Z";
const hourly = { id: "hourly", schedule: "0 * * * *", message: "Check." };
const runAt = (time, job = "hourly") => `cron:${job}:${Date.parse(`2031-01-01T${time}Z`)}`;
const ids = async (rouse, job = "hourly") => (await rouse.messages(`cron:${job}`)).map(({ id }) => id);
const jobs = async (rouse) =>
  Object.fromEntries((await rouse.api("GET", "/api/cron")).jobs.map((job) => [job.id, job]));

async function start(config, options = {}) {
  const rouse = await startRouse(config, { now, ...options });
  await rouse.tick();
  return rouse;
}

describe("runs", () => {
  test("a job fires once with the alarm alone, with the tick alone, and with both", async () => {
    const rouse = await start({ cron: [hourly] });
    await rouse.advance(30 * MINUTE);
    expect(await rouse.ended("cron:hourly")).toMatchObject([
      { id: runAt("08:00"), channel: "internal:cron", peerId: "system", chatId: "cron:hourly", reply: "Check." },
    ]);

    await Promise.all([rouse.advance(HOUR), rouse.tick(), rouse.tick(), rouse.tick()]);
    await rouse.ended("cron:hourly", 2);

    await rouse.faults({ alarms: "lost" });
    await rouse.advance(HOUR);
    expect(await ids(rouse)).toHaveLength(2);
    await Promise.all([rouse.tick(), rouse.tick()]);
    expect(await ids(rouse)).toEqual([runAt("08:00"), runAt("09:00"), runAt("10:00")]);
    expect(await rouse.usage()).toMatchObject({ kvReads: 0, kvWrites: 0 });
    const { raw } = await rouse.api("GET", `/api/sessions/cron:hourly/messages/${runAt("08:00")}`);
    expect(raw).toEqual({ triggerType: "cron", jobId: "hourly" });
  });

  test("after downtime a job runs once for its latest time, and a skipping job only within 90 s", async () => {
    const skipping = { ...hourly, id: "skipping", missed: "skip" };
    const once = { id: "once", at: "2031-01-01T17:00", timezone: "Asia/Shanghai", message: "Once." };
    const past = { id: "past", at: "2030-01-01", message: "Never." };
    const rouse = await start({ cron: [hourly, skipping, once, past] });
    await rouse.restart();
    await rouse.advance(5 * HOUR);
    await rouse.tick();
    expect(await ids(rouse)).toEqual([runAt("12:00")]);
    expect(await ids(rouse, "once")).toEqual([runAt("09:00", "once")]);
    expect(await ids(rouse, "skipping")).toEqual([]);
    expect(await ids(rouse, "past")).toEqual([]);

    await rouse.advance(30 * MINUTE + 20 * SECOND);
    await rouse.tick();
    expect(await ids(rouse, "skipping")).toEqual([runAt("13:00", "skipping")]);
    expect(await ids(rouse, "once")).toHaveLength(1);
    expect((await jobs(rouse)).once.nextRun).toBeNull();
  });

  test("a newer run replaces one that waits, but not one that runs or was asked for by hand", async () => {
    let release: (reply: string) => void;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const model = await scriptedModel([() => held, "Done."]);
    const rouse = await start({ cron: [{ ...hourly, schedule: "* * * * *" }], agents: [model.agent] });
    const nextMinute = async () => {
      await rouse.advance(MINUTE, { hanging: ["Session cron:hourly"] });
      await rouse.tick();
    };
    await nextMinute();
    await until(() => model.calls.length === 1);
    await nextMinute();
    await rouse.api("POST", "/api/cron/hourly/trigger");
    await nextMinute();
    release("Done.");
    const messages = await rouse.ended("cron:hourly", 4);
    expect(messages.map(({ status }) => status)).toEqual(["done", "skipped", "done", "done"]);
    expect(messages[2].id).toMatch(/^cron:hourly:manual:[\da-f-]{36}$/);
  });

  test("a session that refuses holds up no other job, and gets its run later", async () => {
    const refused = { ...hourly, id: "refused", missed: "skip" };
    const rouse = await start({ cron: [refused, hourly] }, { entry: "test/stand-ins/refusing-session.ts" });
    const problems = async () => (await rouse.api("GET", "/api/status")).problems.map(({ subject }) => subject);
    await rouse.advance(30 * MINUTE);
    await rouse.ended("cron:hourly");
    await until(async () => (await problems()).includes("cron:refused"));
    expect(await ids(rouse, "refused")).toEqual([]);

    await rouse.restart();
    await rouse.advance(20 * MINUTE);
    expect(await rouse.ended("cron:refused")).toMatchObject([{ id: runAt("08:00", "refused"), status: "done" }]);
    await until(async () => (await problems()).length === 0);
  });

  test("a run outlasts a failure of the scheduler's own storage", async () => {
    const rouse = await start({ cron: [hourly] });
    await rouse.faults({ storage: "Scheduler" });
    await rouse.advance(30 * MINUTE);
    await rouse.faults({});
    await rouse.advance(MINUTE);
    expect(await rouse.ended("cron:hourly")).toMatchObject([{ id: runAt("08:00") }]);
  });

  test("the hour that New York repeats runs a fixed job once, and an hourly one twice", async () => {
    const fixed = { ...hourly, id: "fixed", schedule: "0 1 * * *" };
    const rouse = await start({ timezone: "America/New_York", cron: [hourly, fixed] }, { now: "2031-11-02T04:30Z" });
    for (const count of [1, 2]) {
      await rouse.advance(HOUR);
      await rouse.ended("cron:hourly", count);
    }
    expect(await ids(rouse, "fixed")).toEqual([`cron:fixed:${Date.parse("2031-11-02T05:00Z")}`]);
    expect((await jobs(rouse)).fixed.nextRun).toBe("2031-11-03T06:00:00.000Z");
  });
});

describe("changes", () => {
  test("commands survive a deploy, until the file's own `enabled` changes", async () => {
    const rouse = await start({ cron: [hourly, { ...hourly, id: "dropped" }] });
    await rouse.api("PATCH", "/api/cron/hourly", { enabled: false });
    await rouse.api("POST", "/api/cron", { id: "added", schedule: "0 8 2 * *", message: "${ROUSE_TOKEN} {payload}" });

    await rouse.restart({ config: { timezone: "Asia/Tokyo", cron: [{ ...hourly, message: "New." }] } });
    const deployed = await jobs(rouse);
    expect(Object.keys(deployed)).toEqual(["hourly", "added"]);
    expect(deployed.hourly).toMatchObject({ enabled: false, nextRun: null, message: "New.", source: "config" });
    expect(deployed.added).toMatchObject({ nextRun: "2031-01-01T23:00:00.000Z", source: "api" });
    await rouse.advance(DAY);
    expect(await rouse.ended("cron:added")).toMatchObject([{ reply: "${ROUSE_TOKEN} {payload}" }]);

    for (const enabled of [false, true]) {
      await rouse.restart({ config: { cron: [{ ...hourly, enabled }] } });
      await rouse.tick();
    }
    expect((await jobs(rouse)).hourly).toMatchObject({ enabled: true, nextRun: "2031-01-02T08:00:00.000Z" });
    expect(await ids(rouse)).toEqual([]);
  });

  test("a job can be timed anew, and each mistake gets its cause and changes nothing", async () => {
    const rouse = await start({ cron: [hourly] });
    const job = { ...hourly, id: "größe" };
    const path = `/api/cron/${encodeURIComponent(job.id)}`;
    await rouse.api("POST", "/api/cron", job);
    const changed = await rouse.api("PATCH", path, { at: "2031-06-01", timezone: "Asia/Tokyo" });
    expect(changed).toMatchObject({ schedule: null, nextRun: "2031-05-31T15:00:00.000Z", message: "Check." });

    const before = await jobs(rouse);
    const fresh = { ...hourly, id: "new" };
    for (const [method, to, body, answer] of [
      ["POST", "/api/cron", job, /409 .*already a job/],
      ["POST", "/api/cron", { ...fresh, schedule: "61 * * * *" }, /400 .*outside 0-59/],
      ["POST", "/api/cron", { ...fresh, at: "2040-01-01" }, /400 .*not both/],
      ["POST", "/api/cron", { ...fresh, schedule: undefined, at: "2020-01-01" }, /400 .*has passed/],
      ["POST", "/api/cron", { ...fresh, timezone: "Mars/Olympus" }, /400 .*time zone/],
      ["POST", "/api/cron", { ...fresh, agent: "relais" }, /400 .*unknown agent.*relay/],
      ["POST", "/api/cron", { ...fresh, replyTo: "slack" }, /400 .*unknown channel/],
      ["POST", "/api/cron", { ...fresh, by: { agent: "relay" } }, /400 .*unknown key/],
      ["POST", "/api/cron", null, /400 .*JSON object/],
      ["PATCH", path, { enabled: "no" }, /400 .*true or false/],
      ["PATCH", path, { id: "other" }, /409 .*cannot change/],
      ["PATCH", "/api/cron/hourly", { message: "x" }, /409 .*openclaw.json/],
      ["DELETE", "/api/cron/hourly", undefined, /409 .*cron disable hourly/],
      ["POST", "/api/cron/__proto__/trigger", undefined, /404 .*no job/],
      ["GET", "/api/cron/next?schedule=soon", undefined, /400 .*5 fields/],
      ["GET", "/api/cron/next?schedule=@daily&count=1e9", undefined, /400 .*1 to 1000/],
    ]) {
      await expect(rouse.api(method, to, body)).rejects.toThrow(answer);
    }
    expect(await jobs(rouse)).toEqual(before);
  });
});
