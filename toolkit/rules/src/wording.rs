//! Types and values, in the manifest's formats.

use std::sync::Arc;

use frontdoor_sdk::surface::{Builtin, Literal, Pattern, PatternKind, Type, TypeKind, text};
use frontdoor_sdk::{Printed, Severity, Value, Wording};

use crate::Manifest;
use crate::manifest::Table;

const INFIX: u8 = 0;
const APPLICATION: u8 = 1;
const ATOM: u8 = 2;
const TUPLE: &str = "(_, ...)";

impl Wording for Manifest {
    fn ty(&self, it: &Type) -> String {
        ty(&self.types, it).to_string()
    }

    fn pattern(&self, it: &Pattern) -> String {
        pattern(&self.values, it).to_string()
    }

    fn incomplete_match(&self) -> Severity {
        self.incomplete_match
    }
}

fn ty(table: &Table, it: &Type) -> Printed {
    let all = |types: &[Type]| types.iter().map(|it| ty(table, it)).collect();
    match &it.kind {
        TypeKind::Builtin(Builtin::Tuple(1..), items) => {
            fill(chosen(table, "tuple", TUPLE), all(items))
        }
        TypeKind::Builtin(builtin, arguments) => {
            let name = text::print_type(&Type {
                span: it.span,
                kind: TypeKind::Builtin(*builtin, Vec::new()),
            });
            named(table, &name, all(arguments))
        }
        TypeKind::Named(path, arguments) => named(table, &path.name.text, all(arguments)),
        TypeKind::Variable(name, arguments) => {
            let variable = chosen(table, "variable", "_").replacen('_', &name.text, 1);
            applied(table, &variable, all(arguments))
        }
        TypeKind::Function(_, from, to) => {
            let format = chosen(table, "function", "_ -> _");
            let (mut parts, mut result) = (vec![ty(table, from)], to);
            while let (true, TypeKind::Function(_, from, to)) =
                (format.contains("..."), &result.kind)
            {
                parts.push(ty(table, from));
                result = to;
            }
            parts.push(ty(table, result));
            fill(format, parts)
        }
        TypeKind::Forall(scheme) if scheme.context.is_empty() => ty(table, &scheme.ty),
        TypeKind::Forall(scheme) => {
            let context = scheme.context.iter();
            let mut parts = Vec::from_iter(
                context.map(|it| named(table, &it.class.name.text, all(&it.arguments))),
            );
            parts.push(ty(table, &scheme.ty));
            fill(chosen(table, "context", "_, ... => _"), parts)
        }
        TypeKind::Variant(_) => Printed::atom(text::print_type(it)),
        TypeKind::Hole | TypeKind::Error => Printed::atom("_"),
    }
}

fn pattern(table: &Table, it: &Pattern) -> Printed {
    let all = |patterns: &[Pattern]| patterns.iter().map(|it| pattern(table, it)).collect();
    match &it.kind {
        PatternKind::Literal(Literal::Bool(value)) => named(table, &value.to_string(), Vec::new()),
        PatternKind::Literal(_) => Printed::atom(text::print_pattern(it)),
        PatternKind::Tuple(items) if items.is_empty() => Printed::atom(chosen(table, "unit", "()")),
        PatternKind::Tuple(items) => fill(chosen(table, "tuple", TUPLE), all(items)),
        PatternKind::Array(items) => fill(chosen(table, "array", "[_, ...]"), all(items)),
        PatternKind::Construct(choice, fields) => named(table, &choice[0].name.text, all(fields)),
        _ => Printed::atom("_"),
    }
}

pub(crate) fn value(table: &Table, it: &Value) -> Printed {
    let all = |values: &[Value]| values.iter().map(|it| value(table, it)).collect();
    match it {
        Value::Literal(Literal::Bool(truth)) => named(table, &truth.to_string(), Vec::new()),
        Value::Tuple(items) if items.is_empty() => Printed::atom(chosen(table, "unit", "()")),
        Value::Tuple(items) => fill(chosen(table, "tuple", TUPLE), all(items)),
        Value::Array(items) => fill(chosen(table, "array", "[_, ...]"), all(items)),
        Value::Tag(name, argument) => {
            named(table, name, argument.iter().map(|it| value(table, it)).collect())
        }
        Value::Constructed(made)
            if let Some(format) = table.get(&format!("list {}", made.name)) =>
        {
            fill(format, it.items(&made.name).into_iter().map(|it| value(table, it)).collect())
        }
        Value::Constructed(made) if made.labels.is_empty() => {
            named(table, &made.name, all(&made.fields))
        }
        Value::Constructed(record) => {
            let field = |(label, it): (&Arc<str>, _)| {
                let parts = [&**label, &value(table, it).to_string()].map(Printed::atom);
                fill(chosen(table, "field", "_ = _"), parts.into())
            };
            let fields = record.labels.iter().zip(&record.fields).map(field);
            let parts = [Printed::atom(&*record.name)].into_iter().chain(fields);
            fill(chosen(table, "record", "_ { _, ... }"), parts.collect())
        }
        _ => it.plainly(),
    }
}

