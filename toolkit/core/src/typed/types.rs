//! Core's types, and their translation back to Surface for display.

use frontdoor_surface::{self as surface, At, Builtin, Name, Span, TypeKind};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{ClassId, DataId, Global, Module, Program, TypeId, VariableId};

/// A type, with aliases expanded. A function type is [`Builtin::Arrow`] with two arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Type {
    /// What is applied.
    pub head: Head,
    /// What it is applied to.
    pub arguments: Vec<TypeId>,
}

/// What a [`Type`] applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Head {
    /// A built-in type.
    Builtin(Builtin),
    /// A data type.
    Data(Global<DataId>),
    /// A class, which makes the type a predicate: the type of a dictionary.
    Class(Global<ClassId>),
    /// A polymorphic type, known by the row of a packed type where one of its form is written. Its
    /// argument is a tuple of the parts of it that mention none of its own variables.
    Forall(Global<u32>),
    /// A variable.
    Variable(VariableId),
    /// The type of something that did not check.
    Error,
}

/// A type variable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TypeVariable {
    /// Inference left it free.
    Inferred,
    /// The value restriction kept it from being generalised.
    Weak,
    /// A signature names it.
    Rigid(Name),
}

/// A polymorphic type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scheme {
    /// The quantified variables.
    pub variables: Vec<VariableId>,
    /// The predicates whose dictionaries it takes.
    pub context: Vec<TypeId>,
    /// The type.
    pub ty: TypeId,
}

impl Program {
    /// Whether one class has another as a superclass, however far up.
    fn implies(&self, class: Head, other: Head) -> bool {
        let Head::Class(class) = class else { return false };
        self[class]
            .implies
            .iter()
            .any(|&it| Head::Class(it) == other || self.implies(Head::Class(it), other))
    }
}

/// Turns one module's types into Surface types, naming variables as it meets them.
pub struct TypeNamer<'a> {
    program: &'a Program,
    module: &'a Module,
    names: FxHashMap<VariableId, Name>,
    letters: usize,
    weak: usize,
}

impl<'a> TypeNamer<'a> {
    /// How many parts of one type are shown. Shared parts can make the whole exponentially large.
    const SHOWN: usize = 2_000;

    /// A namer for types of `module`, whose data types are found in `program`.
    pub fn new(program: &'a Program, module: &'a Module) -> Self {
        Self { program, module, names: FxHashMap::default(), letters: 0, weak: 0 }
    }

    /// Translates types together, so that different variables get different names.
    pub fn types<const N: usize>(&mut self, types: [TypeId; N]) -> [surface::Type; N] {
        for ty in types {
            self.keep_rigid_names(ty, &mut { Self::SHOWN });
        }
        types.map(|ty| self.translate(ty, &mut { Self::SHOWN }))
    }

    /// Translates one type.
    pub fn ty(&mut self, ty: TypeId) -> surface::Type {
        let [ty] = self.types([ty]);
        ty
    }

    /// Translates a scheme: as its type, or as a `Forall` if it has a context. That leaves out any
    /// predicate that another implies.
    pub fn scheme(&mut self, scheme: &Scheme) -> surface::Type {
        let ty = self.ty(scheme.ty);
        let (program, module) = (self.program, self.module);
        let is_implied = |predicate: &Type| {
            let mut others = scheme.context.iter().map(|&other| &module[other]);
            others.any(|other| {
                other.arguments == predicate.arguments
                    && program.implies(other.head, predicate.head)
            })
        };
        let context = scheme.context.iter().filter(|&&it| !is_implied(&module[it])).filter_map(
            |&predicate| match self.ty(predicate).kind {
                TypeKind::Named(class, arguments) => Some(surface::Predicate { class, arguments }),
                _ => None,
            },
        );
        match Vec::from_iter(context) {
            context if context.is_empty() => ty,
            context => {
                At(ty.span).ty(TypeKind::Forall(Box::new(surface::Scheme { context, ..ty.into() })))
            }
        }
    }

    fn keep_rigid_names(&mut self, ty: TypeId, budget: &mut usize) {
        let Some(rest) = budget.checked_sub(1) else { return };
        *budget = rest;
        let module = self.module;
        if let Head::Variable(variable) = module[ty].head
            && let TypeVariable::Rigid(name) = &module[variable]
            && !self.is_taken(&name.text)
        {
            self.names.entry(variable).or_insert_with(|| name.clone());
        }
        for &argument in &module[ty].arguments {
            self.keep_rigid_names(argument, budget);
        }
    }

    fn translate(&mut self, ty: TypeId, budget: &mut usize) -> surface::Type {
        let at = At(Span::default());
        let Some(rest) = budget.checked_sub(1) else { return at.ty(TypeKind::Hole) };
        *budget = rest;
        let Type { head, arguments } = &self.module[ty];
        let mut arguments: Vec<_> =
            arguments.iter().map(|&ty| self.translate(ty, budget)).collect();
        match *head {
            Head::Builtin(Builtin::Arrow) if arguments.len() == 2 => {
                let result = arguments.remove(1);
                at.function(arguments, result)
            }
            Head::Builtin(builtin) => at.builtin(builtin, arguments),
            Head::Data(data) => {
                let name = self.program[data].name.name.clone();
                at.named(at.qualified(&self.program[data.module].name, name), arguments)
            }
            Head::Class(class) => {
                let name = self.program[class].name.name.clone();
                at.named(at.qualified(&self.program[class.module].name, name), arguments)
            }
            Head::Forall(_) => at.ty(TypeKind::Forall(Box::new(at.ty(TypeKind::Hole).into()))),
            Head::Variable(variable) => at.ty(TypeKind::Variable(self.name(variable), arguments)),
            Head::Error => at.ty(TypeKind::Error),
        }
    }

    fn name(&mut self, variable: VariableId) -> Name {
        while !self.names.contains_key(&variable) {
            let text = if self.module[variable] == TypeVariable::Weak {
                self.weak += 1;
                format!("_weak{}", self.weak)
            } else {
                let (round, letter) =
                    (self.letters / 26, char::from(b'a' + (self.letters % 26) as u8));
                self.letters += 1;
                if round == 0 { letter.to_string() } else { format!("{letter}{round}") }
            };
            if !self.is_taken(&text) {
                self.names.insert(variable, text.as_str().into());
            }
        }
        self.names[&variable].clone()
    }

    fn is_taken(&self, text: &str) -> bool {
        self.names.values().any(|name| &*name.text == text)
    }
}
