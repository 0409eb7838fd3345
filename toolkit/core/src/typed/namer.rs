//! Translates Core's types back to Surface, for display.

use frontdoor_surface::{self as surface, At, Bound, Builtin, Label, Name, Span, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Head, Module, Program, Scheme, Type, TypeId, TypeVariable, VariantId};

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
    /// The names of variables, and of the variants that need one.
    names: FxHashMap<Head, Name>,
    /// The variants that must be referred to again, and those that have been spelt out.
    repeated: FxHashSet<VariantId>,
    spelt: FxHashSet<VariantId>,
    letters: usize,
    weak: usize,
}

impl<'a> TypeNamer<'a> {
    /// How many parts of one type are shown. Shared parts can make the whole exponentially large.
    const SHOWN: usize = 2_000;

    /// A namer for types of `module`, whose data types are found in `program`.
    pub fn new(program: &'a Program, module: &'a Module) -> Self {
        let (names, repeated, spelt) = Default::default();
        Self { program, module, names, repeated, spelt, letters: 0, weak: 0 }
    }

    /// Translates types together, so that different variables get different names.
    pub fn types<const N: usize>(&mut self, types: [TypeId; N]) -> [surface::Type; N] {
        let mut met = FxHashMap::default();
        for ty in types {
            self.survey(ty, &mut met, &mut { Self::SHOWN });
        }
        types.map(|ty| {
            self.spelt.clear();
            self.translate(ty, &mut { Self::SHOWN })
        })
    }

    /// Translates one type.
    pub fn ty(&mut self, ty: TypeId) -> surface::Type {
        let [ty] = self.types([ty]);
        ty
    }

    /// Translates a scheme: as its type, or as a `Forall` if it has a context. That leaves out any
    /// predicate that another implies.
    pub fn scheme(&mut self, scheme: &Scheme) -> surface::Type {
        let ty = self.ty(scheme.written);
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

    /// The arguments of a type that are shown.
    fn arguments(&self, ty: TypeId) -> &'a [TypeId] {
        let Type { head, arguments } = &self.module[ty];
        &arguments[..arguments.len() - usize::from(matches!(head, Head::Alias(_)))]
    }

    /// Lets rigid variables keep their names, and finds the variants that need one. `met` says of
    /// each variant so far whether this is inside it.
    fn survey(&mut self, ty: TypeId, met: &mut FxHashMap<VariantId, bool>, budget: &mut usize) {
        let Some(rest) = budget.checked_sub(1) else { return };
        *budget = rest;
        let module = self.module;
        match module[ty].head {
            head @ Head::Variable(variable)
                if let TypeVariable::Rigid(name) = &module[variable]
                    && !self.is_taken(&name.text) =>
            {
                self.names.entry(head).or_insert_with(|| name.clone());
            }
            Head::Variant(variant) if let Some(&is_inside) = met.get(&variant) => {
                let needs_name = is_inside || self.bound(variant) != Bound::Exactly;
                self.repeated.extend(needs_name.then_some(variant));
            }
            Head::Variant(variant) => {
                met.insert(variant, true);
                module[variant]
                    .cases
                    .iter()
                    .filter_map(|case| case.argument)
                    .for_each(|it| self.survey(it, met, budget));
                met.insert(variant, false);
            }
            _ => {}
        }
        for &argument in self.arguments(ty) {
            self.survey(argument, met, budget);
        }
    }

    fn bound(&self, variant: VariantId) -> Bound {
        let variant = &self.module[variant];
        let needed =
            variant.cases.iter().filter(|case| case.is_needed).map(|case| case.name.clone());
        match Vec::from_iter(needed) {
            _ if !variant.is_closed => Bound::AtLeast,
            needed if needed.len() < variant.cases.len() => Bound::AtMost(needed),
            _ => Bound::Exactly,
        }
    }

    fn variant(&mut self, at: At, id: VariantId, budget: &mut usize) -> TypeKind {
        let name = self.repeated.contains(&id).then(|| self.name(Head::Variant(id)));
        if let Some(name) = name.clone().filter(|_| !self.spelt.insert(id)) {
            return TypeKind::Variable(name, Vec::new());
        }
        let cases = self.module[id].cases.iter().map(|case| {
            surface::Case::Tag(
                at.ident(case.name.clone()),
                case.argument.map(|it| self.translate(it, budget)),
            )
        });
        let (cases, name) = (cases.collect(), name.map(|name| at.ident(name)));
        TypeKind::Variant(Box::new(surface::Variant { name, bound: self.bound(id), cases }))
    }

    fn translate(&mut self, ty: TypeId, budget: &mut usize) -> surface::Type {
        let at = At(Span::default());
        let Some(rest) = budget.checked_sub(1) else { return at.ty(TypeKind::Hole) };
        *budget = rest;
        let module = self.module;
        let mut arguments: Vec<_> =
            self.arguments(ty).iter().map(|&ty| self.translate(ty, budget)).collect();
        match module[ty].head {
            Head::Builtin(Builtin::Arrow) if arguments.len() == 2 => {
                let result = arguments.remove(1);
                let label = match module[module[ty].arguments[0]].head {
                    Head::Label(label) => module[label].clone(),
                    _ => Label::None,
                };
                at.ty(TypeKind::Function(label, arguments.remove(0).into(), result.into()))
            }
            Head::Builtin(builtin) => at.builtin(builtin, arguments),
            Head::Data(data) => {
                let name = self.program[data].name.name.clone();
                at.named(at.qualified(&self.program[data.module].name, name), arguments)
            }
            Head::Label(_) => arguments.remove(0),
            Head::Variant(variant) => at.ty(self.variant(at, variant, budget)),
            Head::Alias(alias) => {
                let home = &self.program[alias.module];
                at.named(at.qualified(&home.name, home.aliases[&alias.id].clone()), arguments)
            }
            Head::Class(class) => {
                let name = self.program[class].name.name.clone();
                at.named(at.qualified(&self.program[class.module].name, name), arguments)
            }
            Head::Forall(_) => at.ty(TypeKind::Forall(Box::new(at.ty(TypeKind::Hole).into()))),
            head @ Head::Variable(_) => at.ty(TypeKind::Variable(self.name(head), arguments)),
            Head::Error => at.ty(TypeKind::Error),
        }
    }

    fn name(&mut self, variable: Head) -> Name {
        while !self.names.contains_key(&variable) {
            let text = if matches!(variable, Head::Variable(it) if self.module[it] == TypeVariable::Weak)
            {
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
