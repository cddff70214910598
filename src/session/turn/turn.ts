import type { AgentSetup } from "../../agents/index.ts";
import { Suspension } from "../../agents/suspension.ts";
import { RouseError } from "../../lib/errors.ts";
import { checksum, clip, hasOutside } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Turn, TurnId } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import { isFromChat } from "../../types/chat.ts";
import type { FileRef } from "../../types/file.ts";
import type { Handling } from "../../types/message.ts";
import type { Call, TurnSteps } from "../../types/step.ts";
import type { SessionContext } from "../context.ts";
import { notifyOwner } from "../notify.ts";
import { destinationFor } from "../routing.ts";
import { readMessage } from "../store/listing.ts";
import { noteToolCall } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import { promptView } from "../store/steps.ts";
import { historyLimit, historyOf } from "./history.ts";
import { once } from "./once.ts";
import { skillsFor } from "./rights.ts";
import { addSpent, type Spending } from "./spending.ts";

/** In characters of JSON, without the results. */
const MAX_STEP = 1_000_000;
/** In characters. A prompt that no step needs is kept only to be read, so it stays within the message's row. */
const MAX_TOLD = 20_000;

/** A turn's attempt. An agent can keep running after it ends, so `latest` returns the current message. */
interface Attempt {
  stored: StoredMessage;
  latest(): StoredMessage | undefined;
  setup: AgentSetup;
  spending: Spending;
}

/** Each reply to one photo brings that photo along, and the turn needs it once. */
const filesOf = (handlings: Handling[]): FileRef[] => [
  ...new Map(
    handlings.flatMap(({ files = [] }) => files.map((file) => [JSON.stringify(file), file] as const)),
  ).values(),
];

export const turnKey = ({ message, progress: { usage } }: StoredMessage): string =>
  usage.manualRetries ? `${message.id}#${usage.manualRetries}` : message.id;

export const turnIdOf = (app: App, stored: StoredMessage): TurnId => ({
  message: stored.message,
  key: turnKey(stored),
  // An agent that keeps its own history starts afresh with each new conversation.
  conversation:
    historyLimit(app, stored.handling) === 0 ? checksum(stored.message.id) : stored.progress.turn.conversation,
});

/** Builds the `Turn` that an agent receives. Everything it records goes into the message's progress. */
export function turnFor(
  context: SessionContext,
  attempt: Attempt,
  given: Pick<Turn, "prompt" | "signal" | "failures" | "isRepeat" | "beforeModelCall">,
): Turn {
  const { app, inbox, reporter, loop, pause } = context;
  const { stored, latest, setup, spending } = attempt;
  const { message, handling } = stored;
  const { turn } = stored.progress;
  const [agent, skills] = [setup.id, skillsFor(context, stored, setup.skills)];
  const handlings = (): Handling[] => [
    handling,
    ...(turn.members ?? []).flatMap((id) => inbox.get(id)?.handling ?? []),
  ];
  if (hasOutside(given.prompt)) turn.hasOutside = true;
  return {
    ...given,
    ...turnIdOf(app, stored),
    ...historyOf(context, stored, { agent, skills, prompt: given.prompt }),
    agent,
    skills,
    handling,
    message: {
      ...message,
      // Few agents look at the payload, and it can be a megabyte.
      get raw(): unknown {
        return readMessage(context, message.id)?.raw;
      },
    },
    askedAt: turn.askedAt ?? message.timestamp,
    historyScope: turn.isFromOutside ? `outside:${turn.thread ?? ""}` : undefined,
    targets: destinationFor(context, stored).targets,
    approve: turn.approve ?? [],
    steps: stepsFor(context, attempt, given.signal),
    files: () => (handling.files || isFromChat(stored) ? filesOf(handlings()) : []),
    mails: () => (handling.mail ? handlings().flatMap(({ mail }) => mail ?? []) : []),
    isClean: () => !turn.hasOutside,
    noteOutsideText() {
      turn.hasOutside = true;
    },
    emit(name, data) {
      reporter.emit(name, data, handling.chain);
      void loop.schedule();
    },
    notifyOwner: (id, text) => notifyOwner(app, { id: `${message.id}:${id}`, text }),
    async once(name, write) {
      // No write begins once the attempt has been stopped or has timed out.
      given.signal.throwIfAborted();
      // A model's tool call may finish during a pause.
      if (pause.isOn() && !setup.isModel) throw new Suspension();
      return once(context, latest, message.id, name, write);
    },
    note({ toolCall, model, told, ...used }) {
      const record = latest();
      if (!record) return;
      const { usage } = record.progress;
      if (Object.values(used).some((value) => value !== undefined)) addSpent(app, record, agent, spending.add(used));
      if (model) usage.model = clip(model, 200);
      if (told) record.progress.turn.told = promptView(told, MAX_TOLD);
      if (toolCall) noteToolCall(usage, { ...toolCall, error: toolCall.error && app.config.redact(toolCall.error) });
      // The current attempt saves its notes when it ends.
      if (record !== stored) inbox.saveProgress(record);
    },
  };
}

/** Each change is stored with the message's progress, so that a restart loses neither its spending nor its tool calls. */
function stepsFor(context: SessionContext, { stored, setup, spending }: Attempt, signal: AbortSignal): TurnSteps {
  const { store, inbox, steps, pause, desk } = context;
  const { message, progress } = stored;
  const { turn, usage } = progress;
  const agent = setup.id;
  const setStart = (place: number, index: number, startedAt?: string): void =>
    steps.change(message.id, (calls) => Object.assign(calls[index] ?? {}, { startedAt }), place);
  return {
    all: () => (turn.steps ? steps.of(message.id) : []),
    add(step, hasWrite) {
      signal.throwIfAborted();
      if (JSON.stringify(step.content).length > MAX_STEP)
        throw new RouseError("answer_too_large", `the model's tool calls are larger than ${MAX_STEP} characters`);
      // A node reports what the whole turn has cost at its end.
      const { tokens, costUsd } = spending.charge(step.node ? "none" : "answered");
      const { count = 0, writer } = turn.steps ?? {};
      turn.told = undefined;
      const next = { count: count + 1, agent, writer: hasWrite ? agent : writer, node: step.node };
      store.transaction(() => {
        steps.save(message.id, count, { ...step, at: iso(Date.now()), agent, model: usage.model, tokens, costUsd });
        inbox.saveProgress({ ...stored, progress: { ...progress, turn: { ...turn, steps: next } } });
      });
      turn.steps = next;
    },
    start(place, index) {
      signal.throwIfAborted();
      if (pause.isOn()) throw new Suspension();
      setStart(place, index, iso(Date.now()));
    },
    undoStart: (place, index) => setStart(place, index),
    withdraw(place, index, reason) {
      const withdraw = (calls: Call[]): void => calls[index] && desk.withdraw(calls[index], reason);
      store.transaction(() => steps.change(message.id, withdraw, place));
    },
    finish(place, results) {
      const fill = (calls: Call[]): void => {
        for (const [index, call] of calls.entries()) call.result ??= results.get(index);
      };
      store.transaction(() => {
        steps.change(message.id, fill, place);
        if (!signal.aborted) inbox.saveProgress(stored);
      });
    },
  };
}
