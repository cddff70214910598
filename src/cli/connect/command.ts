import { type Command, Option } from "commander";
import { RouseError } from "../../lib/errors.ts";
import { baseUrl, serverUrl } from "../api.ts";
import { readEnv } from "../project.ts";
import type { Runner } from "./tasks.ts";

interface Options {
  url?: string;
  exec?: string;
  openclaw?: string;
  agentId?: string;
}

export function register(program: Command): void {
  program
    .command("connect")
    .description("run a node's turns on this machine; needs ROUSE_NODE_TOKEN")
    .argument("<node>", "the node's name in the config")
    .option("--url <url>", "the Worker's address (default: ROUSE_URL)")
    .option("--openclaw <url>", "a local OpenClaw gateway; needs OPENCLAW_GATEWAY_TOKEN")
    .addOption(new Option("--agent-id <id>", "the OpenClaw agent").conflicts("exec"))
    .addOption(
      new Option("--exec <command>", "a command that reads the text and prints the reply").conflicts("openclaw"),
    )
    .action(async (node: string, options: Options) => {
      const runner = await runnerFor(options);
      const token = secret("ROUSE_NODE_TOKEN", `the token of the agent whose node is "${node}"`);
      const { serveNode } = await import("./socket.ts");
      await serveNode({ url: baseUrl(options), node, token }, runner);
    });
}

async function runnerFor({ exec, openclaw, agentId }: Options): Promise<Runner> {
  if (exec) return (await import("./exec.ts")).commandRunner(exec);
  if (!openclaw) {
    throw new RouseError("usage", "a node needs something to run its turns on", {
      fix: 'add --openclaw http://127.0.0.1:18789 or --exec "claude -p"',
    });
  }
  const url = serverUrl(openclaw);
  const token = secret("OPENCLAW_GATEWAY_TOKEN", "gateway.auth.token from OpenClaw's own config");
  const { chat } = await import("../../agents/openclaw.ts");
  return (task, signal) => chat({ url, token, agentId }, task, signal);
}

function secret(name: string, what: string): string {
  const value = readEnv()[name]?.trim();
  if (!value) throw new RouseError("missing_secret", `${name} is not set`, { fix: `set it to ${what}` });
  return value;
}
