//! How diagnostics spell toy's types and patterns.

use frontdoor_sdk::surface::{Builtin, Literal, Name, Pattern, PatternKind, Type, TypeKind};
use frontdoor_sdk::{Printed, Severity, Wording};

use crate::{PRELUDE, Toy};

pub(crate) const BUILTIN_TYPES: [(&str, Builtin); 4] = [
    ("Bool", Builtin::Bool),
    ("Int", Builtin::INT),
    ("Float", Builtin::Float),
    ("String", Builtin::String),
];

const INFIX: u8 = 0;
pub(crate) const APPLICATION: u8 = 1;
pub(crate) const TUPLE: [&str; 3] = ["(", ", ", ")"];

impl Wording for Toy {
    fn ty(&self, it: &Type) -> String {
        ty(it).to_string()
    }

    fn pattern(&self, it: &Pattern) -> String {
        pattern(it).to_string()
    }

    fn incomplete_match(&self) -> Severity {
        Severity::Error
    }
}

fn ty(it: &Type) -> Printed {
    match &it.kind {
        TypeKind::Builtin(Builtin::Tuple(_), items) => {
            Printed::enclosed(TUPLE, items.iter().map(ty))
        }
        TypeKind::Builtin(builtin, _) => {
            let known = BUILTIN_TYPES.iter().find(|(_, known)| known == builtin);
            Printed::atom(known.map_or("_", |(name, _)| name))
        }
        TypeKind::Named(path, arguments) => applied(&path.name, arguments.iter().map(ty)),
        TypeKind::Variable(name, _) => Printed::atom(&*name.text),
        TypeKind::Function(_, from, to) => Printed::infix_right(INFIX, ty(from), " -> ", ty(to)),
        _ => Printed::atom("_"),
    }
}

fn pattern(it: &Pattern) -> Printed {
    match &it.kind {
        PatternKind::Literal(Literal::Bool(value)) => Printed::atom(value.to_string()),
        PatternKind::Literal(Literal::Int(_, value)) => Printed::atom(value.to_string()),
        PatternKind::Literal(Literal::Float(bits)) => {
            Printed::atom(format!("{:?}", f64::from_bits(*bits)))
        }
        PatternKind::Literal(Literal::String(bytes)) => {
            Printed::atom(format!("\"{}\"", bytes.escape_ascii()))
        }
        PatternKind::Tuple(items) => Printed::enclosed(TUPLE, items.iter().map(pattern)),
        PatternKind::Construct(choice, fields) => {
            match (choice[0].module.as_deref(), &*choice[0].name.text, fields.as_slice()) {
                (Some(PRELUDE), "Nil", []) => Printed::atom("[]"),
                (Some(PRELUDE), "Cons", [first, rest]) => {
                    Printed::infix_right(INFIX, pattern(first), " :: ", pattern(rest))
                }
                _ => applied(&choice[0].name, fields.iter().map(pattern)),
            }
        }
        _ => Printed::atom("_"),
    }
}

fn applied(head: &Name, arguments: impl Iterator<Item = Printed>) -> Printed {
    Printed::join(APPLICATION, " ", [Printed::atom(&*head.text)].into_iter().chain(arguments))
}
