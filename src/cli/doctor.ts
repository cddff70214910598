import type { Command } from "commander";
import { RouseError } from "../lib/errors.ts";
import { SECOND } from "../lib/time.ts";
import type { Check } from "../types/doctor.ts";
import { type ApiOptions, callApi, notRouse, withApi } from "./api.ts";
import { oneLine, print, printError, printJson, table } from "./output.ts";

/** Longer than any check's own limit. */
const CHECK_TIMEOUT = 90 * SECOND;
const AT_ONCE = 32;
const SLOW = 5 * SECOND;

type Options = ApiOptions & { post: boolean };

export function register(program: Command): void {
  withApi(program.command("doctor"))
    .description("have the running Rouse try each of its parts")
    .option("--no-post", "post nothing to the channels")
    .action(doctor);
}

async function doctor(options: Options): Promise<void> {
  const { subjects } = await callApi<{ subjects?: string[] }>(options, "GET", "/api/doctor");
  if (!Array.isArray(subjects)) throw notRouse(options);
  const checks = await checkAll(options, subjects);
  const failed = checks.filter(({ ok }) => !ok).length;
  if (failed > 0) process.exitCode = 1;
  if (options.json) return printJson({ checks });
  table(
    checks.map(({ subject, ok, cause, fix }) => [
      ok ? "ok" : "FAILED",
      subject,
      oneLine([cause, fix].filter(Boolean).join("; ")),
    ]),
  );
  print(failed > 0 ? `\n${failed} of ${checks.length} checks failed.` : "\nNo check failed.");
}

async function checkAll(options: Options, subjects: string[]): Promise<Check[]> {
  const checks: Check[] = [];
  const waiting = subjects.entries();
  const checkEach = async (): Promise<void> => {
    for (const [index, subject] of waiting) checks[index] = await check(options, subject);
  };
  const tellOfWait = (): void => {
    const open = subjects.filter((_, index) => !checks[index]);
    if (!options.json) printError(`Waiting for ${oneLine(open.join(", "), 200)}; that can take a minute.`);
  };
  const timer = setTimeout(tellOfWait, SLOW);
  await Promise.all(Array.from({ length: AT_ONCE }, checkEach));
  clearTimeout(timer);
  return checks;
}

/** A request that fails is its own check's failure, and hides no other. */
const check = (options: Options, subject: string): Promise<Check> =>
  callApi<Check>(
    options,
    "POST",
    `/api/doctor/${encodeURIComponent(subject)}`,
    { post: options.post },
    CHECK_TIMEOUT,
  ).catch((thrown: unknown) => {
    const { code, message, details } = RouseError.from(thrown);
    // It has just listed the subjects, so its address is right.
    if (code === "unreachable")
      return { subject, ok: false, cause: "the connection to Rouse broke during this check", fix: "run this again" };
    return { subject, ok: false, cause: message, fix: details.fix };
  });
