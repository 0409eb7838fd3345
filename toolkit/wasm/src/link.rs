//! Builds the module from the functions that its entry point reaches, and no others.

use std::ops::Range;

use frontdoor_core::ir::{FunctionId, Op, Program, Site, Statement, Tail};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wasm_encoder::{
    BranchHints, CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType,
    ExportKind, ExportSection, FunctionSection, ImportSection, MemorySection, MemoryType, Module,
    NameMap, NameSection, RefType, TableSection, TableType, TypeSection, ValType,
};

use crate::Options;
use crate::backtrace::{self, Points};
use crate::function::{Body, Context, code_of};
use crate::image::{Entry, Image, Placement, Table};
use crate::layout::{MAX_PAGES, MAX_PART_ARITY, PAGE_BYTES, SEGMENT_OVERDRAFT};
use crate::offload::{Accelerated, Map};
use crate::runtime::{self, Runtime};

/// The module that later parts import from.
pub(crate) const FIRST_PART: &str = "first";
/// What the names of the run-time system's functions start with, there.
pub(crate) const ROUTINE_PREFIX: &str = "rt.";

/// A module, and what its host needs to know of it.
pub(crate) struct Linked {
    pub(crate) bytes: Vec<u8>,
    /// The table index of its `main`.
    pub(crate) main: u32,
    /// The addresses of its globals.
    pub(crate) roots: Range<u32>,
    /// The table index after its last.
    pub(crate) table_end: u32,
    /// The function in each of its entries.
    code: Vec<Option<FunctionId>>,
    /// For each function that it defines, the offsets at which its code starts to come from a place.
    pub(crate) sites: Vec<Vec<(u32, Option<Site>)>>,
}

/// A function's parameters and results.
pub(crate) type Signature = (Vec<ValType>, Vec<ValType>);

/// A function that the module may need.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    /// By its index in the run-time system.
    Runtime(u32),
    Code(Entry),
}

/// Numbers types and functions as they are first mentioned.
#[derive(Default)]
pub(crate) struct Indices {
    types: IndexSet<Signature, FxBuildHasher>,
    functions: IndexSet<Symbol, FxBuildHasher>,
}

impl Indices {
    pub(crate) fn ty(&mut self, signature: Signature) -> u32 {
        self.types.insert_full(signature).0 as u32
    }

    pub(crate) fn function(&mut self, symbol: Symbol) -> u32 {
        self.functions.insert_full(symbol).0 as u32
    }
}

/// The sections that have a row for each function.
#[derive(Default)]
struct Functions {
    types: FunctionSection,
    hints: BranchHints,
    code: CodeSection,
    names: NameMap,
    sites: Vec<Vec<(u32, Option<Site>)>>,
}

pub(crate) fn link(program: &Program, options: &Options, placement: Placement) -> Linked {
    let (image, table) = Image::new(program, widest_call(program), placement);
    assemble(program, options, image, table)
}

pub(crate) fn link_deepening(program: &Program, options: &Options) -> Linked {
    let (image, mut table) = Image::new(program, widest_call(program), Placement::Alone);
    table.deepens = true;
    assemble(program, options, image, table)
}

pub(crate) fn link_accelerated(program: &Program, options: &Options) -> Accelerated {
    let (image, mut table) = Image::new(program, widest_call(program), Placement::Alone);
    let (ask, statics) = (table.entries.len() as u32, image.words.clone());
    table.entries.extend([None, None]);
    table.ask = Some(ask);
    let Linked { bytes, roots, code, .. } = assemble(program, options, image, table);
    let map =
        Map { ask, code, statics, roots: roots.start, packs_integers: program.small_integers };
    Accelerated { bytes, map: map.into() }
}

