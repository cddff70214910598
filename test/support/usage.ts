/** What Cloudflare would bill for `work`. */
export async function spent(rouse, work) {
  const before = await rouse.usage();
  await work();
  const after = await rouse.usage();
  return Object.fromEntries(["requests", "rowsRead", "rowsWritten"].map((name) => [name, after[name] - before[name]]));
}
