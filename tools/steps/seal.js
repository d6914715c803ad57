// Usage: node seal.js INPUT.wasm OUTPUT.wasm
//
// wasm-bindgen adds a start function that imports from its JavaScript glue, even when every
// export takes only numbers. Nothing else calls it, so it goes when its export does, and the
// module needs no imports. This is a program of its own because the optimiser blocks its thread.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { nameInBestOrder } from "./function-order.js";
import { withSmallCopiesAsCalls } from "./small-copies.js";

const [input, output] = process.argv.slice(2);
const { Features } = binaryen;
const FEATURES =
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.Multivalue |
  Features.MutableGlobals |
  Features.NontrappingFPToInt |
  Features.ReferenceTypes |
  Features.SignExt;
const linked = binaryen.readBinary(readFileSync(input));
linked.setFeatures(FEATURES);
const draft = withSmallCopiesAsCalls(linked);
draft.setFeatures(FEATURES);

const exportNames = Array.from(
  { length: draft.getNumExports() },
  (_, index) => binaryen.getExportInfo(draft.getExportByIndex(index)).name,
);
for (const name of exportNames) if (name.startsWith("__")) draft.removeExport(name);

binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
// Merging a large function into its only caller saves bytes that gzip would have saved anyway, and more.
binaryen.setOneCallerInlineMaxSize(60);
binaryen.setFlexibleInlineMaxSize(0);
// The lowest addresses are the far end of the stack, and new memory is zeroed.
binaryen.setLowMemoryUnused(true);
binaryen.setZeroFilledMemory(true);
binaryen.setGenerateStackIR(true);
binaryen.setOptimizeStackIR(true);
draft.optimize();

const optimised = new Uint8Array(draft.emitBinary());
const imports = WebAssembly.Module.imports(new WebAssembly.Module(optimised));
if (imports.length > 0) {
  console.error(`The module must have no imports, but has: ${imports.map(({ name }) => name)}`);
  process.exit(1);
}

const sealed = binaryen.readBinary(nameInBestOrder(optimised));
sealed.setFeatures(FEATURES);
sealed.runPasses(["reorder-functions-by-name"]);
writeFileSync(output, sealed.emitBinary());
