import page from "#dashboard";

/** Only the page's own script and style may run, and no string may become markup. */
const POLICY = [
  "default-src 'none'",
  `script-src ${page.scriptHash}`,
  `style-src ${page.styleHash}`,
  "connect-src 'self'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

export async function serveDashboard(): Promise<Response> {
  return new Response(page.html, {
    headers: {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": POLICY,
      "x-content-type-options": "nosniff",
      "referrer-policy": "no-referrer",
      "cache-control": "no-cache",
    },
  });
}
