import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../src/lib/time.ts";
import { scriptedModel } from "../../stand-ins/model.ts";
import { until } from "../../support/rouse.ts";
import { hourly, ids, jobs, runAt, start } from "./support.ts";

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
