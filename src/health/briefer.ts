import { type Endings, type MessageKey, summaryOf } from "../events/endings.ts";
import { countThatFits, excerptsOf } from "../events/excerpts.ts";
import { matchesPattern } from "../events/names.ts";
import { type Unfinished, unfinishedIn } from "../events/unfinished.ts";
import { groupBy } from "../lib/groups.ts";
import { clip, concat, type MarkedText, own } from "../lib/text.ts";
import type { App } from "../types/app.ts";
import type { MessageSummary } from "../types/message.ts";
import type { BriefingQuery } from "../types/objects.ts";
import { type Coverage, keyOf } from "./coverage.ts";
import type { Holders } from "./holders.ts";

type Brought = MessageKey & { trigger: string };

/** Unfinished messages past this are left to a later run. */
const MAX_UNFINISHED = 200;
/** Sessions that have more unfinished messages than the bus knows of are asked for them. */
const MAX_ASKED = 20;
const MORE_WAIT = " Others that still wait may be left to a later run.";
/** For the lines above the messages. */
const HEADING_ROOM = 800;

/** Writes what `include` adds to a job's message. */
export class Briefer {
  constructor(
    private readonly app: App,
    private readonly coverage: Coverage,
    private readonly endings: Endings,
    private readonly holders: Holders,
  ) {}

  async brief({ trigger, sessionId, messageId, include, room }: BriefingQuery): Promise<MarkedText> {
    // The owner's words, alerts and requests for approval come from no trigger, and have no colon.
    const isIncluded = (message: { trigger: string }): boolean =>
      message.trigger !== trigger &&
      message.trigger.includes(":") &&
      include.some((pattern) => matchesPattern(pattern, message.trigger));
    const { messages: unfinished, isAll } = await this.#unfinished(isIncluded);
    const inSight = new Map(unfinished.map((message) => [keyOf(keyFor(message)), message]));
    const summary = (message: MessageKey): MessageSummary | undefined => {
      const [latest] = this.endings.all(message);
      return latest && !latest.isPast
        ? summaryOf(latest, true)
        : (inSight.get(keyOf(message)) ?? (latest && summaryOf(latest, true)));
    };

    const run = { sessionId, messageId };
    const { ranges, early, taken } = this.coverage.claim(trigger, run, unfinished.map(keyFor), MAX_UNFINISHED);
    for (const message of early) taken.add(keyOf(message));
    const brought: Brought[] = [
      ...ranges.flatMap((range) => this.endings.firstIn(range)).filter((message) => !taken.has(keyOf(message))),
      ...early.map((message) => ({ ...message, trigger: summary(message)?.trigger ?? "" })),
    ].filter(isIncluded);

    const { kept, leftOut } = fairly(brought, countThatFits(room - HEADING_ROOM));
    const messages = kept.flatMap((message) => summary(message) ?? []);
    messages.sort((a, b) => a.timestamp.localeCompare(b.timestamp));
    return concat([
      own(headingOf(brought.length, leftOut) + (isAll ? "" : MORE_WAIT)),
      excerptsOf(messages, room - HEADING_ROOM, this.app.config.timezone),
    ]);
  }

  /** Oldest first. A night's messages may all be waiting still, for a machine that sleeps or for quiet hours. */
  async #unfinished(isIncluded: (message: MessageSummary) => boolean): Promise<Unfinished> {
    const held = this.holders.held({ limit: MAX_UNFINISHED });
    const wanted = held.filter(({ newest }) => newest.some(isIncluded));
    const found = await unfinishedIn(this.app, wanted, { limit: MAX_UNFINISHED, maxAsked: MAX_ASKED });
    const messages = found.messages.filter(isIncluded).reverse();
    return {
      messages: messages.sort((a, b) => a.timestamp.localeCompare(b.timestamp)),
      isAll: found.isAll && held.length < MAX_UNFINISHED && messages.length <= MAX_UNFINISHED,
    };
  }
}

const keyFor = ({ chatId, id }: MessageSummary): MessageKey => ({ sessionId: chatId, messageId: id });

/** The newest of each trigger in turn, so that a noisy one cannot crowd out the rest. Both lists keep their order. */
function fairly(messages: Brought[], limit: number): { kept: Brought[]; leftOut: Brought[] } {
  const ranked = [...groupBy(messages, ({ trigger }) => trigger).values()]
    .flatMap((group) => group.map((message, index) => ({ message, age: group.length - index })))
    .sort((a, b) => a.age - b.age);
  const chosen = new Set(ranked.slice(0, limit).map(({ message }) => message));
  return { kept: messages.filter((each) => chosen.has(each)), leftOut: messages.filter((each) => !chosen.has(each)) };
}

function headingOf(count: number, leftOut: Brought[]): string {
  if (count === 0) return "No messages have come since the last run.";
  const heading = `${count === 1 ? "1 message has" : `${count} messages have`} come since the last run.`;
  if (leftOut.length === 0) return heading;
  const counts = [...groupBy(leftOut, ({ trigger }) => trigger)].map(([key, { length }]) => `${length} from ${key}`);
  return `${heading} ${leftOut.length} did not fit and are left out: ${clip(counts.join(", "), HEADING_ROOM - 200)}.`;
}
