import type { RouseError } from "../lib/errors.ts";
import type { MarkedText } from "../lib/text.ts";
import type { Turn } from "./agent.ts";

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
