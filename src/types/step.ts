import type { MarkedText } from "../lib/text.ts";
import type { Decision } from "./decision.ts";

/** All that a model is sent besides the turn's own steps. Claude refuses its earlier thinking if any of it changes. */
export interface Prompt {
  system: string;
  tools: { name: string; description: string; input: object }[];
  /** The history, and then the message. */
  opening: { role: "user" | "assistant"; text: string }[];
  /** The indexes of the turn's files that are attached to the message. Their content is not stored. */
  files?: number[];
  /** The model has already reasoned over a different prompt in this turn. */
  isRewritten: boolean;
  /** Other models' steps are sent as text, since this API requires its own signature on each call. */
  retells?: boolean;
}

export interface Call {
  id: string;
  name: string;
  /** Unset if the model did not write a JSON object. */
  input?: object;
  approval?: { id: string; decision?: Decision };
  /** Set on a write before it runs. A write that has this but no result was interrupted. */
  startedAt?: string;
  result?: CallResult;
}

export interface CallResult {
  text: MarkedText;
  isError: boolean;
}

/** An answer of a model that called tools. */
export interface Step {
  at: string;
  agent: string;
  model?: string;
  tokens: number;
  costUsd: number | null;
  /** The checksum of the server and model. `content` can be sent back only to them. */
  provider: string;
  /** Set if the step is a permission request of an agent on this node. That agent runs the call itself. */
  node?: string;
  /** Set on the first step, and wherever it has changed. */
  told?: Prompt;
  /** The answer with its reasoning and signatures, as the provider's package gave it. */
  content: object[];
  text: string;
  calls: Call[];
}

type NewStep = Omit<Step, "at" | "agent" | "model" | "tokens" | "costUsd">;

/** A turn's stored steps. A call is addressed by its step's index and its own. */
export interface TurnSteps {
  all(): Step[];
  /** `hasWrite` is true unless all calls are read-only. Like `start`, this throws once the attempt is over. */
  add(step: NewStep, hasWrite: boolean): void;
  start(step: number, call: number): void;
  /** Call when the write is known not to have happened. */
  undoStart(step: number, call: number): void;
  /** Call when an approved call cannot run, so that its request says so. `reason` follows "Withdrawn, since". */
  withdraw(step: number, call: number, reason: string): void;
  /** Stores results by call index. The first result wins, since the model may have seen it. */
  finish(step: number, results: Map<number, CallResult>): void;
}

/** A prompt as a receipt shows it. */
export interface PromptView {
  system: string;
  tools: string[];
  earlierTurns: number;
  text: string;
}

/** A step as a receipt shows it. */
export interface StepView extends Pick<Step, "at" | "agent" | "tokens" | "costUsd" | "text"> {
  model: string | null;
  told: PromptView | null;
  calls: {
    tool: string;
    input: object | null;
    /** Null while it waits or runs, and if it was cut off. */
    result: string | null;
    isError: boolean;
    startedAt: string | null;
    approval: NonNullable<Call["approval"]> | null;
  }[];
}
