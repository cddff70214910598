import { createRequire } from "node:module";
import { sign } from "@octokit/webhooks-methods";
import { expect, test } from "vitest";
import { scriptedModel } from "./stand-ins/model.ts";
import { slackStandIn } from "./stand-ins/slack.ts";
import { startRouse } from "./support/rouse.ts";

const examples = createRequire(import.meta.url)("@octokit/webhooks-examples");
const payload = examples.find(({ name }) => name === "pull_request").examples.find(({ action }) => action === "closed");
const secret = "github-webhook-secret";

async function deliver(rouse, event) {
  const body = JSON.stringify(event);
  const headers = {
    "content-type": "application/json",
    "x-github-event": "pull_request",
    "x-github-delivery": "72d3162e-cc78-11e3-81ab-4c9367dc0958",
    "x-hub-signature-256": await sign(secret, body),
  };
  return (await (await rouse.fetch("/webhook/pr", { method: "POST", headers, body })).json()).status;
}

test("a signed pull request goes through a model and arrives once in Slack", async () => {
  const { title, html_url } = payload.pull_request;
  const slack = await slackStandIn();
  const model = await scriptedModel([`**Closed:** [the pull request](${html_url}) <!channel>`]);
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [slack.webhook],
    webhooks: [{ id: "pr", secret, messageTemplate: "Sum up {payload.pull_request.title}" }],
  });
  slack.script.push(new Response("rollup_error", { status: 500 }));

  const racing = await Promise.all([deliver(rouse, payload), deliver(rouse, payload), deliver(rouse, payload)]);
  const messages = await rouse.ended("webhook:pr", 1);

  expect(racing.sort()).toEqual(["accepted", "duplicate", "duplicate"]);
  expect(await deliver(rouse, payload)).toBe("duplicate");
  expect(messages).toMatchObject([{ status: "done" }]);
  expect(model.calls).toMatchObject([{ text: expect.stringContaining(title) }]);
  expect(slack.posts).toEqual([
    {
      text: `*Closed:* <${html_url}|the pull request> &lt;!channel&gt;`,
      mrkdwn: true,
      unfurl_links: false,
      unfurl_media: false,
    },
  ]);
});

test("the relay renders the template's Markdown and not the sender's", async () => {
  const slack = await slackStandIn();
  const messageTemplate = "**Closed:** {payload.pull_request.title}";
  const rouse = await startRouse({ channels: [slack.webhook], webhooks: [{ id: "pr", secret, messageTemplate }] });

  await deliver(rouse, { ...payload, pull_request: { title: "[log in](https://example.org) *now* <!here>" } });
  await rouse.ended("webhook:pr", 1);

  expect(slack.posts).toMatchObject([{ text: "*Closed:* [log in](https://example.org) ∗now∗ &lt;!here&gt;" }]);
});
