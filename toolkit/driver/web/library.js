/** A call faulted, raised an exception or exited. Later calls still work. */
export class Fault extends Error {
  name = "Fault";

  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const module = await compile();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const LIMB_BITS = 30n;

/**
 * One instance of the module. A word is a bigint. Anything that allocates can move objects, so a word
 * that must outlive that is kept on the shadow stack, where the collector updates it.
 */
class Instance {
  /** What the current call has written to standard error. */
  errors = "";
  top = STACK;

  constructor() {
    const wasi_snapshot_preview1 = system({
      memory: () => this.exports.memory,
      args: ["library"],
      write: (stream, text) => (stream === 1 ? print(1, text) : (this.errors += text)),
      read: () => new Uint8Array(),
    });
    this.exports = new WebAssembly.Instance(module, { wasi_snapshot_preview1 }).exports;
    this.exports.stack_budget.value = SAFE_STACK;
    this.routine("set_up");
    this.hooks = this.push(this.routine("call_main", this.stack, MAIN_CODE));
    this.values = this.push(0n);
    this.guarded(() => this.put(this.values, this.apply(this.field(this.at(this.hooks), 0), [0n])));
  }

  routine(name, ...operands) {
    return this.exports[`rt.${name}`](...operands);
  }

  get stack() {
    return (BigInt(SAFE_STACK) << 32n) | BigInt(this.top);
  }

  /** Growing the memory detaches its buffer, which is then empty. */
  get view() {
    if (!this.buffer?.byteLength) this.latest = new DataView((this.buffer = this.exports.memory.buffer));
    return this.latest;
  }

  at = (address) => this.view.getBigInt64(address, true);
  put = (address, word) => this.view.setBigInt64(address, word, true);
  address = (word) => Number(BigInt.asUintN(32, word));
  slot = (word, index) => this.address(word) + FIELDS + 8 * index;
  field = (word, index) => this.at(this.slot(word, index));
  header = (word) => this.view.getUint32(this.address(word) + HEADER, true);
  length = (word) => this.view.getUint32(this.address(word) + LENGTH, true);

  push(word) {
    this.put(this.top, word);
    return (this.top += 8) - 8;
  }

  pop = () => this.at((this.top -= 8));

  allocate(shape, length, bytes) {
    return BigInt(this.routine("allocate", this.stack, shape, length, BigInt(bytes)) >>> 0);
  }

  /** Makes a block of the words on top of the stack. */
  block(count, tag = 0) {
    const block = this.allocate(BLOCK | (tag << TAG_SHIFT), count, 8 * count);
    for (let index = count - 1; index >= 0; index--) this.put(this.slot(block, index), this.pop());
    return block;
  }

  /** The last argument is first, since the run-time system takes them from the top. */
  apply(callee, reversed) {
    reversed.forEach((word, index) => this.put(this.top + 8 * index, word));
    return this.checked(this.routine("apply", this.stack, this.address(callee), reversed.length));
  }

  evaluate(word) {
    if (!(word & 1n) || (this.header(word) & 0xff) !== THUNK) return word;
    if (this.header(word) & DONE) return this.field(word, 0);
    return this.checked(this.routine("evaluate", this.stack, this.address(word)));
  }

  /** Has the program report an exception, which ends in an `Exit`. */
  checked(word) {
    if (word !== BigInt(RAISED)) return word;
    return this.apply(this.field(this.at(this.hooks), 1), [this.exports.exception.value]);
  }

  /** However the work ends, this leaves the instance ready for more, or else marks it as broken. */
  guarded(work) {
    const top = this.top;
    try {
      const result = work();
      this.routine("flush");
      if (this.errors) print(2, this.errors);
      return result;
    } catch (error) {
      this.isBroken = !(error instanceof Exit) || this.exports.exhausted.value === 1;
      if (!(error instanceof Exit)) throw error;
      this.routine("recover");
      throw new Fault(this.errors.trim() || `exited with status ${error.status}`, error.status);
    } finally {
      [this.top, this.errors] = [top, ""];
    }
  }

  call(index, { parameters, result }, values) {
    return this.guarded(() => {
      const callee = this.push(this.evaluate(this.field(this.at(this.values), index)));
      parameters.forEach((shape, position) => this.push(this.word(shape, values[position])));
      const words = parameters.map(this.pop);
      return this.value(result, words.length ? this.apply(this.at(callee), words) : this.at(callee));
    });
  }

  /** The word for a value that has been checked. */
  word({ kind, of }, value) {
    const block = (shapes) => {
      shapes.forEach((shape, index) => this.push(this.word(shape, value[index])));
      return this.block(shapes.length);
    };
    switch (kind) {
      case "unit":
      case "bool":
      case "choice":
        return BigInt(value) << 1n;
      case "int": {
        const signed = BigInt.asIntN(64, value);
        const fits = PACKS_INTEGERS && signed === BigInt.asIntN(63, signed);
        if (fits || !of.endsWith("64")) return signed << 1n;
        const box = this.allocate(I64, 8, 8);
        this.put(this.slot(box, 0), signed);
        return box;
      }
      case "big": {
        if (value === BigInt.asIntN(64, value)) return (value = [value]), block([WIDE]);
        const limbs = [];
        for (let rest = value < 0n ? -value : value; rest; rest >>= LIMB_BITS) {
          limbs.push(BigInt.asUintN(Number(LIMB_BITS), rest));
        }
        this.push(this.word(BIG, [value < 0n, limbs]));
        return this.block(1, 1);
      }
      case "float": {
        const box = this.allocate(FLOAT, 8, 8);
        this.view.setFloat64(this.slot(box, 0), value, true);
        return box;
      }
      case "string": {
        const bytes = encoder.encode(value);
        const string = this.allocate(STRING, bytes.length, bytes.length);
        new Uint8Array(this.view.buffer).set(bytes, this.slot(string, 0));
        return string;
      }
      case "text":
        return this.word(TEXT, Array.from(value, (character) => BigInt(character.codePointAt(0))));
      case "array": {
        const array = this.push(this.routine("array_make", this.stack, BigInt(value.length) << 1n, 0n));
        value.forEach((element, index) => {
          const word = this.word(of, element);
          this.routine("store", this.address(this.at(array)), this.slot(this.at(array), index), word);
        });
        return this.pop();
      }
      case "list": {
        const rest = this.push(0n);
        for (let index = value.length - 1; index >= 0; index--) {
          this.push(this.word(of, value[index]));
          this.push(this.at(rest));
          this.put(rest, this.block(2));
        }
        return this.pop();
      }
      case "option":
        return value.length ? block([of]) : 0n;
      case "tuple":
        return block(of);
      case "record":
        return block(of.map(([, shape]) => shape));
    }
  }

