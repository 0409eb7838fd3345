//! Polymorphic variants: their types, the patterns that stand for types, and coercions.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    At, Bound, Builtin, Case, Expr, Ident, Pattern, PatternKind, Type, TypeKind, Variant,
};

use super::Lowerer;
use super::external::cast;
use super::lookup::Mention;
use super::pattern::alternatives;
use super::types::Variables;
use crate::env::TypeName;
use crate::library::PREDEFINED;
use crate::syntax::{Kind, Node, Shape};
use crate::types;

/// A tag's name, without its backquote.
pub(super) fn tag(node: Node<'_>) -> Ident {
    node.at().ident(node.text().trim_start_matches('`').trim_start())
}

impl<'t> Lowerer<'t> {
    pub(super) fn variant_type(
        &mut self,
        node: Node<'t>,
        variables: Variables<'_>,
    ) -> Option<Type> {
        let (mut cases, mut needed) = (Vec::new(), Vec::new());
        for part in node.children() {
            match part.kind() {
                Kind::Tag => needed.push(tag(part).name),
                Kind::TagSpecification if part.has("&") => {
                    self.refuse(part, "conjunctive types");
                    return None;
                }
                Kind::TagSpecification => {
                    let argument = part.children().nth(1).map(|it| self.ty(it, variables));
                    cases.push(Case::Tag(tag(part.first()), argument));
                }
                _ => cases.push(Case::Include(self.ty(part, variables))),
            }
        }
        let bound = match node.tokens().next().map(Node::text) {
            Some("[>") => Bound::AtLeast,
            Some("[<") => Bound::AtMost(needed),
            _ => Bound::Exactly,
        };
        // OCaml allows that in a private type, and where `as` ties it to a parameter.
        if bound != Bound::Exactly && matches!(variables, Variables::Parameters(_)) {
            self.refuse(node, "variants with `>` or `<` in declarations");
            return None;
        }
        Some(node.at().ty(TypeKind::Variant(Variant { name: None, bound, cases }.into())))
    }

    /// `#t` matches each case of the type `t`.
    pub(super) fn cases_pattern(&mut self, node: Node<'t>) -> Option<PatternKind> {
        let (at, name) = (node.at(), self.find::<TypeName>(Mention::of(node.first()))?);
        let mut cases = Vec::new();
        gather(&name.body, &mut cases);
        if cases.is_empty() {
            self.error(
                Code::MISMATCH,
                node,
                format!("`{}` is not a variant type", node.first().text()),
            );
            return None;
        }
        let sides = cases.into_iter().map(|(tag, argument)| {
            let argument = argument.cloned().map(|mut ty| {
                types::rewrite(&mut ty, &mut |part| {
                    if let TypeKind::Variable(..) = part.kind {
                        part.kind = TypeKind::Hole;
                    }
                });
                self.spell(at, &mut ty);
                at.pattern(PatternKind::Annotate(at.wildcard().into(), ty)).into()
            });
            at.pattern(PatternKind::Tag(at.ident(tag.name.clone()), argument))
        });
        Some(alternatives(sides.collect()).kind)
    }

    /// The `x` of `(`A p | `B) as x` has just those cases, and is open to others. If a pattern is
    /// only tags, this gives that type, having named the types of their arguments in the pattern.
    pub(super) fn narrowed(&mut self, pattern: &mut Pattern) -> Option<Type> {
        let (at, mut cases) = (At(pattern.span), Vec::new());
        let mut pending = vec![pattern];
        while let Some(side) = pending.pop() {
            match &mut side.kind {
                PatternKind::Or(left, right) => pending.extend([&mut **right, left]),
                PatternKind::Tag(tag, argument) => {
                    let argument = argument.as_mut().map(|argument| {
                        let (at, ty) = (At(argument.span), at.type_variable(self.fresh(at).name));
                        let inner = std::mem::replace(&mut **argument, at.wildcard());
                        argument.kind = PatternKind::Annotate(inner.into(), ty.clone());
                        ty
                    });
                    cases.push(Case::Tag(tag.clone(), argument));
                }
                _ => return None,
            }
        }
        Some(at.ty(TypeKind::Variant(Variant { name: None, bound: Bound::AtLeast, cases }.into())))
    }

    /// A value that is being coerced to `target` may give out fewer cases, and take in more.
    pub(super) fn widened(&mut self, at: At, value: Expr, target: &Type) -> Expr {
        let mut source = self.expanded(target);
        if !self.loosen(&mut source, true) {
            return value;
        }
        self.spell(at, &mut source);
        cast(at, at.annotate(value, source))
    }

    /// Whether it found a variant to change.
    fn loosen(&mut self, ty: &mut Type, is_output: bool) -> bool {
        if let TypeKind::Variant(variant) = &mut ty.kind
            && let Some(name) = &mut variant.name
        {
            let old = std::mem::replace(&mut name.name, self.names.fresh("_"));
            let new = At(name.span).type_variable(name.name.clone());
            types::instantiate(ty, &[old], &[new]);
        }
        let parts = match &mut ty.kind {
            TypeKind::Variant(variant) if variant.bound == Bound::Exactly => {
                variant.bound = if is_output { Bound::AtMost(Vec::new()) } else { Bound::AtLeast };
                for case in &mut variant.cases {
                    if let Case::Tag(_, Some(argument)) = case {
                        self.loosen(argument, is_output);
                    }
                }
                return true;
            }
            TypeKind::Function(_, from, to) => {
                return self.loosen(from, !is_output) | self.loosen(to, is_output);
            }
            TypeKind::Builtin(Builtin::Tuple(_) | Builtin::Lazy, parts) => parts,
            TypeKind::Named(path, parts) if path.module.as_deref() == Some(PREDEFINED) => parts,
            _ => return false,
        };
        parts.iter_mut().map(|part| self.loosen(part, is_output)).filter(|&found| found).count() > 0
    }
}

/// Lists the cases of a variant whose aliases have been expanded.
fn gather<'v>(ty: &'v Type, cases: &mut Vec<(&'v Ident, Option<&'v Type>)>) {
    let TypeKind::Variant(variant) = &ty.kind else { return };
    for case in &variant.cases {
        match case {
            Case::Tag(tag, argument) => cases.push((tag, argument.as_ref())),
            Case::Include(other) => gather(other, cases),
        }
    }
}
