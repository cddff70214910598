import { execFileSync } from "node:child_process";
import { chownSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { freeAddress, peerProgram, startPeer } from "../../support/peers.ts";
import { receiver } from "../../support/receiver.ts";
import { startRouse, tempDir, until } from "../../support/rouse.ts";
import { listen } from "../../support/server.ts";

const gitea = peerProgram("gitea");
const [USER, PASSWORD, SECRET] = ["owner", "a-long-password", "the-secret-of-a-sender"];
const NOBODY = 65534;
const TITLE = "Größe: 100% + a&b=<c> 🙂";

const settings = (dir, port) => `
WORK_PATH = ${dir}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[oauth2]
ENABLED = false
[webhook]
ALLOWED_HOST_LIST = loopback
`;

/** A server with one account and its repository `shop`. */
async function startGitea() {
  const [dir, url] = [tempDir(), `http://${await freeAddress()}`];
  const config = join(dir, "app.ini");
  writeFileSync(config, settings(dir, new URL(url).port));
  // Gitea is not to be run as root.
  const account = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (account) for (const path of [dir, config]) chownSync(path, NOBODY, NOBODY);
  const options = { ...account, cwd: dir, env: { HOME: dir, PATH: dirname(gitea) + delimiter + process.env.PATH } };
  await startPeer(gitea, ["web", "--config", config], `${url}/api/healthz`, options);
  const user = ["--username", USER, "--password", PASSWORD, "--email", "owner@example.org"];
  execFileSync(
    gitea,
    ["admin", "user", "create", "--config", config, ...user, "--must-change-password=false"],
    options,
  );

  async function api(method, path, body) {
    const headers = { authorization: `Basic ${btoa(`${USER}:${PASSWORD}`)}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    return text && JSON.parse(text);
  }
  await api("POST", "/user/repos", { name: "shop", auto_init: true, default_branch: "main" });
  const repo = (method, path, body) => api(method, `/repos/${USER}/shop${path}`, body);

  const cookies = new Map();
  async function browse(path, form?) {
    const response = await fetch(url + path, {
      method: form ? "POST" : "GET",
      headers: { cookie: [...cookies].map((pair) => pair.join("=")).join("; ") },
      body: form && new URLSearchParams({ ...form, _csrf: cookies.get("_csrf") }),
      redirect: "manual",
    });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.split(";")[0].split("="));
    expect(response.status).toBeLessThan(400);
    return response.text();
  }

  return {
    repo,
    addHook: (target, content_type, events) =>
      repo("POST", "/hooks", {
        type: "gitea",
        active: true,
        events,
        config: { url: target, content_type, secret: SECRET },
      }),
    /** Presses "Replay" on the hook's latest delivery, for which the API has no route. */
    async replay({ id }) {
      await browse("/user/login");
      await browse("/user/login", { user_name: USER, password: PASSWORD });
      const [action] = /[^"]+\/replay\/[\w-]+/.exec(await browse(`/${USER}/shop/settings/hooks/${id}`));
      await browse(action, {});
    },
  };
}

/** Rouse behind a relay that notes each answer, which Gitea shows only in its pages. */
async function startHook(secret = SECRET) {
  const hook = {
    id: "gitea",
    provider: "gitea",
    secret: `\${GITEA_SECRET}`,
    events: ["issues.opened"],
    messageTemplate: "{event} in {payload.repository.full_name}: {payload.issue.title}",
  };
  const rouse = await startRouse({ webhooks: [hook] }, { env: { GITEA_SECRET: secret } });
  const answers = [];
  const { url } = await listen(async (request) => {
    const { headers, method } = request;
    const response = await rouse.fetch("/webhook/gitea", { method, headers, body: await request.arrayBuffer() });
    const answer = await response.json();
    answers.push({ http: response.status, delivery: headers.get("x-gitea-delivery"), ...answer });
    return Response.json(answer, { status: response.status });
  });
  return { rouse, url, answer: (number) => until(() => answers[number - 1]) };
}

test.each(["json", "form"])("a repository's signed %s hook wakes for the events that are listed", async (type) => {
  const [server, { rouse }] = await Promise.all([startGitea(), startHook()]);
  await server.addHook(`${rouse.url}/webhook/gitea`, type, ["issues", "push"]);
  await server.repo("POST", "/issues", { title: TITLE });
  await server.repo("PATCH", "/issues/1", { state: "closed" });
  await server.repo("POST", "/contents/notes.txt", { content: btoa("a note") });

  const reasons = async () => (await rouse.api("GET", "/api/arrivals?outcome=filtered")).arrivals.map((a) => a.reason);
  await expect
    .poll(async () => new Set(await reasons()), { timeout: 30_000 })
    .toEqual(new Set(["issues.closed", "push"].map((name) => `"${name}" is not in events (issues.opened)`)));
  expect(await rouse.ended("webhook:gitea")).toMatchObject([
    { status: "done", text: `issues in owner/shop: ${TITLE}` },
  ]);
});

test("a wrong secret is refused, a replay passes once it is mended, and the next replay is a duplicate", async () => {
  const [server, { rouse, url, answer }] = await Promise.all([startGitea(), startHook("another-secret")]);
  // The push of the repository's first commit may still be on its way, and would count among the answers.
  const hook = await server.addHook(url, "json", ["issues"]);
  await server.repo("POST", "/issues", { title: TITLE });
  expect(await answer(1)).toMatchObject({ http: 401, error: { code: "bad_signature" } });
  expect(await rouse.messages("webhook:gitea")).toEqual([]);

  await rouse.restart({ env: { GITEA_SECRET: SECRET } });
  await server.replay(hook);
  const accepted = await answer(2);
  expect(accepted).toMatchObject({ http: 200, status: "accepted" });

  await server.replay(hook);
  const repeated = await answer(3);
  expect(repeated).toMatchObject({ http: 200, status: "duplicate", id: accepted.id });
  expect(repeated.delivery).not.toBe(accepted.delivery);
  expect(await rouse.ended("webhook:gitea")).toHaveLength(1);
});

test("a follow-up tells whether a pull request was merged in time", async () => {
  const [server, out] = await Promise.all([startGitea(), receiver()]);
  const webhooks = [{ id: "gitea", provider: "gitea", secret: SECRET, events: ["issues.opened"] }];
  const rouse = await startRouse({ channels: [out.channel], webhooks });
  await server.addHook(`${rouse.url}/webhook/gitea`, "json", ["pull_request", "push"]);
  for (const number of [1, 2]) {
    await server.repo("POST", `/contents/${number}.txt`, { content: btoa("a note"), new_branch: `fix-${number}` });
    await server.repo("POST", "/pulls", { title: TITLE, head: `fix-${number}`, base: "main" });
    const when = `event == "pull_request" && payload.number == ${number} && payload.pull_request.merged`;
    await rouse.api("POST", "/api/followups", { trigger: "webhook:gitea", when, by: "2h", text: `Merge of ${number}` });
  }
  await server.repo("PATCH", "/pulls/2", { state: "closed" });
  // Gitea refuses to merge until it has looked for conflicts.
  await until(
    () =>
      server.repo("POST", "/pulls/1/merge", { Do: "merge" }).then(
        () => true,
        () => false,
      ),
    60_000,
  );
  await until(() => out.texts.length > 0);
  await rouse.advance(2 * 3_600_000);
  expect(out.texts).toEqual([
    "What you were waiting for has happened: Merge of 1",
    expect.stringMatching(/^This had not happened by .*: Merge of 2$/),
  ]);
});
