import type { VNode } from "preact";
import type { MessageView } from "../../types/message.ts";
import { usedBy } from "../../types/usage.ts";
import { callApi, messagePath } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Badge, Facts, Loaded, Payload } from "../components/basics.tsx";
import { Dialog } from "../components/dialog.tsx";
import { Told, TurnStep } from "../components/turn-steps.tsx";
import { absolute, counted, duration } from "../format.ts";
import { useResource } from "../hooks.ts";
import { linkTo, receiptLink } from "../place.ts";
import { remediesFor } from "../remedies.ts";

export function Receipt({ session, id }: { session: string; id: string }): VNode {
  const message = useResource<MessageView>(messagePath(session, id), { isFollowed: true });
  return (
    <Dialog title="Receipt">
      <Loaded from={message}>
        {(message) => (
          <div class="receipt">
            <Outcome message={message} />
            <About message={message} />
            <Prompt message={message} />
            <Journey message={message} />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

function Outcome({ message: { id, chatId, status, error, warnings } }: { message: MessageView }): VNode {
  const mute = status === "skipped" && /^muted by ([^\s,]+)/.exec(error ?? "")?.[1];
  return (
    <>
      <div class="actions outcome">
        <Badge state={status} />
        {/* Keyed from the right, so that the button under the pointer stays at rest when its meaning changes. */}
        {remediesFor(status).map(({ label, action }, index, { length }) => (
          <ActionButton
            key={length - index}
            label={label}
            work={() => callApi("POST", `${messagePath(chatId, id)}/${action}`)}
          />
        ))}
      </div>
      {mute ? (
        <p class="note warn">
          The mute <b>{mute}</b> hid this message, so it woke no one. Retry delivers it.{" "}
          <a href={linkTo({ view: "triggers" })}>See the mutes</a>
        </p>
      ) : (
        error && <p class="note bad">{error}</p>
      )}
      {warnings.map((warning) => (
        <p key={warning} class="note warn">
          {warning}
        </p>
      ))}
    </>
  );
}

function About({ message }: { message: MessageView }): VNode {
  const { id, chatId, trigger, agent, timestamp, endedAt, tokens, digestOf } = message;
  const facts = {
    Source: trigger,
    Session: <a href={linkTo({ view: "messages", session: chatId })}>{chatId}</a>,
    Agent: agent,
    Arrived: absolute(timestamp),
    Ended: endedAt && absolute(endedAt),
    Used: tokens > 0 && usedBy(message),
    "Part of": digestOf && <a href={receiptLink(chatId, digestOf)}>the digest {digestOf}</a>,
    Id: id,
  };
  return <Facts facts={facts} />;
}

/** What the agent was told. Of a digest, that is more than this message's own text. */
const Prompt = ({ message: { chatId, text, digest } }: { message: MessageView }): VNode => (
  <>
    <h3>{digest ? `Digest of ${counted(digest.members.length + 1, "message")}` : "Text"}</h3>
    <p class="prose">{digest?.text ?? text}</p>
    {digest && (
      <details>
        <summary>The other messages</summary>
        <ul class="rows">
          {digest.members.map((id) => (
            <li key={id}>
              <a class="row" href={receiptLink(chatId, id)}>
                {id}
              </a>
            </li>
          ))}
        </ul>
      </details>
    )}
  </>
);

function Journey({ message }: { message: MessageView }): VNode {
  const { attempts, toolCalls, steps = [], told, reply, deliveries, raw } = message;
  return (
    <>
      <Entries
        title="Attempts"
        entries={attempts.map(({ subject, at, durationMs, error }) => ({
          name: subject,
          detail: `${new Date(at).toLocaleTimeString()} · ${duration(durationMs)}`,
          error,
        }))}
      />
      <Entries title="Tool calls" entries={toolCalls} />
      {steps.map((step, index) => (
        <TurnStep key={index} step={step} number={index + 1} />
      ))}
      {told && <Told told={told} />}
      {reply && <h3>Reply</h3>}
      {reply && <p class="prose">{reply}</p>}
      <Entries
        title="Deliveries"
        entries={deliveries.map(({ channel, status, sentParts, heldUntil, error }) => ({
          name: channel,
          state: status,
          detail: heldUntil ? `quiet hours until ${absolute(heldUntil)}` : `${counted(sentParts, "part")} sent`,
          error,
        }))}
      />
      <details>
        <summary>Payload</summary>
        <Payload value={raw} />
      </details>
    </>
  );
}

interface Entry {
  name: string;
  state?: string;
  detail?: string;
  error?: string;
}

function Entries({ title, entries }: { title: string; entries: Entry[] }): VNode | null {
  if (entries.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ol class="rows" aria-label={title}>
        {entries.map(({ name, detail, error, state = error ? "failed" : "ok" }, index) => (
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
