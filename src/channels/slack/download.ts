import { fileIn, open } from "../../lib/client.ts";
import { mediaType } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import type { Download } from "../../types/file.ts";
import type { SlackEntry } from "./schema.ts";

const SLACK = "https://slack.com";
const MAX_REDIRECTS = 3;

/** Redirects are followed one by one, so that the token goes to each of Slack's hosts and to no other. */
export async function downloadFromSlack(
  entry: SlackEntry,
  address: string,
  { fetch, ...limits }: Download,
): Promise<string> {
  const isSlacks = (url: URL): boolean => [SLACK, entry.apiUrl ?? SLACK].some((home) => isUnder(url, new URL(home)));
  let url = new URL(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (!isSlacks(url) && (redirects === 0 || url.protocol !== "https:"))
      throw new RouseError("foreign_host", "the file is not at an address of Slack's");
    const headers = isSlacks(url) ? { authorization: `Bearer ${entry.token}` } : undefined;
    const response = await open(url, { ...limits, headers }, fetch);
    const next = response.ok ? null : response.headers.get("location");
    if (!next && !isLoginPage(response)) return fileIn(response);
    await response.body?.cancel();
    if (!next) throw new RouseError("login_page", "Slack sent its login page", { kind: "setup" });
    url = new URL(next, url);
  }
  throw new RouseError("too_many_redirects", `the file is more than ${MAX_REDIRECTS} redirects away`);
}

/** What a token gets that may not read files. A real HTML file comes as a download. */
const isLoginPage = ({ ok, headers }: Response): boolean =>
  ok && mediaType(headers) === "text/html" && !headers.has("content-disposition");

const isUnder = (url: URL, home: URL): boolean =>
  url.protocol === home.protocol && `.${url.host}`.endsWith(`.${home.host}`);
