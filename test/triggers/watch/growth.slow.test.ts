import { expect, test } from "vitest";
import { readPage } from "../../../src/triggers/watch/page.ts";

/** Ten times the page may cost this many times as much. A cost that grows with the square is 100 times. */
const MARGIN = 25;
const NOISE_MS = 8;
const ROWS = 30_000;

const table = (rows) => `<table>${"<tr><td class=a>One</td><td>Two</td></tr>".repeat(rows)}</table>`;

/** The lesser of two, in CPU time, so that other work on the machine does not count. */
function costOf(select, text) {
  const url = "https://shop.test/";
  const runs = [1, 2].map(() => {
    const start = process.cpuUsage();
    let outcome = "read";
    try {
      readPage({ url, select }, { url, text, type: "text/html" });
    } catch (error) {
      outcome = error.code;
    }
    const { user, system } = process.cpuUsage(start);
    return { outcome, ms: Math.round((user + system) / 1000) };
  });
  return runs.sort((a, b) => a.ms - b.ms)[0];
}

test.each([
  ["tr:nth-child(2) > td", table, "read"],
  ["tr:nth-last-of-type(2n) td:last-child", table, "read"],
  ["tr:not(:first-of-type) + tr .a", table, "read"],
  ["tr:has(> .a):contains(Two)", table, "read"],
  ["tr:first-child ~ tr", table, "read"],
  ["th ~ tr", table, "too_complex"],
  ["tr:has(~ th)", table, "too_complex"],
  ["table:contains(None) td", table, "no_match"],
  ["p div div div div b", (rows) => `${"<div>".repeat(300)}${"<b>a</b>".repeat(rows)}`, "too_complex"],
  ["b", (rows) => `<table>${"<b>a</b>".repeat(rows * 4)}`, "too_complex"],
  ["i", (rows) => `<i>${"<span>".repeat(1500)}${"</h1></p>".repeat(rows)}`, "too_complex"],
  ["a", (rows) => `<a ${Array.from({ length: rows }, (_, at) => `a${at}`).join(" ")}>`, "too_complex"],
])(
  "the selector %s costs in step with the page, or is refused",
  (select, pageOf, outcome) => {
    const [small, large] = [costOf(select, pageOf(ROWS / 10)), costOf(select, pageOf(ROWS))];
    console.log(select, small, large);
    expect(large.outcome).toBe(outcome);
    expect(large.ms).toBeLessThan(MARGIN * (small.ms + NOISE_MS));
  },
  120_000,
);
