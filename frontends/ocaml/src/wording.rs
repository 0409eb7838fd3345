//! Types and patterns, as OCaml prints them.

use frontdoor_sdk::surface::{
    Bound, Builtin, Case, Finding, IntType, Label, Literal, Name, Namespace, Pattern, PatternKind,
    Problem, Type, TypeKind, Variant,
};
use frontdoor_sdk::{Code, Diagnostic, Printed, Wording};

use crate::lower::{APPLICATION, GENERATED, OUT_OF_SCOPE, RAISED, RETURNED, UNCONSTRAINED};
use crate::{Ocaml, types};

/// The built-in types that have names.
pub(crate) const BUILTINS: [(&str, Builtin); 12] = [
    ("int", Builtin::INT),
    ("char", Builtin::Int(IntType::U8)),
    ("int32", Builtin::Int(IntType::I32)),
    ("int64", Builtin::Int(IntType::I64)),
    // Only its bits matter, and the library reads them as signed.
    ("nativeint", Builtin::Int(IntType::U64)),
    ("float", Builtin::Float),
    ("string", Builtin::String),
    ("bool", Builtin::Bool),
    ("unit", Builtin::UNIT),
    ("exn", Builtin::Exception),
    ("array", Builtin::Array),
    ("lazy_t", Builtin::Lazy),
];

/// Starts a type's name once for each of its first arguments that stands for a variable in scope.
pub(crate) const CAPTURED: &str = "%";
/// Starts the name of a type whose first argument is the application of a functor that it is from.
pub(crate) const INDEXED: &str = "^";
/// In the name of the type of a first-class module, comes before the names of its parameters.
pub(crate) const PACKAGE: &str = " with";

impl Wording for Ocaml {
    fn ty(&self, printed: &Type) -> String {
        ty(printed).to_string()
    }

    fn pattern(&self, printed: &Pattern) -> String {
        pattern(printed).to_string()
    }

    fn signature(&self, name: &Name, ty: &Type) -> Option<String> {
        let text = &*name.text;
        let last = text.chars().next_back()?;
        let modules = text.split_inclusive('.').take_while(|it| it.starts_with(char::is_uppercase));
        let (modules, own) = text.split_at(modules.map(str::len).sum());
        let is_word = (last.is_alphanumeric() || matches!(last, '_' | '\''))
            && !["asr", "land", "lor", "lsl", "lsr", "lxor", "mod", "or"].contains(&own);
        let name = if is_word { text.to_owned() } else { format!("{modules}( {own} )") };
        (!text.starts_with(GENERATED))
            .then(|| format!("val {name} : {}", self.ty(&seen_from(modules, ty))))
    }

    fn rephrase(&self, finding: &Finding, diagnostic: Diagnostic) -> Diagnostic {
        match &finding.problem {
            Problem::Arity { name, .. } if OUT_OF_SCOPE.contains(&&*name.text) => {
                Diagnostic::error(Code::UNBOUND, finding.span, "this constructor is not in scope")
                    .note("it is defined inside a module; write that module's name before it")
            }
            Problem::Mismatch { expected: Type { kind: TypeKind::Named(path, _), .. }, .. }
            | Problem::Mismatch { found: Type { kind: TypeKind::Named(path, _), .. }, .. }
                if &*path.name.text == "out_of_scope__" =>
            {
                Diagnostic::error(Code::UNBOUND, finding.span, "this field is not in scope")
                    .note("it is defined inside a module; write that module's name before it")
            }
            _ => diagnostic,
        }
    }

    fn noun(&self, namespace: Namespace) -> &str {
        match namespace {
            Namespace::Value => "value",
            Namespace::Constructor => "constructor",
            Namespace::Field => "record field",
            Namespace::Type => "type",
            Namespace::TypeVariable => "type variable",
            Namespace::Label => "label",
            Namespace::Module => "module",
        }
    }
}

/// How tightly `->` and `|` bind, then `*` and `::`, then a constructor.
const LOOSE: u8 = 0;
const INFIX: u8 = 1;
const APPLIED: u8 = 2;

const TUPLE: [&str; 3] = ["(", ", ", ")"];

