//! Lets an entry settle the weak type variables that earlier modules have left.
//!
//! To the checker, an imported weak variable is a type that nothing else equals. So an entry that
//! fails is tried with such variables generalised, what it takes them for is written into their
//! modules, and it is checked again. That last check is an ordinary one.

use std::collections::BTreeSet;

use frontdoor_core::typed::{ExprKind, Global, Head, Module, ModuleId, Program, Type, TypeId};
use frontdoor_core::typed::{TypeVariable, VariableId};
use rustc_hash::FxHashSet;

type Variable = Global<VariableId>;

/// The weak variables of different modules that are one and the same, because a value of one module
/// has gone into the other. They are settled together.
#[derive(Clone, Default)]
pub(super) struct Weak {
    classes: Vec<Vec<Variable>>,
}

/// Quantifies the weak variables in the types of a module's definitions, and tells if there are any.
pub(super) fn generalise(module: &mut Module) -> bool {
    if !module.variables.contains(&TypeVariable::Weak) {
        return false;
    }
    let mut has_any = false;
    for index in 0..module.definitions.len() {
        let weak = weak_variables(module, module.definitions[index].scheme.ty);
        has_any |= !weak.is_empty();
        module.definitions[index].scheme.variables.extend(weak);
    }
    has_any
}

/// Undoes [`generalise`].
pub(super) fn restrict(Module { definitions, variables, .. }: &mut Module) {
    for definition in definitions {
        definition.scheme.variables.retain(|it| variables[it.index()] != TypeVariable::Weak);
    }
}

impl Weak {
    /// Settles each variable as the first of the entry's uses that says anything about it.
    pub(super) fn settle(&mut self, program: &mut Program, entry: ModuleId) {
        let (source, mut settled) = (program[entry].clone(), FxHashSet::default());
        for (variable, ty) in uses(program, entry) {
            let class = self.class(variable);
            let fits = |it: &Variable| can_mention(program, it.module, &source, ty);
            if matches!(source[ty].head, Head::Variable(_))
                || settled.contains(&variable)
                || !class.iter().all(fits)
            {
                continue;
            }
            let mut fresh = Vec::new();
            for &member in &class {
                let module = &mut program.modules[member.module.index()];
                let meaning = copy(&source, ty, (member.module, module), &mut fresh);
                let meaning = module[meaning].clone();
                let uses =
                    module.types.iter_mut().filter(|it| it.head == Head::Variable(member.id));
                uses.for_each(|it| *it = meaning.clone());
            }
            for (original, variable) in &fresh {
                let first = fresh.iter().find(|it| it.0 == *original).map_or(*variable, |it| it.1);
                self.unite(first, *variable);
            }
            settled.extend(class);
        }
    }

    /// Notes which of a sound entry's weak variables are really those of earlier modules.
    pub(super) fn adopt(&mut self, program: &Program, entry: ModuleId) {
        for (variable, ty) in uses(program, entry) {
            if let Head::Variable(id) = program[entry][ty].head {
                self.unite(variable, Global { module: entry, id });
            }
        }
    }

    fn class(&self, variable: Variable) -> Vec<Variable> {
        self.classes.iter().find(|it| it.contains(&variable)).cloned().unwrap_or(vec![variable])
    }

    fn unite(&mut self, a: Variable, b: Variable) {
        let mut united = [self.class(a), self.class(b)].concat();
        united.sort_unstable();
        united.dedup();
        self.classes.retain(|class| !class.contains(&a) && !class.contains(&b));
        self.classes.push(united);
    }
}

/// What each weak variable of another module is, at each place where an entry meets it.
fn uses(program: &Program, entry: ModuleId) -> Vec<(Variable, TypeId)> {
    let (module, mut found) = (&program[entry], Vec::new());
    for expr in &module.exprs {
        let ExprKind::Global(id, _) = expr.kind else { continue };
        let owner = &program[id.module];
        let (mut pending, mut seen) =
            (vec![(program[id].scheme.ty, expr.ty)], FxHashSet::default());
        while let Some((general, own)) = pending.pop().filter(|_| id.module != entry) {
            match owner[general].head {
                Head::Variable(it) if owner[it] == TypeVariable::Weak => {
                    found.push((Global { module: id.module, id: it }, own));
                }
                _ if seen.insert((general, own)) => {
                    pending.extend(parts(owner, general).into_iter().zip(parts(module, own)));
                }
                _ => {}
            }
        }
    }
    found
}

fn parts(module: &Module, ty: TypeId) -> Vec<TypeId> {
    match module[ty].head {
        Head::Variant(variant) => {
            module[variant].cases.iter().filter_map(|it| it.argument).collect()
        }
        _ => module[ty].arguments.clone(),
    }
}

/// A type and all that is in it.
fn closure(module: &Module, ty: TypeId) -> Vec<TypeId> {
    let (mut all, mut seen, mut next) = (vec![ty], FxHashSet::from_iter([ty]), 0);
    while let Some(&ty) = all.get(next) {
        all.extend(parts(module, ty).into_iter().filter(|&part| seen.insert(part)));
        next += 1;
    }
    all
}

fn weak_variables(module: &Module, ty: TypeId) -> Vec<VariableId> {
    let variable = |ty: TypeId| match module[ty].head {
        Head::Variable(it) if module[it] == TypeVariable::Weak => Some(it),
        _ => None,
    };
    Vec::from_iter(BTreeSet::from_iter(closure(module, ty).into_iter().filter_map(variable)))
}

/// Whether a type of `source` makes sense in an earlier module.
fn can_mention(program: &Program, target: ModuleId, source: &Module, ty: TypeId) -> bool {
    closure(source, ty).into_iter().all(|part| match source[part].head {
        Head::Builtin(_) => true,
        Head::Variable(_) => source[part].arguments.is_empty(),
        Head::Data(data) => reaches(program, target, data.module),
        _ => false,
    })
}

fn reaches(program: &Program, from: ModuleId, to: ModuleId) -> bool {
    let mut is_needed = vec![false; from.index() + 1];
    is_needed[from.index()] = true;
    for index in (to.index()..=from.index()).rev() {
        if is_needed[index] {
            program.modules[index].imports.iter().for_each(|it| is_needed[it.index()] = true);
        }
    }
    is_needed.get(to.index()) == Some(&true)
}

/// Copies a type into another module, with new weak variables for its own, which go in `fresh`.
fn copy(
    source: &Module,
    ty: TypeId,
    (id, target): (ModuleId, &mut Module),
    fresh: &mut Vec<(VariableId, Variable)>,
) -> TypeId {
    let arguments = source[ty].arguments.iter().map(|&it| copy(source, it, (id, target), fresh));
    let (arguments, mut head) = (arguments.collect(), source[ty].head);
    if let Head::Variable(variable) = &mut head {
        let known =
            fresh.iter().find(|it| it.0 == *variable && it.1.module == id).map(|it| it.1.id);
        *variable = known.unwrap_or_else(|| {
            let new = VariableId::new(target.variables.len());
            target.variables.push(TypeVariable::Weak);
            fresh.push((*variable, Global { module: id, id: new }));
            new
        });
    }
    target.types.push(Type { head, arguments });
    TypeId::new(target.types.len() - 1)
}
