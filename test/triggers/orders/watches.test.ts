import { expect, test } from "vitest";
import { scriptedModel } from "../../stand-ins/model.ts";
import { atom, post, webSite } from "../../stand-ins/site.ts";
import { receiver } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";
import { backtest, recorded } from "../arrivals/support.ts";
import { HOUR, MINUTE, refusal } from "./support.ts";

test("a stored watch works as one in the file does", async () => {
  const [model, out, site, other] = await Promise.all([
    scriptedModel(["ok"]),
    receiver(),
    webSite({ feed: atom([post(1)]) }),
    webSite({ feed: atom([post(1)]) }),
  ]);
  const url = `${site.url}/feed`;
  const config = {
    agents: [model.agent],
    channels: [out.channel],
    watches: [{ id: "file", type: "feed", url, enabled: false }],
    cron: [{ id: "briefing", schedule: "0 0 1 1 *", message: "Sum up", include: ["watch:blog"] }],
  };
  const rouse = await startRouse(config);
  const entry = { id: "blog", type: "feed", url, when: 'item.title != "Post 3"', skills: ["history"] };
  expect(await rouse.api("POST", "/api/watches", { ...entry, dryRun: true })).toMatchObject({ count: 1 });
  expect(await rouse.api("POST", "/api/watches", entry)).toMatchObject({ source: "api", preview: { count: 1 } });
  await rouse.advance(0);
  await rouse.restart();
  site.pages.feed = atom([post(3), post(2), post(1)]);
  await rouse.advance(15 * MINUTE);
  await rouse.ended("watch:blog");
  expect(model.calls).toMatchObject([{ text: expect.stringContaining("Post 2"), tools: ["history_search"] }]);
  expect((await rouse.api("GET", "/api/status")).triggers).toContainEqual(
    expect.objectContaining({ id: "blog", state: "ok" }),
  );
  const filtered = (await recorded(rouse, 2)).find(({ outcome }) => outcome === "filtered");
  expect(await backtest(rouse, config)).toMatchObject({ changes: [] });
  await rouse.api("POST", `/api/arrivals/${filtered.id}/replay`, { force: true });
  await rouse.ended("watch:blog", 2);
  await rouse.advance(0);
  await rouse.api("POST", "/api/cron/briefing/trigger");
  await rouse.ended("cron:briefing");
  expect(model.calls.at(-1).text).toMatch(/watch "blog".*Post 2/s);

  site.pages.away = () => Response.redirect(`${other.url}/feed`);
  site.pages.local = () => Response.redirect(`${other.url.replace("127.0.0.1", "localhost")}/feed`);
  site.pages.moved = () => Response.redirect(url);
  for (const [change, cause] of [
    [{ id: "blog" }, /^409/],
    [{ id: "file" }, /^409/],
    [{ url: `${url}?key=\${ROUSE_TOKEN}` }, /^400.*only a watch in openclaw.json/],
    [{ every: "1m" }, /^400.*at least "5m"/],
    [{ replyTo: "nowhere" }, /^400.*unknown channel/],
    [{ source: "agent" }, /^400.*unknown key/],
    [{ url: `${site.url}/none` }, /^502.*404/],
    [{ url: `${site.url}/away` }, /^502.*it redirects to 127.0.0.1/],
    [{ url: `${site.url}/local` }, /^502.*it redirects to localhost/],
  ])
    expect(await refusal(rouse, "POST", "/api/watches", { ...entry, id: "other", ...change })).toMatch(cause);
  expect(other.asked).toEqual([]);
  expect((await rouse.cli(["watch", "add", "moved", `${site.url}/moved`, "--dry-run"])).stdout).toContain(
    "It sees 3 items",
  );
  expect(await refusal(rouse, "DELETE", "/api/watches/file")).toMatch(/^409/);

  expect((await rouse.cli(["watch", "remove", "blog"])).stdout).toBe("Removed blog.\n");
  const asked = site.asked.length;
  await rouse.advance(HOUR);
  expect(site.asked).toHaveLength(asked);
  expect((await rouse.api("GET", "/api/watches")).watches).toMatchObject([{ id: "file", source: "file" }]);
});

test("a stored watch's credentials are hidden, also from the doctor who tries it", async () => {
  const secrets = ["pass-word-1", "query-key-2", "header-key-3"];
  const echo = secrets.join(" ");
  const [out, site] = await Promise.all([receiver(), webSite({ page: `<p>one ${echo}</p>` })]);
  const rouse = await startRouse({ channels: [out.channel] });
  const url = `${site.url.replace("//", "//me:pass-word-1@")}/page?token=query-key-2`;
  const entry = { id: "own", type: "page", url, headers: { authorization: "Bearer header-key-3" } };
  const seen = [await rouse.api("POST", "/api/watches", entry)];
  await rouse.advance(0);
  expect((await rouse.api("GET", "/api/doctor")).subjects).toContain("watch:own");
  expect(await rouse.api("POST", "/api/doctor/watch:own")).toMatchObject({ ok: true });
  site.pages.page = `<p>two ${echo}</p>`;
  await rouse.advance(15 * MINUTE);
  expect(out.texts).toEqual([expect.stringContaining("two [secret] [secret] [secret]")]);

  site.pages.page = () => new Response(`Refused ${echo}`, { status: 401 });
  seen.push(await rouse.api("POST", "/api/doctor/watch:own"));
  expect(seen.at(-1)).toMatchObject({ ok: false, cause: expect.stringContaining("Refused [secret]") });
  await rouse.advance(HOUR);
  seen.push(await refusal(rouse, "POST", "/api/watches", { ...entry, id: "other" }), out.texts);
  for (const path of ["watches", "status", "arrivals?payload=true"]) seen.push(await rouse.api("GET", `/api/${path}`));
  seen.push(await rouse.api("DELETE", "/api/watches/own"));
  for (const secret of secrets) expect(JSON.stringify(seen)).not.toContain(secret);
});
