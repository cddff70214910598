const SESSION = "session:";
const GATE = "gate:";

export const sourceOf = (session: string): string => SESSION + session;

export const gateSource = (name: string): string => GATE + name;

const namesIn = (sources: string[], prefix: string): string[] =>
  sources.filter((source) => source.startsWith(prefix)).map((source) => source.slice(prefix.length));

export const sessionsIn = (sources: string[]): string[] => namesIn(sources, SESSION);
export const gatesIn = (sources: string[]): string[] => namesIn(sources, GATE);
