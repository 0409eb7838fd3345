//! Dictionaries: what is known of them while compiling, and the tuples that they are otherwise.
//!
//! A tuple has a lazy slot for each superclass and then for each method. A slot is filled only if
//! some code selects it from an unknown dictionary of that class.

use std::rc::Rc;

use frontdoor_surface::{Evaluation, Span};
use indexmap::IndexSet;

use super::{Specialiser, Task, placeholder};
use crate::tree::lazy;
use crate::typed::{Arm, BinderId, Binding, ClassId, DefinitionId, Evidence, ExprId, ExprKind};
use crate::typed::{Global, InstanceId, PatternKind, Role, Statement};

/// How many instances a known dictionary may be made of. This ends polymorphic recursion.
const MAX_SIZE: usize = 20;

/// Evidence, reduced as far as it goes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Dictionary {
    Instance(Global<InstanceId>, Rc<[Dictionary]>),
    /// A variable of the code that is being written.
    Variable(BinderId),
    /// A superclass of a dictionary that is not an instance.
    Superclass(Rc<Dictionary>, Global<ClassId>, u32),
}

impl Dictionary {
    /// Whether it is closed, and small enough to make copies for.
    pub(super) fn is_known(&self) -> bool {
        self.fits(&mut { MAX_SIZE })
    }

    /// Whether it is an instance without a context.
    pub(super) fn is_plain(&self) -> bool {
        self.fits(&mut 1)
    }

    fn fits(&self, room: &mut usize) -> bool {
        let (Self::Instance(_, context), 1..) = (self, *room) else { return false };
        *room -= 1;
        context.iter().all(|part| part.fits(room))
    }
}

/// A tuple expression in an instance's module.
#[derive(Clone)]
pub(super) struct Table {
    tuple: ExprId,
    instance: Global<InstanceId>,
    context: Rc<[Dictionary]>,
    /// How its slots refer to the whole.
    itself: Dictionary,
}

/// The tuples of one class, and the slots that are selected from them.
#[derive(Default)]
pub(super) struct Tables {
    tables: Vec<Table>,
    selected: IndexSet<u32>,
}

