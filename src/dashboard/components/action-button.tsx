import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../hooks.ts";
import { Failure, withCode } from "./basics.tsx";

const REST = 500;

/** With `ask`, the change waits for a yes to that question. If `work` gives a string, that is shown as its result. */
export function ActionButton(props: {
  label: string;
  ask?: string;
  isPrimary?: boolean;
  work(): Promise<unknown>;
}): VNode {
  const { busy, error, run } = useAction();
  const [resting, setResting] = useState(false);
  const [result, setResult] = useState<unknown>();

  // The second click of a double click would hit whatever the first one revealed.
  function press({ detail: clicks }: MouseEvent): void {
    if (clicks > 1 || resting || busy || (props.ask && !confirm(props.ask))) return;
    setResting(true);
    setTimeout(setResting, REST, false);
    setResult(undefined);
    run(() => props.work().then(setResult));
  }

  return (
    <>
      {typeof result === "string" && (
        <span class="small" role="status">
          {withCode(result)}
        </span>
      )}
      <button
        type="button"
        class={props.isPrimary ? "primary" : undefined}
        aria-disabled={busy || resting}
        onClick={press}
      >
        {props.label}
      </button>
      <Failure error={error} />
    </>
  );
}
