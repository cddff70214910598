import { setTimeout as sleep } from "node:timers/promises";
import { alone } from "../support/cleanup.mjs";
import { startDeployed } from "../support/deployed.mjs";
import { cronDelays, median, repeat, until } from "../support/measure.mjs";
import { startChannel } from "../support/stand-in.mjs";
import { reportGrowth } from "./backlog.mjs";
import { EVERY_SECOND } from "./cron.mjs";

const ACTIVE = 10;
const SECONDS = 7;

const betweenRuns = () => sleep(1000 - ((Date.now() + 200) % 1000));

/** Ten of the jobs run each second, and the rest wait for a leap day. */
async function withJobs(count) {
  const channel = await startChannel();
  const cron = Array.from({ length: count }, (_, index) => ({
    ...EVERY_SECOND,
    id: `job-${index}`,
    ...(index >= ACTIVE && { schedule: "0 0 29 2 *" }),
  }));
  const rouse = await startDeployed({ cron, channels: [channel.config] }, { entry: "bench/workers/probe.js" });
  await until(() => channel.calls.length >= 2 * ACTIVE);
  await betweenRuns();

  const [rowsBefore, runsBefore] = [await rouse.get("/rows-read"), channel.calls.length];
  const times = await repeat(SECONDS, async () => {
    await betweenRuns();
    return Math.max(...cronDelays(channel.calls.slice(-ACTIVE)));
  });
  const rows = ((await rouse.get("/rows-read")) - rowsBefore) / (channel.calls.length - runsBefore);
  return { ms: median(times) / ACTIVE, rows, megabytes: rouse.usage().megabytes };
}

export const jobs = {
  title: "With 1,000 jobs, on workerd",
  async run() {
    const small = await alone(() => withJobs(100));
    reportGrowth(await withJobs(1000), small, "100 jobs");
  },
};
