import type { Command } from "commander";
import type { ApprovalView } from "../types/approval.ts";
import { inputText } from "../types/approval.ts";
import { decisionText } from "../types/decision.ts";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { print, printJson, zonedTime } from "./output.ts";

const pathOf = (id: string): string => `/api/approvals/${encodeURIComponent(id)}`;

export function register(program: Command): void {
  const approvals = program.command("approvals").description("read and decide the calls that wait for your word");
  const command = (usage: string, description: string): Command =>
    withApi(approvals.command(usage)).description(description);
  command("list", "list the open requests, each with its whole input").action(list);
  command("show <id>", "show one request").action(async (id: string, options: ApiOptions) =>
    show(await callApi<ApprovalView>(options, "GET", pathOf(id)), options),
  );
  command("approve <id>", "let the call run").action(decide(true));
  command("deny <id>", "refuse the call").option("--reason <text>", "what the agent is told").action(decide(false));
}

const decide =
  (approve: boolean) =>
  async (id: string, options: ApiOptions & { reason?: string }): Promise<void> =>
    show(await callApi<ApprovalView>(options, "POST", pathOf(id), { approve, reason: options.reason }), options);

async function list(options: ApiOptions): Promise<void> {
  const answer = await callApi<{ approvals: ApprovalView[]; waiting: number }>(options, "GET", "/api/approvals");
  if (options.json) return printJson(answer);
  print(answer.approvals.map(describe).join("\n\n") || "Nothing waits for approval.");
  if (answer.waiting > 0) print(`\n${answer.waiting} more will be asked as these are decided.`);
}

const show = (approval: ApprovalView, { json }: ApiOptions): void =>
  json ? printJson(approval) : print(describe(approval));

function describe({ id, agent, tool, trigger, input, expiresAt, decision }: ApprovalView): string {
  const state = decision ? decisionText(decision) : `Open until ${zonedTime(expiresAt)}`;
  return `${id}  ${tool}, by ${agent} for ${trigger}. ${state}\n${inputText(input).replace(/^/gm, "  ")}`;
}
