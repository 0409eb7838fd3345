//! Builds the dictionaries that solving showed to exist, from the final types.

use frontdoor_core::typed::{
    self, Binder, BinderId, ClassId, Evidence, Global, Head, Scheme, Type, TypeId, TypeVariable,
    VariableId,
};
use frontdoor_surface::packed::Role;
use frontdoor_surface::{At, Finding, Namespace, Problem, Span};
use rustc_hash::FxHashMap;

use super::Reader;
use crate::layout::*;
use crate::link::Instance;

/// How deep a dictionary may nest. Solving has already cut short any search that has no end.
const DEEPEST: usize = 500;

/// What an instance's or a class's variables stand for.
type Bindings = FxHashMap<VariableId, TypeId>;

impl<'a> Reader<'a> {
    /// The contexts that a node instantiated for a reason, in order.
    pub(super) fn logged(&self, node: u32, reason: u32) -> Vec<u32> {
        self.log.get(&(node, reason)).cloned().unwrap_or_default()
    }

    pub(super) fn read_log(&mut self) {
        let heap = &self.image.heap;
        for group in self.image.groups.0.iter().filter(|group| group.unit == self.linked.id.0) {
            for [context, node, reason] in
                heap.claims(group.claims + LOG).filter(|&[context, ..]| context != UNIT)
            {
                self.log.entry((node, reason)).or_default().insert(0, context);
            }
            let reach = |pattern| self.image.nodes.reach_of(&self.image.places, pattern);
            self.equations.extend(
                heap.claims(group.claims + EQUAL)
                    .map(|[variable, pattern, ty]| (reach(pattern), variable, ty)),
            );
        }
    }

    /// The predicates of a context on the heap. Zero is also the empty one.
    pub(super) fn predicates(&mut self, mut context: u32) -> Vec<TypeId> {
        let mut predicates = Vec::new();
        while context != UNIT && context != 0 {
            predicates.push(self.ty(self.image.heap[context]));
            context = self.image.heap[context + 1];
        }
        predicates
    }

    /// Makes a binder for each predicate's dictionary, and gives them until `givens` is truncated.
    pub(super) fn assume(&mut self, predicates: &[TypeId], span: Span) -> Vec<BinderId> {
        let binders = predicates.iter().map(|&ty| {
            let scheme = Scheme { variables: Vec::new(), context: Vec::new(), ty, written: ty };
            self.module.binders.push(Binder {
                name: At(span).ident("dictionary"),
                depth: 0,
                mutable: false,
                scheme,
            });
            let binder = BinderId::new(self.module.binders.len() - 1);
            self.give(ty, Evidence::Given(binder));
            binder
        });
        binders.collect()
    }

    fn give(&mut self, predicate: TypeId, evidence: Evidence) {
        if let Head::Class(class) = self.module[predicate].head {
            for (index, superclass) in (0..).zip(self.superclasses(class, predicate)) {
                self.give(superclass, Evidence::Superclass(evidence.clone().into(), class, index));
            }
        }
        self.givens.push((predicate, evidence));
    }

    fn superclasses(&mut self, class: Global<ClassId>, predicate: TypeId) -> Vec<TypeId> {
        let (class, mut bindings) = (self.links.class(class), Bindings::default());
        for (&parameter, argument) in
            class.parameters.iter().zip(self.module[predicate].arguments.clone())
        {
            let parameter = self.ty(parameter);
            self.matches(parameter, argument, &mut bindings);
        }
        class
            .superclasses
            .iter()
            .map(|&superclass| self.instantiated(superclass, &bindings))
            .collect()
    }

    /// The dictionaries for some predicates that a node wants, under the equations that hold there.
    pub(super) fn prove_at(&mut self, predicates: &[TypeId], node: u32) -> Option<Vec<Evidence>> {
        let mut bindings = Bindings::default();
        for index in if predicates.is_empty() { 0..0 } else { 0..self.equations.len() } {
            if let (reach, variable, ty) = self.equations[index].clone()
                && reach.contains(&node)
            {
                let (variable, ty) = (self.ty(variable), self.ty(ty));
                self.matches(variable, ty, &mut bindings);
            }
        }
        if bindings.is_empty() {
            return self.prove(predicates, self.span(node));
        }
        // One equation's type can mention another's variable.
        let refined = |reader: &mut Self, ty| {
            (0..bindings.len()).fold(ty, |ty, _| reader.substitute(ty, &bindings))
        };
        let outer = std::mem::take(&mut self.givens);
        self.givens = outer
            .iter()
            .map(|(given, evidence)| (refined(self, *given), evidence.clone()))
            .collect();
        let predicates: Vec<TypeId> =
            predicates.iter().map(|&predicate| refined(self, predicate)).collect();
        let evidence = self.prove(&predicates, self.span(node));
        self.givens = outer;
        evidence
    }

