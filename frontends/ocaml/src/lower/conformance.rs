//! Matching a module against a signature.
//!
//! Declarations are compared here. The types of values are inferred, so the checker compares those.

use frontdoor_sdk::surface::{self, At, ExprKind, Statement, TypeKind};
use frontdoor_sdk::{Code, Diagnostic, Wording};

use super::Lowerer;
use super::external::cast;
use super::functor::Argument;
use super::lookup::lacking;
use crate::Ocaml;
use crate::env::{Constructor, Definition, Entry, Env, Member, TypeName, Value};
use crate::module::{
    Access, Contents, Declaration, Functor, Indirect, Module, ModuleType, Signature, Variable,
};
use crate::substitution::Substitution;
use crate::types::{self, NOWHERE};

/// A match in progress.
struct Match {
    at: At,
    /// The path of the submodule that is being compared, such as `M.N.`.
    path: String,
    parts: Vec<Access>,
    /// What the checker is to verify.
    checks: Vec<Statement>,
    /// Whether a difference has been reported. Others, and the checks, may be its consequences.
    has_failed: bool,
}

impl Lowerer<'_> {
    /// Checks that a module has a signature. Gives what the signature's types are in it, and its
    /// run-time parts in the order of [`Module::located`].
    pub(super) fn conform(
        &mut self,
        at: At,
        module: &Module,
        signature: &Signature,
    ) -> (Substitution, Vec<Access>) {
        let mut substitution = Substitution::default();
        realise(&signature.bound, &signature.module, module, &mut substitution);
        for declaration in &signature.bound {
            if !substitution.has(&declaration.global) {
                self.unrealised(at, declaration, &mut substitution);
            }
        }
        let parts = self.compare(at, module, &substitution.module(&signature.module));
        (substitution, parts)
    }

    /// A type that the module lacks, which will be reported, or that nothing can name.
    fn unrealised(&mut self, at: At, declaration: &Declaration, into: &mut Substitution) {
        if declaration.meaning.is_some() {
            return into.rename(declaration, None);
        }
        let new = self.new_type(&declaration.path, declaration.parameters.clone());
        into.replace(declaration, new.ty(), false);
        self.emit_type(at, new);
    }

    /// Checks a module against a specification that leaves no type open.
    pub(super) fn compare(&mut self, at: At, module: &Module, wanted: &Module) -> Vec<Access> {
        let (path, parts, checks) = Default::default();
        let mut state = Match { at, path, parts, checks, has_failed: false };
        self.compare_modules(&mut state, module, wanted);
        if !state.has_failed && !state.checks.is_empty() {
            self.run_plain(at, at.block(state.checks, at.unit()));
        }
        state.parts
    }

    fn differ(&mut self, state: &mut Match, difference: String) {
        if !std::mem::replace(&mut state.has_failed, true) {
            let message = format!("this module does not match its signature: {difference}");
            self.report(Diagnostic::error(Code::MISMATCH, state.at.0, message));
        }
    }

    fn compare_modules(&mut self, state: &mut Match, module: &Module, wanted: &Module) {
        let name = state.path.strip_suffix('.').map_or("it".to_owned(), |it| format!("`{it}`"));
        match (&module.contents, &wanted.contents) {
            (Contents::Structure(env), Contents::Structure(wanted)) => {
                self.compare_structures(state, env, wanted);
            }
            (Contents::Functor(_), Contents::Functor(wanted)) => {
                let code = self.coerced(state.at, module, wanted);
                state.parts.push(code);
            }
            (Contents::Structure(env), _) if env.is_foggy() => state.has_failed = true,
            (Contents::Structure(_), _) => self.differ(state, format!("{name} is not a functor")),
            (Contents::Functor(_), _) => self.differ(state, format!("{name} is a functor")),
        }
    }

    fn compare_structures(&mut self, state: &mut Match, env: &Env, wanted: &Env) {
        let at = state.at;
        for (text, wanted) in wanted.members::<TypeName>() {
            let found = self.required(state, env, "type", text);
            if let Some(difference) = found.and_then(|found| type_difference(&found, wanted)) {
                self.differ(state, format!("the type `{}{text}` {difference}", state.path));
            }
        }
        for (text, wanted) in wanted.members::<ModuleType>() {
            if let Some(found) = self.required::<ModuleType>(state, env, "module type", text) {
                self.equivalent(at, &found.signature, &wanted.signature);
            }
        }
        for (text, wanted) in wanted.members::<Value>() {
            let Some(found) = self.required::<Value>(state, env, "value", text) else { continue };
            let wanted = Indirect::of(wanted);
            let model = self.like(wanted.specified.map_or(at, At), &wanted, at.unit());
            let found = self.like(at, &Indirect::of(&found), at.unit());
            state
                .checks
                .push(Statement::Do(at.expr(ExprKind::Conforms(model.into(), found.into()))));
        }
        for (text, _) in wanted.sorted::<Value>() {
            let found = env.member::<Value>(text).map(|found| Indirect::of(found).access);
            state.parts.push(found.unwrap_or(Access::Nowhere));
        }
        for (text, wanted) in wanted.sorted::<Constructor>() {
            let Some(wanted) = &wanted.extension else { continue };
            let noun = if wanted.declared.result.is_some() { "constructor" } else { "exception" };
            let found = self.required::<Constructor>(state, env, noun, text);
            let found = found.and_then(|found| found.extension);
            if !found
                .as_ref()
                .is_some_and(|it| types::same_constructor(&it.declared, &wanted.declared))
            {
                self.differ(
                    state,
                    format!("the {noun} `{}{text}` is declared otherwise", state.path),
                );
            }
            state.parts.push(found.map_or(Access::Nowhere, |found| found.identity.clone()));
        }
        for (text, wanted) in wanted.sorted::<Module>() {
            let Some(found) = self.required(state, env, "module", text) else { continue };
            let outer = state.path.len();
            state.path.extend([text, "."]);
            self.compare_modules(state, &found, wanted);
            state.path.truncate(outer);
        }
    }

    fn required<T: Member>(
        &mut self,
        state: &mut Match,
        env: &Env,
        noun: &str,
        text: &str,
    ) -> Option<T> {
        match env.all::<T>(text, self.viewer).next() {
            Some(Entry::Known(found)) => return Some(found.clone()),
            Some(Entry::Lacking(module)) => self.report(lacking(state.at.0, module, text)),
            Some(Entry::Reported) => {}
            None if env.is_foggy() || self.damaged => {}
            None => self.differ(state, format!("the {noun} `{}{text}` is missing", state.path)),
        }
        state.has_failed = true;
        None
    }

    /// Checks that any module of either signature has the other.
    pub(super) fn equivalent(&mut self, at: At, left: &Signature, right: &Signature) {
        let reported = self.diagnostics.len();
        for (from, to) in [(left, right), (right, left)] {
            if self.diagnostics.len() == reported {
                self.generalised(|this| {
                    let any = this.instance(at, from);
                    this.conform(at, &any, to);
                    None
                });
            }
        }
    }

    /// The code of a functor that has the wanted type, and works by applying another.
    fn coerced(&mut self, at: At, functor: &Module, wanted: &Functor) -> Access {
        let parameter = self.fresh(at);
        let given = Access::Variable(Variable::Local(parameter.name.clone()));
        let body = self.enclosed(|this| {
            let (statements, parts) = this.local(|this| {
                let mut substitution = Substitution::default();
                let argument = wanted.parameter.as_ref().map_or(Argument::Unit, |signature| {
                    this.generate(at, &signature.bound, |_| None, &mut substitution);
                    let module = substitution.module(&signature.module);
                    Argument::Module(module.located(&mut given.slots(0)))
                });
                let result = this.apply(at, functor, argument, true)?;
                Some(this.conform(at, &result, &substitution.signature(&wanted.result)).1)
            });
            at.block(statements, cast(at, this.array_of(at, &parts.unwrap_or_default())))
        });
        self.compute(at, at.lambda([at.bind(parameter)], body))
    }
}

