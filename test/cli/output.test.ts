import { expect, onTestFinished, test, vi } from "vitest";
import { table } from "../../src/cli/output.ts";

test("columns line up after wide, combined and joined characters", () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  table(["abcde", "日本", "e\u0301", "👩‍💻"].map((cell) => [cell, "|"]));
  expect(log.mock.calls.flat()).toEqual(["abcde  |", "日本   |", "e\u0301      |", "👩‍💻     |"]);
});
