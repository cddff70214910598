import type { Document } from "domhandler";
import { DomUtils } from "htmlparser2";
import { RouseError } from "../../lib/errors.ts";
import type { Fetched } from "./fetch.ts";
import { textOf, tidy } from "./html.ts";

/** A page with more text has content of its own beside the form. */
const MAX_LOGIN_TEXT = 1500;
const LOGIN_WORD = /(?<=^|[/.])((wp-|service)?log[-_]?[io]n|sign[-_]?in|sso|saml2?|o?auth2?|authorize)(?=$|[/.;])/gi;

const loginWordsIn = ({ host, pathname }: URL): string[] => (host + pathname).match(LOGIN_WORD) ?? [];
const placeOf = ({ hostname, pathname }: URL): string => hostname.replace(/^www\./, "") + pathname.replace(/\/$/, "");

/**
 * Throws if a login form stands in for the page, and else says whether the page has a password field of its own.
 * `mayHaveForm` says whether such a field fits what the last check saw.
 */
export function refuseLogin(root: Document, url: string, fetched: Fetched, mayHaveForm: () => boolean): boolean {
  const [asked, reached] = [new URL(url), new URL(fetched.url)];
  const hasPassword = DomUtils.existsOne(
    ({ name, attribs }) => name === "input" && attribs.type?.toLowerCase() === "password",
    root.children,
  );
  const isDiverted = fetched.isDetour && placeOf(asked) !== placeOf(reached);
  // Many forms ask for the password only in a second step, so the address counts too.
  const isAtLogin = loginWordsIn(reached).some((word) => !loginWordsIn(asked).includes(word));
  const isBareForm = hasPassword && tidy(textOf(root)).length < MAX_LOGIN_TEXT;
  if ((isAtLogin && (isDiverted || hasPassword)) || (isBareForm && (isDiverted || !mayHaveForm()))) {
    throw new RouseError("login_page", "the site shows a login form in place of the page", {
      fix: 'give the watch a valid cookie or token in `headers`; if the form is part of the page, add "form" to `ignore`',
    });
  }
  return hasPassword;
}
