import { RouseError } from "../lib/errors.ts";
import type { ObjectKind, Objects, Outcome, Platform } from "./types.ts";

export type Remote<Target> = {
  [Name in keyof Target]: Target[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The caller's end: an object's methods, as if it were here. */
export function remote<Kind extends ObjectKind>(platform: Platform, kind: Kind, name: string): Remote<Objects[Kind]> {
  const call = async (method: string, args: unknown[]): Promise<unknown> => {
    const outcome = await platform.call(kind, name, method, args).catch((error: unknown) => {
      throw unreachable(RouseError.from(error));
    });
    if ("value" in outcome) return outcome.value;
    const error = new RouseError(outcome.error.code, outcome.error.message, outcome.error.details);
    throw error.code === "internal" ? unreachable(error) : error;
  };
  const get =
    (_: object, method: string) =>
    (...args: unknown[]) =>
      call(method, args);
  return new Proxy({}, { get }) as Remote<Objects[Kind]>;
}

/** The object's end. */
export async function invoke(object: object, method: string, args: unknown[]): Promise<Outcome> {
  try {
    return { value: await Reflect.apply(Reflect.get(object, method), object, args) };
  } catch (thrown) {
    const { code, message, details } = RouseError.from(thrown);
    return { error: { code, message, details } };
  }
}

const unreachable = ({ message }: RouseError): RouseError =>
  new RouseError("storage_unavailable", `Rouse's storage is unavailable: ${message}`, {
    status: 503,
    kind: "unavailable",
  });
