import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { TOOL_GONE } from "../../texts/decisions.ts";
import type { Turn } from "../../types/agent.ts";
import type { Tool } from "../../types/skill.ts";
import type { Call, CallResult, Step } from "../../types/step.ts";
import { type Ask, Suspension } from "../suspension.ts";
import { FAILED, failedResult, notice, REVOKED, toolResult, UNKNOWN, withDelay } from "./results.ts";

export interface Tools {
  /** `skill` is the id of the one that a tool belongs to. */
  tools: Record<string, Tool & { skill?: string }>;
  /** The skills that could not be opened. */
  missing: string[];
  redact(text: string): string;
}

/** In characters of JSON. Nobody could review a larger input. */
const MAX_APPROVED_INPUT = 100_000;
/** After these errors, the write may have happened. A gateway's 504 or an unexpected error does not tell. */
const UNCERTAIN =
  /^(timeout|no_connection|broken_answer|answer_too_large|http_(408|[5-9]\d\d)|mcp_failed|storage_unavailable|outcome_unknown|internal)$/;
/** After these errors, the write did not happen and can be retried. */
const NOT_MADE = ["http_429", "gmail_rate_limit", "gmail_down"];

const toolFor = (tools: Tools["tools"], { name }: Call): Tools["tools"][string] | undefined =>
  Object.hasOwn(tools, name) ? tools[name] : undefined;

/** A tool that can need approval counts as a write, whatever it says of itself. */
export function isWrite(tools: Tools["tools"], call: Call): boolean {
  const tool = toolFor(tools, call);
  return tool !== undefined && Boolean(!tool.readOnly || tool.needsApproval || call.approval);
}

/**
 * Gives each call of the last step its result, or suspends the turn. Reads run side by side. Writes run one at a time
 * in the model's order, so those behind a call that needs approval wait for it.
 */
export async function runCalls(turn: Turn, tools: Tools): Promise<void> {
  const steps = turn.steps.all();
  const step = steps.at(-1);
  if (step) await new StepRun(turn, tools, step, steps.length - 1).run();
}

class StepRun {
  /** The step has already asked for approval. Each call then waits for its skill, and gets an attempt of its own. */
  readonly #hasAsked: boolean;

  constructor(
    private readonly turn: Turn,
    private readonly tools: Tools,
    private readonly step: Step,
    private readonly place: number,
  ) {
    this.#hasAsked = step.calls.some(({ approval }) => approval);
  }

