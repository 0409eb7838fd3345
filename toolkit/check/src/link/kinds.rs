//! Infers the kinds of a module's declarations, and checks every written type against them.
//!
//! A type of the wrong kind is reported and becomes the error type, so that the solver never meets
//! one. Kinds are not polymorphic: what the declarations leave open is the kind of values' types.

use std::sync::Arc;

use frontdoor_core::typed::{Global, ModuleId};
use frontdoor_surface::packed::{
    Declaration, DeclarationKind, Packed, Role, Scheme, TypeId, Variables,
};
use frontdoor_surface::{At, Namespace, Problem, Span, Type};

use super::Links;
use super::resolve::Applied;

#[derive(Clone)]
pub(super) enum Kind {
    /// The kind of the types of values. A class also ends in it.
    Value,
    Arrow(Arc<(Kind, Kind)>),
    /// A row of the current module's unknowns. Those of its type variables come first.
    Unknown(usize),
}

fn arrows(parameters: impl DoubleEndedIterator<Item = Kind>, result: Kind) -> Kind {
    parameters.rfold(result, |result, parameter| Kind::Arrow(Arc::new((parameter, result))))
}

struct Checker<'a, 'l> {
    links: &'l mut Links<'a>,
    id: ModuleId,
    packed: &'a Packed,
    unknowns: Vec<Option<Kind>>,
    declared: Vec<Kind>,
}

pub(super) fn check(links: &mut Links<'_>, id: ModuleId) {
    let packed = &links.modules[&id].unit.packed;
    let unknowns = vec![None; packed.type_variables.len()];
    let mut checker = Checker { links, id, packed, unknowns, declared: Vec::new() };
    checker.declarations();

    let mut is_instance = vec![false; packed.schemes.len()];
    packed.instances.iter().for_each(|instance| is_instance[instance.index()] = true);
    for (scheme, is_instance) in packed.schemes.iter().zip(is_instance) {
        if is_instance {
            scheme.types().for_each(|ty| checker.predicate(ty));
        } else {
            checker.scheme(scheme);
        }
    }
    packed.defaults.iter().for_each(|&ty| checker.ty(ty, &Kind::Value));
    let Checker { links, declared, .. } = checker;
    links.modules.get_mut(&id).expect("it is being linked").kinds = declared;
}

impl Checker<'_, '_> {
    fn declarations(&mut self) {
        let packed = self.packed;
        let results: Vec<Kind> = (packed.declarations.iter())
            .map(|it| {
                if matches!(it.kind, DeclarationKind::Alias(_)) {
                    self.unknown()
                } else {
                    Kind::Value
                }
            })
            .collect();
        let kind = |parameters: Variables, result: &Kind| {
            arrows(
                (0..parameters.count)
                    .map(|index| Kind::Unknown((parameters.first + index) as usize)),
                result.clone(),
            )
        };
        self.declared = packed
            .declarations
            .iter()
            .zip(&results)
            .map(|(it, result)| kind(it.parameters, result))
            .collect();
        for (row, (declaration, result)) in packed.declarations.iter().zip(&results).enumerate() {
            for constructor in declaration.constructors() {
                constructor.context.iter().for_each(|&predicate| self.predicate(predicate));
                constructor.result.iter().for_each(|&result| self.result(result, row));
                constructor.fields.iter().for_each(|field| self.ty(field.ty, &Kind::Value));
            }
            match &declaration.kind {
                DeclarationKind::Alias(body) => self.ty(*body, result),
                DeclarationKind::Class(class) => {
                    class.superclasses.iter().for_each(|&it| self.predicate(it))
                }
                DeclarationKind::Data { .. } | DeclarationKind::Exception(_) => {}
            }
        }
        let methods = packed.definitions.iter().filter(|it| matches!(it.role, Role::Method(_)));
        methods
            .filter_map(|it| it.signature)
            .for_each(|signature| self.scheme(&packed.schemes[signature.index()]));
        self.declared =
            std::mem::take(&mut self.declared).iter().map(|kind| self.settled(kind)).collect();
    }

    /// Checks the result of a constructor of the declaration in `row`.
    fn result(&mut self, ty: TypeId, row: usize) {
        let extends = matches!(self.packed.declarations[row].kind, DeclarationKind::Exception(_));
        match self.head(ty) {
            Applied::Data(own, _) if extends || own == (Global { module: self.id, id: row }) => {
                self.ty(ty, &Kind::Value)
            }
            Applied::Error => {}
            _ => self.refuse(ty, Problem::Rejected("a constructor must build its own type".into())),
        }
    }

    fn scheme(&mut self, scheme: &Scheme) {
        scheme.context.iter().for_each(|&predicate| self.predicate(predicate));
        self.ty(scheme.ty, &Kind::Value);
    }

    fn head(&self, ty: TypeId) -> Applied {
        self.links.modules[&self.id].type_heads[ty.index()]
    }

    fn declared(&self, Global { module, id: row }: Global<usize>) -> Kind {
        let kinds =
            if module == self.id { &self.declared } else { &self.links.modules[&module].kinds };
        kinds[row].clone()
    }

    fn predicate(&mut self, ty: TypeId) {
        match self.head(ty) {
            Applied::Class(class) => {
                let row = Global { module: class.module, id: self.links.class(class).row };
                self.application(ty, self.declared(row), &Kind::Value, Some(row));
            }
            Applied::Error => {}
            _ => {
                self.refuse(ty, Problem::Rejected("this is a type, where a class is needed".into()))
            }
        }
    }

