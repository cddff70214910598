import type { VNode } from "preact";
import { inputText } from "../../types/approval.ts";
import { decisionText } from "../../types/decision.ts";
import type { StepView } from "../../types/step.ts";
import { usedBy } from "../../types/usage.ts";
import { absolute, counted } from "../format.ts";
import { Decide } from "./decide.tsx";

export const TurnStep = ({ step, number }: { step: StepView; number: number }): VNode => (
  <section class="turn-step" aria-label={`Step ${number}`}>
    <h3>
      Step {number} <span class="small">{`${step.agent} · ${absolute(step.at)} · ${usedBy(step)}`}</span>
    </h3>
    {step.told && (
      <details>
        <summary>What the model was told</summary>
        <pre>{step.told.system}</pre>
        <p class="small">
          {counted(step.told.earlierTurns, "earlier turn")}. Tools: {step.told.tools.join(", ") || "none"}
        </p>
        <pre>{step.told.text}</pre>
      </details>
    )}
    {step.text && <p class="prose">{step.text}</p>}
    {step.calls.map((call, index) => (
      <StepCall key={call.approval?.id ?? index} call={call} />
    ))}
  </section>
);

function StepCall({ call: { tool, input, result, isError, approval } }: { call: StepView["calls"][number] }): VNode {
  const { decision } = approval ?? {};
  return (
    <>
      <pre class="input">{`${tool}\n${inputText(input ?? {})}`}</pre>
      {decision && <p class="small">{`${decisionText(decision)} · ${absolute(decision.at)}`}</p>}
      {approval && !decision && <Decide id={approval.id} />}
      {result !== null && <p class={`prose ${isError ? "bad" : ""}`}>{result || "(empty)"}</p>}
    </>
  );
}
