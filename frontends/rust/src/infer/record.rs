//! Struct literals.

use frontdoor_sdk::{Code, suggest};

use super::{At, Expect, Inference};
use crate::error::rustc;
use crate::hir::{self, DefId, DefKind, ExprId, Ident, Path};
use crate::ty::Fold;
use crate::typed::{Expr, ExprKind};

impl<'a> Inference<'a> {
    pub(super) fn record(
        &mut self,
        path: &Path,
        written: &[(Ident, ExprId)],
        base: Option<ExprId>,
        expect: Expect,
        at: At,
    ) -> Expr {
        let cx = self.cx;
        let Some((variant, args, ty)) = self.variant(path, at.span) else { return at.error() };
        let declared = self.normalize(cx.fields(variant).erased().subst(args), at.span);
        let hints = self.expected_inputs(declared, ty, expect);
        let (mut fields, mut is_sound) = (Vec::<(usize, Expr)>::new(), true);
        for &(ident, value) in written {
            match self.field_index(variant, ident, "E0560") {
                Some(index) if fields.iter().any(|it| it.0 == index) => {
                    let message = format!("the field `{}` is given twice", ident.name);
                    self.error("E0062", Code::RECORD, ident.span, message);
                }
                Some(index) => {
                    let expect = self.behind_pointer(hints[index]);
                    let mut value = self.expr(value, expect);
                    self.coerce(&mut value, declared[index]);
                    fields.push((index, value));
                }
                None => is_sound = false,
            }
        }

        let all = self.field_list(variant).iter().enumerate();
        let missing: Vec<_> =
            all.filter(|(index, _)| fields.iter().all(|it| it.0 != *index)).collect();
        let name = cx.name(variant);
        let base = base.map(|base| {
            let base = self.expr(base, Expect::Type(ty));
            self.demand(ty, base.ty, base.span);
            Box::new(base)
        });
        if missing.iter().any(|(_, it)| !cx.program.is_visible(it.visibility, self.owner)) {
            let message = format!("`{name}` has private fields, so it cannot be built here");
            self.error("E0451", Code::UNBOUND, at.span, message);
        } else if let (Some(base), DefKind::Variant(_)) = (&base, &cx.program[variant].kind) {
            self.error(
                "E0436",
                Code::RECORD,
                base.span,
                "only a struct can take fields from another",
            );
        } else if base.is_none() && is_sound && !missing.is_empty() {
            let message =
                format!("this `{name}` lacks {}", list_fields(missing.iter().map(|it| it.1)));
            self.error("E0063", Code::RECORD, at.span, message);
        }
        at.expr(ExprKind::Construct { variant, fields, base }, ty)
    }

    pub(super) fn field_list(&self, variant: DefId) -> &'a [hir::Field] {
        self.cx.program[variant].kind.fields().map_or(&[], |it| &it.list)
    }

    /// The position of a field that a literal or a pattern names. `number` is for an unknown one.
    pub(super) fn field_index(&self, variant: DefId, ident: Ident, number: &str) -> Option<usize> {
        let (fields, owner, name) = (self.field_list(variant), self.cx.name(variant), ident.name);
        let Some(index) = fields.iter().position(|it| it.ident.name == name) else {
            let similar = suggest(&name, fields.iter().map(|it| it.ident.name.as_str()));
            let message = format!("`{owner}` has no field `{name}`");
            self.cx.report(rustc(number, Code::RECORD, ident.span, message).suggestion(similar));
            return None;
        };
        if !self.cx.program.is_visible(fields[index].visibility, self.owner) {
            self.error(
                "E0451",
                Code::UNBOUND,
                ident.span,
                format!("the field `{name}` of `{owner}` is private"),
            );
        }
        Some(index)
    }
}

/// "the field `x`" or "the fields `x`, `y`".
pub(super) fn list_fields<'f>(fields: impl Iterator<Item = &'f hir::Field>) -> String {
    let names: Vec<_> = fields.map(|it| format!("`{}`", it.ident.name)).collect();
    format!("the field{} {}", if names.len() == 1 { "" } else { "s" }, names.join(", "))
}