/// Finds what each of the `bound` types that `wanted` declares is in `module`.
pub(super) fn realise(
    bound: &[Declaration],
    wanted: &Module,
    module: &Module,
    substitution: &mut Substitution,
) {
    if let (Some(wanted), Some(identity)) = (&wanted.identity, &module.identity)
        && let Some(declaration) = open_declaration(bound, wanted, substitution)
    {
        substitution.replace(declaration, identity.clone(), false);
    }
    let (Some(wanted), Some(env)) = (wanted.structure(), module.structure()) else { return };
    for (text, wanted) in wanted.members::<TypeName>() {
        realise_type(bound, wanted, env.member(text), substitution);
    }
    for (text, wanted) in wanted.members::<ModuleType>() {
        let found = env.member::<ModuleType>(text).map(|found| &found.package);
        realise_type(bound, &wanted.package, found, substitution);
    }
    for (text, wanted) in wanted.members::<Module>() {
        env.member(text).iter().for_each(|found| realise(bound, wanted, found, substitution));
    }
}

pub(super) fn realise_type(
    bound: &[Declaration],
    wanted: &TypeName,
    found: Option<&TypeName>,
    substitution: &mut Substitution,
) {
    let found = found.filter(|found| found.arity() == wanted.arity());
    let name = found.and_then(|found| {
        let mut alias = found.alias.clone()?;
        types::instantiate(&mut alias, &found.parameters, &types::variables(&wanted.parameters));
        Some(alias)
    });
    if let Some(alias) =
        wanted.alias.as_ref().and_then(|it| open_declaration(bound, it, substitution))
    {
        return substitution.rename(alias, name);
    }
    let declaration = open_declaration(bound, &wanted.body, substitution);
    let Some(declaration) = declaration.filter(|_| wanted.is_own) else { return };
    let Some(found) = found else {
        return substitution.replace(declaration, NOWHERE.ty(TypeKind::Error), false);
    };
    substitution.replace_by_alias(declaration, found.applied(&declaration.parameters), name);
    for (old, new) in wanted.definition.constructors().zip(found.definition.constructors()) {
        substitution.replace_constructor(old.clone(), new.clone());
    }
}