fn assemble(program: &Program, options: &Options, mut image: Image, table: Table) -> Linked {
    let placement = image.placement;
    image.constants.push(("ASK_CODE", table.ask.unwrap_or(0).into()));
    image.constants.push(("STRESS", options.collect_always.into()));
    let overdraft = if table.deepens { i64::from(SEGMENT_OVERDRAFT) } else { 0 };
    image.constants.push(("STACK_FLOOR", -overdraft << 32));
    let assembled = runtime::assemble(&image.constants);
    let runtime = &Runtime::new(&assembled);
    let (indices, points) = (Indices::default(), Points::default());
    let mut context = Context { program, runtime, image: &image, table, indices, points };
    let is_later = matches!(placement, Placement::Later { .. });
    let imports = match is_later {
        true => imports_of_first(runtime, &mut context.indices),
        false => runtime.imports(&mut context.indices),
    };
    let first = context.indices.functions.len() as u32;
    let exports = exports(&mut context);
    let functions = compile_from(first, &mut context);
    let main = context.table.index(Entry::Direct(program.main));
    let table_end = context.table.entries.len() as u32 + context.table.gap;
    let elements = elements(&context.table, &mut context.indices);

    let mut types = TypeSection::new();
    for (parameters, results) in context.indices.types {
        types.ty().function(parameters, results);
    }
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions.types);
    if !is_later {
        let is_fixed = placement == Placement::Alone && !context.table.deepens;
        let maximum = is_fixed.then_some(table_end);
        module
            .section(TableSection::new().table(table_type(table_end, maximum)))
            .section(MemorySection::new().memory(memory_type(image.stack.div_ceil(PAGE_BYTES))))
            .section(&runtime.globals);
    }
    let statics = ConstExpr::i32_const(image.base.cast_signed());
    module
        .section(&exports)
        .section(&elements)
        .section(&functions.hints)
        .section(&functions.code)
        .section(DataSection::new().active(0, &statics, image.data.iter().copied()))
        .section(&names(&functions.names, runtime));
    if let Some(inlined) = &program.inlined {
        module.section(&context.points.section(inlined));
    }
    let function = |entry: &Option<Entry>| match *entry {
        Some(Entry::Direct(id) | Entry::DropClosure(id)) => Some(id),
        _ => None,
    };
    let code = context.table.entries.iter().map(function).collect();
    let (roots, sites) = (image.roots..image.stack, functions.sites);
    Linked { bytes: module.finish(), main, roots, table_end, code, sites }
}

/// How much memory a later part needs.
pub(crate) fn image_bytes(program: &Program) -> u32 {
    let placement = Placement::Later { statics: 0, table: MAX_PART_ARITY + 1 };
    Image::new(program, widest_call(program), placement).0.stack
}

fn table_type(minimum: u32, maximum: Option<u32>) -> TableType {
    TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: minimum.into(),
        maximum: maximum.map(u64::from),
        shared: false,
    }
}

fn memory_type(pages: u32) -> MemoryType {
    MemoryType {
        minimum: pages.into(),
        maximum: Some(MAX_PAGES.into()),
        memory64: false,
        shared: false,
        page_size_log2: None,
    }
}

/// Functions and globals keep the indices that they have in the run-time system.
fn imports_of_first(runtime: &Runtime, indices: &mut Indices) -> ImportSection {
    let mut section = ImportSection::new();
    for (id, name) in runtime.routines() {
        indices.function(Symbol::Runtime(id));
        let ty = EntityType::Function(indices.ty(runtime.signature(id).clone()));
        section.import(FIRST_PART, &format!("{ROUTINE_PREFIX}{name}"), ty);
    }
    for (id, name) in runtime.global_names() {
        section.import(FIRST_PART, name, runtime.global_types[id as usize]);
    }
    section.import(FIRST_PART, "table", table_type(0, None));
    section.import(FIRST_PART, "memory", memory_type(0));
    section
}

