import { sign } from "@octokit/webhooks-methods";
import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { startRouse, until } from "../support/rouse.ts";
import { startGateway } from "./gateway.ts";

const SECRET = "webhook-secret-0123456789";
const NODE_TOKEN = "node-token-0123456789";

test("signed webhooks reach a real OpenClaw by chat, by hook and through a node", async () => {
  // The model names each pull request that it can see, so its reply shows the history.
  const titlesIn = ({ messages }) => [...new Set(JSON.stringify(messages).match(/title-\w+/g))].join(" ");
  const model = await scriptedModel((call) => `Saw ${titlesIn(call)}`);
  const { url, token, hookToken } = await startGateway(model.baseUrl);
  const agents = [
    { id: "chat", type: "openclaw", url, token },
    { id: "hook", type: "openclaw", url, token: hookToken, mode: "hook" },
    { id: "node", type: "node", node: "macbook", token: NODE_TOKEN },
  ];
  const webhooks = agents.map(({ id }) => ({ id, agent: id, secret: SECRET, messageTemplate: "PR: {payload.title}" }));
  const rouse = await startRouse({ agents, webhooks });
  const env = { ROUSE_NODE_TOKEN: NODE_TOKEN, OPENCLAW_GATEWAY_TOKEN: token };
  await rouse.spawnCli(["connect", "macbook", "--openclaw", url], { env });

  async function deliver(hook, title) {
    const body = JSON.stringify({ title });
    const headers = {
      "content-type": "application/json",
      "x-github-event": "pull_request",
      "x-github-delivery": title,
      "x-hub-signature-256": await sign(SECRET, body),
    };
    const { id } = await (await rouse.fetch(`/webhook/${hook}`, { method: "POST", headers, body })).json();
    const ended = async () => (await rouse.messages(`webhook:${hook}`)).find((each) => each.id === id && each.endedAt);
    return until(ended, 240_000);
  }

  expect(await deliver("chat", "title-a")).toMatchObject({ status: "done", reply: "Saw title-a", tokens: 15 });
  expect(await deliver("chat", "title-b")).toMatchObject({ status: "done", reply: "Saw title-a title-b" });
  expect(await deliver("node", "title-c")).toMatchObject({ status: "done", reply: "Saw title-c" });
  expect(await deliver("node", "title-d")).toMatchObject({ status: "done", reply: "Saw title-c title-d" });
  expect(await deliver("hook", "title-e")).toMatchObject({ status: "silent", error: null });
  expect(model.calls.map(titlesIn)).toContain("title-e");
});
