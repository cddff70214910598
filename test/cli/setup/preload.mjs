// Loaded into the command. It sends the origins in STAND_INS to loopback, and lets no other request leave the machine.
const standIns = JSON.parse(process.env.STAND_INS ?? "{}");
const send = globalThis.fetch;
globalThis.fetch = async (input, init) => {
  const { origin, hostname, pathname, search } = new URL(input);
  if (hostname !== "127.0.0.1" && !standIns[origin]) throw new Error(`no stand-in for ${origin}`);
  return send((standIns[origin] ?? origin) + pathname + search, init);
};

// SIGUSR2 ends each wait of five minutes or more.
const later = globalThis.setTimeout;
globalThis.setTimeout = (run, ms, ...rest) => {
  if (ms >= 300_000) process.once("SIGUSR2", run);
  return later(run, ms, ...rest);
};
