// What the programs that a node starts have in common.

/** The shell's exit codes for a program that it cannot run or find. */
export const NOT_RUNNABLE = [126, 127];
export const HAS_GROUPS = process.platform !== "win32";

export function childEnv(): NodeJS.ProcessEnv {
  const { ROUSE_NODE_TOKEN, ROUSE_TOKEN, ...inherited } = process.env;
  return inherited;
}

export const endingOf = (code: number | null, killedBy: string | null): string =>
  code === null ? `was ended by ${killedBy}` : `exited with code ${code}`;
