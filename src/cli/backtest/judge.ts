import { agentList } from "../../agents/index.ts";
import type { AgentEntry } from "../../agents/kind.ts";
import { entriesOf, readFile } from "../../config/file.ts";
import { withSecrets } from "../../config/load.ts";
import { mapTexts } from "../../config/marks.ts";
import { namesIn } from "../../config/secrets.ts";
import { clip } from "../../lib/text.ts";
import { LISTS } from "../../schema.ts";
import { join } from "../../triggers/arrivals/context.ts";
import { routingOf } from "../../triggers/arrivals/record.ts";
import { whyNotKept } from "../../triggers/arrivals/replay.ts";
import { sourceSettings } from "../../triggers/arrivals/source.ts";
import { decide } from "../../triggers/decide.ts";
import type { Trigger } from "../../triggers/entries.ts";
import { outsideTriggers } from "../../triggers/entries.ts";
import { TRIGGER_KINDS } from "../../triggers/index.ts";
import { matchRule } from "../../triggers/rules.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalView, Outcome, Routing } from "../../types/arrivals.ts";
import { readConfigText, readEnv } from "../project.ts";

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

/** Decides stored arrivals by a config file, as a Rouse with that file and all its secrets would. */
export class Judge {
  readonly triggers: Trigger[];
  readonly agents: AgentEntry[];
  readonly #app: App;
  /** By trigger and field, a name that has no value on this machine. */
  readonly #unset = new Map<string, string>();

  constructor(name: string) {
    const file = readFile(LISTS, readConfigText(name), name);
    const config = withSecrets(LISTS, file, readEnv());
    // A destination follows from these two alone.
    this.#app = { config, triggerKinds: TRIGGER_KINDS } as Partial<App> as App;
    this.triggers = outsideTriggers(config, TRIGGER_KINDS);
    this.agents = entriesOf(config, agentList);
    for (const { key, kind, entry } of this.triggers) {
      const written = entriesOf(file, kind.list).find(({ id }) => id === entry.id) ?? entry;
      mapTexts(kind.list.schema, written, (text, { isSetting }, [field]) => {
        const unset = isSetting && namesIn(text).find((each) => config.missingSecrets.includes(each));
        if (unset) this.#unset.set(`${key} ${String(field)}`, unset);
        return text;
      });
    }
  }

  judge(stored: ArrivalView): Judgement {
    const trigger = this.triggers.find(({ key }) => key === stored.trigger);
    if (!trigger?.entry.enabled)
      return { after: { outcome: "filtered", reason: `the trigger is ${trigger ? "disabled" : "not in this file"}` } };
    if (!stored.context) return { doubt: `the payload was not kept (${whyNotKept(stored)})` };
    const unset = this.#unset.get(`${trigger.key} rules`);
    if (unset) return { doubt: `a rule needs ${unset}, which is not set here` };
    const changed = this.#changedSettings(trigger, stored.context.source);
    if (changed) return { doubt: `it was heard with another ${changed}, so it may not be heard like this again` };

    const { kind, entry } = trigger;
    const { timezone } = this.#app.config;
    const arrival = join(stored.context, stored.payload);
    const decision = decide(kind, entry, arrival, timezone);
    if (decision.outcome === "filtered") return { after: { outcome: "filtered", reason: decision.reason } };
    const after = fateOf({ outcome: "accepted", ...routingOf(this.#app, decision), text: decision.message.text });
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
    const now = sourceSettings(this.#app.config, entry);
    return Object.keys({ ...then, ...now })
      .filter((name) => then[name] !== now[name] && !this.#unset.has(`${key} ${name}`))
      .map((name) => `\`${name}\``)
      .join(" and ");
  }
}
