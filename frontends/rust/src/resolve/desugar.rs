//! What is shorthand for other expressions and for calls into the standard library.

use frontdoor_sdk::surface::Span;

use super::expr::At;
use super::lexical::TargetKind;
use super::lifetime::Hidden;
use super::path::Origin;
use super::scope::{Meaning, Namespace};
use super::unknown::Wanted;
use super::{Resolver, Stage};
use crate::error::unsupported;
use crate::expand::format::{Count, Format, Piece, Style};
use crate::hir::{
    self, Arm, DefId, DefKind, ExprId, ExprKind as Hir, GenericArgs, IntType, Literal, LocalId,
    LoopSource, MatchSource, Mutability, PatId, PatKind, Path, Stmt, TypeKind, UnaryOp,
};
use crate::syntax::ast::{Expr, ExprKind, Name, Pat, PathStart};

/// The variables that stand in for the places of a destructuring assignment.
type Places = Vec<(Expr, LocalId)>;

impl Resolver<'_> {
    fn required(&mut self, span: Span, path: &str) -> Option<DefId> {
        let def = self.standard(path);
        if def.is_none() {
            self.report(Stage::Names, unsupported(span, format!("`std::{path}`")));
        }
        def
    }

    /// A function, a struct, a variant or a trait's method, by its path in the standard library.
    fn library_path(&mut self, span: Span, path: &str) -> Option<Box<Path>> {
        let (item, args) = (self.required(span, path)?, GenericArgs::default());
        Some(Box::new(match self.def(item).parent {
            Some(def) if matches!(self.def(def).kind, DefKind::Trait(_)) => {
                let (self_ty, trait_ref) = (
                    hir::Type { span, kind: TypeKind::Infer },
                    hir::TraitRef { span, def, args: args.clone() },
                );
                Path::Qualified { self_ty, trait_ref, item, args }
            }
            _ => Path::Def(item, args),
        }))
    }

    fn call(&mut self, at: At, path: &str, args: Vec<ExprId>) -> Option<ExprId> {
        let callee = Hir::Path(self.library_path(at.span, path)?);
        let callee = self.add(at, callee);
        Some(self.add(at, Hir::Call(callee, args)))
    }

    /// Calls an associated function of a type in the standard library.
    fn construct(&mut self, at: At, ty: &str, function: &str, args: Vec<ExprId>) -> Option<Hir> {
        let (def, span, mut generics) =
            (self.required(at.span, ty)?, at.span, GenericArgs::default());
        self.supply_lifetimes(def, &mut generics, span, Hidden::Inferred);
        let ty = hir::Type { span, kind: TypeKind::Named(def, generics) };
        let path = Path::Relative(ty, Name::new(function, span).ident(), GenericArgs::default());
        Some(Hir::Call(self.add(at, Hir::Path(path.into())), args))
    }

    /// A variable that nothing can name, and the pattern that binds it.
    fn temporary(&mut self, span: Span, name: &str, mutable: bool) -> (LocalId, PatId) {
        let local = self.add_local(Name::new(name, span), mutable);
        (local, self.add_pat(span, PatKind::Bind { local, by_ref: None, sub: None }))
    }

    fn variant_arm(
        &mut self,
        span: Span,
        variant: &str,
        field: Option<PatId>,
        body: ExprId,
    ) -> Option<Arm> {
        let path = self.library_path(span, variant)?;
        let kind = match field {
            Some(field) => PatKind::TupleStruct { path, parts: vec![field], rest: None },
            None => PatKind::Path(path),
        };
        Some(Arm { pat: self.add_pat(span, kind), guard: None, body })
    }

    pub(super) fn while_loop(
        &mut self,
        at: At,
        label: Option<Name>,
        condition: Expr,
        body: Expr,
    ) -> Hir {
        self.with_target(label, TargetKind::Conditional, |it, id| {
            let head = At::of(&condition);
            let (condition, body) = it.scoped(|it| (it.expr(condition), it.expr(body)));
            let leave = it.add(head, Hir::Break(id, None));
            Hir::Loop(id, it.add(at, Hir::If(condition, body, Some(leave))), LoopSource::While)
        })
    }

    pub(super) fn for_loop(
        &mut self,
        at: At,
        label: Option<Name>,
        pat: Pat,
        values: Expr,
        body: Expr,
    ) -> Option<Hir> {
        let (head, item_span) = (At::of(&values), pat.span);
        let values = self.expr(values);
        let (id, item, body) = self.with_target(label, TargetKind::Conditional, |it, id| {
            it.scoped(|it| (id, it.pattern(pat), it.expr(body)))
        });
        let (iterator, pat) = self.temporary(head.span, "iterator", true);
        let iterator = self.add(head, Hir::Local(iterator));
        let borrowed = self.add(head, Hir::Borrow(Mutability::Mut, iterator));
        let (next, leave) = (
            self.call(head, "iter::Iterator::next", vec![borrowed])?,
            self.add(head, Hir::Break(id, None)),
        );
        let arms = vec![
            self.variant_arm(head.span, "option::Option::None", None, leave)?,
            self.variant_arm(item_span, "option::Option::Some", Some(item), body)?,
        ];
        let step = self.add(at, Hir::Match(next, arms, MatchSource::ForNext));
        let body = self.add(at, Hir::Loop(id, step, LoopSource::For));
        let start = self.call(head, "iter::IntoIterator::into_iter", vec![values])?;
        let expr =
            self.add(at, Hir::Match(start, vec![Arm { pat, guard: None, body }], MatchSource::For));
        // As a statement, it drops the temporaries of `values` even at the end of a block.
        Some(Hir::Block(hir::Block {
            label: None,
            stmts: vec![Stmt::Expr { expr, semicolon: true }],
            tail: None,
        }))
    }

    pub(super) fn try_operator(&mut self, at: At, value: Expr) -> Option<Hir> {
        let mark = At {
            span: Span::new(at.span.end.saturating_sub(1).max(at.span.start), at.span.end),
            ..at
        };
        let value = self.expr(value);
        let ((output, output_pat), (residual, residual_pat)) =
            (self.temporary(at.span, "value", false), self.temporary(mark.span, "residual", false));
        let (output, residual) =
            (self.add(at, Hir::Local(output)), self.add(mark, Hir::Local(residual)));
        let converted = self.call(mark, "ops::FromResidual::from_residual", vec![residual])?;
        let leave = self.add(at, Hir::Return(Some(converted)));
        let arms = vec![
            self.variant_arm(at.span, "ops::ControlFlow::Continue", Some(output_pat), output)?,
            self.variant_arm(at.span, "ops::ControlFlow::Break", Some(residual_pat), leave)?,
        ];
        Some(Hir::Match(self.call(at, "ops::Try::branch", vec![value])?, arms, MatchSource::Try))
    }

    pub(super) fn range(
        &mut self,
        at: At,
        ends: [Option<Box<Expr>>; 2],
        inclusive: bool,
    ) -> Option<Hir> {
        let [start, end] = ends.map(|end| end.map(|it| self.expr(*it)));
        let path = match (start, end, inclusive) {
            (Some(start), Some(end), true) => {
                return self.construct(at, "ops::RangeInclusive", "new", vec![start, end]);
            }
            (None, Some(_), true) => "ops::RangeToInclusive",
            (Some(_), Some(_), false) => "ops::Range",
            (None, Some(_), false) => "ops::RangeTo",
            (Some(_), None, false) => "ops::RangeFrom",
            (None, None, false) => "ops::RangeFull",
            (_, None, true) => {
                self.refuse(Stage::Expansion, "E0586", at.span, "a range with `..=` needs an end");
                return None;
            }
        };
        let fields = [("start", start), ("end", end)]
            .into_iter()
            .filter_map(|(name, value)| Some((Name::new(name, at.span).ident(), value?)));
        Some(Hir::Struct {
            path: self.library_path(at.span, path)?,
            fields: fields.collect(),
            base: None,
        })
    }

    /// `[const { e }; n]` needs no `Copy`: it is `{ let a: [_; n] = array::from_fn(|_| e); a }`.
    pub(super) fn repeat_constant(&mut self, at: At, value: Expr, length: Expr) -> Option<Hir> {
        let (span, body) = (at.span, self.expr(value));
        let params = vec![(self.add_pat(span, PatKind::Wild), None)];
        let make = self.add(
            at,
            Hir::Closure(
                hir::Closure { is_move: false, header: span, params, output: None, body }.into(),
            ),
        );
        let kind = TypeKind::Array(
            hir::Type { span, kind: TypeKind::Infer }.into(),
            self.const_arg(length),
        );
        let ((array, pat), init) =
            (self.temporary(span, "array", false), self.call(at, "array::from_fn", vec![make]));
        let stmts = vec![Stmt::Let {
            span,
            pat,
            ty: Some(hir::Type { span, kind }),
            init,
            otherwise: None,
        }];
        Some(Hir::Block(hir::Block {
            label: None,
            stmts,
            tail: Some(self.add(at, Hir::Local(array))),
        }))
    }

    /// `(a, b) = e` is `{ let (x, y) = e; a = x; b = y; }`.
    pub(super) fn assignment(&mut self, at: At, place: Expr, value: Expr) -> Hir {
        // The grammar reads `a = b = c` from the left.
        if let ExprKind::Assign(first, second) = place.kind {
            return self.assignment(
                at,
                *first,
                Expr { span: at.span, site: at.site, kind: ExprKind::Assign(second, value.into()) },
            );
        }
        if !self.is_destructuring(&place) {
            return Hir::Assign(self.expr(place), self.expr(value));
        }
        let mut places = Places::new();
        let (init, pat) = (Some(self.expr(value)), self.destructure(place, &mut places));
        let mut stmts = vec![Stmt::Let { span: at.span, pat, ty: None, init, otherwise: None }];
        for (place, local) in places {
            let at = At::of(&place);
            let assignment = Hir::Assign(self.expr(place), self.add(at, Hir::Local(local)));
            stmts.push(Stmt::Expr { expr: self.add(at, assignment), semicolon: true });
        }
        Hir::Block(hir::Block { label: None, stmts, tail: None })
    }

    fn is_destructuring(&mut self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Wild | ExprKind::Tuple(_) | ExprKind::Array(_) | ExprKind::Struct { .. } => {
                true
            }
            ExprKind::Call(callee, _)
                if let ExprKind::Path(path) = &callee.kind
                    && !matches!(path.start, PathStart::Type(..)) =>
            {
                let found =
                    self.follow(Origin::Here, path, Namespace::Value).and_then(|it| it.whole(path));
                matches!(found.map(|it| it.binding.meaning), Ok(Meaning::Def(def)) if self.suits(def, Wanted::TuplePattern))
            }
            _ => false,
        }
    }

    fn destructure(&mut self, place: Expr, places: &mut Places) -> PatId {
        let span = place.span;
        if !self.is_destructuring(&place) {
            let (local, pat) = self.temporary(span, "value", false);
            places.push((place, local));
            return pat;
        }
        let mut parts = |it: &mut Self, mut parts: Vec<Expr>| {
            let rest = parts
                .iter()
                .position(|it| matches!(it.kind, ExprKind::Range { start: None, end: None, .. }));
            rest.map(|index| parts.remove(index));
            (Vec::from_iter(parts.into_iter().map(|part| it.destructure(part, places))), rest)
        };
        let kind = match place.kind {
            ExprKind::Tuple(all) => {
                let (parts, rest) = parts(self, all);
                Some(PatKind::Tuple { parts, rest })
            }
            ExprKind::Array(all) => {
                let (mut before, rest) = parts(self, all);
                let after = rest.map(|index| before.split_off(index)).unwrap_or_default();
                Some(PatKind::Slice {
                    before,
                    rest: rest.map(|_| self.add_pat(span, PatKind::Wild)),
                    after,
                })
            }
            ExprKind::Call(callee, all) => {
                let ExprKind::Path(path) = callee.kind else { unreachable!("it is a constructor") };
                let (parts, rest) = parts(self, all);
                self.item_path(path, Wanted::TuplePattern).map(|path| PatKind::TupleStruct {
                    path,
                    parts,
                    rest,
                })
            }
            ExprKind::Struct { path, fields, .. } => {
                let fields = fields
                    .into_iter()
                    .map(|(name, place)| (name.ident(), self.destructure(place, places)))
                    .collect();
                self.item_path(*path, Wanted::Struct).map(|path| PatKind::Struct {
                    path,
                    fields,
                    rest: false,
                })
            }
            _ => None,
        };
        self.add_pat(span, kind.unwrap_or(PatKind::Wild))
    }

    /// `Arguments::new(&[Piece::text(".."), Piece::display(&a)])`. Unless the pieces take each
    /// argument once and in order, the array is in `match (&a, &b) { (x, y) => [..] }`.
    pub(super) fn format(&mut self, at: At, Format { pieces, arguments }: Format) -> Option<Hir> {
        if let [] | [Piece::Text(_)] = &pieces[..] {
            let text =
                if let [Piece::Text(text)] = &pieces[..] { text.clone() } else { String::new() };
            let text = self.add(at, Hir::Literal(Literal::Str(text)));
            return self.construct(at, "fmt::Arguments", "text", vec![text]);
        }
        let places = Vec::from_iter(arguments.iter().map(At::of));
        let borrow = |(argument, &at)| {
            let value = self.expr(argument);
            self.add(at, Hir::Borrow(Mutability::Not, value))
        };
        let borrowed = Vec::from_iter(arguments.into_iter().zip(&places).map(borrow));
        let array = if pieces.iter().flat_map(Piece::arguments).eq(0..borrowed.len()) {
            self.pieces(at, pieces, &places, |_, index| borrowed[index])?
        } else {
            let (locals, parts): (Vec<_>, Vec<_>) =
                places.iter().map(|at| self.temporary(at.span, "argument", false)).unzip();
            let body = self.pieces(at, pieces, &places, |it, index| {
                it.add(places[index], Hir::Local(locals[index]))
            })?;
            let (pat, values) = (
                self.add_pat(at.span, PatKind::Tuple { parts, rest: None }),
                self.add(at, Hir::Tuple(borrowed)),
            );
            self.add(
                at,
                Hir::Match(values, vec![Arm { pat, guard: None, body }], MatchSource::Match),
            )
        };
        let slice = self.add(at, Hir::Borrow(Mutability::Not, array));
        self.construct(at, "fmt::Arguments", "new", vec![slice])
    }

    /// The array of pieces. `argument` gives a reference to an argument, which is at one of `places`.
    fn pieces(
        &mut self,
        at: At,
        pieces: Vec<Piece>,
        places: &[At],
        argument: impl Fn(&mut Self, usize) -> ExprId,
    ) -> Option<ExprId> {
        let mut all = Vec::new();
        for piece in pieces {
            let (place, constructor, value, hole) = match piece {
                Piece::Text(text) => {
                    (at, "text", self.add(at, Hir::Literal(Literal::Str(text))), None)
                }
                Piece::Hole(hole) => (
                    places[hole.argument],
                    hole.constructor,
                    argument(self, hole.argument),
                    Some(hole),
                ),
            };
            let piece = self.construct(place, "fmt::Piece", constructor, vec![value])?;
            let mut piece = self.add(place, piece);
            if let Some(Style { fill, align, flags }) =
                hole.as_ref().map(|it| it.style).filter(|it| *it != Style::PLAIN)
            {
                let byte = |value: u8| Literal::Int(value.into(), Some(IntType::U8));
                let args = [Literal::Char(fill), byte(align), byte(flags)]
                    .map(|it| self.add(at, Hir::Literal(it)));
                piece = self.method(at, piece, "style", args.into());
            }
            for (method, count) in
                hole.into_iter().flat_map(|it| [("width", it.width), ("precision", it.precision)])
            {
                let count = match count {
                    Some(Count::Fixed(count)) => {
                        self.add(at, Hir::Literal(Literal::Int(count.into(), Some(IntType::Usize))))
                    }
                    Some(Count::Argument(index)) => {
                        let reference = argument(self, index);
                        self.add(places[index], Hir::Unary(UnaryOp::Deref, reference))
                    }
                    None => continue,
                };
                piece = self.method(at, piece, method, vec![count]);
            }
            all.push(piece);
        }
        Some(self.add(at, Hir::Array(all)))
    }

    fn method(&mut self, at: At, receiver: ExprId, name: &str, args: Vec<ExprId>) -> ExprId {
        self.add(
            at,
            Hir::MethodCall {
                receiver,
                method: Name::new(name, at.span).ident(),
                generics: Box::default(),
                args,
            },
        )
    }
}
