import { setTimeout as sleep } from "node:timers/promises";
import { alone } from "../support/cleanup.mjs";
import { deliver, deliverMany } from "../support/github.mjs";
import { median, now, repeat, timed, until } from "../support/measure.mjs";
import { startFloor } from "../support/peers.mjs";
import { atMost, report } from "../support/report.mjs";
import { hook, RUNTIMES, serve } from "../support/rouse.mjs";
import { startAgent } from "../support/stand-in.mjs";

const WARM_UP = 100;
const SAMPLES = 60;
/** Long enough for the last message's work to end. */
const PAUSE_MS = 30;

async function measure(runtime) {
  const [agent, floor] = await Promise.all([startAgent(), startFloor()]);
  const rouse = await serve(runtime, { agents: [agent.config], webhooks: [hook("github")] });
  const url = `${rouse.url}/webhook/github`;
  await Promise.all([deliverMany(url, WARM_UP), deliverMany(floor.url, WARM_UP)]);
  await until(() => agent.calls.length === WARM_UP);

  const samples = await repeat(SAMPLES, async (index) => {
    await sleep(PAUSE_MS);
    const floorMs = await timed(() => deliver(floor.url));
    await sleep(PAUSE_MS);
    const sentAt = now();
    const acknowledgedMs = await timed(() => deliver(url));
    await until(() => agent.calls[WARM_UP + index]);
    return { floorMs, acknowledgedMs, calledMs: agent.calls[WARM_UP + index].at - sentAt };
  });
  const typical = (name) => median(samples.map((sample) => sample[name]));
  const peer = ["floor's answer", typical("floorMs")];
  report(`${runtime}, to the answer`, typical("acknowledgedMs"), peer);
  report(`${runtime}, to the agent`, typical("calledMs"), peer, atMost(2.5));
}

export const latency = {
  title: "From sending a request, when idle: median ms",
  async run() {
    for (const runtime of RUNTIMES) await alone(() => measure(runtime));
  },
};
