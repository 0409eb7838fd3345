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

use crate::entity::Global;
use crate::extension::Extension;
use crate::library::{CORE, FOLDABLE, NUMBER, READ, SHOW};
use crate::lower::{Deriving, Lowerer};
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
];

impl Lowerer<'_> {
    /// The instances that a module's types derive. Their contexts may depend on each other.
    pub(crate) fn derive(&mut self, types: &[Deriving]) -> Vec<Item> {
        let (mut instances, mut needs) = (Vec::new(), Vec::new());
        for ty in types {
            for (span, class, leading) in &ty.classes {
                let mut writer = Writer { lowerer: self, at: At(*span), ty };
                match methods(&mut writer, &class.global, leading) {
                    Ok(derived) => {
                        let arguments =
                            [&leading[..], &[writer.own_type(derived.omitted)]].concat();
                        let head =
                            Predicate { class: self.path(At(*span), &class.global), arguments };
                        instances.push(Instance {
                            context: Vec::new(),
                            head,
                            methods: derived.methods,
                        });
                        needs.push(derived.needs);
                    }
                    Err(reason) => {
                        let (class, ty) = (&class.global.name, &ty.data.name.name.text);
                        let message = format!("cannot derive `{class}` for `{ty}`");
                        self.report(Diagnostic::error(Code::REJECTED, *span, message).note(reason));
                    }
                }
            }
        }
        context::infer(self, &mut instances, &needs);
        instances
            .into_iter()
            .map(|it| At(it.head.class.span).item(ItemKind::Instance(it)))
            .collect()
    }
}

fn methods(writer: &mut Writer, class: &Global, leading: &[Type]) -> Outcome {
    let stock = STOCK.iter().find(|stock| class.is(stock.module, stock.name));
    let available = stock.filter(|it| it.extension.is_none_or(|needed| writer.lowerer.has(needed)));
    if writer.ty.data.transparent
        && writer.lowerer.has(Extension::GeneralizedNewtypeDeriving)
        && stock.is_none_or(|stock| stock.prefers_newtype)
    {
        let outcome = newtype::derive(writer, class, leading);
        if outcome.is_ok() || available.is_none() {
            return outcome;
        }
    }
    let is_plain = |it: &Constructor| {
        it.existentials.is_empty() && it.context.is_empty() && it.result.is_none()
    };
    match (available, stock.and_then(|stock| stock.extension)) {
        (Some(stock), None) if !writer.ty.data.constructors.iter().all(is_plain) => Err(format!(
            "a constructor has existential variables or a context, so write the `{}` instance out",
            stock.name
        )),
        (Some(stock), _) => (stock.derive)(writer),
        (None, Some(extension)) => Err(format!("that needs the {extension:?} extension")),
        (None, None) if writer.ty.data.transparent => {
            Err("that needs the GeneralizedNewtypeDeriving extension".into())
        }
        (None, None) => Err("it is not one of the classes that can be derived".into()),
    }
}
