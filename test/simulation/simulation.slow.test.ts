import { describe } from "vitest";
import { runtime } from "../support/builds.ts";
import { testSeeds } from "./seeds.ts";

// It has a host of its own, so one run is enough.
describe.runIf(runtime === "workerd")("the simulation", () => testSeeds(200));
