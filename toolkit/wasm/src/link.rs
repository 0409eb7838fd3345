//! Builds the module from the functions that its entry point reaches, and no others.

use frontdoor_core::ir::{Op, Program, Statement, Tail};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wasm_encoder::{
    BranchHints, CodeSection, ConstExpr, DataSection, ElementSection, Elements, ExportKind,
    ExportSection, FunctionSection, MemorySection, MemoryType, Module, NameMap, NameSection,
    RefType, TableSection, TableType, TypeSection, ValType,
};

use crate::Options;
use crate::function::{Body, Context, code_of};
use crate::image::{Entry, Image};
use crate::layout::{MAX_PAGES, PAGE_BYTES, STATICS};
use crate::runtime::{self, Runtime};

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
    /// The function at each index of the table.
    elements: Vec<u32>,
}

pub(crate) fn link(program: &Program, options: &Options) -> Vec<u8> {
    let (mut image, table) = Image::new(program, widest_call(program));
    image.constants.push(("STRESS", options.collect_always.into()));
    let assembled = runtime::assemble(&image.constants);
    let runtime = &Runtime::new(&assembled);
    let mut context =
        Context { program, runtime, image: &image, table, indices: Indices::default() };
    let imports = runtime.imports(&mut context.indices);
    let start = context.routine("start");
    let functions = compile_from(start, &mut context);

    let mut types = TypeSection::new();
    for (parameters, results) in context.indices.types {
        types.ty().function(parameters, results);
    }
    let mut exports = ExportSection::new();
    exports.export("_start", ExportKind::Func, start).export("memory", ExportKind::Memory, 0);
    for name in ["stack_budget", "exhausted"] {
        exports.export(name, ExportKind::Global, runtime.global(name));
    }
    let size = functions.elements.len() as u64;
    let table = TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: size,
        maximum: Some(size),
        shared: false,
    };
    let memory = MemoryType {
        minimum: image.stack.div_ceil(PAGE_BYTES).into(),
        maximum: Some(MAX_PAGES.into()),
        memory64: false,
        shared: false,
        page_size_log2: None,
    };
    let elements = Elements::Functions(functions.elements.into());
    let statics = ConstExpr::i32_const(STATICS.cast_signed());

    let mut module = Module::new();
    module
        .section(&types)
        .section(&imports)
        .section(&functions.types)
        .section(TableSection::new().table(table))
        .section(MemorySection::new().memory(memory))
        .section(&runtime.globals)
        .section(&exports)
        .section(ElementSection::new().active(None, &ConstExpr::i32_const(0), elements))
        .section(&functions.hints)
        .section(&functions.code)
        .section(DataSection::new().active(0, &statics, image.data.iter().copied()))
        .section(&names(&functions.names, runtime));
    module.finish()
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
                (context.runtime.signature(id).clone(), Body { function, hints: Vec::new() })
            }
        };
        functions.types.function(context.indices.ty(signature));
        functions.code.function(&body.function);
        functions.names.append(index, &name(symbol, context));
        if !body.hints.is_empty() {
            functions.hints.function_hints(index, body.hints);
        }
    }
    // Nothing calls the entry of an arity that no closure has, so any function can fill it.
    let element = |entry: &Option<Entry>| {
        entry.map_or(first, |entry| context.indices.function(Symbol::Code(entry)))
    };
    functions.elements = context.table.entries.iter().map(element).collect();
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
fn widest_call(program: &Program) -> usize {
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
