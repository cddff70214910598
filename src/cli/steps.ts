import { inputText } from "../types/approval.ts";
import { decisionText } from "../types/decision.ts";
import type { MessageView } from "../types/message.ts";
import type { Call, PromptView, StepView } from "../types/step.ts";
import { usedBy } from "../types/usage.ts";
import { zonedTime } from "./output.ts";

const indented = (text: string): string => text.replace(/^/gm, "    ");

const approvalText = ({ id, decision }: NonNullable<Call["approval"]>): string =>
  decision ? `${decisionText(decision)} (${zonedTime(decision.at)})` : `Waits for: rouse approvals approve ${id}`;

export const toldText = ({ earlierTurns, system, text }: PromptView): string =>
  `Told, with ${earlierTurns} earlier turns:\n${indented(system)}\n\n${indented(text)}`;

export function stepText(step: StepView, index: number): string {
  const { at, agent, told, text, calls } = step;
  return [
    `Step ${index + 1}, by ${agent} at ${zonedTime(at)}: ${usedBy(step)}`,
    ...(told ? [`  ${toldText(told)}`] : []),
    ...(text ? ["  Wrote:", indented(text)] : []),
    ...calls.flatMap(({ tool, input, result, approval }) => [
      `  Called ${tool}:`,
      indented(inputText(input ?? {})),
      ...(approval ? [`  ${approvalText(approval)}`] : []),
      ...(result === null ? [] : ["  Result:", indented(result)]),
    ]),
  ].join("\n");
}

/** What a message that is `asking` waits for. */
export function askingText({ steps = [] }: MessageView): string {
  const requests = (steps.at(-1)?.calls ?? []).flatMap(({ tool, input, approval }) =>
    approval && !approval.decision
      ? `The agent asks to run ${tool}:\n${indented(inputText(input ?? {}))}\n${approvalText(approval)}`
      : [],
  );
  return requests.join("\n\n");
}
