import { expect } from "vitest";
import { CHANNELS, CRON_PERIOD, START } from "./scenario.ts";

const unique = (list) => [...new Set(list)];
const idsOf = (list) => list.map(({ id }) => id);

export function checkPromises({ acknowledged, expected, messages, calls, events, stats, problems, calmFrom, end }) {
  expect(acknowledged, "every sender gets through in the end").toHaveLength(expected);
  expect(idsOf(messages), "one id, one message").toEqual(unique(idsOf(messages)));
  expect(
    messages.filter(({ endedAt }) => !endedAt),
    "every message ends",
  ).toEqual([]);
  expect(
    messages.filter(({ status, error }) => status === "dead" && !error),
    "a death has a cause",
  ).toEqual([]);
  expect(idsOf(calls.filter(({ overlaps }) => overlaps)), "one call at a time").toEqual([]);

  for (const session of unique(acknowledged.map(({ session }) => session))) {
    const sent = idsOf(acknowledged.filter((message) => message.session === session));
    const held = messages.filter(({ chatId }) => chatId === session);
    expect(idsOf(held), "a 200 means stored").toEqual(sent);
    for (const to of ["agent", ...CHANNELS]) {
      const made = calls.filter((call) => call.session === session && call.to === to);
      const places = made.map(({ id }) => sent.indexOf(id));
      expect(places, `${session} reaches ${to} in order`).toEqual([...places].sort((a, b) => a - b));
      const arrived = made.filter(({ ok }) => ok).flatMap(({ text }) => text.split("\n\n"));
      const done = idsOf(held.filter(({ status }) => status === "done"));
      expect(
        done.filter((id) => !arrived.includes(id)),
        `done means that it reached ${to}`,
      ).toEqual([]);
    }
  }

  for (const [index, call] of calls.entries()) {
    const earlier = calls.slice(0, index).filter(({ id }) => id === call.id);
    const repeats = earlier.filter(({ to, ok, recorded }) => to === call.to && ok && recorded);
    expect(idsOf(repeats), "only a call that was cut off is repeated").toEqual([]);
    if (call.to === "agent")
      expect(idsOf(earlier.filter(({ to }) => to !== "agent")), "no turn after a send").toEqual([]);
  }

  const endings = events.filter(({ name }) => name.startsWith("message:"));
  expect(endings.map(({ name, data }) => `${data.messageId} ${name}`).sort(), "one event for each message").toEqual(
    messages.map(({ id, status }) => `${id} message:${status}`).sort(),
  );
  expect(
    Object.values(stats.events).reduce((sum, { times }) => sum + times, 0),
    "stats count each event",
  ).toBe(events.length);
  expect(
    idsOf(messages.filter(({ trigger }) => trigger === "event:deaths")),
    "a trigger fires once for each event",
  ).toEqual(events.filter(({ name }) => name === "message:dead").map(({ id }) => `event:deaths:${id}`));
  expect(
    problems.filter(({ kind }) => kind !== "dead"),
    "problems close",
  ).toEqual([]);
  if (messages.some(({ status, trigger }) => status === "dead" && trigger !== "alert")) {
    expect(
      messages.filter(({ trigger }) => trigger === "alert"),
      "a death raises an alert",
    ).not.toEqual([]);
  }

  const runs = messages.filter(({ trigger }) => trigger === "cron:job").map(({ id }) => Number(id.split(":")[2]));
  expect(
    runs.filter((time) => time % CRON_PERIOD || time < START),
    "a job runs only for its times",
  ).toEqual([]);
  for (let time = Math.ceil(calmFrom / CRON_PERIOD) * CRON_PERIOD; time < end; time += CRON_PERIOD) {
    expect(runs, "a job runs at each of its times in the calm").toContain(time);
  }
}
