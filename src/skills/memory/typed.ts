import type { Turn } from "../../types/agent.ts";

/** Whether a note is all that the owner typed in this message, or all that follows its first colon. */
export function isTypedByOwner(turn: Turn, note: string): boolean {
  const { outside = [], files = [] } = turn.handling;
  // A channel adds one paragraph about each file, after the owner's words.
  const paragraphs = turn.message.text.split("\n\n");
  const typed = paragraphs.slice(0, paragraphs.length - files.length).join("\n\n");
  if (outside.some(([start]) => start < typed.length)) return false;
  return [typed, typed.replace(/^.*?[:：]/s, "")].some((words) => words.trim() === note);
}
