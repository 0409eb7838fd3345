//! The operations that engines implement. Everything else is library code.

use serde::{Deserialize, Serialize};

/// What a primitive does besides giving its result. The variants grow in strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Nothing: it can be dropped, moved or repeated.
    Pure,
    /// It reads mutable memory or allocates some, and may fault.
    Reads,
    /// It may fault or raise, or run any code.
    Raises,
    /// It writes memory, and may fault.
    Writes,
    /// It reaches the outside world.
    Io,
}

/// The type of a primitive's operand or result. `A` and `B` are type variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the type that it names")]
pub enum PrimitiveType {
    Unit,
    Bool,
    Int,
    I64,
    Float,
    Str,
    Exn,
    A,
    B,
    ArrayOfA,
    LazyOfA,
    ReferenceToA,
}

macro_rules! primitives {
    ($($variant:ident $name:literal ($($operand:ident),*) -> $result:ident, $effect:ident, $doc:literal;)*) => {
        /// A built-in operation. It evaluates all of its operands, under any profile.
        ///
        /// Packed modules store the discriminant, so new rows go at the end of the table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Primitive {
            $(#[doc = $doc] $variant,)*
        }

        impl Primitive {
            /// Every primitive, in the order of their discriminants.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in the text notation.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The primitive with this name.
            pub fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            /// The types of its operands.
            pub fn operands(self) -> &'static [PrimitiveType] {
                match self { $(Self::$variant => &[$(PrimitiveType::$operand),*],)* }
            }

            /// The type of its result.
            pub fn result(self) -> PrimitiveType {
                match self { $(Self::$variant => PrimitiveType::$result,)* }
            }

            /// What else it does.
            pub fn effect(self) -> Effect {
                match self { $(Self::$variant => Effect::$effect,)* }
            }
        }
    };
}

