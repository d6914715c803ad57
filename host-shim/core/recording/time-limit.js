// A recording brings its own module, which may loop for ever.

/** No batch of calls to a working module comes near this, even on a slow machine. */
export const STALL_LIMIT_MS = 10_000;

const vm = globalThis.process?.getBuiltinModule?.("node:vm");

/** Node can stop a running module. A page cannot, so it first tries the recording in a worker. */
export const canInterrupt = vm !== undefined;

/** @type {{ script: import("node:vm").Script, context: import("node:vm").Context } | undefined} */
let runner;

export function outOfTime() {
  return new Error("the recording's module did not finish within the time limit");
}

/**
 * @template Result
 * @param {number} deadlineMs On the clock of `performance.now`.
 * @param {() => Result} work
 * @returns {Result}
 */
export function beforeDeadline(deadlineMs, work) {
  const timeout = Math.ceil(Math.min(deadlineMs - performance.now(), STALL_LIMIT_MS));
  if (timeout <= 0) throw outOfTime();
  if (!vm) return work();
  runner ??= { script: new vm.Script("work()"), context: vm.createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout });
  } catch (error) {
    throw Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? outOfTime() : error;
  } finally {
    runner.context.work = undefined;
  }
}
