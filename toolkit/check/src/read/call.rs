//! Reads calls, putting labelled arguments in the order of their parameters.

use frontdoor_core::typed::{
    Binder, BinderId, ConstructorId, ExprId, ExprKind, Global, Head, Operand, Pattern, PatternId,
    PatternKind, Scheme, Statement, TypeId,
};
use frontdoor_surface::packed::{self, Tag};
use frontdoor_surface::{At, Builtin, Evaluation, Label, Order, Problem};

use super::Reader;
use crate::layout::*;

/// A function type, taken apart.
struct Function {
    is_optional: bool,
    parameter: TypeId,
    result: TypeId,
}

/// What a call does about one parameter.
enum Slot {
    Given(Operand),
    /// The call's result takes it.
    Omitted,
}

fn eager(value: ExprId) -> Operand {
    Operand { evaluation: Evaluation::Eager, value }
}

impl Reader<'_> {
    pub(super) fn call(&mut self, node: u32) -> Option<ExprKind> {
        let (nodes, facts) = (&self.image.nodes, &self.image.facts);
        let is_inner = |call: u32| {
            nodes[call - 1].payload == 1 && nodes[call].is(Tag::Apply) && !self.stands_alone(call)
        };
        let end = (node + 1..).find(|&call| !is_inner(call))?;
        let function = self.expr(end);
        let mut operands: Vec<Operand> =
            (node..end).rev().map(|call| self.operand(call, 1)).collect();
        let Some(first) = (node..end).rfind(|&call| facts[call].mark != 0) else {
            return Some(ExprKind::Apply(function, operands));
        };
        if self.is_unsolved {
            return None;
        }
        let calls = (node..=first).rev().zip(operands.split_off((end - 1 - first) as usize));
        let mut calls = Vec::from_iter(calls);
        calls.sort_by_key(|&(call, _)| facts[call].mark);

        let mut ty = self.ty(facts[first + 1].ty);
        let (mut pending, mut rest) = (&calls[..], Vec::new());
        let mut head = ty;
        for position in 1.. {
            let Some(&(call, operand)) = pending.first() else { break };
            let Function { is_optional: may_be_absent, parameter, result } = self.function(ty)?;
            let is_unlabelled = |&(call, _): &(u32, Operand)| nodes.arrow_of(call) == ARROW;
            let slot = if facts[call].mark == position {
                pending = &pending[1..];
                let is_held = may_be_absent && !is_optional(nodes.arrow_of(call));
                Slot::Given(if is_held {
                    self.optional(call, parameter, Some(operand))?
                } else {
                    operand
                })
            } else if may_be_absent && pending.iter().any(is_unlabelled) {
                Slot::Given(self.optional(node, parameter, None)?)
            } else {
                Slot::Omitted
            };
            ty = result;
            match slot {
                Slot::Given(operand) if rest.is_empty() => {
                    operands.push(operand);
                    head = result;
                }
                slot => rest.push(slot),
            }
        }
        if rest.is_empty() {
            return Some(ExprKind::Apply(function, operands));
        }
        let function = match operands.is_empty() {
            true => function,
            false => self.made(node, head, ExprKind::Apply(function, operands)),
        };
        self.partial_call(node, function, rest, ty)
    }

    /// A call that leaves parameters out evaluates what it is given, and waits for those.
    fn partial_call(
        &mut self,
        node: u32,
        function: ExprId,
        slots: Vec<Slot>,
        result: TypeId,
    ) -> Option<ExprKind> {
        let profile = self.module.profile;
        let (pattern, function_variable) = self.temporary(node, self.module[function].ty);
        let mut statements = vec![Statement::Let(pattern, eager(function))];
        let (mut operands, mut parameters) = (Vec::new(), Vec::new());
        let mut waiting = self.ty(self.image.heap[self.image.facts[node].shape + 1]);
        for slot in slots {
            operands.push(match slot {
                Slot::Given(operand) => {
                    let (pattern, value) = self.temporary(node, self.module[operand.value].ty);
                    statements.push(Statement::Let(pattern, operand));
                    Operand { value, ..operand }
                }
                Slot::Omitted => {
                    let Function { parameter, result, .. } = self.function(waiting)?;
                    let (pattern, value) = self.temporary(node, parameter);
                    parameters.push((pattern, std::mem::replace(&mut waiting, result)));
                    Operand { evaluation: profile.evaluation, value }
                }
            });
        }
        if profile.order == Order::RightToLeft {
            statements.reverse();
        }
        let call = self.made(node, result, ExprKind::Apply(function_variable, operands));
        let function = parameters.into_iter().rfold(call, |body, (pattern, ty)| {
            self.made(node, ty, ExprKind::Lambda(profile.evaluation, pattern, body))
        });
        Some(ExprKind::Block(statements, function))
    }

    /// An expression of the type `found`, with the optional parameters left out that solving passed
    /// over to make it fit its node.
    pub(super) fn without_optionals(&mut self, node: u32, expr: ExprId, found: u32) -> ExprId {
        let (heap, expected) = (&self.image.heap, self.image.facts[node].ty);
        let arrow = |ty: u32| heap.function(ty).map_or(0, |(_, arrow)| arrow);
        if !self.links.has_optionals
            || self.is_unsolved
            || found == 0
            || !is_optional(arrow(found))
            || arrow(expected) != ARROW
        {
            return expr;
        }
        let (mut ty, mut absent) = (self.ty(found), Vec::new());
        self.module.exprs[expr.index()].ty = ty;
        while let Some(Function { is_optional: true, parameter, result }) = self.function(ty) {
            absent.extend(self.optional(node, parameter, None));
            ty = result;
        }
        self.made(node, ty, ExprKind::Apply(expr, absent))
    }

    fn function(&self, ty: TypeId) -> Option<Function> {
        let module = &self.module;
        let (Head::Builtin(Builtin::Arrow), &[parameter, result]) =
            (module[ty].head, &module[ty].arguments[..])
        else {
            return None;
        };
        Some(match module[parameter].head {
            Head::Label(label) => {
                let is_optional = matches!(module[label], Label::Optional(_));
                Function { is_optional, parameter: module[parameter].arguments[0], result }
            }
            _ => Function { is_optional: false, parameter, result },
        })
    }

    /// The value for an optional parameter of this type, given an argument or none.
    fn optional(&mut self, node: u32, ty: TypeId, argument: Option<Operand>) -> Option<Operand> {
        let Some(constructors) = self.optional_constructors(ty) else {
            let message = "an optional parameter's type must have a constructor for no argument, then one for an argument";
            self.report(node, Problem::Rejected(message.into()));
            return None;
        };
        let constructor = constructors[usize::from(argument.is_some())];
        Some(eager(self.made(node, ty, ExprKind::Construct(constructor, Vec::from_iter(argument)))))
    }

    fn optional_constructors(&self, ty: TypeId) -> Option<[Global<ConstructorId>; 2]> {
        let Head::Data(data) = self.module[ty].head else { return None };
        let ids = <[ConstructorId; 2]>::try_from(&self.program[data].constructors[..]).ok()?;
        let ids = ids.map(|id| Global { module: data.module, id });
        let [absent, present] = ids.map(|id| self.links.constructor(id));
        let (parameters, types) =
            (present.declaration.parameters, &self.links.modules[&data.module].unit.packed.types);
        let is_parameter = |ty: &packed::Type| {
            ty.arguments.is_empty()
                && ty.head == packed::Head::Variable(packed::VariableId(parameters.first))
        };
        let is_plain = |it: &packed::Constructor| it.result.is_none() && it.context.is_empty();
        let holds_it =
            matches!(&present.packed.fields[..], [only] if is_parameter(&types[only.ty.index()]));
        let fits = parameters.count == 1 && absent.packed.fields.is_empty() && holds_it;
        (fits && is_plain(absent.packed) && is_plain(present.packed)).then_some(ids)
    }

    /// A pattern that binds a new variable, and a use of that.
    fn temporary(&mut self, node: u32, ty: TypeId) -> (PatternId, ExprId) {
        let (span, binder) = (self.span(node), BinderId::new(self.module.binders.len()));
        let scheme = Scheme { variables: Vec::new(), context: Vec::new(), ty, written: ty };
        self.module.binders.push(Binder {
            name: At(span).ident("argument"),
            depth: 0,
            mutable: false,
            scheme,
        });
        self.module.patterns.push(Pattern { span, ty, kind: PatternKind::Bind(binder) });
        let pattern = PatternId::new(self.module.patterns.len() - 1);
        (pattern, self.made(node, ty, ExprKind::Local(binder, Vec::new())))
    }
}
