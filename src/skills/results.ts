import type { Turn } from "../types/agent.ts";

/** The most characters of a tool's result that a model is shown. */
export const MAX_RESULT = 30_000;

export function emitCompleted(turn: Turn, skill: string, tool: string): void {
  const data = { sessionId: turn.message.chatId, count: 1, timestamp: new Date(Date.now()).toISOString() };
  turn.emit<string>(`skill:${skill}:${tool}_completed`, data);
}
