export { touchesOfPatch } from "../src/shell/patch.ts";
