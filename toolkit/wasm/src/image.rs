//! What a module holds before it starts: its static objects, and its table of code.

use frontdoor_core::ir::{Atom, FunctionId, GlobalId, Program, Shape, Static};
use rustc_hash::FxHashMap;

use crate::layout::{self, HEADER, MAX_PART_ARITY, STATICS, TAG_SHIFT, header, immediate};

const NO_MEMORY: &str = "error: the program ran out of memory\n";
const NO_STACK: &str = "error: the stack overflowed while an overflow was being handled\n";

/// How a module stands to others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// It is the whole program.
    Alone,
    /// It exports all that later parts need.
    First,
    /// It imports that, and has been given room from this address and this table index on.
    Later { statics: u32, table: u32 },
}

/// What an entry of the table runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    /// A function, given exactly its inputs.
    Direct(FunctionId),
    /// A function with no use for its closure, given that all the same.
    DropClosure(FunctionId),
    /// Any closure of this arity, with arguments from the shadow stack.
    Enter(usize),
    /// Any function value whose arity is not this number of arguments.
    Mismatch(usize),
}

/// The table through which closures and thunks are called.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) entries: Vec<Option<Entry>>,
    indices: FxHashMap<Entry, u32>,
    /// The entries that the linker has not been told of.
    pub(crate) added: Vec<Entry>,
    /// How many entries of earlier parts come between those for arities and the rest.
    pub(crate) gap: u32,
    /// The first of an accelerator's two entries, if the module is made for one.
    pub(crate) ask: Option<u32>,
    /// Whether a function that finds the stack spent asks the host for another.
    pub(crate) deepens: bool,
}

impl Table {
    /// Sets aside the indices that the run-time system relies on.
    fn new(program: &Program, max_arity: usize, placement: Placement) -> Self {
        let mut table = Self::default();
        assert_eq!(table.index(Entry::Direct(program.fault)), layout::FAULT_CODE);
        table.entries.resize(max_arity + 1, None);
        if let Placement::Later { table: first, .. } = placement {
            table.gap = first - table.entries.len() as u32;
        }
        table
    }

    pub(crate) fn index(&mut self, entry: Entry) -> u32 {
        *self.indices.entry(entry).or_insert_with(|| {
            self.entries.push(Some(entry));
            self.added.push(entry);
            self.entries.len() as u32 - 1 + self.gap
        })
    }

    /// The words that come before the slots of an object: its header, then any code.
    pub(crate) fn prefix(&mut self, program: &Program, shape: Shape, slots: usize) -> Vec<i64> {
        let (shape, code) = match shape {
            Shape::Block { tag, mutable: true } if self.ask.is_some() => {
                (layout::BLOCK | layout::MUTABLE | tag << TAG_SHIFT, None)
            }
            Shape::Block { tag, .. } => (layout::BLOCK | tag << TAG_SHIFT, None),
            Shape::Array => (layout::ARRAY, None),
            Shape::Exception => (layout::EXCEPTION, None),
            Shape::Thunk(code) => (layout::THUNK, Some(code)),
            Shape::Lazy(code) => (layout::LAZY, Some(code)),
            Shape::Closure(code) => {
                let arity = program[code].parameters.len();
                self.entries[arity] = Some(Entry::Enter(arity));
                self.added.push(Entry::Enter(arity));
                (closure_shape(arity), Some(code))
            }
        };
        let Some(code) = code else { return vec![header(shape, slots)] };
        let index = self.index(match program[code].closure {
            Some(_) => Entry::Direct(code),
            None => Entry::DropClosure(code),
        });
        vec![header(shape, slots + 1), i64::from(index) << 32]
    }
}

pub(crate) fn closure_shape(arity: usize) -> u32 {
    layout::CLOSURE | (arity as u32) << TAG_SHIFT
}

