//! The run-time system, assembled from the text in `runtime/`.
//!
//! That text is plain WAT with two conveniences. A word in capitals is a constant from
//! [`layout`](crate::layout) or from the program's image. A function whose name ends in `!` is
//! inlined where the run-time system calls it; it must set its locals before it reads them.

use std::convert::Infallible;

use rustc_hash::FxHashMap;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BlockType, Function, GlobalSection, GlobalType, ImportSection, Instruction, ValType,
};
use wasmparser::{FunctionBody, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

use crate::layout::CONSTANTS;
use crate::link::{Indices, Signature, Symbol};

/// Imports must come first.
const SOURCES: [&str; 11] = [
    include_str!("../runtime/io.wat"),
    include_str!("../runtime/start.wat"),
    include_str!("../runtime/pages.wat"),
    include_str!("../runtime/allocate.wat"),
    include_str!("../runtime/barrier.wat"),
    include_str!("../runtime/collect.wat"),
    include_str!("../runtime/apply.wat"),
    include_str!("../runtime/sequences.wat"),
    include_str!("../runtime/embed.wat"),
    include_str!("../runtime/offload.wat"),
    include_str!("../runtime/backtrace.wat"),
];

const WELL_FORMED: &str = "the run-time system is well formed";

/// The run-time system as a module of its own.
pub(crate) fn assemble(program_constants: &[(&str, i64)]) -> Vec<u8> {
    let constants: FxHashMap<_, _> = CONSTANTS.iter().chain(program_constants).copied().collect();
    let mut text = String::new();
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ')' | '=');
    for piece in SOURCES.iter().flat_map(|source| source.split_inclusive(is_separator)) {
        let word = piece.trim_end_matches(is_separator);
        match constants.get(word) {
            Some(value) => text.extend([&value.to_string(), &piece[word.len()..]]),
            None => text.push_str(piece),
        }
    }
    wat::parse_str(text).unwrap_or_else(|error| panic!("{WELL_FORMED}, but: {error}"))
}

/// The parts of the assembled module, from which a program takes those that it needs.
#[derive(Default)]
pub(crate) struct Runtime<'a> {
    types: Vec<Signature>,
    imports: Vec<(&'a str, &'a str)>,
    /// The type of each function, imports first.
    function_types: Vec<u32>,
    function_names: FxHashMap<u32, &'a str>,
    functions: FxHashMap<&'a str, u32>,
    bodies: Vec<FunctionBody<'a>>,
    global_names: FxHashMap<&'a str, u32>,
    pub(crate) globals: GlobalSection,
    pub(crate) global_types: Vec<GlobalType>,
}

impl<'a> Runtime<'a> {
    pub(crate) fn new(module: &'a [u8]) -> Self {
        let mut runtime = Self::default();
        for payload in Parser::new(0).parse_all(module) {
            runtime.read(payload.expect(WELL_FORMED)).expect(WELL_FORMED);
        }
        runtime
    }

