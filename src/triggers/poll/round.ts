import { entriesOf } from "../../config/file.ts";
import { editionOf } from "../../config/load.ts";
import { MINUTE } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { App } from "../../types/app.ts";
import { triggerKey } from "../../types/trigger.ts";
import { storedTriggers } from "../entries.ts";
import { TRIGGER_KINDS } from "../index.ts";

/** How long a lost alarm can go unnoticed. */
const ROUND_EVERY = 30 * MINUTE;

interface Round {
  at: number;
  edition: string;
  keys: string[];
  /** The pollers that the tick did not reach. Only they get the next tick. */
  missed?: string[];
}

/** The keys of the triggers in the file that have a poller. */
export const pollersIn = ({ config }: App): string[] =>
  TRIGGER_KINDS.flatMap((kind) =>
    kind.poll ? entriesOf(config, kind.list).map((entry) => triggerKey(kind, entry)) : [],
  );

/** With those of the stored watches. */
export const allPollers = async (app: App): Promise<string[]> => [
  ...pollersIn(app),
  ...storedTriggers(await app.object("arrivals").storedWatches(), TRIGGER_KINDS).map(({ key }) => key),
];

/**
 * Pollers run on their own alarms, and ticking each one every minute would use up the Free plan's requests. So they are
 * ticked after a deploy, including removed ones, and otherwise every `ROUND_EVERY`.
 */
export async function tickPollers(app: App, store: Store, keys: string[]): Promise<void> {
  const last = store.get<Round>("round");
  const edition = editionOf(app.config);
  const isRecent = last?.edition === edition && Date.now() < last.at + ROUND_EVERY;
  const due = [...new Set([...(last?.missed ?? []), ...(isRecent ? [] : [...keys, ...(last?.keys ?? [])])])];
  if (due.length === 0) return;
  const ticks = await Promise.allSettled(due.map((key) => app.object("poller", key).tick()));
  const missed = due.filter((_, at) => ticks[at]?.status === "rejected");
  store.set("round", { at: isRecent ? last.at : Date.now(), edition, keys, missed } satisfies Round);
  for (const tick of ticks) if (tick.status === "rejected") throw tick.reason;
}
