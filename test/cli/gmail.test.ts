import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startGoogle } from "../stand-ins/google.ts";
import { PUSH } from "../stand-ins/google-mailbox.ts";
import { runCli, spawnCli, tempDir, until } from "../support/rouse.ts";

async function project(fields = {}) {
  const google = await startGoogle();
  const cwd = tempDir();
  const config = { gmail: [google.entry({ refreshToken: "${MAIL_TOKEN}", ...fields })] };
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify(config));
  return { google, cwd };
}

async function startAuth() {
  const { google, cwd } = await project();
  const cli = await spawnCli(["gmail", "auth"], { cwd });
  const [link] = await until(() => /https:\/\/accounts\S+(?=\n)/.exec(cli.stdout));
  return { google, cli, link };
}

test("auth trades consent for a refresh token, and says how to store it", async () => {
  const { google, cli, link } = await startAuth();
  const redirect = google.consent(link, { refresh_token_expires_in: 604_799 });
  expect((await fetch(redirect.replace("state=", "state=old"))).status).toBe(400);
  expect((await fetch(redirect)).status).toBe(200);
  expect(await cli.exited).toBe(0);
  const { stdout } = cli;
  expect(stdout).toContain(`MAIL_TOKEN=${google.refreshToken}`);
  expect(stdout).toContain("wrangler secret put MAIL_TOKEN");
  expect(stdout).toContain("ends in 7 days");
});

test.each([
  ["access_denied", (google, link) => google.consent(link).replace(/code=[^&]+/, "error=access_denied")],
  ["not granted", (google, link) => google.consent(link, { scope: "openid" })],
])("auth fails with the cause: %s", async (cause, redirect) => {
  const { google, cli, link } = await startAuth();
  await fetch(redirect(google, link));
  expect(await cli.exited).toBe(1);
  expect(cli.stderr).toContain(cause);
});

test("auth names the client secret that is unset", async () => {
  const { cwd } = await project({ clientSecret: "${MAIL_SECRET}" });
  expect((await runCli(["gmail", "auth"], { cwd })).stderr).toContain("MAIL_SECRET is not set");
});

test("setup prints a script with the config's names and the Worker's URL", async () => {
  const { cwd } = await project({ ...PUSH, subscriptionName: "my sub" });
  const { stdout } = await runCli(["gmail", "setup", "--url", "https://rouse.example.com/"], { cwd });
  const ran = execFileSync("sh", ["-ec", `gcloud() { printf '[%s]' "$@"; }\n${stdout}`], { encoding: "utf8" });
  expect(ran).toContain("[topics][create][gmail-events][--project=my-project]");
  expect(ran).toContain("[subscriptions][create][my sub]");
  expect(ran).toContain("[--push-endpoint=https://rouse.example.com/gmail/inbox]");
  expect(ran).toContain(`[--push-auth-service-account=${PUSH.pushServiceAccount}]`);
  const local = await runCli(["gmail", "setup", "--url", "http://localhost:18789"], { cwd });
  expect(local).toMatchObject({ code: 1, stderr: expect.stringContaining("https") });
});
