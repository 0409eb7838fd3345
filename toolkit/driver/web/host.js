const encoder = new TextEncoder();

async function compile() {
  if (MODULE.protocol === "file:" && globalThis.process?.versions?.node) {
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ "node:fs/promises");
    return WebAssembly.compile(await readFile(MODULE));
  }
  const response = await fetch(MODULE);
  if (!response.ok) throw new Error(`cannot load ${MODULE}: status ${response.status}`);
  // Only a streamed module has a URL, from which a debugger can find its source map.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Thrown through the program to end it. */
class Exit {
  constructor(status) {
    this.status = status;
  }
}

/**
 * The WASI calls that a module makes. `write` takes a stream's number and text. `read` takes a count
 * and gives at most that many bytes, or a promise of them where the import can suspend.
 */
function system({ memory, args, write, read }) {
  const view = () => new DataView(memory().buffer);
  const bytes = (address, count) => new Uint8Array(memory().buffer, address >>> 0, count);
  const vector = (list) => [view().getUint32(list, true), view().getUint32(list + 4, true)];
  const store = (address, number) => (view().setUint32(address >>> 0, number, true), 0);
  const words = args.map((word) => encoder.encode(`${word}\0`));
  const decoders = { 1: new TextDecoder(), 2: new TextDecoder() };
  return {
    fd_write(stream, list, _, written) {
      const [address, count] = vector(list);
      write(stream, decoders[stream].decode(bytes(address, count), { stream: true }));
      return store(written, count);
    },
    fd_read(_stream, list, _, received) {
      const [address, most] = vector(list);
      const finish = (input) => (bytes(address, most).set(input), store(received, input.length));
      const input = read(most);
      return input.then ? input.then(finish) : finish(input);
    },
    args_sizes_get(count, size) {
      store(count, words.length);
      return store(size, words.reduce((total, word) => total + word.length, 0));
    },
    args_get(pointers, address) {
      words.forEach((word, index) => {
        store(pointers + 4 * index, address);
        bytes(address, word.length).set(word);
        address += word.length;
      });
      return 0;
    },
    clock_time_get(_clock, _precision, address) {
      const microseconds = Math.round((performance.timeOrigin + performance.now()) * 1000);
      view().setBigUint64(address, BigInt(microseconds) * 1000n, true);
      return 0;
    },
    proc_exit(status) {
      throw new Exit(status);
    },
  };
}

/** Passes text on to the console, or to a process's own stream if there is one. */
function print(stream, text) {
  const own = globalThis.process?.[stream === 1 ? "stdout" : "stderr"];
  if (own) own.write(text);
  else console[stream === 1 ? "log" : "error"](text.replace(/\n$/, ""));
}

/** A stack budget, in bytes, that suits even a worker's small stack. */
const SAFE_STACK = 350_000;
