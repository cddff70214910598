import { base64url } from "jose";
import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SECOND } from "../lib/time.ts";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15 * SECOND;
const PING_EVERY = 30 * SECOND;

export interface Live {
  connected: boolean;
  /** Rises whenever what is on the screen may be out of date. */
  revision: number;
  refresh(): void;
}

export const LiveContext = createContext<Live>({ connected: false, revision: 0, refresh() {} });

/** Passes a call on at once, then ever more rarely while calls keep coming: watching a storm must not spend the quota. */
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
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout>;
  let pause = FIRST_PAUSE;

  const drop = (): void => {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
    onConnected(false);
  };
  const reconnect = (): void => {
    drop();
    pause = Math.min(pause * 2, LONGEST_PAUSE);
    timer = setTimeout(connect, pause);
  };
  // A connection that died while the laptop slept shows itself only by not answering.
  const ping = (): void => {
    socket.send("ping");
    timer = setTimeout(reconnect, PING_EVERY);
  };
  const connect = (): void => {
    const url = `${location.origin.replace("http", "ws")}/api/tail`;
    socket = new WebSocket(url, ["rouse", `token.${base64url.encode(token)}`]);
    socket.onclose = reconnect;
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(ping, PING_EVERY);
      pause = FIRST_PAUSE;
      onConnected(true);
      // The greeting counts as a change too, which covers whatever happened while there was no socket.
      if (data !== "pong") onChange();
    };
  };

  connect();
  return drop;
}

/** The page never polls, and a hidden tab holds no socket. */
export function useLive(token: string): Live {
  const [revision, setRevision] = useState(0);
  const [connected, setConnected] = useState(false);
  const [hidden, setHidden] = useState(document.hidden);
  const refresh = (): void => setRevision((count) => count + 1);

  useEffect(() => {
    const update = (): void => setHidden(document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  useEffect(() => (hidden ? undefined : follow(token, paced(refresh), setConnected)), [token, hidden]);

  return { connected, revision, refresh };
}
