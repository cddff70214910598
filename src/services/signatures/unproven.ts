import type { Collector } from "../../lib/body.ts";
import { BODY_DEADLINE, declaredSize, readBody } from "../../lib/body.ts";
import { joinBytes } from "../../lib/bytes.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";

/** The limit for all streamed bodies together. It fits one body of the maximum size, and a Worker has 128 MB. */
const MAX_UNPROVEN = 32 * 1024 * 1024;

const uploads = new Set<Upload>();
let held = 0;

/** A body whose signature cannot be checked until it has all come. Anyone can send one. */
class Upload implements Collector {
  readonly #deadline = Date.now() + BODY_DEADLINE;
  #chunks: Uint8Array[] = [];
  #size = 0;

  constructor(private readonly declared: number) {
    uploads.add(this);
  }

  /** When memory is short, the largest upload is dropped, so that a stranger cannot block ordinary events. */
  add(chunk: Uint8Array): void {
    while (uploads.has(this) && held + Math.max(chunk.length, this.declared - this.#size) > MAX_UNPROVEN) {
      [...uploads].reduce((one, later) => (later.#weight() >= one.#weight() ? later : one)).drop();
    }
    this.#checkKept();
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    held += chunk.length;
  }

  bytes(): Uint8Array {
    this.#checkKept();
    return joinBytes(this.#chunks);
  }

  drop(): void {
    if (uploads.delete(this)) held -= this.#size;
    this.#chunks = [];
  }

  /** An upload past its deadline belongs to a request that the host silently ended. */
  #weight(): number {
    return Date.now() > this.#deadline ? Infinity : Math.max(this.declared, this.#size);
  }

  #checkKept(): void {
    if (uploads.has(this)) return;
    throw new RouseError("busy", "too many large bodies are arriving at once", { status: 503, retryAfterMs: MINUTE });
  }
}

export function readUnproven(request: Request, limit: number): Promise<Uint8Array> {
  const upload = new Upload(declaredSize(request));
  return readBody(request, limit, upload).finally(() => upload.drop());
}
