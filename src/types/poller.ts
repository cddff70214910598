export interface PollerObject {
  tick(): Promise<void>;
}