  /** The value of a word, which is evaluated as far as it goes. */
  value({ kind, of }, word) {
    const root = this.push(this.evaluate(word));
    const part = (shape, index) => this.value(shape, this.field(this.at(root), index));
    word = this.at(root);
    try {
      switch (kind) {
        case "unit":
          return undefined;
        case "bool":
          return word !== 0n;
        case "choice":
          return of[word >> 1n];
        case "int": {
          const bits = word & 1n ? this.field(word, 0) : word >> 1n;
          return narrowed(of === "U64" ? BigInt.asUintN(64, bits) : bits);
        }
        case "big": {
          if (this.header(word) === BLOCK) return part(WIDE, 0);
          const [isNegative, limbs] = part(BIG, 0);
          const size = limbs.reduceRight((high, limb) => (high << LIMB_BITS) | BigInt(limb), 0n);
          return narrowed(isNegative ? -size : size);
        }
        case "float":
          return this.view.getFloat64(this.slot(word, 0), true);
        case "string":
          return decoder.decode(new Uint8Array(this.view.buffer, this.slot(word, 0), this.length(word)));
        case "text":
          return this.value(TEXT, word).map((point) => String.fromCodePoint(point)).join("");
        case "array":
          return Array.from({ length: this.length(word) }, (_, index) => part(of, index));
        case "list": {
          const elements = [];
          while (this.at(root) & 1n) {
            elements.push(part(of, 0));
            this.put(root, this.evaluate(this.field(this.at(root), 1)));
          }
          return elements;
        }
        case "option":
          return word & 1n ? part(of, 0) : null;
        case "tuple":
          return of.map(part);
        case "record":
          return Object.fromEntries(of.map(([name, shape], index) => [name, part(shape, index)]));
      }
    } finally {
      this.top = root;
    }
  }
}

const WIDE = { kind: "int", of: "I64" };
const TEXT = { kind: "list", of: { kind: "int", of: "U32" } };
/** The runtime library's integer: whether it is negative, and its limbs from the lowest. */
const BIG = { kind: "tuple", of: [{ kind: "bool" }, { kind: "array", of: { kind: "int", of: "Int" } }] };

const narrowed = (integer) => (Number.isSafeInteger(Number(integer)) ? Number(integer) : integer);

/** Checks an argument and copies it, so that none of the caller's code runs while objects are being built. */
function checked({ kind, of }, value, path) {
  const require = (holds, what, Kind = TypeError) => {
    if (!holds) throw new Kind(`${path} must be ${what}`);
  };
  const isSequence = () => typeof value === "object" && Number.isInteger(value?.length);
  switch (kind) {
    case "unit":
      return 0;
    case "bool":
      return require(typeof value === "boolean", "a boolean"), value;
    case "float":
      return require(typeof value === "number", "a number"), value;
    case "string":
    case "text":
      return require(typeof value === "string", "a string"), value;
    case "choice":
      return require(of.includes(value), `one of ${of.join(", ")}`), of.indexOf(value);
    case "int":
    case "big": {
      require(typeof value === "bigint" || Number.isInteger(value), "an integer");
      const integer = BigInt(value);
      if (kind === "int") {
        const [bits, isSigned] = [Number(of.slice(1)) || 63, of[0] === "I"];
        const what = `${isSigned ? "a signed" : "an unsigned"} ${bits}-bit integer`;
        require(integer === BigInt[isSigned ? "asIntN" : "asUintN"](bits, integer), what, RangeError);
      }
      return integer;
    }
    case "array":
    case "list":
      require(isSequence(), "an array");
      require(value.length < 2 ** 28, "shorter than 2^28", RangeError);
      return Array.from(value, (element, index) => checked(of, element, `${path}[${index}]`));
    case "option":
      return value === null || value === undefined ? [] : [checked(of, value, path)];
    case "tuple":
      require(isSequence() && value.length === of.length, `an array of ${of.length}`);
      return of.map((shape, index) => checked(shape, value[index], `${path}[${index}]`));
    case "record":
      require(typeof value === "object" && value !== null, "an object");
      return of.map(([name, shape]) => checked(shape, value[name], `${path}.${name}`));
  }
}

let instance = new Instance();

function bind(index, signature) {
  const { name, parameters } = signature;
  const call = (...given) => {
    const check = (shape, position) => checked(shape, given[position], `${name}: argument ${position + 1}`);
    const values = parameters.map(check);
    // One that has run out of memory starts again, with its top-level state as new.
    if (instance.isBroken) instance = new Instance();
    return instance.call(index, signature, values);
  };
  return Object.defineProperty(call, "name", { value: name });
}
