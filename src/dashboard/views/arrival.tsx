import type { VNode } from "preact";
import type { ArrivalView } from "../../types/arrivals.ts";
import { arrivalPath, replay } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Badge, Facts, Loaded, Payload, withCode } from "../components/basics.tsx";
import { Dialog } from "../components/dialog.tsx";
import { absolute } from "../format.ts";
import { useResource } from "../hooks.ts";
import { receiptLink } from "../place.ts";

export function Arrival({ id }: { id: string }): VNode {
  const arrival = useResource<ArrivalView>(arrivalPath(id), { isCostly: true });
  return (
    <Dialog title="Arrival">
      <Loaded from={arrival}>{(arrival) => <Record arrival={arrival} />}</Loaded>
    </Dialog>
  );
}

function Record({ arrival }: { arrival: ArrivalView }): VNode {
  const { id, trigger, at, event, title, outcome, reason, count, replayedAs, payload, payloadOmitted } = arrival;
  const { sessionId, messageId } = replayedAs ?? arrival;
  const facts = {
    Title: title,
    Trigger: trigger,
    Event: event,
    Count: count && `At least ${count.toLocaleString()}`,
    [count ? "Latest" : "Arrived"]: absolute(at),
    [replayedAs ? "Replayed" : "Message"]: sessionId && messageId && (
      <a href={receiptLink(sessionId, messageId)}>{messageId}</a>
    ),
    Id: id,
  };

  const ask = messageId && "This arrival has a message already. Wake the agent with it again?";

  async function again(force: boolean): Promise<string | undefined> {
    const answer = await replay(id, { force, once: !messageId });
    if (answer.status === "filtered") return `Today's filter drops it${answer.reason ? `: ${answer.reason}` : "."}`;
    if (answer.status === "duplicate") return "It has a message already, so nothing was replayed.";
    location.assign(receiptLink(answer.sessionId, answer.id));
  }

  return (
    <div class="receipt">
      <div class="actions outcome">
        <Badge state={outcome} />
        {!payloadOmitted && <ActionButton label="Replay" ask={ask} work={() => again(false)} />}
        {!payloadOmitted && <ActionButton label="Replay past the filter" ask={ask} work={() => again(true)} />}
      </div>
      {reason && <p class={`note ${outcome === "refused" ? "bad" : "warn"}`}>{withCode(reason)}</p>}
      <Facts facts={facts} />
      <h3>Payload</h3>
      {payloadOmitted ? (
        <p>It was not kept, so it cannot be replayed. Only its sender can send it again.</p>
      ) : (
        <Payload value={payload} />
      )}
    </div>
  );
}
