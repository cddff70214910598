import { setTimeout as sleep } from "node:timers/promises";
import { alone } from "../support/cleanup.mjs";
import { bundle } from "../support/deployed.mjs";
import { deliver, SECRET } from "../support/github.mjs";
import { median, repeat } from "../support/measure.mjs";
import { startWorker } from "../support/peers.mjs";
import { report, under } from "../support/report.mjs";
import { hook } from "../support/rouse.mjs";

const RUNS = 9;

/** `rouse serve` ticks as it starts, which would warm the isolate. So this starts the bundle by itself. */
async function firstMs(modules) {
  const worker = await startWorker({ modules, bindings: { SECRET, GITHUB_WEBHOOK_SECRET: SECRET } });
  // Miniflare puts a Worker of its own in front, whose start is not to count.
  await (await fetch(`${worker.url}/rows-read`)).text();
  await sleep(200);
  const before = worker.usage().mainThreadMs;
  await deliver(`${worker.url}/webhook/github?without=SEEN,Session,EventBus`);
  await sleep(50);
  return worker.usage().mainThreadMs - before;
}

export const first = {
  title: "CPU time of an isolate's first webhook, the Worker alone: median ms",
  async run() {
    const typical = async (modules) => median(await repeat(RUNS, () => alone(() => firstMs(modules))));
    const floor = ["floor", await typical(await bundle("bench/workers/floor.js"))];
    const filtering = { events: ["pull_request"], when: "payload.number > 0" };
    for (const [label, settings] of Object.entries({ "with a template": {}, "and a filter": filtering })) {
      const config = JSON.stringify({ webhooks: [hook("github", settings)] });
      report(label, await typical(await bundle("bench/workers/probe.js", config)), floor, under(10));
    }
  },
};
