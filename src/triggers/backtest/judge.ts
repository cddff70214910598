import { agentList } from "../../agents/index.ts";
import type { AgentEntry } from "../../agents/kind.ts";
import { entriesOf } from "../../config/file.ts";
import { clip } from "../../lib/text.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalView, Outcome, Routing } from "../../types/arrivals.ts";
import { join } from "../arrivals/context.ts";
import { routingOf } from "../arrivals/record.ts";
import { whyNotKept } from "../arrivals/replay.ts";
import { sourceSettings } from "../arrivals/source.ts";
import { decide } from "../decide.ts";
import type { Trigger } from "../entries.ts";
import { matchRule } from "../rules.ts";

/** What became of an arrival, or would. */
export type Fate = { outcome: Outcome; reason?: string; text?: string } & Partial<Routing>;

/** `doubt` says what could not be judged, and why. Without `after`, that is all of it. */
export interface Judgement {
  after?: Fate;
  doubt?: string;
}

const SHOWN_TEXT = 2000;

export function fateOf({
  outcome,
  reason,
  sessionId,
  messageId,
  agent,
  model,
  channels,
  digest,
  text,
  textChecksum,
}: Fate): Fate {
  // Copying frees the long string that the slice refers to.
  const shown = text && structuredClone(clip(text, SHOWN_TEXT));
  return { outcome, reason, sessionId, messageId, agent, model, channels, digest, text: shown, textChecksum };
}

/** Decides stored arrivals again, by the config of `app`. */
export class Judge {
  readonly agents: AgentEntry[];

  /** `unset` has, by trigger and field, a name that has no value on this machine. */
  constructor(
    private readonly app: App,
    readonly triggers: Trigger[],
    private readonly unset = new Map<string, string>(),
  ) {
    this.agents = entriesOf(app.config, agentList);
  }

  judge(stored: ArrivalView): Judgement {
    const trigger = this.triggers.find(({ key }) => key === stored.trigger);
    if (!trigger?.entry.enabled)
      return { after: { outcome: "filtered", reason: `the trigger is ${trigger ? "disabled" : "not in this file"}` } };
    if (!stored.context) return { doubt: `the payload was not kept (${whyNotKept(stored)})` };
    const unset = this.unset.get(`${trigger.key} rules`);
    if (unset) return { doubt: `a rule needs ${unset}, which is not set here` };
    const changed = this.#changedSettings(trigger, stored.context.source);
    if (changed) return { doubt: `it was heard with another ${changed}, so it may not be heard like this again` };

    const { kind, entry } = trigger;
    const { timezone } = this.app.config;
    const arrival = join(stored.context, stored.payload);
    const decision = decide(kind, entry, arrival, timezone);
    if (decision.outcome === "filtered") return { after: { outcome: "filtered", reason: decision.reason } };
    const after = fateOf({ outcome: "accepted", ...routingOf(this.app, decision), text: decision.message.text });
    const lacking = kind.lacks?.(entry, arrival, matchRule(kind, entry, arrival, timezone).rule);
    if (!lacking) return { after };
    return {
      after: { ...after, text: undefined, textChecksum: undefined },
      doubt: `the text needs ${lacking}, which was not kept`,
    };
  }

  /** The source settings that have changed since an arrival. */
  #changedSettings({ key, entry }: Trigger, then: Record<string, string> | undefined): string | undefined {
    if (!then) return undefined;
    const now = sourceSettings(this.app.config, entry);
    return Object.keys({ ...then, ...now })
      .filter((name) => then[name] !== now[name] && !this.unset.has(`${key} ${name}`))
      .map((name) => `\`${name}\``)
      .join(" and ");
  }
}