primitives! {
    IntAdd "int.add" (Int, Int) -> Int, Pure, "Adds, wrapping at 63 bits.";
    IntSub "int.sub" (Int, Int) -> Int, Pure, "Subtracts, wrapping.";
    IntMul "int.mul" (Int, Int) -> Int, Pure, "Multiplies, wrapping.";
    IntDiv "int.div" (Int, Int) -> Int, Raises, "Divides, rounding toward zero and wrapping.";
    IntRem "int.rem" (Int, Int) -> Int, Raises, "The remainder, with the dividend's sign.";
    IntAnd "int.and" (Int, Int) -> Int, Pure, "Bitwise and.";
    IntOr "int.or" (Int, Int) -> Int, Pure, "Bitwise or.";
    IntXor "int.xor" (Int, Int) -> Int, Pure, "Bitwise exclusive or.";
    IntShl "int.shl" (Int, Int) -> Int, Pure, "Shifts left. Every shift count is taken modulo 64.";
    IntShr "int.shr" (Int, Int) -> Int, Pure, "Shifts right, copying the sign.";
    IntUshr "int.ushr" (Int, Int) -> Int, Pure, "Shifts the 63 bits right, filling with zeros.";
    IntEq "int.eq" (Int, Int) -> Bool, Pure, "Equal.";
    IntLt "int.lt" (Int, Int) -> Bool, Pure, "Less.";
    IntLe "int.le" (Int, Int) -> Bool, Pure, "Less or equal.";

    I64Add "i64.add" (I64, I64) -> I64, Pure, "Adds, wrapping at 64 bits.";
    I64Sub "i64.sub" (I64, I64) -> I64, Pure, "Subtracts, wrapping.";
    I64Mul "i64.mul" (I64, I64) -> I64, Pure, "Multiplies, wrapping.";
    I64Div "i64.div" (I64, I64) -> I64, Raises, "Divides, rounding toward zero and wrapping.";
    I64Rem "i64.rem" (I64, I64) -> I64, Raises, "The remainder, with the dividend's sign.";
    I64Udiv "i64.udiv" (I64, I64) -> I64, Raises, "Divides as unsigned.";
    I64Urem "i64.urem" (I64, I64) -> I64, Raises, "The unsigned remainder.";
    I64And "i64.and" (I64, I64) -> I64, Pure, "Bitwise and.";
    I64Or "i64.or" (I64, I64) -> I64, Pure, "Bitwise or.";
    I64Xor "i64.xor" (I64, I64) -> I64, Pure, "Bitwise exclusive or.";
    I64Shl "i64.shl" (I64, Int) -> I64, Pure, "Shifts left.";
    I64Shr "i64.shr" (I64, Int) -> I64, Pure, "Shifts right, copying the sign.";
    I64Ushr "i64.ushr" (I64, Int) -> I64, Pure, "Shifts right, filling with zeros.";
    I64Eq "i64.eq" (I64, I64) -> Bool, Pure, "Equal.";
    I64Lt "i64.lt" (I64, I64) -> Bool, Pure, "Less.";
    I64Ult "i64.ult" (I64, I64) -> Bool, Pure, "Less, as unsigned.";
    I64Clz "i64.clz" (I64) -> Int, Pure, "The number of leading zero bits.";
    I64OfInt "i64.of-int" (Int) -> I64, Pure, "Extends the sign.";
    I64ToInt "i64.to-int" (I64) -> Int, Pure, "Keeps the low 63 bits.";

    FloatAdd "float.add" (Float, Float) -> Float, Pure, "Adds.";
    FloatSub "float.sub" (Float, Float) -> Float, Pure, "Subtracts.";
    FloatMul "float.mul" (Float, Float) -> Float, Pure, "Multiplies.";
    FloatDiv "float.div" (Float, Float) -> Float, Pure, "Divides.";
    FloatNeg "float.neg" (Float) -> Float, Pure, "Flips the sign bit.";
    FloatAbs "float.abs" (Float) -> Float, Pure, "Clears the sign bit.";
    FloatSqrt "float.sqrt" (Float) -> Float, Pure, "The square root.";
    FloatFloor "float.floor" (Float) -> Float, Pure, "Rounds down.";
    FloatCeil "float.ceil" (Float) -> Float, Pure, "Rounds up.";
    FloatTrunc "float.trunc" (Float) -> Float, Pure, "Rounds toward zero.";
    FloatNearest "float.nearest" (Float) -> Float, Pure, "Rounds to nearest, ties to even.";
    FloatSingle "float.single" (Float) -> Float, Pure, "Rounds to single precision.";
    FloatEq "float.eq" (Float, Float) -> Bool, Pure, "Equal. A NaN fails every comparison.";
    FloatLt "float.lt" (Float, Float) -> Bool, Pure, "Less.";
    FloatLe "float.le" (Float, Float) -> Bool, Pure, "Less or equal.";
    FloatOfI64 "float.of-i64" (I64) -> Float, Pure, "The nearest float.";
    FloatToI64 "float.to-i64" (Float) -> I64, Pure, "Truncates and saturates. A NaN gives zero.";
    FloatOfBits "float.of-bits" (I64) -> Float, Pure, "Reinterprets the bits.";
    FloatToBits "float.to-bits" (Float) -> I64, Pure, "Reinterprets the bits.";

    StringMake "string.make" (Int) -> Str, Reads, "A new string of that many zero bytes.";
    StringLength "string.length" (Str) -> Int, Pure, "The number of bytes.";
    StringGet "string.get" (Str, Int) -> Int, Reads, "The byte at an index.";
    StringSet "string.set" (Str, Int, Int) -> Unit, Writes, "Stores the low 8 bits at an index.";
    StringCopy "string.copy" (Str, Int, Str, Int, Int) -> Unit, Writes,
        "Copies from a string and index to a string and index, this many bytes. They may overlap.";
    StringCompare "string.compare" (Str, Str) -> Int, Reads, "-1, 0 or 1, in dictionary order.";

    ArrayMake "array.make" (Int, A) -> ArrayOfA, Reads, "A new array of that many copies.";
    ArrayLength "array.length" (ArrayOfA) -> Int, Pure, "The number of elements.";
    ArrayGet "array.get" (ArrayOfA, Int) -> A, Reads, "The element at an index.";
    ArraySet "array.set" (ArrayOfA, Int, A) -> Unit, Writes, "Stores at an index.";
    ArrayCopy "array.copy" (ArrayOfA, Int, ArrayOfA, Int, Int) -> Unit, Writes, "As `string.copy`.";

    Cast "cast" (A) -> B, Pure, "The same value at another type, which must share its representation.";
    Same "same" (A, A) -> Bool, Pure, "Whether two values are equal immediates or the same object.";
    IsImmediate "value.immediate?" (A) -> Bool, Pure, "Whether its kind is `Immediate`.";
    ValueKind "value.kind" (A) -> Int, Pure, "The number of its [`ValueKind`].";
    ValueTag "value.tag" (A) -> Int, Pure, "A block's tag, or an exception's declaration number.";
    ValueSize "value.size" (A) -> Int, Pure, "The number of fields of a block, array or exception.";
    ValueField "value.field" (A, Int) -> B, Reads, "A field of a block, array or exception.";

    Force "force" (LazyOfA) -> A, Raises, "The value of a delayed expression.";
    IsForced "forced?" (LazyOfA) -> Bool, Reads, "Whether a delayed expression has its value.";
    Raise "raise" (Exn) -> A, Raises, "Raises an exception.";
    Fail "fail" (Str) -> A, Raises, "Faults with a message.";
    ExceptionName "exception.name" (Exn) -> Str, Pure, "The spelling of its constructor.";

    Write "io.write" (Int, Str, Int, Int) -> Unit, Io,
        "Writes to stream 1 or 2, from a string and index, this many bytes. Stream 1 is buffered.";
    Flush "io.flush" (Unit) -> Unit, Io,
        "Empties the buffer, as do reading, writing to stream 2 and every end of the program.";
    Read "io.read" (Str, Int, Int) -> Int, Io,
        "Reads standard input to a string and index, at most this many bytes. Zero means its end.";
    Arguments "io.arguments" (Unit) -> Str, Io, "The program's name and arguments, each ended by a zero byte.";
    Clock "io.clock" (Unit) -> Int, Io, "The nanoseconds since the start of 1970.";
    Exit "io.exit" (Int) -> A, Io, "Ends the program with a status.";

    ReferenceGet "reference.get" (ReferenceToA) -> A, Reads, "What a place holds.";
    ReferenceSet "reference.set" (ReferenceToA, A) -> Unit, Writes, "Stores in a place.";
    ReferenceSame "reference.same" (ReferenceToA, ReferenceToA) -> Bool, Pure, "Whether two places are one.";
    ArrayReference "array.reference" (ArrayOfA, Int) -> ReferenceToA, Reads, "The place at an index.";

    StringGet32 "string.get32" (Str, Int) -> Int, Reads,
        "The signed integer at an index, in a string seen as a row of little-endian 32-bit integers.";
    StringSet32 "string.set32" (Str, Int, Int) -> Unit, Writes, "Stores the low 32 bits at such an index.";
    StringGet64 "string.get64" (Str, Int) -> I64, Reads, "As `string.get32`, for 64-bit integers.";
    StringSet64 "string.set64" (Str, Int, I64) -> Unit, Writes, "Stores at such an index.";

    ExceptionIdentity "exception.identity" (Exn) -> A, Pure,
        "The pair of a number and a name whose address tells its constructor from all others.";

    ParAsk "par.ask" (A) -> B, Io, "The accelerator's reply to a request, or the immediate 0 if there is none.";
    ParDefer "par.defer" (A) -> Unit, Io,
        "With an accelerator, has a function of unit called before the next effect, or edge of a handler.";
    ParSettle "par.settle" (Unit) -> Unit, Io, "Calls those functions now.";
}

