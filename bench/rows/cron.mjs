import { alone } from "../support/cleanup.mjs";
import { cronDelays, dueTime, median, until } from "../support/measure.mjs";
import { startFloor } from "../support/peers.mjs";
import { report, under } from "../support/report.mjs";
import { RUNTIMES, serve } from "../support/rouse.mjs";
import { startChannel } from "../support/stand-in.mjs";

const RUNS = 7;

export const EVERY_SECOND = { id: "clock", schedule: "* * * * * *", message: "Tick", agent: "relay" };

const summarize = (messages, calls) => ({
  made: median(messages.map((message) => Date.parse(message.timestamp) - dueTime(message))),
  arrived: median(cronDelays(calls)),
});

async function measureFloor() {
  const calls = await (await startFloor()).ring();
  await until(() => calls.length >= RUNS);
  const runs = calls.map(({ body }) => body);
  return summarize(runs, calls);
}

async function measure(runtime) {
  const channel = await startChannel();
  const rouse = await serve(runtime, { cron: [EVERY_SECOND], channels: [channel.config] });
  await until(() => channel.calls.length >= RUNS);
  const { messages } = await rouse.get("/api/sessions/cron:clock/messages");
  return summarize(messages, channel.calls);
}

export const cron = {
  title: "From a cron job's due time, when idle: median ms",
  async run() {
    const floor = await alone(measureFloor);
    for (const runtime of RUNTIMES) {
      const { made, arrived } = await alone(() => measure(runtime));
      report(`${runtime}, to the message's timestamp`, made, ["bare alarm", floor.made], under(10));
      report(`${runtime}, to its reply at the channel`, arrived, ["bare alarm's call", floor.arrived]);
    }
  },
};
