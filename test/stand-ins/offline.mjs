// Runs a program inside a network namespace, where one loopback port leads to a Unix socket and nothing else is reachable.
import { execFileSync, spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [port, socketPath, program] = process.argv.slice(2);
execFileSync("ip", ["link", "set", "lo", "up"]);
createServer((near) => pipeline(near, connect(socketPath), near, () => {})).listen(Number(port), "127.0.0.1", () =>
  spawn(program, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1)),
);
