//! Module types.

use std::iter;

use frontdoor_sdk::surface::{Definition, ExprKind, Name};
use frontdoor_sdk::{Code, Diagnostic, suggest};

use super::conformance::{realise, realise_type, type_difference};
use super::lookup::Mention;
use super::output::anything;
use super::types::variable_name;
use super::{HIDDEN, Lowerer};
use crate::env::{self, Entry, Env, Member, TypeName, Value};
use crate::module::{Access, Declaration, Indirect, Module, ModuleType, Signature};
use crate::substitution::Substitution;
use crate::syntax::{Field, Kind, Node, Shape};
use crate::types;

impl<'t> Lowerer<'t> {
    /// Gives `None` only after something has been reported.
    pub(super) fn module_type(&mut self, node: Node<'t>) -> Option<Signature> {
        self.unbounded_type(node.bare()).filter(|it| self.is_within_limit(node, &it.module))
    }

    fn unbounded_type(&mut self, node: Node<'t>) -> Option<Signature> {
        match node.kind() {
            Kind::ModuleTypePath => Some(self.named_signature(node)?.signature),
            Kind::Signature => self.generalised(|this| {
                this.distinct_items(node);
                let items = |this: &mut Self| node.children().for_each(|it| this.specification(it));
                Some(this.gathered(items).into())
            }),
            Kind::ModuleTypeConstraint => {
                let signature = self.module_type(node.required(Field::ModuleType))?;
                node.children().skip(1).try_fold(signature, |it, with| self.constrained(it, with))
            }
            Kind::FunctorType => {
                let parameters = node.children_of(Kind::ModuleParameter);
                let parameters = Vec::from_iter(parameters.chain(node.field(Field::Domain)));
                let result = node.required(Field::Codomain);
                let module =
                    self.functor_types(&parameters, &mut |this| this.any_module(result))?;
                Some(Signature { bound: Vec::new(), module })
            }
            Kind::ModuleTypeOf => self.type_of_module(node.required(Field::Module)),
            _ => {
                self.unsupported(node);
                None
            }
        }
    }

    pub(super) fn named_signature(&mut self, path: Node<'t>) -> Option<ModuleType> {
        let mention = Mention::of(path);
        let module = self.qualifier(mention)?;
        let env = module.as_deref().unwrap_or(&self.env);
        if env.is_foggy()
            || self.damaged
            || env.all::<ModuleType>(mention.text, self.viewer).next().is_some()
        {
            return self.find_in(module.as_deref(), mention);
        }
        let message = format!("unknown module type `{}`", path.text());
        let similar = suggest(mention.text, env.spellings::<ModuleType>());
        self.report(Diagnostic::error(Code::UNBOUND, path.span(), message).suggestion(similar));
        None
    }

    /// A module of a written signature, with types of its own and no values.
    fn any_module(&mut self, written: Node<'t>) -> Option<Module> {
        let signature = self.module_type(written)?;
        if written.bare().kind() != Kind::Signature {
            return Some(self.instance(written.at(), &signature));
        }
        // Nothing else can have the types of a signature that has no name.
        self.declared.extend(signature.bound.into_iter().map(|declaration| {
            let path = format!("{}{}", self.prefix, declaration.path).into();
            Declaration { path, ..declaration }
        }));
        Some(signature.module)
    }

    fn type_of_module(&mut self, node: Node<'t>) -> Option<Signature> {
        let Signature { mut bound, module } = self.hidden(|this| this.unapplied(node))?;
        if node.bare().kind() == Kind::ModulePath {
            own_types(&module, "", &mut bound);
        }
        Some(Signature {
            bound,
            module: Module { identity: None, ..module.located(&mut iter::empty()) },
        })
    }