    /// The dictionaries for some predicates wanted at a span, unless one has none.
    fn prove(&mut self, predicates: &[TypeId], span: Span) -> Option<Vec<Evidence>> {
        let proofs = predicates.iter().map(|&predicate| {
            self.entail(predicate, 0)
                .map_err(|missing| {
                    self.unproven.extend((!self.is_unsolved).then_some((span, missing)))
                })
                .ok()
        });
        proofs.collect::<Vec<_>>().into_iter().collect()
    }

    /// A predicate's dictionary, or the predicate within it that has none.
    fn entail(&mut self, predicate: TypeId, depth: usize) -> Result<Evidence, TypeId> {
        if let Some((_, evidence)) = self.givens.iter().rfind(|(given, _)| *given == predicate) {
            return Ok(evidence.clone());
        }
        for instance in self.candidates(predicate).filter(|_| depth < DEEPEST) {
            let (head, mut bindings) = (self.ty(instance.head), Bindings::default());
            if self.matches(head, predicate, &mut bindings) {
                let context = instance.context.iter().map(|&needed| {
                    let needed = self.instantiated(needed, &bindings);
                    self.entail(needed, depth + 1)
                });
                return Ok(Evidence::Instance(instance.id, context.collect::<Result<_, _>>()?));
            }
        }
        Err(predicate)
    }

    /// The instances in force that might match a predicate, judged by the head of its subject.
    fn candidates(&self, predicate: TypeId) -> impl Iterator<Item = &'a Instance> + use<'a> {
        let (heap, links, ty) = (&self.image.heap, self.links, &self.module[predicate]);
        let (members, subject): (&[u32], _) = match ty.head {
            Head::Class(class) => {
                let mut subjects = ty
                    .arguments
                    .iter()
                    .zip(&links.class(class).packed.determined)
                    .filter(|(_, it)| !**it);
                let only = subjects
                    .next()
                    .filter(|_| subjects.next().is_none())
                    .map(|(&it, _)| self.module[it].head);
                (
                    heap.list(
                        heap[self.linked.class_table + links.class_number(class)] + CLASS_INSTANCES,
                    ),
                    only,
                )
            }
            _ => (&[], None),
        };
        let constant = subject
            .map(|head| links.heads.get_index_of(&head).map(|number| CONSTANT | number as u32));
        let fits =
            move |head: u32| head == 0 || constant.is_none_or(|constant| constant == Some(head));
        members
            .iter()
            .filter(move |&&member| fits(heap[member - MEMBER_HEAD]))
            .map(|member| &links.instances[member])
    }

    /// Whether binding the variables of `pattern` can make it `ty`.
    fn matches(&mut self, pattern: TypeId, ty: TypeId, bindings: &mut Bindings) -> bool {
        let (pattern, mut ty) = (self.module[pattern].clone(), self.module[ty].clone());
        let Some(rest) = ty.arguments.len().checked_sub(pattern.arguments.len()) else {
            return false;
        };
        let arguments = ty.arguments.split_off(rest);
        let has_head = match pattern.head {
            Head::Variable(variable) => {
                let head = self.intern(ty);
                *bindings.entry(variable).or_insert(head) == head
            }
            head => head == ty.head && rest == 0,
        };
        has_head
            && pattern
                .arguments
                .into_iter()
                .zip(arguments)
                .all(|(part, ty)| self.matches(part, ty, bindings))
    }

    fn instantiated(&mut self, word: u32, bindings: &Bindings) -> TypeId {
        let pattern = self.ty(word);
        self.substitute(pattern, bindings)
    }

    fn substitute(&mut self, pattern: TypeId, bindings: &Bindings) -> TypeId {
        let Type { head, arguments } = self.module[pattern].clone();
        let mut ty = match head {
            Head::Variable(variable) if bindings.contains_key(&variable) => {
                self.module[bindings[&variable]].clone()
            }
            _ => Type { head, arguments: Vec::new() },
        };
        ty.arguments
            .extend(arguments.into_iter().map(|argument| self.substitute(argument, bindings)));
        self.intern(ty)
    }