    fn ty(&mut self, ty: TypeId, expected: &Kind) {
        let (kind, declaration) = match self.head(ty) {
            Applied::Builtin(builtin, _) => (
                arrows(
                    (0..builtin.arity().min(self.packed.types.len() + 2)).map(|_| Kind::Value),
                    Kind::Value,
                ),
                None,
            ),
            Applied::Data(row, _) | Applied::Alias(row) => (self.declared(row), Some(row)),
            Applied::Variable(variable) => (Kind::Unknown(variable.index()), None),
            Applied::Variant(site) => {
                let cases =
                    if site == ty { self.packed.types[ty.index()].arguments.len() } else { 0 };
                (arrows((0..cases).map(|_| Kind::Value), Kind::Value), None)
            }
            Applied::Forall(scheme) => {
                self.scheme(&self.packed.schemes[scheme.index()]);
                (Kind::Value, None)
            }
            Applied::Class(_) => {
                return self.refuse(
                    ty,
                    Problem::Rejected("this is a class, where a type is needed".into()),
                );
            }
            Applied::Error => return,
        };
        self.application(ty, kind, expected, declaration);
    }

    /// Checks a type's arguments against the kind of its head, and the result against `expected`.
    fn application(
        &mut self,
        ty: TypeId,
        head: Kind,
        expected: &Kind,
        declaration: Option<Global<usize>>,
    ) {
        let arguments = &self.packed.types[ty.index()].arguments;
        let declaration = declaration
            .map(|row| &self.links.modules[&row.module].unit.packed.declarations[row.id]);
        // A miscount of a declared type's arguments is better said as one.
        let miscount = declaration
            .filter(|it| it.parameters.count as usize != arguments.len())
            .map(|it| Problem::Arity {
                namespace: Namespace::Type,
                name: it.name.name.clone(),
                expected: it.parameters.count as usize,
                found: arguments.len(),
            });
        let is_short = |it: &&Declaration| arguments.len() < it.parameters.count as usize;
        let is_partial_alias = declaration
            .filter(is_short)
            .is_some_and(|it| matches!(it.kind, DeclarationKind::Alias(_)));

        let parameters: Vec<Kind> = arguments.iter().map(|_| self.unknown()).collect();
        let needed = arrows(parameters.iter().cloned(), expected.clone());
        if is_partial_alias || !self.unify(&head, &needed) {
            let problem = miscount.unwrap_or_else(|| Problem::Kind {
                expected: self.shown(&needed),
                found: self.shown(&head),
            });
            return self.refuse(ty, problem);
        }
        arguments.iter().zip(&parameters).for_each(|(&argument, kind)| self.ty(argument, kind));
    }

    fn refuse(&mut self, ty: TypeId, problem: Problem) {
        let module = self.links.modules.get_mut(&self.id).expect("it is being linked");
        module.type_heads[ty.index()] = Applied::Error;
        module.report(self.packed.types[ty.index()].span, problem);
    }

    fn unknown(&mut self) -> Kind {
        self.unknowns.push(None);
        Kind::Unknown(self.unknowns.len() - 1)
    }

    fn resolved<'k>(&'k self, mut kind: &'k Kind) -> Kind {
        while let Kind::Unknown(row) = kind
            && let Some(known) = &self.unknowns[*row]
        {
            kind = known;
        }
        kind.clone()
    }

    fn unify(&mut self, left: &Kind, right: &Kind) -> bool {
        match (self.resolved(left), self.resolved(right)) {
            (Kind::Value, Kind::Value) => true,
            (Kind::Unknown(left), Kind::Unknown(right)) if left == right => true,
            (kind, Kind::Unknown(row)) | (Kind::Unknown(row), kind) => {
                let is_finite = !self.mentions(&kind, row);
                self.unknowns[row] = is_finite.then_some(kind);
                is_finite
            }
            (Kind::Arrow(left), Kind::Arrow(right)) => {
                self.unify(&left.0, &right.0) && self.unify(&left.1, &right.1)
            }
            _ => false,
        }
    }

    fn mentions(&self, kind: &Kind, row: usize) -> bool {
        match self.resolved(kind) {
            Kind::Value => false,
            Kind::Arrow(arrow) => self.mentions(&arrow.0, row) || self.mentions(&arrow.1, row),
            Kind::Unknown(other) => other == row,
        }
    }

    /// A kind with its unknowns fixed as [`Kind::Value`].
    fn settled(&mut self, kind: &Kind) -> Kind {
        match self.resolved(kind) {
            Kind::Value => Kind::Value,
            Kind::Arrow(arrow) => {
                Kind::Arrow(Arc::new((self.settled(&arrow.0), self.settled(&arrow.1))))
            }
            Kind::Unknown(row) => self.unknowns[row].insert(Kind::Value).clone(),
        }
    }

    fn shown(&self, kind: &Kind) -> Type {
        let at = At(Span::default());
        match self.resolved(kind) {
            Kind::Value => at.tuple_type([]),
            Kind::Arrow(arrow) => at.function([self.shown(&arrow.0)], self.shown(&arrow.1)),
            Kind::Unknown(_) => at.type_variable("k"),
        }
    }
}
