import type { ComponentChildren, VNode } from "preact";
import type { RouseError } from "../../lib/errors.ts";
import { clip, MAX_TEXT } from "../../lib/text.ts";
import { absolute, relative } from "../format.ts";
import type { Resource } from "../hooks.ts";

const TONES: Record<string, string> = {
  ok: "good",
  done: "good",
  sent: "good",
  queued: "busy",
  running: "busy",
  replying: "busy",
  waiting: "busy",
  accepted: "good",
  met: "good",
  missed: "bad",
  unknown: "warn",
  asking: "warn",
  off: "warn",
  refused: "bad",
  failing: "bad",
  failed: "bad",
  dead: "bad",
};

export const Badge = ({ state }: { state: string }): VNode => (
  <span class={`badge ${TONES[state] ?? "quiet"}`}>{state}</span>
);

export const When = ({ time }: { time: string }): VNode => (
  <time dateTime={time} title={absolute(time)}>
    {relative(time)}
  </time>
);

export const Brand = (): VNode => (
  <h1 class="brand">
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d="M3 15a9 9 0 0 1 18 0zM1 17h22v2H1z" />
    </svg>
    Rouse
  </h1>
);

export const Empty = ({ children }: { children: ComponentChildren }): VNode => <p class="empty">{children}</p>;

/** Rouse's own words, with their `commands` and `filters` set as code. */
export const withCode = (text: string): ComponentChildren =>
  text.split("`").map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));

/** The step that fixes a problem. */
export const Fix = ({ text }: { text?: string }): VNode | null =>
  text ? <p class="small fix">{withCode(text)}</p> : null;

export const Failure = ({ error }: { error?: RouseError }): VNode | null =>
  error ? (
    <div class="note bad" role="alert">
      {error.message}
      <Fix text={error.details.fix} />
    </div>
  ) : null;

export function Card(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        <div class="actions">{props.aside}</div>
      </header>
      {props.children}
    </section>
  );
}

/** A resource's failure, and its data once there is some. */
export function Loaded<Data>(props: { from: Resource<Data>; children: (data: Data) => ComponentChildren }): VNode {
  const { data, error } = props.from;
  return (
    <>
      <Failure error={error} />
      {data ? props.children(data) : !error && <Empty>Loading…</Empty>}
    </>
  );
}

/** Names and their values. One without a value is left out. */
export const Facts = ({ facts }: { facts: Record<string, ComponentChildren> }): VNode => (
  <dl class="facts">
    {Object.entries(facts).map(([name, value]) => value && [<dt key={name}>{name}</dt>, <dd key="value">{value}</dd>])}
  </dl>
);

export const LinkButton = ({ label, to }: { label: string; to: string }): VNode => (
  <button type="button" onClick={() => location.assign(to)}>
    {label}
  </button>
);

export const Payload = ({ value }: { value: unknown }): VNode => (
  <pre>{clip(JSON.stringify(value ?? null, null, 2), MAX_TEXT)}</pre>
);
