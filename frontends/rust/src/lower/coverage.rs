//! Puts each match of the local crate to the shared coverage pass.
//!
//! The matches that run are shaped by representations, and exist only in functions that are called.
//! So each written match also becomes a function that is never called, with the same patterns over
//! types that stand for Rust's. Every field of such a type has a type parameter of its own, which
//! leaves inference nothing to object to.

use frontdoor_sdk::surface::{
    self, Arm, At, Constructor, Field, Item, Name, Pattern, PatternKind, Span,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::arithmetic::{greatest, least};
use super::term::Terms;
use crate::hir::{DefId, DefKind, IntType, MatchSource, Mutability, Shape};
use crate::ty::{Context, Fold, Ty, TyKind};
use crate::typed::{self, ExprKind, Literal, Pat, PatKind, Stmt};

// The constructors that stand for no variant. No Rust name is spelt like one.
/// Around a pattern that must not fail.
pub(crate) const IRREFUTABLE: &str = "let";
pub(crate) const REFERENCE: &str = "&";
pub(crate) const EXCLUSIVE: &str = "&mut ";
/// Around a 128-bit integer, which is itself only if it is smaller than [`LARGE`].
pub(crate) const WIDE: &str = "128";
pub(crate) const CHARACTER: &str = "'";
/// Starts the name of a sequence, which ends with the position of its `..` if it has one.
pub(crate) const SEQUENCE: &str = "[";

/// 128-bit bounds beyond this are replaced by their ranks.
pub(crate) const LARGE: i128 = 1 << 61;

pub(super) fn items(cx: &Context) -> Vec<Item> {
    let mut shadows = Shadows { cx, items: Vec::new(), declared: FxHashMap::default() };
    for def in cx.program.defs(cx.program.local()) {
        let is_derived = cx.program.ancestors(def).any(|it| cx.program[it].attributes.derived);
        if !is_derived
            && !matches!(cx.program[def].kind, DefKind::AnonymousConst)
            && let Some(body) = cx.body(def).filter(|body| !body.has_errors)
        {
            body.params.iter().for_each(|param| shadows.irrefutable(&param.pat));
            shadows.expr(&body.value);
        }
    }
    shadows.items
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shadow {
    Adt(DefId),
    Wrapper(&'static str),
    Slice(Ends),
    /// With as many elements as are looked at, and the position of any others.
    Array(usize, Option<usize>),
}

/// How many elements a match looks at, at each end of a sequence. No pattern tells apart the
/// sequences that have at least that many.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Ends {
    front: usize,
    back: usize,
}

/// What the patterns of one match have in them.
#[derive(Default)]
struct Survey {
    ends: Ends,
    longest: usize,
    variants: FxHashSet<DefId>,
    /// The bounds of 128-bit patterns, whose order and adjacency are all that matter.
    bounds: Vec<Wide>,
}

/// A signed or an unsigned 128-bit integer: whether it is not negative, and its bits.
type Wide = (bool, u128);

fn wide(bits: u128, int: IntType) -> Wide {
    (!int.is_signed() || bits as i128 >= 0, bits)
}

/// The first and last values that a pattern for an integer or a character matches.
fn interval(pat: &Pat) -> Option<(IntType, [u128; 2])> {
    let bits = |literal: &Literal| match *literal {
        Literal::Int(bits) => Some(bits),
        Literal::Char(character) => Some(character.into()),
        _ => None,
    };
    let int = match pat.ty.kind() {
        TyKind::Int(int) => int,
        TyKind::Char => IntType::U32,
        _ => return None,
    };
    let bounds = match &pat.kind {
        PatKind::Literal(literal) => [bits(literal)?; 2],
        PatKind::Range { start, end, inclusive } => {
            let last = end.as_ref().and_then(bits).map(|it| it.wrapping_sub((!inclusive).into()));
            [start.as_ref().and_then(bits).unwrap_or(least(int)), last.unwrap_or(greatest(int))]
        }
        _ => return None,
    };
    Some((int, bounds))
}

impl Survey {
    fn of<'a>(pats: impl IntoIterator<Item = &'a Pat>) -> Self {
        let mut survey = Self::default();
        pats.into_iter().for_each(|pat| survey.add(pat));
        survey.ends.front = survey.ends.front.max(survey.longest.saturating_sub(survey.ends.back));
        survey.bounds.sort_unstable();
        survey.bounds.dedup();
        survey
    }

    fn add(&mut self, pat: &Pat) {
        match (&pat.kind, interval(pat)) {
            (PatKind::Variant(variant, _), _) => _ = self.variants.insert(*variant),
            (PatKind::Slice { before, rest: None, after }, _) => {
                self.longest = self.longest.max(before.len() + after.len() + 1);
            }
            (PatKind::Slice { before, after, .. }, _) => {
                self.ends.front = self.ends.front.max(before.len());
                self.ends.back = self.ends.back.max(after.len());
            }
            (_, Some((int, bounds))) if int.bits() == 128 => {
                let edges = |bits: u128| [bits.wrapping_sub(1), bits, bits.wrapping_add(1)];
                self.bounds.extend(bounds.into_iter().flat_map(edges).map(|it| wide(it, int)));
            }
            _ => {}
        }
        pat.for_each_part(|part| self.add(part));
    }

    /// A bound, in the type that stands for its own.
    fn literal(&self, bits: u128, int: IntType) -> surface::Literal {
        use surface::IntType as S;
        let ty = match (int.is_signed(), int.bits()) {
            (true, 8) => S::I8,
            (true, 16) => S::I16,
            (true, 32) => S::I32,
            (true, _) => S::I64,
            (false, 8) => S::U8,
            (false, 16) => S::U16,
            (false, 32) => S::U32,
            (false, _) => S::U64,
        };
        let rank = |of: Wide| self.bounds.partition_point(|&bound| bound < of) as i128;
        let value = match wide(bits, int) {
            _ if int.bits() < 128 => bits as i128,
            _ if bits == least(int) => *ty.range().start(),
            _ if bits == greatest(int) => *ty.range().end(),
            (true, _) if bits < LARGE as u128 => bits as i128,
            (false, _) if bits as i128 > -LARGE => bits as i128,
            it @ (true, _) => LARGE + rank(it) - rank((true, LARGE as u128)),
            it => -LARGE + rank(it) - rank((false, (1 - LARGE) as u128)) + 1,
        };
        surface::Literal::Int(ty, value)
    }
}

struct Shadows<'c, 'p> {
    cx: &'c Context<'p>,
    items: Vec<Item>,
    declared: FxHashMap<Shadow, Vec<Name>>,
}

impl Shadows<'_, '_> {
    fn expr(&mut self, expr: &typed::Expr) {
        match &expr.kind {
            ExprKind::Match(scrutinee, arms, MatchSource::Match)
                if !self.is_empty(scrutinee.ty) =>
            {
                let survey = Survey::of(arms.iter().map(|arm| &arm.pat));
                let arms = arms.iter().map(|arm| {
                    let at = At(arm.pat.span);
                    let guard = arm.guard.as_ref().map(|_| at.bool(true));
                    Arm { pattern: self.pattern(&arm.pat, &survey), guard, body: at.unit() }
                });
                let arms = arms.collect();
                self.ask(scrutinee.span, arms);
            }
            ExprKind::Match(_, arms, MatchSource::ForNext) => {
                arms.iter().for_each(|arm| arm.pat.for_each_part(|item| self.irrefutable(item)));
            }
            ExprKind::Closure(it) => it.params.iter().for_each(|it| self.irrefutable(&it.pat)),
            ExprKind::Block(block) => {
                for statement in &block.stmts {
                    if let Stmt::Let { pat, otherwise: None, .. } = statement {
                        self.irrefutable(pat);
                    }
                }
            }
            _ => {}
        }
        expr.for_each_child(|child| self.expr(child));
    }

    fn irrefutable(&mut self, pat: &Pat) {
        if !super::pattern::is_irrefutable(pat) {
            let pattern = self.pattern(pat, &Survey::of([pat]));
            let arm = Arm::new(self.wrap(IRREFUTABLE, pattern), At(pat.span).unit());
            self.ask(pat.span, vec![arm]);
        }
    }

    /// Defines a function that is one match, whose gaps are reported at `span`.
    fn ask(&mut self, span: Span, arms: Vec<Arm>) {
        let (at, subject) = (At(span), Name::from("subject"));
        let function = at.lambda([at.binder(&subject)], at.match_(at.name(&subject), arms));
        let name = Name::numbered("match", self.items.len() as u32);
        self.items.push(at.define(at.ident(name), function));
    }

    /// Whether a type is seen to have no values.
    fn is_empty(&self, ty: Ty) -> bool {
        match ty.kind() {
            TyKind::Never => true,
            TyKind::Tuple(parts) => parts.iter().any(|&part| self.is_empty(part)),
            TyKind::Adt(def, _) => {
                self.cx.variants(def).iter().all(|&it| self.is_impossible(it, ty))
            }
            _ => false,
        }
    }

    fn is_impossible(&self, variant: DefId, ty: Ty) -> bool {
        let args = ty.kind().args().unwrap_or_default();
        self.cx.fields(variant).iter().any(|field| self.is_empty(field.subst(args)))
    }

    fn pattern(&mut self, pat: &Pat, survey: &Survey) -> Pattern {
        let at = At(pat.span);
        let mut all =
            |parts: &[Pat]| Vec::from_iter(parts.iter().map(|it| self.pattern(it, survey)));
        match (&pat.kind, interval(pat)) {
            (_, Some((int, [first, last]))) => {
                let is_character = pat.ty.kind() == TyKind::Char;
                // No character follows these, so a range that ends there takes what would.
                let last = match last {
                    0xd7ff if is_character => 0xdfff,
                    0x10_ffff if is_character => greatest(int),
                    _ => last,
                };
                let [first, last] = [first, last].map(|bits| survey.literal(bits, int));
                let range = at.pattern(PatternKind::Range(first, last));
                match int.bits() {
                    _ if is_character => self.wrap(CHARACTER, range),
                    128 => self.wrap(WIDE, range),
                    _ => range,
                }
            }
            (PatKind::Wild | PatKind::Bind { sub: None, .. }, _) => at.wildcard(),
            (PatKind::Bind { sub: Some(sub), .. }, _) => self.pattern(sub, survey),
            (PatKind::Deref(inner), _) => {
                let inner = self.pattern(inner, survey);
                let is_shared = matches!(pat.ty.kind(), TyKind::Ref(_, Mutability::Not, _));
                self.wrap(
                    if is_shared { REFERENCE } else { EXCLUSIVE },
                    Pattern { span: pat.span, ..inner },
                )
            }
            (PatKind::Tuple(parts), _) => at.tuple_pattern(all(parts)),
            (PatKind::Variant(variant, parts), _) => {
                let (fields, adt) = (all(parts), self.cx.adt_of(*variant));
                let mut choices = Vec::new();
                for (index, &other) in self.cx.variants(adt).iter().enumerate() {
                    // A variant that can have no value needs no arm, so any arm may take it.
                    let fields = if other == *variant {
                        fields.clone()
                    } else if !survey.variants.contains(&other) && self.is_impossible(other, pat.ty)
                    {
                        vec![at.wildcard(); self.cx.fields(other).len()]
                    } else {
                        continue;
                    };
                    choices.push(self.construct(at, Shadow::Adt(adt), index, fields));
                }
                either(at, choices)
            }
            (PatKind::Literal(Literal::Bool(value)), _) => {
                at.pattern(PatternKind::Literal(surface::Literal::Bool(*value)))
            }
            (PatKind::Literal(Literal::Str(text)), _) => {
                let text = PatternKind::Literal(surface::Literal::String(text.clone().into()));
                self.wrap(REFERENCE, at.pattern(text))
            }
            // Floats are never all covered, so each way to write some only needs to be distinct.
            (kind @ (PatKind::Literal(_) | PatKind::Range { .. }), _) => at.pattern(
                PatternKind::Literal(surface::Literal::String(format!("{kind:?}").into())),
            ),
            (PatKind::Slice { before, rest, after }, _) => {
                let (before, after) = (all(before), all(after));
                self.sequence(pat, survey.ends, before, rest.is_some(), after)
            }
            (PatKind::Or(alternatives), _) => either(at, all(alternatives)),
        }
    }

    fn sequence(
        &mut self,
        pat: &Pat,
        ends: Ends,
        before: Vec<Pattern>,
        is_open: bool,
        after: Vec<Pattern>,
    ) -> Pattern {
        let (at, given, most) = (At(pat.span), before.len() + after.len(), ends.front + ends.back);
        let padded =
            |length: usize| [&before[..], &vec![at.wildcard(); length - given], &after].concat();
        let TyKind::Array(_, length) = pat.ty.kind() else {
            let lengths = given..=if is_open { most } else { given };
            let choices = lengths.map(|it| self.construct(at, Shadow::Slice(ends), it, padded(it)));
            return either(at, choices.collect());
        };
        let (length, gap) = match length.kind() {
            TyKind::Const(length) if length as usize <= most => (length as usize, None),
            _ => (most, Some(ends.front)),
        };
        self.construct(at, Shadow::Array(length, gap), 0, padded(length))
    }

    fn wrap(&mut self, name: &'static str, inner: Pattern) -> Pattern {
        self.construct(At(inner.span), Shadow::Wrapper(name), 0, vec![inner])
    }

    fn construct(&mut self, at: At, shadow: Shadow, index: usize, fields: Vec<Pattern>) -> Pattern {
        if !self.declared.contains_key(&shadow) {
            let constructors = self.declare(at, shadow);
            self.declared.insert(shadow, constructors);
        }
        at.constructor_pattern(at.path(self.declared[&shadow][index].clone()), fields)
    }

    /// Declares a type, and gives its constructors, which are spelt as a message should show them.
    fn declare(&mut self, at: At, shadow: Shadow) -> Vec<Name> {
        let sequence = |length, gap: Option<usize>| {
            (
                format!("{SEQUENCE}{}", gap.map_or(String::new(), |it| it.to_string())),
                vec![None; length],
            )
        };
        let variants = match shadow {
            Shadow::Wrapper(name) => vec![(name.to_owned(), vec![None])],
            Shadow::Array(length, gap) => vec![sequence(length, gap)],
            Shadow::Slice(Ends { front, back }) => (0..=front + back)
                .map(|it| sequence(it, (it == front + back).then_some(front)))
                .collect(),
            Shadow::Adt(adt) => {
                self.cx.variants(adt).iter().map(|&it| self.variant(adt, it)).collect()
            }
        };
        // The names of the types that run have small serials, and those here large ones.
        let serial = |index: usize| u32::MAX - index as u32;
        let first = self.declared.values().map(Vec::len).sum::<usize>();
        let mut parameters = Vec::new();
        let constructors = variants.into_iter().zip(first..).map(|((name, fields), index)| {
            let fields = fields.into_iter().map(|name| {
                let parameter = Name::numbered("a", parameters.len() as u32);
                parameters.push(parameter.clone());
                Field { name: name.map(|it| at.ident(it)), ..at.type_variable(parameter).into() }
            });
            Constructor::new(at.ident(Name::numbered(name, serial(index))), fields)
        });
        let constructors: Vec<_> = constructors.collect();
        let names = constructors.iter().map(|it| it.name.name.clone()).collect();
        self.items.push(at.data(
            Name::numbered("shadow", serial(first)),
            &parameters,
            constructors,
        ));
        names
    }

    /// A variant's path, and the names of its fields.
    fn variant(&self, adt: DefId, variant: DefId) -> (String, Vec<Option<&'static str>>) {
        let (program, name) = (self.cx.program, self.cx.program[variant].ident.name);
        let is_bare =
            adt == variant || ["option", "result"].iter().any(|it| self.cx.is_lang(adt, it));
        let path =
            if is_bare { name.to_string() } else { format!("{}::{name}", program[adt].ident.name) };
        let fields = program[variant].kind.fields().into_iter().flat_map(|fields| {
            fields
                .list
                .iter()
                .map(|it| (fields.shape == Shape::Named).then(|| it.ident.name.as_str()))
        });
        (path, fields.collect())
    }
}

fn either(at: At, choices: Vec<Pattern>) -> Pattern {
    let or =
        |first: Pattern, second: Pattern| at.pattern(PatternKind::Or(first.into(), second.into()));
    choices.into_iter().reduce(or).unwrap_or_else(|| at.wildcard())
}
