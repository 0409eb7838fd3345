//! Constructors, records and fields, each as a choice for the checker to make by type.

use std::sync::Arc;

use frontdoor_sdk::surface::{
    At, Expr, ExprKind, FieldRef, Ident, Path, PatternKind, Span, Statement,
};
use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use super::lookup::{Choices, Mention};
use super::output::anything;
use super::{Lowerer, OUT_OF_SCOPE};
use crate::env::{Constructor, Entry, Payload, Record, Value};
use crate::syntax::{Field, Kind, Node, Shape};

/// What a constructor and its argument may mean.
pub(super) struct Choice<'t> {
    /// The default, and then the others that can take the same fields as `fitting`.
    pub(super) paths: Vec<Path>,
    /// The first that fits the argument as written, or else the default.
    pub(super) fitting: Constructor,
    pub(super) argument: Argument<'t>,
    /// Whether all those in scope are private.
    pub(super) is_private: bool,
}

/// A constructor's argument, as a particular constructor reads it.
pub(super) enum Argument<'t> {
    Fields(Vec<Node<'t>>),
    Record(Node<'t>),
    /// The pattern `_`, and how many fields it stands for, if the choices agree on that.
    Ignored(Node<'t>, Option<usize>),
}

impl<'t> Lowerer<'t> {
    pub(super) fn choose_constructor(
        &mut self,
        path: Node<'t>,
        argument: Option<Node<'t>>,
    ) -> Option<Choice<'t>> {
        if matches!(path.kind(), Kind::Unit | Kind::Boolean) {
            self.error(Code::ARITY, path, format!("`{}` takes no argument", path.text()));
            return None;
        }
        let Choices { all: mut choices, in_scope } =
            self.choices(Mention::of(path), |it: &Constructor| &it.global)?;
        let bare = argument.map(Shape::bare);
        let ignored = bare.filter(|it| it.kind() == Kind::AnyPattern);
        let parts: Vec<_> = match bare {
            Some(tuple) if matches!(tuple.kind(), Kind::TupleExpression | Kind::TuplePattern) => {
                tuple.children().collect()
            }
            _ => Vec::from_iter(argument),
        };
        let fits = |choice: &&Constructor| match choice.payload {
            Payload::Fields(1) | Payload::InlineRecord => argument.is_some(),
            Payload::Fields(count) => count == parts.len() || ignored.is_some(),
        };
        // The checker cannot choose between two readings of a tuple, so the likelier one is taken.
        let is_likely = |choice: &&Constructor| match choice.payload {
            Payload::Fields(1) => parts.len() < 2 || !choice.shuns_tuples,
            Payload::InlineRecord => parts.len() < 2,
            Payload::Fields(_) => true,
        };
        let likely = choices.iter().filter(fits).find(is_likely);
        let fitting = likely.or_else(|| choices.iter().find(fits)).unwrap_or(&choices[0]).clone();
        let is_private = choices[..in_scope.max(1)].iter().all(|choice| choice.is_private);
        let mut paths = Vec::new();
        if in_scope == 0 {
            let Payload::Fields(count) = fitting.payload else {
                self.refuse(path, "inline records whose constructor is out of scope");
                return None;
            };
            paths.push(self.predefined(path.at(), OUT_OF_SCOPE[usize::from(count == 0)]));
        } else {
            paths.push(self.constructor_path(path.at(), &choices[0]));
        }
        let agree = in_scope == 0 || choices.iter().all(|it| it.payload == fitting.payload);
        choices.drain(..in_scope.min(1));
        choices.retain(|it| it.payload == fitting.payload || ignored.is_some() && !agree);
        paths.extend(choices.iter().map(|it| self.constructor_path(path.at(), it)));
        let argument = match (ignored, fitting.payload, argument) {
            (Some(any), Payload::Fields(count), _) if agree => Argument::Ignored(any, Some(count)),
            (Some(any), ..) => Argument::Ignored(any, None),
            (_, Payload::InlineRecord, Some(record)) => Argument::Record(record),
            (_, Payload::Fields(0 | 1), _) => Argument::Fields(Vec::from_iter(argument)),
            _ => Argument::Fields(parts),
        };
        Some(Choice { paths, fitting, argument, is_private })
    }

    /// The choices for `::` or `[]`, which a program can define for itself.
    pub(super) fn list_constructor(&mut self, at: At, text: &'t str) -> Option<Vec<Path>> {
        let choices = self.choices(Mention::implied(text, at.0), |it: &Constructor| &it.global)?;
        Some(choices.all.iter().map(|choice| self.path(at, &choice.global)).collect())
    }

    /// The closing bracket of a list.
    pub(super) fn last_byte(&self, list: Node<'t>) -> Span {
        Span::new(list.span().end - 1, list.span().end)
    }

    pub(super) fn construct(
        &mut self,
        at: At,
        path: Node<'t>,
        argument: Option<Node<'t>>,
    ) -> Option<Expr> {
        let Choice { paths, fitting, argument, is_private } =
            self.choose_constructor(path, argument)?;
        if is_private {
            return self.private(at, "build");
        }
        let record = match argument {
            Argument::Fields(fields) => {
                return Some(at.expr(ExprKind::Construct(paths, self.exprs(fields))));
            }
            Argument::Record(record) | Argument::Ignored(record, _) => record.bare(),
        };
        if let Some(names) = &fitting.positions {
            let is_plain =
                record.kind() == Kind::RecordExpression && record.field(Field::Record).is_none();
            let given = is_plain.then(|| self.field_values(record));
            let Some(fields) = self.by_position(record, names, given)?.into_iter().collect() else {
                self.error(Code::RECORD, record, "some of this record's fields are missing");
                return None;
            };
            return Some(at.expr(ExprKind::Construct(paths, fields)));
        }
        let whole = |this: &mut Self, node: Node<'t>| match this.inline_record(node) {
            Some((whole, constructor)) if constructor.global == fitting.global => Some(whole),
            _ => {
                this.error(Code::MISMATCH, node, "expected this constructor's inline record");
                None
            }
        };
        if record.kind() != Kind::RecordExpression {
            return whole(self, record);
        }
        let base = match record.field(Field::Record) {
            Some(base) => Some(whole(self, base)?.into()),
            None => None,
        };
        let fields = self.field_values(record);
        Some(at.expr(ExprKind::Record { constructors: paths, base, fields }))
    }

    /// Orders the fields of an indexed constructor's inline record, which must be spelt out.
    pub(super) fn by_position<T>(
        &mut self,
        record: Node<'t>,
        names: &[Arc<str>],
        given: Option<Vec<(Ident, T)>>,
    ) -> Option<Vec<Option<T>>> {
        let Some(given) = given else {
            self.refuse(record, "variables for the inline record of a GADT's constructor");
            return None;
        };
        let mut fields = Vec::from_iter(names.iter().map(|_| None));
        for (field, value) in given {
            let slot = names
                .iter()
                .position(|name| *name == field.name.text)
                .map(|index| &mut fields[index]);
            if slot.is_none_or(|slot| slot.replace(value).is_some()) {
                let message = format!("this record has no further field `{}`", field.name.text);
                self.report(Diagnostic::error(Code::RECORD, field.span, message));
                return None;
            }
        }
        Some(fields)
    }

    pub(super) fn list(&mut self, at: At, node: Node<'t>) -> Option<Expr> {
        let (cons, nil) = (self.list_constructor(at, "::")?, self.list_constructor(at, "[]")?);
        let end = self.last_byte(node);
        let empty = At(end).expr(ExprKind::Construct(nil, Vec::new()));
        let list = self.exprs(node.children()).into_iter().rfold(empty, |rest, item| {
            At(item.span.to(end)).expr(ExprKind::Construct(cons.clone(), vec![item, rest]))
        });
        Some(at.expr(list.kind))
    }

    /// The record types that a record expression or pattern may have, the default first.
    pub(super) fn records_with(
        &mut self,
        node: Node<'t>,
        is_whole: bool,
    ) -> Option<Choices<Record>> {
        let fields = node
            .children()
            .filter(|it| matches!(it.kind(), Kind::FieldExpression | Kind::FieldPattern));
        let mut mentions = Vec::from_iter(fields.map(|field| Mention::of(field.first())));
        // One field's qualifier serves them all.
        let qualifier = mentions.iter().find_map(|mention| mention.qualifier);
        mentions.iter_mut().for_each(|mention| mention.qualifier = mention.qualifier.or(qualifier));

        let mut records = self.records(mentions[0])?;
        for &mention in &mentions[1..] {
            let others = self.records(mention)?.all;
            if others
                .iter()
                .all(|other| records.all.iter().all(|it| it.constructor != other.constructor))
            {
                let (text, first) = (mention.text, mentions[0]);
                let message = format!("no record has both `{}` and `{text}`", first.text);
                let diagnostic = Diagnostic::error(Code::RECORD, mention.span, message);
                self.report(diagnostic.label(first.span, "this is a field of another type"));
                return None;
            }
        }
        if records.in_scope > 1 {
            let written = FxHashSet::from_iter(mentions.iter().map(|mention| mention.text));
            records.all[..records.in_scope].sort_by_cached_key(|record| {
                let shared =
                    record.fields.iter().filter(|&field| written.contains(&**field)).count();
                (shared < written.len(), is_whole && shared < record.fields.len())
            });
        }
        Some(records)
    }

    fn records(&mut self, field: Mention<'t>) -> Option<Choices<Record>> {
        self.choices(field, |record: &Record| &record.constructor)
    }

    pub(super) fn record_paths(&mut self, at: At, records: &Choices<Record>) -> Vec<Path> {
        let default = (records.in_scope == 0).then(|| self.predefined(at, OUT_OF_SCOPE[0]));
        let paths = records.all.iter().map(|record| self.path(at, &record.constructor));
        default.into_iter().chain(paths).collect()
    }

    pub(super) fn record(&mut self, at: At, node: Node<'t>) -> Option<Expr> {
        let base = node.field(Field::Record).map(|base| self.expr(base));
        let records = self.records_with(node, base.is_none())?;
        if records.all[..records.in_scope.max(1)].iter().all(|record| record.is_private) {
            return self.private(at, "build");
        }
        let constructors = self.record_paths(at, &records);
        let mut fields = self.field_values(node);
        let (base, record) = match (base, records.all.as_slice()) {
            (Some(base), [record]) if record.has_parameters && records.in_scope > 0 => {
                (base, record)
            }
            (base, _) => {
                return Some(at.expr(ExprKind::Record {
                    constructors,
                    base: base.map(Box::new),
                    fields,
                }));
            }
        };

        // An update may change the record's type arguments, so it is a new record of the old fields.
        let (old, base_at) = (self.fresh(at), At(base.span));
        let given = FxHashSet::from_iter(fields.iter().map(|(name, _)| name.name.text.clone()));
        for kept in record.fields.iter().filter(|&field| !given.contains(field)) {
            let name = base_at.ident(&**kept);
            let field = FieldRef { name: name.clone(), constructors: constructors.clone() };
            fields.push((name, base_at.field(base_at.variable(old.clone()), field)));
        }
        let any = base_at.pattern(PatternKind::Record(constructors.clone(), Vec::new()));
        let old = Statement::let_(base_at.pattern(PatternKind::As(any.into(), old)), base);
        Some(at.block([old], at.expr(ExprKind::Record { constructors, base: None, fields })))
    }

    fn field_values(&mut self, record: Node<'t>) -> Vec<(Ident, Expr)> {
        let fields = record.children_of(Kind::FieldExpression).map(|field| {
            let name = field.first().split().1;
            let value = match field.field(Field::Body) {
                Some(value) => self.expr(value),
                None => self.variable(name.at(), Mention::of(name)),
            };
            (name.ident(), self.annotated(field.at(), field, value))
        });
        fields.collect()
    }

    /// The record and the field of `e.f`.
    pub(super) fn field_access(
        &mut self,
        node: Node<'t>,
        is_written: bool,
    ) -> Option<(Expr, FieldRef)> {
        let (record, path) = (node.required(Field::Record), node.required(Field::Member));
        let name = path.split().1.ident();
        if let Some((whole, constructor)) = self.inline_record(record) {
            let constructors = vec![self.constructor_path(path.at(), &constructor)];
            return Some((whole, FieldRef { name, constructors }));
        }
        let mut record = self.expr(record);
        let records = self.records(Mention::of(path))?;
        if is_written
            && records.all[..records.in_scope.max(1)].iter().all(|record| record.is_private)
        {
            return self.private(node.at(), "change");
        }
        let (at, constructors) = (path.at(), self.record_paths(path.at(), &records));
        if records.in_scope == 0 {
            // A field has no default that could fail, so a record is built, in a branch never taken.
            let (base, fields) = (Some(anything(at).into()), vec![(name.clone(), anything(at))]);
            let known = ExprKind::Record { constructors: constructors.clone(), base, fields };
            record = At(record.span).if_(at.bool(true), record, at.expr(known));
        }
        Some((record, FieldRef { name, constructors }))
    }

    /// If `node` names an inline record, the value that holds it and that value's constructor.
    fn inline_record(&self, node: Node<'t>) -> Option<(Expr, Constructor)> {
        let node = Some(node.bare()).filter(|node| node.kind() == Kind::ValuePath)?;
        match self.env.all(node.text(), self.viewer).next()? {
            Entry::Known(Value::Inline(name, constructor)) => {
                Some((node.at().variable(node.at().path(name.clone())), constructor.clone()))
            }
            _ => None,
        }
    }

    fn private<T>(&mut self, at: At, verb: &str) -> Option<T> {
        let message = format!("this type is private, so only its own module can {verb} its values");
        self.report(Diagnostic::error(Code::REJECTED, at.0, message));
        None
    }

    pub(super) fn escaping_record(&mut self, span: Span) {
        let diagnostic = Diagnostic::error(Code::REJECTED, span, "an inline record is not a value");
        self.report(diagnostic.note("use its fields, or give it back to its constructor"));
    }
}
