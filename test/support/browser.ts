import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { sign } from "@octokit/webhooks-methods";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import type { Rouse } from "./rouse.ts";

export const HOOK = { id: "ci", secret: "the-hook-secret-of-this-test", messageTemplate: "Build: {payload.title}" };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const link = (scope: Page | Locator, name: string | RegExp) =>
  scope.getByRole("link", { name, exact: typeof name === "string" });
export const button = (scope: Page | Locator, name: string | RegExp) =>
  scope.getByRole("button", { name, exact: true });
export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000 });
export const shows = (locator: Locator) => eventually(() => locator.innerText());

/** One browser for a test file. `logIn` gives a live page at a place such as `view=chat`. */
export async function useChromium() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  afterAll(() => browser.close());

  async function logIn(rouse: Rouse, place = "", options: BrowserContextOptions = {}) {
    const origins = [{ origin: rouse.url, localStorage: [{ name: "rouse-token", value: rouse.token }] }];
    const page = await openPage(browser, `${rouse.url}/#${place}`, {
      storageState: { cookies: [], origins },
      ...options,
    });
    await page.getByText("Live", { exact: true }).waitFor();
    return page;
  }
  return { browser, logIn };
}

/** Posts to `HOOK` as GitHub does, and gives the answer's status. */
export async function deliver(rouse: Rouse, payload: object, secret = HOOK.secret) {
  const body = JSON.stringify(payload);
  const headers = {
    "content-type": "application/json",
    "x-github-event": "check_run",
    "x-github-delivery": randomUUID(),
    "x-hub-signature-256": await sign(secret, body),
  };
  return (await rouse.fetch(`/webhook/${HOOK.id}`, { method: "POST", headers, body })).status;
}

/** Says yes to the next question, and gives its words. */
export const agree = (page: Page): Promise<string> =>
  page.waitForEvent("dialog").then(async (question) => {
    await question.accept();
    return question.message();
  });

/** A fresh profile. The test fails if the page throws, breaks its security policy or asks another host for anything. */
export async function openPage(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ locale: "en-GB", timezoneId: "UTC", ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}
