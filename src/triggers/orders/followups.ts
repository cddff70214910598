import * as field from "../../config/fields.ts";
import { validate } from "../../config/issues.ts";
import { DAY, iso } from "../../lib/time.ts";
import type { ArrivalRecord } from "../../types/arrivals.ts";
import type { FollowUpRule, FollowUpView, Maker, Match, Preview } from "../../types/orders.ts";
import { MAX_DELAY } from "../arrivals/batcher.ts";
import type { OrdersContext } from "./context.ts";
import { checkWhen, futureTime, MAX_WHEN, newId, pastTime, triggerNamed } from "./input.ts";
import type { OrderBook } from "./list.ts";
import { invalid, OrderList } from "./list.ts";
import { lookBack, REFUSED } from "./look-back.ts";
import { previewFollowUp } from "./preview.ts";

const MAX_WAITING = 200;
const MAX_ENDED = 100;
const MAX_TEXT = 500;

const schema = field.object({
  id: field.id.optional(),
  trigger: field.text,
  when: field.text.max(MAX_WHEN),
  by: field.text,
  since: field.text.optional(),
  text: field.text.max(MAX_TEXT),
});

export interface FollowUp extends FollowUpView, FollowUpRule {
  maker?: Maker;
  /** Why its arrival may have come unseen. */
  doubt?: string;
  /** The arrivals between `since` and `createdAt` have not been searched. */
  isUnread?: boolean;
  /** When the trigger's problems were last looked up. */
  reviewedAt?: number;
}

const viewOf = ({ maker, knownFields, doubt, isUnread, reviewedAt, ...view }: FollowUp): FollowUpView => view;

/** The follow-ups and their states. Only `end` takes one out of `waiting`, so each ends once. */
export class FollowUps implements OrderBook {
  readonly stored: OrderList<FollowUp>;

  /** `onEnd` runs in the transaction that ends a follow-up. */
  constructor(
    private readonly context: OrdersContext,
    private readonly onEnd: (followUp: FollowUp) => void,
  ) {
    const { retentionDays } = context.app.config;
    this.stored = new OrderList(context, "follow-up", ({ endedAt }, all) => {
      if (endedAt === undefined) return true;
      const later = all.filter((other) => (other.endedAt ?? "") > endedAt);
      return Date.parse(endedAt) > Date.now() - retentionDays * DAY && later.length < MAX_ENDED;
    });
  }

  list(): FollowUpView[] {
    return this.stored.all().map(viewOf);
  }

  waiting(): FollowUp[] {
    return this.stored.all().filter(({ state }) => state === "waiting");
  }

  read(input: object, maker?: Maker): FollowUp {
    const { timezone, retentionDays } = this.context.app.config;
    const { id = newId("followup"), trigger, when, text, ...times } = validate(schema, input);
    const named = triggerNamed(trigger, this.context.triggers());
    if (!named.entry.enabled || named.entry.off) throw invalid(`trigger: ${trigger} is off, so nothing can arrive`);
    checkWhen(when, named);
    this.stored.requireRoom(id, this.waiting(), MAX_WAITING);
    const [now, by] = [Date.now(), futureTime("by", times.by, timezone)];
    const since = times.since === undefined ? now : pastTime("since", times.since, timezone);
    if (since < now - retentionDays * DAY) throw invalid(`since: arrivals are kept for only ${retentionDays} days`);
    return { id, trigger, when, by, since: iso(since), text, state: "waiting", createdAt: iso(now), maker };
  }

  async preview(input: object): Promise<Preview> {
    return (await this.#tryOut(input)).preview;
  }

  async add(input: object, maker?: Maker): Promise<FollowUpView & { preview: Preview }> {
    const { preview, knownFields } = await this.#tryOut(input);
    const followUp = { ...this.read(input, maker), knownFields };
    const isUnread = followUp.since < followUp.createdAt;
    this.stored.put({ ...followUp, isUnread });
    // It is stored, so a failure here must not look like a refusal.
    if (isUnread) await this.#lookBack(followUp).catch(() => {});
    return { ...viewOf(this.stored.find(followUp.id) ?? followUp), preview };
  }

  remove(id: string): FollowUpView {
    return viewOf(this.stored.remove(id));
  }

  /** A polled source may show an arrival only after the deadline, though it came before. */
  noteMatches(matches: Match[]): void {
    const triggers = this.context.triggers();
    for (const { at, doubt, ...ref } of matches) {
      const followUp = this.#current(ref);
      const kind = triggers.find(({ key }) => key === followUp?.trigger)?.kind;
      if (!followUp || (at > followUp.by && !kind?.poll && !kind?.catchUp)) continue;
      if (doubt) this.change([followUp], { doubt });
      else this.end(followUp, "met");
    }
  }

  /** A delivery that was refused may have been the one. */
  noteRefusals(records: ArrivalRecord[]): void {
    const refused = new Set(
      records.flatMap(({ trigger, outcome, proof }) => (outcome === "refused" && proof && trigger) || []),
    );
    if (refused.size === 0) return;
    this.change(
      this.waiting().filter(({ trigger }) => refused.has(trigger)),
      { doubt: REFUSED },
    );
  }

  /** Call when the triggers may have changed. */
  noteTriggers(): void {
    const hearing = this.context.triggers().filter(({ entry }) => entry.enabled && !entry.off);
    const deaf = this.waiting().filter(({ trigger }) => !hearing.some(({ key }) => key === trigger));
    this.change(deaf, { doubt: "it was switched off or removed" });
  }

  /** The first doubt stays. */
  change(followUps: FollowUp[], { doubt, reviewedAt }: Pick<FollowUp, "doubt" | "reviewedAt">): void {
    const changed = this.waiting()
      .filter((each) => followUps.some(({ id, createdAt }) => id === each.id && createdAt === each.createdAt))
      .filter((each) => reviewedAt !== undefined || (doubt && !each.doubt))
      .map((each) => ({ ...each, doubt: each.doubt ?? doubt, reviewedAt: reviewedAt ?? each.reviewedAt }));
    this.stored.put(...changed);
  }

  end(ref: Pick<FollowUp, "id" | "createdAt">, outcome: "met" | "due"): void {
    const followUp = this.#current(ref);
    if (!followUp) return;
    const doubt = followUp.doubt ?? (followUp.isUnread ? "the earlier arrivals could not be read" : undefined);
    const reason = outcome === "met" ? undefined : doubt;
    const state = outcome === "met" ? "met" : reason ? "unknown" : "missed";
    const ended: FollowUp = { ...followUp, state, reason, endedAt: iso(Date.now()) };
    this.context.store.transaction(() => {
      this.stored.put(ended);
      this.onEnd(ended);
    });
  }

  #tryOut(input: object): ReturnType<typeof previewFollowUp> {
    const { trigger, when } = this.read(input);
    return previewFollowUp(this.context, triggerNamed(trigger, this.context.triggers()), when);
  }

  async #lookBack(followUp: FollowUp): Promise<void> {
    // The latest arrivals are still on their way to the record.
    await new Promise((resolve) => setTimeout(resolve, MAX_DELAY));
    const { isMet, doubt } = await lookBack(this.context, followUp, Date.parse(followUp.createdAt) + 1);
    const current = this.#current(followUp);
    if (isMet) this.end(followUp, "met");
    else if (current) this.stored.put({ ...current, isUnread: false, doubt: current.doubt ?? doubt });
  }

  /** Its id may have passed to a newer follow-up. */
  #current({ id, createdAt }: Pick<FollowUp, "id" | "createdAt">): FollowUp | undefined {
    return this.waiting().find((each) => each.id === id && each.createdAt === createdAt);
  }
}
