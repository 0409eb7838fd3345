//! What lets the driver cache the library: the parts of an interface.

use frontdoor_sdk::{Cacheable, stored};

use super::interface::{Entities, Facts, InstanceHead, Interface};
use crate::entity::{Constructor, Global, Representation, Sort, TypeName, Variable};
use crate::library;

pub(crate) fn cacheable() -> Cacheable {
    Cacheable::new::<Interface>(library::modules())
}

stored! {
    struct Interface { exports, reachable }
    struct Entities { variables, constructors, types }
    struct Facts { synonyms, classes, instances, signatures }
    struct InstanceHead { context, head }
    struct Global { module, name }
    struct Variable { global, fixity, parent, field_of }
    struct Constructor {
        global, fixity, parent, representation, arity, labels, strict, is_infix, is_alone,
    }
    enum Representation { Data, Newtype, Bool(value), View }
    struct TypeName { global, arity, sort }
    enum Sort { Builtin(builtin), Data, Synonym, Class { methods } }
}
