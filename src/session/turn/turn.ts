import { RouseError } from "../../lib/errors.ts";
import { clip, hasOutside } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Turn, Usage } from "../../types/agent.ts";
import { type Exposure, greatest } from "../../types/exposure.ts";
import type { Call, TurnSteps } from "../../types/step.ts";
import type { Spent } from "../../types/usage.ts";
import { NOTHING_SPENT, plus } from "../../types/usage.ts";
import type { SessionContext } from "../context.ts";
import { notifyOwner } from "../notify.ts";
import { readMessage } from "../store/listing.ts";
import type { StoredMessage } from "../store/record.ts";
import { historyOf } from "./history.ts";
import { once } from "./once.ts";
import { addSpent } from "./spending.ts";

const KEPT_TOOL_CALLS = 100;
/** In characters of JSON, without the results. */
const MAX_STEP = 1_000_000;

export const turnKey = ({ message, progress }: StoredMessage): string =>
  progress.revivals ? `${message.id}#${progress.revivals}` : message.id;

/**
 * What an agent is handed. All that it records goes into the message's progress. An agent can run on after its attempt
 * has ended, so that is written to the message as it is by then, which `latest` gives.
 */
export function turnFor(
  context: SessionContext,
  stored: StoredMessage,
  latest: () => StoredMessage | undefined,
  given: Pick<Turn, "prompt" | "agent" | "targets" | "signal" | "failures" | "skills">,
  spend: (usage: Partial<Usage>) => Spent,
): Turn {
  const { app, inbox, reporter, loop } = context;
  const { message, handling, progress } = stored;
  const noteExposure = (exposure?: Exposure): void => {
    progress.exposure = greatest(progress.exposure, exposure);
  };
  noteExposure(hasOutside(given.prompt) ? "message" : handling.exposure);
  let sinceLastStep = NOTHING_SPENT;
  return {
    ...given,
    approve: progress.approve ?? [],
    steps: stepsFor(context, stored, given, () => {
      const spent = sinceLastStep;
      sinceLastStep = NOTHING_SPENT;
      return spent;
    }),
    message: {
      ...message,
      // Few agents look at the payload, and it can be a megabyte.
      get raw(): unknown {
        return readMessage(context, message.id)?.raw;
      },
    },
    handling,
    files: () =>
      handling.files
        ? [...handling.files, ...(progress.members ?? []).flatMap((id) => inbox.get(id)?.handling.files ?? [])]
        : [],
    key: turnKey(stored),
    conversation: progress.conversation,
    ...historyOf(context, stored, { ...given, noteExposure }),
    exposure: () => progress.exposure,
    noteExposure,
    isClean: () => progress.exposure === undefined,
    askedAt: progress.askedAt ?? message.timestamp,
    emit(name, data) {
      reporter.emit(name, data, handling.chain);
      void loop.schedule();
    },
    notifyOwner: (id, text) => notifyOwner(app, { id: `${message.id}:${id}`, text }),
    once: (name, write) => once(context, latest, message.id, name, write),
    note({ toolCall, model, ...usage }) {
      const record = latest();
      if (!record) return;
      if (Object.values(usage).some((value) => value !== undefined)) {
        const spent = spend(usage);
        addSpent(record.progress, given.agent, spent);
        sinceLastStep = plus(sinceLastStep, spent);
      }
      if (model) record.progress.model = clip(model, 200);
      if (toolCall) {
        const error = toolCall.error && app.config.redact(toolCall.error);
        record.progress.toolCalls = [...record.progress.toolCalls, { ...toolCall, error }].slice(-KEPT_TOOL_CALLS);
      }
      // The attempt that is under way stores its notes as it ends.
      if (record !== stored) inbox.saveProgress(record);
    },
  };
}

/** Each change is stored with the message's progress, so that a restart loses neither its tokens nor its tool calls. */
function stepsFor(
  { store, inbox, steps }: SessionContext,
  stored: StoredMessage,
  { agent, signal }: Pick<Turn, "agent" | "signal">,
  takeSpent: () => Spent,
): TurnSteps {
  const { message, progress } = stored;
  return {
    all: () => (progress.steps ? steps.of(message.id) : []),
    add(step, hasWrite) {
      signal.throwIfAborted();
      if (JSON.stringify(step.content).length > MAX_STEP)
        throw new RouseError("answer_too_large", `the model's tool calls are larger than ${MAX_STEP} characters`);
      const { tokens, costUsd } = takeSpent();
      const { count = 0, writer } = progress.steps ?? {};
      store.transaction(() => {
        steps.save(message.id, count, { ...step, at: iso(Date.now()), agent, model: progress.model, tokens, costUsd });
        const next = { count: count + 1, writer: hasWrite ? agent : writer };
        inbox.saveProgress({ ...stored, progress: { ...progress, steps: next } });
        progress.steps = next;
      });
    },
    start(place, index) {
      signal.throwIfAborted();
      steps.change(message.id, (calls) => Object.assign(calls[index] ?? {}, { startedAt: iso(Date.now()) }), place);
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
