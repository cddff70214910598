import { pathOf } from "../../support/receiver.ts";

const pick = (value, keys) => Object.fromEntries(keys.map((key) => [key, value[key]]));

/** Stored facts only. The state of unfinished work may change as soon as it is opened. */
function factsOf(message) {
  const calls = message.steps.flatMap((step) => step.calls).filter(({ result }) => result !== null);
  return {
    ...pick(message, ["id", "text", "timestamp", "raw", "trigger"]),
    ...(message.endedAt && pick(message, ["status", "reply", "endedAt", "tokens"])),
    calls: calls.map((call) => pick(call, ["tool", "input", "result"])),
  };
}

/** What the owner can read of a state, as far as no upgrade may change it. */
export async function readRecords({ api }) {
  const get = (path) => api("GET", `/api/${path}`);
  const list = async (path, name, keys) => (await get(path))[name].map((item) => pick(item, keys));
  const messages = {};
  for (const { id } of (await get("sessions")).sessions.filter(({ id }) => !id.startsWith("rouse:"))) {
    const listed = (await get(`sessions/${encodeURIComponent(id)}/messages`)).messages;
    for (const message of listed) messages[`${id} ${message.id}`] = factsOf(await api("GET", pathOf(message)));
  }
  const jobs = await list("cron", "jobs", ["id", "schedule", "nextRun", "message", "sessionId", "source"]);
  return {
    messages,
    jobs: jobs.sort((a, b) => a.id.localeCompare(b.id)),
    notes: await list("memory", "notes", ["id", "text", "savedAt", "sessionId", "trigger", "isFenced"]),
    approvals: await list("approvals", "approvals", ["id", "sessionId", "messageId", "tool", "input"]),
    arrivals: await list("arrivals?limit=200", "arrivals", ["id", "trigger", "outcome"]),
  };
}
