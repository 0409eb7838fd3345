//! The scoping and typing rules, as a table that both checkers interpret.
//!
//! A new construct is a row here. Only a new instruction or trait has to be written twice.

use std::sync::LazyLock;

use frontdoor_surface::packed::{Payload, Sort, Tag};

use crate::layout::*;

// Sources, as seen from the node that a rule is for.
const ANY: u32 = 0;
const OWN: u32 = TYPE_OF | AT_THIS;
const FIRST: u32 = TYPE_OF | AT_FIRST_CHILD;
const SHAPE: u32 = SHAPE_OF | AT_THIS;
const DOMAIN: u32 = DOMAIN_OF | AT_THIS;
const CODOMAIN: u32 = CODOMAIN_OF | AT_THIS;

const fn just(constant: u32) -> u32 {
    JUST | (constant & !TYPE_KIND)
}

/// A rule for each tag, and then one for [`DEFINITION`].
pub(crate) static RULES: LazyLock<Vec<Rule>> =
    LazyLock::new(|| Tag::ALL.iter().map(|&tag| rule(tag)).chain([definition()]).collect());

/// A node's rule.
pub(crate) fn rule_of(node: &Node) -> &'static Rule {
    &RULES[node.kind() as usize]
}

fn rule(tag: Tag) -> Rule {
    let rule = shaped(tag);
    let chosen = rule.with(NAMES_MEMBERS).enter(OP_CHOOSE, OWN);
    let instance = rule.enter(OP_INSTANTIATE, AT_PAYLOAD);
    match tag {
        Tag::Integer => rule.exit(OP_UNIFY, just(INT)),
        Tag::Constant | Tag::ConstantPattern | Tag::Primitive => instance.exit(OP_UNIFY, SHAPE),
        Tag::Variable => rule.with(NAMES_BINDER).enter(OP_USE, AT_REFERENT).exit(OP_UNIFY, SHAPE),
        Tag::Reject | Tag::Unsupported | Tag::Error | Tag::ErrorPattern => {
            rule.exit(OP_UNIFY, just(ERROR))
        }

        Tag::Lambda => {
            let rule = rule.with(COVERS_PATTERN).scoped([1]).deferred([1]);
            rule.enter(OP_SPLIT, OWN).children([DOMAIN, CODOMAIN])
        }
        Tag::Apply => {
            let rule = rule.with(EFFECT).delays([1]).value_if([1]);
            rule.children([ANY, DOMAIN]).before(1, OP_SPLIT, FIRST).exit(OP_UNIFY, CODOMAIN)
        }
        Tag::Argument => rule.value_if([0]).children([OWN]),
        Tag::Delay => chosen.deferred([0]).value_if([0]).children([CODOMAIN]),

        Tag::Let => {
            let rule =
                rule.with(GENERALISES | COVERS_PATTERN).scoped([2]).delays([1]).value_if([1, 2]);
            rule.children([ANY, FIRST, OWN]).before(2, OP_RESTRICT | SETTLES, AT_LEVEL)
        }
        Tag::Var => rule.with(EFFECT).scoped([2]).children([ANY, FIRST, OWN]),
        Tag::Rec => rule
            .with(GENERALISES)
            .scoped([0, 1])
            .value_if([0, 1])
            .children([ANY, OWN])
            .before(1, OP_PASS | SETTLES, ANY),
        Tag::Binding => {
            let rule = rule.transparent([0, 2]).delays([1]).value_if([1, 2]);
            rule.enter(OP_DECLARE, AT_GROUP_LEVEL).children([OWN, OWN]).before(
                2,
                OP_RESTRICT,
                AT_OWNER_LEVEL,
            )
        }

        Tag::Sequence => rule.value_if([1]).children([ANY, OWN]),
        Tag::If => rule.value_if([1, 2]).children([just(BOOL), OWN, OWN]),
        Tag::Assign => rule.with(EFFECT).children([ANY, FIRST]).exit(OP_UNIFY, just(UNIT)),
        Tag::Reference => chosen.with(EFFECT).children([CODOMAIN]),
        Tag::Finally => rule.with(EFFECT).children([OWN, ANY]),
        Tag::Loop => rule.with(EFFECT),
        Tag::Labelled => rule.with(EFFECT | LABELS).scoped([1]).children([OWN, OWN]),
        Tag::Exit => rule.with(EFFECT | NAMES_BINDER | LABELS).children([TYPE_OF | AT_REFERENT]),

        Tag::Construct | Tag::ConstructPattern => {
            chosen.with(HAS_OPERANDS | BUILDS).value_if([0]).children([CODOMAIN])
        }
        Tag::Operand | Tag::OperandPattern => {
            rule.delays([0]).value_if([0, 1]).enter(OP_SPLIT, OWN).children([DOMAIN, CODOMAIN])
        }
        Tag::Array | Tag::ArrayPattern => chosen.value_if([0]).children([CODOMAIN]),
        Tag::Element | Tag::ElementPattern => rule.with(EFFECT).children([OWN, OWN]),
        Tag::Record => rule
            .with(NAMES_MEMBERS | BUILDS)
            .value_if([0, 1])
            .children([OWN, OWN])
            .before(1, OP_CHOOSE, OWN),
        Tag::RecordPattern => chosen.children([OWN]),
        Tag::Named | Tag::NamedPattern => {
            chosen.delays([0]).value_if([0, 1]).children([CODOMAIN, OWN])
        }
        Tag::Field => rule
            .with(NAMES_MEMBERS)
            .value_if([0])
            .before(1, OP_CHOOSE, FIRST)
            .exit(OP_UNIFY, CODOMAIN),

        Tag::Match => rule.with(COVERS_ARMS).value_if([0, 1]).before(1, OP_HOLD, FIRST),
        Tag::Try => {
            rule.with(COVERS_ARMS | EFFECT).children([OWN]).before(1, OP_HOLD, just(EXCEPTION))
        }
        Tag::Arm => rule
            .scoped([1])
            .transparent([2])
            .value_if([1, 2])
            .children([SHAPE_OF | AT_OWNER, TYPE_OF | AT_OWNER]),
        Tag::Guard => rule.value_if([0, 1]).children([just(BOOL), OWN]),

        Tag::Annotate => instance.value_if([0]).children([SHAPE]).exit(OP_UNIFY, SHAPE),
        Tag::AnnotatePattern => instance.before(0, OP_UNIFY, SHAPE).children([SHAPE]),
        Tag::Abstract => rule.value_if([0]).before(1, OP_RELEASE, AT_PAYLOAD).exit(OP_UNIFY, FIRST),
        Tag::Choose => {
            rule.with(EITHER).value_if([0, 1]).enter(OP_BRANCH, OWN).children([OWN, OWN])
        }

        Tag::Rigid => rule.value_if([0]).children([OWN]),
        Tag::Implicit => rule.scoped([1]).deferred([1]).value_if([1]).children([ANY, OWN]),
        Tag::Like => rule.value_if([0]).before(1, OP_SUBSTITUTE, FIRST).exit(OP_UNIFY, SHAPE),
        Tag::Conforms => {
            rule.before(1, OP_STIFFEN, FIRST).children([ANY, SHAPE]).exit(OP_UNIFY, just(UNIT))
        }
        Tag::Candidate => rule.exit(OP_UNIFY, FIRST),
        Tag::Identify => rule.with(NAMES_MEMBERS).value_if([1]).children([ANY, OWN]),

        Tag::Wildcard => rule.exit(OP_HOLD, OWN),
        // A binder's referent is the first of its name in its pattern, so or-patterns agree.
        Tag::Binder => rule.with(BINDS).exit(OP_UNIFY, TYPE_OF | AT_REFERENT),
        Tag::RangePattern | Tag::OrPattern | Tag::AsPattern => rule.children([OWN, OWN]),
    }
}