impl Specialiser<'_> {
    pub(super) fn resolve(&self, evidence: &Evidence) -> Dictionary {
        self.reduce(evidence, &|binder| {
            let variable = || Dictionary::Variable(self.renamed[&binder]);
            self.given.get(&binder).cloned().unwrap_or_else(variable)
        })
    }

    fn reduce(&self, evidence: &Evidence, given: &dyn Fn(BinderId) -> Dictionary) -> Dictionary {
        match evidence {
            Evidence::Given(binder) => given(*binder),
            Evidence::Instance(id, context) => {
                Dictionary::Instance(*id, context.iter().map(|it| self.reduce(it, given)).collect())
            }
            Evidence::Superclass(of, class, index) => match self.reduce(of, given) {
                Dictionary::Instance(id, context) => self.superclass(id, &context, *index),
                unknown => Dictionary::Superclass(unknown.into(), *class, *index),
            },
        }
    }

    fn superclass(&self, id: Global<InstanceId>, context: &[Dictionary], index: u32) -> Dictionary {
        let instance = &self.source[id];
        self.reduce(&instance.superclasses[index as usize], &|binder| {
            let position = instance.context.iter().position(|&it| it == binder);
            context[position.expect("a superclass comes from the instance's context")].clone()
        })
    }

    /// A dictionary's method, applied to the dictionaries of its own context.
    pub(super) fn method(
        &mut self,
        span: Span,
        dictionary: Dictionary,
        (class, index): (Global<ClassId>, u32),
        own: Vec<Dictionary>,
    ) -> ExprId {
        let Dictionary::Instance(id, context) = &dictionary else {
            let slot = self.source[class].superclasses as u32 + index;
            let method = self.select(span, &dictionary, class, slot);
            return self.pass(span, method, &own);
        };
        let (definition, first) = self.implementation(*id, context, &dictionary, index);
        self.global(span, definition, [first, own].concat())
    }

    /// The definition of an instance's method, and the dictionaries that it takes.
    fn implementation(
        &self,
        id: Global<InstanceId>,
        context: &[Dictionary],
        itself: &Dictionary,
        index: u32,
    ) -> (Global<DefinitionId>, Vec<Dictionary>) {
        let class = self.source[id].class;
        match self.source[id].methods[index as usize] {
            Some(own) => (Global { module: id.module, id: own }, context.to_vec()),
            None => {
                let default = self.source[class].methods[index as usize];
                (Global { module: class.module, id: default }, vec![itself.clone()])
            }
        }
    }

    /// Applies a function to dictionaries at run time.
    pub(super) fn pass(&mut self, span: Span, head: ExprId, all: &[Dictionary]) -> ExprId {
        let operands = all.iter().map(|it| lazy(self.materialise(span, it))).collect();
        self.module().add_call(span, head, operands)
    }

    /// A dictionary as a value.
    pub(super) fn materialise(&mut self, span: Span, dictionary: &Dictionary) -> ExprId {
        match dictionary {
            Dictionary::Variable(binder) => self.module().add_local(span, *binder),
            Dictionary::Superclass(of, class, index) => self.select(span, of, *class, *index),
            Dictionary::Instance(id, context) => {
                let (built_in, passed): (&[_], &[_]) =
                    if dictionary.is_known() { (context, &[]) } else { (&[], context) };
                let table = self.table(*id, built_in.into());
                let head = self.module().add_expr(span, ExprKind::Global(table, Vec::new()));
                self.pass(span, head, passed)
            }
        }
    }

    fn slots(&self, class: Global<ClassId>) -> usize {
        self.source[class].superclasses + self.source[class].methods.len()
    }

    fn select(&mut self, span: Span, of: &Dictionary, class: Global<ClassId>, slot: u32) -> ExprId {
        let Tables { tables, selected } = self.classes.entry(class).or_default();
        if selected.insert(slot) {
            self.pending.extend(tables.iter().map(|table| Task::Fill(table.clone(), slot)));
        }
        let (tuple, slots) = (self.materialise(span, of), self.slots(class));
        let name = self.source[class].name.clone();
        let module = self.module();
        let binder = module.add_binder(name, false);
        let mut parts = vec![module.add_pattern(span, PatternKind::Wildcard); slots];
        parts[slot as usize] = module.add_pattern(span, PatternKind::Bind(binder));
        let pattern = module.add_pattern(span, PatternKind::Tuple(parts));
        let arm = Arm { pattern, guard: None, body: module.add_local(span, binder) };
        module.add_expr(span, ExprKind::Match(tuple, vec![arm]))
    }

    /// The definition of an instance's tuple for this context, or for none a function of one.
    fn table(&mut self, id: Global<InstanceId>, context: Rc<[Dictionary]>) -> Global<DefinitionId> {
        let key = Dictionary::Instance(id, context.clone());
        if let Some(&definition) = self.tables.get(&key) {
            return definition;
        }
        let instance = &self.source[id];
        let (span, name) = (instance.span, &self.source[instance.class].name);
        let slots = vec![lazy(placeholder()); self.slots(instance.class)];
        let module = &mut self.out.modules[id.module.index()];
        let tuple = module.add_expr(span, ExprKind::Tuple(slots));
        let (value, context, itself) = if context.len() == instance.context.len() {
            (tuple, context, key.clone())
        } else {
            let mut variable = || module.add_binder(name.clone(), false);
            let parameters: Vec<_> = instance.context.iter().map(|_| variable()).collect();
            let binder = variable();
            let knot = Statement::Rec(vec![Binding { binder, operand: lazy(tuple) }]);
            let result = module.add_local(span, binder);
            let body = module.add_expr(span, ExprKind::Block(vec![knot], result));
            let context = parameters.iter().copied().map(Dictionary::Variable).collect();
            (module.add_function(&parameters, body), context, Dictionary::Variable(binder))
        };
        let role = Role::Implementation(name.name.clone());
        let definition = self.add_definition(id.module, (span, role), Evaluation::Lazy, value);
        let definition = Global { module: id.module, id: definition };
        self.tables.insert(key, definition);

        let table = Table { tuple, instance: id, context, itself };
        let Tables { tables, selected } = self.classes.entry(instance.class).or_default();
        self.pending.extend(selected.iter().map(|&slot| Task::Fill(table.clone(), slot)));
        tables.push(table);
        definition
    }

    pub(super) fn fill(&mut self, table: &Table, slot: u32) {
        let Table { tuple, instance: id, ref context, ref itself } = *table;
        self.current = id.module;
        let instance = &self.source[id];
        let value = match slot.checked_sub(instance.superclasses.len() as u32) {
            None => self.materialise(instance.span, &self.superclass(id, context, slot)),
            Some(index) => {
                let (definition, dictionaries) = self.implementation(id, context, itself, index);
                self.global(instance.span, definition, dictionaries)
            }
        };
        if let ExprKind::Tuple(slots) = &mut self.module().exprs[tuple.index()].kind {
            slots[slot as usize].value = value;
        }
    }
}
