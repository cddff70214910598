// Sends signed deliveries to the real `rouse serve` while killing it, then checks what agent and channel received.
import { setTimeout as sleep } from "node:timers/promises";
import { Option, program } from "commander";
import { alone } from "./support/cleanup.mjs";
import { deliver, signed } from "./support/github.mjs";
import { until } from "./support/measure.mjs";
import { wholeNumber } from "./support/options.mjs";
import { hook, RUNTIMES, serve } from "./support/rouse.mjs";
import { startChannel, startWritingAgent } from "./support/stand-in.mjs";
import { Tally } from "./support/tally.mjs";

const RESEND_EVERY = 5;
const MAX_TRIES = 30;

const { deliveries, sessions, kills, ...options } = program
  .name("npm run soak --")
  .option("--deliveries <count>", "how many to send", wholeNumber(1, 100_000), 10_000)
  .option("--sessions <count>", "how many sessions share them", wholeNumber(1, 500), 50)
  .option("--kills <count>", "how often to kill -9 the server", wholeNumber(0, 200), 20)
  .addOption(new Option("--runtime <name>", "only this one").choices(RUNTIMES))
  .parse()
  .opts();

async function soak(runtime) {
  const [turns, writes, replies] = [new Tally(), new Tally(), new Tally()];
  const counts = { acknowledged: 0, resent: 0, acceptedTwice: 0, kills: 0 };
  const agent = await startWritingAgent(
    (prompt) => turns.note(prompt, life),
    (prompt) => writes.note(prompt, life),
  );
  const channel = await startChannel(({ sessionId, text }) => {
    if (sessionId.startsWith("pr:")) replies.note(text, life);
    else console.log(`alert on ${runtime}: ${text}`);
  });
  const webhook = hook("github", {
    sessionId: "pr:{payload.number}",
    messageTemplate: "{payload.mark}",
    skills: ["service"],
  });
  const config = { agents: [agent.config], skills: [agent.skill], channels: [channel.config], webhooks: [webhook] };
  let life = 0;
  let server = serve(runtime, config);

  /** As a sender does: the same id again, until it is acknowledged. */
  async function send(session, place) {
    const mark = `mark-${session}-${place}`;
    for (let tries = 1; ; tries++) {
      try {
        return await deliver(`${(await server).url}/webhook/github`, signed({ number: session, mark }), mark);
      } catch (error) {
        if (tries === MAX_TRIES) throw error;
        await sleep(100);
      }
    }
  }

  async function sendSession(session) {
    for (let place = 0; place * sessions + session < deliveries; place++) {
      await send(session, place);
      if (++counts.acknowledged % RESEND_EVERY > 0) continue;
      counts.resent++;
      if ((await send(session, Math.floor(place / 2))) !== "duplicate") counts.acceptedTwice++;
    }
  }

  async function restart({ kill, dir }) {
    await kill();
    counts.kills++;
    // Calls that were already on the wire still belong to the life that ended.
    await sleep(100);
    life++;
    return serve(runtime, config, { dir });
  }

  /** False if the work stands still for a minute. */
  async function reaches(goal) {
    const progress = () => counts.acknowledged + replies.seen.size;
    for (let last = progress(); last < goal; last = progress()) {
      await until(() => progress() > last).catch(() => {});
      if (progress() === last) return false;
    }
    return true;
  }

  /** Kills are spread over intake and replies alike, so after the last ones no new message wakes a session. */
  async function killRepeatedly() {
    for (let stage = 1; stage <= kills; stage++) {
      if (!(await reaches((2 * deliveries * stage) / (kills + 1)))) return;
      server = server.then(restart);
      await server;
    }
    await reaches(2 * deliveries);
  }

  await Promise.all([killRepeatedly(), ...Array.from({ length: sessions }, (_, session) => sendSession(session))]);
  // A send that the last kill cut off is repeated after its back-off.
  await sleep(3000);
  return { ...counts, turns, writes, replies };
}

for (const runtime of options.runtime ? [options.runtime] : RUNTIMES) {
  const startedAt = Date.now();
  const { acknowledged, resent, acceptedTwice, turns, writes, replies, ...run } = await alone(() => soak(runtime));
  const faults = {
    lost: acknowledged - replies.seen.size,
    "repeated writes": writes.repeated,
    "out of order": turns.outOfOrder + replies.outOfOrder,
    "repeats that no kill explains": turns.unexplained + replies.unexplained + acceptedTwice,
  };
  const figures = {
    acknowledged,
    resent,
    delivered: replies.seen.size,
    writes: writes.seen.size,
    "repeated turns": turns.repeated,
    "repeated replies": replies.repeated,
    ...faults,
  };
  console.log(`${runtime}: ${sessions} sessions, ${run.kills} kills, ${Math.round((Date.now() - startedAt) / 1000)} s`);
  for (const [name, count] of Object.entries(figures)) console.log(`  ${name.padEnd(30)}${String(count).padStart(7)}`);
  if (Object.values(faults).some((count) => count > 0)) process.exitCode = 1;
}
