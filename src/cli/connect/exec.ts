import { type ChildProcess, spawn } from "node:child_process";
import { RouseError } from "../../lib/errors.ts";
import { childEnv, endingOf, HAS_GROUPS, NOT_RUNNABLE } from "./child.ts";
import type { Runner } from "./tasks.ts";

/** The longest reply that a session keeps. */
const MAX_OUTPUT = 200_000;

/** The shell sees only the owner's command. A task's text goes to standard input. */
export const commandRunner =
  (command: string): Runner =>
  ({ sessionId, instructions, text }, signal) =>
    new Promise((resolve, reject) => {
      const env = { ...childEnv(), ROUSE_SESSION_ID: sessionId, ROUSE_INSTRUCTIONS: instructions };
      const child = spawn(command, { shell: true, detached: HAS_GROUPS, env });
      const stop = (reason: unknown): void => {
        reject(reason);
        killTree(child);
      };
      const onAbort = (): void => stop(signal.reason);
      signal.addEventListener("abort", onAbort);

      let reply = "";
      let complaint = "";
      child.stdout.setEncoding("utf8").on("data", (piece: string) => {
        reply += piece;
        if (reply.length <= MAX_OUTPUT) return;
        child.stdout.destroy();
        stop(new RouseError("too_long", `the command printed more than ${MAX_OUTPUT} characters`, { kind: "refused" }));
      });
      child.stderr.setEncoding("utf8").on("data", (piece: string) => {
        complaint = (complaint + piece).slice(-1000);
      });
      // A command need not read its input.
      child.stdin.on("error", () => {}).end(text);

      child.on("error", reject).on("close", (code, killedBy) => {
        signal.removeEventListener("abort", onAbort);
        if (code === 0) resolve({ reply: reply.trimEnd() });
        else reject(failure(code, killedBy, complaint.trim() || reply.trim().slice(-1000)));
      });
    });

function failure(code: number | null, killedBy: string | null, output: string): RouseError {
  const ending = endingOf(code, killedBy);
  const details = NOT_RUNNABLE.includes(code ?? 0)
    ? { kind: "setup" as const, fix: "give --exec the program's full path" }
    : {};
  return new RouseError("command_failed", `the command ${ending}${output && `: ${output}`}`, details);
}

/** The shell and all that it started. */
function killTree({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}
