import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { ndJsonStream, type Stream } from "@agentclientprotocol/sdk";
import { RouseError } from "../../../lib/errors.ts";
import { clip } from "../../../lib/text.ts";
import { SECOND } from "../../../lib/time.ts";
import { childEnv, endingOf, HAS_GROUPS, NOT_RUNNABLE } from "../child.ts";

/**
 * Runs the command beside a watchdog, which ends the whole process group once the pipe on descriptor 3 closes. The
 * system closes that pipe however `rouse connect` ends, so no agent outlives even a `kill -9`.
 */
const WATCHED = `(trap '' TERM; read _ <&3; kill 0; sleep 2; kill -9 0) >/dev/null 2>&1 & exec /bin/sh -c "$0" 3<&-`;

export const CHECK_COMMAND = "give --acp a command that speaks the Agent Client Protocol, such as claude-agent-acp";

/** An agent's process, with the protocol on its standard input and output. */
export class AgentProcess {
  readonly stream: Stream;
  /** Resolves with the cause once the process is of no more use. */
  readonly ended: Promise<RouseError>;
  hasEnded = false;
  readonly #child: ChildProcessWithoutNullStreams;
  #resolve: (cause: RouseError) => void = () => {};
  #log = "";

  constructor(command: string, cwd: string) {
    const options = { cwd, env: childEnv() };
    const child = HAS_GROUPS
      ? spawn("/bin/sh", ["-c", WATCHED, command], { ...options, detached: true, stdio: Array(4).fill("pipe") })
      : spawn(command, { ...options, shell: true });
    this.#child = child as ChildProcessWithoutNullStreams;
    const { stdin, stdout, stderr } = this.#child;
    this.ended = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    this.stream = ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout) as ReadableStream<Uint8Array>);
    stderr.setEncoding("utf8").on("data", (piece: string) => {
      this.#log = (this.#log + piece).slice(-400);
    });
    // The protocol's package skips such lines, and would wait for ever.
    createInterface(stdout)
      .on("line", (line) => {
        if (!line.trim() || line.includes('"jsonrpc"')) return;
        const cause = `the agent printed something that is not the Agent Client Protocol: ${clip(line, 200)}`;
        this.end(new RouseError("not_acp", cause, { fix: CHECK_COMMAND }));
      })
      .on("error", () => {});
    // An idle agent must not keep `rouse connect` from ending.
    for (const handle of [child, ...(child.stdio as unknown as Socket[])]) handle.unref();
    child.on("error", (error) => this.end(RouseError.from(error)));
    child.on("exit", (code, killedBy) => void this.#exited(code, killedBy));
  }

  end(cause = new RouseError("agent_ended", "the agent was ended")): void {
    this.hasEnded = true;
    this.#resolve(cause);
    this.#child.stdin.destroy();
    if (HAS_GROUPS) this.#child.stdio[3]?.destroy();
    else this.#child.kill();
  }

  async #exited(code: number | null, killedBy: string | null): Promise<void> {
    this.hasEnded = true;
    const { stderr } = this.#child;
    // Its last words may still be in the pipe.
    if (!stderr.closed) await Promise.race([once(stderr, "close").catch(() => {}), sleep(SECOND / 2)]);
    const log = this.#log.trim();
    const fix = NOT_RUNNABLE.includes(code ?? 0) ? "install the agent, or give --acp its full path" : undefined;
    this.end(new RouseError("agent_ended", `the agent ${endingOf(code, killedBy)}${log && `: ${log}`}`, { fix }));
  }
}