fn open_declaration<'d>(
    bound: &'d [Declaration],
    ty: &surface::Type,
    substitution: &Substitution,
) -> Option<&'d Declaration> {
    let (data, _) = types::head(ty).filter(|(data, _)| !substitution.has(data))?;
    bound.iter().find(|declaration| declaration.global == data)
}

/// How a type falls short of its specification, as the rest of a sentence.
pub(super) fn type_difference(found: &TypeName, wanted: &TypeName) -> Option<String> {
    let (arity, parameters) = (found.arity(), &wanted.parameters);
    if arity != wanted.arity() {
        let plural = if arity == 1 { "" } else { "s" };
        return Some(format!("has {arity} parameter{plural}, not {}", wanted.arity()));
    }
    let body = found.applied(parameters);
    if !types::same(&body, &wanted.body) {
        return Some(format!("is `{}`, not `{}`", Ocaml.ty(&body), Ocaml.ty(&wanted.body)));
    }
    let arguments = types::variables(parameters);
    let renamed = |ty: &mut surface::Type| types::instantiate(ty, &found.parameters, &arguments);
    let same_members = || {
        found.members.len() == wanted.members.len()
            && found.members.iter().zip(&*wanted.members).all(|(found, wanted)| {
                let mut found = found.clone();
                types::types_of(&mut found).for_each(renamed);
                found.name.name.text == wanted.name.name.text
                    && types::same_constructor(&found, wanted)
            })
    };
    let difference = match (&found.definition, &wanted.definition) {
        (_, Definition::Hidden) | (Definition::Extensible, Definition::Extensible) => return None,
        (_, Definition::Private(wanted)) if types::same(&body, wanted) => return None,
        (Definition::Private(found), Definition::Private(wanted)) => {
            let mut found = found.clone();
            renamed(&mut found);
            (!types::same(&found, wanted)).then_some("is a private name for another type")?
        }
        (_, Definition::Private(_)) => "is not the type that it is a private name for",
        (_, Definition::Extensible) => "is not extensible",
        (found, wanted) if found.is_private() && !wanted.is_private() => "is private",
        (Definition::Variant(_), Definition::Variant(_)) => {
            (!same_members()).then_some("has other constructors")?
        }
        (Definition::Record(_), Definition::Record(_)) => {
            (!same_members()).then_some("has other fields")?
        }
        (_, Definition::Variant(_)) => "is not defined as a variant",
        (_, Definition::Record(_)) => "is not defined as a record",
    };
    Some(difference.to_owned())
}
