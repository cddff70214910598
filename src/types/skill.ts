import type { RouseError } from "../lib/errors.ts";
import type { MarkedText } from "../lib/text.ts";
import type { Turn } from "./agent.ts";

/** How a request for approval words a call. Every field of the input is shown, whatever this says. */
export interface Description {
  /** Follows "asks to", as in "send a mail". It is shown as Rouse's own words, so it must hold no outside text. */
  action: string;
  /** Readable names for the fields, in the order to show them. */
  labels?: Record<string, string>;
  /** Readable values, such as a mail's sender and subject in place of its id. A new name adds a field. */
  values?: Record<string, string>;
  /** What the call would do, as code has worked it out. It may hold outside text. */
  preview?: string;
}

export interface Tool {
  description: string;
  /** A JSON Schema. It guides the model and is not enforced: `run` checks its own input. */
  input: object;
  /** It changes nothing, so it may run again after a restart. Any other tool runs at most once for each call. */
  readOnly?: boolean;
  /** Its results and errors are not fenced. A result that holds outside text marks it, as `{text, outside}`. */
  trusted?: boolean;
  /** Whether a call needs the owner's approval, whatever the agent's `approve` says. It is asked after `check`. */
  needsApproval?: boolean | ((input: object) => boolean | Promise<boolean>);
  /** Fills in defaults, so that a request for approval shows all that the call will do. */
  complete?(input: object): object | Promise<object>;
  /** Words the request for approval of a completed input. If it throws, the model gets the error and no one is asked. */
  describe?(input: object): Description | Promise<Description>;
  /** Throws for an input that `run` would refuse, so that the owner is not asked about it. */
  check?(input: unknown): void;
  /** The result, or the message of an error, goes back to the model as outside text. */
  run(input: unknown): Promise<unknown>;
}

export interface SkillContext {
  turn: Turn;
  /** Counts against the turn's outside requests, aborts with the turn, and follows no redirect. */
  fetch: typeof fetch;
  /** The options of a `custom` entry, with its secrets filled in. */
  options?: unknown;
}

export interface OpenSkill {
  /** The model sees each as `<skill id>_<name>`. */
  tools: Record<string, Tool>;
  /** Replaces the skill's id in those names. */
  prefix?: string;
  /** Added to the model's instructions. Outside text in it is fenced. */
  instructions?: MarkedText;
  /** Why part of the skill is missing. The owner is alerted, and the turn continues with the rest. */
  problem?: RouseError;
  close?(): Promise<void>;
}

export interface Skill {
  /** Called at the start of each turn that may use the skill. */
  open(context: SkillContext): Promise<OpenSkill>;
}
