import type { Turn } from "./agent.ts";

/** The most characters of a tool's result that a model is shown. */
export const MAX_RESULT = 30_000;

export interface Tool {
  description: string;
  /** A JSON Schema. It guides the model and is not enforced: `run` checks its own input. */
  input: object;
  /** The result, or the message of an error, goes back to the model as outside text. */
  run(input: unknown): Promise<unknown>;
}

export interface SkillContext {
  turn: Turn;
  /** Counts against the turn's outside requests, aborts with the turn, and follows no redirect. */
  fetch: typeof fetch;
}

export interface OpenSkill {
  /** The model sees each as `<skill id>_<name>`. */
  tools: Record<string, Tool>;
  close?(): Promise<void>;
}

export interface Skill {
  /** Called at the start of each turn that may use the skill. */
  open(context: SkillContext): Promise<OpenSkill>;
}

export function emitCompleted(turn: Turn, skill: string, tool: string): void {
  const data = { sessionId: turn.message.chatId, count: 1, timestamp: new Date(Date.now()).toISOString() };
  turn.emit<string>(`skill:${skill}:${tool}_completed`, data);
}