fn chosen<'a>(table: &'a Table, key: &str, default: &'a str) -> &'a str {
    table.get(key).map_or(default, String::as_str)
}

fn named(table: &Table, name: &str, arguments: Vec<Printed>) -> Printed {
    match table.get(name) {
        Some(format) if format.contains('_') && !arguments.is_empty() => fill(format, arguments),
        Some(other) => applied(table, other, arguments),
        None => applied(table, name, arguments),
    }
}

fn applied(table: &Table, name: &str, mut arguments: Vec<Printed>) -> Printed {
    if arguments.is_empty() {
        return Printed::atom(name);
    }
    arguments.insert(0, Printed::atom(name));
    fill(chosen(table, "applied", "_ _ ..."), arguments)
}

/// Puts parts in a format's holes. What stands outside its brackets says how tightly it binds.
fn fill(format: &str, parts: Vec<Printed>) -> Printed {
    let outside = outside_brackets(format);
    let has_sign =
        outside.replace("...", "").contains(|it: char| it != '_' && it.is_ascii_punctuation());
    let level = match (outside.contains(' '), has_sign) {
        (false, _) => ATOM,
        (true, false) => APPLICATION,
        (true, true) => INFIX,
    };
    let mut pieces = format.split('_');
    let (mut text, mut parts) = (pieces.next().unwrap_or_default().to_owned(), parts.into_iter());
    let (holes, mut seen) = (format.matches('_').count(), text.len());
    for (index, piece) in pieces.enumerate() {
        let (later, repeats) = (holes - index - 1, piece.split_once("..."));
        let is_enclosed = !outside_brackets(&format[..=seen]).ends_with('_');
        let is_right_operand = level == INFIX && later == 0 && repeats.is_none();
        let needed = if is_enclosed || is_right_operand { INFIX } else { ATOM.min(level + 1) };
        let count = if repeats.is_some() { parts.len().saturating_sub(later) } else { 1 };
        let (separator, after) = repeats.unwrap_or(("", piece));
        text +=
            &Vec::from_iter(parts.by_ref().take(count).map(|it| it.within(needed))).join(separator);
        text += after;
        seen += 1 + piece.len();
    }
    Printed::new(level, text)
}

/// A format with each bracketed part, closed or not, reduced to a letter.
fn outside_brackets(format: &str) -> String {
    let (mut outside, mut depth) = (String::new(), 0);
    for (index, character) in format.char_indices() {
        let is_arrow = format[..index].ends_with(['-', '=']);
        match character {
            '(' | '[' | '{' | '<' => {
                outside.extend((depth == 0).then_some('b'));
                depth += 1;
            }
            ')' | ']' | '}' | '>' if depth > 0 && !is_arrow => depth -= 1,
            _ => outside.extend((depth == 0).then_some(character)),
        }
    }
    outside
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(formats: &[(&str, &str)], written: &str) -> String {
        let table = formats.iter().map(|it| (it.0.into(), it.1.into())).collect();
        let module = text::parse(format!("(alias t {written})").as_bytes(), 0, "m").unwrap();
        let frontdoor_sdk::surface::ItemKind::Alias(alias) = &module.items[0].kind else {
            panic!()
        };
        ty(&table, &alias.ty).to_string()
    }

    #[test]
    fn the_default_formats_add_only_the_parentheses_that_are_needed() {
        let written = "(-> (-> 'a int) (list (list 'a)) (tuple (-> int int) (array unit)))";
        assert_eq!(shown(&[], written), "(a -> int) -> list (list a) -> (int -> int, array unit)");
    }

    #[test]
    fn a_class_context_is_shown_before_its_type() {
        let written = "(forall ('a) :given ((Ord 'a) (Show 'a)) (-> 'a string))";
        assert_eq!(shown(&[], written), "Ord a, Show a => a -> string");
    }

    #[test]
    fn a_repeated_hole_leaves_parts_for_the_holes_after_it() {
        let formats = [
            ("function", "fn(_, ...) -> _"),
            ("applied", "_<_, ...>"),
            ("int", "Int"),
            ("array", "[_]"),
        ];
        let written = "(-> (-> int int) (Map int (array 'a)) bool)";
        assert_eq!(shown(&formats, written), "fn(fn(Int) -> Int, Map<Int, [a]>) -> bool");
    }
}