impl Primitive {
    /// Whether an engine may give an implicit thunk as its result, for the caller to evaluate.
    pub fn may_give_thunk(self) -> bool {
        matches!(self, Self::ValueField | Self::ParAsk)
    }
}

/// What `value.kind` tells apart, for libraries that compare, hash or print any value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// An `int` or narrower integer, unit (0), a truth value (0 or 1), or a data constructor
    /// without fields, numbered from 0 among its type's constructors without fields.
    Immediate = 0,
    /// A tuple (tag 0), or a data constructor with fields, tagged from 0 among those with fields.
    Block = 1,
    /// An array.
    Array = 2,
    /// A string.
    String = 3,
    /// A float.
    Float = 4,
    /// A 64-bit integer.
    I64 = 5,
    /// A function.
    Function = 6,
    /// A delayed expression.
    Lazy = 7,
    /// An exception. Declarations are numbered in the order in which they are initialised.
    Exception = 8,
}

/// The ways in which a running program can go wrong, numbered as the fault hook receives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// The primitive `fail`.
    Explicit = 0,
    /// An integer was divided by zero.
    DivisionByZero = 1,
    /// An index or a range lay outside its string or array.
    OutOfBounds = 2,
    /// The length for a new string or array was negative or too large.
    InvalidLength = 3,
    /// No arm matched.
    MatchFailure = 4,
    /// Calls nested too deeply.
    StackOverflow = 5,
    /// A lazy value needed itself.
    Loop = 6,
    /// A definition was read before it had been computed.
    Uninitialised = 7,
}

impl Fault {
    /// The message, unless `fail` gave one.
    pub fn message(self) -> &'static str {
        match self {
            Self::Explicit => "failure",
            Self::DivisionByZero => "division by zero",
            Self::OutOfBounds => "index out of bounds",
            Self::InvalidLength => "invalid length",
            Self::MatchFailure => "no pattern matches this value",
            Self::StackOverflow => "stack overflow",
            Self::Loop => "a value depends on itself",
            Self::Uninitialised => "a value is used before it is defined",
        }
    }
}
