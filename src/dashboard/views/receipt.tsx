import type { ComponentChildren, VNode } from "preact";
import { clip, MAX_TEXT } from "../../lib/text.ts";
import type { MessageView } from "../../types/message.ts";
import { usedBy } from "../../types/usage.ts";
import { callApi, messagePath } from "../api.ts";
import { ActionButton, Badge, Loaded } from "../components/basics.tsx";
import { Dialog } from "../components/dialog.tsx";
import { absolute, counted, duration } from "../format.ts";
import { useResource } from "../hooks.ts";
import { goTo, linkTo, type Place, receiptLink } from "../place.ts";

/** What the owner can do about a message in this state. */
export function remedyFor(status?: string): "Retry" | "Skip" | undefined {
  if (status === "dead" || status === "skipped") return "Retry";
  if (status === "queued" || status === "running" || status === "replying") return "Skip";
}

export function Receipt({ place, session, id }: { place: Place; session: string; id: string }): VNode {
  const message = useResource<MessageView>(messagePath(session, id));
  return (
    <Dialog title="Receipt" onClose={() => goTo({ ...place, in: undefined, message: undefined })}>
      <Loaded from={message}>
        {(message) => (
          <div class="receipt">
            <Outcome message={message} />
            <Facts message={message} />
            <Journey message={message} />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

function Outcome({ message: { id, chatId, status, error, warnings } }: { message: MessageView }): VNode {
  const remedy = remedyFor(status);
  const path = `${messagePath(chatId, id)}/${remedy?.toLowerCase()}`;
  return (
    <>
      <div class="actions outcome">
        <Badge state={status} />
        {remedy && <ActionButton label={remedy} work={() => callApi("POST", path)} />}
      </div>
      {error && <p class="note bad">{error}</p>}
      {warnings.map((warning) => (
        <p key={warning} class="note warn">
          {warning}
        </p>
      ))}
    </>
  );
}

function Facts({ message }: { message: MessageView }): VNode {
  const { id, chatId, trigger, agent, timestamp, endedAt, tokens, digestOf } = message;
  const facts: Record<string, ComponentChildren> = {
    Source: trigger,
    Session: <a href={linkTo({ view: "messages", session: chatId })}>{chatId}</a>,
    Agent: agent,
    Arrived: absolute(timestamp),
    Ended: endedAt && absolute(endedAt),
    Used: tokens > 0 && usedBy(message),
    "Part of": digestOf && <a href={receiptLink(chatId, digestOf)}>the digest {digestOf}</a>,
    Id: id,
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([name, value]) => value && [<dt key={name}>{name}</dt>, <dd key="value">{value}</dd>],
      )}
    </dl>
  );
}

function Journey({ message }: { message: MessageView }): VNode {
  const { text, attempts, toolCalls, reply, deliveries, raw } = message;
  return (
    <>
      <h3>Text</h3>
      <p class="prose">{text}</p>
      <Steps
        title="Attempts"
        steps={attempts.map(({ subject, at, durationMs, error }) => ({
          name: subject,
          detail: `${new Date(at).toLocaleTimeString()} · ${duration(durationMs)}`,
          error,
        }))}
      />
      <Steps title="Tool calls" steps={toolCalls} />
      {reply && <h3>Reply</h3>}
      {reply && <p class="prose">{reply}</p>}
      <Steps
        title="Deliveries"
        steps={deliveries.map(({ channel, status, sentParts, error }) => ({
          name: channel,
          state: status,
          detail: `${counted(sentParts, "part")} sent`,
          error,
        }))}
      />
      <details>
        <summary>Payload</summary>
        <pre>{clip(JSON.stringify(raw ?? null, null, 2), MAX_TEXT)}</pre>
      </details>
    </>
  );
}

interface Step {
  name: string;
  state?: string;
  detail?: string;
  error?: string;
}

function Steps({ title, steps }: { title: string; steps: Step[] }): VNode | null {
  if (steps.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ol class="rows" aria-label={title}>
        {steps.map(({ name, detail, error, state = error ? "failed" : "ok" }, index) => (
          <li key={index} class="row">
            <Badge state={state} />
            <div class="grow">
              <p class="step">
                {name} <span class="small">{detail}</span>
              </p>
              {error && <p class="small bad">{error}</p>}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
