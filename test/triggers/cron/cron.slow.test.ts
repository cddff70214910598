import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/lib/time.ts";
import { until } from "../../support/rouse.ts";
import { hourly, ids, jobs, runAt, start } from "./support.ts";

describe("runs", () => {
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
});
