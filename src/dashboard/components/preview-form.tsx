import type { ComponentChildren, TargetedEvent, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { callApi } from "../api.ts";
import { useAction } from "../hooks.ts";
import { ActionButton } from "./action-button.tsx";
import { Failure } from "./basics.tsx";

interface Props<Preview> {
  /** The route that adds it, and previews it with `dryRun`. */
  path: string;
  saveLabel: string;
  preview(answer: Preview): ComponentChildren;
  /** The fields, named as the route names them. */
  children: ComponentChildren;
}

function valuesOf(form: HTMLFormElement): object {
  const values = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

/** A form that saves only what it has previewed. Any change takes the preview away. */
export function PreviewForm<Preview>({ path, saveLabel, preview, children }: Props<Preview>): VNode {
  const { busy, error, run } = useAction();
  const form = useRef<HTMLFormElement>(null);
  const [edits, setEdits] = useState(0);
  const [tried, setTried] = useState<{ edits: number; values: object; answer?: Preview }>();
  const current = tried?.edits === edits ? tried : undefined;

  function submit(event: TargetedEvent<HTMLFormElement>): void {
    event.preventDefault();
    const values = valuesOf(event.currentTarget);
    run(async () => {
      setTried({ edits, values });
      setTried({ edits, values, answer: await callApi<Preview>("POST", path, { ...values, dryRun: true }) });
    });
  }

  async function save(): Promise<void> {
    await callApi("POST", path, current?.values);
    form.current?.closest("dialog")?.close();
  }

  return (
    <form ref={form} class="fields" onSubmit={submit} onInput={() => setEdits((count) => count + 1)}>
      {children}
      <button type="submit" class={current?.answer ? "" : "primary"} aria-busy={busy}>
        Preview
      </button>
      <Failure error={current && error} />
      {current?.answer && (
        <>
          <div class="preview" role="status" ref={reveal}>
            {preview(current.answer)}
          </div>
          <ActionButton label={saveLabel} isPrimary work={save} />
        </>
      )}
    </form>
  );
}

/** On a phone, the preview would appear below the screen. */
const reveal = (preview: HTMLElement | null): void => void preview?.scrollIntoView({ block: "center" });

export const Field = ({
  label,
  hint,
  ...input
}: {
  label: string;
  hint?: string;
  name: string;
  placeholder?: string;
  required?: boolean;
}): VNode => (
  <label>
    {label}
    <input {...input} autocapitalize="off" autocorrect="off" spellcheck={false} />
    {hint && <span class="small">{hint}</span>}
  </label>
);
