import { entriesOf } from "../../config/file.ts";
import type { Config } from "../../config/load.ts";
import { DAY, parseDuration } from "../../lib/time.ts";
import { watchList } from "./schema.ts";

const FREE_ROWS_A_DAY = 100_000;
const ROWS_PER_CHECK = 4;

/** A warning if checks that find nothing could take over half of what the Free plan may write. */
export function doubtsAboutCost(config: Config): string[] {
  const enabled = entriesOf(config, watchList).filter((entry) => entry.enabled);
  const checks = Math.round(enabled.reduce((sum, { every }) => sum + DAY / parseDuration(every), 0));
  const share = (checks * ROWS_PER_CHECK) / FREE_ROWS_A_DAY;
  if (config.plan !== "free" || share <= 0.5) return [];
  return [
    `watches: ${checks} checks a day take up to ${Math.round(share * 100)}% of the rows that Cloudflare's Free plan may write; make "every" longer`,
  ];
}
