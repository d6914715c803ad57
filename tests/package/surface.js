// Lists what is public: in Rust what rustdoc shows, and in JavaScript what the typings declare.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const MEMBER =
  /id="(?:method|tymethod|variant|structfield|associatedconstant|associatedtype)\.([\w.]+)"/g;
/** What follows these headings of a page comes from traits, and not from the item. */
const FROM_TRAITS =
  /id="(?:(?:trait|synthetic|blanket)-implementations|deref-methods|implementors|foreign-impls)/;

/** A line for each item and each member in the pages that rustdoc wrote to `folder`. */
export function rustSurface(folder) {
  const read = (page) => readFileSync(join(folder, page), "utf8");
  const items = read("all.html").matchAll(/<li><a href="([\w/]+\.\w+\.html)">([\w:]+)</g);
  return [...items].flatMap(([, page, item]) => {
    const members = [...read(page).split(FROM_TRAITS)[0].matchAll(MEMBER)];
    const names = members
      .filter(([, name]) => !name.endsWith(".fields"))
      .map(([, name]) => `${item}::${name.replace(".field.", "::")}`);
    return [item, ...names].map((name) => `rust ${name}`);
  });
}

/** A line for each export of the package in `folder`, and each member of their instances. */
export function packageSurface(folder) {
  const { exports, bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const lines = Object.keys(bin).map((name) => `command ${name}`);
  for (const [path, { types }] of Object.entries(exports)) {
    const entry = `torchpass${path.slice(1)}`;
    const names = types ? declaredIn(join(folder, types)) : [];
    lines.push(entry, ...names.map((name) => `${entry} ${name}`));
  }
  return lines;
}

/** The names that a file of typings exports, with `Class.member` for its classes. */
function declaredIn(file) {
  const text = withoutComments(file);
  const own = [...text.matchAll(/^export (?:declare )?(?:type|function|class|const) (\w+)/gm)];
  const lists = [...text.matchAll(/^export \{(.*?)\}/gm)].flatMap(
    ([, list]) => list.match(/\w+/g) ?? [],
  );
  const names = [...own.map(([, name]) => name), ...lists];
  const others = [...text.matchAll(/"(\.[^"]+)\.js"/g)].map(([, path]) =>
    join(dirname(file), `${path}.d.ts`),
  );
  const classes = [...new Set(others)].map(withoutComments).join("\n");
  return names.flatMap((name) => [name, ...membersOf(name, classes)]);
}

function membersOf(name, typings) {
  const body = new RegExp(`^export declare class ${name}\\b[^]*?^}`, "m").exec(typings)?.[0] ?? "";
  const members = body.matchAll(/^ {4}(?:readonly |get |set )*(\w+)[(<:?]/gm);
  return [...members].map(([, member]) => `${name}.${member}`);
}

function withoutComments(file) {
  return readFileSync(file, "utf8").replaceAll(/\/\*\*[^]*?\*\//g, "");
}
