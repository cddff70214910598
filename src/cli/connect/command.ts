import { realpathSync, statSync } from "node:fs";
import { type Command, Option } from "commander";
import { RouseError } from "../../lib/errors.ts";
import { baseUrl, serverUrl } from "../api.ts";
import { readEnv } from "../project.ts";
import type { Runner } from "./tasks.ts";

interface Options {
  url?: string;
  acp?: string;
  cwd?: string;
  mode?: string;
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
    .addOption(
      new Option("--acp <command>", "a coding agent that speaks the Agent Client Protocol").conflicts([
        "exec",
        "openclaw",
        "agentId",
      ]),
    )
    .addOption(new Option("--cwd <folder>", "where that agent works (default: here)").conflicts(["exec", "openclaw"]))
    .addOption(new Option("--mode <id>", 'its permission mode (default: "default")').conflicts(["exec", "openclaw"]))
    .option("--openclaw <url>", "a local OpenClaw gateway; needs OPENCLAW_GATEWAY_TOKEN")
    .addOption(new Option("--agent-id <id>", "the OpenClaw agent").conflicts("exec"))
    .addOption(
      new Option("--exec <command>", "a command that reads the text and prints the reply").conflicts("openclaw"),
    )
    .action(async (node: string, options: Options) => {
      const runner = await runnerFor(node, options);
      const token = secret("ROUSE_NODE_TOKEN", `the token of the agent whose node is "${node}"`);
      const { serveNode } = await import("./socket.ts");
      await serveNode({ url: baseUrl(options), node, token, takesPictures: Boolean(options.acp) }, runner);
    });
}

async function runnerFor(node: string, options: Options): Promise<Runner> {
  const { acp, cwd = ".", mode = "default", exec, openclaw, agentId } = options;
  if (acp) {
    const { acpRunner } = await import("./acp/runner.ts");
    return acpRunner(`${baseUrl(options)} ${node}`, { command: acp, cwd: folderAt(cwd), mode });
  }
  if (exec) return (await import("./exec.ts")).commandRunner(exec);
  if (!openclaw) {
    throw new RouseError("usage", "a node needs something to run its turns on", {
      fix: "add --acp claude-agent-acp, --openclaw http://127.0.0.1:18789 or --exec COMMAND",
    });
  }
  const url = serverUrl(openclaw);
  const token = secret("OPENCLAW_GATEWAY_TOKEN", "gateway.auth.token from OpenClaw's own config");
  const { chat } = await import("../../agents/openclaw.ts");
  return (task, signal) => chat({ url, token, agentId }, task, signal);
}

function folderAt(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new RouseError("usage", `there is no folder "${path}"`, { fix: "check --cwd" });
}

function secret(name: string, what: string): string {
  const value = readEnv()[name]?.trim();
  if (!value) throw new RouseError("missing_secret", `${name} is not set`, { fix: `set it to ${what}` });
  return value;
}
