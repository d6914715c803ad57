/** The command line was used wrongly. It exits with 2, where faulty input exits with 1. */
export class UsageError extends Error {
  name = "UsageError";
}
