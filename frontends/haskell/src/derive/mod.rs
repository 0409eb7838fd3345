//! Derived instances.

mod context;
mod enumeration;
mod functor;
mod newtype;
mod order;
mod text;
mod writer;

use frontdoor_sdk::surface::{
    At, Constructor, Definition, Instance, Item, ItemKind, Predicate, Type,
};
use frontdoor_sdk::{Code, Diagnostic};

use crate::extension::Extension;
use crate::library::{CORE, FOLDABLE, GENERICS, NUMBER, READ, SHOW};
use crate::lower::{Derivation, Deriving, Lowerer, Strategy};
use writer::Writer;

/// An instance whose context has yet to be inferred.
struct Derived {
    /// How many of the type's last parameters the instance leaves out.
    omitted: usize,
    /// The types that its methods need to be instances of the same class.
    needs: Vec<Type>,
    methods: Vec<Definition>,
}

/// An instance, or why there can be none.
type Outcome = Result<Derived, String>;

/// A class that the language knows how to derive.
struct Stock {
    module: &'static str,
    name: &'static str,
    extension: Option<Extension>,
    /// Whether a newtype takes its field's instance, where that is allowed.
    prefers_newtype: bool,
    derive: fn(&mut Writer) -> Outcome,
}

const fn stock(
    module: &'static str,
    name: &'static str,
    derive: fn(&mut Writer) -> Outcome,
) -> Stock {
    Stock { module, name, extension: None, prefers_newtype: false, derive }
}

const STOCK: &[Stock] = &[
    stock(CORE, "Eq", order::eq),
    stock(CORE, "Ord", order::ord),
    stock(SHOW, "Show", text::show),
    stock(READ, "Read", text::read),
    stock(NUMBER, "Bounded", enumeration::bounded),
    stock(NUMBER, "Ix", enumeration::ix),
    Stock { prefers_newtype: true, ..stock(NUMBER, "Enum", enumeration::enum_) },
    Stock {
        extension: Some(Extension::DeriveFunctor),
        prefers_newtype: true,
        ..stock(CORE, "Functor", functor::functor)
    },
    Stock {
        extension: Some(Extension::DeriveFoldable),
        prefers_newtype: true,
        ..stock(FOLDABLE, "Foldable", functor::foldable)
    },
    Stock {
        extension: Some(Extension::DeriveTraversable),
        ..stock(FOLDABLE, "Traversable", functor::traversable)
    },
    Stock { extension: Some(Extension::DeriveGeneric), ..stock(GENERICS, "Generic", empty) },
];

impl Lowerer<'_> {
    /// The instances that a module's types derive. Their contexts may depend on each other.
    pub(crate) fn derive(&mut self, types: &[Deriving]) -> Vec<Item> {
        let (mut instances, mut needs) = (Vec::new(), Vec::new());
        for ty in types {
            for derivation in &ty.classes {
                let at = At(derivation.span);
                let mut writer = Writer { lowerer: self, at, ty };
                let Some(derived) = attempt(&mut writer, derivation) else { continue };
                let arguments =
                    [&derivation.leading[..], &[writer.own_type(derived.omitted)]].concat();
                let head = Predicate { class: self.path(at, &derivation.class.global), arguments };
                instances.push(Instance { context: Vec::new(), head, methods: derived.methods });
                needs.push(derived.needs);
            }
        }
        context::infer(self, &mut instances, &needs);
        instances
            .into_iter()
            .map(|it| At(it.head.class.span).item(ItemKind::Instance(it)))
            .collect()
    }

    /// The methods of an instance whose context is written out.
    pub(crate) fn derive_methods(
        &mut self,
        ty: &Deriving,
        derivation: &Derivation,
    ) -> Option<Vec<Definition>> {
        let mut writer = Writer { lowerer: self, at: At(derivation.span), ty };
        attempt(&mut writer, derivation).map(|derived| derived.methods)
    }
}

/// Derives a class, or reports why that cannot be done.
fn attempt(writer: &mut Writer, derivation: &Derivation) -> Option<Derived> {
    let reason = match methods(writer, derivation) {
        Ok(derived) => return Some(derived),
        Err(reason) => reason,
    };
    let (class, ty) = (&derivation.class.global.name, &writer.ty.data.name.name.text);
    let message = format!("cannot derive `{class}` for `{ty}`");
    writer.lowerer.report(Diagnostic::error(Code::REJECTED, derivation.span, message).note(reason));
    None
}

/// An instance that defines nothing.
fn empty(_: &mut Writer) -> Outcome {
    Ok(Derived { omitted: 0, needs: Vec::new(), methods: Vec::new() })
}

fn methods(writer: &mut Writer, derivation: &Derivation) -> Outcome {
    let stock = STOCK.iter().find(|stock| derivation.class.global.is(stock.module, stock.name));
    let available = stock.filter(|it| it.extension.is_none_or(|needed| writer.lowerer.has(needed)));
    let allows_any = writer.lowerer.has(Extension::DeriveAnyClass);
    let allows_newtype =
        writer.ty.data.transparent && writer.lowerer.has(Extension::GeneralizedNewtypeDeriving);
    match derivation.strategy {
        Some(Strategy::AnyClass) if allows_any => return empty(writer),
        Some(Strategy::AnyClass) => return Err("that needs the DeriveAnyClass extension".into()),
        Some(Strategy::Newtype) if allows_newtype => return newtype::derive(writer, derivation),
        Some(Strategy::Newtype) => {
            return Err("that needs a newtype and the GeneralizedNewtypeDeriving extension".into());
        }
        None if allows_any && stock.is_none() => return empty(writer),
        None if allows_newtype && stock.is_none_or(|stock| stock.prefers_newtype) => {
            let outcome = newtype::derive(writer, derivation);
            if outcome.is_ok() || available.is_none() {
                return outcome;
            }
        }
        Some(Strategy::Stock) | None => {}
    }
    let is_plain = |it: &Constructor| {
        it.existentials.is_empty() && it.context.is_empty() && it.result.is_none()
    };
    match (available, stock.and_then(|stock| stock.extension)) {
        (Some(stock), None)
            if derivation.standalone.is_none()
                && !writer.ty.data.constructors.iter().all(is_plain) =>
        {
            Err(format!(
                "a constructor has existential variables or a context, so write the `{}` instance out",
                stock.name
            ))
        }
        (Some(stock), _) => (stock.derive)(writer),
        (None, Some(extension)) => Err(format!("that needs the {extension:?} extension")),
        (None, None) if writer.ty.data.transparent => {
            Err("that needs the GeneralizedNewtypeDeriving extension".into())
        }
        (None, None) => Err("it is not one of the classes that can be derived".into()),
    }
}
