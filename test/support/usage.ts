import type { Counts } from "./controls.ts";
import type { Rouse } from "./rouse.ts";

type Spent = Pick<Counts, "requests" | "rowsRead" | "rowsWritten">;

/** What Cloudflare would bill for `work`. */
export async function spent(rouse: Rouse, work: () => unknown): Promise<Spent> {
  const before = await rouse.usage();
  await work();
  const after = await rouse.usage();
  const added = (name: keyof Spent) => after[name] - before[name];
  return { requests: added("requests"), rowsRead: added("rowsRead"), rowsWritten: added("rowsWritten") };
}
