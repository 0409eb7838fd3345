/** Whether the engine can suspend a program, which lets it wait for input and use many stacks. */
export const canSuspend = "Suspending" in WebAssembly;

/** How much of the budget goes on each of those stacks. */
const SEGMENT = 500_000;

/** A table holds only WebAssembly functions, so this module exports the one that it imports. */
const WRAPPER = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 8, 1, 0x60, 3, 0x7e, 0x7f, 0x7f, 1, 0x7e], // (type (func (param i64 i32 i32) (result i64)))
  ...[2, 7, 1, 1, 102, 1, 102, 0, 0], // (import "f" "f" (func (type 0)))
  ...[7, 5, 1, 1, 102, 0, 0], // (export "f" (func 0))
);

/**
 * Runs the program afresh, and gives its exit status.
 *
 * @param {object} [options]
 * @param {string[]} [options.args] Its arguments, after its name.
 * @param {string} [options.stdin] The start of its input.
 * @param {() => Promise<string | null>} [options.more] Gives more input, or null at its end. It is
 *   called only if `canSuspend`.
 * @param {(text: string) => void} [options.stdout]
 * @param {(text: string) => void} [options.stderr]
 * @param {number} [options.stackBytes] How much stack it may have in all, if `canSuspend`.
 * @returns {Promise<number>}
 */
export async function run({
  args = [],
  stdin = "",
  more = null,
  stdout = (text) => print(1, text),
  stderr = (text) => print(2, text),
  stackBytes = 256e6,
} = {}) {
  let input = encoder.encode(stdin);
  const read = (most) => {
    if (input.length === 0 && more && canSuspend) {
      return Promise.resolve(more()).then((text) => {
        if (text === null) more = null;
        input = encoder.encode(text ?? "");
        return read(most);
      });
    }
    const start = input.subarray(0, most);
    input = input.subarray(start.length);
    return start;
  };
  const suspending = (callee) => (canSuspend ? new WebAssembly.Suspending(callee) : callee);
  const onNewStack = (callee) => (canSuspend ? WebAssembly.promising(callee) : callee);

  const calls = system({
    memory: () => exports.memory,
    args: [decodeURIComponent(MODULE.pathname.split("/").pop()), ...args],
    write: (stream, text) => (stream === 1 ? stdout : stderr)(text),
    read,
  });
  const wasi_snapshot_preview1 = { ...calls, fd_read: suspending(calls.fd_read) };
  const { exports } = await WebAssembly.instantiate(await compile(), { wasi_snapshot_preview1 });

  // A function that finds its stack spent leaves its inputs in memory, to be called again on another.
  const segments = canSuspend ? Math.max(1, Math.floor(Math.min(stackBytes, 1e9) / SEGMENT)) : 1;
  const entries = [];
  let depth = 1;
  let overflowed = false;
  const deepen = (stack, code, count) => {
    if (depth >= segments) {
      overflowed = true;
      return onNewStack(exports.overflow)(stack);
    }
    const top = BigInt.asUintN(32, stack);
    const inputs = new BigInt64Array(exports.memory.buffer, Number(top), count);
    entries[code] ??= onNewStack(exports.table.get(code));
    depth += 1;
    return entries[code]((BigInt(SEGMENT) << 32n) | top, ...inputs).finally(() => (depth -= 1));
  };
  const wrapper = await WebAssembly.instantiate(WRAPPER, { f: { f: suspending(deepen) } });
  exports.new_stack.value = exports.table.grow(1, wrapper.instance.exports.f);
  exports.stack_segment.value = SEGMENT;
  // A frame can end a little beyond its segment, so the shadow stack has room to spare.
  exports.stack_budget.value = canSuspend ? Math.min(1.25 * segments * SEGMENT, 2 ** 30) : SAFE_STACK;

  let status = 0;
  try {
    await onNewStack(exports._start)();
  } catch (error) {
    const isOverflow = error instanceof RangeError || error?.name === "InternalError";
    if (!isOverflow && !(error instanceof Exit)) throw error;
    if (isOverflow) stderr("error: the program's calls nest too deeply for this browser\n");
    overflowed ||= isOverflow;
    status = isOverflow ? 2 : error.status;
  }
  if (status !== 0 && overflowed && !canSuspend) {
    stderr(
      "note: calls can nest only a few thousand deep in this browser. " +
        "Deeper recursion needs one with JavaScript Promise Integration (JSPI).\n",
    );
  }
  return status;
}
