import { own } from "../../src/lib/text.ts";

/** One turn with no Worker around it, for what HTTP cannot show. Gives `{reply}` or `{error}`, and the `notes`. */
export async function runTurn(kind, entry, env = {}) {
  const [notes, steps] = [[], []];
  const app = { config: { timezone: "UTC", redact: (text) => text }, platform: { env, waitUntil() {} } };
  const turn = {
    agent: "assistant",
    prompt: own("Hello"),
    handling: { trigger: "cron:job" },
    approve: [],
    skills: [],
    askedAt: "2026-12-29T09:00:00Z",
    steps: {
      all: () => steps,
      add: (step) => steps.push({ ...step, at: new Date().toISOString() }),
      finish(step, results) {
        for (const [call, result] of results) steps[step].calls[call].result = result;
      },
    },
    history: () => [],
    shortenHistory: () => false,
    noteExposure() {},
    files: () => [],
    message: {},
    signal: new AbortController().signal,
    note: (used) => notes.push(used),
  };
  try {
    return { reply: await kind.create(entry, app).run(turn), notes };
  } catch (error) {
    return { error, notes };
  }
}
