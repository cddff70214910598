import { startDeployed } from "../support/deployed.mjs";
import { deliverMany } from "../support/github.mjs";
import { startFloor } from "../support/peers.mjs";
import { report, under } from "../support/report.mjs";
import { hook } from "../support/rouse.mjs";
import { startBusyAgent } from "../support/stand-in.mjs";

async function cpuMs(server, query, count) {
  const url = `${server.url}/webhook/github${query}`;
  await deliverMany(url, count / 4);
  const before = server.usage().cpuMs;
  await deliverMany(url, count);
  return (server.usage().cpuMs - before) / count;
}

export const cpu = {
  title: "CPU time of the workerd process: ms a webhook",
  async run() {
    const [agent, floor] = [await startBusyAgent(), await startFloor()];
    const config = { agents: [agent.config], webhooks: [hook("github")] };
    const rouse = await startDeployed(config, { entry: "bench/workers/probe.js" });
    const compare = async (label, query, count, target) =>
      report(label, await cpuMs(rouse, query, count), ["floor", await cpuMs(floor, query, count)], target);
    // Cloudflare counts neither KV's work nor an object's as the Worker's CPU time. Locally they share its process.
    await compare("the Worker alone, with its HTTP", "?without=SEEN,Session,EventBus", 1200, under(2));
    await compare("with the session and local KV", "", 400);
  },
};
