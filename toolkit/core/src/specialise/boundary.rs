//! Cuts one part out of a program: copies what is its own, and imports the rest.
//!
//! Two modules are added. The first to be initialised has a definition for each import, which reads
//! it from a tuple. The last has the tuple of exports.

use frontdoor_surface::{Evaluation, IntType, Literal, Primitive, Span};
use indexmap::{IndexMap, IndexSet};

use super::{Choice, Specialiser, is_needed, placeholder, shell, waits};
use crate::lazy::is_lazy;
use crate::parts::{Named, Symbol};
use crate::tree::uncast;
use crate::typed::{Definition, DefinitionId, ExprId, ExprKind, Global, Module, ModuleId, Operand};
use crate::typed::{PatternKind, Program, Role, Type, TypeId};

/// What a part is made of.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    /// One definition, and none of the code that it mentions.
    Expression(Global<DefinitionId>),
    /// The initialisation of some modules, and code for some symbols.
    Modules {
        fresh: &'a [ModuleId],
        /// A module whose `run` items are left out.
        idle: Option<ModuleId>,
        /// A definition that is left out.
        expression: Option<Global<DefinitionId>>,
        wanted: &'a [Symbol],
    },
}

/// A part, as Core.
pub(crate) struct Cut {
    pub(crate) program: Program,
    /// In the order of initialisation.
    pub(crate) modules: Vec<ModuleId>,
    /// Those of them that it initialises.
    pub(crate) fresh: Vec<ModuleId>,
    /// The definition that stands for the tuple of imports.
    pub(crate) given: Global<DefinitionId>,
    /// The definition of the tuple of exports.
    pub(crate) result: Global<DefinitionId>,
    pub(crate) imports: Vec<Symbol>,
    pub(crate) exports: Vec<Symbol>,
    /// Whether starting it would make any difference.
    pub(crate) has_work: bool,
    /// Whether a whole program of these modules would be lowered as it is, with its types.
    pub(crate) keeps_types: bool,
    /// Whether it takes dictionaries apart, whose slots are lazy.
    pub(crate) selects_methods: bool,
}

pub(super) struct Boundary<'a> {
    scope: Scope<'a>,
    is_provided: &'a dyn Fn(&Symbol) -> bool,
    given: Global<DefinitionId>,
    imports: IndexMap<Symbol, Global<DefinitionId>>,
    /// The values that this part computes, which no later one may compute again.
    computed: IndexSet<Symbol>,
    keeps_types: bool,
}

/// What a second copy of a definition would repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    /// Nothing: it is another name for something.
    Alias,
    /// Its code.
    Function,
    /// Work, or an object's identity.
    Value,
}

pub(crate) fn cut<'a>(
    source: &'a Program,
    modules: &[ModuleId],
    is_provided: &'a dyn Fn(&Symbol) -> bool,
    scope: Scope<'a>,
) -> Cut {
    let mut this = Specialiser::new(source);
    let keeps_types = !modules.iter().any(|&id| is_needed(&source[id]) || is_lazy(&source[id]));
    if keeps_types {
        for &id in modules {
            let heads = source[id].types.iter().map(|ty| Type { head: ty.head, arguments: vec![] });
            this.out.modules[id.index()].types.extend(heads);
        }
    }
    let (first, last) = (this.add_module("imports"), this.add_module("exports"));
    // Lowering replaces this value, which no earlier pass can see through.
    this.current = first;
    let unknown = this.primitive(Primitive::Arguments, [placeholder()]);
    let given = this.define(Role::Named("all".into()), Evaluation::Eager, unknown);
    let (imports, computed) = Default::default();
    this.boundary = Some(Boundary { scope, is_provided, given, imports, computed, keeps_types });

    let mut has_effects = false;
    for &module in modules {
        has_effects |= this.initialise(module);
    }
    let (exports, operands) = match scope {
        Scope::Expression(id) => (Vec::new(), vec![this.deferred(id, last)]),
        Scope::Modules { wanted, .. } => this.exports(wanted, last),
    };
    let tuple = this.module().add_expr(Span::default(), ExprKind::Tuple(operands));
    let result = this.define(Role::Named("all".into()), Evaluation::Eager, tuple);
    Cut {
        modules: [&[first], modules, &[last]].concat(),
        fresh: modules.iter().copied().filter(|&id| this.is_fresh(id)).collect(),
        given,
        result,
        imports: this.boundary().imports.keys().cloned().collect(),
        has_work: has_effects || !exports.is_empty(),
        exports,
        keeps_types,
        selects_methods: !this.classes.is_empty(),
        program: this.out,
    }
}

