// Checks on what a host passes in. WebAssembly turns any value into a number without complaint,
// so a string or an undefined would otherwise become player 0.

export const MIN_NET_ID = -32_768;
export const MAX_NET_ID = 32_767;

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function wrongArgument(name, expected, value) {
  return new TypeError(`${name} must be ${expected}, not ${describe(value)}`);
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

/** @param {number} nowMs */
export function checkTime(nowMs) {
  if (!Number.isFinite(nowMs)) throw wrongArgument("nowMs", "a finite number", nowMs);
}

/**
 * @param {string} name
 * @param {number} value
 */
export function checkInteger(name, value) {
  // The lowest i32 is left out because the ABI reads it as "no owner".
  if (!Number.isInteger(value) || Math.abs(value) > 0x7fffffff) {
    throw wrongArgument(name, "a 32-bit integer", value);
  }
}

/**
 * @param {string} name
 * @param {number} valueMs
 */
export function checkDuration(name, valueMs) {
  if (!Number.isFinite(valueMs) || valueMs < 0) {
    throw wrongArgument(name, "a number of milliseconds, 0 or more", valueMs);
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkBytes(name, value) {
  if (value instanceof Uint8Array) return;
  // Bytes from a frame or a test sandbox have that realm's own Uint8Array.
  if (Object.prototype.toString.call(value) !== "[object Uint8Array]") {
    throw wrongArgument(name, "a Uint8Array", value);
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkObject(name, value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw wrongArgument(name, "an object", value);
  }
}

/**
 * @param {string} name
 * @param {object} value
 * @param {string[]} methods
 */
export function checkMethods(name, value, methods) {
  checkObject(name, value);
  for (const method of methods) {
    const member = Reflect.get(value, method);
    if (typeof member !== "function") {
      throw wrongArgument(`${name}.${method}`, "a function", member);
    }
  }
}

/** @param {unknown} thrown */
export function messageOf(thrown) {
  return thrown instanceof Error ? thrown.message || thrown.name : String(thrown);
}
