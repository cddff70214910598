import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { alone } from "../support/cleanup.mjs";
import { deliver, PULL_REQUEST, signed } from "../support/github.mjs";
import { median, repeat, timed } from "../support/measure.mjs";
import { report, under } from "../support/report.mjs";
import { hook, inProject, serve, TOKEN } from "../support/rouse.mjs";

const MESSAGES = 30_000;
const TRIES = 5;
const BATCH = 100;
const [ACCEPTED, FILTERED] = [3500, 1500];
/** As much as search looks at, in words that all differ. The relay's reply repeats it. */
const FILLER = Array.from({ length: 300 }, (_, n) => (n * 7_777_777 + 1e8).toString(36));
const TEXT = `Grüße from the nightly build, which passed. ${FILLER.join(" ")}`;
const TARGET = under(300);

/** Delivers `count` requests in batches, and lets each batch finish: a flood would hold back workerd's alarms. */
async function fill(rouse, id, count, { requestOf = () => PULL_REQUEST, finishes = true } = {}) {
  const done = async () => (await rouse.get("/api/stats")).triggers[`webhook:${id}`]?.done ?? 0;
  for (let start = 0; start < count; start += BATCH) {
    const send = (n) => deliver(`${rouse.url}/webhook/${id}`, requestOf(n), `d${n}`);
    // On a busy machine workerd can close a kept connection just as it is used.
    await Promise.all(
      Array.from({ length: BATCH }, (_, index) => send(start + index).catch(() => send(start + index))),
    );
    while (finishes && (await done()) < start + BATCH) await sleep(20);
  }
}

/** Follows every page, and gives how many items they held. */
async function countAll(rouse, path, key) {
  let count = 0;
  for (let cursor = ""; cursor !== null; ) {
    const page = await rouse.get(`${path}&cursor=${encodeURIComponent(cursor)}`);
    count += page[key].length;
    cursor = page.nextCursor;
  }
  return count;
}

function expectCount(what, found, wanted) {
  if (found !== wanted) throw new Error(`found ${found} ${what}, not ${wanted}`);
}

async function measureSearch(state, { sessions, digest }) {
  const settings = { messageTemplate: "#{payload.n}. {payload.text}", sessionId: "s:{payload.s}", digest };
  const rouse = await serve("workerd", { webhooks: [hook("github", settings)] });
  const requestOf = (n) => signed({ n, s: Math.floor((n * sessions) / MESSAGES), text: TEXT }, {});
  await fill(rouse, "github", MESSAGES, { requestOf, finishes: !digest });

  const typical = async (work) => median(await repeat(TRIES, () => timed(work)));
  const peer = ["the newest page", await typical(() => rouse.get("/api/messages?limit=25"))];
  const status = digest ? "queued" : "done";
  for (const [label, path] of [
    ["a list by state", `/api/messages?status=${status}&limit=25`],
    ["the counts", "/api/stats"],
  ]) {
    report(`${state}, ${label}`, await typical(() => rouse.get(path)), peer, TARGET);
  }
  for (const [label, q, wanted] of [
    ["the oldest", "#0. GRÜSSE", 1],
    ["four words, no match", "grüße nightly passed failed", 0],
  ]) {
    const path = `/api/messages?${new URLSearchParams({ q })}`;
    const { cpuMs } = rouse.usage();
    const ms = await typical(async () => expectCount("messages", await countAll(rouse, path, "messages"), wanted));
    report(`${state}, ${label}`, ms, peer, TARGET);
    report("  workerd's CPU time, mean", (rouse.usage().cpuMs - cpuMs) / TRIES, ["waited", ms]);
  }
}

export const search = {
  title: "Lists, counts and search among 30,000 messages, on workerd: median ms",
  async run() {
    await alone(() => measureSearch("waiting", { sessions: 1, digest: "1d" }));
    await measureSearch("finished", { sessions: 200 });
  },
};

export const backtest = {
  title: "A backtest of 5,000 GitHub payloads, on workerd: median seconds",
  async run() {
    // A shorter retention raises the daily cap on filtered payloads, so that all are kept.
    const config = { retentionDays: 4, webhooks: [hook("github"), hook("quiet", { when: "false" })] };
    const rouse = await serve("workerd", config);
    await fill(rouse, "quiet", FILTERED, { finishes: false });
    await fill(rouse, "github", ACCEPTED);
    // Arrivals are recorded in batches, up to a second later.
    await sleep(2000);

    const webhooks = [hook("github", { when: "payload.pull_request.merged == true" }), hook("quiet")];
    writeFileSync(join(rouse.dir, "other.json"), JSON.stringify({ webhooks }));
    const args = [inProject("bin/rouse.js"), "backtest", "--config", "other.json", "--url", rouse.url, "--json"];
    const options = { cwd: rouse.dir, env: { ROUSE_TOKEN: TOKEN }, maxBuffer: Infinity };
    const seconds = async (work) => median(await repeat(3, () => timed(work))) / 1000;
    const own = await seconds(async () => {
      const { stdout } = await promisify(execFile)(process.execPath, args, options);
      expectCount("changes", JSON.parse(stdout).changes.length, ACCEPTED + FILTERED);
    });
    const reading = await seconds(() => countAll(rouse, "/api/arrivals?payload=true&limit=200", "arrivals"));
    report("the whole command, every arrival differing", own, ["reading the pages", reading], under(20));
  },
};
