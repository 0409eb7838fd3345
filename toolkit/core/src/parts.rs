//! Links a program that grows while it runs, a part at a time.
//!
//! Code has no state, so each compiled part has its own copy of every function that it needs, and
//! is optimised like a whole program. Values are computed once, and pass from part to part.

use std::sync::Arc;

use frontdoor_surface::{Evaluation, Primitive};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::ir::{self, Locate};
use crate::specialise::{self, Choice, Cut, Scope};
use crate::typed::{ConstructorId, DefinitionId, ExprId, ExprKind, Global, Module, ModuleId};
use crate::typed::{Program, Role};
use crate::{lazy, lower, optimise};

/// The name of a value that passes between parts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Symbol(pub(crate) Named);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Named {
    /// A definition, for these dictionaries.
    Copy(Global<DefinitionId>, Choice),
    Use(Global<ExprId>),
    /// The object that an exception is known by.
    Identity(Global<ConstructorId>),
}

impl Symbol {
    /// The value of a definition that takes no dictionaries.
    pub fn definition(id: Global<DefinitionId>) -> Self {
        Self(Named::Copy(id, Choice::new()))
    }

    /// What stands for one mention of a definition, if the host provides anything.
    pub fn mention(id: Global<ExprId>) -> Self {
        Self(Named::Use(id))
    }

    /// The module that it belongs to.
    pub fn module(&self) -> ModuleId {
        match &self.0 {
            Named::Copy(id, _) => id.module,
            Named::Use(id) => id.module,
            Named::Identity(id) => id.module,
        }
    }
}

/// Some code, and the values that it takes and gives.
///
/// Its `main` gives a pair of functions. The first takes a tuple of the imports, initialises the
/// part and gives a tuple of the exports. The second reports an uncaught exception, and exits.
pub struct Part {
    /// The code.
    pub program: ir::Program,
    /// What it takes.
    pub imports: Vec<Symbol>,
    /// What it gives. An interpreted part gives instead one function, from unit to its expression.
    pub exports: Vec<Symbol>,
}

/// What one more module adds to the program.
pub struct Parts {
    /// All that is not there yet, apart from the expression. It starts first.
    pub compiled: Option<Part>,
    /// The expression.
    pub interpreted: Option<Part>,
}

/// A module to add.
#[derive(Clone, Copy)]
pub struct Addition {
    /// The module.
    pub module: ModuleId,
    /// Whether its `run` items are evaluated.
    pub runs: bool,
    /// The definition that is to be interpreted, which nothing mentions. Without one, the module
    /// exports every name.
    pub expression: Option<DefinitionId>,
}

/// A module needs a representation of values that the first part was not compiled for.
#[derive(Debug, thiserror::Error)]
pub enum Incompatible {
    /// It passes thunks.
    #[error("the module `{0}` is lazy, and the running program was compiled without laziness")]
    Lazy(Arc<str>),
    /// It asks values for their kind.
    #[error("the module `{0}` inspects values, which the running program was not compiled for")]
    Inspects(Arc<str>),
}

/// What all parts must agree on.
#[derive(Clone, Default)]
pub(crate) struct Conventions {
    /// Whether any word may be a thunk.
    pub(crate) lazy: bool,
    pub(crate) small_integers: bool,
    pub(crate) files: IndexSet<Arc<str>>,
    /// The number of each module's first exception.
    pub(crate) exceptions: FxHashMap<ModuleId, i64>,
}

/// What the parts so far have settled. Keep a clone to go back to, in case a part fails to start.
#[derive(Clone, Default)]
pub struct Linker {
    /// In the order of their initialisation.
    modules: Vec<ModuleId>,
    conventions: Conventions,
    next_exception: i64,
}

impl Linker {
    /// `entries` is the file that later code is written in, which the first part must be able to
    /// name when it reports a fault.
    pub fn new(entries: Arc<str>) -> Self {
        let conventions = Conventions { files: [entries].into(), ..Conventions::default() };
        Self { conventions, ..Self::default() }
    }

