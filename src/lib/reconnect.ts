/** What is needed of a browser's WebSocket, or of one from the `ws` package. */
interface ClientSocket {
  readonly readyState: number;
  readonly OPEN: number;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "close", listener: (event: { code: number }) => void): void;
  addEventListener(type: "error", listener: () => void): void;
  send(text: string): void;
  close(): void;
  /** Closes without waiting for an answer, which a dead peer never gives. */
  terminate?(): void;
}

interface ReconnectOptions {
  /** Called for each attempt. */
  open(): ClientSocket;
  pingMs: number;
  /** A socket that receives nothing for this long counts as lost. */
  silenceMs: number;
  /** The wait after the nth failure in a row. */
  pauseMs(failures: number): number;
  onMessage(text: string): void;
  /** There is no `closeCode` when the socket fell silent. */
  onLost(failures: number, closeCode?: number): void;
}

export interface ReconnectingSocket {
  /** Drops the text while there is no connection. */
  send(text: string): void;
  /** Resets the backoff once the connection works. */
  resetFailures(): void;
  stop(): void;
}

/** Keeps a WebSocket to Rouse open until it is stopped. */
export function reconnecting(options: ReconnectOptions): ReconnectingSocket {
  let current: ClientSocket | undefined;
  let heartbeat: ReturnType<typeof setInterval>;
  let pause: ReturnType<typeof setTimeout>;
  let failures = 0;

  function send(text: string): void {
    if (current && current.readyState === current.OPEN) current.send(text);
  }

  function stop(): void {
    clearInterval(heartbeat);
    clearTimeout(pause);
    const socket = current;
    current = undefined;
    if (socket?.terminate) socket.terminate();
    else socket?.close();
  }

  function retry(closeCode?: number): void {
    stop();
    pause = setTimeout(connect, options.pauseMs(++failures));
    options.onLost(failures, closeCode);
  }

  function connect(): void {
    const socket = options.open();
    let lastMessageAt = Date.now();
    current = socket;
    // The wall clock runs on while the machine sleeps, so the first beat after waking drops the dead connection.
    heartbeat = setInterval(
      () => (Date.now() - lastMessageAt > options.silenceMs ? retry() : send("ping")),
      options.pingMs,
    );
    socket.addEventListener("message", ({ data }) => {
      lastMessageAt = Date.now();
      if (socket === current && data !== "pong") options.onMessage(String(data));
    });
    socket.addEventListener("close", ({ code }) => socket === current && retry(code));
    // Each error is followed by a close.
    socket.addEventListener("error", () => {});
  }

  function resetFailures(): void {
    failures = 0;
  }

  connect();
  return { send, resetFailures, stop };
}
