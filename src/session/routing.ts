import type { MarkedText } from "../lib/text.ts";
import { own } from "../lib/text.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { Destination } from "../types/destination.ts";
import { destinationOf, mistakeIn } from "../types/destination.ts";
import type { Choice, Envelope } from "../types/message.ts";
import type { JobChange } from "../types/objects.ts";
import { triggerIn } from "../types/trigger.ts";
import type { StoredMessage } from "./store/record.ts";

// A waiting message uses the current config and the latest change to its job.

type Context = { app: App; store: Store };
type StoredChange = Choice & Pick<JobChange, "at" | "text" | "skills">;

const keyOf = (trigger: string): string => `revised:${trigger}`;

export function saveJobChange(store: Store, { trigger, choice, ...change }: JobChange): void {
  store.set(keyOf(trigger), { ...store.get<StoredChange>(keyOf(trigger)), ...choice, ...change });
}

/** The changes made to the message's job since the message arrived. */
export function jobChangeFor(store: Store, { message, handling }: Envelope): Omit<StoredChange, "at"> {
  const { at = "", ...change } = store.get<StoredChange>(keyOf(handling.trigger)) ?? {};
  return message.timestamp <= at ? change : {};
}

/** The owner's choice at a manual retry wins, as long as it is valid in the current config. */
export function destinationFor({ app, store }: Context, stored: StoredMessage): Destination {
  const { text, skills, ...changed } = jobChangeFor(store, stored);
  const { chosen = {} } = stored.progress.run;
  return destinationOf(app, stored, { ...changed, ...(!mistakeIn(app.config, chosen) && chosen) });
}

/** The current text of a run's job, if known. */
export function jobTextFor({ app, store }: Context, run: Envelope): MarkedText | undefined {
  const inFile = triggerIn(app.config, app.triggerKinds, run.handling.trigger)?.message;
  return inFile === undefined ? jobChangeFor(store, run).text : own(inFile);
}
