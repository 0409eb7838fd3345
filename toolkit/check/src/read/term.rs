//! Reads expressions, turning the solver's choices into terms.

use frontdoor_core::typed::{
    Arm, Binding, Case, ConstructorId, Evidence, Expr, ExprId, ExprKind, Global, Operand,
    Statement, TypeId,
};
use frontdoor_surface::packed::Tag;
use frontdoor_surface::{Evaluation, IntType, Literal, Name, Namespace, Primitive, Problem};

use super::Reader;
use crate::layout::*;
use crate::link::Member;

impl Reader<'_> {
    pub(super) fn expr(&mut self, node: u32) -> ExprId {
        self.bound_value(node, 0, 0)
    }

    /// An expression, as a function of the dictionaries for an inferred context and for whatever
    /// contexts it assumes. The first `apart` of those are taken on their own.
    pub(super) fn bound_value(&mut self, node: u32, inferred: u32, apart: usize) -> ExprId {
        if inferred == 0 && self.log.is_empty() {
            return self.bare_expr(node);
        }
        let scope = self.givens.len();
        let mut parameters = Vec::new();
        for context in std::iter::once(inferred).chain(self.logged(node, ASSUMED)) {
            let predicates = self.predicates(context);
            parameters.extend(
                (!predicates.is_empty()).then(|| self.assume(&predicates, self.span(node))),
            );
        }
        if let Some(first) =
            parameters.first_mut().filter(|first| (1..first.len()).contains(&apart))
        {
            let own = first.split_off(apart);
            parameters.insert(1, own);
        }
        let mut expr = self.bare_expr(node);
        for context in self.logged(node, OPENED) {
            let kind =
                self.evidence(node, context).map(|evidence| ExprKind::Supply(expr, evidence));
            expr = self.push_expr(node, kind);
        }
        self.givens.truncate(scope);
        parameters.into_iter().rfold(expr, |body, binders| {
            self.push_expr(node, Some(ExprKind::Abstract(binders, body)))
        })
    }

    fn bare_expr(&mut self, node: u32) -> ExprId {
        let [first, second, _] = self.image.nodes[node].children;
        match self.tag(node) {
            Tag::Argument | Tag::Rigid => self.expr(first),
            Tag::Like => {
                let value = self.expr(second);
                self.module.exprs[value.index()].ty = self.ty(self.image.facts[node].ty);
                self.without_optionals(node, value, self.image.facts[node].shape)
            }
            Tag::Annotate | Tag::Abstract => {
                let expr = self.expr(first);
                self.without_optionals(node, expr, self.image.facts[first].ty)
            }
            Tag::Choose => {
                self.expr(if self.image.facts[node].mark == TAKEN { first } else { second })
            }
            _ => {
                let kind = self.expr_kind(node);
                let (expr, shape) = (self.push_expr(node, kind), self.image.facts[node].shape);
                match self.tag(node) {
                    _ if shape == 0 || shape == ERROR => expr,
                    Tag::Variable => self.without_optionals(node, expr, shape),
                    Tag::Apply | Tag::Field => {
                        self.without_optionals(node, expr, self.image.heap[shape + 1])
                    }
                    _ => expr,
                }
            }
        }
    }

    fn push_expr(&mut self, node: u32, kind: Option<ExprKind>) -> ExprId {
        self.is_broken |= kind.is_none();
        let ty = self.ty(self.image.facts[node].ty);
        self.made(node, ty, kind.unwrap_or(ExprKind::Error))
    }

    /// An expression that is part of what a node means.
    pub(super) fn made(&mut self, node: u32, ty: TypeId, kind: ExprKind) -> ExprId {
        self.module.exprs.push(Expr { span: self.span(node), ty, kind });
        ExprId::new(self.module.exprs.len() - 1)
    }

    fn evidence(&mut self, node: u32, context: u32) -> Option<Vec<Evidence>> {
        let predicates = self.predicates(context);
        self.prove_at(&predicates, node)
    }

    /// Whether a node takes or is given dictionaries, so that it cannot merge with its parent.
    pub(super) fn stands_alone(&self, node: u32) -> bool {
        [ASSUMED, OPENED].into_iter().any(|reason| self.log.contains_key(&(node, reason)))
    }

    fn name_use(&mut self, node: u32) -> Option<ExprKind> {
        let (image, referent) = (self.image, self.referent(node)?);
        let (kind, group) = if referent & GLOBAL == 0 {
            let owner = image.places[referent].owner;
            let group = image.nodes[owner].is(Tag::Rec).then_some(owner);
            (ExprKind::Local(self.binder(referent), self.type_arguments(node)), group)
        } else {
            let definition = &image.definitions[referent & !GLOBAL];
            let group = (definition.unit == self.linked.id.0
                && definition.group == image.definition_of(node).group)
                .then_some(definition.first);
            (ExprKind::Global(self.global(referent), self.type_arguments(node)), group)
        };
        // From inside its own group, a name is passed the group's dictionaries unchanged.
        let context = match group {
            Some(group) if image.facts[node].scheme == 0 => image.facts[group].shape,
            _ => self.logged(node, NEEDED).pop().unwrap_or(0),
        };
        let mut evidence = self.evidence(node, context)?;
        let kind = match kind {
            ExprKind::Global(global, _)
                if !evidence.is_empty() && self.links.methods.contains_key(&global) =>
            {
                let (class, index) = self.links.methods[&global];
                ExprKind::Method(evidence.remove(0), class, index)
            }
            kind => kind,
        };
        Some(if evidence.is_empty() {
            kind
        } else {
            ExprKind::Supply(self.push_expr(node, Some(kind)), evidence)
        })
    }

    /// What a node is in Core, unless it did not check.
    fn expr_kind(&mut self, node: u32) -> Option<ExprKind> {
        let image = self.image;
        let [first, second, third] = image.nodes[node].children;
        let payload = self.packed(node).payload;
        Some(match self.tag(node) {
            Tag::Integer => ExprKind::Literal(Literal::Int(IntType::Int, payload.into())),
            Tag::Constant => ExprKind::Literal(self.constant(node).clone()),
            Tag::Primitive => ExprKind::Primitive(Primitive::ALL[payload as usize]),
            Tag::Variable => self.name_use(node)?,
            Tag::Lambda => {
                self.matches.push(node);
                ExprKind::Lambda(
                    self.evaluation(node),
                    self.whole_pattern(first),
                    self.expr(second),
                )
            }
            Tag::Apply => self.call(node)?,
            Tag::Let | Tag::Var | Tag::Rec | Tag::Sequence => self.block(node),
            Tag::If => ExprKind::If(self.expr(first), self.expr(second), self.expr(third)),
            Tag::Construct => {
                let mut fields: Vec<Operand> =
                    image.chain(first, 1).map(|link| self.operand(link, 0)).collect();
                for evidence in self.evidence(node, self.logged(node, NEEDED).pop().unwrap_or(0))? {
                    let value = self.push_expr(node, Some(ExprKind::Dictionary(evidence)));
                    fields.push(Operand { evaluation: Evaluation::Eager, value });
                }
                match self.member(node)? {
                    Member::Constructor(constructor) => ExprKind::Construct(constructor, fields),
                    Member::Tag => self.tagged(node, fields.pop()),
                    _ => ExprKind::Tuple(fields),
                }
            }
            Tag::Array => {
                ExprKind::Array(image.chain(first, 1).map(|link| self.expr(link + 1)).collect())
            }
            Tag::Record => self.record(node)?,
            Tag::Field => {
                let record = self.expr(first);
                let Member::Field(constructor, index) = self.member(node)? else { return None };
                ExprKind::Field(record, constructor, index)
            }
            Tag::Assign => match (self.place(first), self.expr(second)) {
                (Some(ExprKind::ReferToLocal(binder)), value) => ExprKind::SetLocal(binder, value),
                (Some(ExprKind::ReferToField(record, constructor, index)), value) => {
                    ExprKind::SetField(record, constructor, index, value)
                }
                _ => return None,
            },
            Tag::Reference => self.place(first)?,
            Tag::Match => {
                self.matches.extend((payload == 0).then_some(node));
                ExprKind::Match(self.expr(first), self.arms(second))
            }
            Tag::Try => {
                self.matches.push(node);
                ExprKind::Try(self.expr(first), self.arms(second))
            }
            Tag::Implicit => {
                ExprKind::Lambda(Evaluation::Eager, self.whole_pattern(first), self.expr(second))
            }
            Tag::Conforms => ExprKind::Tuple(Vec::new()),
            Tag::Identify => {
                let (identity, body) = (self.expr(first), self.expr(second));
                let member = self.links.members[&image.heap.list(self.referent(node)?)[0]];
                let Member::Constructor(exception) = member else { return None };
                if self.links.constructor(exception).owner.is_some() {
                    self.report(
                        node,
                        Problem::Rejected("only an exception has an identity".into()),
                    );
                }
                ExprKind::Identify(exception, identity, body)
            }
            Tag::Finally => ExprKind::Finally(self.expr(first), self.expr(second)),
            Tag::Loop => ExprKind::Loop(self.expr(first)),
            Tag::Labelled => ExprKind::Labelled(self.binder(first), self.expr(second)),
            Tag::Exit => {
                let value = self.expr(first);
                ExprKind::Exit(self.binder(self.referent(node)?), value)
            }
            Tag::Delay => ExprKind::Delay(self.expr(first)),
            tag @ (Tag::Reject | Tag::Unsupported) => {
                let message = match self.constant(node) {
                    Literal::String(bytes) => String::from_utf8_lossy(bytes).into_owned(),
                    other => format!("{other:?}"),
                };
                self.report(
                    node,
                    if tag == Tag::Reject {
                        Problem::Rejected(message)
                    } else {
                        Problem::Unsupported(message)
                    },
                );
                return None;
            }
            _ => return None,
        })
    }

    /// A tag is its hash, alone or paired with its argument.
    fn tagged(&mut self, node: u32, argument: Option<Operand>) -> ExprKind {
        let hash = Case::hash(&self.tag_choice(node).0.name);
        let hash = ExprKind::Literal(Literal::Int(IntType::Int, hash.into()));
        let Some(argument) = argument else { return hash };
        let ty = self.ty(INT);
        let value = self.made(node, ty, hash);
        ExprKind::Tuple(vec![Operand { evaluation: Evaluation::Eager, value }, argument])
    }

    fn referent(&self, node: u32) -> Option<u32> {
        Some(self.image.places[node].referent).filter(|&referent| referent < FIRST_FAULT)
    }

    /// A node's child, evaluated as the node is marked.
    pub(super) fn operand(&mut self, node: u32, slot: usize) -> Operand {
        Operand {
            evaluation: self.evaluation(node),
            value: self.expr(self.image.nodes[node].children[slot]),
        }
    }

    fn block(&mut self, mut node: u32) -> ExprKind {
        let mut statements = Vec::new();
        loop {
            let [first, second, third] = self.image.nodes[node].children;
            let (statement, rest) = match self.tag(node) {
                _ if !statements.is_empty() && self.stands_alone(node) => {
                    return ExprKind::Block(statements, self.expr(node));
                }
                tag @ (Tag::Let | Tag::Var) => {
                    self.matches.extend((tag == Tag::Let).then_some(node));
                    (Statement::Let(self.whole_pattern(first), self.operand(node, 1)), third)
                }
                Tag::Rec => (
                    Statement::Rec(
                        self.image.chain(first, 2).map(|link| self.binding(link)).collect(),
                    ),
                    second,
                ),
                Tag::Sequence => (Statement::Do(self.expr(first)), second),
                _ => return ExprKind::Block(statements, self.expr(node)),
            };
            statements.push(statement);
            node = rest;
        }
    }

    fn binding(&mut self, link: u32) -> Binding {
        let binder = link + 1;
        let first = self.image.places[binder].referent;
        if first != binder {
            self.report_duplicate(Namespace::Value, self.name(binder), first, binder);
        }
        let inferred = self.image.facts[self.image.places[link].owner].shape;
        let (binder, value) = (
            self.binder(binder),
            self.bound_value(self.image.nodes[link].children[1], inferred, 0),
        );
        Binding { binder, operand: Operand { evaluation: self.evaluation(link), value } }
    }

    fn arms(&mut self, first: u32) -> Vec<Arm> {
        let image = self.image;
        let scope = self.givens.len();
        let arms = image.chain(first, 2).map(|arm| {
            self.givens.truncate(scope);
            let [pattern, body, _] = image.nodes[arm].children;
            let pattern = self.whole_pattern(pattern);
            match image.nodes[body] {
                ref guard if guard.is(Tag::Guard) => Arm {
                    pattern,
                    guard: Some(self.expr(guard.children[0])),
                    body: self.expr(guard.children[1]),
                },
                _ => Arm { pattern, guard: None, body: self.expr(body) },
            }
        });
        arms.collect()
    }

    /// A reference to a place, which must be mutable.
    fn place(&mut self, place: u32) -> Option<ExprKind> {
        let read = self.expr(place);
        let (namespace, name) = match self.module[read].kind {
            ExprKind::Local(binder, _) if self.module[binder].mutable => {
                return Some(ExprKind::ReferToLocal(binder));
            }
            ExprKind::Field(record, constructor, index) => {
                let field = &self.links.constructor(constructor).packed.fields[index as usize];
                if field.mutable {
                    return Some(ExprKind::ReferToField(record, constructor, index));
                }
                (Namespace::Field, field.name.clone()?.name)
            }
            ExprKind::Error => return None,
            _ => (Namespace::Value, self.name(place).clone()),
        };
        self.report(self.image.nodes[place].parent, Problem::Immutable { namespace, name });
        None
    }

    fn record(&mut self, node: u32) -> Option<ExprKind> {
        let [base, first, _] = self.image.nodes[node].children;
        let base = (base != NONE).then(|| self.expr(base));
        let (constructor, fields) =
            self.by_position(node, first, |reader, link| reader.operand(link, 0))?;
        if let Some(base) = base {
            return Some(ExprKind::Update(base, constructor, fields));
        }
        let declared = self.links.constructor(constructor).packed.fields.iter().enumerate();
        let missing = declared.filter(|&(index, _)| fields[index].is_none()).map(
            |(index, field)| match &field.name {
                Some(ident) => ident.name.clone(),
                None => Name::from(index.to_string().as_str()),
            },
        );
        let missing: Vec<Name> = missing.collect();
        if !missing.is_empty() {
            self.report(node, Problem::MissingFields(missing));
        }
        Some(ExprKind::Construct(constructor, fields.into_iter().collect::<Option<_>>()?))
    }

    /// Puts the named fields of a record or a record pattern in their constructor's order.
    pub(super) fn by_position<T>(
        &mut self,
        node: u32,
        first: u32,
        mut read: impl FnMut(&mut Self, u32) -> T,
    ) -> Option<(Global<ConstructorId>, Vec<Option<T>>)> {
        let given: Vec<(u32, T)> =
            self.image.chain(first, 1).map(|link| (link, read(self, link))).collect();
        let Member::Constructor(constructor) = self.member(node)? else { return None };
        let declared = &self.links.constructor(constructor).packed.fields;
        let mut fields: Vec<Option<(u32, T)>> = declared.iter().map(|_| None).collect();
        for (link, value) in given {
            let Member::Field(owner, index) = self.member(link)? else { return None };
            let name =
                &self.links.constructor(owner).packed.fields[index as usize].name.as_ref()?.name;
            if owner != constructor {
                self.report(
                    link,
                    Problem::Unbound {
                        namespace: Namespace::Field,
                        name: name.clone(),
                        suggestion: None,
                    },
                );
                return None;
            }
            if let Some((earlier, _)) = fields[index as usize].replace((link, value)) {
                self.report_duplicate(Namespace::Field, name, earlier, link);
            }
        }
        Some((constructor, fields.into_iter().map(|field| Some(field?.1)).collect()))
    }

    pub(super) fn report_duplicate(
        &mut self,
        namespace: Namespace,
        name: &Name,
        first: u32,
        again: u32,
    ) {
        self.report(
            again,
            Problem::Duplicate { namespace, name: name.clone(), first: self.span(first) },
        );
    }
}
