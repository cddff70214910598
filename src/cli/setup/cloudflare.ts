import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { jsonIn } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { print } from "../output.ts";
import { writeWhole } from "../project.ts";
import { wranglerConfig } from "../serve/project.ts";
import type { Questions } from "./questions.ts";
import type { Setup } from "./types.ts";
import { askWrangler, wrangler, wranglerFailed } from "./wrangler.ts";

/** The Worker's name in a new project. */
const NAME = "rouse";
/** Marks a folder that has deployed. Unlike ROUSE_URL, it outlasts a deploy that fails halfway and a move to this machine. */
const DEPLOYED = ".wrangler/rouse-deployed";
/** Cloudflare's code for a Worker that does not exist. */
const NO_WORKER = "[code: 10007]";

/** Logs in, and sees that the deploy replaces no Worker that the owner wants to keep. */
export async function checkAccount({ options, draft, questions }: Setup): Promise<void> {
  await logIn(questions);
  const { file } = wranglerConfig();
  if (options.replaceWorker || (file && (draft.deployedUrl || existsSync(DEPLOYED)))) return;
  if (!(await workerExists(questions, file ? [] : ["--name", NAME]))) return;
  const cause = `your Cloudflare account already has a Worker ${file ? `with the name in ${file}` : `named "${NAME}"`}`;
  if (await questions.confirm(`Careful: ${cause}. Replace its code and secrets?`)) return;
  throw new RouseError("worker_exists", cause, {
    fix: `${file ? "" : "run `npx rouse init` and "}change "name" in ${file ?? "wrangler.toml"}, or replace that Worker with --replace-worker`,
  });
}

async function whoami(): Promise<{ loggedIn?: boolean; accounts?: { id: string; name: string }[] }> {
  return Object(jsonIn((await askWrangler(["whoami", "--json"])).stdout));
}

async function logIn(questions: Questions): Promise<void> {
  // Any other failure, such as a token that is refused, is left for the next command to explain.
  if ((await whoami()).loggedIn !== false) return;
  if (questions.canAsk) return wrangler(["login"]);
  throw new RouseError("logged_out", "you are not logged in to Cloudflare", {
    fix: "run `npx wrangler login`, or set CLOUDFLARE_API_TOKEN",
  });
}

async function workerExists(questions: Questions, naming: string[]): Promise<boolean> {
  const { failure } = await askWrangler(["deployments", "list", "--json", ...naming]);
  if (!failure || failure.includes(NO_WORKER)) return !failure;
  if (!failure.includes("More than one account") || !questions.canAsk) {
    process.stderr.write(failure);
    throw wranglerFailed("deployments list");
  }
  const { accounts = [] } = await whoami();
  const choices = accounts.map(({ id, name }) => ({ value: id, label: name }));
  process.env.CLOUDFLARE_ACCOUNT_ID = await questions.choose("Which Cloudflare account?", choices);
  return workerExists(questions, naming);
}

/** Deploys with the secrets of `.dev.vars`, and gives the Worker's address. Of several, it prefers `earlierUrl`. */
export async function deploy(earlierUrl?: string): Promise<string> {
  print("\nDeploying to Cloudflare…");
  writeWhole(DEPLOYED, "");
  const folder = mkdtempSync(join(tmpdir(), "rouse-"));
  const file = join(folder, "output.jsonl");
  try {
    await wrangler(["deploy", "--secrets-file", ".dev.vars"], { WRANGLER_OUTPUT_FILE_PATH: file });
    const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
    const targets: string[] = lines.flatMap((line) => Object(jsonIn(line)).targets ?? []);
    const urls = targets.flatMap((target) => {
      const [, onWorkersDev, domain] = /^(?:https:\/\/(\S+)|(\S+) \(custom domain)/.exec(target) ?? [];
      return (onWorkersDev ?? domain) ? `https://${onWorkersDev ?? domain}` : [];
    });
    const url = urls.find((each) => each === earlierUrl) ?? urls[0] ?? earlierUrl;
    if (url) return url;
    throw new RouseError("no_address", "the Worker is deployed, but Wrangler names no address for it", {
      fix: "put its address in .dev.vars as ROUSE_URL, and run `npx rouse setup` again",
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
