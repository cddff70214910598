import { clip } from "../lib/text.ts";
import type { ApprovalRequest } from "../types/approval.ts";
import { inputText } from "../types/approval.ts";
import type { Decision } from "../types/decision.ts";
import { decisionText } from "../types/decision.ts";

/** With the rest of a post, it stays within the 3,000 characters of a block on Slack. */
const MAX_POSTED_INPUT = 2000;
const POSTED_START = 500;

export const fitsPost = ({ input }: ApprovalRequest): boolean => inputText(input).length <= MAX_POSTED_INPUT;

function question(request: ApprovalRequest): string {
  const { agent, tool, input, trigger } = request;
  const shown = clip(inputText(input), fitsPost(request) ? MAX_POSTED_INPUT : POSTED_START);
  return `${agent} asks to run ${tool}, for ${trigger === "owner" ? "your message" : trigger}:\n\n${shown}`;
}

/** Always includes the commands, since a bot that is not set up for buttons receives no presses. */
export function requestText(request: ApprovalRequest): string {
  const { id } = request;
  const whole = `This is only the start. Read all of it in the dashboard, or with: rouse approvals show ${id}`;
  const commands = `rouse approvals approve ${id}\nrouse approvals deny ${id}`;
  return [question(request), ...(fitsPost(request) ? [] : [whole]), commands].join("\n\n");
}

export const decidedText = (request: ApprovalRequest, decision: Decision): string =>
  `${question(request)}\n\n${clip(decisionText(decision), 500)}`;
