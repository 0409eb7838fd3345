//! First-class modules. One is an array of its run-time parts, and its type is a data type that is
//! declared with its signature.

use std::sync::Arc;

use frontdoor_sdk::surface::{self, At, Builtin, Expr, ExprKind, Name, PatternKind, Type};
use frontdoor_sdk::{Code, Diagnostic};

use rustc_hash::FxHashSet;

use super::conformance::realise_type;
use super::external::cast;
use super::lookup::Mention;
use super::module::heading;
use super::output::anything;
use super::pattern::Binders;
use super::signature::steps;
use super::types::Variables;
use super::{GENERATED, Lowerer, UNCONSTRAINED};
use crate::env::{Constructor, Definition, Entry, Global, Payload, TypeName, Value};
use crate::module::{Access, Module, ModuleType, Signature, Variable};
use crate::substitution::Substitution;
use crate::syntax::{Field, Kind, Node, Shape};
use crate::types::{self, NOWHERE};
use crate::wording::PACKAGE;

impl<'t> Lowerer<'t> {
    /// The type's one constructor builds nothing. It carries the expected arguments inward.
    pub(super) fn declare_package(&mut self, name: Node<'t>, signature: &Signature) -> TypeName {
        let (at, paths) = (name.at(), open_types(signature));
        let parameters = Vec::from_iter(paths.iter().map(|(path, _)| Name::from(&**path)));
        let paths = String::from_iter(paths.iter().map(|(path, _)| format!(" {path}")));
        let mut declaration =
            self.new_type(&format!("{}{PACKAGE}{paths}", name.text()), parameters);
        let (ident, global) = self.declare(at, GENERATED);
        let fields = types::variables(&declaration.parameters).into_iter();
        let fields = fields.map(|ty| at.builtin(Builtin::Array, [ty]).into());
        declaration.constructors = vec![surface::Constructor::new(ident, fields)];
        declaration.is_abstract = false;

        let constructor = Constructor::new(global, Payload::Fields(declaration.parameters.len()));
        let definition = Definition::Variant([constructor].into());
        let package = TypeName { definition, ..TypeName::of(&declaration) };
        self.emit_type(at, declaration);
        package
    }

    /// The type `(module S with type t = ...)`, given what follows `module`.
    pub(super) fn package_type(
        &mut self,
        node: Node<'t>,
        variables: Variables<'_>,
    ) -> Option<Type> {
        let (at, node) = (node.at(), node.bare());
        let is_constrained = node.kind() == Kind::ModuleTypeConstraint;
        let name = if is_constrained { node.required(Field::ModuleType) } else { node };
        let mut constraints = node.children().skip(1).filter(|_| is_constrained);
        if name.kind() != Kind::ModuleTypePath {
            self.error(Code::SYNTAX, name, "the signature of a first-class module must be a name");
            return None;
        }
        let found = self.named_signature(name)?;
        self.packages.push(found.clone());
        let ModuleType { signature, package } = found;
        let open = open_types(&signature);
        let mut arguments = vec![unconstrained(); open.len()];
        constraints.try_for_each(|with| {
            let path = with.child(Kind::TypeConstructorPath).map(|path| steps(path).join("."));
            let index = open.iter().position(|(open, _)| Some(open) == path.as_ref());
            let Some(index) = index.filter(|_| with.has("=")) else {
                let message = "only an abstract type without parameters can be fixed here";
                self.error(Code::REJECTED, with, message);
                return None;
            };
            arguments[index] = self.ty(with.required(Field::Equation), variables);
            Some(())
        })?;
        let mut ty = package.body;
        types::instantiate(&mut ty, &package.parameters, &arguments);
        self.spell(at, &mut ty);
        self.package_types.push(self.expanded(&ty));
        Some(ty)
    }

    /// `(module M)`. Without a signature, it has whichever of those that fit is expected.
    pub(super) fn packed(&mut self, at: At, node: Node<'t>) -> Option<Expr> {
        let body = node.required(Field::Module);
        let (statements, module) = self.local(|this| this.module_expression(body));
        let package = match node.field(Field::ModuleType) {
            Some(written) => {
                let ty = self.package_type(written, Variables::Any)?;
                let signature = self.package_signature(&ty)?;
                let package = self.pack(heading(body), &module?, &signature);
                at.annotate(package, ty)
            }
            None => {
                let module = module?;
                let message = "the signature of this module cannot be inferred, or it lacks a \
                               member of it; write `(module ... : SIGNATURE)`";
                // After another error, the expected type may be unknown through no fault of this.
                let unknown = match self.diagnostics.is_empty() {
                    true => ExprKind::Reject { message: message.into(), unsupported: false },
                    false => ExprKind::Error,
                };
                let mut candidates = [self.packages.clone(), self.visible()].concat();
                let mut seen = FxHashSet::default();
                candidates.retain(|it| seen.insert(types::head(&it.package.body).map(|it| it.0)));
                candidates.iter().fold(at.expr(unknown), |otherwise, candidate| {
                    self.pack_if_expected(at, &module, candidate, otherwise)
                })
            }
        };
        Some(at.block(statements, package))
    }

