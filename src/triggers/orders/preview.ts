import { agentList } from "../../agents/index.ts";
import { entriesOf } from "../../config/file.ts";
import { clip } from "../../lib/text.ts";
import { DAY, dayIn } from "../../lib/time.ts";
import type { ArrivalView } from "../../types/arrivals.ts";
import type { MutePreview, Preview } from "../../types/orders.ts";
import { join } from "../arrivals/context.ts";
import { scanArrivals } from "../arrivals/scan.ts";
import type { Fate } from "../backtest/judge.ts";
import { Judge } from "../backtest/judge.ts";
import { Load } from "../backtest/load.ts";
import { Prices } from "../backtest/prices.ts";
import type { Trigger } from "../entries.ts";
import type { Verdict } from "../filter.ts";
import type { OrdersContext } from "./context.ts";
import { invalid } from "./list.ts";
import type { Candidate } from "./match.ts";
import { candidateOf, namedFieldsIn, testFollowUp, testMute } from "./match.ts";

const DAYS = 7;
const EXAMPLES = 3;
const EXAMPLE_TEXT = 200;

export const storedCandidate = ({ kind }: Trigger, { context, payload }: ArrivalView, timezone: string): Candidate =>
  context ? candidateOf(kind, join(context, payload), timezone) : {};

interface Trial {
  test(candidate: Candidate): Verdict;
  /** Whether an arrival with this fate counts. */
  counts(fate: Fate): boolean;
  onCounted?(fate: Fate, at: number, isMatched: boolean): void;
}

/** Decides last week's arrivals again, and tests each. Throws if the test fails on all of them. */
async function tryOut({ app, table }: OrdersContext, trigger: Trigger, trial: Trial): Promise<Preview> {
  const { timezone, retentionDays } = app.config;
  const judge = new Judge(app, [trigger]);
  const days = Math.min(DAYS, retentionDays);
  const preview: Preview = { matched: 0, total: 0, days, examples: [], unjudged: 0 };
  let [hasWorked, failure] = [false, ""];
  const visit = (stored: ArrivalView): undefined => {
    if (stored.outcome === "refused") return;
    const { id, at, count = 1 } = stored;
    const { after = stored } = judge.judge(stored);
    const candidate = storedCandidate(trigger, stored, timezone);
    const verdict = trial.test(candidate);
    if (verdict.failure) failure ||= verdict.reason ?? "";
    else hasWorked ||= candidate.scope !== undefined && !candidate.isEcho;
    if (!trial.counts(after)) return;
    if (!candidate.scope && !verdict.matched) preview.unjudged += count;
    preview.total += count;
    trial.onCounted?.(after, Date.parse(at), verdict.matched);
    if (!verdict.matched) return;
    preview.matched++;
    const text = (): string =>
      after.text ?? stored.text ?? stored.title ?? JSON.stringify(stored.payload ?? stored.event);
    if (preview.examples.length < EXAMPLES)
      preview.examples.push({ id, at, text: clip(app.config.redact(text()), EXAMPLE_TEXT) });
  };
  const reached = await scanArrivals(app, table, { trigger: trigger.key, since: Date.now() - days * DAY }, visit);
  if (failure && !hasWorked) {
    const advice = "check the field's name, and put has() around one that only some arrivals have";
    throw invalid(`when: it fails on every recent arrival of ${trigger.key}: ${failure}; ${advice}`);
  }
  return reached === undefined ? preview : { ...preview, days: Math.ceil((100 * (Date.now() - reached)) / DAY) / 100 };
}

export async function previewFollowUp(
  context: OrdersContext,
  trigger: Trigger,
  when: string,
): Promise<{ preview: Preview; knownFields: string[] }> {
  const known = new Set<string>();
  const test = (candidate: Candidate): Verdict => {
    for (const name of namedFieldsIn(when, candidate)) known.add(name);
    return testFollowUp({ when }, candidate);
  };
  const preview = await tryOut(context, trigger, { test, counts: () => true });
  return { preview, knownFields: [...known] };
}

export async function previewMute(context: OrdersContext, trigger: Trigger, when?: string): Promise<MutePreview> {
  const { app } = context;
  const [before, after] = [new Load(), new Load()];
  const preview = await tryOut(context, trigger, {
    test: (candidate) => testMute(when, candidate),
    counts: ({ outcome }) => outcome === "accepted",
    onCounted(fate, at, isMuted) {
      for (const load of isMuted ? [before] : [before, after]) load.add(trigger.key, at, fate);
    },
  });
  if (preview.matched === 0) return { ...preview, savedUsd: 0 };

  const fromDay = dayIn(app.config.timezone, Date.now() - DAYS * DAY);
  const bus = app.object("bus");
  const [byTrigger, byAgent] = await Promise.all([bus.usage("trigger", fromDay), bus.usage("agent", fromDay)]);
  const prices = new Prices({ byTrigger, byAgent }, entriesOf(app.config, agentList), new Map());
  const costOf = (load: Load): number | null => load.estimate((key, agent) => prices.paid(key, agent), 1).costUsdPerDay;
  const [paid, left] = [costOf(before), costOf(after)];
  return { ...preview, savedUsd: paid === null || left === null ? null : paid - left };
}
