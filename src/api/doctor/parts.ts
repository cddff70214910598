import { setUpAgent } from "../../agents/index.ts";
import { nodeAgentsIn } from "../../agents/node/agent.ts";
import { setUpChannel } from "../../channels/index.ts";
import { listens } from "../../channels/listening.ts";
import type { Entry } from "../../config/entries.ts";
import { entriesOf } from "../../config/file.ts";
import { unknown } from "../../config/issues.ts";
import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { obstacleTo } from "../../skills/index.ts";
import { storedTriggers } from "../../triggers/entries.ts";
import { TRIGGER_KINDS } from "../../triggers/index.ts";
import type { App } from "../../types/app.ts";
import type { Trial } from "../../types/doctor.ts";
import { triggerKey } from "../../types/trigger.ts";
import { tryAgent } from "./agent.ts";
import { tryChat } from "./chat.ts";
import { TICK_WAIT, tryTick } from "./tick.ts";
import { tryChannel, tryKv, tryNode, tryPause, trySkill } from "./trials.ts";

export interface Part {
  subject: string;
  /** Why it cannot work at all, such as a secret that is unset. */
  obstacle?: RouseError;
  posts?: boolean;
  /** Trying it is a turn, poll or send, which a pause does not start. */
  waitsForResume?: boolean;
  limitMs: number;
  attempt(means: { signal: AbortSignal; ringAlarm(): Trial }): Trial;
}

const LIMIT = 30 * SECOND;
const STORED_LIMIT = 2 * SECOND;
/** It is asked twice, and may think first. */
const MODEL_LIMIT = 60 * SECOND;

export async function partsOf(app: App): Promise<Part[]> {
  const { agents, channels, skills } = app.config;
  // An object that does not answer must not stop the other checks.
  const stored = await withTimeout(STORED_LIMIT, () => app.object("arrivals").storedWatches()).catch(() => []);
  const triggers = [
    ...TRIGGER_KINDS.flatMap((kind) => entriesOf(app.config, kind.list).map((entry) => ({ kind, entry }))),
    ...storedTriggers(stored, TRIGGER_KINDS),
  ];
  const outside = { waitsForResume: true, limitMs: LIMIT };
  return [
    { subject: "pause", limitMs: LIMIT, attempt: () => tryPause(app) },
    { subject: "tick", limitMs: TICK_WAIT + 5 * SECOND, attempt: () => tryTick(app) },
    { subject: "alarm", limitMs: LIMIT, attempt: ({ ringAlarm }) => ringAlarm() },
    { subject: "kv", limitMs: LIMIT, attempt: () => tryKv(app) },
    ...agents.map(
      (entry): Part => ({
        ...outside,
        subject: `agent:${entry.id}`,
        obstacle: whyOff(entry) ?? setUpAgent(app, entry.id).obstacle,
        limitMs: MODEL_LIMIT,
        attempt: ({ signal }) => tryAgent(app, entry, signal),
      }),
    ),
    ...channels.map(
      (entry): Part => ({
        ...outside,
        subject: `channel:${entry.id}`,
        obstacle: whyOff(entry) ?? setUpChannel(app, entry.id).obstacle,
        posts: true,
        attempt: ({ signal }) => tryChannel(app, entry.id, signal),
      }),
    ),
    ...channels.filter(listens).map(
      (entry): Part => ({
        subject: `chat:${entry.id}`,
        obstacle: whyOff(entry),
        limitMs: LIMIT,
        attempt: ({ signal }) => tryChat(app, entry, signal),
      }),
    ),
    ...skills.map(
      (entry): Part => ({
        ...outside,
        subject: `skill:${entry.id}`,
        obstacle: whyOff(entry) ?? obstacleTo(app, entry.id),
        attempt: ({ signal }) => trySkill(app, entry.id, signal),
      }),
    ),
    ...triggers
      .filter(({ kind, entry }) => entry.enabled && (entry.off || kind.examine))
      .map(
        ({ kind, entry }): Part => ({
          ...outside,
          subject: triggerKey(kind, entry),
          obstacle: whyOff(entry),
          attempt: async () => void (await kind.examine?.(entry, app)),
        }),
      ),
    ...[...new Set(nodeAgentsIn(app.config).map(({ node }) => node))].map(
      (name): Part => ({ subject: `node:${name}`, limitMs: LIMIT, attempt: () => tryNode(app, name) }),
    ),
  ];
}

export function partOf(parts: Part[], subject: string): Part {
  const part = parts.find((each) => each.subject === subject);
  if (part) return part;
  const subjects = parts.map((each) => each.subject);
  throw new RouseError("not_found", unknown("subject", subject, subjects), { status: 404 });
}

const whyOff = ({ off }: Entry): RouseError | undefined =>
  off && new RouseError("switched_off", `it is off: ${off.cause}`, { fix: off.fix });
