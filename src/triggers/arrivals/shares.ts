import { dayIn } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";

const MAX_A_DAY = 2000;
const MAX_BYTES = 200_000_000;

type ByTrigger = Record<string, number>;

interface Used {
  /** In UTC, by which Cloudflare counts. */
  day: string;
  today: ByTrigger;
  bytes: ByTrigger;
}

/** The room for filtered arrivals. Half is set aside for the triggers in equal parts, and the rest is for any of them. */
export class Shares {
  constructor(
    private readonly store: Store,
    private readonly triggers: string[],
  ) {}

  /** False if this one has no room. */
  take(trigger: string, size: number): boolean {
    const used = this.#used();
    used.today[trigger] = (used.today[trigger] ?? 0) + 1;
    used.bytes[trigger] = (used.bytes[trigger] ?? 0) + size;
    const fits = this.#fits(trigger, used.today, MAX_A_DAY) && this.#fits(trigger, used.bytes, MAX_BYTES);
    if (fits) this.store.set("used", used);
    return fits;
  }

  giveBack(deleted: { trigger: string; bytes: number }[]): void {
    if (deleted.length === 0) return;
    const used = this.#used();
    for (const { trigger, bytes } of deleted) used.bytes[trigger] = (used.bytes[trigger] ?? 0) - bytes;
    this.store.set("used", used);
  }

  /** Beyond its own part, a trigger must leave what is still set aside for the others. */
  #fits(trigger: string, used: ByTrigger, limit: number): boolean {
    const part = Math.floor(limit / 2 / this.triggers.length);
    const others = (used[trigger] ?? 0) > part ? this.triggers : [];
    const setAside = others.map((other) => Math.max(part - (used[other] ?? 0), 0));
    return [...Object.values(used), ...setAside].reduce((sum, each) => sum + each, 0) <= limit;
  }

  #used(): Used {
    const day = dayIn("UTC", Date.now());
    const used = this.store.get<Used>("used");
    return used?.day === day ? used : { day, today: {}, bytes: used?.bytes ?? {} };
  }
}
