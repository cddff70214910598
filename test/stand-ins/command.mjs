// A node's command that hands its input to the test's server, and ends as that server says.
import { text } from "node:stream/consumers";

const body = JSON.stringify({ input: await text(process.stdin), env: process.env });
const response = await fetch(process.argv[2], { method: "POST", body });
(response.ok ? process.stdout : process.stderr).write(await response.text());
process.exitCode = response.ok ? 0 : 3;
