import type { ArrivalContext } from "../../types/arrivals.ts";
import type { Arrival } from "../kind.ts";

/** The root that holds the payload, such as `payload` or `mail`. `event` is only a name. */
export function payloadRoot({ scope }: Arrival): string {
  const [root = "payload"] =
    Object.entries(scope).find(([name, value]) => name !== "event" && value !== undefined) ?? [];
  return root;
}

/** Takes the payload out of an arrival of any kind, so that it is stored once however often the arrival holds it. */
export function split(arrival: Arrival): { payload: unknown; context: ArrivalContext } {
  const { scope, raw } = arrival;
  const root = payloadRoot(arrival);
  const payload: unknown = Reflect.get(scope, root) ?? null;
  const rawKey = raw === payload ? "" : Object.entries(raw).find(([, value]) => value === payload)?.[0];
  const hollow = { ...arrival, scope: { ...scope, [root]: null }, raw: withPayload(raw, rawKey, null) };
  return { payload, context: { arrival: hollow, roots: Object.keys(scope), root, rawKey } };
}

/** The reverse of `split`. */
export function join({ arrival, roots, root, rawKey }: ArrivalContext, payload: unknown): Arrival {
  const scope = Object.fromEntries(
    roots.map((name) => [name, name === root ? payload : Reflect.get(arrival.scope, name)]),
  );
  return { ...arrival, scope, raw: withPayload(arrival.raw, rawKey, payload) } as Arrival;
}

function withPayload(raw: object | null, key: string | undefined, payload: unknown): object | null {
  if (key === undefined) return raw;
  return key === "" ? (payload as object | null) : { ...raw, [key]: payload };
}
