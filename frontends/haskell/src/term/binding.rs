//! Lists of declarations: equations are gathered into bindings, and paired with their signatures.

use std::sync::Arc;

use frontdoor_sdk::surface::{Arm, At, Definition, Expr, Ident, Pattern, Scheme, Statement};
use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::{FxHashMap, FxHashSet};

use super::equation::Equation;
use super::pattern::{Matcher, unbracketed};
use super::{binder, eagerly, quiet_match, variable};
use crate::extension::Extension;
use crate::lower::Lowerer;
use crate::syntax::{Field, Kind, Node, Written};

/// A binding as it is written.
pub(super) struct Binding<'t> {
    /// What it binds, as spelt.
    pub(super) names: Vec<Ident>,
    /// The pattern, if it is a pattern binding.
    pattern: Option<Node<'t>>,
    /// There is at least one.
    equations: Vec<Equation<'t>>,
}

/// The `type` node of each name's signature, and its meaning.
pub(super) type Signatures<'t> = FxHashMap<Arc<str>, (Node<'t>, Scheme)>;

/// A binding in Surface.
pub(super) enum Bound {
    Named(Definition),
    Pattern(PatternBinding),
}

pub(super) struct PatternBinding {
    pub(super) at: At,
    pub(super) pattern: Pattern,
    pub(super) matcher: Matcher,
    pub(super) value: Expr,
    pub(super) is_strict: bool,
}

fn spelling(name: Node) -> Ident {
    name.at().ident(Written::of(name).text)
}

