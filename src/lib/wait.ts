const PAUSE = 100;

/** Polls until `holds` is true or time runs out. It is for work in another invocation, which cannot be awaited. */
export async function pollUntil(holds: () => boolean, withinMs: number): Promise<boolean> {
  const deadline = Date.now() + withinMs;
  while (!holds() && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, PAUSE));
  return holds();
}