fn ty(printed: &Type) -> Printed {
    let applied = |name: &str, arguments: &[Type]| {
        Printed::atom(match arguments {
            [] => name.to_owned(),
            [argument] => format!("{} {name}", ty(argument).within(APPLIED)),
            _ => format!("{} {name}", Printed::enclosed(TUPLE, arguments.iter().map(ty))),
        })
    };
    match &printed.kind {
        TypeKind::Function(label, from, to) => {
            Printed::infix_right(LOOSE, parameter(label, from), " -> ", ty(to))
        }
        TypeKind::Variant(printed) => variant(printed),
        TypeKind::Builtin(Builtin::Tuple(1..), items) => {
            Printed::join(INFIX, " * ", items.iter().map(ty))
        }
        TypeKind::Builtin(builtin, arguments) => {
            let name = BUILTINS.iter().find(|(_, named)| named == builtin);
            applied(name.map_or("_", |&(name, _)| name), arguments)
        }
        TypeKind::Named(path, arguments) => {
            let (name, arguments) = as_written(&path.name.text, arguments);
            match name.split_once(PACKAGE) {
                Some((signature, open)) => package(signature, open, arguments),
                None => applied(&name, arguments),
            }
        }
        TypeKind::Variable(name, _) => Printed::atom(format!("'{}", name.text)),
        TypeKind::Forall(scheme) => ty(&scheme.ty),
        TypeKind::Hole | TypeKind::Error => Printed::atom("_"),
    }
}

/// A type as it is written inside the module whose path is `modules`, such as `M.N.`.
fn seen_from(modules: &str, ty: &Type) -> Type {
    let mut ty = ty.clone();
    types::rewrite(&mut ty, &mut |part| {
        if let TypeKind::Named(path, _) = &mut part.kind {
            let mut enclosing = modules.rmatch_indices('.').map(|(dot, _)| &modules[..=dot]);
            if let Some(own) = enclosing.find_map(|it| path.name.text.strip_prefix(it)) {
                path.name = own.into();
            }
        }
    });
    ty
}

/// A type's name and arguments, without those that a program does not write.
fn as_written<'t>(name: &str, arguments: &'t [Type]) -> (String, &'t [Type]) {
    let (module, name, arguments) = match (name.strip_prefix(INDEXED), arguments) {
        (_, [functor, argument]) if name == APPLICATION => {
            return (format!("{}({})", ty(functor), ty(argument)), &[]);
        }
        (Some(name), [module, rest @ ..]) => (format!("{}.", ty(module)), name, rest),
        _ => (String::new(), name, arguments),
    };
    let own = name.trim_start_matches(CAPTURED);
    (module + own, arguments.get(name.len() - own.len()..).unwrap_or_default())
}

fn package(signature: &str, open: &str, arguments: &[Type]) -> Printed {
    let fixed = open.split_whitespace().zip(arguments).filter(|(_, argument)| {
        !matches!(&argument.kind, TypeKind::Named(path, _) if &*path.name.text == UNCONSTRAINED)
    });
    let constraints = fixed.enumerate().map(|(index, (name, argument))| {
        format!(" {} type {name} = {}", if index == 0 { "with" } else { "and" }, ty(argument))
    });
    Printed::atom(format!("(module {signature}{})", String::from_iter(constraints)))
}

fn parameter(label: &Label, printed: &Type) -> Printed {
    let (sign, name, printed) = match (label, &printed.kind) {
        (Label::None, _) => return ty(printed),
        (Label::Named(name), _) => ("", name, printed),
        (Label::Optional(name), TypeKind::Named(_, held)) if held.len() == 1 => {
            ("?", name, &held[0])
        }
        (Label::Optional(name), _) => ("?", name, printed),
    };
    Printed::new(INFIX, format!("{sign}{}:{}", name.text, ty(printed).within(INFIX)))
}

fn variant(Variant { name, bound, cases }: &Variant) -> Printed {
    let cases = cases.iter().map(|case| match case {
        Case::Tag(tag, None) => format!("`{}", tag.name.text),
        Case::Tag(tag, Some(argument)) => format!("`{} of {}", tag.name.text, ty(argument)),
        Case::Include(other) => ty(other).to_string(),
    });
    let cases = Vec::from_iter(cases).join(" | ");
    let text = match bound {
        Bound::Exactly => format!("[ {cases} ]"),
        Bound::AtLeast => format!("[> {cases} ]"),
        Bound::AtMost(needed) if needed.is_empty() => format!("[< {cases} ]"),
        Bound::AtMost(needed) => {
            format!(
                "[< {cases} > {}]",
                String::from_iter(needed.iter().map(|tag| format!("`{} ", tag.text)))
            )
        }
    };
    Printed::atom(match name {
        Some(name) => format!("({text} as '{})", name.name.text),
        None => text,
    })
}

