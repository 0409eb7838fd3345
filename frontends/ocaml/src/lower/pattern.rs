//! Patterns.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    At, Expr, Ident, IntType, Literal, Path, Pattern, PatternKind, Primitive, Statement,
};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::data::{Argument, Choice};
use super::variant::tag;
use crate::env::{Constructor, Entry, Value};
use crate::module::Module;
use crate::syntax::{Field, Kind, Node, Shape};

/// The variables of a pattern. One spelling gets one name, so that the checker can tell whether it
/// is bound twice, or on both sides of an or-pattern.
#[derive(Default)]
pub(super) struct Binders<'t> {
    variables: Vec<(Node<'t>, Entry<Value>)>,
    positions: FxHashMap<&'t str, usize>,
    /// The first-class modules that it unpacks.
    pub(super) modules: Vec<(Node<'t>, Entry<Module>)>,
    /// How many loose constructors the pattern has had so far.
    loose: usize,
    /// Where `lazy` patterns are allowed: each one's pattern, and the value that it is matched with.
    lazy: Option<Vec<(Pattern, Expr)>>,
}

impl<'t> Binders<'t> {
    /// For a pattern that may have `lazy` parts, which are matched after the rest.
    pub(super) fn forcing() -> Self {
        Self { lazy: Some(Vec::new()), ..Self::default() }
    }

    pub(super) fn lazy_parts(&self) -> &[(Pattern, Expr)] {
        self.lazy.as_deref().unwrap_or_default()
    }

    /// What binds the variables of those parts.
    pub(super) fn forced(&self) -> impl Iterator<Item = Statement> {
        self.lazy_parts().iter().cloned().map(|(pattern, value)| Statement::let_(pattern, value))
    }

    /// The variables of a pattern that has been reported.
    pub(super) fn reported(pattern: Node<'t>) -> Self {
        let mut binders = Self::default();
        binders.forget(pattern);
        binders
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Node<'t>, &Entry<Value>)> {
        self.variables.iter().map(|(name, entry)| (*name, entry))
    }

    fn entry(&mut self, name: Node<'t>, new: impl FnOnce() -> Entry<Value>) -> &mut Entry<Value> {
        let position = *self.positions.entry(name.spelling()).or_insert_with(|| {
            self.variables.push((name, new()));
            self.variables.len() - 1
        });
        &mut self.variables[position].1
    }

    fn forget(&mut self, pattern: Node<'t>) {
        for node in pattern.descendants() {
            let name = match node.kind() {
                Kind::ValuePattern | Kind::ValueName | Kind::ParenthesizedOperator => node,
                Kind::FieldPattern if node.field(Field::Pattern).is_none() => {
                    node.first().split().1
                }
                _ => continue,
            };
            *self.entry(name, || Entry::Reported) = Entry::Reported;
        }
    }
}

impl<'t> Lowerer<'t> {
    /// Brings a pattern's variables into scope.
    pub(super) fn enter(&mut self, binders: &Binders<'t>) {
        for (name, entry) in binders.iter() {
            self.bind(name.spelling(), entry.clone());
        }
        for (name, entry) in &binders.modules {
            self.bind(name.text(), entry.clone());
        }
    }

    pub(super) fn pattern(&mut self, node: Node<'t>, binders: &mut Binders<'t>) -> Pattern {
        let (at, node) = (node.at(), node.bare());
        let kind = self.pattern_kind(node, binders).unwrap_or_else(|| {
            binders.forget(node);
            PatternKind::Error
        });
        at.pattern(kind)
    }

    fn pattern_kind(&mut self, node: Node<'t>, binders: &mut Binders<'t>) -> Option<PatternKind> {
        let at = node.at();
        let lazy_parts = binders.lazy.as_ref().map(Vec::len);
        let mut field = |this: &mut Self, field| this.pattern(node.required(field), binders);
        Some(match node.kind() {
            Kind::AnyPattern => PatternKind::Wildcard,
            Kind::ValuePattern | Kind::ValueName | Kind::ParenthesizedOperator => {
                PatternKind::Bind(self.binder(node, binders))
            }
            Kind::Unit => PatternKind::Tuple(Vec::new()),
            Kind::Boolean
            | Kind::Number
            | Kind::SignedNumber
            | Kind::Character
            | Kind::String
            | Kind::QuotedString => PatternKind::Literal(self.constant(node)?),
            Kind::RangePattern => self.range(node)?,
            Kind::TuplePattern => PatternKind::Tuple(self.patterns(node.children(), binders)),
            Kind::ArrayPattern => PatternKind::Array(self.patterns(node.children(), binders)),
            Kind::OrPattern => {
                let lazy = binders.lazy.take();
                let sides = self.patterns(node.children(), binders);
                binders.lazy = lazy;
                alternatives(sides).kind
            }
            Kind::Tag => PatternKind::Tag(tag(node), None),
            Kind::TagPattern => {
                PatternKind::Tag(tag(node.first()), Some(field(self, Field::Pattern).into()))
            }
            Kind::PolymorphicVariantPattern => self.cases_pattern(node)?,
            Kind::LazyPattern if let Some(earlier) = lazy_parts => {
                let (inner, delayed) =
                    (self.pattern(node.required(Field::Pattern), binders), self.fresh(at));
                let value = at.primitive(Primitive::Force, [at.variable(delayed.clone())]);
                binders.lazy.as_mut()?.insert(earlier, (inner, value));
                PatternKind::Bind(delayed)
            }
            Kind::AliasPattern => self.alias(node, binders),
            Kind::TypedPattern => {
                let (inner, ty) = (node.required(Field::Pattern), node.required(Field::Type));
                let ty = self.annotation(ty);
                let inner = match inner.bare().kind() {
                    Kind::PackagePattern => inner.at().pattern(self.package_pattern(
                        inner.bare(),
                        Some(ty.clone()),
                        binders,
                    )?),
                    _ => self.pattern(inner, binders),
                };
                if let PatternKind::Bind(variable) = &inner.kind {
                    self.annotations.insert(variable.name.clone(), ty.clone());
                }
                PatternKind::Annotate(inner.into(), ty)
            }
            Kind::PackagePattern => self.package_pattern(node, None, binders)?,
            Kind::ConstructorPath | Kind::EmptyList => {
                self.constructor_pattern(node, None, binders)?
            }
            Kind::ConstructorPattern => {
                if let Some(existentials) = node.child(Kind::AbstractType) {
                    self.unsupported(existentials);
                    return None;
                }
                self.constructor_pattern(node.first(), node.field(Field::Pattern), binders)?
            }
            Kind::ConsPattern => {
                let fields = vec![field(self, Field::Left), field(self, Field::Right)];
                PatternKind::Construct(self.list_constructor(at, "::")?, fields)
            }
            Kind::ListPattern => {
                let (cons, nil) =
                    (self.list_constructor(at, "::")?, self.list_constructor(at, "[]")?);
                let items = self.patterns(node.children(), binders).into_iter();
                let empty = at.pattern(PatternKind::Construct(nil, Vec::new()));
                let list = items.rfold(empty, |rest, item| {
                    let at = At(item.span.to(self.last_byte(node)));
                    at.pattern(PatternKind::Construct(cons.clone(), vec![item, rest]))
                });
                list.kind
            }
            Kind::RecordPattern => {
                let records = self.records_with(node, false)?;
                PatternKind::Record(
                    self.record_paths(at, &records),
                    self.field_patterns(node, binders),
                )
            }
            Kind::LocalOpenPattern => self.scoped(|this| {
                this.open(node.first());
                field(this, Field::Pattern).kind
            }),
            Kind::ExceptionPattern => {
                let message = "`exception` can start only an arm of a `match`";
                self.error(Code::REJECTED, node, message);
                return None;
            }
            _ => {
                self.unsupported(node);
                return None;
            }
        })
    }

    fn patterns(
        &mut self,
        nodes: impl IntoIterator<Item = Node<'t>>,
        binders: &mut Binders<'t>,
    ) -> Vec<Pattern> {
        nodes.into_iter().map(|node| self.pattern(node, binders)).collect()
    }

    fn binder(&mut self, name: Node<'t>, binders: &mut Binders<'t>) -> Ident {
        let new = || Entry::Known(Value::Local(self.names.declare(name.spelling())));
        let entry = binders.entry(name, new);
        if let Entry::Known(Value::Retyped(local, _) | Value::Narrowed(local, _)) = entry {
            // This side of an or-pattern may bind it to anything.
            *entry = Entry::Known(Value::Local(local.clone()));
        }
        match entry {
            Entry::Known(Value::Local(local) | Value::Inline(local, _)) => {
                name.at().ident(local.clone())
            }
            _ => self.fresh(name.at()),
        }
    }

    fn alias(&mut self, node: Node<'t>, binders: &mut Binders<'t>) -> PatternKind {
        let (name, loose) = (node.required(Field::Alias), binders.loose);
        let mut inner = self.pattern(node.required(Field::Pattern), binders);
        let is_first = !binders.positions.contains_key(name.spelling());
        let whole = self.binder(name, binders);
        if is_first && let Some(ty) = self.narrowed(&mut inner) {
            *binders.entry(name, || Entry::Reported) =
                Entry::Known(Value::Narrowed(whole.name.clone(), ty));
        } else if is_first && binders.loose > loose {
            let retyped = Value::Retyped(whole.name.clone(), inner.clone().into());
            *binders.entry(name, || Entry::Reported) = Entry::Known(retyped);
        }
        PatternKind::As(inner.into(), whole)
    }

    fn range(&mut self, node: Node<'t>) -> Option<PatternKind> {
        match (
            self.constant(node.required(Field::Left))?,
            self.constant(node.required(Field::Right))?,
        ) {
            (Literal::Int(char @ IntType::U8, from), Literal::Int(IntType::U8, to)) => {
                Some(PatternKind::Range(
                    Literal::Int(char, from.min(to)),
                    Literal::Int(char, from.max(to)),
                ))
            }
            _ => {
                self.error(Code::REJECTED, node, "only characters can be matched by a range");
                None
            }
        }
    }

    fn constructor_pattern(
        &mut self,
        path: Node<'t>,
        argument: Option<Node<'t>>,
        binders: &mut Binders<'t>,
    ) -> Option<PatternKind> {
        let is_ignored = argument.is_some_and(|it| it.bare().kind() == Kind::AnyPattern);
        if is_ignored && matches!(path.kind(), Kind::Unit | Kind::Boolean) {
            return self.pattern_kind(path, binders);
        }
        let Choice { paths, fitting, argument, .. } = self.choose_constructor(path, argument)?;
        binders.loose += usize::from(fitting.is_loose);
        Some(match argument {
            Argument::Fields(fields) => {
                PatternKind::Construct(paths, self.patterns(fields, binders))
            }
            Argument::Ignored(any, Some(count)) => {
                PatternKind::Construct(paths, vec![any.at().wildcard(); count])
            }
            Argument::Ignored(_, None) => PatternKind::Record(paths, Vec::new()),
            Argument::Record(record) => self.inline_pattern(paths, &fitting, record, binders)?.kind,
        })
    }

    /// A pattern for an inline record, which in Surface is one for its constructor.
    fn inline_pattern(
        &mut self,
        paths: Vec<Path>,
        constructor: &Constructor,
        node: Node<'t>,
        binders: &mut Binders<'t>,
    ) -> Option<Pattern> {
        let (at, node) = (node.at(), node.bare());
        if let Some(names) = &constructor.positions {
            let given =
                (node.kind() == Kind::RecordPattern).then(|| self.field_patterns(node, binders));
            let fields = self.by_position(node, names, given)?.into_iter();
            return Some(at.pattern(PatternKind::Construct(
                paths,
                fields.map(|it| it.unwrap_or(at.wildcard())).collect(),
            )));
        }
        let (inner, name) = match node.kind() {
            Kind::RecordPattern => {
                return Some(
                    at.pattern(PatternKind::Record(paths, self.field_patterns(node, binders))),
                );
            }
            Kind::AnyPattern => return Some(at.pattern(PatternKind::Record(paths, Vec::new()))),
            Kind::ValuePattern | Kind::ValueName => {
                (at.pattern(PatternKind::Record(paths, Vec::new())), node)
            }
            Kind::AliasPattern => {
                let inner = self.inline_pattern(
                    paths,
                    constructor,
                    node.required(Field::Pattern),
                    binders,
                )?;
                (inner, node.required(Field::Alias))
            }
            Kind::OrPattern => {
                let sides = node
                    .children()
                    .map(|side| self.inline_pattern(paths.clone(), constructor, side, binders));
                return sides.collect::<Option<_>>().map(alternatives);
            }
            _ => {
                self.error(Code::MISMATCH, node, "this constructor takes an inline record");
                return None;
            }
        };
        let whole = self.binder(name, binders);
        let local = whole.name.clone();
        *binders.entry(name, || Entry::Reported) =
            Entry::Known(Value::Inline(local, constructor.clone()));
        Some(at.pattern(PatternKind::As(inner.into(), whole)))
    }

    fn field_patterns(
        &mut self,
        record: Node<'t>,
        binders: &mut Binders<'t>,
    ) -> Vec<(Ident, Pattern)> {
        let fields = record.children_of(Kind::FieldPattern).map(|field| {
            let name = field.first().split().1;
            let mut pattern = match field.field(Field::Pattern) {
                Some(pattern) => self.pattern(pattern, binders),
                None => name.at().bind(self.binder(name, binders)),
            };
            if let Some(ty) = field.field(Field::Type) {
                pattern =
                    field.at().pattern(PatternKind::Annotate(pattern.into(), self.annotation(ty)));
            }
            (name.ident(), pattern)
        });
        fields.collect()
    }
}

/// One or more patterns joined by `|`, in a balanced tree so that long lists stay shallow.
pub(super) fn alternatives(mut sides: Vec<Pattern>) -> Pattern {
    if sides.len() == 1 {
        return sides.remove(0);
    }
    let right = alternatives(sides.split_off(sides.len().div_ceil(2)));
    let left = alternatives(sides);
    At(left.span.to(right.span)).pattern(PatternKind::Or(left.into(), right.into()))
}