    fn specification(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::ValueSpecification | Kind::External => self.value_specification(node),
            Kind::TypeDefinition => self.type_definition(node, Role::Specification),
            Kind::ExceptionDefinition => self.exception_definition(node, Role::Specification),
            Kind::ModuleDefinition => self.module_specification(node),
            Kind::ModuleTypeDefinition => self.module_type_definition(node),
            Kind::OpenModuleSignature => self.open(node.required(Field::Module)),
            Kind::IncludeModuleType => {
                let written = node.required(Field::ModuleType);
                let module = self.any_module(written);
                let env = self.members_of(written, module);
                self.define_all(&env);
            }
            _ => self.other_item(node),
        }
    }

    fn value_specification(&mut self, node: Node<'t>) {
        let (at, text, written) = (node.at(), node.first().spelling(), node.required(Field::Type));
        let variables = written.descendants().filter(|it| it.kind() == Kind::TypeVariable);
        let mut names = Vec::from_iter(variables.map(|it| Name::from(variable_name(it))));
        names.sort();
        names.dedup();
        let unknowns = names.into_iter().map(|name| at.ident(name)).collect();
        let ty = self.annotation(written);
        let value = at.expr(ExprKind::Annotate { value: anything(at).into(), unknowns, ty });

        let (name, model) = self.declare_variable(at, &format!("{HIDDEN}{text}"));
        self.emit_plain(at, vec![Definition::new(name, value)], false);
        let value = Indirect { specified: Some(at.0), ..Indirect::new(model, Access::Nowhere) };
        self.define::<Value>(text, Entry::Known(value.into()));
    }

    fn module_specification(&mut self, node: Node<'t>) {
        let is_recursive = node.token("rec").inspect(|&it| self.refuse(it, "recursive modules"));
        for binding in node.children_of(Kind::ModuleBinding) {
            let name = binding.first();
            let parameters = Vec::from_iter(binding.children_of(Kind::ModuleParameter));
            let module = match (binding.field(Field::ModuleType), binding.field(Field::Body)) {
                _ if is_recursive.is_some() => None,
                (Some(written), None) => self.within(name.text(), |this| {
                    this.functor_types(&parameters, &mut |this| this.any_module(written))
                }),
                (None, Some(path))
                    if matches!(path.kind(), Kind::ModulePath | Kind::ExtendedModulePath) =>
                {
                    self.module(path)
                }
                _ => {
                    self.error(Code::SYNTAX, name, "a signature gives a module's type, after `:`");
                    None
                }
            };
            let module = module.map(|module| self.identified(name.at(), name.text(), module));
            let entry = module.map_or(Entry::Reported, Entry::Known);
            self.define_unless_substituted(binding, name.text(), entry);
        }
    }

    pub(super) fn module_type_definition(&mut self, node: Node<'t>) {
        let name = node.child(Kind::ModuleTypeName).expect("a module type has a name");
        let signature = match node.field(Field::Body) {
            Some(body) => self.within(name.text(), |this| this.module_type(body)),
            None => {
                self.refuse(name, "abstract module types");
                None
            }
        };
        let entry = signature.map_or(Entry::Reported, |signature| {
            let package = self.declare_package(name, &signature);
            Entry::Known(ModuleType { signature, package })
        });
        self.define_unless_substituted(node, name.text(), entry);
    }

    /// What is defined by `:=` is in scope, but is no part of its signature.
    pub(super) fn define_unless_substituted<T: Member>(
        &mut self,
        definition: Node<'t>,
        text: &str,
        entry: Entry<T>,
    ) {
        if definition.has(":=") { self.bind(text, entry) } else { self.define(text, entry) }
    }

    fn constrained(&mut self, signature: Signature, with: Node<'t>) -> Option<Signature> {
        match with.kind() {
            Kind::ConstrainType => {
                let path = with.child(Kind::TypeConstructorPath).expect("it names a type");
                let given = self.type_equation(with)?;
                let signature = self.with_type(&signature, path, given, !with.has(":="))?;
                Some(without::<TypeName>(signature, with, path))
            }
            Kind::ConstrainModule => {
                let path = with.first();
                let wanted = self.component::<Module>(&signature, path)?;
                let given = self.module(with.required(Field::Constraint))?;
                let mut substitution = Substitution::default();
                realise(&signature.bound, &wanted, &given, &mut substitution);
                self.compare(with.at(), &given, &substitution.module(&wanted));
                let mut signature = substitution.signature(&signature);
                signature.module = replaced(&signature.module, &steps(path), Some(&given));
                Some(without::<Module>(signature, with, path))
            }
            Kind::ConstrainModuleType => {
                let path = with.first();
                let wanted = self.component::<ModuleType>(&signature, path)?;
                let given = self.module_type(with.required(Field::Constraint))?;
                self.equivalent(with.at(), &given, &wanted.signature);
                Some(without::<ModuleType>(signature, with, path))
            }
            _ => {
                self.unsupported(with);
                None
            }
        }
    }

    /// A signature in which the type at `path` is the given one.
    fn with_type(
        &mut self,
        signature: &Signature,
        path: Node<'t>,
        mut given: TypeName,
        is_kept: bool,
    ) -> Option<Signature> {
        let wanted = self.component::<TypeName>(signature, path)?;
        let is_private = matches!(given.definition, env::Definition::Private(_));
        if is_private && wanted.is_own && wanted.arity() == given.arity() {
            let mut definition = given.definition.clone();
            if let env::Definition::Private(ty) = &mut definition {
                types::instantiate(ty, &given.parameters, &types::variables(&wanted.parameters));
            }
            let module =
                replaced(&signature.module, &steps(path), Some(&TypeName { definition, ..wanted }));
            return Some(Signature { bound: signature.bound.clone(), module });
        }
        // A type that stays in the signature goes on being shown under its own name.
        let data = types::head(&wanted.body).filter(|_| is_kept && wanted.is_own);
        let old = data.and_then(|(data, _)| signature.bound.iter().find(|it| it.global == data));
        let alias = old.filter(|_| given.arity() == wanted.arity()).and_then(|old| {
            let alias = self.new_alias(path.at(), old, given.applied(&old.parameters))?;
            let arguments = types::variables(&given.parameters);
            given.alias = Some(path.at().named(alias.global.path(path.at()), arguments));
            Some(Declaration { path: old.path.clone(), ..alias })
        });
        let mut substitution = Substitution::default();
        if wanted.is_own || !is_kept {
            realise_type(&signature.bound, &wanted, Some(&given), &mut substitution);
        }
        let mut signature = substitution.signature(signature);
        signature.bound.extend(alias);
        if let Some(difference) = type_difference(&given, &self.component(&signature, path)?) {
            let message =
                format!("this constraint does not fit: the new `{}` {difference}", path.text());
            self.error(Code::MISMATCH, path, message);
            return None;
        }
        Some(signature)
    }

    /// What a constraint's path names in a signature.
    fn component<T: Member>(&mut self, signature: &Signature, path: Node<'t>) -> Option<T> {
        let steps = steps(path);
        let (name, modules) = steps.split_last().expect("a path has a name");
        let mut env = signature.module.structure();
        for step in modules {
            env = env.and_then(|env| env.member::<Module>(step)?.structure());
        }
        match env.and_then(|env| env.all::<T>(name, self.viewer).next()) {
            Some(Entry::Known(found)) => return Some(found.clone()),
            None if !env.is_some_and(|env| env.is_foggy()) => {
                self.error(Code::UNBOUND, path, format!("the signature has no `{}`", path.text()));
            }
            _ => {}
        }
        None
    }
}