fn pattern(printed: &Pattern) -> Printed {
    match &printed.kind {
        PatternKind::Wildcard | PatternKind::Error => Printed::atom("_"),
        PatternKind::Bind(name) => Printed::atom(&*name.name.text),
        PatternKind::Literal(value) => Printed::atom(literal(value)),
        PatternKind::Range(from, to) => Printed::atom(literal(from) + ".." + &literal(to)),
        PatternKind::Tuple(items) => Printed::enclosed(TUPLE, items.iter().map(pattern)),
        PatternKind::Array(items) => {
            Printed::enclosed(["[|", "; ", "|]"], items.iter().map(pattern))
        }
        PatternKind::Or(left, right) => {
            Printed::infix_right(LOOSE, pattern(left), "|", pattern(right))
        }
        PatternKind::As(inner, _) | PatternKind::Annotate(inner, _) => pattern(inner),
        PatternKind::Construct(choices, fields) => {
            constructed(choices.first().map_or("_", |path| &path.name.text), fields)
        }
        PatternKind::Tag(tag, argument) => constructed(
            &format!("`{}", tag.name.text),
            argument.as_deref().map_or(&[], std::slice::from_ref),
        ),
        PatternKind::Record(choices, fields) => {
            let fields = record(fields.iter().map(|(name, value)| (&*name.name.text, value)));
            match choices.first().filter(|path| !path.name.text.starts_with('{')) {
                Some(inline) => Printed::new(APPLIED, format!("{} {fields}", inline.name.text)),
                None => fields,
            }
        }
    }
}

fn constructed(name: &str, fields: &[Pattern]) -> Printed {
    // A record's constructor is spelt as its fields in braces.
    if let Some(names) = name.strip_prefix('{').and_then(|name| name.strip_suffix('}')) {
        return record(names.split("; ").zip(fields));
    }
    let argument = match (name, fields) {
        (_, []) => return Printed::atom(name),
        (RETURNED, [value]) => return pattern(value),
        ("::", [head, tail]) => {
            return Printed::infix_right(INFIX, pattern(head), "::", pattern(tail));
        }
        (_, [field]) => pattern(field),
        _ => Printed::enclosed(TUPLE, fields.iter().map(pattern)),
    };
    let name = if name == RAISED { "exception" } else { name };
    Printed::new(APPLIED, format!("{name} {}", argument.within(APPLIED + 1)))
}

fn record<'p>(fields: impl Iterator<Item = (&'p str, &'p Pattern)>) -> Printed {
    let (open, shown): (Vec<_>, Vec<_>) =
        fields.partition(|(_, value)| value.kind == PatternKind::Wildcard);
    if shown.is_empty() {
        return Printed::atom("_");
    }
    let shown = shown.into_iter().map(|(name, value)| format!("{name}={}", pattern(value)));
    let rest = (!open.is_empty()).then(|| "_".to_owned());
    Printed::enclosed(["{", "; ", "}"], shown.chain(rest).map(Printed::atom))
}

fn literal(value: &Literal) -> String {
    match *value {
        Literal::Bool(value) => value.to_string(),
        Literal::Int(IntType::U8, code) => format!("'{}'", (code as u8).escape_ascii()),
        Literal::Int(IntType::I32, value) => format!("{value}l"),
        Literal::Int(IntType::I64, value) => format!("{value}L"),
        Literal::Int(IntType::U64, bits) => format!("{}n", bits as i64),
        Literal::Int(_, value) => value.to_string(),
        Literal::Float(bits) => format!("{:?}", f64::from_bits(bits)),
        Literal::String(ref bytes) => format!("\"{}\"", bytes.escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use frontdoor_sdk::surface::{At, Span};

    use super::*;

    const AT: At = At(Span::new(0, 0));

    #[test]
    fn types_have_only_the_parentheses_that_they_need() {
        let (a, int) = (|| AT.type_variable("a"), || AT.builtin(Builtin::INT, []));
        let pairs = AT.named(AT.path("list"), [AT.tuple_type([a(), int()])]);
        let table = AT.named(AT.path("Hashtbl.t"), [AT.function([a()], a()), int()]);
        let printed = AT.function([AT.function([a()], int()), AT.tuple_type([pairs, a()])], table);
        let expected = "('a -> int) -> ('a * int) list * 'a -> ('a -> 'a, int) Hashtbl.t";
        assert_eq!(Ocaml.ty(&printed), expected);
    }

    #[test]
    fn lists_and_records_print_as_they_are_written() {
        let make = |name: &str, fields: Vec<Pattern>| AT.constructor_pattern(AT.path(name), fields);
        let point = make("{x; y}", vec![make("None", vec![]), AT.wildcard()]);
        let list = make("::", vec![point, make("[]", vec![])]);
        assert_eq!(Ocaml.pattern(&make("Some", vec![list])), "Some ({x=None; _}::[])");
    }
}
