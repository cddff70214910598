import { hasOwnTools, setUpAgent } from "../../agents/index.ts";
import { own } from "../../lib/text.ts";
import { HOUR } from "../../lib/time.ts";
import { ALREADY_ENDED, NOT_FAILED, retriedText, stoppedText } from "../../texts/commands.ts";
import { conversationText } from "../../texts/status.ts";
import { type Command, type CommandReach, isFromChat, isLater } from "../../types/chat.ts";
import { canWithdraw } from "../../types/decision.ts";
import { RELAY } from "../../types/destination.ts";
import { type Envelope, isAtWork, type Target } from "../../types/message.ts";
import { type Actions, canTake } from "../actions.ts";
import type { SessionContext } from "../context.ts";
import { hasStatus } from "../store/inbox.ts";
import { hasBegun } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import { askingOnNodes } from "../turn/holds.ts";
import type { Turns } from "../turn/turns.ts";
import { writesOf } from "./writes.ts";

const IS_OWNERS = "envelope ->> '$.handling.trigger' = 'owner' AND envelope ->> '$.handling.resets' IS NULL";

/** For this long, a plain `/retry` undoes a `/stop`. */
const UNDO_WITHIN = HOUR;

/** A session's side of the owner's commands. */
export class Commands {
  constructor(
    private readonly context: SessionContext,
    private readonly turns: Turns,
    private readonly actions: Actions,
  ) {}

  /** Runs a command and stores it with its answer. Call it in a transaction, so that the command runs once. */
  take(envelope: Envelope, command: Command | undefined, given: string): "accepted" | "duplicate" {
    const { inbox, states, notices } = this.context;
    const { id } = envelope.message;
    if (inbox.get(id)) return "duplicate";
    const answer = this.#run(envelope, command, given);
    inbox.add(envelope, "null");
    const stored = inbox.get(id) as StoredMessage;
    stored.progress.reply = own(answer);
    stored.progress.run.agent = RELAY;
    // A conversation of its own keeps it out of every turn's history.
    stored.progress.turn.conversation = id;
    states.move(stored, "running");
    states.move(stored, "done");
    if (answer) notices.post(stored, answer);
    return "accepted";
  }

  reach(): CommandReach {
    return { canStop: this.#stoppable().length > 0, retryEndedAt: this.#retryable()?.endedAt ?? 0 };
  }

  /** What a plain `/stop` ends, oldest first. */
  #stoppable(): StoredMessage[] {
    const { inbox } = this.context;
    const all = [
      // A turn that is between two steps is under way too.
      ...inbox.heads().filter(({ status, progress }) => status === "running" || hasBegun(progress.turn)),
      ...askingOnNodes(this.context),
      ...inbox.select(`${hasStatus("asking")} AND ${IS_OWNERS}`, "asking"),
      ...inbox.select(`lane = 'owner' AND ${IS_OWNERS}`),
    ];
    return [...new Map(all.map((stored) => [stored.seq, stored])).values()].sort((a, b) => a.seq - b.seq);
  }

  /** What a plain `/retry` takes: the last dead message, or a node's task that the owner has stopped since. */
  #retryable(): StoredMessage | undefined {
    const { inbox, store } = this.context;
    const [dead] = inbox.select(`${hasStatus("dead")} ORDER BY seq DESC LIMIT 1`, "dead");
    const stopped = inbox.get(store.get<string>("stopped") ?? "");
    const since = Math.max(dead?.endedAt ?? 0, Date.now() - UNDO_WITHIN);
    return stopped?.status === "skipped" && Number(stopped.endedAt) > since ? stopped : dead;
  }

  #run(envelope: Envelope, command: Command | undefined, given: string): string {
    if (command === "stop") return this.#stop(envelope) ?? given;
    if (command === "retry") return this.#retry(envelope) ?? given;
    return command === "status" ? `${this.#status()}\n\n${given}` : given;
  }

  #stop(command: Envelope): string | undefined {
    const { app, steps } = this.context;
    const { meant } = command.handling;
    const all = meant
      ? [this.turns.latest(meant) ?? []].flat().filter(isAtWork)
      : this.#stoppable().filter((stored) => !isLater(stored.message, command.message));
    const [first] = all;
    if (!first) return meant && ALREADY_ENDED;

    const calls = all.flatMap(({ message, progress }) => (progress.turn.steps ? steps.openCalls(message.id) : []));
    const agents = all.flatMap(({ progress: { run } }) => (run.agent ? setUpAgent(app, run.agent) : []));
    const ids = new Set(all.flatMap(({ message, progress }) => [message.id, ...(progress.turn.members ?? [])]));
    // The owner may not have meant a trigger's task, and cannot send it again as they can their own message.
    const canUndo = first.handling.trigger !== "owner" && agents.some(({ isOnNode }) => isOnNode);
    if (canUndo) this.context.store.set("stopped", first.message.id);
    const answer = stoppedText({
      text: first.message.text,
      others: ids.size - 1,
      writes: all.flatMap((stored) => writesOf(this.context, stored)),
      requests: calls.filter(({ approval, startedAt }) => approval && !startedAt && canWithdraw(approval.decision))
        .length,
      hasOwnTools: agents.some(hasOwnTools),
      canUndo,
    });
    this.actions.skipAll([...ids], "stopped by the owner");
    return answer;
  }

  #retry(command: Envelope): string | undefined {
    const { inbox } = this.context;
    const { meant, replyTo } = command.handling;
    const last = meant ? inbox.get(meant) : this.#retryable();
    if (!last || !canTake("retry", last)) return meant && NOT_FAILED;
    // Messages that failed as one turn are retried together.
    const leader = inbox.get(last.progress.run.digestOf ?? "");
    const { message, progress } = leader?.status === last.status ? leader : last;
    for (const id of new Set([message.id, ...(progress.turn.members ?? []), last.message.id]))
      if (inbox.get(id)?.status === last.status) this.actions.take("retry", id);
    this.context.store.set("stopped", undefined);
    const retried = inbox.get(message.id) as StoredMessage;
    if (isFromChat(command)) retried.progress.run.awaitedAt = replyTo as Target[];
    inbox.saveProgress(retried);
    return retriedText(message.text);
  }

  #status(): string {
    const { inbox } = this.context;
    const running = this.turns.running();
    const inTurn = running ? 1 + (running.progress.turn.members?.length ?? 0) : 0;
    const why = this.turns.waiting().find(({ progress }) => progress.run.notice)?.progress.run.notice;
    return conversationText(running?.message.text, inbox.waiting() - inTurn, why);
  }
}
