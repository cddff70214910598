import { base64url } from "jose";
import { createContext } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { reconnecting } from "../lib/reconnect.ts";
import { SECOND } from "../lib/time.ts";
import type { BusEvent } from "../types/event.ts";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15 * SECOND;
/** After this many failures to connect, a page whose requests still work stops asking why. */
const EXPLAINED_FAILURES = 5;

export interface Live {
  connected: boolean;
  /** Rises whenever what is on the screen may be out of date. */
  revision: number;
  /** Rises at each change in the session on the screen, or in the mutes and follow-ups, however busy the rest is. */
  followedRevision: number;
  /** Rises only with `refresh`, which follows what the owner does on this page. */
  asked: number;
  refresh(): void;
}

export const LiveContext = createContext<Live>({
  connected: false,
  revision: 0,
  followedRevision: 0,
  asked: 0,
  refresh() {},
});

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

interface Frame {
  type: string;
  source?: string;
  sessionId?: string;
  event?: BusEvent;
}

function isFollowed({ type, source, sessionId, event }: Frame, session?: string): boolean {
  if (type === "ready" || source === "orders") return true;
  return session !== undefined && session === (sessionId ?? event?.data.sessionId);
}

/** Keeps a socket to the bus until the returned function is called. */
function follow(
  token: string,
  onChange: (frame?: Frame) => void,
  onConnected: (connected: boolean) => void,
): () => void {
  const url = `${location.origin.replace("http", "ws")}/api/tail`;
  const socket = reconnecting({
    open: () => new WebSocket(url, ["rouse", `token.${base64url.encode(token)}`]),
    pingMs: 30 * SECOND,
    silenceMs: 45 * SECOND,
    pauseMs: (failures) => Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE),
    // The greeting counts as a change too, which covers whatever happened while there was no socket.
    onMessage(text) {
      socket.resetFailures();
      onConnected(true);
      onChange(JSON.parse(text));
    },
    onLost(failures) {
      onConnected(false);
      // A browser does not say why a socket fails. A refresh shows whether Rouse is down or the token has changed.
      if (failures <= EXPLAINED_FAILURES) onChange();
    },
  });
  return () => {
    socket.stop();
    onConnected(false);
  };
}

/** The page never polls, and a hidden tab holds no socket. */
export function useLive(token: string, session?: string): Live {
  const [updates, setUpdates] = useState(0);
  const [followedRevision, setFollowedRevision] = useState(0);
  const [asked, setAsked] = useState(0);
  const [connected, setConnected] = useState(false);
  const [hidden, setHidden] = useState(document.hidden);
  const shown = useRef(session);
  shown.current = session;
  const refresh = (): void => setAsked((count) => count + 1);

  useEffect(() => {
    const update = (): void => setHidden(document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  useEffect(() => {
    if (hidden) return;
    const updateAll = paced(() => setUpdates((count) => count + 1));
    const updateFollowed = paced(() => setFollowedRevision((count) => count + 1));
    function onChange(frame?: Frame): void {
      updateAll();
      if (frame && isFollowed(frame, shown.current)) updateFollowed();
    }
    return follow(token, onChange, setConnected);
  }, [token, hidden]);

  return { connected, revision: updates + asked, followedRevision, asked, refresh };
}
