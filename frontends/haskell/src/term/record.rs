//! Record syntax. Surface sees only positional fields.

use std::sync::Arc;

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{Arm, At, Expr, Ident, Pattern};

use super::pattern::Matcher;
use super::{binder, quiet_match, variable};
use crate::entity::{Constructor, Variable};
use crate::extension::Extension;
use crate::library::CORE;
use crate::lower::Lowerer;
use crate::syntax::{Field, Kind, Node, Written};

/// What is written between a record's braces.
struct Braces<'t> {
    /// Each field, and the node of `field = value`.
    fields: Vec<(Arc<Variable>, Node<'t>)>,
    /// The `..`.
    wildcard: Option<At>,
}

fn labels(constructor: &Constructor) -> &[Arc<str>] {
    constructor.labels.as_deref().unwrap_or_default()
}

fn position(constructor: &Constructor, field: &Variable) -> Option<usize> {
    let position = labels(constructor).iter().position(|label| *label == field.global.name);
    position.filter(|_| field.parent.as_ref() == Some(&constructor.parent))
}

/// The variable that a field with no `=` stands for.
fn pun(entry: Node) -> Ident {
    entry.at().ident(Written::of(entry.required(Field::Field)).text)
}

impl Lowerer<'_> {
    /// A construction or an update.
    pub(super) fn record(&mut self, node: Node) -> Expr {
        let (at, head) = (node.at(), node.required(Field::Expression));
        let is_name = matches!(head.kind(), Kind::Constructor | Kind::Qualified | Kind::PrefixId);
        let result = if is_name && Written::of(head).is_constructor() {
            self.construction(node, head)
        } else {
            self.update(node, head)
        };
        result.unwrap_or_else(|| at.error())
    }

    fn construction(&mut self, node: Node, head: Node) -> Option<Expr> {
        let (at, constructor) = (node.at(), self.constructor(head)?);
        let Braces { fields, wildcard } = self.braces(node)?;
        let mut given = vec![None; constructor.arity];
        for (field, entry) in fields {
            let position = self.position_in(at, &constructor, &field)?;
            given[position] = Some(self.field_value(entry));
        }
        let mut values = Vec::with_capacity(given.len());
        for (position, value) in given.into_iter().enumerate() {
            let label = labels(&constructor).get(position).map_or("", |label| label);
            values.push(match (value, wildcard) {
                (Some(value), _) => value,
                (None, Some(at)) if self.local(label).is_some() => self.mention(at, label.into()),
                (None, _) if constructor.strict[position] => {
                    let name = &constructor.global.name;
                    let message = format!("`{name}` needs a value for its strict field `{label}`");
                    self.error(Code::RECORD, at.0, message);
                    return None;
                }
                (None, _) => {
                    let message =
                        self.string(at, &format!("Missing field in record construction {label}"));
                    self.call(at, CORE, "error", [message])
                }
            });
        }
        Some(self.construct(at, &constructor, values))
    }

    /// The record is taken apart and built again, so its type may change.
    fn update(&mut self, node: Node, record: Node) -> Option<Expr> {
        let (at, record) = (node.at(), self.expr(record));
        let Braces { fields, wildcard } = self.braces(node)?;
        let (Some((first, _)), None) = (fields.first(), wildcard) else {
            self.error(Code::SYNTAX, at.0, "a record update must name the fields that it changes");
            return None;
        };
        let has_all =
            |it: &&Arc<Constructor>| fields.iter().all(|(field, _)| position(it, field).is_some());
        let constructors: Vec<_> = first.field_of.iter().filter(has_all).collect();
        if constructors.is_empty() {
            self.error(Code::RECORD, at.0, "no constructor has all of these fields");
            return None;
        }
        let (mut shared, mut values) = (Vec::new(), Vec::new());
        for (field, entry) in &fields {
            let value = self.field_value(*entry);
            values.push((
                field,
                if constructors.len() > 1 { self.share(value, &mut shared) } else { value },
            ));
        }
        let mut arms = Vec::new();
        for constructor in constructors {
            let old: Vec<_> =
                labels(constructor).iter().map(|label| self.fresh(at, label)).collect();
            let mut new: Vec<_> = old.iter().map(variable).collect();
            for (field, value) in &values {
                new[position(constructor, field)?] = value.clone();
            }
            let pattern = self.deconstruct(at, constructor, old.iter().map(binder).collect());
            arms.push(Arm::new(pattern, self.construct(at, constructor, new)));
        }
        Some(at.block(shared, quiet_match(at, record, arms)))
    }

    pub(super) fn record_pattern(&mut self, node: Node, m: &mut Matcher) -> Pattern {
        self.try_record_pattern(node, m).unwrap_or_else(|| self.broken_pattern(node, m))
    }

    fn try_record_pattern(&mut self, node: Node, m: &mut Matcher) -> Option<Pattern> {
        let (at, constructor) = (node.at(), self.constructor(node.required(Field::Constructor))?);
        let Braces { fields, wildcard } = self.braces(node)?;
        let positions = fields.iter().map(|(field, _)| self.position_in(at, &constructor, field));
        let positions: Vec<_> = positions.collect::<Option<_>>()?;
        Some(self.in_turn(at, !constructor.is_alone, m, |this, m| {
            let mut patterns = vec![at.wildcard(); constructor.arity];
            for (index, (&position, (_, entry))) in positions.iter().zip(&fields).enumerate() {
                // Fields are matched in the order written, but Surface takes them by position.
                if index > 0 && positions[index - 1] > position {
                    m.sequence([]);
                }
                patterns[position] = match entry.field(Field::Pattern) {
                    Some(pattern) => this.pattern(pattern, None, m),
                    None => this.variable_pattern(pun(*entry), None, m),
                };
            }
            for (position, label) in labels(&constructor).iter().enumerate() {
                if let Some(at) = wildcard.filter(|_| !positions.contains(&position)) {
                    patterns[position] = this.variable_pattern(at.ident(&**label), None, m);
                }
            }
            this.deconstruct(at, &constructor, patterns)
        }))
    }

    /// The variables that a record pattern binds by puns and by `..`. It reports nothing.
    pub(super) fn punned_names(&self, node: Node) -> Vec<Ident> {
        let (named, wildcards): (Vec<_>, Vec<_>) =
            node.fields(Field::Field).partition(|entry| entry.field(Field::Field).is_some());
        let puns = named.iter().filter(|entry| entry.field(Field::Pattern).is_none());
        let mut names: Vec<_> = puns.copied().map(pun).collect();
        let constructor = self.find::<Constructor>(Written::of(node.required(Field::Constructor)));
        if let (Some(wildcard), Some(constructor)) = (wildcards.first(), constructor) {
            let is_left_out =
                |label: &&Arc<str>| named.iter().all(|&it| pun(it).name.text != **label);
            let others = labels(&constructor).iter().filter(is_left_out);
            names.extend(others.map(|label| wildcard.at().ident(&**label)));
        }
        names
    }

    fn braces<'t>(&mut self, node: Node<'t>) -> Option<Braces<'t>> {
        let mut braces = Braces { fields: Vec::new(), wildcard: None };
        for entry in node.fields(Field::Field) {
            let Some(name) = entry.field(Field::Field) else {
                self.require(Extension::RecordWildCards, entry.span(), "`..` in a record");
                braces.wildcard = Some(entry.at());
                continue;
            };
            if !entry.has("=") {
                self.require(Extension::NamedFieldPuns, entry.span(), "a field without `=`");
            }
            let field = self.field(name)?;
            if braces.fields.iter().any(|(seen, _)| seen.global == field.global) {
                let message = format!("the field `{}` is given twice", field.global.name);
                self.error(Code::DUPLICATE, node.span(), message);
                return None;
            }
            braces.fields.push((field, entry));
        }
        Some(braces)
    }

    fn field_value(&mut self, entry: Node) -> Expr {
        match entry.field(Field::Expression) {
            Some(value) => self.expr(value),
            None => self.mention(entry.at(), (*pun(entry).name.text).into()),
        }
    }

    fn position_in(
        &mut self,
        at: At,
        constructor: &Constructor,
        field: &Variable,
    ) -> Option<usize> {
        position(constructor, field).or_else(|| {
            let (constructor, field) = (&constructor.global.name, &field.global.name);
            let message = format!("the constructor `{constructor}` has no field `{field}`");
            self.error(Code::RECORD, at.0, message);
            None
        })
    }
}
