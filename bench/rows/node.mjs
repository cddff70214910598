import { setTimeout as sleep } from "node:timers/promises";
import { alone, tempDir } from "../support/cleanup.mjs";
import { deliver } from "../support/github.mjs";
import { median, now, repeat, until } from "../support/measure.mjs";
import { launch } from "../support/processes.mjs";
import { report, under } from "../support/report.mjs";
import { hook, inProject, RUNTIMES, serve } from "../support/rouse.mjs";
import { startChannel } from "../support/stand-in.mjs";

const WARM_UP = 20;
const SAMPLES = 60;
/** Long enough for the last message's work to end. */
const PAUSE_MS = 30;
const TOKEN = "bench-node-token-0123456789";

async function measure(runtime) {
  const channel = await startChannel();
  const rouse = await serve(runtime, {
    agents: [{ id: "coder", type: "node", node: "laptop", token: TOKEN }],
    channels: [channel.config],
    webhooks: [hook("coder"), hook("relay", { agent: "relay" })],
  });
  // The scripted agent answers at once, so the time is nearly all Rouse's.
  const agent = `exec "${process.execPath}" "${inProject("test/stand-ins/acp-agent.mjs")}"`;
  const args = [inProject("bin/rouse.js"), "connect", "laptop", "--url", rouse.url, "--acp", agent];
  launch(process.execPath, args, {
    cwd: tempDir(),
    env: { HOME: tempDir(), ROUSE_NODE_TOKEN: TOKEN },
  }).child.stdout.resume();

  const turnOf = async (id) => {
    await sleep(PAUSE_MS);
    const [sentAt, count] = [now(), channel.calls.length];
    await deliver(`${rouse.url}/webhook/${id}`);
    await until(() => channel.calls[count]);
    return channel.calls[count].at - sentAt;
  };
  const all = await repeat(WARM_UP + SAMPLES, async () => ({
    coder: await turnOf("coder"),
    relay: await turnOf("relay"),
  }));
  const typical = (id) => median(all.slice(WARM_UP).map((sample) => sample[id]));
  report(runtime, typical("coder"), ["the relay", typical("relay")], under(100));
}

export const node = {
  title: "From sending a request to a running coding agent's reply at the channel: median ms",
  async run() {
    for (const runtime of RUNTIMES) await alone(() => measure(runtime));
  },
};