    fn pack_if_expected(
        &mut self,
        at: At,
        module: &Module,
        ty: &ModuleType,
        otherwise: Expr,
    ) -> Expr {
        let Some((data, _)) = types::head(&ty.package.body) else { return otherwise };
        if !has_values(module, &ty.signature.module) {
            return otherwise;
        }
        let reported = self.diagnostics.len();
        let mut then = self.pack(at, module, ty);
        if let Some(Diagnostic { message, .. }) = self.diagnostics.drain(reported..).next() {
            then = at.expr(ExprKind::Reject { message, unsupported: false });
        }
        let head = self.path(at, &data);
        at.expr(ExprKind::Choose { head, then: then.into(), otherwise: otherwise.into() })
    }

    fn pack(&mut self, at: At, module: &Module, ty: &ModuleType) -> Expr {
        let (statements, (substitution, parts)) =
            self.local(|this| this.conform(at, module, &ty.signature));
        let witnesses = open_types(&ty.signature).into_iter().map(|(_, open)| {
            let mut actual = open.body;
            substitution.ty(&mut actual);
            self.spell(at, &mut actual);
            let head = self.predefined(at, UNCONSTRAINED);
            let (then, otherwise) = (anything(at).into(), at.annotate(anything(at), actual).into());
            at.expr(ExprKind::Array(vec![at.expr(ExprKind::Choose { head, then, otherwise })]))
        });
        let witnesses = Vec::from_iter(witnesses);
        let constructor = ty.package.definition.constructors().next().expect("a package has one");
        let typed = at.construct(self.path(at, constructor), witnesses);
        let contents = cast(at, self.array_of(at, &parts));
        at.block(statements, at.if_(at.bool(false), typed, contents))
    }

    /// `(val e : S)`.
    pub(super) fn unpacked(&mut self, node: Node<'t>) -> Option<Module> {
        let (at, written) = (node.at(), node.required(Field::Value));
        let mut value = self.expr(written);
        if let Some(coercion) = node.field(Field::Coercion) {
            self.refuse(coercion, "coercions between first-class modules");
            return None;
        }
        let ty = match (node.field(Field::ModuleType), &value.kind) {
            (Some(signature), _) => self.package_type(signature, Variables::Parameters(&[]))?,
            (None, ExprKind::Annotate { ty, .. }) => ty.clone(),
            (None, ExprKind::Variable(path))
                if let Some(ty) = self.annotations.get(&path.name)
                    && path.module.is_none() =>
            {
                ty.clone()
            }
            (None, _) => self.only_package_type(node)?,
        };
        value = At(value.span).annotate(value, ty.clone());
        let access = self.compute(at, value);
        self.unpack(node, &ty, access).inspect(|module| self.check_fresh_types(at, module))
    }

    /// The pattern `(module M : S)`, or `(module M)` under an annotation.
    pub(super) fn package_pattern(
        &mut self,
        node: Node<'t>,
        annotation: Option<Type>,
        binders: &mut Binders<'t>,
    ) -> Option<PatternKind> {
        let (at, name) = (node.at(), node.child(Kind::ModuleName).expect("it binds a name"));
        binders.modules.push((name, Entry::Reported));
        if self.enclosure.is_none() {
            self.error(Code::REJECTED, node, "a pattern can bind a module only in an expression");
            return None;
        }
        let ty = match (node.field(Field::ModuleType), annotation) {
            (Some(signature), _) => self.package_type(signature, Variables::Parameters(&[]))?,
            (None, Some(ty)) => ty,
            (None, None) => self.only_package_type(node)?,
        };
        let whole = self.fresh(at);
        let access = Access::Variable(Variable::Local(whole.name.clone()));
        let module =
            self.local(|this| this.within(name.text(), |it| it.unpack(node, &ty, access))).1?;
        let module = self.identified(at, name.text(), module);
        binders.modules.push((name, Entry::Known(module)));
        Some(PatternKind::Annotate(at.bind(whole).into(), ty))
    }

    fn unpack(&mut self, node: Node<'t>, ty: &Type, access: Access) -> Option<Module> {
        let ty = &self.expanded(ty);
        let Some(ModuleType { signature, .. }) = self.package_signature(ty) else {
            self.error(Code::MISMATCH, node, "this is not known to be a first-class module");
            return None;
        };
        if !self.is_closed(ty) {
            self.error(Code::REJECTED, node, "the type of this module contains variables");
            return None;
        }
        let (open, arguments) = (open_types(&signature), types::head(ty)?.1);
        let mut substitution = Substitution::default();
        for ((_, open), argument) in open.iter().zip(&arguments[arguments.len() - open.len()..]) {
            if !types::same(argument, &unconstrained()) {
                let given = TypeName::alias(Vec::new(), argument.clone());
                realise_type(&signature.bound, open, Some(&given), &mut substitution);
            }
        }
        let module = self.instance(node.at(), &substitution.signature(&signature));
        Some(module.located(&mut access.slots(0)))
    }

