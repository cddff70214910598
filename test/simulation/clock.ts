import { createHash } from "node:crypto";

/** A seeded generator of numbers from 0 to 1. */
export function seeded(seed) {
  let block = Buffer.alloc(0);
  let serial = 0;
  return () => {
    if (block.length === 0)
      block = createHash("shake256", { outputLength: 1024 }).update(`${seed}/${serial++}`).digest();
    const value = block.readUInt32LE() / 2 ** 32;
    block = block.subarray(4);
    return value;
  };
}

/** Runs `work` with virtual time, and with every source of chance drawn from `random`, so that a seed replays exactly. */
export async function withVirtualClock(start, random, work) {
  let now = start;
  const timers = [];
  const schedule = (run, delay = 0) => {
    const timer = { at: now + Math.max(Math.ceil(delay), 0), run };
    timers.splice(timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  };
  const cancel = (timer) => timers.includes(timer) && timers.splice(timers.indexOf(timer), 1);
  const settle = () => new Promise((resolve) => setImmediate(resolve));
  const clock = {
    sleep: (ms) => new Promise((resolve) => schedule(resolve, ms)),
    async runUntil(time) {
      await settle();
      while (timers[0]?.at <= time) {
        const { at, run } = timers.shift();
        now = at;
        run();
        await settle();
      }
      now = Math.floor(time);
    },
  };
  const replacements = [
    [Date, "now", () => now],
    [Math, "random", random],
    [globalThis, "setTimeout", schedule],
    [globalThis, "clearTimeout", cancel],
    [crypto, "randomUUID", () => `${random()}${random().toFixed(12)}`],
    [crypto.subtle, "digest", async (_, data) => new Uint8Array(createHash("sha256").update(data).digest()).buffer],
    [console, "error", () => {}],
  ];
  const originals = replacements.map(([owner, name]) => [owner, name, owner[name]]);
  const install = (list) => {
    for (const [owner, name, value] of list) owner[name] = value;
  };
  install(replacements);
  try {
    return await work(clock);
  } finally {
    install(originals);
  }
}
