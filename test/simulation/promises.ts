import { expect } from "vitest";
import { CHANNELS, CRON_PERIOD, NAMES, START } from "./scenario.ts";

const unique = (list) => [...new Set(list)];
const idsOf = (list) => list.map(({ id }) => id);

const serviceOf = (channel) => (NAMES.some(({ one }) => one === channel) ? "one" : channel);

export function checkPromises(run) {
  const { acknowledged, expected, commands, messages, calls, events, stats, problems, calmFrom, end } = run;
  // A retry sends a message to the back, and with it the digest that it is part of.
  const isRetried = ({ id, session }) =>
    commands.some(
      ({ action, ...chosen }) =>
        action === "retry" &&
        (chosen.id === id ||
          chosen.session === session ||
          (session === "webhook:storm" && chosen.id?.startsWith(session))),
    );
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
  expect(
    Math.max(...calls.map(({ turnsAtOnce }) => turnsAtOnce)),
    "one place, and one more for a job",
  ).toBeLessThanOrEqual(2);

  for (const session of unique(acknowledged.map(({ session }) => session))) {
    const sent = idsOf(acknowledged.filter((message) => message.session === session));
    const held = messages.filter(({ chatId }) => chatId === session);
    const inPlace = (ids) => ids.filter((id) => !isRetried({ id, session }));
    expect(idsOf(held).sort(), "a 200 means stored").toEqual(sent);
    expect(inPlace(idsOf(held)), "messages keep their order").toEqual(inPlace(sent));
    for (const to of ["agent", ...CHANNELS]) {
      const made = calls.filter((call) => call.session === session && call.to === to);
      const places = inPlace(idsOf(made)).map((id) => sent.indexOf(id));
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
    const before = calls.slice(0, index);
    const earlier = before.filter(({ id }) => id === call.id);
    const message = messages.find(({ id }) => id === call.id);
    const succeeded = (other) => other.to === call.to && other.ok && other.recorded;
    if (call.to === "agent") {
      const repeats = earlier.filter((other) => succeeded(other) && !other.abortedAt);
      expect(idsOf(repeats), "only a turn that was cut off is repeated").toEqual([]);
      expect(idsOf(earlier.filter(({ to }) => to !== "agent")), "no turn after a send").toEqual([]);
      const paid = [...earlier, call].filter(({ recorded }) => recorded);
      expect(message.tokens, `the tokens of ${call.id} are on record`).toBeGreaterThanOrEqual(paid.length);
      continue;
    }
    const texts = call.text.startsWith(call.session) ? call.text.split("\n\n") : [];
    const repeats = before.filter(
      (other) =>
        succeeded(other) && (other.id === call.id || texts.some((text) => other.text.split("\n\n").includes(text))),
    );
    expect(idsOf(repeats), "only a post that was cut off is repeated").toEqual([]);
    if (!succeeded(call)) continue;
    const sentTo = message.deliveries
      .filter(({ status }) => status === "sent")
      .map(({ channel }) => serviceOf(channel));
    expect(sentTo, `the post of ${call.id} is on record`).toContain(call.to);
    const members = messages.filter(({ id }) => texts.includes(id));
    expect(unique([message, ...members].map(({ status }) => status)), "a digest's messages end alike").toHaveLength(1);
  }

  const endings = events.filter(({ name }) => name.startsWith("message:"));
  for (const { id, chatId, status } of messages) {
    const names = endings.filter(({ data }) => data.messageId === id).map(({ name }) => name);
    const isDismissed = status === "skipped" && names[0] === "message:dead";
    expect(
      isDismissed || isRetried({ id, session: chatId }) ? names.slice(-1) : names,
      "one event for each ending",
    ).toEqual([`message:${status}`]);
  }
  for (const [trigger, totals] of Object.entries(stats.triggers)) {
    const own = messages.filter((message) => message.trigger === trigger);
    const counts = ["done", "skipped", "dead"].map((state) => [
      state,
      own.filter(({ status }) => status === state).length,
    ]);
    expect(totals, "totals count messages by their present state").toMatchObject(Object.fromEntries(counts));
  }
  const rowsOf = (list) => list.map(({ chatId, id, status, error }) => [chatId, id, status, error]).sort();
  expect(rowsOf(run.index), "the index has what the sessions have").toEqual(rowsOf(messages));
  expect(stats.unfinished, "the bus knows that nothing waits").toBe(0);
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
