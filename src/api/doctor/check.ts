import { fixFor } from "../../bus/problems/catalogue.ts";
import type { Config } from "../../config/load.ts";
import { isUnreachable } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import type { App } from "../../types/app.ts";
import type { Check, Trial } from "../../types/doctor.ts";
import { lastingProblem } from "../../types/problem.ts";

const MAX_CAUSE = 500;

/** The result of a trial, with secrets redacted. */
export async function checkOf({ config }: App, subject: string, trial: Trial): Promise<Check> {
  const shown = (text?: string): string | undefined => text && clip(config.redact(text), MAX_CAUSE);
  try {
    return { subject, ok: true, cause: shown(await trial) };
  } catch (thrown) {
    const error = RouseError.from(thrown);
    return { subject, ok: false, cause: shown(error.message), fix: shown(fixOf(config, subject, error)) };
  }
}

/** For a setup error, the fix that its alert would give. */
function fixOf(config: Config, subject: string, error: RouseError): string | undefined {
  const { kind, fix } = error.details;
  if (kind === "setup") return fixFor(config, lastingProblem(subject, error));
  if (fix || !isUnreachable(error)) return fix;
  const limit = config.plan === "local" ? "" : "; a Worker cannot reach localhost or a bare IP address";
  return `check its address, and that the service runs${limit}`;
}
