import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { loadConfig } from "../src/schema.ts";

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
const pages = ["README.md", "CHANGELOG.md", ...filesIn("docs", /\.md$/)];
const tokensOf = (page) => new MarkdownIt().parse(readFileSync(page, "utf8"), {});

/** The links and pictures of a page that lead into the repository. */
const linksOf = (page) =>
  tokensOf(page)
    .flatMap((token) => token.children ?? [])
    .map((token) => token.attrGet("href") ?? token.attrGet("src"))
    .filter((link) => link && !/^\w+:/.test(link))
    .map((link) => link.split("#"))
    .map(([path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }));

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\w -]/g, ""))
    .map((words) => words.replaceAll(" ", "-"));

const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));

test.each(pages)("each link in %s leads to a file and a heading that exist", (page) => {
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test.each(pages)("each config in %s loads", (page) => {
  for (const { content } of tokensOf(page).filter(({ info }) => info === "json5")) {
    expect(() => loadConfig(content, {}), content).not.toThrow();
  }
});

test("links lead from the README to every page", () => {
  const reached = new Set(["README.md"]);
  for (const page of reached) for (const { file } of linksOf(page)) if (pages.includes(file)) reached.add(file);
  expect(pages.filter((page) => !reached.has(page))).toEqual([]);
});

test("each page that the code names exists", () => {
  const sources = ["src", "scripts", "bench"].flatMap((folder) => filesIn(folder, /\.(tsx?|mjs)$/));
  const named = [...sources, "openclaw.json", "wrangler.toml", "package.json"]
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(/\b(docs\/[\w/-]+\.md)(?:#([\w-]+))?/g)])
    .map(([, file, anchor]) => ({ file, anchor }));
  expect(named).not.toEqual([]);
  expect(named.filter(isBroken)).toEqual([]);
});
