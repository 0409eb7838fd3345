//! The checker's findings, in Haskell's words.

use frontdoor_sdk::surface::{
    Builtin, Finding, IntType, Literal, Name, Namespace, Pattern, PatternKind, Predicate, Problem,
    Scheme, Type, TypeKind,
};
use frontdoor_sdk::{Diagnostic, Printed, Wording};

use crate::Haskell;
use crate::lower::builtin::TYPES;
use crate::syntax::is_operator;

const ARROW: u8 = 0;
const APPLICATION: u8 = 1;
const CHAR: Builtin = Builtin::Int(IntType::U32);

impl Wording for Haskell {
    fn ty(&self, ty: &Type) -> String {
        match &ty.kind {
            TypeKind::Forall(scheme) => qualified(scheme),
            _ => self::ty(ty).to_string(),
        }
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        self::pattern(pattern).to_string()
    }

    fn signature(&self, name: &Name, ty: &Type) -> Option<String> {
        (name.serial == 0).then(|| format!("{} :: {}", prefix(&name.text), self.ty(ty)))
    }

    fn noun(&self, namespace: Namespace) -> &str {
        match namespace {
            Namespace::Value | Namespace::Label => "variable",
            Namespace::Constructor => "data constructor",
            Namespace::Field => "field",
            Namespace::Type => "type constructor",
            Namespace::TypeVariable => "type variable",
            Namespace::Module => "module",
        }
    }

    fn rephrase(&self, finding: &Finding, diagnostic: Diagnostic) -> Diagnostic {
        let Problem::NoInstance { wanted, is_rigid } = &finding.problem else { return diagnostic };
        let message = format!("No instance for {}", self.ty(wanted));
        let is_function = |ty: &Type| matches!(ty.kind, TypeKind::Function(..));
        let advice = match &wanted.kind {
            TypeKind::Named(_, types) if !is_rigid && types.iter().any(is_function) => {
                vec!["has a function been given too few arguments, or too many?".to_owned()]
            }
            _ => diagnostic.notes,
        };
        Diagnostic { message, notes: advice, ..diagnostic }
    }
}

fn ty(ty: &Type) -> Printed {
    match &ty.kind {
        TypeKind::Builtin(builtin, arguments) => self::builtin(*builtin, arguments),
        TypeKind::Named(path, arguments) => match (&*path.name.text, &arguments[..]) {
            ("[]", [Type { kind: TypeKind::Builtin(CHAR, _), .. }]) => Printed::atom("String"),
            ("[]", [element]) => Printed::enclosed(["[", "", "]"], [self::ty(element)]),
            (name, _) => applied(name, arguments.iter().map(self::ty)),
        },
        TypeKind::Variable(name, arguments) => {
            applied(name.text.trim_start_matches('_'), arguments.iter().map(self::ty))
        }
        TypeKind::Function(_, from, to) => function(from, to),
        TypeKind::Forall(scheme) if scheme.variables.is_empty() => {
            Printed::new(ARROW, qualified(scheme))
        }
        TypeKind::Forall(scheme) => {
            let variables = Vec::from_iter(scheme.variables.iter().map(|it| &*it.name.text));
            Printed::new(ARROW, format!("forall {}. {}", variables.join(" "), qualified(scheme)))
        }
        TypeKind::Variant(_) | TypeKind::Hole | TypeKind::Error => Printed::atom("_"),
    }
}

fn builtin(builtin: Builtin, arguments: &[Type]) -> Printed {
    let printed = arguments.iter().map(ty);
    match (builtin, arguments) {
        (Builtin::Arrow, [from, to]) => function(from, to),
        (Builtin::Arrow, _) => applied("->", printed),
        (Builtin::Tuple(_), _) if arguments.len() == builtin.arity() => {
            Printed::enclosed(["(", ", ", ")"], printed)
        }
        (Builtin::Tuple(_), _) => {
            applied(&format!("({})", ",".repeat(builtin.arity().saturating_sub(1))), printed)
        }
        _ => applied(TYPES.iter().find(|it| it.1 == builtin).map_or("_", |it| it.0), printed),
    }
}

fn function(from: &Type, to: &Type) -> Printed {
    Printed::infix_right(ARROW, ty(from), " -> ", ty(to))
}

/// A scheme without its quantifier.
fn qualified(Scheme { context, ty: body, .. }: &Scheme) -> String {
    let predicate = |it: &Predicate| applied(&it.class.name.text, it.arguments.iter().map(ty));
    let context = match &context[..] {
        [] => return ty(body).to_string(),
        [one] => predicate(one),
        several => Printed::enclosed(["(", ", ", ")"], several.iter().map(predicate)),
    };
    format!("{context} => {}", ty(body))
}

fn pattern(pattern: &Pattern) -> Printed {
    match &pattern.kind {
        PatternKind::Literal(Literal::Bool(true)) => Printed::atom("True"),
        PatternKind::Literal(Literal::Bool(false)) => Printed::atom("False"),
        PatternKind::Tuple(items) => {
            Printed::enclosed(["(", ", ", ")"], items.iter().map(self::pattern))
        }
        PatternKind::Construct(paths, fields) => match (&*paths[0].name.text, &fields[..]) {
            (":", [head, tail]) => {
                Printed::infix_right(ARROW, self::pattern(head), " : ", self::pattern(tail))
            }
            (name, _) => applied(name, fields.iter().map(self::pattern)),
        },
        _ => Printed::atom("_"),
    }
}

fn applied(name: &str, arguments: impl Iterator<Item = Printed>) -> Printed {
    Printed::join(APPLICATION, " ", [Printed::atom(prefix(name))].into_iter().chain(arguments))
}

fn prefix(name: &str) -> String {
    if is_operator(name) { format!("({name})") } else { name.to_owned() }
}
