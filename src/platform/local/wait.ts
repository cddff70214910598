const POLL_MS = 10;

/** Returns whether the condition came true in time. It polls, since workerd cancels a request with no pending I/O. */
export async function waitFor(condition: () => boolean, timeoutMs = Infinity): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  while (!condition()) {
    if (Date.now() >= deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return true;
}
