import { addedToPathOrQuery, keysInQuery, loginOf, pathAndQuery, percentDecoded } from "../../../config/credentials.ts";
import * as field from "../../../config/fields.ts";
import { marked } from "../../../config/marks.ts";

/** Calendar apps share their addresses as `webcal://`, which means HTTPS. */
export const httpsOf = (url: string): string => url.replace(/^webcals?:/i, "https:");

/** The mail addresses in the login and the path, which tell whose calendar it is. */
export function ownersIn(url: string): string[] {
  const { username, pathname } = new URL(httpsOf(url));
  return [username, ...pathname.split("/")].filter((piece) => !isNoMailAddress(piece)).map(percentDecoded);
}

/** The path often names the owner's mail address, which must stay readable in their messages. */
const isNoMailAddress = (piece: string): boolean => !/^[^/]+(@|%40)[^/]+$/.test(piece);

/** Whoever has a calendar's address can read it, so its path is a credential. */
export const calendarUrl = marked(
  field.setting(
    (value) =>
      (!/^https?:\/\/\S+$/i.test(httpsOf(value)) || !URL.canParse(httpsOf(value))) &&
      "must be a URL that starts with https://, http:// or webcal://",
  ),
  {
    secretsIn: (value) => [...loginOf(value), ...keysInQuery(value), ...pathAndQuery(value).filter(isNoMailAddress)],
    secretsFrom: (insertion) => addedToPathOrQuery(insertion).filter(isNoMailAddress),
  },
);
