// Made by frontdoor.

/** A wide integer. A result is a `bigint` only if a `number` would not hold it exactly. */
export type Integer = number | bigint;

/** A call faulted, raised an exception or exited. Later calls still work. */
export class Fault extends Error {
  /** What the exit status of a whole program would have been. */
  readonly status: number;
}

