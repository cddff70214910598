import { meansAt } from "../../channels/means.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import { SECOND } from "../../lib/time.ts";
import { approvedDelayText, delayText, droppedText } from "../../texts/delays.ts";
import type { Delay } from "../../types/chat.ts";
import type { Target } from "../../types/message.ts";
import type { Call } from "../../types/step.ts";
import { isAbout } from "../../types/subject.ts";
import type { Actions } from "../actions.ts";
import type { SessionContext } from "../context.ts";
import { requestTargets } from "../reply/threads.ts";
import { hasStatus } from "../store/inbox.ts";
import type { StoredMessage } from "../store/record.ts";
import { holderOf } from "../turn/order.ts";
import type { Turns } from "../turn/turns.ts";
import { writesOf } from "./writes.ts";

const LANE = "delays";
const TELL_AFTER = 10 * SECOND;
/** A long queue is not read whole: each message is among the newest when it arrives. */
const NEWEST = "ORDER BY seq DESC LIMIT 10";

interface Untold {
  stored: StoredMessage;
  delay: Delay;
  /** A chat is told once for each key. */
  key: string;
  due: number;
  /** Set if what waits is a call that the owner has approved. */
  approved?: Call;
}

const causeOf = (delay: Delay): string => (typeof delay === "string" ? delay : `${delay.subject} ${delay.kind}`);

/** A problem is news again once the message that it held up has ended, since the owner has had word of that. */
const keyOf = (delay: Delay, head: StoredMessage): string =>
  typeof delay === "string" ? delay : `${causeOf(delay)} ${head.seq}`;

function chatOf({ handling }: StoredMessage): string {
  const [target] = (handling.replyTo ?? []) as Target[];
  return `${target?.channel} ${target?.chat}`;
}

/** The problem that holds up a message. One quick failure is none yet, since the next try follows in a second. */
function problemOf({ status, progress }: StoredMessage): Exclude<Delay, string> | undefined {
  const { waitsFor: subject, waitsWith, tries } = progress.run;
  const { kind = "unavailable", code = "" } = waitsWith ?? {};
  const isStuck =
    (code === "timeout" && tries.failures > 0) ||
    (status === "queued" && (tries.failures > 1 || tries.asleepAt || tries.due > Date.now() + TELL_AFTER));
  return subject && isStuck ? { subject, kind, code, cause: progress.error ?? "" } : undefined;
}

/** Tells the owner why their messages wait, once for each cause and chat, and why a call that they approved waits. */
export class Delays {
  constructor(
    private readonly context: SessionContext,
    private readonly turns: Turns,
    private readonly actions: Actions,
  ) {}

  work(): Work | undefined {
    const waiting = this.#waiting();
    const due = this.#holdingUpReset(waiting) ? 0 : Math.min(...this.#untold(waiting).map(({ due }) => due));
    if (due === Infinity) return undefined;
    return { lane: LANE, due, run: async () => this.context.store.transaction(() => this.#run()) };
  }

  #run(): void {
    const { inbox, feed, notices } = this.context;
    const waiting = this.#waiting();
    const failing = this.#holdingUpReset(waiting);
    if (failing) {
      notices.post(failing, droppedText(failing.message.text, writesOf(this.context, failing)));
      this.actions.skipAll([failing.message.id, ...(failing.progress.turn.members ?? [])], "dropped by /new");
      return;
    }
    const told = new Set(waiting.flatMap((each) => each.progress.run.told?.map((key) => chatOf(each) + key) ?? []));
    for (const { stored, delay, key, due, approved } of this.#untold(waiting)) {
      const latest = due <= Date.now() && this.turns.latest(stored.message.id);
      if (!latest) continue;
      const text = approved ? this.#tellApprover(stored, delay, approved) : delayText(delay);
      if (!approved && !told.has(chatOf(stored) + key))
        notices.post(stored, text, delay === "busy" ? undefined : causeOf(delay));
      told.add(chatOf(stored) + key);
      Object.assign(latest.progress.run, { notice: text, told: [...(latest.progress.run.told ?? []), key] });
      inbox.saveProgress(latest);
      feed.noteChange(latest.seq);
    }
  }

  /** Posts the line where the request was posted, and returns it. */
  #tellApprover(stored: StoredMessage, delay: Delay, { startedAt }: Call): string {
    const { config } = this.context.app;
    const targets = requestTargets(this.context, stored);
    const text = approvedDelayText(delay, startedAt !== undefined, meansAt(config, targets));
    this.context.notices.postTo(targets, text);
    return text;
  }

  /** The owner's unanswered messages, the head of their line first, and any message with an approved call. */
  #waiting(): StoredMessage[] {
    const { inbox, pause } = this.context;
    const [head] = inbox.select("lane = 'owner' ORDER BY seq LIMIT 1");
    return [
      ...(head ? [head, ...inbox.select(`lane = 'owner' AND seq > ? ${NEWEST}`, head.seq).reverse()] : []),
      ...inbox.select("lane > 'approved:' AND lane < 'approved;' LIMIT 10"),
      ...(pause.isOn() ? inbox.select(`${hasStatus("replying")} ${NEWEST}`, "replying") : []),
    ].filter((stored) => stored.handling.trigger === "owner" || this.#approvedCallOf(stored));
  }

  /** The approved call that a message in line has yet to finish. */
  #approvedCallOf({ message, status, progress }: StoredMessage): Call | undefined {
    const calls = status === "queued" && progress.turn.steps ? this.context.steps.openCalls(message.id) : [];
    return calls.find(({ approval }) => approval?.decision?.outcome === "approved");
  }

  #untold(waiting: StoredMessage[]): Untold[] {
    return waiting.flatMap((stored) => {
      const head = waiting.find(({ line }) => line === stored.line) ?? stored;
      const { tries, told = [] } = stored.progress.run;
      const ahead = holderOf(this.context, head) ?? head;
      const problem = ahead.status === "asking" ? "request" : problemOf(ahead);
      const delay = this.context.pause.isOn() ? "pause" : (problem ?? this.#busy(stored, head));
      if (!delay) return [];
      const approved = this.#approvedCallOf(stored);
      const key = approved ? `${causeOf(delay)} ${approved.approval?.id}` : keyOf(delay, ahead);
      // After an outage or a pause, the wait for earlier messages is no news.
      if (told.includes(key) || (delay === "busy" && told.length > 0)) return [];
      // Another try at a failing message keeps the agent busy only if it lasts.
      const { failures = 0, startedAt = 0 } = (delay === "busy" && this.turns.running()?.progress.run.tries) || {};
      const due = Math.max(tries.since, failures > 0 ? startedAt : 0) + TELL_AFTER;
      return { stored, delay, key, due, approved };
    });
  }

  /** Whether the message waits for another turn, of this session or of others that take all the agent's places. */
  #busy({ message }: StoredMessage, head: StoredMessage): "busy" | undefined {
    const running = this.turns.running();
    const isInTurn = running && [running.message.id, ...(running.progress.turn.members ?? [])].includes(message.id);
    return !isInTurn && (running || head.progress.run.tries.asleepAt) ? "busy" : undefined;
  }

  /** A failing message with `/new` behind it. A budget or a sleeping node would hold the new conversation too. */
  #holdingUpReset([head, ...rest]: StoredMessage[]): StoredMessage | undefined {
    const problem = head?.line === "owner" && rest.some(({ handling }) => handling.resets) && problemOf(head);
    return problem && problem.kind !== "budget" && !isAbout(problem.subject, "node") ? head : undefined;
  }
}
