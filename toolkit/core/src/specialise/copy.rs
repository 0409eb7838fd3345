//! Copies code, with fresh variables, for the dictionaries that it is given.

use frontdoor_surface::Span;
use indexmap::IndexMap;

use super::dictionary::Dictionary;
use super::{Specialiser, choosable, choose};
use crate::tree::uncast;
use crate::typed::{BinderId, Binding, ConstructorId, ExprId, ExprKind, Global, Operand};
use crate::typed::{PatternId, PatternKind, Statement};

impl Specialiser<'_> {
    fn fresh(&mut self, binder: BinderId) -> BinderId {
        let original = &self.original()[binder];
        let copy = self.module().add_binder(original.name.clone(), original.mutable);
        self.renamed.insert(binder, copy);
        copy
    }

    fn is_transparent(&self, id: Global<ConstructorId>) -> bool {
        let constructor = &self.source[id];
        constructor.owner.is_some_and(|owner| self.source[id.module][owner].transparent)
            && matches!(&constructor.fields[..], [field] if !field.mutable)
    }

    /// Copies a value for some of the dictionaries that it takes. The others become parameters.
    pub(super) fn chosen(&mut self, mut value: ExprId, choice: &[Option<Dictionary>]) -> ExprId {
        let (mut choice, mut parameters, mut given) = (choice.iter(), Vec::new(), Vec::new());
        while let ExprKind::Abstract(binders, body) = &self.original()[value].kind {
            for &binder in binders {
                if let Some(Some(dictionary)) = choice.next() {
                    self.given.insert(binder, dictionary.clone());
                    given.push(binder);
                } else {
                    parameters.push(self.fresh(binder));
                }
            }
            value = *body;
        }
        let body = self.expr(value);
        for binder in given {
            self.given.remove(&binder);
        }
        self.module().add_function(&parameters, body)
    }

    fn expr(&mut self, expr: ExprId) -> ExprId {
        let expr = uncast(self.original(), expr);
        let copy = self.untyped(expr);
        self.keep_type(expr, copy);
        copy
    }

    fn untyped(&mut self, expr: ExprId) -> ExprId {
        let (span, kind) = (self.original()[expr].span, &self.original()[expr].kind);
        let mut kind = match *kind {
            ExprKind::Local(..)
            | ExprKind::Global(..)
            | ExprKind::Method(..)
            | ExprKind::Supply(..) => return self.supplied(span, expr, Vec::new()),
            ExprKind::Abstract(..) => return self.chosen(expr, &[]),
            ExprKind::Dictionary(ref evidence) => {
                let dictionary = self.resolve(evidence);
                return self.materialise(span, &dictionary);
            }
            ExprKind::Block(ref statements, result) => return self.block(span, statements, result),
            ExprKind::Construct(id, ref fields) if self.is_transparent(id) => {
                return self.expr(fields[0].value);
            }
            ExprKind::Field(object, id, _) if self.is_transparent(id) => return self.expr(object),
            ExprKind::Update(base, id, ref fields) if self.is_transparent(id) => {
                return self.expr(fields[0].map_or(base, |field| field.value));
            }
            _ => kind.clone(),
        };
        match &mut kind {
            ExprKind::Lambda(_, pattern, _) => *pattern = self.pattern(*pattern, true),
            ExprKind::Match(_, arms) | ExprKind::Try(_, arms) => {
                arms.iter_mut().for_each(|arm| arm.pattern = self.pattern(arm.pattern, true));
            }
            ExprKind::Labelled(label, _) => *label = self.fresh(*label),
            ExprKind::Exit(binder, _)
            | ExprKind::SetLocal(binder, _)
            | ExprKind::ReferToLocal(binder) => {
                *binder = self.renamed[binder];
            }
            _ => {}
        }
        kind.map_parts(|part| self.expr(part));
        match kind {
            ExprKind::Apply(head, operands) => self.module().add_call(span, head, operands),
            kind => self.module().add_expr(span, kind),
        }
    }

    /// Copies an expression that is applied to dictionaries.
    fn supplied(&mut self, span: Span, expr: ExprId, dictionaries: Vec<Dictionary>) -> ExprId {
        match self.original()[expr].kind {
            ExprKind::Supply(inner, ref evidence) => {
                let first = evidence.iter().map(|evidence| self.resolve(evidence));
                self.supplied(span, inner, first.chain(dictionaries).collect())
            }
            ExprKind::Global(id, _) => {
                self.substitute(span, expr).unwrap_or_else(|| self.global(span, id, dictionaries))
            }
            ExprKind::Local(binder, _) => self.local(span, binder, dictionaries),
            ExprKind::Method(ref evidence, class, index) => {
                self.method(span, self.resolve(evidence), (class, index), dictionaries)
            }
            _ => {
                let head = self.expr(expr);
                self.pass(span, head, &dictionaries)
            }
        }
    }

    fn local(&mut self, span: Span, binder: BinderId, all: Vec<Dictionary>) -> ExprId {
        let name = &self.original()[binder].name;
        let module = &mut self.out.modules[self.current.index()];
        let (copy, passed) = match self.overloaded.get_mut(&binder) {
            Some((takes, copies)) => {
                let (choice, passed) =
                    choose(all, *takes, copies.len(), |it| copies.contains_key(it));
                let add = || module.add_binder(name.clone(), false);
                (*copies.entry(choice).or_insert_with(add), passed)
            }
            None => (self.renamed[&binder], all),
        };
        let head = module.add_local(span, copy);
        self.pass(span, head, &passed)
    }

    fn operand(&mut self, operand: Operand) -> Operand {
        Operand { value: self.expr(operand.value), ..operand }
    }

    fn block(&mut self, span: Span, statements: &[Statement], result: ExprId) -> ExprId {
        let mut copies: Vec<_> = statements.iter().map(|it| self.statement(it)).collect();
        let result = self.expr(result);
        // Only now are all the uses of a local definition known.
        for (statement, copy) in statements.iter().zip(&mut copies).rev() {
            if let (Statement::Rec(group), Statement::Rec(copy)) = (statement, copy) {
                self.wanted_copies(group, copy);
            }
        }
        self.module().add_expr(span, ExprKind::Block(copies, result))
    }

    fn statement(&mut self, statement: &Statement) -> Statement {
        match *statement {
            Statement::Do(expr) => Statement::Do(self.expr(expr)),
            Statement::Let(pattern, operand) => {
                Statement::Let(self.pattern(pattern, true), self.operand(operand))
            }
            Statement::Rec(ref group) => {
                let mut plain = Vec::new();
                for &Binding { binder, operand } in group {
                    match choosable(self.original(), operand.value, operand.evaluation) {
                        0 => plain.push(Binding { binder: self.fresh(binder), operand }),
                        takes => drop(self.overloaded.insert(binder, (takes, IndexMap::new()))),
                    }
                }
                plain.iter_mut().for_each(|it| it.operand = self.operand(it.operand));
                Statement::Rec(plain)
            }
        }
    }

    /// Writes the copies of a group's overloaded members, each of which may want more.
    fn wanted_copies(&mut self, group: &[Binding], out: &mut Vec<Binding>) {
        let mut written = vec![0; group.len()];
        loop {
            let before = out.len();
            for (&Binding { binder, operand }, written) in group.iter().zip(&mut written) {
                while let Some((_, copies)) = self.overloaded.get(&binder)
                    && let Some((choice, &copy)) = copies.get_index(*written)
                {
                    let value = self.chosen(operand.value, &choice.clone());
                    out.push(Binding { binder: copy, operand: Operand { value, ..operand } });
                    *written += 1;
                }
            }
            if out.len() == before {
                break;
            }
        }
        for binding in group {
            self.overloaded.remove(&binding.binder);
        }
    }

    /// Copies a pattern. The second side of an or-pattern `binds` nothing new.
    fn pattern(&mut self, pattern: PatternId, binds: bool) -> PatternId {
        let original = &self.original()[pattern];
        let mut kind = original.kind.clone();
        if let PatternKind::Bind(binder) | PatternKind::As(_, binder) = &mut kind {
            *binder = if binds { self.fresh(*binder) } else { self.renamed[binder] };
        }
        if let PatternKind::Construct(id, parts) = &kind
            && self.is_transparent(*id)
        {
            return self.pattern(parts[0], binds);
        }
        kind.map_parts(|part, repeats| self.pattern(part, binds && !repeats));
        self.module().add_pattern(original.span, kind)
    }
}
