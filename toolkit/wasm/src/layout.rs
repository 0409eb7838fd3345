//! Where things are: in a word, in an object, and in linear memory.
//!
//! The run-time system reads these constants by name, so that each is defined once.

use frontdoor_core::Backtrace;
use frontdoor_surface::{Fault, ValueKind};

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident: $ty:ty = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: $ty = $value;)*

        /// Every constant, with its name.
        pub(crate) const CONSTANTS: &[(&str, i64)] = &[$((stringify!($name), $name as i64),)*];
    };
}

constants! {
    /// The result of a call that raised. It is neither an immediate nor a pointer.
    RAISED: i64 = -1;

    // Offsets from a pointer, which is one less than its object's address.
    /// The low half of the header, which is the object's shape: its kind, then its tag.
    HEADER: u32 = 1;
    /// The high half of the header: the number of fields, or of bytes in a raw object.
    LENGTH: u32 = HEADER + 4;
    FIELDS: u32 = HEADER + 8;
    /// The table index of a closure's or thunk's code is the high half of its first field.
    CODE: u32 = FIELDS + 4;
    CAPTURES: u32 = FIELDS + 8;

    // Shapes. They are even, which tells a header from a forwarding pointer.
    /// Marks an object that holds no words.
    RAW: u32 = 2;
    KIND_SHIFT: u32 = 4;
    TAG_SHIFT: u32 = 8;
    BLOCK: u32 = kind(ValueKind::Block);
    ARRAY: u32 = kind(ValueKind::Array);
    STRING: u32 = kind(ValueKind::String) | RAW;
    FLOAT: u32 = kind(ValueKind::Float) | RAW;
    I64: u32 = kind(ValueKind::I64) | RAW;
    CLOSURE: u32 = kind(ValueKind::Function);
    PARTIAL: u32 = CLOSURE;
    LAZY: u32 = kind(ValueKind::Lazy);
    EXCEPTION: u32 = kind(ValueKind::Exception);
    THUNK: u32 = 15 << KIND_SHIFT;
    /// Marks a block with a mutable field, in a module that is made for an accelerator.
    MUTABLE: u32 = 1 << 31;
    // The tags of thunks and lazy values.
    RUNNING: u32 = 1 << TAG_SHIFT;
    DONE: u32 = 2 << TAG_SHIFT;
    FAILED: u32 = 4 << TAG_SHIFT;
    INDIRECTION: u32 = THUNK | DONE;

    PAGE_BITS: u32 = 16;
    PAGE_BYTES: u32 = 1 << PAGE_BITS;
    /// Without the last page of the address space, no sum of an address and a small size wraps.
    MAX_PAGES: u32 = (1 << 16) - 1;
    MAX_SMALL_BYTES: u32 = PAGE_BYTES / 2;
    MAX_OBJECT_BYTES: u32 = 1 << 31;
    NURSERY_PAGES: u32 = 64;
    MIN_MAJOR_PAGES: u32 = 96;
    /// Once a collection has made more pages old than the first of these, the next so many take the
    /// captures of an embedded program's running thunks.
    PRESSING_PAGES: u32 = NURSERY_PAGES / 4;
    SHEDDINGS: u32 = 64;

    // The states of a page.
    /// Not the collector's concern.
    FIXED: u32 = 0;
    YOUNG: u32 = 1;
    /// Its objects have survived a collection.
    AGED: u32 = 2;
    YOUNG_AGED: u32 = YOUNG | AGED;
    OLD: u32 = AGED;
    LARGE: u32 = 4;
    CONDEMNED: u32 = 8;
    FREE: u32 = 16;

    // The header of a run of pages.
    RUN_NEXT: u32 = 0;
    RUN_PENDING: u32 = 4;
    RUN_PAGES: u32 = 8;
    /// The address after its last object.
    RUN_FILLED: u32 = 12;
    /// The address of its first object that the collector has not scanned.
    RUN_SCANNED: u32 = 16;
    RUN_HEADER: u32 = 24;

    // Low memory, after the table of page states.
    BUFFER: u32 = PAGE_BYTES;
    BUFFER_BYTES: u32 = PAGE_BYTES - 16 - 2 * TRAIL_BYTES;
    IO_VECTOR: u32 = BUFFER + BUFFER_BYTES;
    IO_COUNT: u32 = IO_VECTOR + 8;
    /// The frames that the latest exception has left: for each a point, and how often it came in a row.
    TRAIL: u32 = IO_COUNT + 8;
    /// The last entry only shows that there were more.
    TRAIL_BYTES: u32 = 8 * (Backtrace::MAX_FRAMES as u32 + 2);
    /// The same, as it was when the program failed.
    LAST_TRAIL: u32 = TRAIL + TRAIL_BYTES;
    STATICS: u32 = BUFFER + PAGE_BYTES;

    // What all parts of an embedded program share, which comes before the first one's statics.
    /// Bytes that are all zero, until the host wants the program to stop.
    POLLS: u32 = STATICS;
    POLL_BYTES: u32 = 256;
    /// The most arguments in a call, since the table has an entry set aside for each arity.
    MAX_PART_ARITY: u32 = 1024;
    PART_SURPLUS: u32 = POLLS + POLL_BYTES;
    PART_STATICS: u32 = PART_SURPLUS + 8 * (MAX_PART_ARITY + 1);
    /// Room beyond the budget for a frame of any part that may come.
    PART_STACK_SLACK: u32 = 1 << 26;

    /// What a frame is taken to cost on the engine's stack, besides its locals.
    FRAME_BYTES: u32 = 64;
    /// The same for a frame of the run-time system, with the locals of all that it inlines.
    ROUTINE_FRAME_BYTES: u32 = 256;
    /// With the reserve, this fits in the stack of just under a megabyte that V8 allows itself.
    DEFAULT_STACK_BUDGET: u32 = 750_000;
    MIN_RESERVE: u32 = 32_768;
    /// How far the run-time system may go beyond the budget, where compiled code can move to a new stack.
    SEGMENT_OVERDRAFT: u32 = 65_536;

    /// The table index of the program's fault function. Those from 1 on are taken by arities.
    FAULT_CODE: u32 = 0;
    STACK_OVERFLOW: u32 = Fault::StackOverflow as u32;
    LOOP: u32 = Fault::Loop as u32;

    ERRNO_AGAIN: u32 = 6;
    EXHAUSTED_STATUS: u32 = 2;
    /// What a shell reports for a process that a closed pipe has killed.
    BROKEN_PIPE_STATUS: u32 = 141;
}

const fn kind(kind: ValueKind) -> u32 {
    (kind as u32) << KIND_SHIFT
}

/// The word for an immediate.
pub(crate) fn immediate(value: i64) -> i64 {
    value << 1
}

/// The first word of an object.
pub(crate) fn header(shape: u32, length: usize) -> i64 {
    (length as i64) << 32 | i64::from(shape)
}
