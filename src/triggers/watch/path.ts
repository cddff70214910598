const STEP = /(?:^|(?<!^)\.)([^\s.[\]*]+)|\[(\d+)\]|\["([^"]*)"\]/gy;

/** The steps of a path such as `data.items[0]["a b"]`, of which "" has none. Unset if it is no path. */
export function stepsOf(path: string): string[] | undefined {
  const steps = [...path.matchAll(STEP)];
  // A leading `$` is JSONPath's, and would be taken for a key.
  const isWhole = steps.map(([written]) => written).join("") === path && steps[0]?.[1] !== "$";
  return isWhole ? steps.map((step) => step.slice(1).join("")) : undefined;
}
