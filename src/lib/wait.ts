const PAUSE = 100;

/** Whether `holds` comes true within that time. For what another invocation does, whose promises are not ours to await. */
export async function comesTrue(holds: () => boolean, withinMs: number): Promise<boolean> {
  const deadline = Date.now() + withinMs;
  while (!holds() && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, PAUSE));
  return holds();
}