/// A definition is a binding of the module. Its value is its second child, as a binding's is.
fn definition() -> Rule {
    let rule = Rule { slot_sorts: [0, Sort::EXPR.0, 0], optional: mask([0, 2]), ..Rule::default() };
    let rule = rule.enter(OP_DECLARE, AT_TOP_LEVEL).children([ANY, OWN]);
    rule.before(2, OP_RESTRICT, WEAK_LEVEL).exit(OP_PUBLISH | SETTLES, AT_THIS)
}

/// The part of a rule that the packed format fixes.
fn shaped(tag: Tag) -> Rule {
    let shape = tag.shape();
    let traits =
        [(shape.may_be_lazy, MAY_BE_LAZY), (shape.payload == Payload::Countdown, COUNTS_DOWN)];
    let manner = if shape.sort.meets(Sort::EXPR) {
        OPENS
    } else if shape.sort.meets(Sort::PATTERN) {
        UNPACKS
    } else {
        0
    };
    Rule {
        traits: traits.into_iter().filter_map(|(holds, bit)| holds.then_some(bit)).sum(),
        sort: shape.sort.0,
        slot_sorts: shape.slots.map(|slot| slot.sort.0),
        optional: mask((0..3).filter(|&slot| shape.slots[slot].optional)),
        transparent: if shape.sort.meets(Sort::WITHIN_PATTERN) { mask([0, 1]) } else { 0 },
        middle_slot: NONE,
        ops: [manner; 3],
        ..Rule::default()
    }
}

fn mask(slots: impl IntoIterator<Item = usize>) -> u32 {
    slots.into_iter().map(|slot| 1 << slot).sum()
}

impl Rule {
    fn with(self, traits: u32) -> Self {
        Self { traits: self.traits | traits, ..self }
    }

    fn scoped<const N: usize>(self, slots: [usize; N]) -> Self {
        Self { scoped: mask(slots), ..self }
    }

    fn transparent<const N: usize>(self, slots: [usize; N]) -> Self {
        Self { transparent: mask(slots), ..self }
    }

    fn deferred<const N: usize>(self, slots: [usize; N]) -> Self {
        Self { deferred: mask(slots), ..self }
    }

    fn delays<const N: usize>(self, slots: [usize; N]) -> Self {
        Self { deferred_if_lazy: mask(slots), ..self }
    }

    fn value_if<const N: usize>(self, slots: [usize; N]) -> Self {
        Self { inspected: mask(slots), ..self }
    }

    fn children<const N: usize>(mut self, sources: [u32; N]) -> Self {
        self.expects[..N].copy_from_slice(&sources);
        self
    }

    fn enter(self, op: u32, operand: u32) -> Self {
        self.at(ENTER, op, operand)
    }

    fn before(self, slot: u32, op: u32, operand: u32) -> Self {
        Self { middle_slot: slot, ..self.at(MIDDLE, op, operand) }
    }

    fn exit(self, op: u32, operand: u32) -> Self {
        self.at(EXIT, op, operand)
    }

    fn at(mut self, station: u32, op: u32, operand: u32) -> Self {
        self.ops[station as usize] |= op;
        self.operands[station as usize] = operand;
        self
    }
}