    fn read(&mut self, payload: Payload<'a>) -> Result<(), reencode::Error> {
        let mut same = reencode::RoundtripReencoder;
        match payload {
            Payload::TypeSection(types) => {
                for ty in types.into_iter_err_on_gc_types() {
                    let ty = same.func_type(ty?)?;
                    self.types.push((ty.params().to_vec(), ty.results().to_vec()));
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let import = import?;
                    let TypeRef::Func(ty) = import.ty else { unreachable!("{WELL_FORMED}") };
                    self.imports.push((import.module, import.name));
                    self.function_types.push(ty);
                }
            }
            Payload::FunctionSection(types) => {
                for ty in types {
                    self.function_types.push(ty?);
                }
            }
            Payload::GlobalSection(globals) => {
                for global in globals.clone() {
                    self.global_types.push(same.global_type(global?.ty)?);
                }
                same.parse_global_section(&mut self.globals, globals)?;
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(names) = section.as_known() else { return Ok(()) };
                for names in names {
                    self.read_names(names?)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_names(&mut self, names: Name<'a>) -> wasmparser::Result<()> {
        match names {
            Name::Function(names) => {
                for naming in names {
                    let naming = naming?;
                    self.function_names.insert(naming.index, naming.name);
                    self.functions.insert(naming.name.trim_end_matches('!'), naming.index);
                }
            }
            Name::Global(names) => {
                for naming in names {
                    let naming = naming?;
                    self.global_names.insert(naming.name, naming.index);
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn function(&self, name: &str) -> Symbol {
        Symbol::Runtime(self.functions[name])
    }

    pub(crate) fn function_name(&self, function: u32) -> &str {
        self.function_names[&function].trim_end_matches('!')
    }

    pub(crate) fn global(&self, name: &str) -> u32 {
        self.global_names[name]
    }

    /// Every function, with its name.
    pub(crate) fn routines(&self) -> impl Iterator<Item = (u32, &str)> {
        (0..self.function_types.len() as u32).map(|id| (id, self.function_name(id)))
    }

    /// The names of the globals, in order.
    pub(crate) fn global_names(&self) -> Vec<(u32, &str)> {
        let mut names: Vec<_> = self.global_names.iter().map(|(&name, &i)| (i, name)).collect();
        names.sort_unstable();
        names
    }

    pub(crate) fn signature(&self, function: u32) -> &Signature {
        &self.types[self.function_types[function as usize] as usize]
    }

    /// Imports keep their indices, so this comes before any other function is numbered.
    pub(crate) fn imports(&self, indices: &mut Indices) -> ImportSection {
        let mut section = ImportSection::new();
        for (function, &(module, name)) in (0..).zip(&self.imports) {
            indices.function(Symbol::Runtime(function));
            let ty = indices.ty(self.signature(function).clone());
            section.import(module, name, wasm_encoder::EntityType::Function(ty));
        }
        section
    }

    /// A function's code, renumbered for the program's module.
    pub(crate) fn body(&self, function: u32, indices: &mut Indices) -> Function {
        let parameters = self.signature(function).0.clone();
        let count = parameters.len();
        let mut copier = Copier { runtime: self, indices, locals: parameters, code: Vec::new() };
        copier.copy(function, 0).expect(WELL_FORMED);
        let mut body = Function::new_with_locals_types(copier.locals.split_off(count));
        for instruction in &copier.code {
            body.instruction(instruction);
        }
        body
    }
}

struct Copier<'r, 'a> {
    runtime: &'r Runtime<'a>,
    indices: &'r mut Indices,
    locals: Vec<ValType>,
    code: Vec<Instruction<'a>>,
}

impl Copier<'_, '_> {
    /// Copies the code of a function whose parameters are the last locals, from `base` on.
    fn copy(&mut self, function: u32, base: u32) -> Result<(), reencode::Error> {
        let body = &self.runtime.bodies[function as usize - self.runtime.imports.len()];
        for group in body.get_locals_reader()? {
            let (count, ty) = group?;
            let ty = self.val_type(ty)?;
            self.locals.extend(std::iter::repeat_n(ty, count as usize));
        }
        let mut depth = 0_u32;
        for operator in body.get_operators_reader()? {
            let operator = operator?;
            match operator {
                Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => depth += 1,
                Operator::End => depth = depth.saturating_sub(1),
                _ => {}
            }
            let instruction = match operator {
                Operator::LocalGet { local_index } => Instruction::LocalGet(base + local_index),
                Operator::LocalSet { local_index } => Instruction::LocalSet(base + local_index),
                Operator::LocalTee { local_index } => Instruction::LocalTee(base + local_index),
                Operator::Return => Instruction::Br(depth),
                Operator::Call { function_index: callee }
                    if self.runtime.function_names[&callee].ends_with('!') =>
                {
                    self.inline(callee)?;
                    continue;
                }
                other => self.instruction(other)?,
            };
            self.code.push(instruction);
        }
        Ok(())
    }

    fn inline(&mut self, function: u32) -> Result<(), reencode::Error> {
        let (parameters, results) = self.runtime.signature(function);
        let base = self.locals.len() as u32;
        self.locals.extend(parameters);
        self.code.extend((base..self.locals.len() as u32).rev().map(Instruction::LocalSet));
        // The `end` of the callee's body closes this block.
        let ty = results.first().map_or(BlockType::Empty, |&ty| BlockType::Result(ty));
        self.code.push(Instruction::Block(ty));
        self.copy(function, base)
    }
}

impl Reencode for Copier<'_, '_> {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(self.indices.function(Symbol::Runtime(function)))
    }

    fn type_index(&mut self, ty: u32) -> Result<u32, reencode::Error> {
        Ok(self.indices.ty(self.runtime.types[ty as usize].clone()))
    }
}
