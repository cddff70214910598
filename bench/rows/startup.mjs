import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../support/cleanup.mjs";
import { median } from "../support/measure.mjs";
import { report, under } from "../support/report.mjs";
import { inProject } from "../support/rouse.mjs";

const RUNS = 3;
const OFFLINE = { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true", CLOUDFLARE_CF_FETCH_ENABLED: "false" };

const wrangler = (cwd, ...args) =>
  execFileSync(process.execPath, [inProject("node_modules/wrangler/bin/wrangler.js"), ...args], {
    cwd,
    env: { ...process.env, ...OFFLINE },
    stdio: "pipe",
    timeout: 60_000,
  });

/** The time in a CPU profile that was not spent idle. */
function busyMs({ nodes, samples, timeDeltas }) {
  const idle = nodes.find(({ callFrame }) => callFrame.functionName === "(idle)")?.id;
  return samples.reduce((sum, node, index) => sum + (node === idle ? 0 : timeDeltas[index]), 0) / 1000;
}

function startupMs(project) {
  const dir = tempDir();
  const [bundle, profile] = [join(dir, "worker.bundle"), join(dir, "startup.cpuprofile")];
  wrangler(project, "deploy", "--dry-run", "--outfile", bundle);
  const measure = () => {
    wrangler(project, "check", "startup", "--worker", bundle, "--outfile", profile);
    return busyMs(JSON.parse(readFileSync(profile, "utf8")));
  };
  return median(Array.from({ length: RUNS }, measure));
}

export const startup = {
  title: "Worker start-up: median ms",
  run() {
    const floor = tempDir();
    const settings = { name: "floor", main: inProject("bench/workers/floor.js"), compatibility_date: "2026-04-26" };
    writeFileSync(join(floor, "wrangler.json"), JSON.stringify(settings));
    report("wrangler check startup", startupMs(inProject("")), ["floor", startupMs(floor)], under(100));
  },
};
