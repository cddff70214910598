import { RouseError } from "../lib/errors.ts";
import type { ObjectClass } from "./classes.ts";
import type { CallResult, Platform } from "./types.ts";

export type Remote<Target> = {
  [Name in keyof Target]: Target[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The caller's end: an object's methods, as if it were here. */
export function remote<Target>(platform: Platform, className: ObjectClass, name: string): Remote<Target> {
  const call = async (method: string, args: unknown[]): Promise<unknown> => {
    const result = await platform.call(className, name, method, args).catch((error: unknown) => {
      throw unreachable(RouseError.from(error));
    });
    if ("value" in result) return result.value;
    const error = new RouseError(result.error.code, result.error.message, result.error.details);
    throw error.code === "internal" ? unreachable(error) : error;
  };
  const get =
    (_: object, method: string) =>
    (...args: unknown[]) =>
      call(method, args);
  return new Proxy({}, { get }) as Remote<Target>;
}

/** The object's end. */
export async function invoke(object: object, method: string, args: unknown[]): Promise<CallResult> {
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
