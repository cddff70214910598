import { EventEmitter, once } from "node:events";
import { alone } from "../support/cleanup.mjs";
import { startDeployed } from "../support/deployed.mjs";
import { deliverMany } from "../support/github.mjs";
import { median, repeat, timed, until } from "../support/measure.mjs";
import { atMost, report } from "../support/report.mjs";
import { hook } from "../support/rouse.mjs";
import { startAgent } from "../support/stand-in.mjs";

const entry = "bench/workers/probe.js";
const BATCH = 40;
const BATCHES = 7;

/** An agent that stays busy with its turn until it is allowed more. */
async function startGatedAgent() {
  let allowed = 0;
  const gate = new EventEmitter();
  const { calls, config } = await startAgent(async () => {
    if (calls.length > allowed) await once(gate, "open");
    return "Done.";
  });
  const take = (turns) => {
    allowed += turns;
    gate.emit("open");
    return until(() => calls.length > allowed);
  };
  return { config, take };
}

/** Each batch takes in as many messages as it finishes, so the backlog keeps its size. */
async function measure(rouse, agent) {
  const cycle = async () => {
    await deliverMany(`${rouse.url}/webhook/github`, BATCH);
    await agent.take(BATCH);
  };
  await cycle();
  const rowsBefore = await rouse.get("/rows-read");
  const times = await repeat(BATCHES, () => timed(cycle));
  const rows = (await rouse.get("/rows-read")) - rowsBefore;
  return { ms: median(times) / BATCH, rows: rows / (BATCH * BATCHES), megabytes: rouse.usage().megabytes };
}

async function withWaiting(count) {
  const agent = await startGatedAgent();
  const config = { agents: [agent.config], webhooks: [hook("github")] };
  const filled = await startDeployed(config, { entry });
  await deliverMany(`${filled.url}/webhook/github?without=SEEN`, count);
  // After a restart, memory shows what the backlog needs and not what filling it left behind.
  await filled.kill();
  return measure(await startDeployed(config, { entry, dir: filled.dir }), agent);
}

export function reportGrowth(large, small, smallName) {
  report("ms a message", large.ms, [smallName, small.ms], atMost(1.2));
  report("rows read a message", large.rows, [smallName, small.rows], atMost(1.2));
  report("memory of the process, MB", large.megabytes, [smallName, small.megabytes], atMost(1.2));
}

export const backlog = {
  title: "With 10,000 messages waiting, on workerd",
  async run() {
    const small = await alone(() => withWaiting(1000));
    reportGrowth(await withWaiting(10_000), small, "1,000 waiting");
  },
};
