import { join } from "node:path";
import { expect, test } from "vitest";
import { ics, vevent } from "../../stand-ins/calendar.ts";
import { debianProgram, freeAddress, startPeer } from "../../support/peers.ts";
import { startRouse, tempDir } from "../../support/rouse.ts";

const LIBRARIES = ["radicale", "vobject", "dateutil", "defusedxml", "passlib", "tz", "six", "pkg-resources"];

test("meetings in a real Radicale wake at their latest times, also while it is down", async () => {
  const packages = LIBRARIES.map((name) => `python3-${name}`);
  const { path, cwd } = debianProgram("radicale", "/usr/share/radicale", packages);
  const [address, home] = [await freeAddress(), tempDir()];
  const args = ["--config", "", "--server-hosts", address, "--auth-type", "none", "--storage-filesystem-folder", home];
  const env = { HOME: home, PYTHONPATH: join(cwd, "usr/lib/python3/dist-packages") };
  const radicale = await startPeer(path, args, `http://${address}/.web/`, { env });
  const dav = async (method, name, body) => {
    const headers = { authorization: `Basic ${btoa("me:made-up-password")}` };
    expect((await fetch(`http://${address}/me/cal/${name}`, { method, headers, body })).ok).toBe(true);
  };
  const berlin = (time) => `;TZID=Europe/Berlin:203003${time}00`;
  const series = vevent("Standup", berlin("29T0900"), "RRULE:FREQ=DAILY");
  await dav("MKCALENDAR", "");
  await dav("PUT", "standup.ics", ics(series));
  await dav("PUT", "lunch.ics", ics(vevent("Lunch", berlin("30T1200"))));

  const url = `http://me:made-up-password@${address}/me/cal/`;
  const watches = [{ id: "cal", type: "calendar", url, before: "15m", messageTemplate: "{item.title} {item.start}" }];
  const rouse = await startRouse({ timezone: "Europe/Berlin", watches }, { now: "2030-03-30T07:00:00Z" });
  const textsAt = async (time) => {
    await rouse.advance(Date.parse(`2030-03-${time}:01Z`) - (await rouse.now()));
    return (await rouse.messages("watch:cal")).map(({ text }) => text);
  };
  expect(await rouse.api("POST", "/api/watches/cal/check")).toEqual({ found: 0 });
  const moved = vevent("Später", berlin("30T1000"), "UID:Standup", `RECURRENCE-ID${berlin("30T0900")}`);
  await dav("PUT", "standup.ics", ics(series, moved));
  await dav("DELETE", "lunch.ics");
  expect(await textsAt("30T07:45")).toEqual([]);
  expect(await textsAt("30T08:45")).toEqual(["Später 2030-03-30T10:00:00+01:00"]);
  expect(await textsAt("30T10:45")).toHaveLength(1);
  radicale.kill();
  // The clocks have gone forward.
  expect((await textsAt("31T06:45")).slice(1)).toEqual(["Standup 2030-03-31T09:00:00+02:00"]);
});
