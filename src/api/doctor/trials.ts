import { setUpChannel } from "../../channels/index.ts";
import { RouseError } from "../../lib/errors.ts";
import { own } from "../../lib/text.ts";
import { createSkill } from "../../skills/index.ts";
import { countedFetch } from "../../skills/toolbox.ts";
import type { Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import { RELAY } from "../../types/destination.ts";
import type { Trial } from "../../types/doctor.ts";
import { DOCTOR_SESSION, doctorsTurn } from "./agent.ts";

const POST = "This is a test from rouse doctor.";
/** More hops than Rouse's webhooks accept, so that the post wakes no trigger. */
const HOPS = 99;
const REFUSED_AS_LOOP = "from a webhook channel to a webhook of Rouse's";
/** In seconds, and the least that KV takes. */
const KV_LIFE = 60;

export async function tryPause(app: App): Trial {
  const { pausedAt } = await app.object("bus").pause();
  if (!pausedAt) return;
  throw new RouseError("paused", "Rouse is paused, and starts no turn, poll or send", { fix: "run `rouse resume`" });
}

export async function tryKv({ platform: { kv } }: App): Trial {
  if (!kv) return "there is no KV binding, and Rouse needs none";
  const key = `doctor:${crypto.randomUUID()}`;
  await kv.put(key, "1", { expirationTtl: KV_LIFE });
  return (await kv.get(key)) ? undefined : "a write was not read back, which Rouse does not rely on";
}

export async function tryChannel(app: App, id: string, signal: AbortSignal): Trial {
  const { channel } = setUpChannel(app, id);
  const [text = POST] = channel.split?.(own(POST)) ?? [];
  const post = { id: `doctor:${crypto.randomUUID()}`, sessionId: DOCTOR_SESSION, target: { channel: id } };
  try {
    await channel.send({ ...post, text, hops: HOPS, signal });
  } catch (thrown) {
    if (!RouseError.from(thrown).message.includes(REFUSED_AS_LOOP)) throw thrown;
    return "it leads to a webhook of Rouse's, which was reached and not woken";
  }
}

/** Opens it as a turn would, and calls none of its tools. */
export async function trySkill(app: App, id: string, signal: AbortSignal): Trial {
  let mistake: string | undefined;
  const turn: Turn = {
    ...doctorsTurn(RELAY, signal),
    note({ toolCall }) {
      mistake ??= toolCall?.error;
    },
  };
  const skill = await createSkill(app, id).open({ turn, fetch: countedFetch(signal) });
  await skill.close?.();
  if (!mistake) return;
  throw new RouseError("skill_incomplete", mistake, { fix: "correct its entry in openclaw.json" });
}

export async function tryNode(app: App, name: string): Trial {
  if ((await app.object("node", name).status()).connected) return;
  throw new RouseError("node_away", "not connected", { fix: `on that machine, run \`rouse connect ${name} --url …\`` });
}