    /// Links a module and those of its imports that are new.
    ///
    /// # Panics
    ///
    /// If any of them had errors.
    pub fn add(
        &mut self,
        program: &Program,
        addition: Addition,
        is_provided: &dyn Fn(&Symbol) -> bool,
        locate: &dyn Locate,
    ) -> Result<Parts, Incompatible> {
        let Addition { module, runs, expression } = addition;
        let is_first = self.modules.is_empty();
        let mut fresh = lower::needed_modules(program, module);
        fresh.retain(|id| !self.modules.contains(id));
        self.admit(program, &fresh)?;
        let modules = self.modules.clone();
        let cut = |scope| specialise::cut(program, &modules, is_provided, scope);

        let expression = expression.map(|id| Global { module, id });
        let interpreted = expression.map(|id| cut(Scope::Expression(id)));
        let mut wanted = match &interpreted {
            Some(cut) => cut.imports.clone(),
            None => exported(program, module).collect(),
        };
        wanted.retain(|symbol| !is_provided(symbol));
        for &module in &fresh {
            let identity = |id| Symbol(Named::Identity(Global { module, id }));
            wanted.extend(exceptions(&program[module]).map(identity));
        }
        let idle = (!runs).then_some(module);
        let compiled = cut(Scope::Modules { fresh: &fresh, idle, expression, wanted: &wanted });
        let compiled = (is_first || compiled.has_work).then(|| {
            let part = self.lower(compiled, locate);
            Part { program: optimise(part.program), ..part }
        });
        Ok(Parts { compiled, interpreted: interpreted.map(|cut| self.lower(cut, locate)) })
    }

    /// Lets a module's id be used again. Nothing may import the module.
    pub fn forget(&mut self, module: ModuleId) {
        self.modules.retain(|&id| id != module);
        self.conventions.exceptions.remove(&module);
    }

    /// The declaration of the exceptions that have this number.
    pub fn exception(&self, program: &Program, number: i64) -> Option<Global<ConstructorId>> {
        self.conventions.exceptions.iter().find_map(|(&module, first)| {
            let id = exceptions(&program[module]).nth(usize::try_from(number - first).ok()?)?;
            Some(Global { module, id })
        })
    }

    fn admit(&mut self, program: &Program, fresh: &[ModuleId]) -> Result<(), Incompatible> {
        let find = |test: fn(&Module) -> bool| fresh.iter().find(|&&id| test(&program[id]));
        let (lazy, inspects) = (find(passes_thunks), find(inspects_values));
        let conventions = &mut self.conventions;
        if self.modules.is_empty() {
            (conventions.lazy, conventions.small_integers) = (lazy.is_some(), inspects.is_none());
        } else if let Some(&id) = lazy.filter(|_| !conventions.lazy) {
            return Err(Incompatible::Lazy(program[id].name.clone()));
        } else if let Some(&id) = inspects.filter(|_| conventions.small_integers) {
            return Err(Incompatible::Inspects(program[id].name.clone()));
        }
        for &id in fresh {
            conventions.exceptions.insert(id, self.next_exception);
            self.next_exception += exceptions(&program[id]).count() as i64;
        }
        self.modules.extend(fresh);
        Ok(())
    }

    fn lower(&mut self, mut cut: Cut, locate: &dyn Locate) -> Part {
        if !cut.keeps_types {
            lazy::improve(&mut cut.program, &cut.modules);
        }
        lower::link_part(cut, &mut self.conventions, locate)
    }
}

impl Module {
    /// Each mention of a definition inside an expression, in no particular order.
    pub fn mentions(&self, root: ExprId) -> Vec<(ExprId, Global<DefinitionId>)> {
        let (mut found, mut pending) = (Vec::new(), vec![root]);
        while let Some(expr) = pending.pop() {
            match &self[expr].kind {
                ExprKind::Global(id, _) => found.push((expr, *id)),
                kind => pending.extend(kind.parts()),
            }
        }
        found
    }
}

/// A module's names. One that takes dictionaries is compiled later, for those that it is given.
fn exported(program: &Program, module: ModuleId) -> impl Iterator<Item = Symbol> {
    let definitions = program[module].definitions.iter().enumerate();
    definitions
        .filter(|(_, it)| matches!(it.role, Role::Named(_)) && it.scheme.context.is_empty())
        .map(move |(index, _)| Symbol::definition(Global { module, id: DefinitionId::new(index) }))
}

fn exceptions(module: &Module) -> impl Iterator<Item = ConstructorId> {
    let all = (0..module.constructors.len()).map(ConstructorId::new);
    all.filter(|&id| module[id].owner.is_none())
}

/// A lazy binding is its own code's affair, but a lazy argument or field is the receiver's too.
fn passes_thunks(module: &Module) -> bool {
    module.profile.evaluation == Evaluation::Lazy || lower::has_lazy_operands(module)
}

fn inspects_values(module: &Module) -> bool {
    use Primitive::{IsImmediate, ValueKind, ValueSize, ValueTag};
    module.exprs.iter().any(|expr| {
        matches!(expr.kind, ExprKind::Primitive(IsImmediate | ValueKind | ValueTag | ValueSize))
    })
}
