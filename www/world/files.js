/** Far above any world that compiles; these stop a stray drop of a home folder. */
const MAX_FILES = 20_000;
const MAX_BYTES = 256 * 1024 * 1024;

/** What the compiler can read. An art folder's other files are never loaded. */
const WORLD_FILE =
  /\.(toml|tmx|tmj|tsx|tsj|tx|tj|json|xml|tiled-project|png|jpe?g|gif|webp|bmp|svg|og[ga]|opus|mp3|wav|flac|m4a|tpworld)$/i;

/** @typedef {Map<string, File>} Files By path. */

/**
 * @param {FileList} list From a file or folder picker.
 * @returns {Files}
 */
export function pickedFiles(list) {
  return new Map([...list].map((file) => [file.webkitRelativePath || file.name, file]));
}

/**
 * Call this during the drop event: the browser empties `transfer` afterwards.
 * @param {DataTransfer} transfer
 * @returns {Promise<Files>}
 */
export async function droppedFiles(transfer) {
  const queue = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (queue.length === 0) return pickedFiles(transfer.files);
  /** @type {Files} */
  const files = new Map();
  for (const entry of queue) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory) {
      queue.push(...(await childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry))));
      if (queue.length > MAX_FILES) throw new Error(`The folder has over ${MAX_FILES} files.`);
    } else {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      files.set(entry.fullPath.slice(1), await new Promise((ok, fail) => file.file(ok, fail)));
    }
  }
  return files;
}

/** @param {FileSystemDirectoryEntry} folder */
async function childrenOf(folder) {
  const reader = folder.createReader();
  const children = [];
  while (children.length <= MAX_FILES) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) break;
    children.push(...batch);
  }
  return children;
}

/**
 * The one file, if it is a recording by its name or by how it begins.
 * @param {Files} files
 * @param {boolean} isExpected Then so is any file that could not be part of a world.
 */
export async function recordingIn(files, isExpected) {
  if (files.size !== 1) return undefined;
  const [[path, file]] = files;
  const isNamed = /\.tprec$/i.test(path) || (isExpected && !WORLD_FILE.test(path));
  return isNamed || (await file.slice(0, 4).text()) === "TPRC" ? file : undefined;
}

/**
 * Reads the files that a world can be made of, with paths from inside the dropped folder.
 * @param {Files} files
 * @returns {Promise<Map<string, Uint8Array>>}
 */
export async function readWorldFiles(files) {
  const wanted = [...files].filter(([path]) => WORLD_FILE.test(path));
  if (wanted.length === 0) {
    if ([...files.keys()].some((path) => /\.tpsave$/i.test(path))) {
      throw new Error("That is a saved campaign. Import it under Menu, Campaigns.");
    }
    throw new Error("There is no Tiled map (.tmx, .tmj, .json), world.toml or .tpworld file here.");
  }
  if (wanted.reduce((sum, [, file]) => sum + file.size, 0) > MAX_BYTES) {
    throw new Error(`The files come to over ${MAX_BYTES / 1024 / 1024} MiB.`);
  }
  const folder = `${wanted[0][0].split("/")[0]}/`;
  const skip = wanted.every(([path]) => path.startsWith(folder)) ? folder.length : 0;
  const contents = new Map();
  for (const [path, file] of wanted) {
    contents.set(path.slice(skip), new Uint8Array(await file.arrayBuffer()));
  }
  return contents;
}
