import { join } from "node:path";
import { expect } from "vitest";
import { deliver, hook, numbered } from "../support/receiver.ts";
import { startRouse, tempDir } from "../support/rouse.ts";

export const newFile = () => join(tempDir(), "rouse.jsonl");

export async function exportOf(rouse, file = newFile()) {
  expect(await rouse.cli(["export", file])).toMatchObject({ code: 0 });
  return file;
}

export async function importInto(rouse, file) {
  const { code, stdout, stderr } = await rouse.cli(["import", file, "--json"]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** All that the owner can see of a state. */
export async function viewOf({ api }) {
  const get = (path) => api("GET", `/api/${path}`);
  const messages = {};
  for (const { id } of (await get("sessions")).sessions) {
    const path = `sessions/${encodeURIComponent(id)}/messages`;
    const listed = (await get(path)).messages;
    if (listed.length > 0)
      messages[id] = await Promise.all(listed.map((message) => get(`${path}/${encodeURIComponent(message.id)}`)));
  }
  const [jobs, memory, approvals, usage] = await Promise.all(
    ["cron", "memory", "approvals", "usage?by=trigger"].map(get),
  );
  const arrivals = (await get("arrivals")).arrivals;
  const found = (await get("messages?q=first")).messages.map(({ id }) => id);
  return {
    messages,
    jobs: jobs.jobs,
    memory,
    approvals,
    usage,
    arrivals,
    found,
    triggers: (await get("stats")).triggers,
  };
}

export async function filled(count = 3, config = { webhooks: [hook()] }) {
  const source = await startRouse(config);
  for (const text of numbered(count)) await deliver(source, text);
  await source.ended("webhook:in", count);
  await source.advance(0);
  return { source, file: await exportOf(source), target: await startRouse(config) };
}
