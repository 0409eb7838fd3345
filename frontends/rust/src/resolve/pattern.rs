//! Patterns, and the variables that they bind.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::scope::{Meaning, Namespace};
use super::unknown::Wanted;
use super::{Resolver, Stage};
use crate::error::rustc;
use crate::hir::{self, DefKind, ExprId, LocalId, Mutability, PatId, PatKind as Hir};
use crate::syntax::ast::{Expr, ExprKind, Name, Pat, PatKind};
use crate::syntax::error;

/// The variables of a pattern, or of a list of parameters.
#[derive(Default)]
struct Binders {
    all: Vec<(Name, LocalId)>,
    /// Those that are bound so far, less those of other alternatives.
    current: Vec<(Name, LocalId)>,
    /// How many of them earlier parameters bound.
    earlier: usize,
}

impl Resolver<'_> {
    pub(super) fn add_pat(&mut self, span: Span, kind: Hir) -> PatId {
        self.body.pats.push(hir::Pat { span, kind });
        PatId(self.body.pats.len() as u32 - 1)
    }

    pub(super) fn add_local(&mut self, name: Name, mutable: bool) -> LocalId {
        self.body.locals.push(hir::Local { ident: name.ident(), mutable });
        LocalId(self.body.locals.len() as u32 - 1)
    }

    /// Resolves a pattern, and puts its variables in scope.
    pub(super) fn pattern(&mut self, pat: Pat) -> PatId {
        self.parameters(vec![pat])[0]
    }

    pub(super) fn parameters(&mut self, pats: Vec<Pat>) -> Vec<PatId> {
        let mut binders = Binders::default();
        let resolve = |pat| {
            binders.earlier = binders.current.len();
            self.pat(pat, &mut binders)
        };
        let pats = pats.into_iter().map(resolve).collect();
        binders.all.into_iter().for_each(|(name, local)| self.body.variables.push(name, local));
        pats
    }

    fn pats(&mut self, pats: impl IntoIterator<Item = Pat>, binders: &mut Binders) -> Vec<PatId> {
        pats.into_iter().map(|it| self.pat(it, binders)).collect()
    }

    fn pat(&mut self, Pat { span, kind }: Pat, binders: &mut Binders) -> PatId {
        let kind = match kind {
            PatKind::Wild => Hir::Wild,
            PatKind::Rest => {
                self.report(
                    Stage::Rules,
                    error(span, "`..` can stand only once, in a tuple or a slice"),
                );
                Hir::Wild
            }
            PatKind::Bind { name, by_ref: false, mutable: false, sub: None }
                if self.is_matched_against(name) =>
            {
                return self.pat(Pat { span, kind: PatKind::Path(name.into()) }, binders);
            }
            PatKind::Bind { name, by_ref, mutable, sub } => Hir::Bind {
                local: self.bind(name, mutable && !by_ref, binders),
                by_ref: by_ref.then_some(if mutable { Mutability::Mut } else { Mutability::Not }),
                sub: sub.map(|it| self.pat(*it, binders)),
            },
            PatKind::Literal(value) => Hir::Literal(self.expr(*value)),
            PatKind::Range { start, end, inclusive } => Hir::Range {
                start: start.map(|it| self.range_end(*it)),
                end: end.map(|it| self.range_end(*it)),
                inclusive,
            },
            PatKind::Path(path) => {
                self.item_path(path, Wanted::Constant).map_or(Hir::Error(Vec::new()), Hir::Path)
            }
            PatKind::Tuple(parts) => {
                let (parts, rest) = self.tuple(parts, binders);
                Hir::Tuple { parts, rest }
            }
            PatKind::TupleStruct(path, parts) => {
                match (self.item_path(path, Wanted::TuplePattern), self.tuple(parts, binders)) {
                    (Some(path), (parts, rest)) => Hir::TupleStruct { path, parts, rest },
                    (None, (parts, _)) => Hir::Error(parts),
                }
            }
            PatKind::Struct { path, fields, rest } => {
                let fields = Vec::from_iter(
                    fields.into_iter().map(|(name, pat)| (name.ident(), self.pat(pat, binders))),
                );
                match self.item_path(path, Wanted::Struct) {
                    Some(path) => Hir::Struct { path, fields, rest },
                    None => Hir::Error(fields.into_iter().map(|it| it.1).collect()),
                }
            }
            PatKind::Slice(parts) => self.slice(parts, binders),
            PatKind::Reference(mutability, inner) => {
                Hir::Reference(mutability, self.pat(*inner, binders))
            }
            PatKind::Or(alternatives) => Hir::Or(self.alternatives(alternatives, binders)),
            PatKind::Macro(call) => match self.expand_pat(&call) {
                Some(pat) => return self.pat(pat, binders),
                None => Hir::Error(Vec::new()),
            },
        };
        self.add_pat(span, kind)
    }

    /// Whether a lone name is compared with, rather than bound.
    fn is_matched_against(&mut self, name: Name) -> bool {
        match self.lookup_hiding(name.text, Namespace::Value, None) {
            Some(Meaning::Def(def)) => self.suits(def, Wanted::Constant),
            Some(Meaning::Param(_) | Meaning::Ambiguous) => true,
            _ => false,
        }
    }

    fn bind(&mut self, name: Name, mutable: bool, binders: &mut Binders) -> LocalId {
        if let Some(meaning @ Meaning::Def(def)) =
            self.lookup_hiding(name.text, Namespace::Value, None)
            && !matches!(self.def(def).kind, DefKind::Function(_))
            && self.suits(def, Wanted::Value)
        {
            let message =
                format!("a variable cannot hide the {} `{}`", self.describe(meaning), name.text);
            self.report(Stage::Names, rustc("E0530", Code::DUPLICATE, name.span, message));
        }
        let is_same = |it: &(Name, LocalId)| (it.0.text, it.0.context) == (name.text, name.context);
        if let Some(index) = binders.current.iter().position(is_same) {
            let number = if index < binders.earlier { "E0415" } else { "E0416" };
            self.duplicate(
                Stage::Names,
                number,
                "bound more than once",
                name.ident(),
                binders.current[index].0.span,
            );
        }
        let local = binders.all.iter().find(|it| is_same(it)).map(|it| it.1).unwrap_or_else(|| {
            let local = self.add_local(name, mutable);
            binders.all.push((name, local));
            local
        });
        binders.current.push((name, local));
        local
    }

    fn range_end(&mut self, end: Expr) -> ExprId {
        if let ExprKind::Path(path) = &end.kind
            && let Some(name) = path.as_name()
            && let Some(meaning @ Meaning::Local(_)) = self.lookup_here(name, Namespace::Value)
        {
            self.misused::<()>(name, meaning, Wanted::Constant);
        }
        self.expr(end)
    }

    /// The parts other than `..`, and where that was.
    fn tuple(&mut self, mut parts: Vec<Pat>, binders: &mut Binders) -> (Vec<PatId>, Option<usize>) {
        let rest = parts.iter().position(|it| matches!(it.kind, PatKind::Rest));
        rest.map(|index| parts.remove(index));
        (self.pats(parts, binders), rest)
    }

    fn slice(&mut self, mut parts: Vec<Pat>, binders: &mut Binders) -> Hir {
        let rest = parts.iter_mut().position(|part| match &mut part.kind {
            PatKind::Rest => {
                part.kind = PatKind::Wild;
                true
            }
            PatKind::Bind { sub, .. } => {
                sub.take_if(|it| matches!(it.kind, PatKind::Rest)).is_some()
            }
            _ => false,
        });
        let mut before = self.pats(parts, binders);
        let after = rest.map(|index| before.split_off(index + 1)).unwrap_or_default();
        Hir::Slice { rest: rest.and_then(|_| before.pop()), before, after }
    }

    fn alternatives(&mut self, alternatives: Vec<Pat>, binders: &mut Binders) -> Vec<PatId> {
        let (outside, mut sides, mut all) =
            (binders.current.len(), Vec::new(), Vec::<(Name, LocalId)>::new());
        for alternative in alternatives {
            let (span, id) = (alternative.span, self.pat(alternative, binders));
            let bound = binders.current.split_off(outside);
            all.extend(Vec::from_iter(
                bound.iter().filter(|new| all.iter().all(|old| old.1 != new.1)),
            ));
            sides.push((span, id, bound));
        }
        for (name, local) in &all {
            if let Some((span, ..)) =
                sides.iter().find(|(.., bound)| bound.iter().all(|it| it.1 != *local))
            {
                let error = rustc(
                    "E0408",
                    Code::ONE_SIDED,
                    *span,
                    format!("this alternative does not bind `{}`", name.text),
                );
                self.report(Stage::Names, error.label(name.span, "another one binds it"));
            }
        }
        binders.current.extend(all);
        sides.into_iter().map(|it| it.1).collect()
    }
}