impl Lowerer<'_> {
    /// The names that a declaration binds to values. It reports nothing.
    pub(crate) fn bound_names(&self, declaration: Node) -> Vec<Ident> {
        self.read_binding(declaration).map(|binding| binding.names).unwrap_or_default()
    }

    /// The definitions among a module's declarations, whose names are in scope.
    pub(crate) fn top_bindings(&mut self, declarations: &[Node]) -> Vec<Definition> {
        let mut bindings = self.bindings(declarations);
        let signatures = self.signatures(declarations, &bindings);
        signatures.iter().for_each(|(name, (_, scheme))| self.record_signature(name, scheme));
        self.drop_repeated(&mut bindings);
        let mut definitions = Vec::new();
        for binding in &bindings {
            match self.binding(binding, &signatures, false) {
                Bound::Named(definition) => definitions.push(definition),
                Bound::Pattern(binding) if binding.is_strict => {
                    self.error(Code::SYNTAX, binding.at.0, "a top-level binding cannot be strict");
                }
                Bound::Pattern(binding) => {
                    let names: Vec<_> =
                        binding.matcher.variables.iter().map(|it| it.0.clone()).collect();
                    self.projections(binding, &names, &signatures, &mut definitions);
                }
            }
        }
        definitions
    }

    /// A class's default methods, or an instance's methods.
    pub(crate) fn method_bindings(&mut self, declarations: &[Node]) -> Vec<Definition> {
        let mut bindings = self.bindings(declarations);
        let signatures = self.signatures(declarations, &bindings);
        self.check_distinct(bindings.iter().flat_map(|binding| &binding.names));
        let mut seen = FxHashSet::default();
        bindings.retain(|binding| binding.names.iter().all(|it| seen.insert(it.name.clone())));
        let mut definitions = Vec::new();
        for binding in &bindings {
            match self.binding(binding, &signatures, false) {
                Bound::Named(method) if method.signature.is_none() => {
                    definitions.push(Definition { restricted: false, ..method });
                }
                Bound::Named(method) => {
                    let (name, at) = (method.name.clone(), At(method.name.span));
                    let inner = Definition { name: self.fresh(at, &name.name.text), ..method };
                    definitions.push(Definition::new(name, self.with_signature(inner)));
                }
                Bound::Pattern(PatternBinding { at, .. }) => {
                    self.error(
                        Code::SYNTAX,
                        at.0,
                        "a method cannot be defined by a pattern binding",
                    );
                }
            }
        }
        definitions
    }

    fn read_binding<'t>(&self, node: Node<'t>) -> Option<Binding<'t>> {
        if !matches!(node.kind(), Kind::Bind | Kind::Function) {
            return None;
        }
        let pattern = node.field(Field::Pattern);
        let (names, equation) = match pattern {
            Some(pattern) => (self.pattern_names(pattern), Equation { node, patterns: Vec::new() }),
            None => {
                Equation::read(node).map(|(name, equation)| (vec![spelling(name)], equation))?
            }
        };
        Some(Binding { names, pattern, equations: vec![equation] })
    }

    /// Gathers each run of equations for one function.
    pub(super) fn bindings<'t>(&mut self, declarations: &[Node<'t>]) -> Vec<Binding<'t>> {
        let mut bindings: Vec<Binding> = Vec::new();
        let mut is_open = false;
        for &node in declarations {
            let Some(binding) = self.read_binding(node) else {
                if matches!(node.kind(), Kind::Bind | Kind::Function) {
                    self.misplaced(node, "a binding");
                }
                is_open = false;
                continue;
            };
            let continues = |last: &&mut Binding| {
                is_open && binding.pattern.is_none() && last.names[0].name == binding.names[0].name
            };
            match bindings.last_mut().filter(continues) {
                Some(last)
                    if last.equations[0].patterns.len() == binding.equations[0].patterns.len() =>
                {
                    last.equations.extend(binding.equations);
                }
                Some(Binding { names, .. }) => {
                    let Ident { span, name } = &names[0];
                    let message = format!(
                        "the equations for `{}` have different numbers of arguments",
                        name.text
                    );
                    let error = Diagnostic::error(Code::ARITY, *span, message);
                    self.report(
                        error.label(binding.names[0].span, "this one differs from the first"),
                    );
                }
                None => {
                    is_open = node.kind() == Kind::Function;
                    bindings.push(binding);
                }
            }
        }
        bindings
    }

    /// Reports and removes the top-level bindings of names that are bound already.
    fn drop_repeated(&mut self, bindings: &mut Vec<Binding>) {
        let mut seen = FxHashMap::default();
        bindings.retain(|binding| {
            binding.names.iter().all(|Ident { span, name }| {
                let Some(first) = seen.insert(name.clone(), *span) else { return true };
                let message = format!("multiple declarations of `{}`", name.text);
                let error = Diagnostic::error(Code::DUPLICATE, *span, message);
                self.report(error.label(first, "it is first declared here"));
                false
            })
        });
    }

    pub(super) fn signatures<'t>(
        &mut self,
        declarations: &[Node<'t>],
        bindings: &[Binding],
    ) -> Signatures<'t> {
        let bound: FxHashSet<_> =
            bindings.iter().flat_map(|it| &it.names).map(|it| &it.name).collect();
        let mut signatures = Signatures::default();
        for node in declarations.iter().filter(|node| node.kind() == Kind::Signature) {
            let ty = node.required(Field::Type);
            let scheme = self.scheme(ty);
            let several = node.field(Field::Names).into_iter().flat_map(Node::children);
            for Ident { span, name } in several.chain(node.fields(Field::Name)).map(spelling) {
                let text = &name.text;
                if !bound.contains(&name) {
                    let message =
                        format!("the type signature for `{text}` lacks an accompanying binding");
                    self.error(Code::UNBOUND, span, message);
                } else if signatures.insert(Arc::clone(text), (ty, scheme.clone())).is_some() {
                    self.error(
                        Code::DUPLICATE,
                        span,
                        format!("duplicate type signatures for `{text}`"),
                    );
                }
            }
        }
        signatures
    }

    /// The names of a local binding are in scope already.
    pub(super) fn binding(
        &mut self,
        binding: &Binding,
        signatures: &Signatures,
        is_local: bool,
    ) -> Bound {
        let Binding { names, equations, .. } = binding;
        let at = At(equations[0].node.span().to(equations[equations.len() - 1].node.span()));
        if let Some(mut node) = binding.pattern.map(unbracketed) {
            let is_strict = node.kind() == Kind::Strict;
            if is_strict {
                self.require(Extension::BangPatterns, node.span(), "a bang pattern");
                node = node.required(Field::Pattern);
            }
            let mut matcher = Matcher::new(is_local);
            let pattern = self.scoped(|this| this.pattern(node, None, &mut matcher));
            let value = self.function(at, equations);
            return Bound::Pattern(PatternBinding { at, pattern, matcher, value, is_strict });
        }
        let Ident { span, name } = &names[0];
        let signature = signatures.get(&name.text);
        let name = self.local(&name.text).filter(|_| is_local).unwrap_or(name).clone();
        let value = self.scoped(|this| {
            if let Some(&(ty, _)) = signature {
                this.scope_signature(ty);
            }
            this.function(at, equations)
        });
        Bound::Named(Definition {
            signature: signature.map(|(_, scheme)| scheme.clone()),
            restricted: equations[0].patterns.is_empty()
                && !self.has(Extension::NoMonomorphismRestriction),
            ..Definition::new(Ident { span: *span, name }, value)
        })
    }

    /// Defines a tuple of a pattern's variables, and each of `names` as its part of that. Gives the
    /// statement that forces the match, if the binding is strict.
    pub(super) fn projections(
        &mut self,
        PatternBinding { at, pattern, matcher, mut value, is_strict }: PatternBinding,
        names: &[Ident],
        signatures: &Signatures,
        definitions: &mut Vec<Definition>,
    ) -> Option<Statement> {
        let mut forced = Vec::new();
        if is_strict {
            let name = self.fresh(at, "subject");
            forced.push(eagerly(binder(&name), value));
            value = variable(&name);
        }
        let restricted = !self.has(Extension::NoMonomorphismRestriction);
        let (whole, parts) = (self.fresh(at, "pattern"), self.gather(at, pattern, matcher, value));
        definitions.push(Definition {
            restricted,
            ..Definition::new(whole.clone(), at.block(forced, parts))
        });
        for (position, name) in names.iter().enumerate() {
            let (at, part) = (At(name.span), self.fresh(At(name.span), "part"));
            let mut slots = vec![at.wildcard(); names.len() + 1];
            slots[position] = binder(&part);
            let arm = Arm::new(at.tuple_pattern(slots), variable(&part));
            definitions.push(Definition {
                signature: signatures.get(&name.name.text).map(|(_, scheme)| scheme.clone()),
                restricted,
                ..Definition::new(name.clone(), quiet_match(at, variable(&whole), [arm]))
            });
        }
        is_strict.then(|| eagerly(at.wildcard(), variable(&whole)))
    }
}
