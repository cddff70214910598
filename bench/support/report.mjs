const rounded = (value) => (value >= 100 ? Math.round(value) : Number(value.toPrecision(3))).toLocaleString("en");

export const atLeast = (times) => ({ text: `at least ${times}x`, holds: (own, peer) => own >= times * peer });
export const atMost = (times) => ({ text: `at most ${times}x`, holds: (own, peer) => own <= times * peer });
export const under = (limit) => ({ text: `under ${limit}`, holds: (own) => own < limit });

/** Prints a figure beside its peer, and whether its target holds. */
export function report(label, own, [peerName, peer], target) {
  const verdict = target ? `${target.text}: ${target.holds(own, peer) ? "holds" : "MISSED"}` : "";
  const beside = `${peerName} ${rounded(peer)}`.padEnd(28);
  const ratio = peer > 0 ? `${(own / peer).toFixed(2)}x` : "";
  console.log(
    `  ${label.padEnd(46)}${rounded(own).padStart(8)}   ${beside}${ratio.padStart(7)}   ${verdict}`.trimEnd(),
  );
}