  async run(): Promise<void> {
    const open = [...this.step.calls.entries()].filter(([, { result }]) => !result);
    const writes = open.filter(([, call]) => this.#hasAsked || isWrite(this.tools.tools, call));
    const reads = open.filter((entry) => !writes.includes(entry));
    const outcomes = await Promise.allSettled([this.#read(reads), this.#write(writes)]);
    this.turn.signal.throwIfAborted();
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  async #read(reads: [number, Call][]): Promise<void> {
    const results = reads.map(
      async ([index, call]): Promise<[number, CallResult]> => [
        index,
        this.#refusalOf(index, call) ?? (await this.#call(index, call)),
      ],
    );
    this.#finish(await Promise.all(results));
  }

  async #write(writes: [number, Call][]): Promise<void> {
    const asks: Ask[] = [];
    let isWaiting = false;
    for (const [index, call] of writes) {
      // The rest were asked about together with this step's first request.
      if (isWaiting && this.#hasAsked && call.approval?.decision?.outcome !== "withdrawn") continue;
      const verdict = this.#refusalOf(index, call) ?? (await this.#clearanceOf(call));
      if (typeof verdict === "string") {
        if (verdict === "run" && !isWaiting) this.#finish([[index, await this.#call(index, call)]]);
        isWaiting ||= verdict === "wait" || this.#hasAsked;
      } else if ("input" in verdict) {
        asks.push({ index, ...verdict });
        isWaiting = true;
      } else this.#finish([[index, verdict]]);
    }
    if (isWaiting) throw new Suspension(asks);
  }

  /** The result of a call that cannot run. */
  #refusalOf(index: number, call: Call): CallResult | undefined {
    // Its request is still open, and must not be left without an answer.
    if (call.approval && !call.approval.decision) return undefined;
    if (call.startedAt) return notice(`This call was cut off. ${UNKNOWN}`);
    const tool = toolFor(this.tools.tools, call);
    const [down] = this.tools.missing;
    if (!tool && down && this.#hasAsked) throw skillDown(call, down, `the skill ${down} cannot be opened`);
    if (!tool && call.approval) {
      this.turn.steps.withdraw(this.place, index, TOOL_GONE);
      return notice(REVOKED);
    }
    if (!tool) return failedResult(tool, `the model called an unavailable tool, ${clip(call.name, 64)}`);
    return call.input ? undefined : failedResult(tool, "the tool's input is not a JSON object");
  }

  /** Whether a write may run, waits for a decision, or is to be asked about with this input. */
  async #clearanceOf(call: Call): Promise<"run" | "wait" | Omit<Ask, "index"> | CallResult> {
    const { approval, input = {} } = call;
    const { outcome } = approval?.decision ?? {};
    if (approval && outcome !== "withdrawn") return outcome === "approved" ? "run" : "wait";
    const tool = toolFor(this.tools.tools, call);
    if (!tool?.needsApproval && !approval) return "run";
    try {
      // An input that was asked about before has been checked, and has since been completed.
      if (!approval) tool?.check?.(input);
      const { needsApproval } = tool ?? {};
      if (!approval && typeof needsApproval === "function" && !(await needsApproval(input))) return "run";
      if (JSON.stringify(input).length > MAX_APPROVED_INPUT)
        return failedResult(tool, `an input that needs approval is at most ${MAX_APPROVED_INPUT} characters`);
      const completed = (await tool?.complete?.(input)) ?? input;
      return { input: completed, description: await tool?.describe?.(completed) };
    } catch (thrown) {
      this.turn.signal.throwIfAborted();
      return failedResult(tool, this.tools.redact(RouseError.from(thrown).message));
    }
  }

  /** A failure goes back to the model like a result. */
  async #call(index: number, call: Call): Promise<CallResult> {
    const { steps, signal } = this.turn;
    const { tools, redact } = this.tools;
    const tool = tools[call.name] as Tools["tools"][string];
    const writes = isWrite(tools, call);
    if (writes) steps.start(this.place, index);
    try {
      return toolResult(tool, await tool.run(call.input), redact);
    } catch (thrown) {
      // The next attempt repeats a read, or finds the write interrupted.
      signal.throwIfAborted();
      const { code, message, details } = RouseError.from(thrown);
      if (!this.#hasAsked || !NOT_MADE.includes(code))
        return failedResult(tool, redact(message), writes && UNCERTAIN.test(code) ? UNKNOWN : "");
      steps.undoStart(this.place, index);
      throw skillDown(call, tool.skill, message, details.retryAfterMs);
    }
  }

  /** Calls that ran together are stored together. */
  #finish(results: [number, CallResult][]): void {
    for (const [index, { text, isError }] of results) {
      const name = clip(this.step.calls[index]?.name ?? "", 64);
      this.turn.note({ toolCall: { name, error: isError ? clip(text.text.replace(FAILED, ""), 500) : undefined } });
    }
    const noted = results.map(([index, result]) => [index, withDelay(result, this.step)] as const);
    if (noted.length > 0) this.turn.steps.finish(this.place, new Map(noted));
  }
}

/** Waits for a skill that is temporarily down, so that the owner's approval is not wasted. */
const skillDown = ({ name }: Call, skill: string | undefined, cause: string, retryAfterMs?: number): RouseError =>
  new RouseError("skill_down", `${name} waits to run: ${cause}`, {
    kind: "unavailable",
    subject: skill && `skill:${skill}`,
    retryAfterMs,
  });
