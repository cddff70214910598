import type { IRequest } from "itty-router";
import { createAgent } from "../agents/index.ts";
import { createChannel } from "../channels/index.ts";
import { RouseError } from "../lib/errors.ts";
import type { App } from "../types/app.ts";
import type { Part, StatusReport } from "../types/status.ts";

interface Entry {
  id: string;
  name?: string;
  enabled?: boolean;
  off?: { cause: string; fix?: string };
}

/** Why an agent or channel cannot be made, such as a binding or code of the owner's that is missing. */
function obstacle(create: () => unknown): Entry["off"] {
  try {
    create();
    return undefined;
  } catch (thrown) {
    const { message, details } = RouseError.from(thrown);
    return { cause: message, fix: details.fix };
  }
}

export async function showStatus(_: IRequest, app: App): Promise<StatusReport> {
  const { config } = app;
  const nodeNames = [...new Set(config.agents.flatMap((agent) => (agent.type === "node" ? agent.node : [])))];
  const [{ problems, quotas, triggers: stats }, jobs, links] = await Promise.all([
    app.object("EventBus").health(),
    app.object("Scheduler").list(),
    Promise.all(nodeNames.map((node) => app.object("NodeLink", node).status())),
  ]);

  const part = (kind: Part["kind"], { id, name, enabled = true, off }: Entry, detail?: string): Part => {
    const trouble = off ?? problems.find(({ subject }) => subject === `${kind}:${id}`);
    const state = !enabled ? "disabled" : off ? "off" : trouble ? "failing" : "ok";
    const why = enabled && trouble ? { cause: trouble.cause, fix: trouble.fix } : {};
    return { kind, id, name, detail, state, working: state === "ok", ...why, last: stats[`${kind}:${id}`]?.last };
  };
  const node = (id: string, index: number): Part => {
    if (links[index]?.connected) return part("node", { id }, "connected");
    const away = { cause: "not connected", fix: `on that machine, run \`rouse connect ${id} --url …\`` };
    return { ...part("node", { id }, "away"), state: "failing", working: false, ...away };
  };

  const parts = {
    triggers: [
      ...jobs.map((job) => ({ ...part("cron", job, job.description), nextRun: job.nextRun })),
      ...config.webhooks.map((hook) => part("webhook", hook, hook.provider)),
      ...config.gmail.map((mailbox) => part("gmail", mailbox, mailbox.pubsubTopicName ? "push" : "polling")),
      ...config.events.map((trigger) => part("event", trigger, trigger.on)),
    ],
    agents: config.agents.map(({ id, type, off }) =>
      part("agent", { id, off: off ?? obstacle(() => createAgent(app, id)) }, type),
    ),
    channels: config.channels.map(({ id, type, off }) =>
      part("channel", { id, off: off ?? obstacle(() => createChannel(app, id)) }, type),
    ),
    skills: config.skills.map((skill) => part("skill", skill, skill.type)),
    nodes: nodeNames.map(node),
  };
  // A node that sleeps is normal until messages wait for it, and then it is among the problems.
  const ok =
    problems.length === 0 &&
    Object.values(parts)
      .flat()
      .every(({ state }) => state !== "off");
  return { ok, timezone: config.timezone, ...parts, problems, missingSecrets: config.missingSecrets, quotas };
}
