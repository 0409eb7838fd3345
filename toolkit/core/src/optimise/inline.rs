//! What callers need to know of a function, and when a call of it is worth replacing by its body.

use frontdoor_surface::Primitive;

use super::dead::is_removable;
use crate::ir::{Atom, Callee, Function, FunctionId, Op, Tail};

/// No bigger than an operator with a fast path. Sizes count statements and tails, but not those of
/// a block that ends in a fault or an exception.
const SMALL: usize = 16;
/// The limit for a function that never returns, and so is seldom called.
const COLD: usize = 4;
/// The limit for arithmetic on numbers that a call would box.
const NUMERIC: usize = 32;
/// The limit in a loop, for a function that looks into an object or a box made by its caller.
const OPENING: usize = 120;
/// The limit for a function that shrinks once something is known of its arguments.
const GENERIC: usize = 48;
/// The same, when the kind of every argument is known.
const SPECIALISED: usize = 96;
/// The limit for a function's only call. Engines compile huge functions slowly.
const USED_ONCE: usize = 500;
/// A caller this big takes in only operators.
const FULL: usize = 3_000;
/// A caller this big takes in no generic code, even if that may shrink.
const OVERFULL: usize = 6_000;
/// A caller this big takes in nothing larger than the call.
const BURSTING: usize = 20_000;
const TINY: usize = 4;
/// How far inlining goes on into calls that inlining has made direct.
const MAX_DEPTH: u32 = 4;
/// How often a sweep may copy the same large code, which bounds the work on a chain of calls.
const MAX_COPIES: u32 = 3;

pub(super) struct Summary {
    size: usize,
    /// The most times that this sweep has copied any large part of it.
    copies: u32,
    /// Whether it calls itself, or depends on the site that its caller has set.
    pinned: bool,
    /// Whether it asks what kind of value it has.
    inspects: bool,
    /// Whether it calls a function value. Inlining it can then uncover more calls without end.
    applies: bool,
    /// Whether it looks into a parameter.
    opens: bool,
    /// Whether it unboxes a parameter, and has no loop to make the cost of that small.
    is_numeric: bool,
    pub(super) returns: bool,
    /// Whether it always returns, having done nothing that can be observed.
    pub(super) removable: bool,
}

/// A direct call, as the simplifier finds it.
pub(super) struct Occasion {
    /// How many inlined calls enclose it.
    pub(super) depth: u32,
    /// Whether it was a call of a function value until now.
    pub(super) discovered: bool,
    pub(super) used_once: bool,
    pub(super) arguments: usize,
    /// How many of the arguments are of a known kind.
    pub(super) known: usize,
    /// Whether an argument is an object or a box that the caller has made.
    pub(super) passes_object: bool,
    pub(super) in_loop: bool,
    pub(super) caller_size: usize,
}

impl Summary {
    /// Summarises a function, given the summaries of those before it.
    pub(super) fn new(id: FunctionId, function: &Function, copies: u32, earlier: &[Self]) -> Self {
        let mut summary = Self {
            size: 0,
            copies,
            pinned: false,
            inspects: false,
            applies: false,
            opens: false,
            is_numeric: false,
            returns: false,
            removable: true,
        };
        let (mut reads_site, mut reraises, mut loops, mut cold) = (false, false, false, 0);
        // A parameter's value counts as one too.
        let mut parameters = Vec::from_iter(function.parameters.iter().copied().map(Atom::Var));
        function.body.walk(&mut |block| {
            summary.size += block.statements.len() + 1;
            if matches!(block.tail, Tail::Unreachable | Tail::Raise(..))
                && block.statements.len() <= COLD
            {
                cold += block.statements.len() + 1;
            }
            for call in block.calls() {
                summary.pinned |= call.callee == Callee::Direct(id);
                summary.applies |= matches!(call.callee, Callee::Value(_));
                summary.removable &= Self::is_removable_call(call.callee, earlier);
            }
            for (var, op) in block.ops() {
                if matches!(op, Op::Evaluate(word, _) if parameters.contains(word)) {
                    parameters.push(Atom::Var(var));
                }
                let is_parameter = |atom| parameters.contains(&atom);
                reads_site |= *op == Op::GetSite;
                summary.inspects |=
                    matches!(op, Op::Primitive(Primitive::IsImmediate | Primitive::ValueKind, ..));
                summary.opens |= match op {
                    Op::Load(object, _) | Op::Store(object, ..) | Op::Unbox(_, object) => {
                        is_parameter(*object)
                    }
                    _ => false,
                };
                summary.is_numeric |= matches!(*op, Op::Unbox(_, word) if is_parameter(word));
                summary.removable &= is_removable(op, earlier);
            }
            reraises |= matches!(block.tail, Tail::Reraise(_));
            loops |= matches!(block.tail, Tail::Loop(..));
            summary.returns |= matches!(block.tail, Tail::Return(_) | Tail::Call(_));
            summary.removable &=
                !matches!(block.tail, Tail::Loop(..) | Tail::Raise(..) | Tail::Reraise(_));
        });
        // Any other function reads the site only to restore it after a call, which is needless
        // once inlining has given each of its operations a site.
        summary.pinned |= reads_site && (reraises || !summary.returns);
        summary.is_numeric &= !loops;
        summary.size -= if summary.returns { cold } else { 0 };
        summary
    }

    pub(super) fn is_removable_call(callee: Callee, summaries: &[Self]) -> bool {
        matches!(callee, Callee::Direct(id) if summaries.get(id.index()).is_some_and(|it| it.removable))
    }

    /// What inlining it makes of the caller's count of copies.
    pub(super) fn copies_if_inlined(&self) -> u32 {
        self.copies + u32::from(self.size > SMALL)
    }

    pub(super) fn is_worth_inlining(&self, at: &Occasion) -> bool {
        let roomy = at.caller_size < FULL;
        let open = at.depth < MAX_DEPTH && (roomy || at.depth == 0 && !self.applies);
        let generic = (self.inspects || self.applies) && at.caller_size < OVERFULL;
        // A direct call in an inlined body has been turned down once, and needs a new reason.
        let fresh = at.depth == 0 && !at.discovered;
        let limits = [
            (TINY, fresh),
            (SMALL, fresh && at.caller_size < BURSTING),
            (NUMERIC, fresh && roomy && self.is_numeric),
            (OPENING, roomy && self.opens && at.passes_object && at.in_loop),
            (GENERIC, at.discovered && roomy),
            (GENERIC, generic && at.known > 0),
            (SPECIALISED, generic && at.known > 0 && at.known == at.arguments),
            (USED_ONCE, fresh && at.used_once && roomy && self.copies < MAX_COPIES),
        ];
        let is_cold = !self.returns && self.size > COLD;
        open && !self.pinned
            && !is_cold
            && limits.iter().any(|&(limit, applies)| applies && self.size <= limit)
    }
}