fn exports(context: &mut Context) -> ExportSection {
    let (runtime, mut section) = (context.runtime, ExportSection::new());
    let mut globals =
        ["stack_budget", "heap_budget", "exhausted"].map(|it| (runtime.global(it), it)).to_vec();
    match context.image.placement {
        Placement::Alone => {
            section.export("_start", ExportKind::Func, context.routine("start"));
            section.export("_flush", ExportKind::Func, context.routine("flush"));
        }
        Placement::First => {
            for (_, name) in runtime.routines() {
                let function = context.routine(name);
                section.export(&format!("{ROUTINE_PREFIX}{name}"), ExportKind::Func, function);
            }
            section.export("table", ExportKind::Table, 0);
            globals = runtime.global_names();
        }
        Placement::Later { .. } => {}
    }
    if context.table.ask.is_some() {
        section.export("table", ExportKind::Table, 0);
        globals.push((runtime.global("site"), "site"));
    }
    if context.table.deepens {
        section.export("table", ExportKind::Table, 0);
        section.export("overflow", ExportKind::Func, context.routine("overflow"));
        globals.extend(["stack_segment", "new_stack"].map(|it| (runtime.global(it), it)));
    }
    if context.program.inlined.is_some() && context.image.placement == Placement::Alone {
        globals.extend(backtrace::REGISTERS.map(|it| (runtime.global(it), it)));
    }
    section.export("memory", ExportKind::Memory, 0);
    for (index, name) in globals {
        section.export(name, ExportKind::Global, index);
    }
    section
}

/// A segment for each stretch of the table that the module fills. It leaves alone the entries of
/// arities that none of its closures has.
fn elements(table: &Table, indices: &mut Indices) -> ElementSection {
    let placed = (0..).zip(&table.entries).filter_map(|(position, entry)| {
        let index = position + if position > MAX_PART_ARITY { table.gap } else { 0 };
        Some((index, indices.function(Symbol::Code((*entry)?))))
    });
    let mut section = ElementSection::new();
    for stretch in Vec::from_iter(placed).chunk_by(|a, b| a.0 + 1 == b.0) {
        let functions = Elements::Functions(stretch.iter().map(|it| it.1).collect());
        section.active(None, &ConstExpr::i32_const(stretch[0].0.cast_signed()), functions);
    }
    section
}

/// Compiles the function with this index, and each that has been or comes to be mentioned after it.
fn compile_from(first: u32, context: &mut Context) -> Functions {
    let mut functions = Functions::default();
    for index in first.. {
        for entry in context.table.added.drain(..) {
            context.indices.function(Symbol::Code(entry));
        }
        let Some(&symbol) = context.indices.functions.get_index(index as usize) else { break };
        let (signature, body) = match symbol {
            Symbol::Code(entry) => code_of(context, entry),
            Symbol::Runtime(id) => {
                let function = context.runtime.body(id, &mut context.indices);
                let body = Body { function, hints: Vec::new(), sites: Vec::new() };
                (context.runtime.signature(id).clone(), body)
            }
        };
        functions.types.function(context.indices.ty(signature));
        functions.code.function(&body.function);
        functions.names.append(index, &name(symbol, context));
        functions.sites.push(body.sites);
        if !body.hints.is_empty() {
            functions.hints.function_hints(index, body.hints);
        }
    }
    functions
}

fn name(symbol: Symbol, context: &Context) -> String {
    match symbol {
        Symbol::Runtime(id) => format!("rt.{}", context.runtime.function_name(id)),
        Symbol::Code(Entry::Direct(id)) => format!("{}@{}", context.program[id].name, id.0),
        Symbol::Code(Entry::DropClosure(id)) => {
            format!("{}@{}.closure", context.program[id].name, id.0)
        }
        Symbol::Code(Entry::Enter(arity)) => format!("rt.enter.{arity}"),
        Symbol::Code(Entry::Mismatch(count)) => format!("rt.apply.{count}"),
    }
}

fn names(functions: &NameMap, runtime: &Runtime) -> NameSection {
    let mut globals = NameMap::new();
    for (index, name) in runtime.global_names() {
        globals.append(index, name);
    }
    let mut names = NameSection::new();
    names.functions(functions);
    names.globals(&globals);
    names
}

/// The most arguments that any function takes or any call gives.
pub(crate) fn widest_call(program: &Program) -> usize {
    let mut widest = program.functions.iter().map(|f| f.inputs().count()).max().unwrap_or(0);
    for function in &program.functions {
        function.body.walk(&mut |block| {
            for statement in &block.statements {
                if let Statement::Let(_, Op::Call(call)) = statement {
                    widest = widest.max(call.arguments.len());
                }
            }
            if let Tail::Call(call) = &block.tail {
                widest = widest.max(call.arguments.len());
            }
        });
    }
    widest
}
