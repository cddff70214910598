import { alone } from "../support/cleanup.mjs";
import { startDeployed } from "../support/deployed.mjs";
import { median, repeat, untilQuiet } from "../support/measure.mjs";
import { startFloor, startWebhook } from "../support/peers.mjs";
import { atLeast, report } from "../support/report.mjs";
import { hook, RUNTIMES, serve, TOKEN } from "../support/rouse.mjs";
import { startBusyAgent } from "../support/stand-in.mjs";
import { flood } from "../support/wrk.mjs";

const ROUNDS = 7;

const busyConfig = async () => ({ agents: [(await startBusyAgent()).config], webhooks: [hook("github")] });

/** Rouse and its peer take turns, and take turns to go first, so that noise hits both. One round warms them up. */
async function compare(rouse, peer, seconds) {
  const rate = async ({ url }, duration) => {
    const { perSecond } = await flood(`${url}/webhook/github`, duration);
    // What a server left for after its answers must not slow the other.
    await untilQuiet();
    return perSecond;
  };
  const round = async (first, second, duration) => [await rate(first, duration), await rate(second, duration)];
  await round(rouse, peer, 1);
  const rounds = await repeat(ROUNDS, async (index) =>
    index % 2 ? round(rouse, peer, seconds) : (await round(peer, rouse, seconds)).reverse(),
  );
  return [0, 1].map((side) => median(rounds.map((rates) => rates[side])));
}

export const onWorkerd = {
  title: "Acknowledgements a second on workerd: 16 connections, agent busy",
  needs: ["wrk"],
  async run({ seconds }) {
    const [own, floor] = await compare(await startDeployed(await busyConfig()), await startFloor(), seconds);
    report("workerd", own, ["floor", floor], atLeast(0.85));
  },
};

export const onDeno = {
  title: "Acknowledgements a second on Deno: the same, each synced to disk",
  needs: ["wrk", "webhook"],
  async run({ seconds }) {
    const [own, peer] = await compare(await serve("deno", await busyConfig()), await startWebhook(), seconds);
    report("deno", own, ["webhook", peer], atLeast(1.4));
  },
};

const ORDERS = 100;

/** None of them matches, so each is tried on every delivery. */
async function addOrders({ url }) {
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  for (let n = 0; n < ORDERS; n++) {
    const rule = { trigger: "webhook:github", when: `payload.number == ${1e6 + n}` };
    for (const [path, order] of Object.entries({ mutes: rule, followups: { ...rule, by: "1d", text: "Merged?" } })) {
      const answer = await fetch(`${url}/api/${path}`, { method: "POST", headers, body: JSON.stringify(order) });
      if (!answer.ok) throw new Error(await answer.text());
    }
  }
}

export const withOrders = {
  title: `Acknowledgements a second with ${ORDERS} mutes and ${ORDERS} follow-ups on the webhook`,
  needs: ["wrk"],
  async run({ seconds }) {
    for (const runtime of RUNTIMES) {
      await alone(async () => {
        const config = await busyConfig();
        const [plain, ordered] = [await serve(runtime, config), await serve(runtime, config)];
        await addOrders(ordered);
        const [own, peer] = await compare(ordered, plain, seconds);
        report(runtime, own, ["with none", peer], atLeast(0.9));
      });
    }
  },
};
