import { expect } from "vitest";
import { post, rss, webSite } from "../../stand-ins/site.ts";
import { startRouse } from "../../support/rouse.ts";

export const MINUTE = 60_000;

export const cause = (text) => expect.stringContaining(text);
export const typed = (type, body) => () => new Response(body, { headers: { "content-type": type } });

/** A site, and a Rouse that watches its page of each name, with the settings that `entries` has under that name. */
export async function watching(entries, more = {}, options = {}) {
  const site = await webSite();
  const watches = Object.entries(entries).map(([id, entry]) => ({ id, url: `${site.url}/${id}`, ...entry }));
  const config = { watches, ...more };
  const rouse = await startRouse(config, options);
  const texts = async (id) => (await rouse.messages(`watch:${id}`)).map(({ text }) => text);

  /** Gives `{found}` or `{error}`. */
  async function check(id, body = {}) {
    const headers = { authorization: `Bearer ${rouse.token}` };
    return (
      await rouse.fetch(`/api/watches/${id}/check`, { method: "POST", headers, body: JSON.stringify(body) })
    ).json();
  }

  /** Shows each version of a page to a check, and gives what each found, or the cause of its failure. */
  async function show(id, ...versions) {
    const results = [];
    for (const version of versions) {
      site.pages[id] = version;
      const { found, error } = await check(id);
      results.push(error?.message ?? found);
    }
    return results;
  }
  return { site, rouse, config, texts, check, show };
}

export const problemsOf = async (rouse) => (await rouse.api("GET", "/api/status")).problems;

export const titled = (...titles) => rss(titles.map((title) => post(title, { title })).reverse());