    /// Whether a type leaves nothing to inference.
    fn is_closed(&self, ty: &Type) -> bool {
        !types::any_part(ty, |part| {
            part.kind == surface::TypeKind::Hole
                || types::variable(part).is_some_and(|name| !self.rigid.contains(&name))
        })
    }

    fn package_signature(&self, ty: &Type) -> Option<ModuleType> {
        let data = |ty| types::head(ty).map(|(data, _)| data);
        let mut all = self.packages.iter().cloned().chain(self.visible::<ModuleType>());
        all.find(|it| {
            data(ty).is_some() && types::head(&it.package.body).map(|it| it.0) == data(ty)
        })
    }

    /// The type of a module that is unpacked without a signature. OCaml infers it. Here it must be
    /// the only type of first-class modules whose signature has all the values that are used.
    fn only_package_type(&mut self, node: Node<'t>) -> Option<Type> {
        let used = self.values_used_after(node);
        let fits = |this: &Self, ty: &Type| {
            let module = this.package_signature(ty).map(|it| it.signature.module);
            let env = module.as_ref().and_then(Module::structure);
            this.is_closed(ty)
                && env.is_some_and(|env| used.iter().all(|it| env.member::<Value>(it).is_some()))
        };
        let mut candidates =
            Vec::from_iter(self.package_types.iter().filter(|it| fits(self, it)).cloned());
        if candidates.is_empty() {
            let plain =
                self.visible::<ModuleType>().into_iter().map(|ModuleType { package, .. }| {
                    let mut ty = package.body.clone();
                    types::instantiate(
                        &mut ty,
                        &package.parameters,
                        &vec![unconstrained(); package.arity()],
                    );
                    ty
                });
            candidates.extend(plain.filter(|it| fits(self, it)));
        }
        match candidates.pop() {
            Some(mut ty) if candidates.iter().all(|other| types::same(other, &ty)) => {
                self.spell(node.at(), &mut ty);
                Some(ty)
            }
            _ => {
                let message = "inferring the signature of this module is not supported";
                let diagnostic = Diagnostic::error(Code::UNSUPPORTED, node.span(), message);
                self.report(diagnostic.note("write `: SIGNATURE` before the closing parenthesis"));
                None
            }
        }
    }

    /// The values that are taken from the module that `unpacking` binds, within its scope.
    fn values_used_after(&self, unpacking: Node<'t>) -> Vec<&'t str> {
        let (mut node, mut scope, mut name) =
            (self.root, self.root, unpacking.child(Kind::ModuleName));
        let span = unpacking.span();
        while let Some(inner) = node.children().find(|it| it.span().to(span) == it.span()) {
            match inner.kind() {
                Kind::ModuleBinding if inner.field(Field::Body) == Some(unpacking) => {
                    name = Some(inner.first());
                }
                Kind::LetExpression | Kind::MatchCase | Kind::FunExpression => scope = inner,
                _ => {}
            }
            node = inner;
        }
        let paths = scope.descendants().filter(|it| it.kind() == Kind::ValuePath);
        let mentions = paths.filter(|path| path.span().start > span.start).map(Mention::of);
        let name = name.map(Node::text);
        let own = mentions.filter(|it| name.is_some() && it.qualifier.map(Node::text) == name);
        own.map(|mention| mention.text).collect()
    }
}

fn unconstrained() -> Type {
    NOWHERE.named(Global::predefined(UNCONSTRAINED).path(NOWHERE), [])
}

/// The abstract types without parameters that a signature leaves open, in the order of their paths.
fn open_types(signature: &Signature) -> Vec<(String, TypeName)> {
    let (mut found, mut pending) = (Vec::new(), vec![(String::new(), &signature.module)]);
    while let Some((prefix, module)) = pending.pop() {
        let Some(env) = module.structure().map(Arc::as_ref) else { continue };
        let open = env.members::<TypeName>().filter(|(_, name)| {
            let data = types::head(&name.body).filter(|_| name.is_own && name.arity() == 0);
            data.is_some_and(|(data, _)| {
                signature.bound.iter().any(|it| it.global == data && it.is_abstract)
            })
        });
        found.extend(open.map(|(text, name)| (format!("{prefix}{text}"), name.clone())));
        pending.extend(env.members::<Module>().map(|(text, it)| (format!("{prefix}{text}."), it)));
    }
    found.sort_by(|left, right| left.0.cmp(&right.0));
    found
}

/// Whether a module has a value for each that is wanted.
fn has_values(module: &Module, wanted: &Module) -> bool {
    match (module.structure(), wanted.structure()) {
        (Some(env), Some(wanted)) => {
            env.is_foggy()
                || wanted.members::<Value>().all(|it| env.member::<Value>(it.0).is_some())
        }
        (found, wanted) => found.is_none() && wanted.is_none(),
    }
}
