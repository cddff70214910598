import { setTimeout as sleep } from "node:timers/promises";
import { alone } from "../support/cleanup.mjs";
import { deliver } from "../support/github.mjs";
import { cronDelays, dueTime, median, now, until } from "../support/measure.mjs";
import { startFloor } from "../support/peers.mjs";
import { report } from "../support/report.mjs";
import { hook, RUNTIMES, serve } from "../support/rouse.mjs";
import { startChannel } from "../support/stand-in.mjs";
import { flood } from "../support/wrk.mjs";
import { EVERY_SECOND } from "./cron.mjs";

const SECONDS = 5;

/** A late job runs once for all the seconds that it missed, so its wait counts from the first of them. */
function longestCronWait(calls) {
  const runs = calls.filter(({ body }) => body.id.startsWith("cron:"));
  return Math.max(...runs.slice(1).map(({ at }, index) => at - (dueTime(runs[index].body) + 1000)));
}

async function floodBesideCron(url, calls) {
  await until(() => cronDelays(calls).length > 0);
  const { answered } = await flood(url, SECONDS);
  const [endedAt, last] = [now(), calls.length];
  await until(() => cronDelays(calls.slice(last)).length > 0);
  return { answered, endedAt, cronMs: longestCronWait(calls) };
}

async function measure(runtime, floor) {
  const channel = await startChannel();
  const config = { webhooks: [hook("github"), hook("quiet")], cron: [EVERY_SECOND], channels: [channel.config] };
  const rouse = await serve(runtime, config);
  const repliesOf = (session) => channel.calls.filter(({ body }) => body.sessionId === session);
  const quietReplies = async (goesOn) => {
    const times = [];
    while (goesOn(times)) {
      const [sentAt, index] = [now(), repliesOf("webhook:quiet").length];
      await deliver(`${rouse.url}/webhook/quiet`);
      await until(() => repliesOf("webhook:quiet")[index]);
      times.push(repliesOf("webhook:quiet")[index].at - sentAt);
      await sleep(100);
    }
    return median(times);
  };

  const idleMs = await quietReplies(({ length }) => length < 10);
  const end = now() + SECONDS * 1000;
  const [{ answered, endedAt, cronMs }, floodedMs] = await Promise.all([
    floodBesideCron(`${rouse.url}/webhook/github`, channel.calls),
    quietReplies(() => now() < end),
  ]);
  const sent = repliesOf("webhook:github").filter(({ at }) => at <= endedAt).length;
  report(`${runtime}, a cron run's reply, worst ms`, cronMs, ["bare alarm's call", floor.cronMs]);
  report(`${runtime}, another session's reply, median ms`, floodedMs, ["when idle", idleMs]);
  report(`${runtime}, the flood's own replies sent`, sent, ["acknowledged", answered]);
}

export const heldBack = {
  title: `During a flood of ${SECONDS} s on one webhook, with the relay as agent`,
  needs: ["wrk"],
  async run() {
    const floor = await alone(async () => {
      const { url, ring } = await startFloor();
      return floodBesideCron(url, await ring());
    });
    for (const runtime of RUNTIMES) await alone(() => measure(runtime, floor));
  },
};
