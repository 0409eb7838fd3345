//! From Core to Core without classes or transparent types.
//!
//! The program is copied outwards from what runs. A definition that takes dictionaries is copied
//! once for each choice of closed ones, so that its methods are known definitions and the rest of
//! each instance is never reached. Only what cannot be known is passed, as ordinary arguments:
//! dictionaries from existential and higher-rank types, and from polymorphic recursion.

mod boundary;
mod copy;
mod dictionary;

use std::collections::VecDeque;

use frontdoor_surface::{Builtin, Evaluation, Span};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::tree::untyped_scheme;
use crate::typed::{BinderId, ClassId, Definition, DefinitionId, ExprId, ExprKind, Global, Head};
use crate::typed::{Module, ModuleId, Program, Role, Type};

use boundary::Boundary;
pub(crate) use boundary::{Cut, Scope, cut};
use dictionary::{Dictionary, Table, Tables};

/// How many copies of one definition may be made for dictionaries that are built from others.
const MAX_COPIES: usize = 64;

/// For each of the first dictionaries that something takes, the one that a copy is made for.
pub(crate) type Choice = Vec<Option<Dictionary>>;

/// Whether a module has anything that this pass removes.
pub(crate) fn is_needed(module: &Module) -> bool {
    !module.classes.is_empty() || module.data_types.iter().any(|data| data.transparent)
}

/// Copies what these modules run. The others are left empty.
pub(crate) fn specialise(source: &Program, modules: &[ModuleId]) -> Program {
    let mut this = Specialiser::new(source);
    for &module in modules {
        for (index, definition) in source[module].definitions.iter().enumerate() {
            let is_run = matches!(definition.role, Role::Run | Role::Hook(_));
            if is_run || !waits(&source[module], definition) {
                this.definition(Global { module, id: DefinitionId::new(index) }, Choice::new());
            }
        }
    }
    this.drain();
    this.out
}

/// Whether nothing of a definition is computed until it is used.
fn waits(module: &Module, definition: &Definition) -> bool {
    definition.evaluation == Evaluation::Lazy
        || matches!(module[definition.value].kind, ExprKind::Lambda(..) | ExprKind::Abstract(..))
}

/// A module's declarations, without its code.
fn shell(module: &Module) -> Module {
    let mut shell = Module {
        name: module.name.clone(),
        profile: module.profile,
        imports: module.imports.clone(),
        data_types: module.data_types.clone(),
        constructors: module.constructors.clone(),
        types: vec![Type { head: Head::Builtin(Builtin::Tuple(0)), arguments: Vec::new() }],
        ..Module::default()
    };
    shell.add_expr(Span::default(), ExprKind::Tuple(Vec::new()));
    shell
}

/// The unit that every module starts with, which holds the place of code that is not written.
fn placeholder() -> ExprId {
    ExprId::new(0)
}

enum Task {
    Copy { original: Global<DefinitionId>, choice: Choice, copy: DefinitionId },
    Fill(Table, u32),
}

struct Specialiser<'a> {
    source: &'a Program,
    out: Program,
    copies: FxHashMap<Global<DefinitionId>, FxHashMap<Choice, DefinitionId>>,
    /// The definitions that give dictionaries to the running program.
    tables: FxHashMap<Dictionary, Global<DefinitionId>>,
    classes: FxHashMap<Global<ClassId>, Tables>,
    pending: VecDeque<Task>,
    /// What divides the part that is being copied from the rest, unless it is the whole program.
    boundary: Option<Boundary<'a>>,

    /// The module that is being read and written.
    current: ModuleId,
    renamed: FxHashMap<BinderId, BinderId>,
    /// The dictionaries that the code is being copied for.
    given: FxHashMap<BinderId, Dictionary>,
    /// The local definitions in scope that take dictionaries, and the copies wanted of each.
    overloaded: FxHashMap<BinderId, (usize, IndexMap<Choice, BinderId>)>,
}

impl<'a> Specialiser<'a> {
    fn new(source: &'a Program) -> Self {
        Self {
            source,
            out: Program { modules: source.modules.iter().map(shell).collect() },
            copies: FxHashMap::default(),
            tables: FxHashMap::default(),
            classes: FxHashMap::default(),
            pending: VecDeque::new(),
            boundary: None,
            current: ModuleId::new(0),
            renamed: FxHashMap::default(),
            given: FxHashMap::default(),
            overloaded: FxHashMap::default(),
        }
    }

