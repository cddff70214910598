import { RouseError } from "../lib/errors.ts";
import type { ObjectClass } from "./classes.ts";
import type { CallResult, Platform } from "./types.ts";

export type Remote<Target> = {
  [Name in keyof Target]: Target[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/**
 * An RPC proxy for an object. Objects restart at each deploy, and senders such as GitHub do not retry. So a call with a
 * retryable error is retried once, even though it may have run, unless it is `unsafeToRepeat`.
 */
export function remote<Target>(
  platform: Platform,
  [className, name]: [ObjectClass, string],
  unsafeToRepeat: string[] = [],
): Remote<Target> {
  const call = async (method: string, args: unknown[]): Promise<unknown> => {
    const send = (): Promise<CallResult> => platform.call(className, name, method, args);
    const result = await send()
      .catch((error) => (isRetryable(error) && !unsafeToRepeat.includes(method) ? send() : Promise.reject(error)))
      .catch((error: unknown) => {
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

/** The object's side of a remote call. */
export async function invoke(object: object, method: string, args: unknown[]): Promise<CallResult> {
  try {
    if (!(method in object)) throw upgrading();
    return { value: await Reflect.apply(Reflect.get(object, method), object, args) };
  } catch (thrown) {
    const { code, message, details } = RouseError.from(thrown);
    return { error: { code, message, details } };
  }
}

const isRetryable = (error?: { retryable?: boolean; overloaded?: boolean }): boolean =>
  Boolean(error?.retryable && !error.overloaded);

const UNAVAILABLE = { status: 503, kind: "unavailable" } as const;

const upgrading = (): RouseError =>
  new RouseError("upgrading", "Rouse is being upgraded; try again in a few minutes", UNAVAILABLE);

const unreachable = ({ message }: RouseError): RouseError =>
  new RouseError("storage_unavailable", `Rouse's storage is unavailable: ${message}`, UNAVAILABLE);
