// Usage: npm run build [-- wasm | behaviour | authoring | types | worlds | page]
import { main } from "./run.js";
import { build } from "./steps/index.js";

await main(build);
