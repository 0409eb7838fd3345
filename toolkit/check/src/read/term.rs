//! Reads expressions, turning the solver's choices into terms.

use frontdoor_core::typed::{
    Arm, Binding, ConstructorId, Expr, ExprId, ExprKind, Global, Operand, Statement,
};
use frontdoor_surface::packed::Tag;
use frontdoor_surface::{IntType, Literal, Name, Namespace, Primitive, Problem};

use super::Reader;
use crate::layout::*;
use crate::link::Member;

impl Reader<'_> {
    pub(super) fn expr(&mut self, node: u32) -> ExprId {
        let [first, second, _] = self.image.nodes[node].children;
        match self.tag(node) {
            Tag::Annotate => self.expr(first),
            Tag::Choose => {
                self.expr(if self.image.facts[node].mark == TAKEN { first } else { second })
            }
            _ => {
                let kind = self.expr_kind(node).unwrap_or_else(|| {
                    self.is_broken = true;
                    ExprKind::Error
                });
                let ty = self.ty(self.image.facts[node].ty);
                self.module.exprs.push(Expr { span: self.span(node), ty, kind });
                ExprId::new(self.module.exprs.len() - 1)
            }
        }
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
            Tag::Variable => match self.referent(node)? {
                global if global & GLOBAL != 0 => {
                    ExprKind::Global(self.global(global), self.type_arguments(node))
                }
                binder => ExprKind::Local(self.binder(binder), self.type_arguments(node)),
            },
            Tag::Lambda => {
                self.matches.push(node);
                ExprKind::Lambda(
                    self.evaluation(node),
                    self.whole_pattern(first),
                    self.expr(second),
                )
            }
            Tag::Apply => {
                let calls: Vec<u32> =
                    (node..).take_while(|&call| image.nodes[call].is(Tag::Apply)).collect();
                let function = self.expr(node + calls.len() as u32);
                ExprKind::Apply(
                    function,
                    calls.into_iter().rev().map(|call| self.operand(call, 1)).collect(),
                )
            }
            Tag::Let | Tag::Var | Tag::Rec | Tag::Sequence => self.block(node),
            Tag::If => ExprKind::If(self.expr(first), self.expr(second), self.expr(third)),
            Tag::Construct => {
                let fields = image.chain(first, 1).map(|link| self.operand(link, 0)).collect();
                match self.member(node)? {
                    Member::Constructor(constructor) => ExprKind::Construct(constructor, fields),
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
            Tag::Assign => self.assign(first, second)?,
            Tag::Match => {
                self.matches.extend((payload == 0).then_some(node));
                ExprKind::Match(self.expr(first), self.arms(second))
            }
            Tag::Try => {
                self.matches.push(node);
                ExprKind::Try(self.expr(first), self.arms(second))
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

    fn referent(&self, node: u32) -> Option<u32> {
        Some(self.image.places[node].referent).filter(|&referent| referent < FIRST_FAULT)
    }

    /// A node's child, evaluated as the node is marked.
    fn operand(&mut self, node: u32, slot: usize) -> Operand {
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
        Binding { binder: self.binder(binder), operand: self.operand(link, 1) }
    }

    fn arms(&mut self, first: u32) -> Vec<Arm> {
        let image = self.image;
        let arms = image.chain(first, 2).map(|arm| {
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

    fn assign(&mut self, place: u32, value: u32) -> Option<ExprKind> {
        let (read, value) = (self.expr(place), self.expr(value));
        let (namespace, name) = match self.module[read].kind {
            ExprKind::Local(binder, _) if self.module[binder].mutable => {
                return Some(ExprKind::SetLocal(binder, value));
            }
            ExprKind::Field(record, constructor, index) => {
                let field = &self.links.constructor(constructor).packed.fields[index as usize];
                if field.mutable {
                    return Some(ExprKind::SetField(record, constructor, index, value));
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
