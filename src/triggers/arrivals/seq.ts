const PER_MS = 100;

/** An arrival's number follows from its time, so a table's primary key also finds a span of time. */
export const seqAt = (time: number): number => time * PER_MS;
export const timeOf = (seq: number): number => Math.floor(seq / PER_MS);
