import { base64url } from "jose";
import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reconnecting } from "../lib/reconnect.ts";
import { SECOND } from "../lib/time.ts";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15 * SECOND;

export interface Live {
  connected: boolean;
  /** Rises whenever what is on the screen may be out of date. */
  revision: number;
  /** Rises only with `refresh`, which follows what the owner does on this page. */
  asked: number;
  refresh(): void;
}

export const LiveContext = createContext<Live>({ connected: false, revision: 0, asked: 0, refresh() {} });

/** Throttles calls with a growing delay, so that watching a burst of events does not use up the quota. */
function paced(action: () => void): () => void {
  let resting = false;
  let wanted = false;
  const run = (pause: number): void => {
    resting = wanted;
    if (!wanted) return;
    wanted = false;
    action();
    setTimeout(run, pause, Math.min(pause * 2, LONGEST_PAUSE));
  };
  return () => {
    wanted = true;
    if (!resting) run(FIRST_PAUSE);
  };
}

/** Keeps a socket to the bus until the returned function is called. */
function follow(token: string, onChange: () => void, onConnected: (connected: boolean) => void): () => void {
  const url = `${location.origin.replace("http", "ws")}/api/tail`;
  let isUp = false;
  const socket = reconnecting({
    open: () => new WebSocket(url, ["rouse", `token.${base64url.encode(token)}`]),
    pingMs: 30 * SECOND,
    silenceMs: 45 * SECOND,
    pauseMs: (failures) => Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE),
    // The greeting counts as a change too, which covers whatever happened while there was no socket.
    onMessage() {
      socket.resetFailures();
      isUp = true;
      onConnected(true);
      onChange();
    },
    onLost() {
      onConnected(false);
      // One more refresh shows whether Rouse itself is down.
      if (isUp) onChange();
      isUp = false;
    },
  });
  return () => {
    socket.stop();
    onConnected(false);
  };
}

/** The page never polls, and a hidden tab holds no socket. */
export function useLive(token: string): Live {
  const [updates, setUpdates] = useState(0);
  const [asked, setAsked] = useState(0);
  const [connected, setConnected] = useState(false);
  const [hidden, setHidden] = useState(document.hidden);
  const onUpdate = (): void => setUpdates((count) => count + 1);
  const refresh = (): void => setAsked((count) => count + 1);

  useEffect(() => {
    const update = (): void => setHidden(document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  useEffect(() => (hidden ? undefined : follow(token, paced(onUpdate), setConnected)), [token, hidden]);

  return { connected, revision: updates + asked, asked, refresh };
}