impl<'a> Specialiser<'a> {
    fn boundary(&mut self) -> &mut Boundary<'a> {
        self.boundary.as_mut().expect("a part is being cut")
    }

    fn add_module(&mut self, name: &str) -> ModuleId {
        self.out.modules.push(shell(&Module { name: name.into(), ..Module::default() }));
        ModuleId::new(self.out.modules.len() - 1)
    }

    fn define(
        &mut self,
        role: Role,
        evaluation: Evaluation,
        value: ExprId,
    ) -> Global<DefinitionId> {
        let id = self.add_definition(self.current, (Span::default(), role), evaluation, value);
        Global { module: self.current, id }
    }

    fn primitive<const N: usize>(&mut self, primitive: Primitive, values: [ExprId; N]) -> ExprId {
        let head = self.module().add_expr(Span::default(), ExprKind::Primitive(primitive));
        self.module().add_call(Span::default(), head, values.map(eager).into())
    }

    fn mention(&mut self, span: Span, id: Global<DefinitionId>) -> ExprId {
        self.module().add_expr(span, ExprKind::Global(id, Vec::new()))
    }

    fn is_fresh(&mut self, module: ModuleId) -> bool {
        matches!(self.boundary().scope, Scope::Modules { fresh, .. } if fresh.contains(&module))
    }

    /// Copies what a fresh module does as it starts, and sets any module's hooks, since each part
    /// has its own. Tells whether anything is run for its effect.
    fn initialise(&mut self, module: ModuleId) -> bool {
        let (source, mut has_effects) = (self.source, false);
        let (idle, expression) = match self.boundary().scope {
            Scope::Modules { idle, expression, .. } => (idle, expression),
            Scope::Expression(_) => (None, None),
        };
        let is_fresh = self.is_fresh(module);
        self.current = module;
        for (index, definition) in source[module].definitions.iter().enumerate() {
            let id = Global { module, id: DefinitionId::new(index) };
            match definition.role {
                Role::Hook(_) => {
                    let value = self.reference(definition.span, id, Choice::new());
                    let header = (definition.span, definition.role.clone());
                    self.add_definition(module, header, definition.evaluation, value);
                }
                _ if !is_fresh || Some(id) == expression => {}
                Role::Run if Some(module) == idle => {}
                Role::Run => {
                    self.definition(id, Choice::new());
                    has_effects = true;
                }
                _ if waits(&source[module], definition) => {}
                _ => _ = self.reference(definition.span, id, Choice::new()),
            }
        }
        has_effects
    }

    /// A function that computes a definition, so that no global keeps the result alive.
    fn deferred(&mut self, id: Global<DefinitionId>, exports: ModuleId) -> Operand {
        let Definition { span, ref role, evaluation, value, .. } = self.source[id];
        self.current = id.module;
        let body = self.chosen(value, &[]);
        let pattern = self.module().add_pattern(span, PatternKind::Wildcard);
        let value = self.module().add_expr(span, ExprKind::Lambda(evaluation, pattern, body));
        let copy = self.add_definition(id.module, (span, role.clone()), evaluation, value);
        self.drain();
        self.current = exports;
        eager(self.mention(span, Global { module: id.module, id: copy }))
    }

    fn exports(&mut self, wanted: &[Symbol], exports: ModuleId) -> (Vec<Symbol>, Vec<Operand>) {
        let export = |this: &mut Self, symbol: &Symbol| {
            this.current = exports;
            match symbol.0.clone() {
                Named::Copy(id, choice) => {
                    let Definition { span, evaluation, .. } = this.source[id];
                    Operand { evaluation, value: this.reference(span, id, choice) }
                }
                Named::Identity(id) => {
                    let fields = vec![eager(placeholder()); this.source[id].fields.len()];
                    let sample =
                        this.module().add_expr(Span::default(), ExprKind::Construct(id, fields));
                    eager(this.primitive(Primitive::ExceptionIdentity, [sample]))
                }
                Named::Use(_) => unreachable!("only the host provides a mention"),
            }
        };
        let mut all: IndexMap<_, _> =
            wanted.iter().map(|symbol| (symbol.clone(), export(self, symbol))).collect();
        self.drain();
        for symbol in self.boundary().computed.clone() {
            if !all.contains_key(&symbol) {
                all.insert(symbol.clone(), export(self, &symbol));
            }
        }
        self.current = exports;
        all.into_iter().unzip()
    }

    /// What stands for a definition in this part, unless that is a copy of it.
    pub(super) fn across(
        &mut self,
        span: Span,
        id: Global<DefinitionId>,
        choice: &Choice,
    ) -> Option<ExprId> {
        let &Boundary { scope, is_provided, .. } = self.boundary.as_ref()?;
        let (module, definition) = (&self.source[id.module], &self.source[id]);
        let symbol = Symbol(Named::Copy(id, choice.clone()));
        let is_imported = match (weight(module, definition), scope) {
            // A copy of an eager value would be initialised out of its turn.
            (Weight::Alias, _)
                if definition.evaluation == Evaluation::Eager && !self.is_fresh(id.module) =>
            {
                return Some(match &module[uncast(module, definition.value)].kind {
                    ExprKind::Global(next, _) => self.reference(span, *next, Choice::new()),
                    constant => self.module().add_expr(span, constant.clone()),
                });
            }
            (Weight::Alias, _) | (Weight::Function, Scope::Modules { .. }) => return None,
            (Weight::Value, Scope::Modules { .. }) => is_provided(&symbol),
            (_, Scope::Expression(_)) => true,
        };
        if !is_imported {
            self.boundary().computed.insert(symbol);
            return None;
        }
        Some(self.import(span, symbol, definition.evaluation))
    }

    /// What the host provides for one mention of a definition.
    pub(super) fn substitute(&mut self, span: Span, expr: ExprId) -> Option<ExprId> {
        let symbol = Symbol::mention(Global { module: self.current, id: expr });
        let is_provided = (self.boundary.as_ref()?.is_provided)(&symbol);
        is_provided.then(|| self.import(span, symbol, Evaluation::Eager))
    }

    pub(super) fn keeps_types(&self) -> bool {
        self.boundary.as_ref().is_some_and(|boundary| boundary.keeps_types)
    }

    /// Gives a copy the head of its original's type, where lowering would have seen that.
    pub(super) fn keep_type(&mut self, original: ExprId, copy: ExprId) {
        if self.keeps_types() {
            let ty = TypeId::new(self.original()[original].ty.index() + 1);
            self.module().exprs[copy.index()].ty = ty;
        }
    }

    fn import(&mut self, span: Span, symbol: Symbol, evaluation: Evaluation) -> ExprId {
        if !self.boundary().imports.contains_key(&symbol) {
            let (given, index) = (self.boundary().given, self.boundary().imports.len());
            let asker = std::mem::replace(&mut self.current, given.module);
            let tuple = self.mention(Span::default(), given);
            let index = ExprKind::Literal(Literal::Int(IntType::Int, index as i128));
            let index = self.module().add_expr(Span::default(), index);
            let value = self.primitive(Primitive::ValueField, [tuple, index]);
            let import = self.define(Role::Named("one".into()), evaluation, value);
            self.boundary().imports.insert(symbol.clone(), import);
            self.current = asker;
        }
        let import = self.boundary().imports[&symbol];
        self.mention(span, import)
    }
}

fn eager(value: ExprId) -> Operand {
    Operand { evaluation: Evaluation::Eager, value }
}

fn weight(module: &Module, definition: &Definition) -> Weight {
    let is_lazy = definition.evaluation == Evaluation::Lazy;
    let mut value = uncast(module, definition.value);
    while let ExprKind::Abstract(_, body) = module[value].kind {
        if !is_lazy {
            return Weight::Function;
        }
        value = uncast(module, body);
    }
    match module[value].kind {
        _ if matches!(definition.role, Role::Hook(_)) => Weight::Value,
        ExprKind::Lambda(..) => Weight::Function,
        ExprKind::Literal(Literal::String(_)) => Weight::Value,
        ExprKind::Literal(_) | ExprKind::Primitive(_) | ExprKind::Global(..) => Weight::Alias,
        ExprKind::Method(..) | ExprKind::Supply(..) if is_lazy => Weight::Alias,
        _ => Weight::Value,
    }
}
