//! Blocks, whose items are in scope throughout and whose variables are from their `let` on.

use super::Resolver;
use super::lexical::{Rib, TargetKind};
use super::macros::TextualId;
use crate::hir::{self, DefId};
use crate::syntax::ast::{Expr, ExprKind, ItemKind, Let, Name, Stmt};

/// A statement that is left when a block's macros have been expanded and its items collected.
enum Step {
    Let(Box<Let>),
    Expr { expr: Expr, semicolon: bool },
    Macro(DefId),
}

/// Each with the last macro before it.
type Steps = Vec<(Step, Option<TextualId>)>;

impl Resolver<'_> {
    pub(super) fn block(&mut self, label: Option<Name>, stmts: Vec<Stmt>) -> hir::Block {
        let (position, ribs, variables) =
            (self.position, self.ribs.len(), self.body.variables.count());
        let mut steps = Steps::new();
        self.flatten(stmts, ribs, &mut steps);
        let items = if self.ribs.len() > ribs { self.settle() } else { Vec::new() };
        if self.ribs.len() > ribs {
            let traits = self.traits_in(self.position.scope);
            self.body.traits.extend(traits);
        }
        let block = match label {
            Some(_) => self.with_target(label, TargetKind::Block, |it, id| hir::Block {
                label: Some(id),
                ..it.steps(steps)
            }),
            None => self.steps(steps),
        };
        self.items(items);
        self.body.variables.truncate(variables);
        self.ribs.truncate(ribs);
        self.position = position;
        block
    }

    /// The block gets a scope, on top of the `ribs` that are outside it, at its first item.
    fn flatten(&mut self, stmts: Vec<Stmt>, ribs: usize, steps: &mut Steps) {
        for stmt in stmts {
            let step = match stmt {
                Stmt::Let(declaration) => Step::Let(declaration),
                Stmt::Item(item) if matches!(item.kind, ItemKind::MacroRules(_)) => {
                    Step::Macro(self.define_macro(&item))
                }
                Stmt::Item(item) => {
                    if self.ribs.len() == ribs {
                        self.position.scope = self.scopes.add_block(self.position.scope);
                        self.ribs
                            .push(Rib::Block(self.position.scope, self.body.variables.count()));
                    }
                    self.collect_item(*item);
                    continue;
                }
                Stmt::Expr { expr: Expr { kind: ExprKind::Macro(call), .. }, semicolon } => {
                    let mut stmts = self.expand_stmts(&call);
                    if let Some(Stmt::Expr { semicolon: last, .. }) = stmts.last_mut() {
                        *last |= semicolon;
                    }
                    self.flatten(stmts, ribs, steps);
                    continue;
                }
                Stmt::Expr { expr, semicolon } => Step::Expr { expr, semicolon },
            };
            steps.push((step, self.position.macros));
        }
    }

    fn steps(&mut self, steps: Steps) -> hir::Block {
        let mut stmts = Vec::with_capacity(steps.len());
        for (step, macros) in steps {
            self.position.macros = macros;
            match step {
                Step::Let(declaration) => stmts.push(self.declaration(*declaration)),
                Step::Expr { expr, semicolon } => {
                    stmts.push(hir::Stmt::Expr { expr: self.expr(expr), semicolon })
                }
                Step::Macro(def) => {
                    _ = self.body.variables.at_macro.insert(def, self.body.variables.count())
                }
            }
        }
        let tail = match stmts.last() {
            Some(&hir::Stmt::Expr { expr, semicolon: false }) => stmts.pop().map(|_| expr),
            _ => None,
        };
        hir::Block { label: None, stmts, tail }
    }

    fn declaration(&mut self, Let { span, pat, ty, init, otherwise }: Let) -> hir::Stmt {
        let ty = ty.map(|it| self.ty(it));
        let (init, otherwise) = (init.map(|it| self.expr(it)), otherwise.map(|it| self.expr(it)));
        hir::Stmt::Let { span, pat: self.pattern(pat), ty, init, otherwise }
    }
}
