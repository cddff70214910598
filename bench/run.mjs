// Measures each figure of docs/internals/performance.md beside its peer. A missed target is printed, and is no failure.

import { cpus, loadavg } from "node:os";
import { Argument, program } from "commander";
import { onDeno, onWorkerd, withOrders } from "./rows/acknowledgements.mjs";
import { backlog } from "./rows/backlog.mjs";
import { cpu } from "./rows/cpu.mjs";
import { cron } from "./rows/cron.mjs";
import { first } from "./rows/first.mjs";
import { heldBack } from "./rows/flood.mjs";
import { jobs } from "./rows/jobs.mjs";
import { latency } from "./rows/latency.mjs";
import { node } from "./rows/node.mjs";
import { backtest, search } from "./rows/records.mjs";
import { startup } from "./rows/startup.mjs";
import { watches } from "./rows/watches.mjs";
import { alone } from "./support/cleanup.mjs";
import { PULL_REQUEST } from "./support/github.mjs";
import { wholeNumber } from "./support/options.mjs";
import { isInstalled } from "./support/processes.mjs";

const ROWS = {
  workerd: onWorkerd,
  deno: onDeno,
  orders: withOrders,
  latency,
  node,
  cron,
  backlog,
  jobs,
  startup,
  cpu,
  first,
  flood: heldBack,
  watches,
  search,
  backtest,
};

program
  .name("npm run bench --")
  .addArgument(new Argument("[rows...]", "the rows to measure; all by default").choices(Object.keys(ROWS)))
  .option("--seconds <count>", "the length of each round of acknowledgements", wholeNumber(1, 60), 3)
  .parse();

console.log(`${cpus().length} x ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`);
console.log(`Payload: GitHub's pull_request example, ${PULL_REQUEST.body.length} bytes`);

for (const name of program.args.length > 0 ? program.args : Object.keys(ROWS)) {
  const { title, needs = [], run } = ROWS[name];
  console.log(`\n[${name}] ${title}`);
  try {
    const missing = needs.filter((tool) => !isInstalled(tool));
    if (missing.length > 0) throw new Error(`missing ${missing.join(" and ")} (apt install ${missing.join(" ")})`);
    await alone(() => run(program.opts()));
  } catch (error) {
    console.log(`  NOT MEASURED: ${error.message}`);
    process.exitCode = 1;
  }
}
