import type { IRequest } from "itty-router";
import { setUpAgent } from "../agents/index.ts";
import { nodeAgentsIn } from "../agents/node/agent.ts";
import { setUpChannel } from "../channels/index.ts";
import { listens } from "../channels/listening.ts";
import type { TypedEntry } from "../config/entries.ts";
import { entriesOf } from "../config/file.ts";
import type { RouseError } from "../lib/errors.ts";
import { obstacleTo } from "../skills/index.ts";
import { TRIGGER_KINDS } from "../triggers/index.ts";
import type { TriggerRow } from "../triggers/kind.ts";
import type { App } from "../types/app.ts";
import type { StatusReport, SubjectStatus } from "../types/status.ts";
import { resultSince } from "../types/status.ts";

export async function showStatus(_: IRequest, app: App): Promise<StatusReport> {
  const { config } = app;
  const nodeNames = [...new Set(nodeAgentsIn(config).map(({ node }) => node))];
  const [health, triggerRows, links, chats] = await Promise.all([
    app.object("bus").health(),
    Promise.all(TRIGGER_KINDS.map((kind) => kind.status(entriesOf(config, kind.list), app))),
    Promise.all(nodeNames.map((name) => app.object("node", name).status())),
    config.channels.some(listens)
      ? app
          .object("arrivals")
          .chats()
          .catch(() => undefined)
      : undefined,
  ]);
  const { problems, pausedAt, isAsking, unfinished, quotas, triggers: totals } = health;

  const statusOf = (
    kind: string,
    { id, name, detail, nextRun, since, isFinished, enabled = true, off }: Row,
  ): SubjectStatus => {
    const subject = `${kind}:${id}`;
    const trouble = off ?? problems.find((problem) => problem.subject === subject && !problem.isOver);
    const state = !enabled ? "disabled" : off ? "off" : trouble ? "failing" : isFinished ? "finished" : "ok";
    const why = enabled && trouble ? { cause: trouble.cause, fix: trouble.fix } : {};
    return {
      kind,
      id,
      name,
      detail,
      state,
      working: state === "ok",
      ...why,
      last: resultSince(totals[subject]?.last, since),
      nextRun,
    };
  };
  const nodeStatus = (id: string, index: number): SubjectStatus => {
    if (links[index]?.connected) return statusOf("node", { id, detail: "connected" });
    const away = { cause: "not connected", fix: `on that machine, run \`rouse connect ${id} --url …\`` };
    return { ...statusOf("node", { id, detail: "away" }), state: "failing", working: false, ...away };
  };

  const subjects = {
    triggers: TRIGGER_KINDS.flatMap(({ name }, index) => triggerRows[index]?.map((row) => statusOf(name, row)) ?? []),
    agents: config.agents.map((entry) => statusOf("agent", rowOf(entry, setUpAgent(app, entry.id).obstacle))),
    channels: config.channels.map((entry) => ({
      ...statusOf("channel", rowOf(entry, setUpChannel(app, entry.id).obstacle)),
      strangers: chats?.[entry.id]?.strangers,
    })),
    skills: config.skills.map((entry) => statusOf("skill", rowOf(entry, obstacleTo(app, entry.id)))),
    nodes: nodeNames.map(nodeStatus),
  };
  // A node that sleeps is normal until messages wait for it, and then it is among the problems.
  const ok =
    !pausedAt &&
    problems.length === 0 &&
    Object.values(subjects)
      .flat()
      .every(({ state }) => state !== "off");
  return {
    paused: pausedAt !== undefined,
    pausedAt,
    ok,
    timezone: config.timezone,
    ...subjects,
    problems,
    isAsking,
    unfinished,
    missingSecrets: config.missingSecrets,
    quotas,
  };
}

type Row = Omit<TriggerRow, "enabled" | "off"> & {
  enabled?: boolean;
  off?: { cause: string; fix?: string };
  since?: string;
  isFinished?: boolean;
};

/** `obstacle` is why it cannot be created, such as missing custom code. */
const rowOf = ({ id, type, off }: TypedEntry, obstacle?: RouseError): Row => ({
  id,
  detail: type,
  off: off ?? (obstacle && { cause: obstacle.message, fix: obstacle.details.fix }),
});
