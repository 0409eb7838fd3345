//! Explains the names that did not resolve and the instruction at which a group failed.

use std::ops::Range;

use frontdoor_core::typed::{TypeId, TypeNamer};
use frontdoor_surface::packed::{Choice, SchemeId, Sort, SymbolId, Tag};
use frontdoor_surface::{
    Builtin, Clash, Finding, Name, Namespace, Problem, Reason, Span, Subject, Type, TypeKind,
};

use super::Reader;
use crate::layout::*;
use crate::link::Member;
use crate::rules::rule_of;

/// After this many findings in a module, no more time goes on searching for local suggestions.
const SUGGESTED: usize = 100;

impl Reader<'_> {
    pub(super) fn report_names(&mut self, nodes: Range<u32>) {
        for node in nodes.clone() {
            let problem = match self.image.places[node].referent {
                DISTANT => Some(Problem::DistantExit(self.name(node).clone())),
                WRONG_ARITY => Some(
                    self.wrong_arity(node, self.image.heap.list(self.image.nodes[node].payload)[0]),
                ),
                UNBOUND if rule_of(&self.image.nodes[node]).has(NAMES_BINDER) => {
                    Some(self.unbound_name(node, nodes.clone()))
                }
                UNBOUND => self.unbound_member(node),
                _ => None,
            };
            problem.into_iter().for_each(|problem| self.report(node, problem));
        }
    }

    fn unbound_name(&self, node: u32, definition: Range<u32>) -> Problem {
        let image = self.image;
        let labels = |node: u32| rule_of(&image.nodes[node]).has(LABELS);
        let in_scope = |&binder: &u32| {
            let owner = image.places[binder].owner;
            image.nodes[binder].is(Tag::Binder)
                && labels(owner) == labels(node)
                && image.scope_of(owner).contains(&node)
        };
        let searched = if self.findings.len() < SUGGESTED { definition } else { 0..0 };
        let locals: Vec<&Name> =
            searched.filter(in_scope).map(|binder| self.name(binder)).collect();
        let namespace = if labels(node) { Namespace::Label } else { Namespace::Value };
        self.links.unbound(self.linked.id, namespace, SymbolId(self.packed(node).payload), &locals)
    }

    /// The unbound name in a node's choice, unless its record has already reported it.
    fn unbound_member(&self, node: u32) -> Option<Problem> {
        let module = self.linked.id;
        let (field, constructors) =
            match &self.linked.unit.packed.choices[self.packed(node).payload as usize] {
                Choice::Tuple(_) | Choice::Tag(..) => return None,
                Choice::Constructor(constructors) => (None, constructors),
                Choice::Field(field, constructors) => (Some(*field), constructors),
            };
        match constructors
            .iter()
            .find(|&&symbol| self.links.look_up_constructor(module, symbol).is_none())
        {
            Some(_) if matches!(self.tag(node), Tag::Named | Tag::NamedPattern) => None,
            Some(&symbol) => Some(self.links.unbound(module, Namespace::Constructor, symbol, &[])),
            None => Some(self.links.unbound(module, Namespace::Field, field?, &[])),
        }
    }

    fn wrong_arity(&self, node: u32, member: u32) -> Problem {
        let expected = self.image.heap[member - MEMBER_COUNT];
        let found = self.image.nodes.chain_length(self.image.nodes[node].children[0]);
        let name = match self.links.members[&member] {
            Member::Constructor(constructor) => {
                self.links.constructor(constructor).packed.name.name.clone()
            }
            _ => "tuple".into(),
        };
        Problem::Arity {
            namespace: Namespace::Constructor,
            name,
            expected: expected as usize,
            found: found as usize,
        }
    }

    /// Reports why a group stopped, in the definition that has this span and signature.
    pub(super) fn report_failure(
        &mut self,
        group: &Group,
        span: Span,
        signature: Option<SchemeId>,
    ) {
        let (node, at) = (group.pc / STATIONS, (group.pc % STATIONS) as usize);
        let clash = match group.status {
            MISFIT => return self.report(node, self.wrong_arity(node, group.left)),
            UNPROVEN => {
                let predicate = self.ty(group.left);
                return self.unproven.push((self.span(group.claimant), predicate));
            }
            DIFFERENT => Clash::Different,
            INFINITE => Clash::Infinite,
            ESCAPE => Clash::Escape,
            _ => {
                let problem =
                    Problem::Limit("the types in this definition are too large to check".into());
                return self.findings.push(Finding { span, problem });
            }
        };
        if group.claimant != 0 {
            // An instance dictates other types than those that are in use.
            let [expected, found] = self.shown([group.left, group.right]).map(|ty| match ty.kind {
                TypeKind::Builtin(Builtin::Tuple(1), mut only) => only.remove(0),
                _ => ty,
            });
            let subject = Subject::Expression;
            return self.report(
                group.claimant,
                Problem::Mismatch { subject, expected, found, clash, reason: None },
            );
        }
        let nodes = &self.image.nodes;
        let [first, second, _] = nodes[node].children;
        let rule = rule_of(&nodes[node]);
        // An instruction between children is about the child before it, which is what was found.
        let (blamed, expected, found) = match rule.ops[at] & OP_CODE {
            OP_RESTRICT => {
                let message =
                    "only a value can have a polymorphic signature, and this is a computation";
                return self.report(second, Problem::Rejected(message.into()));
            }
            OP_SPLIT
                if nodes[node].is(Tag::Apply)
                    && let Some(call) = nodes
                        .rest_of_call(node)
                        .find(|&it| self.image.facts[it].shape == group.right) =>
            {
                return self.report_call(call);
            }
            OP_CHOOSE if nodes[node].is(Tag::Field) => (first, group.right, group.left),
            _ => (node, group.left, group.right),
        };
        let is_pattern = Sort(rule.sort).meets(Sort::WITHIN_PATTERN);
        let subject = if is_pattern { Subject::Pattern } else { Subject::Expression };
        let [expected, found] = self.shown([expected, found]);
        let reason = self.reason(blamed, signature).filter(|(span, _)| *span != self.span(blamed));
        self.report(blamed, Problem::Mismatch { subject, expected, found, clash, reason });
    }

    /// Reports a call whose function, the run of first children below it, takes too few arguments.
    fn report_call(&mut self, call: u32) {
        let nodes = &self.image.nodes;
        let takes = (call + 1..).take_while(|&inner| nodes[inner].is(Tag::Apply)).count();
        let function = call + 1 + takes as u32;
        let [found] = self.shown([self.image.facts[function].ty]);
        // Its position is further on than its place among the arguments if parameters were passed over.
        let (arrow, position) = (nodes.arrow_of(call), self.image.facts[call].mark as usize);
        if arrow != ARROW || position > takes + 1 {
            return self.report(
                nodes[call].children[1],
                Problem::Mislabelled { found, label: self.links.label(arrow) },
            );
        }
        self.report(
            function,
            Problem::NotAFunction { found, takes, extra: self.span(nodes[call].children[1]) },
        );
    }

    fn shown<const N: usize>(&mut self, types: [u32; N]) -> [Type; N] {
        let types = types.map(|ty| self.written(ty));
        self.shown_types(types)
    }

    pub(super) fn shown_types<const N: usize>(&self, types: [TypeId; N]) -> [Type; N] {
        TypeNamer::new(self.program, &self.module).types(types)
    }

    /// Climbs from a node to the construct that its expected type came from.
    fn reason(&self, mut node: u32, signature: Option<SchemeId>) -> Option<(Span, Reason)> {
        let (nodes, packed) = (&self.image.nodes, &self.linked.unit.packed);
        let written = |scheme: u32| {
            Some((
                packed.types[packed.schemes.get(scheme as usize)?.ty.index()].span,
                Reason::Annotation,
            ))
        };
        // An earlier branch is the reason only if nothing above it had an expectation of its own.
        let mut sibling = None;
        let mut is_result = false;
        loop {
            let parent = nodes[node].parent;
            if nodes[parent].kind() == DEFINITION {
                return signature.and_then(|signature| written(signature.0)).or(sibling);
            }
            let (slot, [first, second, _]) = (nodes[parent].slot_of(node)?, nodes[parent].children);
            match (self.tag(parent), slot) {
                (Tag::Annotate | Tag::AnnotatePattern, _) => {
                    return written(self.packed(parent).payload);
                }
                (Tag::Binding, 1) => return written(self.packed(parent).payload).or(sibling),
                (Tag::Let, 1) if nodes[first].is(Tag::AnnotatePattern) => {
                    return written(self.packed(first).payload);
                }
                (Tag::Apply, 1) if !is_result => {
                    let function = (parent..).find(|&inner| !nodes[inner].is(Tag::Apply))?;
                    return Some((self.span(function), Reason::Function));
                }
                (Tag::Conforms, 1) => return Some((self.span(first), Reason::Specification)),
                (Tag::Assign, 1) => return Some((self.span(first), Reason::Place)),
                (Tag::Arm, 0) => {
                    let owner = self.image.places[parent].owner;
                    return nodes[owner]
                        .is(Tag::Match)
                        .then(|| (self.span(owner + 1), Reason::Scrutinee));
                }
                (Tag::If, 2) | (Tag::Arm, 2) => {
                    sibling = Some((self.span(second), Reason::Sibling))
                }
                (Tag::Element, 1) | (Tag::Try, 1) => {
                    sibling = Some((self.span(first), Reason::Sibling))
                }
                (Tag::Lambda, 1) => is_result = true,
                (
                    Tag::If
                    | Tag::Arm
                    | Tag::Guard
                    | Tag::Match
                    | Tag::Rec
                    | Tag::Sequence
                    | Tag::Labelled,
                    1,
                )
                | (Tag::Let | Tag::Var, 2)
                | (Tag::Element | Tag::Try | Tag::Finally, 0)
                | (Tag::Implicit | Tag::Identify, 1)
                | (Tag::Rigid | Tag::Argument | Tag::Choose | Tag::OrPattern | Tag::AsPattern, _) =>
                    {}
                _ => return sibling,
            }
            node = parent;
        }
    }
}
