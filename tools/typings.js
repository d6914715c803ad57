// Usage: npm run typings [-- --check]
//
// Writes host-shim/core/view-types.ts from the Rust types in src/script, by way of their JSON Schema, and
// host-shim/core/art/limits.js from the compiler's limits. With --check it writes nothing, and fails if
// either is out of date.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inRoot, targetDir } from "./paths.js";
import { main, run, ToolError } from "./run.js";
import { ensurePackages } from "./setup/packages.js";
import { ensureRust } from "./setup/rust.js";

/** @typedef {Record<string, any>} Schema */

const LIMITS_HEADER =
  "// Generated from the compiler's limits by `npm run typings`. Do not edit.\n";
const HEADER = `// Generated from the Rust types in src/script by \`npm run typings\`. Do not edit.
// Positions are in tiles, with y down. A flag that is false may be absent.`;
const GAME_EVENT = `/** Checking \`name\` narrows \`data\`. Later versions may add events. */
export type GameEvent = {
  [Name in keyof EventData]: { name: Name; data: EventData[Name] };
}[keyof EventData];`;

/** @type {Record<string, string>} Any other name stays, less a closing "View". */
const NAMES = { Chunk: "TileChunk", Event: "EventData", PartyRow: "PartyMember" };
/** @type {Record<string, string>} */
const PRIMITIVES = { boolean: "boolean", integer: "number", number: "number", string: "string" };

/** @param {string} rustName */
const nameOf = (rustName) => NAMES[rustName] ?? rustName.replace(/(?<=.)View$/, "");

/** @param {Schema} schema */
function commentOf({ description }) {
  if (!description) return "";
  const lines = description.split("\n");
  return lines.length === 1 ? `/** ${lines[0]} */\n` : `/**\n * ${lines.join("\n * ")}\n */\n`;
}

/**
 * `null` is left out everywhere: the module reads it as absent, and never writes it.
 * @param {Schema} schema
 * @returns {string}
 */
function typeOf(schema) {
  if (schema.$ref) return nameOf(schema.$ref.split("/").pop());
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((/** @type {string} */ it) => `"${it}"`).join(" | ");
  /** @type {Schema[] | undefined} */
  const choices = schema.oneOf ?? schema.anyOf;
  const union = choices?.flatMap((it) => (it.type === "null" ? [] : typeOf(it))).join(" | ");
  if (schema.properties) return objectOf(schema) + (union ? ` & (${union})` : "");
  if (union) return union;
  const type = [schema.type].flat().find((it) => it !== "null");
  if (type === "array") {
    const item = typeOf(schema.items);
    const isPair = schema.minItems === 2 && schema.maxItems === 2;
    return isPair ? `[${item}, ${item}]` : `(${item})[]`;
  }
  if (type in PRIMITIVES) return PRIMITIVES[type];
  throw new ToolError(`tools/typings.js cannot declare ${JSON.stringify(schema)}.`);
}

/** @param {Schema} schema */
function objectOf({ properties, required = [] }) {
  const fields = Object.entries(properties).map(([name, field]) => {
    const isRequired = required.includes(name);
    if (isRequired && JSON.stringify(field.type ?? field.anyOf ?? "").includes('"null"')) {
      throw new ToolError(`${name} would be written as null: give it skip_serializing_if.`);
    }
    return `${commentOf(field)}${name}${isRequired ? "" : "?"}: ${typeOf(field)};`;
  });
  const lineBreak = fields.length > 4 ? "\n" : "";
  return `{${lineBreak}${fields.map((it) => (it.startsWith("/") ? `\n${it}` : it)).join("")}}`;
}

/**
 * The variants of an enum, which serde describes as `"NAME"` or `{ NAME: FIELDS }`.
 * @param {Schema} schema
 * @returns {{ name: string, description?: string, fields: Schema }[]}
 */
function variantsOf(schema) {
  return schema.oneOf.flatMap((/** @type {Schema} */ variant) => {
    const names = variant.enum ?? variant.required ?? [variant.const];
    return names.map((/** @type {string} */ name) => ({
      name,
      description: variant.description,
      fields: variant.properties?.[name] ?? {},
    }));
  });
}

/**
 * A host writes an action's name as its `type`, beside its fields.
 * @param {Schema} schema
 */
function actionOf(schema) {
  const actions = variantsOf(schema).map(({ name, description, fields }) => {
    const properties = { type: { const: name }, ...fields.properties };
    const required = ["type", ...(fields.required ?? [])];
    return `\n${commentOf({ description })}| (${typeOf({ ...fields, properties, required })})`;
  });
  return actions.join("");
}

/** @param {Schema} schema */
function eventDataOf(schema) {
  const events = variantsOf(schema).map(({ name, description, fields }) => [
    name,
    { ...fields, description },
  ]);
  return objectOf({ properties: Object.fromEntries(events), required: events.map(([it]) => it) });
}

/** @param {[string, Schema]} definition */
function declarationOf([name, schema]) {
  const type = { Action: actionOf, Event: eventDataOf }[name] ?? typeOf;
  return `${commentOf(schema)}export type ${nameOf(name)} = ${type(schema)};`;
}

async function generate() {
  await ensureRust();
  await ensurePackages();
  mkdirSync(targetDir, { recursive: true });
  const schemaFile = join(targetDir, "schema.json");
  await run("cargo", ["run", "--locked", "--example", "schema", "--", schemaFile]);
  const { definitions, limits } = JSON.parse(readFileSync(schemaFile, "utf8"));
  const types = Object.entries(definitions).map(declarationOf);
  const constants = Object.entries(limits).map(([name, most]) => `export const ${name} = ${most};`);
  return {
    "host-shim/core/view-types.ts": [HEADER, ...types, GAME_EVENT].join("\n\n"),
    "host-shim/core/art/limits.js": [LIMITS_HEADER, ...constants].join("\n"),
  };
}

await main(async ([flag]) => {
  const sources = await generate();
  const prettier = await import("prettier");
  for (const [file, source] of Object.entries(sources)) {
    const filepath = inRoot(file);
    const style = { ...(await prettier.resolveConfig(filepath)), filepath };
    const text = await prettier.format(source, style);
    if (flag !== "--check") {
      writeFileSync(filepath, text);
    } else if (text !== readFileSync(filepath, "utf8")) {
      throw new ToolError(`${file} differs from the Rust source. Run: npm run typings`);
    }
  }
});
