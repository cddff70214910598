import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { RouseError } from "../lib/errors.ts";
import { MINUTE, SECOND } from "../lib/time.ts";
import { callApi } from "./api.ts";
import { LiveContext } from "./live.ts";

export interface Resource<Data> {
  data?: Data;
  error?: RouseError;
}

interface Reading<Data> {
  /** A costly answer is read again only when the owner does something. */
  isCostly?: boolean;
  /** A change in this has a costly answer read again too. */
  news?: string;
  /** It is read again at each `followedRevision`. */
  isFollowed?: boolean;
  read?(path: string): Promise<Data>;
}

/** An API answer that keeps itself current. The last good answer stays on the screen while a refresh fails. */
export function useResource<Data>(
  path: string,
  { isCostly, news, isFollowed, read }: Reading<Data> = {},
): Resource<Data> {
  const { connected, revision, followedRevision, asked } = useContext(LiveContext);
  const [state, setState] = useState<Resource<Data> & { path?: string }>({});
  const turns = useRef({ asked: 0, shown: 0, failures: 0 }).current;
  const [retries, setRetries] = useState(0);

  useEffect(() => {
    const turn = ++turns.asked;
    const show = (result: Resource<Data>): void => {
      if (turn < turns.shown) return;
      turns.shown = turn;
      turns.failures = result.error ? turns.failures + 1 : 0;
      setState((last) => ({ path, data: last.path === path ? last.data : undefined, ...result }));
    };
    (read?.(path) ?? callApi<Data>("GET", path)).then(
      (data) => show({ data }),
      (error) => show({ error: RouseError.from(error) }),
    );
  }, [path, news, retries, isCostly ? asked : revision, isFollowed && followedRevision]);

  // Nothing may happen after Rouse recovers, so a failure that can pass is tried again.
  useEffect(() => {
    if (!state.error || (state.error.details.status ?? 500) < 500) return;
    const retry = (): unknown => document.hidden || setRetries((count) => count + 1);
    const timer = setTimeout(retry, Math.min(SECOND * 2 ** turns.failures, MINUTE));
    return () => clearTimeout(timer);
  }, [state, connected]);

  return state.path === path ? state : {};
}

export interface Action {
  busy: boolean;
  error?: RouseError;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Runs one change at a time, keeps its failure for display, and then refreshes the screen. */
export function useAction(): Action {
  const { connected, refresh } = useContext(LiveContext);
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });

  useEffect(() => {
    if (connected && state.error?.code === "unreachable") setState({ busy: false });
  }, [connected]);

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: RouseError.from(error) });
    }
    refresh();
  }

  return { ...state, run };
}

/** What is typed in a field whose value is also in the address. Buttons act on this, since a tap need not end the typing. */
export function useTyped(inAddress = ""): [string, (typed: string) => void] {
  const [typed, setTyped] = useState(inAddress);
  useLayoutEffect(() => setTyped(inAddress), [inAddress]);
  return [typed, setTyped];
}
