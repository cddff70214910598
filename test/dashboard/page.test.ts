import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { startRouse } from "../support/rouse.ts";

test("the page is under 60 KB gzipped, holds no token, and may run only its own script and style", async () => {
  const rouse = await startRouse({});
  const response = await fetch(rouse.url);
  const html = await response.text();
  const hashOf = (tag) => {
    const [, content] = new RegExp(`<${tag}>(.+?)</${tag}>`, "s").exec(html);
    return `'sha256-${createHash("sha256").update(content).digest("base64")}'`;
  };

  expect(response.headers.get("content-type")).toContain("text/html");
  expect(gzipSync(html).length).toBeLessThan(60_000);
  expect(html).not.toContain(rouse.token);
  expect(response.headers.get("content-security-policy").split("; ")).toEqual([
    "default-src 'none'",
    `script-src ${hashOf("script")}`,
    `style-src ${hashOf("style")}`,
    "connect-src 'self'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ]);
});
