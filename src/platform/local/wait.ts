const POLL_MS = 10;

/** Gives whether the condition came true in time. It polls, since workerd cancels a request that waits for no I/O. */
export async function waitFor(condition: () => boolean, timeoutMs = Infinity): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  while (!condition()) {
    if (Date.now() >= deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return true;
}
