import { loneTurn } from "../../src/session/turn/lone-turn.ts";

/** One turn with no Worker around it, for what HTTP cannot show. Gives `{reply}` or `{error}`, and the `notes`. */
export async function runTurn(kind, entry, env = {}) {
  const notes = [];
  const config = { timezone: "UTC", agents: [], skills: [], redact: (text) => text };
  const app = { config, platform: { env, waitUntil() {} } };
  const { signal } = new AbortController();
  const given = { agent: "assistant", sessionId: "main", text: "Hello", handling: { trigger: "cron:job" }, signal };
  const turn = { ...loneTurn(given), note: (used) => used.told || notes.push(used) };
  try {
    return { reply: await kind.create(entry, app).run(turn), notes };
  } catch (error) {
    return { error, notes };
  }
}