/// The start of linear memory. After the static objects come the arguments that a call has no
/// parameters for, then the globals, then the shadow stack.
pub(crate) struct Image {
    pub(crate) placement: Placement,
    pub(crate) base: u32,
    /// The bytes at `base`.
    pub(crate) data: Vec<u8>,
    /// The word for each static object.
    pub(crate) words: Vec<i64>,
    pub(crate) surplus: u32,
    pub(crate) roots: u32,
    pub(crate) stack: u32,
    /// The constants of the run-time system that depend on the program.
    pub(crate) constants: Vec<(&'static str, i64)>,
}

impl Image {
    /// `widest` is the most arguments that any function takes or any call gives.
    pub(crate) fn new(program: &Program, widest: usize, placement: Placement) -> (Self, Table) {
        let (base, max_arity) = match placement {
            Placement::Alone => (STATICS, widest),
            Placement::First => (layout::PART_STATICS, MAX_PART_ARITY as usize),
            Placement::Later { statics, .. } => (statics, MAX_PART_ARITY as usize),
        };
        let mut table = Table::new(program, max_arity, placement);
        let data = [NO_MEMORY, NO_STACK].concat().into_bytes();
        let (words, constants) = (Vec::new(), Vec::new());
        let mut image =
            Self { placement, base, data, words, surplus: 0, roots: 0, stack: 0, constants };
        for object in &program.statics {
            match *object {
                Static::I64(value) if program.small_integers && immediate(value) >> 1 == value => {
                    image.words.push(immediate(value));
                }
                _ => {
                    let pointer = image.align() - HEADER;
                    image.words.push(pointer.into());
                    image.add(program, &mut table, object);
                }
            }
        }
        image.surplus = image.align();
        image.roots = image.surplus + 8 * (widest as u32 + 1);
        image.stack = image.roots + 8 * program.globals.len() as u32;

        // The budget is checked on entry, so the last frame and the run-time system go beyond it.
        let frame = program.functions.iter().map(|function| function.variables.len()).max();
        let mut slack = 16 * (frame.unwrap_or(0) + widest) + 4096;
        if placement != Placement::Alone {
            image.surplus = layout::PART_SURPLUS;
            slack += layout::PART_STACK_SLACK as usize;
        }
        image.constants = vec![
            ("EMBEDDED", (placement != Placement::Alone).into()),
            ("NO_MEMORY", base.into()),
            ("NO_MEMORY_LENGTH", NO_MEMORY.len() as i64),
            ("NO_STACK", i64::from(base) + NO_MEMORY.len() as i64),
            ("NO_STACK_LENGTH", NO_STACK.len() as i64),
            ("ROOTS", image.roots.into()),
            ("STACK", image.stack.into()),
            ("STACK_SLACK", slack as i64),
            ("MAIN_CODE", table.index(Entry::Direct(program.main)).into()),
        ];
        (image, table)
    }

    fn add(&mut self, program: &Program, table: &mut Table, object: &Static) {
        let words = match object {
            Static::String(bytes) => vec![header(layout::STRING, bytes.len())],
            Static::Float(bits) => vec![header(layout::FLOAT, 8), bits.cast_signed()],
            Static::I64(value) => vec![header(layout::I64, 8), *value],
            Static::Object(shape, slots) => {
                let mut words = table.prefix(program, *shape, slots.len());
                words.extend(slots.iter().map(|&slot| self.constant(slot)));
                words
            }
        };
        self.data.extend(words.into_iter().flat_map(i64::to_le_bytes));
        if let Static::String(bytes) = object {
            self.data.extend(bytes);
        }
    }

    /// Pads the data to a whole word, and gives the address after it.
    fn align(&mut self) -> u32 {
        self.data.resize(self.data.len().next_multiple_of(8), 0);
        self.base + self.data.len() as u32
    }

    /// The bits of an atom that is not a variable.
    pub(crate) fn constant(&self, atom: Atom) -> i64 {
        match atom {
            Atom::Int(value) => immediate(value),
            Atom::Static(id) => self.words[id.index()],
            Atom::F64(bits) => bits.cast_signed(),
            Atom::I64(value) => value,
            Atom::Hole => 0,
            Atom::Var(_) => unreachable!("a variable is not a constant"),
        }
    }

    pub(crate) fn global(&self, id: GlobalId) -> u32 {
        self.roots + 8 * id.0
    }
}
