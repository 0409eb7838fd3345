//! Rust's words for the shared checker's findings, which can only be about coverage.

use frontdoor_sdk::surface::{Finding, Literal, Name, Pattern, PatternKind, Problem, Type, text};
use frontdoor_sdk::{Code, Diagnostic, Severity, Wording};

use crate::error;
use crate::lower::coverage::{CHARACTER, EXCLUSIVE, IRREFUTABLE, LARGE, REFERENCE, SEQUENCE, WIDE};

pub(crate) struct RustWording;

impl Wording for RustWording {
    /// The checker sees the types of representations, for which Rust has no notation.
    fn ty(&self, ty: &Type) -> String {
        text::print_type(ty)
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        let all = |parts: &[Pattern]| Vec::from_iter(parts.iter().map(|part| self.pattern(part)));
        match &pattern.kind {
            PatternKind::Literal(Literal::Bool(value)) => value.to_string(),
            PatternKind::Literal(Literal::Int(_, value)) => value.to_string(),
            PatternKind::Tuple(parts) if parts.len() == 1 => format!("({},)", all(parts)[0]),
            PatternKind::Tuple(parts) => format!("({})", all(parts).join(", ")),
            PatternKind::Construct(choice, parts) => constructor(&choice[0].name.text, all(parts)),
            PatternKind::Record(choice, fields) => {
                let tested = fields.iter().filter(|(_, part)| part.kind != PatternKind::Wildcard);
                let mut shown: Vec<_> = tested
                    .map(|(field, part)| format!("{}: {}", field.name.text, self.pattern(part)))
                    .collect();
                shown.extend((shown.len() < fields.len()).then(|| "..".into()));
                format!("{} {{ {} }}", choice[0].name.text, shown.join(", "))
            }
            _ => "_".into(),
        }
    }

    fn incomplete_match(&self) -> Severity {
        Severity::Error
    }

    fn rephrase(&self, finding: &Finding, diagnostic: Diagnostic) -> Diagnostic {
        let error = |number, message| error::rustc(number, Code::INCOMPLETE, finding.span, message);
        match &finding.problem {
            Problem::Incomplete { example, .. } if is_named(example, IRREFUTABLE) => {
                error("E0005", "refutable pattern where one must always match".into())
                    .caption(format!("pattern `{}` not covered", self.pattern(example)))
                    .note("use `if let` or `let ... else` to handle the other values")
            }
            Problem::Incomplete { example, guarded } => {
                let example = self.pattern(example);
                let error =
                    error("E0004", format!("non-exhaustive patterns: `{example}` not covered"))
                        .caption(format!("pattern `{example}` not covered"))
                        .note(format!("add an arm for `{example}`, or one with `_`"));
                if *guarded {
                    error.note("an arm with a guard does not count: it may fail")
                } else {
                    error
                }
            }
            Problem::Unreachable => {
                Diagnostic::warning(Code::UNREACHABLE, finding.span, "unreachable pattern")
                    .caption("earlier arms match all that this does")
            }
            _ => diagnostic,
        }
    }

    fn signature(&self, name: &Name, ty: &Type) -> Option<String> {
        (&*name.text != "match").then(|| format!("{} : {}", name.text, self.ty(ty)))
    }
}

fn is_named(pattern: &Pattern, name: &str) -> bool {
    matches!(&pattern.kind, PatternKind::Construct(choice, _) if &*choice[0].name.text == name)
}

fn constructor(name: &str, mut parts: Vec<String>) -> String {
    match (name, name.strip_prefix(SEQUENCE)) {
        (IRREFUTABLE, _) => parts.concat(),
        (REFERENCE | EXCLUSIVE, _) => format!("{name}{}", parts.concat()),
        (WIDE, _) if parts[0].parse().is_ok_and(|it: i128| it.abs() < LARGE) => parts.concat(),
        (WIDE, _) => "_".into(),
        (CHARACTER, _) => {
            let character = parts.concat().parse().ok().and_then(char::from_u32);
            character.map_or("_".into(), |it| format!("{it:?}"))
        }
        (_, Some(gap)) => {
            gap.parse().into_iter().for_each(|gap| parts.insert(gap, "..".into()));
            format!("[{}]", parts.join(", "))
        }
        _ if parts.is_empty() => name.into(),
        _ => format!("{name}({})", parts.join(", ")),
    }
}
