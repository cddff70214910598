import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ntfyStandIn } from "../../stand-ins/ntfy.ts";
import { slackStandIn } from "../../stand-ins/slack.ts";
import { debianProgram, freeAddress, startPeer } from "../../support/peers.ts";
import { startRouse, tempDir, until } from "../../support/rouse.ts";

const { path, cwd } = debianProgram("prometheus-alertmanager", "/usr/share/prometheus/alertmanager");
const SECRET = "the-secret-of-a-sender";
const HOUR = 3_600_000;

const blockAfter = (file, heading) =>
  /```\w+\n(.*?)```/s.exec(readFileSync(file, "utf8").split(`## ${heading}\n`)[1])[1];

/** Runs with the manual's settings. Only the address and the waits are changed. */
async function startAlertmanager(rouse, repeat) {
  const [dir, address] = [tempDir(), await freeAddress()];
  const settings = blockAfter("docs/guides/webhooks.md", "Alertmanager")
    .replace("https://YOUR-ROUSE", rouse.url)
    .replace("THE-SECRET", SECRET)
    .replace("route:", `route:\n  group_wait: 0s\n  group_interval: 1s\n  repeat_interval: ${repeat}`);
  const config = join(dir, "alertmanager.yml");
  writeFileSync(config, settings);
  const args = [`--config.file=${config}`, `--storage.path=${dir}`, `--web.listen-address=${address}`];
  await startPeer(path, [...args, "--cluster.listen-address="], `http://${address}/-/ready`, { cwd, env: {} });

  const startsAt = new Date(Date.now() - HOUR).toISOString();
  const report = (endsIn) => async (alerts) => {
    const endsAt = new Date(Date.now() + endsIn).toISOString();
    const response = await fetch(`http://${address}/api/v2/alerts`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(
        Object.entries(alerts).map(([alertname, severity]) => ({ labels: { alertname, severity }, startsAt, endsAt })),
      ),
    });
    expect(response.status).toBe(200);
  };
  return { fire: report(HOUR), resolve: report(-1000) };
}

/** The recipe at three in the morning, its time. */
async function startRecipe(repeat) {
  const [slack, ntfy] = await Promise.all([slackStandIn(), ntfyStandIn()]);
  const env = { ...ntfy.env, NTFY_URL: ntfy.url, SLACK_WEBHOOK_URL: slack.webhook.url, ALERTS_SECRET: SECRET };
  const recipe = blockAfter("docs/start/recipes.md", "Alerts by severity, with quiet hours");
  const rouse = await startRouse(recipe, { env, now: "2030-01-01T02:00:00Z" });
  const paged = () => ntfy.posts.map(({ message }) => message);
  return { rouse, slack, paged, ...(await startAlertmanager(rouse, repeat)) };
}

test("a critical alert pages when it fires, at each repeat, and when it is resolved", async () => {
  const { rouse, paged, fire, resolve } = await startRecipe("1s");
  await fire({ SiteDown: "critical" });
  await until(() => paged().length >= 2);
  await resolve({ SiteDown: "critical" });
  await until(() => paged().includes("resolved: SiteDown"));
  expect(paged().join()).toMatch(/^(firing: SiteDown,){2,}resolved: SiteDown$/);

  // A repeat says nothing new, so the content could not serve as its id.
  const [first, second] = (await rouse.api("GET", "/api/arrivals?payload=true")).arrivals.reverse();
  expect(second.payload).toEqual(first.payload);
  expect(first.payload.status).toBe("firing");
});

test("a warning waits for the morning, info is filtered, and alerts that fire together keep their names", async () => {
  const { rouse, slack, paged, fire } = await startRecipe("4h");
  await fire({ DiskFilling: "warning", Chatter: "info", SiteDown: "critical", QueueStuck: "critical" });
  const outcomes = async () => (await rouse.api("GET", "/api/arrivals")).arrivals.map(({ outcome }) => outcome).sort();
  await expect.poll(outcomes, { timeout: 30_000 }).toEqual(["accepted", "accepted", "accepted", "filtered"]);
  await rouse.advance(0);
  expect(paged().sort()).toEqual(["firing: QueueStuck", "firing: SiteDown"]);
  expect(slack.posts).toEqual([]);

  await rouse.advance(5 * HOUR);
  await rouse.ended("webhook:alerts", 3);
  const posted = slack.posts.map(({ text }) => text).sort();
  expect(posted).toEqual(["firing: DiskFilling", "firing: QueueStuck", "firing: SiteDown"]);
});
