//! Mistakes that show only once every rule has been read.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic, suggest};
use serde_json::Value;

use crate::rules::{Mode, Rules, Template, TemplateKind};

/// Rules that lead back to themselves on the same node, whatever the program.
pub(super) fn endless(rules: &Rules) -> impl Iterator<Item = Diagnostic> {
    rules.rules.iter().enumerate().filter_map(|(index, rule)| {
        let (kind, span) =
            rule.kinds.iter().find_map(|kind| Some((kind, way_back(rules, kind, index)?)))?;
        let message = format!("the rule for `{kind}` recurses without end");
        let error = Diagnostic::error(Code::LIMIT, span, message);
        let advice = "lower one of its fields, or read its text with a mode, as in `$self/name`";
        Some(error.caption("this lowers the same node again").note(advice))
    })
}

/// The reference that closes a cycle through a rule.
fn way_back(rules: &Rules, kind: &str, start: usize) -> Option<Span> {
    let (mut seen, mut pending) = (vec![start], vec![start]);
    while let Some(rule) = pending.pop() {
        let mut calls = Vec::new();
        certain_calls(&rules.rules[rule].body.templates, &mut calls);
        for (mode, span) in calls {
            match rules.find(kind, mode) {
                Some(next) if next == start => return Some(span),
                Some(next) if !seen.contains(&next) => {
                    seen.push(next);
                    pending.push(next);
                }
                _ => {}
            }
        }
    }
    None
}

/// Collects the places that lower `$self` and are under no test.
fn certain_calls(templates: &[Template], calls: &mut Vec<(Mode, Span)>) {
    for template in templates {
        match &template.kind {
            TemplateKind::Lower(nodes, mode) if nodes.start == 0 && nodes.steps.is_empty() => {
                calls.push((*mode, template.span));
            }
            TemplateKind::List(inner)
            | TemplateKind::Splice(inner)
            | TemplateKind::At(_, inner) => {
                certain_calls(inner, calls);
            }
            _ => {}
        }
    }
}

/// Fields that the grammar has, but not on any kind of the rule that reads them.
pub(crate) fn misplaced_fields(rules: &Rules, node_types: &[Value]) -> Vec<Diagnostic> {
    let check = |(rule, field, span): &(usize, String, Span)| {
        let kinds = &rules.rules[*rule].kinds;
        let is_ours =
            |it: &&Value| it["named"] == true && kinds.iter().any(|kind| it["type"] == *kind);
        let tables = node_types.iter().filter(is_ours).filter_map(|it| it["fields"].as_object());
        let fields = Vec::from_iter(tables.flat_map(|it| it.keys()).map(String::as_str));
        (!fields.contains(&field.as_str())).then(|| {
            let message = format!("`{}` has no field `{field}`", kinds.join("` or `"));
            let note = match fields.as_slice() {
                [] => "it has no fields; `$children` gives its named children".to_owned(),
                _ => format!("it has `{}`", fields.join("`, `")),
            };
            Diagnostic::error(Code::UNBOUND, *span, message)
                .suggestion(suggest(field, fields))
                .note(note)
        })
    };
    rules.own_fields.iter().filter_map(check).collect()
}