    /// Notes which classes each of the module's own implies.
    pub(super) fn classes(&mut self) {
        for id in (0..self.module.classes.len()).map(ClassId::new) {
            let class = self.links.class(Global { module: self.linked.id, id });
            let parameters: Vec<TypeId> =
                class.parameters.iter().map(|&parameter| self.ty(parameter)).collect();
            for &superclass in &class.superclasses {
                let superclass = self.ty(superclass);
                if let Type { head: Head::Class(implied), ref arguments } = self.module[superclass]
                    && *arguments == parameters
                {
                    self.module.classes[id.index()].implies.push(implied);
                }
            }
        }
    }

    /// Reads the module's instances, proving their superclasses and looking for overlaps.
    pub(super) fn instances(&mut self) {
        self.is_unsolved = false;
        let mut methods = vec![Vec::new(); self.linked.instances.len()];
        for (id, definition) in
            (0..).map(typed::DefinitionId).zip(&self.linked.unit.packed.definitions)
        {
            if let Role::Implementation(name, row) = definition.role {
                methods[row as usize].push((self.linked.name(name), definition.span, id));
            }
        }
        for (member, methods) in self.linked.instances.iter().zip(methods) {
            let Some(instance) = self.links.instances.get(member) else { continue };
            let (span, class, head) = (instance.span, instance.class, self.ty(instance.head));
            self.report_overlap(instance, head);
            let context: Vec<TypeId> =
                instance.context.iter().map(|&predicate| self.ty(predicate)).collect();
            let context = self.assume(&context, span);
            let superclasses = self.superclasses(class, head);
            let superclasses = self.prove(&superclasses, span).unwrap_or_default();
            self.givens.clear();

            let owner = &self.links.modules[&class.module];
            let methods = self.links.class(class).packed.methods.iter().map(|&row| {
                let Role::Method(name) = owner.unit.packed.definitions[row as usize].role else {
                    return None;
                };
                let mut given =
                    methods.iter().filter(|(own, ..)| own.text == owner.name(name).text);
                let &(name, first, id) = given.next()?;
                let again = |&(_, span, _)| Finding {
                    span,
                    problem: Problem::Duplicate {
                        namespace: Namespace::Value,
                        name: name.clone(),
                        first,
                    },
                };
                self.findings.extend(given.map(again));
                Some(id)
            });
            let methods = methods.collect();
            self.module.instances.push(typed::Instance {
                span,
                class,
                context,
                superclasses,
                methods,
            });
        }
    }

    fn report_overlap(&mut self, instance: &Instance, head: TypeId) {
        let all = self.image.heap.list(
            self.image.heap[self.linked.class_table + self.links.class_number(instance.class)]
                + CLASS_INSTANCES,
        );
        let heap = &self.image.heap;
        let subject = |it: &Instance| heap[heap[it.head] + 1];
        let mut earlier = all
            .iter()
            .map(|member| &self.links.instances[member])
            .take_while(|other| other.id != instance.id);
        if let Some(first) = earlier.find(|other| heap.may_unify(subject(other), subject(instance)))
        {
            let [head] = self.shown_types([head]);
            self.findings.push(Finding {
                span: instance.span,
                problem: Problem::Overlap { head, first: first.span },
            });
        }
    }

    /// Reports each predicate that has no dictionary, at its first use. An ambiguous one is most
    /// often the echo of another error, so it is reported only if there is none.
    pub(super) fn report_unproven(&mut self) {
        let mut unproven = std::mem::take(&mut self.unproven);
        unproven.sort_unstable();
        let (mut seen, mut ambiguous) = (Vec::new(), Vec::new());
        for (span, predicate) in unproven {
            let heads: Vec<Head> =
                self.module[predicate].arguments.iter().map(|&it| self.module[it].head).collect();
            let is_rigid = |head: &Head| matches!(head, Head::Variable(it) if matches!(self.module[*it], TypeVariable::Rigid(_)));
            let is_unknown = |head: &Head| matches!(head, Head::Variable(_)) && !is_rigid(head);
            let (is_ambiguous, is_rigid) =
                (heads.iter().all(is_unknown), heads.iter().any(is_rigid));
            let key = if is_ambiguous {
                self.module[predicate].arguments.first().copied()
            } else {
                Some(predicate)
            };
            if heads.contains(&Head::Error) || seen.contains(&key) {
                continue;
            }
            seen.push(key);
            let [wanted] = self.shown_types([predicate]);
            if is_ambiguous {
                ambiguous.push(Finding { span, problem: Problem::Ambiguous(wanted) });
            } else {
                self.findings
                    .push(Finding { span, problem: Problem::NoInstance { wanted, is_rigid } });
            }
        }
        let is_warning =
            |it: &Finding| matches!(it.problem, Problem::Incomplete { .. } | Problem::Unreachable);
        if self.findings.iter().all(is_warning) {
            self.findings.append(&mut ambiguous);
        }
    }
}
