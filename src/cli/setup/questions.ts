import { confirm, isCancel, password, select, text } from "@clack/prompts";
import { redactor } from "../../config/secrets.ts";
import { RouseError } from "../../lib/errors.ts";
import { oneLine, print, printError } from "../output.ts";

interface TextQuestion {
  label: string;
  /** The flag that answers it without a terminal. */
  flag: string;
  /** Throws if the answer is wrong. */
  check?(typed: string): unknown;
}

interface SecretQuestion<Result> {
  /** The variable that answers it without a terminal. */
  name: string;
  label: string;
  /** Where to get it. */
  help?: string;
  /** An answer from the environment or an earlier run, which is tried first. */
  given?: string;
  /** Throws the service's reason if it refuses the secret. */
  check(secret: string): Promise<Result>;
}

function answered<Value>(answer: Value | symbol): Value {
  if (!isCancel(answer)) return answer as Value;
  throw new RouseError("cancelled", "the set-up was cancelled", { fix: "run `npx rouse setup` to start again" });
}

/** Asks in the terminal. Without one, a question is an error that names the flag or variable that answers it. */
export class Questions {
  readonly #secrets: string[] = [];

  constructor(readonly canAsk: boolean) {}

  async choose<Value>(message: string, options: Parameters<typeof select<Value>>[0]["options"]): Promise<Value> {
    return answered<Value>(await select({ message, options }));
  }

  async confirm(message: string): Promise<boolean> {
    return this.canAsk && answered<boolean>(await confirm({ message, initialValue: false }));
  }

  async text({ label, flag, check }: TextQuestion, initialValue?: string): Promise<string> {
    if (!this.canAsk) throw new RouseError("no_answer", `${flag} is needed`, { fix: `give it the ${label}` });
    const validate = (typed = ""): string | undefined => {
      if (!typed.trim()) return "This needs an answer.";
      try {
        check?.(typed);
      } catch (thrown) {
        return this.#sentence(thrown);
      }
    };
    return answered<string>(await text({ message: `The ${label}`, initialValue, validate })).trim();
  }

  /** Asks until the check passes. */
  async secret<Result>({ name, label, help, given, check }: SecretQuestion<Result>): Promise<Result> {
    let hint = help;
    for (let answer = given; ; answer = undefined) {
      if (answer === undefined) {
        if (hint) print(`\n${hint}`);
        hint = undefined;
        if (!this.canAsk) throw new RouseError("no_answer", `${name} is not set`, { fix: `set it to your ${label}` });
        answer = answered<string | undefined>(await password({ message: `Paste your ${label}` })) ?? "";
      }
      const secret = answer.trim();
      this.#secrets.push(secret);
      try {
        if (/[^!-~]|'/.test(secret)) throw refusal("it has a space, a quote or a character that no key has");
        return await check(secret);
      } catch (thrown) {
        const { code, message, details } = RouseError.from(thrown);
        if (details.kind !== "setup") throw thrown;
        const cause = `the ${label} does not work: ${message}`;
        if (!this.canAsk) throw new RouseError(code, cause, { fix: details.fix ?? `correct ${name}` });
        this.warn(new RouseError(code, cause, details));
      }
    }
  }

  /** A service may quote a key in its refusal. */
  withoutSecrets(thrown: unknown): RouseError {
    const { code, message, details } = RouseError.from(thrown);
    return new RouseError(code, redactor(this.#secrets)(message), details);
  }

  warn(thrown: unknown): void {
    printError(this.#sentence(thrown));
  }

  #sentence(thrown: unknown): string {
    const { message, details } = this.withoutSecrets(thrown);
    return oneLine([message, details.fix].filter(Boolean).join("; ")).replace(/^./, (first) => first.toUpperCase());
  }
}

/** An answer that is wrong, so that its question is asked again. */
export const refusal = (cause: string, fix?: string): RouseError =>
  new RouseError("bad_answer", cause, { kind: "setup", fix });
