import { useContext, useEffect, useState } from "preact/hooks";
import { DAY, MINUTE, SECOND } from "../lib/time.ts";
import type { WatchView } from "../types/poller.ts";
import type { SubjectStatus } from "../types/status.ts";
import { callApi } from "./api.ts";
import { useResource } from "./hooks.ts";
import { LiveContext } from "./live.ts";

/** Reading the list calls each watch's object, so a longer list is read less often. */
const PAUSE_PER_WATCH = 15 * SECOND;

/** The state of the watches among `subjects`. A check that finds nothing makes no event, so this follows their times. */
export function useWatches(subjects: SubjectStatus[]): (subject: SubjectStatus) => WatchView | undefined {
  const { connected } = useContext(LiveContext);
  const [checks, setChecks] = useState(0);
  const states = subjects.filter(({ kind }) => kind === "watch").map(({ id, state, last }) => [id, state, last?.at]);
  const { data } = useResource<{ watches: WatchView[] }>("/watches", {
    isCostly: true,
    news: `${connected} ${checks} ${states}`,
    read: async (path) => (states.length > 0 ? callApi("GET", path) : { watches: [] }),
  });

  useEffect(() => {
    const watches = data?.watches ?? [];
    // A check that is long overdue waits for something else, such as the end of a pause.
    const waits = watches
      .map(({ nextCheck = "" }) => Date.parse(nextCheck) - Date.now())
      .filter((wait) => wait > -MINUTE && wait < DAY);
    if (waits.length === 0 || document.hidden) return;
    const wait = Math.max(Math.min(...waits) + 5 * SECOND, watches.length * PAUSE_PER_WATCH);
    const timer = setTimeout(setChecks, wait, checks + 1);
    return () => clearTimeout(timer);
  }, [data]);

  return ({ kind, id }) => (kind === "watch" ? data?.watches.find((watch) => watch.id === id) : undefined);
}
