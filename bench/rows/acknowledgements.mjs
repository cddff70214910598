import { median, repeat, untilQuiet } from "../support/measure.mjs";
import { startFloor, startWebhook } from "../support/peers.mjs";
import { atLeast, report } from "../support/report.mjs";
import { hook, serve } from "../support/rouse.mjs";
import { startBusyAgent } from "../support/stand-in.mjs";
import { flood } from "../support/wrk.mjs";

const ROUNDS = 5;

/** Rouse and its peer take turns, so that a noisy moment hits both. The first round only warms them up. */
async function compare(runtime, peer, seconds) {
  const agent = await startBusyAgent();
  const rouse = await serve(runtime, { agents: [agent.config], webhooks: [hook("github")] });
  const rate = async ({ url }, duration) => {
    const { perSecond } = await flood(`${url}/webhook/github`, duration);
    // What a server left for after its answers must not slow the other.
    await untilQuiet();
    return perSecond;
  };
  const round = async (duration) => [await rate(rouse, duration), await rate(peer, duration)];
  await round(1);
  const rounds = await repeat(ROUNDS, () => round(seconds));
  return [0, 1].map((side) => median(rounds.map((rates) => rates[side])));
}

export const onWorkerd = {
  title: "Acknowledgements a second on workerd: 16 connections, agent busy",
  needs: ["wrk"],
  async run({ seconds }) {
    const [own, floor] = await compare("workerd", await startFloor(), seconds);
    report("workerd", own, ["floor", floor], atLeast(0.85));
  },
};

export const onDeno = {
  title: "Acknowledgements a second on Deno: the same, each synced to disk",
  needs: ["wrk", "webhook"],
  async run({ seconds }) {
    const [own, peer] = await compare("deno", await startWebhook(), seconds);
    report("deno", own, ["webhook", peer], atLeast(1.4));
  },
};
