import { alsoHiding, type Config } from "../../config/load.ts";
import { checksum } from "../../lib/text.ts";
import type { Store } from "../../platform/store.ts";
import type { App } from "../../types/app.ts";
import { jobsChoice } from "../../types/destination.ts";
import type { TriggerEntry } from "../../types/trigger.ts";
import { triggerIn } from "../../types/trigger.ts";
import type { TriggerKind } from "../kind.ts";
import type { Polling } from "./state.ts";

/** A poller's entry: the file's, or else the stored one that it has adopted. */
export function entryFor(app: App, store: Store, key: string): TriggerEntry | undefined {
  const inFile = triggerIn(app.config, app.triggerKinds, key);
  const stored = inFile ? undefined : store.get<TriggerEntry>("entry");
  if (!stored) return inFile;
  // As for an agent's job, a channel that was renamed is found again.
  const { agent, replyTo } = jobsChoice(app, stored, key);
  return { ...stored, agent: agent ?? undefined, replyTo: replyTo ?? undefined };
}

/** The config knows only the credentials that are in the file. */
export const configFor = ({ config }: App, kind?: TriggerKind, entry?: TriggerEntry): Config =>
  kind && entry?.source ? alsoHiding(config, kind.list.schema, entry) : config;

export function pollingOf(app: App, kind?: TriggerKind, entry?: TriggerEntry): Polling | undefined {
  if (!kind?.poll || !entry?.enabled || entry.off) return undefined;
  const settings = checksum(JSON.stringify([entry, app.config.url]));
  return { entry, poll: kind.poll, settings, source: checksum(kind.poll.source(entry, app)) };
}
