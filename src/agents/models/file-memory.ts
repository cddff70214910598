import { SECOND } from "../../lib/time.ts";
import type { Agent, Turn } from "../../types/agent.ts";
import { Suspension } from "../suspension.ts";
import { MAX_BYTES } from "./file-download.ts";

/** Sessions share the 128 MB of one Worker, and a file takes about four times its size on its way to a model. */
const MAX_BYTES_AT_ONCE = 1.5 * MAX_BYTES;
const CHECK_EVERY = SECOND / 10;
/** A wait uses up the agent's timeout, so a longer one goes on in a new attempt. */
const MAX_WAIT = 20 * SECOND;
/** An object that is shut down in mid-turn runs no `finally`, so a claim lasts only while it is renewed. */
const CLAIM_TTL = 10 * SECOND;

interface Claim {
  bytes: number;
  renewedAt: number;
}

/** The claims of running turns with files. Waiting turns hold none, so a photo need not queue behind large mails. */
const claims = new Set<Claim>();

function claimedBytes(): number {
  const live = [...claims].filter(({ renewedAt }) => Date.now() - renewedAt < CLAIM_TTL);
  return live.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Runs a turn once its files fit in memory beside those of other turns. A turn with no files never waits. */
export async function withMemoryForFiles<Result>(
  turn: Pick<Turn, "files" | "signal">,
  run: () => Promise<Result>,
): Promise<Result> {
  const declared = turn.files().reduce((sum, { size = MAX_BYTES }) => sum + size, 0);
  if (declared === 0) return run();
  const bytes = Math.min(declared, MAX_BYTES);
  const deadline = Date.now() + MAX_WAIT;
  // It polls, so that it also notices a claim that has expired.
  while (claimedBytes() + bytes > MAX_BYTES_AT_ONCE) {
    if (Date.now() >= deadline) throw new Suspension();
    await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY));
    turn.signal.throwIfAborted();
  }
  const claim = { bytes, renewedAt: Date.now() };
  const renewal = setInterval(() => Object.assign(claim, { renewedAt: Date.now() }), SECOND);
  claims.add(claim);
  try {
    return await run();
  } finally {
    clearInterval(renewal);
    claims.delete(claim);
  }
}

export const limitingFiles = (agent: Agent): Agent => ({
  ...agent,
  run: (turn) => withMemoryForFiles(turn, () => agent.run(turn)),
});
