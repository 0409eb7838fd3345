//! The syntax that the grammar accepts but OCaml 4.13 does not.
//!
//! The grammar is made for editors. It also covers later releases and dialects, shares its rules
//! between structures and signatures, and splits operators where it likes.

use frontdoor_sdk::{Code, Diagnostic, Source};

use crate::syntax::{Field, Kind, Node, Shape};

/// What is wrong with a node itself, whatever is inside it.
pub(crate) fn refusal(node: Node<'_>, source: &Source) -> Option<Diagnostic> {
    let after = || &source.bytes[(node.span().end - source.base) as usize..];
    match node.kind() {
        Kind::AttributeId => unsupported(node, "extension nodes are not supported"),
        Kind::Number if after().first().is_some_and(u8::is_ascii_alphanumeric) => {
            let message = "this number runs into what follows it";
            Some(Diagnostic::error(Code::LITERAL, node.span(), message))
        }
        Kind::ValueName
        | Kind::ValuePattern
        | Kind::FieldName
        | Kind::TypeConstructor
        | Kind::ConstructorName => name(node),
        Kind::Other => token(node, after()).or_else(|| foreign(node)),
        _ if node.has_error() => None,
        _ => construct(node),
    }
}

fn syntax(node: Node<'_>, message: impl Into<String>) -> Option<Diagnostic> {
    Some(Diagnostic::error(Code::SYNTAX, node.span(), message))
}

fn unsupported(node: Node<'_>, message: impl Into<String>) -> Option<Diagnostic> {
    Some(Diagnostic::error(Code::UNSUPPORTED, node.span(), message))
}

fn not_ocaml(node: Node<'_>, what: &str) -> Option<Diagnostic> {
    syntax(node, format!("OCaml 4.13 has no {what}"))
}

fn name(node: Node<'_>) -> Option<Diagnostic> {
    match node.text() {
        word @ ("_" | "nonrec") => syntax(node, format!("`{word}` cannot be a name")),
        text if text.contains('#') => syntax(node, "a name cannot contain `#`"),
        text if !text.is_ascii() => syntax(node, "a name can have only ASCII letters"),
        _ => None,
    }
}

fn token(node: Node<'_>, after: &[u8]) -> Option<Diagnostic> {
    let token @ ("=" | "->" | "<-" | "|") = node.kind_name() else { return None };
    let joined = after.iter().take_while(|byte| b"!$%&*+-./:<=>?@^|~".contains(byte));
    let joined = String::from_iter(joined.map(|&byte| char::from(byte)));
    if joined.is_empty() {
        return None;
    }
    syntax(node, format!("`{token}{joined}` is one operator; put a space after `{token}`"))
}

fn foreign(node: Node<'_>) -> Option<Diagnostic> {
    let what = match node.kind_name() {
        "hole_expression" => return syntax(node, "`_` is a pattern, not an expression"),
        word @ ("local_" | "global_" | "stack_" | "borrow_" | "exclave_") => {
            return unsupported(node, format!("the name `{word}` is not supported here"));
        }
        "effect_pattern" => "effect handlers",
        "comprehension" => "comprehensions",
        "iarray_expression" | "iarray_pattern" => "immutable arrays",
        "block_index_expression" => "block indices",
        "labeled_tuple_element"
        | "labeled_tuple_element_pattern"
        | "labeled_tuple_element_binding_pattern"
        | "labeled_tuple_element_type" => "labelled tuples",
        "mode" | "modality" => "modes",
        "kind_name" | "any_kind" | "kind_of_kind" => "kinds",
        "match_operator" => "match operators",
        "local_open_type" => "local opens in types",
        "external_declaration" => "external types",
        "#(" | "#{" | "#'" | ".#" | "#true" | "#false" => "unboxed types",
        _ => return None,
    };
    not_ocaml(node, what)
}

fn construct(node: Node<'_>) -> Option<Diagnostic> {
    let polymorphic =
        |field| node.field(field).filter(|it| it.bare().kind() == Kind::PolymorphicType);
    match node.kind() {
        Kind::ValueDefinition => value_definition(node),
        Kind::LetBinding => {
            let is_name = || {
                let pattern = node.required(Field::Pattern).kind();
                matches!(pattern, Kind::ValueName | Kind::ParenthesizedOperator)
            };
            let has_parameters = || node.child(Kind::Parameter).is_some();
            match (polymorphic(Field::Type), node.field(Field::Coercion)) {
                (Some(ty), _) if !is_name() || has_parameters() => {
                    syntax(ty, "only a name without parameters can have a polymorphic type")
                }
                (_, Some(ty)) if !is_name() => syntax(ty, "only a name can be bound with `:>`"),
                _ => None,
            }
        }
        Kind::Parameter => not_ocaml(polymorphic(Field::Type)?, "polymorphic parameters"),
        Kind::FunctionType => not_ocaml(polymorphic(Field::Domain)?, "polymorphic parameters"),
        Kind::ValueSpecification if !is_in_signature(node) => {
            syntax(node, "`val` belongs in a signature; use `let`")
        }
        Kind::ValueSpecification | Kind::External => {
            not_ocaml(polymorphic(Field::Type)?, "quantifiers here; leave this one out")
        }
        Kind::DoClause if node.children().next().is_none() => {
            syntax(node.token("done")?, "expected an expression before `done`")
        }
        Kind::ConstructorDeclaration => constructor(node),
        Kind::ModuleTypeDefinition if !is_in_signature(node) => {
            syntax(node.token(":=")?, "`:=` belongs in a signature; use `=`")
        }
        Kind::FunctorType if !node.has("functor") => {
            syntax(node.child(Kind::ModuleParameter)?, "expected `functor` before this")
        }
        Kind::ModuleTypeConstraint => {
            syntax(node.child(Kind::ExtendedModulePath)?, "expected `type` or `module` before this")
        }
        Kind::IncludeModule | Kind::IncludeModuleType => {
            not_ocaml(node.token("functor")?, "`include functor`")
        }
        Kind::PackageType => not_ocaml(node.field(Field::Module)?, "modular explicits"),
        _ => None,
    }
}

fn value_definition(node: Node<'_>) -> Option<Diagnostic> {
    if node.has("mutable") {
        return syntax(node, "a variable cannot be `mutable`; use a `ref`");
    }
    node.token("let")?;
    if let Some(operator) = node.child(Kind::LetAndOperator) {
        return syntax(operator, "this operator can follow only one such as `let*`");
    }
    let bare = node.children_of(Kind::LetBinding).find(|it| it.field(Field::Body).is_none())?;
    syntax(bare, format!("expected `=` after `{}`", bare.required(Field::Pattern).text()))
}

fn constructor(node: Node<'_>) -> Option<Diagnostic> {
    if let Some(dot) = node.token(".") {
        return not_ocaml(dot, "quantifiers in a constructor's type");
    }
    let equals = node.token("=")?;
    // Its definition is an exception's, or is around the list of constructors and its binding.
    let owner = node.parent()?;
    let (extends, definition) = match owner.kind_name() {
        "exception_definition" => (true, owner),
        _ => {
            let binding = owner.parent()?;
            (binding.has("+="), binding.parent()?)
        }
    };
    if extends && !is_in_signature(definition) {
        return None;
    }
    syntax(equals, "only a structure's exception or extension can be another's name")
}

fn is_in_signature(item: Node<'_>) -> bool {
    item.parent().is_some_and(|parent| parent.kind() == Kind::Signature)
}
