import type { VNode } from "preact";
import { inputText } from "../../types/approval.ts";
import type { PromptView, StepView } from "../../types/step.ts";
import { usedBy } from "../../types/usage.ts";
import { absolute, counted } from "../format.ts";
import { Decide } from "./decide.tsx";

export const Told = ({ told: { system, earlierTurns, tools, text } }: { told: PromptView }): VNode => (
  <details>
    <summary>What the model was told</summary>
    <pre>{system}</pre>
    <p class="small">
      {counted(earlierTurns, "earlier turn")}. Tools: {tools.join(", ") || "none"}
    </p>
    <pre>{text}</pre>
  </details>
);

export const TurnStep = ({ step, number }: { step: StepView; number: number }): VNode => (
  <section class="turn-step" aria-label={`Step ${number}`}>
    <h3>
      Step {number} <span class="small">{`${step.agent} · ${absolute(step.at)} · ${usedBy(step)}`}</span>
    </h3>
    {step.told && <Told told={step.told} />}
    {step.text && <p class="prose">{step.text}</p>}
    {step.calls.map((call, index) => (
      <StepCall key={call.approval?.id ?? index} call={call} />
    ))}
  </section>
);

function StepCall({ call: { tool, input, result, isError, approval } }: { call: StepView["calls"][number] }): VNode {
  return (
    <>
      <pre class="input">{`${tool}\n${inputText(input ?? {})}`}</pre>
      {approval && <Decide {...approval} />}
      {result !== null && <p class={`prose ${isError ? "bad" : ""}`}>{result || "(empty)"}</p>}
    </>
  );
}
