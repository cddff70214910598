import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { RouseError } from "../lib/errors.ts";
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
  read?(path: string): Promise<Data>;
}

/** An API answer that keeps itself current. The last good answer stays on the screen while a refresh fails. */
export function useResource<Data>(path: string, { isCostly, news, read }: Reading<Data> = {}): Resource<Data> {
  const { revision, asked } = useContext(LiveContext);
  const [state, setState] = useState<Resource<Data> & { path?: string }>({});
  const turns = useRef({ asked: 0, shown: 0 }).current;

  useEffect(() => {
    const turn = ++turns.asked;
    const show = (result: Resource<Data>): void => {
      if (turn < turns.shown) return;
      turns.shown = turn;
      setState((last) => ({ path, data: last.path === path ? last.data : undefined, ...result }));
    };
    (read?.(path) ?? callApi<Data>("GET", path)).then(
      (data) => show({ data }),
      (error) => show({ error: RouseError.from(error) }),
    );
  }, [path, news, isCostly ? asked : revision]);

  return state.path === path ? state : {};
}

export interface Action {
  busy: boolean;
  error?: RouseError;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Runs one change at a time, keeps its failure for display, and then refreshes the screen. */
export function useAction(): Action {
  const { refresh } = useContext(LiveContext);
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });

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
