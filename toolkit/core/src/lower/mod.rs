//! From Core to the IR: links a program from its entry, making every evaluation explicit.
//!
//! A definition is lowered only once something that runs has mentioned it.

mod analysis;
mod call;
mod control;
mod data;
mod decision;
mod definition;
mod expr;
mod library;
mod matching;
mod part;
mod reference;
mod report;
mod scope;

use std::borrow::Cow;
use std::sync::Arc;

use frontdoor_surface::{Primitive, Span};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use crate::ir::{self, Atom, Block, Builder, Draft, Function, FunctionId, GlobalId, Locate};
use crate::ir::{Site, Static, Statics, Tail, Var};
use crate::parts::Conventions;
use crate::typed::{self, BinderId, DefinitionId, Global, ModuleId};
use crate::{lazy, specialise};

use analysis::Schedule;
pub(crate) use analysis::{has_lazy_operands, modules as needed_modules};
use data::Layouts;
use definition::Linked;
pub use library::link_library;
pub(crate) use part::link_part;
use report::{Hooks, Reporters};
use scope::{Frame, Local};

/// Links the program that starts at `entry`, without optimising it.
///
/// # Panics
///
/// If a module that the entry needs had errors.
pub fn link(program: &typed::Program, entry: ModuleId, locate: &dyn Locate) -> ir::Program {
    let modules = analysis::modules(program, entry);
    let program = &*rewritten(program, &modules);
    let mut lowerer = Lowerer::new(program, modules, locate, &Conventions::default());
    let initialise = lowerer.whole_program();
    let main = lowerer.define_main(initialise);
    let small_integers = !lowerer.inspects_values;
    lowerer.into_program(main, small_integers)
}

/// The program without classes or transparent types, and with fewer thunks.
fn rewritten<'a>(program: &'a typed::Program, modules: &[ModuleId]) -> Cow<'a, typed::Program> {
    let needs_rewriting = |module| specialise::is_needed(module) || lazy::is_lazy(module);
    if !modules.iter().any(|&id| needs_rewriting(&program[id])) {
        return Cow::Borrowed(program);
    }
    let mut program = specialise::specialise(program, modules);
    lazy::improve(&mut program, modules);
    Cow::Owned(program)
}

struct Lowerer<'a> {
    program: &'a typed::Program,
    locate: &'a dyn Locate,
    schedule: Schedule,
    layouts: Layouts,
    reporters: Reporters,
    hooks: Hooks,

    functions: Vec<Function>,
    globals: Vec<Arc<str>>,
    statics: Statics,
    files: IndexSet<Arc<str>>,
    /// The definitions that are needed, in the order in which they are lowered.
    linked: IndexMap<Global<DefinitionId>, Linked>,
    /// For each definition that could be read too early, whether its turn has come.
    ready_flags: FxHashMap<Global<DefinitionId>, GlobalId>,
    /// The closures that stand for primitives.
    wrappers: FxHashMap<Primitive, Atom>,
    /// The code for each function applied to so many of its arguments.
    partials: FxHashMap<(FunctionId, usize), FunctionId>,
    /// Whether any code asks how a value is represented.
    inspects_values: bool,
    /// Present in a part of a program.
    given: Option<part::Given>,

    /// The definition that is being lowered.
    current: Global<DefinitionId>,
    locals: FxHashMap<BinderId, Local>,
    /// The exceptions whose identities are in variables here.
    identified: Vec<Global<typed::ConstructorId>>,
    /// The functions that are being written, outermost first.
    frames: Vec<Frame>,
}

impl Builder for Lowerer<'_> {
    fn draft(&mut self) -> &mut Draft {
        &mut self.frame().draft
    }
}

impl<'a> Lowerer<'a> {
    fn new(
        program: &'a typed::Program,
        modules: Vec<ModuleId>,
        locate: &'a dyn Locate,
        conventions: &Conventions,
    ) -> Self {
        let schedule = Schedule::new(program, modules);
        let mut statics = Statics::default();
        let mut functions = Vec::new();
        Self {
            program,
            locate,
            layouts: Layouts::new(
                program,
                &schedule.modules,
                &conventions.exceptions,
                &mut statics,
            ),
            reporters: Reporters::reserve(&mut functions),
            hooks: Hooks::default(),
            schedule,
            functions,
            statics,
            globals: Vec::new(),
            files: conventions.files.clone(),
            linked: IndexMap::new(),
            ready_flags: FxHashMap::default(),
            wrappers: FxHashMap::default(),
            partials: FxHashMap::default(),
            inspects_values: false,
            given: None,
            current: Global { module: ModuleId::new(0), id: DefinitionId::new(0) },
            locals: FxHashMap::default(),
            identified: Vec::new(),
            frames: Vec::new(),
        }
    }

    /// Writes the reporters, now that every site is known.
    fn into_program(mut self, main: FunctionId, small_integers: bool) -> ir::Program {
        let fault = self.define_reporters();
        let Self { functions, globals, statics, files, .. } = self;
        let (statics, files) = (statics.table, files.into_iter().collect());
        let inlined = None;
        let program = ir::Program {
            functions,
            globals,
            statics,
            files,
            main,
            fault,
            small_integers,
            inlined,
        };
        crate::debug_verify(&program, "linking");
        program
    }

    fn module(&self) -> &'a typed::Module {
        &self.program[self.current.module]
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("code is written inside a function")
    }

    fn site(&mut self, span: Span) -> Option<Site> {
        let location = self.locate.locate(span);
        if location.library {
            return None;
        }
        let (file, _) = self.files.insert_full(location.file);
        Some(Site::new(file, location.line, location.column))
    }

    fn string(&mut self, text: &str) -> Atom {
        self.statics.share(Static::String(text.into()))
    }

    fn add_global(&mut self, name: Arc<str>) -> GlobalId {
        self.globals.push(name);
        GlobalId::new(self.globals.len() - 1)
    }

    fn reserve_function(&mut self) -> FunctionId {
        reserve(&mut self.functions)
    }

    /// Writes a function that captures nothing and has no site.
    fn define<const N: usize>(
        &mut self,
        id: FunctionId,
        name: &str,
        body: impl FnOnce(&mut Self, [Atom; N]) -> Tail,
    ) {
        self.frames.push(Frame::new(name.into(), None));
        let parameters = self.words(N);
        let body = self.block(|this| body(this, std::array::from_fn(|i| Atom::Var(parameters[i]))));
        self.finish(id, None, parameters, body);
    }

    /// Turns the innermost frame into a function, and gives the variables that it captures.
    fn finish(
        &mut self,
        id: FunctionId,
        site: Option<Site>,
        parameters: Vec<Var>,
        mut body: Block,
    ) -> Vec<BinderId> {
        let Frame { name, draft, closure, captures, prologue, .. } =
            self.frames.pop().expect("a function has been started");
        body.statements.splice(0..0, prologue);
        let variables = draft.variables;
        self.functions[id.index()] = Function { name, site, closure, parameters, variables, body };
        captures.into_iter().collect()
    }
}

fn reserve(functions: &mut Vec<Function>) -> FunctionId {
    functions.push(Function::placeholder());
    FunctionId::new(functions.len() - 1)
}