    /// Writes all that has been asked for, and all that it asks for in turn.
    fn drain(&mut self) {
        while let Some(task) = self.pending.pop_front() {
            match task {
                Task::Copy { original, choice, copy } => {
                    self.current = original.module;
                    self.renamed = FxHashMap::default();
                    let value = self.chosen(self.source[original].value, &choice);
                    self.module().definitions[copy.index()].value = value;
                }
                Task::Fill(table, slot) => self.fill(&table, slot),
            }
        }
    }

    fn original(&self) -> &'a Module {
        &self.source[self.current]
    }

    fn module(&mut self) -> &mut Module {
        &mut self.out.modules[self.current.index()]
    }

    fn add_definition(
        &mut self,
        module: ModuleId,
        (span, role): (Span, Role),
        evaluation: Evaluation,
        value: ExprId,
    ) -> DefinitionId {
        let definitions = &mut self.out.modules[module.index()].definitions;
        definitions.push(Definition { span, role, evaluation, scheme: untyped_scheme(), value });
        DefinitionId::new(definitions.len() - 1)
    }

    /// Finds the copy of a definition, and sees that it will be written.
    fn definition(&mut self, original: Global<DefinitionId>, choice: Choice) -> DefinitionId {
        if let Some(&copy) = self.copies.entry(original).or_default().get(&choice) {
            return copy;
        }
        let Definition { span, ref role, evaluation, ref scheme, .. } = self.source[original];
        let role = match role {
            // A part sets its hooks from values that it may have imported.
            Role::Hook(_) if self.boundary.is_some() => Role::Named("hook".into()),
            role => role.clone(),
        };
        let copy = self.add_definition(original.module, (span, role), evaluation, placeholder());
        if self.keeps_types() {
            let copy = &mut self.out.modules[original.module.index()].definitions[copy.index()];
            copy.scheme.variables.clone_from(&scheme.variables);
        }
        self.copies.entry(original).or_default().insert(choice.clone(), copy);
        self.pending.push_back(Task::Copy { original, choice, copy });
        copy
    }

    /// A definition applied to dictionaries.
    fn global(&mut self, span: Span, id: Global<DefinitionId>, all: Vec<Dictionary>) -> ExprId {
        let definition = &self.source[id];
        let takes = choosable(&self.source[id.module], definition.value, definition.evaluation);
        let copies = self.copies.entry(id).or_default();
        let (choice, passed) = choose(all, takes, copies.len(), |it| copies.contains_key(it));
        let head = self.reference(span, id, choice);
        self.pass(span, head, &passed)
    }

    /// A definition, for a choice of its dictionaries.
    fn reference(&mut self, span: Span, id: Global<DefinitionId>, choice: Choice) -> ExprId {
        self.across(span, id, &choice).unwrap_or_else(|| {
            let copy = Global { module: id.module, id: self.definition(id, choice) };
            self.module().add_expr(span, ExprKind::Global(copy, Vec::new()))
        })
    }
}

/// How many of a value's dictionaries a copy can be made for. A copy is computed only once, which
/// an eager value that is not a function could tell.
fn choosable(module: &Module, mut value: ExprId, evaluation: Evaluation) -> usize {
    let mut count = 0;
    while let ExprKind::Abstract(binders, body) = &module[value].kind {
        count += binders.len();
        value = *body;
    }
    let function = matches!(module[value].kind, ExprKind::Lambda(..));
    if function || evaluation == Evaluation::Lazy { count } else { 0 }
}

/// Divides dictionaries into those that a copy is made for and those that are passed to it.
fn choose(
    all: Vec<Dictionary>,
    takes: usize,
    copies: usize,
    exists: impl FnOnce(&Choice) -> bool,
) -> (Choice, Vec<Dictionary>) {
    let pick = |wanted: fn(&Dictionary) -> bool| {
        let mut choice: Choice =
            all.iter().take(takes).map(|it| wanted(it).then(|| it.clone())).collect();
        choice.truncate(choice.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        choice
    };
    let mut choice = pick(Dictionary::is_known);
    if copies >= MAX_COPIES && !exists(&choice) {
        choice = pick(Dictionary::is_plain);
    }
    let chosen = |index: usize| choice.get(index).is_some_and(Option::is_some);
    let passed = all.into_iter().enumerate().filter(|it| !chosen(it.0)).map(|it| it.1).collect();
    (choice, passed)
}
