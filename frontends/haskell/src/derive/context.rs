//! The contexts of derived instances: the least that lets each use its class on what it needs.
//!
//! A need is reduced by instances until only type variables are left. One that cannot be is left
//! out, and the checker reports it when it comes to the method.

use frontdoor_sdk::surface::{At, Builtin, Instance, Name, Predicate, Type, TypeKind};
use rustc_hash::FxHashMap;

use crate::entity::Global;
use crate::lower::{InstanceHead, Lowerer, substitute};

/// Cuts short a chain of instances that never ends.
const MAX_DEPTH: usize = 64;

/// A class, and what must be an instance of it: variables, each applied to other variables.
type Assumption = (Global, Vec<(Name, Vec<Name>)>);

#[derive(PartialEq, Eq, Hash)]
enum Head {
    Builtin(Builtin),
    Named(Global),
    Variable(Name),
}

struct Solver<'s, 'f> {
    lowerer: &'s Lowerer<'f>,
    /// The instances of each class that has been asked about, less those being derived.
    declared: FxHashMap<Global, Vec<InstanceHead>>,
    /// Those being derived, by class and type, with their contexts so far.
    derived: FxHashMap<(Global, Head), InstanceHead>,
}

/// Fills in the instances' contexts. `needs` is parallel to them.
pub(super) fn infer(lowerer: &mut Lowerer, instances: &mut [Instance], needs: &[Vec<Type>]) {
    let mut found = vec![Vec::new(); instances.len()];
    loop {
        let mut solver =
            Solver { lowerer, declared: FxHashMap::default(), derived: FxHashMap::default() };
        instances.iter().for_each(|instance| solver.assume(instance));
        for ((instance, needs), found) in instances.iter().zip(needs).zip(&mut found) {
            let class = solver.lowerer.global_of(&instance.head.class);
            let Some((_, leading)) = instance.head.arguments.split_last() else { continue };
            for ty in needs {
                solver.reduce(&class, &[leading, std::slice::from_ref(ty)].concat(), 0, found);
            }
        }
        let mut has_grown = false;
        for (Instance { context, head, .. }, found) in instances.iter_mut().zip(&found) {
            let at = At(head.class.span);
            for (class, variables) in &found[context.len()..] {
                let arguments = variables.iter().map(|(function, arguments)| {
                    let arguments = arguments.iter().map(|it| at.type_variable(it.clone()));
                    at.ty(TypeKind::Variable(function.clone(), arguments.collect()))
                });
                let arguments = arguments.collect();
                context.push(Predicate { class: lowerer.path(at, class), arguments });
                has_grown = true;
            }
        }
        if !has_grown {
            return;
        }
    }
}

impl Solver<'_, '_> {
    fn assume(&mut self, Instance { context, head, .. }: &Instance) {
        if let Some((ty, _)) = head.arguments.last().and_then(|ty| self.view(ty)) {
            let instance = InstanceHead { context: context.clone(), head: head.clone() };
            self.derived.insert((self.lowerer.global_of(&head.class), ty), instance);
        }
    }

    fn reduce(
        &mut self,
        class: &Global,
        types: &[Type],
        depth: usize,
        found: &mut Vec<Assumption>,
    ) {
        if let Some(variables) = types.iter().map(|ty| self.variables(ty)).collect() {
            let assumption = (class.clone(), variables);
            if !found.contains(&assumption) {
                found.push(assumption);
            }
        } else if depth < MAX_DEPTH {
            for Predicate { class, arguments } in self.premises(class, types).unwrap_or_default() {
                self.reduce(&self.lowerer.global_of(&class), &arguments, depth + 1, found);
            }
        }
    }

    /// A type's parts, if they are distinct variables. GHC infers no other constraint.
    fn variables(&self, ty: &Type) -> Option<(Name, Vec<Name>)> {
        let (Head::Variable(function), arguments) = self.view(ty)? else { return None };
        let mut names = Vec::new();
        for argument in &arguments {
            match self.variables(argument)? {
                (name, none) if none.is_empty() && !names.contains(&name) => names.push(name),
                _ => return None,
            }
        }
        Some((function, names))
    }

    /// The context of the instance for these types, if there is one.
    fn premises(&mut self, class: &Global, types: &[Type]) -> Option<Vec<Predicate>> {
        self.declared.entry(class.clone()).or_insert_with(|| self.lowerer.instances_of(class));
        let derived =
            self.view(types.last()?).and_then(|(ty, _)| self.derived.get(&(class.clone(), ty)));
        derived.into_iter().chain(&self.declared[class]).find_map(|instance| {
            let mut meanings = Vec::new();
            self.matches(&instance.head.arguments, types, &mut meanings).then(|| {
                let meanings: Vec<_> = meanings.iter().map(|(name, ty)| (name, ty)).collect();
                let mut context = instance.context.clone();
                for argument in context.iter_mut().flat_map(|it| &mut it.arguments) {
                    substitute(argument, &meanings);
                }
                context
            })
        })
    }

    fn matches(&self, patterns: &[Type], types: &[Type], meanings: &mut Vec<(Name, Type)>) -> bool {
        patterns.len() == types.len()
            && patterns.iter().zip(types).all(|(pattern, ty)| {
                match (self.view(pattern), self.view(ty)) {
                    (Some((Head::Variable(name), arguments)), _) if arguments.is_empty() => {
                        meanings.push((name, ty.clone()));
                        true
                    }
                    (Some((wanted, patterns)), Some((head, types))) => {
                        wanted == head && self.matches(&patterns, &types, meanings)
                    }
                    _ => false,
                }
            })
    }

    /// A type as a head and its arguments.
    fn view(&self, ty: &Type) -> Option<(Head, Vec<Type>)> {
        Some(match self.lowerer.expand(ty).kind {
            TypeKind::Builtin(builtin, arguments) => (Head::Builtin(builtin), arguments),
            TypeKind::Named(path, arguments) => {
                (Head::Named(self.lowerer.global_of(&path)), arguments)
            }
            TypeKind::Variable(name, arguments) => (Head::Variable(name), arguments),
            TypeKind::Function(_, from, to) => (Head::Builtin(Builtin::Arrow), vec![*from, *to]),
            TypeKind::Variant(_) | TypeKind::Forall(_) | TypeKind::Hole | TypeKind::Error => {
                return None;
            }
        })
    }
}