/// Whether a declaration makes something or only describes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Definition,
    Specification,
}

/// The names in a path.
pub(super) fn steps(path: Node<'_>) -> Vec<&str> {
    path.text().split('.').map(str::trim).collect()
}

/// A module with the member at a path replaced or removed.
fn replaced<T: Member>(module: &Module, path: &[&str], member: Option<&T>) -> Module {
    module.edited(|env: &mut Env| match path {
        [name] => env.replace(name, member.cloned()),
        [name, rest @ ..] => {
            let inner = env.member::<Module>(name).map(|inner| replaced(inner, rest, member));
            env.replace(name, inner);
        }
        [] => {}
    })
}

/// A constraint that is written with `:=` takes its member out of the signature.
fn without<T: Member>(mut signature: Signature, with: Node<'_>, path: Node<'_>) -> Signature {
    if with.has(":=") {
        signature.module = replaced::<T>(&signature.module, &steps(path), None);
    }
    signature
}

/// Adds the types that a module declares itself, rather than being names for others.
fn own_types(module: &Module, prefix: &str, bound: &mut Vec<Declaration>) {
    let Some(env) = module.structure() else { return };
    for (text, name) in env.members::<TypeName>().filter(|(_, name)| name.is_own) {
        let Some((global, arguments)) = types::head(&name.body) else { continue };
        let captured = arguments[..arguments.len() - name.arity()].iter();
        bound.push(Declaration {
            global,
            path: format!("{prefix}{text}").into(),
            captured: captured.filter_map(types::variable).collect(),
            parameters: name.parameters.to_vec(),
            constructors: name.members.to_vec(),
            is_abstract: name.definition.constructors().next().is_none(),
            meaning: None,
            indexed: None,
        });
    }
    for (text, inner) in env.members::<Module>() {
        own_types(inner, &format!("{prefix}{text}."), bound);
    }
}
