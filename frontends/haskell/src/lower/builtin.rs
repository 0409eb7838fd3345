//! The module of what no Haskell can declare.

use std::sync::Arc;

use frontdoor_sdk::surface::{self, At, Builtin, DataType, IntType, Item, ItemKind};

use super::interface::Entities;
use crate::entity::{
    Associativity, Constructor, DEFAULT_FIXITY, Fixity, Global, Representation, Sort, TypeName,
};
use crate::library::BUILTIN;

/// Surface's types, by their names here. The Prelude exports the first [`PUBLIC`] of them.
pub(crate) const TYPES: [(&str, Builtin); 9] = [
    ("Bool", Builtin::Bool),
    ("Int", Builtin::Int(IntType::I64)),
    ("Word", Builtin::Int(IntType::U64)),
    ("Char", Builtin::Int(IntType::U32)),
    ("Double", Builtin::Float),
    ("Int63", Builtin::INT),
    ("Bytes", Builtin::String),
    ("MutableArray", Builtin::Array),
    ("Exn", Builtin::Exception),
];
const PUBLIC: usize = 5;

/// The declaration of lists.
pub(super) fn item(at: At) -> Item {
    let element = || at.type_variable("a");
    let fields = [element(), at.named(at.path("[]"), [element()])];
    at.item(ItemKind::Data(DataType {
        name: at.ident("[]"),
        parameters: vec![at.ident("a")],
        constructors: vec![
            surface::Constructor::new(at.ident("[]"), []),
            surface::Constructor::new(at.ident(":"), fields.map(Into::into)),
        ],
        transparent: false,
    }))
}

/// What every library file has in scope.
pub(super) fn all() -> Entities {
    let types = TYPES.iter().map(|&(name, builtin)| {
        let (arity, sort) = (builtin.arity(), Sort::Builtin(builtin));
        Arc::new(TypeName { global: global(name), arity, sort })
    });
    let truth = |name, value| Arc::new(constant(name, "Bool", Representation::Bool(value)));
    let constructors = vec![truth("False", false), truth("True", true)];
    Entities { types: types.collect(), constructors, variables: Vec::new() }
}

/// What the Prelude exports without saying so.
pub(super) fn public() -> Entities {
    let mut entities = all();
    entities.types.truncate(PUBLIC);
    entities
}

/// `:`, which is syntax, and so is in scope everywhere.
pub(super) fn cons() -> Arc<Constructor> {
    Arc::new(Constructor {
        fixity: Fixity { associativity: Associativity::Right, precedence: 5 },
        arity: 2,
        strict: vec![false; 2],
        is_infix: true,
        ..constant(":", "[]", Representation::Data)
    })
}

fn constant(name: &str, parent: &str, representation: Representation) -> Constructor {
    Constructor {
        global: global(name),
        fixity: DEFAULT_FIXITY,
        parent: global(parent),
        representation,
        arity: 0,
        labels: None,
        strict: Vec::new(),
        is_infix: false,
        is_alone: false,
    }
}

fn global(name: &str) -> Global {
    Global { module: BUILTIN.into(), name: name.into() }
}
