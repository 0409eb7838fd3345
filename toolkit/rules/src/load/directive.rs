//! The lists in a template that start with a directive.

use frontdoor_sdk::surface::text::sexp::Sexp;
use frontdoor_sdk::{Code, Diagnostic, suggest};

use super::template::{Scope, after_dollar};
use super::{Loader, Result, expected, unknown};
use crate::forms::{one_or_many, string};
use crate::rules::{Fold, Match, Part, Template, TemplateKind, Test};

/// Each directive, and what follows it.
const DIRECTIVES: [(&str, &str); 12] = [
    ("or", "TEMPLATE..."),
    ("if", "TEST THEN [ELSE]"),
    ("case", "REF (MATCH TEMPLATE...)..."),
    ("each", "(NAME REF) TEMPLATE..."),
    ("fold-left", "(NAME [FIRST]) (NAME REF) TEMPLATE"),
    ("fold-right", "(NAME [LAST]) (NAME REF) TEMPLATE"),
    ("infix", "REF OPERAND..."),
    ("splice", "TEMPLATE..."),
    ("join", "PART..."),
    ("qualified", "MODULE NAME"),
    ("at", "REF TEMPLATE..."),
    ("reject", "[:syntax | :unsupported] PART..."),
];

impl Loader<'_> {
    pub(super) fn list(
        &mut self,
        form: &Sexp,
        items: &[Sexp],
        scope: &mut Scope,
    ) -> Result<TemplateKind> {
        let word = form.head().and_then(after_dollar).unwrap_or_default();
        let Some((_, usage)) = DIRECTIVES.iter().find(|it| it.0 == word) else {
            let directives = DIRECTIVES.map(|it| it.0);
            let mut locals = scope.nodes.iter().chain(scope.results.iter().map(|it| &it.0));
            let is_reference = self.language.field_id_for_name(word).is_some()
                || word.contains(['.', '/'])
                || locals.any(|it| it == word);
            if !is_reference && suggest(word, directives).is_some() {
                return Err(unknown(items[0].position, "there is no directive", word, directives));
            }
            return Ok(TemplateKind::List(self.templates(items, scope)));
        };
        Ok(match (word, &items[1..]) {
            ("or", all) => TemplateKind::Or(self.templates(all, scope)),
            ("splice", all) => TemplateKind::Splice(self.templates(all, scope)),
            ("qualified", both @ [_, _]) => TemplateKind::Qualified(self.templates(both, scope)),
            ("if", [test, then, otherwise @ ..]) if otherwise.len() <= 1 => TemplateKind::If(
                self.test(test, scope)?,
                self.template(then, scope).into(),
                otherwise.first().map(|it| self.template(it, scope).into()),
            ),
            ("case", [nodes, arms @ ..]) => TemplateKind::Case(
                self.selector(nodes, scope)?,
                arms.iter().map(|arm| self.arm(arm, scope)).collect::<Result<_>>()?,
            ),
            ("each", [binding, body @ ..]) if let Some((name, [nodes])) = binder(binding) => {
                let nodes = self.selector(nodes, scope)?;
                scope.nodes.push(name.into());
                let body = self.templates(body, scope);
                scope.nodes.pop();
                TemplateKind::Each(nodes, body)
            }
            ("fold-left" | "fold-right", [result, binding, step])
                if let Some((result, start @ ([] | [_]))) = binder(result)
                    && let Some((name, [nodes])) = binder(binding) =>
            {
                let nodes = self.selector(nodes, scope)?;
                let start = start.first().map(|it| self.template(it, scope));
                scope.nodes.push(name.into());
                let result = scope.bind_result(result);
                let step = self.template(step, scope);
                scope.results.pop();
                scope.nodes.pop();
                let from_right = word == "fold-right";
                TemplateKind::Fold(Fold { from_right, result, start, nodes, step }.into())
            }
            ("infix", [nodes, operands @ ..]) => {
                TemplateKind::Infix(self.selector(nodes, scope)?, self.templates(operands, scope))
            }
            ("at", [nodes, body @ ..]) => {
                TemplateKind::At(self.selector(nodes, scope)?, self.templates(body, scope))
            }
            ("join", parts @ [_, ..]) => TemplateKind::Join(self.parts(parts, scope)?),
            ("reject", all @ [first, rest @ ..]) => {
                let (code, parts) = match first.keyword() {
                    Some(":syntax") => (Code::SYNTAX, rest),
                    Some(":unsupported") => (Code::UNSUPPORTED, rest),
                    _ => (Code::REJECTED, all),
                };
                TemplateKind::Reject(code, self.parts(parts, scope)?)
            }
            _ => return expected(&format!("`(${word} {usage})`"), form),
        })
    }

    fn test(&mut self, form: &Sexp, scope: &Scope) -> Result<Test> {
        match string(form) {
            Some(token) if self.language.id_for_node_kind(token, false) == 0 => {
                let message = format!("the grammar has no token `{token}`");
                Err(Diagnostic::error(Code::UNBOUND, form.position, message).into())
            }
            Some(token) => Ok(Test::HasToken(token.into())),
            None => self.selector(form, scope).map(Test::Picks),
        }
    }

    fn arm(&mut self, arm: &Sexp, scope: &mut Scope) -> Result<(Vec<Match>, Vec<Template>)> {
        let Some([matches, body @ ..]) = arm.items() else {
            return expected("`(MATCH TEMPLATE...)`", arm);
        };
        let matches = one_or_many(matches).iter().map(|form| match string(form) {
            Some(text) => Ok(Match::Text(text.into())),
            None if form.word() == Some("else") => Ok(Match::Anything),
            None => self.kind(form).map(Match::Kind),
        });
        Ok((matches.collect::<Result<_>>()?, self.templates(body, scope)))
    }

    fn parts(&mut self, forms: &[Sexp], scope: &Scope) -> Result<Vec<Part>> {
        let part = |form| match string(form) {
            Some(text) => Ok(Part::Fixed(text.into())),
            None => self.selector(form, scope).map(Part::Text),
        };
        forms.iter().map(part).collect()
    }
}

/// The name that a list starts with, and the rest of it.
fn binder(form: &Sexp) -> Option<(&str, &[Sexp])> {
    let (name, rest) = form.items()?.split_first()?;
    Some((name.word().filter(|name| !name.starts_with('$'))?, rest))
}
