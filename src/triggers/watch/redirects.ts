import type { CookieJar } from "tough-cookie";
import { toBase64, utf8 } from "../../lib/bytes.ts";
import { open } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import type { FetchedWatch } from "./schema.ts";

const MAX_REDIRECTS = 10;
const MOVED = [301, 308];
const REDIRECTS = [...MOVED, 302, 303, 307];

/** Requests a watch's URL, and follows its redirects with the cookies that they set. */
export async function follow(
  entry: FetchedWatch,
  common: Record<string, string>,
  signal: AbortSignal,
): Promise<{ response: Response; url: URL; isDetour: boolean }> {
  let url = new URL(entry.url);
  let owners = { ...basicAuthOf(url), ...entry.headers };
  let jar: CookieJar | undefined;
  let isDetour = false;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    Object.assign(url, { username: "", password: "" });
    const headers = new Headers(common);
    for (const [name, value] of Object.entries(owners)) headers.set(name, value);
    const cookies = await jar?.getCookieString(url.href);
    if (cookies) headers.set("cookie", joinCookies(headers.get("cookie"), cookies));
    const response = await open(url, { headers, signal });
    const location = REDIRECTS.includes(response.status) && response.headers.get("location");
    if (!location) return { response, url, isDetour };
    await response.body?.cancel();
    for (const cookie of response.headers.getSetCookie()) {
      jar ??= new (await import("tough-cookie")).CookieJar();
      await jar.setCookie(cookie, url.href, { ignoreError: true });
    }
    const next = URL.parse(location, url);
    if (!next || !/^https?:$/.test(next.protocol))
      throw new RouseError("bad_redirect", "it redirects to no web address");
    if ("source" in entry && next.host !== url.host && mayBeInternal(next))
      throw new RouseError(
        "bad_redirect",
        `it redirects to ${next.host}, which only a watch in openclaw.json may follow`,
      );
    // Drop the owner's headers for good: another origin must not redirect them, even back to the first origin.
    if (next.origin !== url.origin) owners = {};
    isDetour ||= !MOVED.includes(response.status);
    url = next;
  }
  throw new RouseError("too_many_redirects", `more than ${MAX_REDIRECTS} redirects`);
}

/** An IP address, `localhost` or a name without a dot. URLs write each IPv4 address as four numbers. */
const mayBeInternal = ({ hostname }: URL): boolean =>
  /^[^.]*$|^[\d.]+$|^\[|\.localhost$/.test(hostname.replace(/\.+$/, ""));

function basicAuthOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  // A `%` that starts no escape stands for itself, which `decodeURIComponent` would refuse.
  const login = new URLSearchParams(`login=${username}:${password}`.replace(/[+&]/g, encodeURIComponent)).get("login");
  return { authorization: `Basic ${toBase64(utf8(login ?? ""))}` };
}

/** A cookie that the site has just set replaces the owner's of that name. */
function joinCookies(owners: string | null, fresh: string): string {
  const nameOf = (cookie: string): string | undefined => cookie.split("=")[0];
  const renewed = fresh.split("; ").map(nameOf);
  return [...(owners?.split(/; */) ?? []).filter((cookie) => !renewed.includes(nameOf(cookie))), fresh].join("; ");
}
