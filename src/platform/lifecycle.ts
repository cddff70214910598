import { RouseError } from "../lib/errors.ts";

/** An inclusive time range. */
export type Span = [from: number, to: number];

/** Lets `rouse serve` shut this version down gracefully. Cloudflare gives no notice, so there it never ends. */
export class Lifecycle {
  /** Once it is "stopping", no stored work starts. Once it has "ended", its objects can store and call nothing. */
  state: "running" | "stopping" | "ended" = "running";
  /** The period before this version started during which every restart was planned. */
  crashFree: Span | undefined;
  readonly #underWay = new Set<(error: RouseError) => void>();

  /** Runs work that a stop waits for. If the version ends first, this fails at once. */
  track<Result>(work: () => Result): Promise<Awaited<Result>> {
    return new Promise((resolve, reject) => {
      this.#underWay.add(reject);
      (async (): Promise<Awaited<Result>> => await work())()
        .finally(() => this.#underWay.delete(reject))
        .then(resolve, reject);
    });
  }

  isIdle(): boolean {
    return this.#underWay.size === 0;
  }

  end(): void {
    this.state = "ended";
    for (const reject of this.#underWay) reject(stopped());
  }

  throwIfEnded(): void {
    if (this.state === "ended") throw stopped();
  }

  /** Whether a call that began at this time, and never ended, was cut off by a reload or stop rather than a crash. */
  wasStoppedOnPurpose(startedAt: number): boolean {
    return this.crashFree !== undefined && startedAt >= this.crashFree[0] && startedAt <= this.crashFree[1];
  }
}

const stopped = (): RouseError => new RouseError("interrupted", "Rouse was reloaded during the call");

/** Each version has its own copy of all modules, and so its own lifecycle. */
export const lifecycle: Lifecycle = new Lifecycle();
