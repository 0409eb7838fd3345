//! The direct parts of each node, for passes that treat most nodes alike.

use super::{Expr, ExprKind, Pat, PatKind, Stmt};

/// Defines a traversal once for shared and for exclusive references.
macro_rules! traversals {
    ($children:ident, $patterns:ident, $parts:ident, $iter:ident $(, $mut:tt)?) => {
        impl Expr {
            /// Visits the expressions directly inside it, a closure's body included, as written.
            pub(crate) fn $children<'a>(&'a $($mut)? self, mut visit: impl FnMut(&'a $($mut)? Expr)) {
                match & $($mut)? self.kind {
                    ExprKind::Local(_)
                    | ExprKind::Static(_)
                    | ExprKind::Literal(_)
                    | ExprKind::Const(..)
                    | ExprKind::ConstParam(_)
                    | ExprKind::Function
                    | ExprKind::Continue(_)
                    | ExprKind::Error => {}
                    ExprKind::Field(inner, _)
                    | ExprKind::Deref(inner)
                    | ExprKind::Repeat(inner)
                    | ExprKind::Borrow { place: inner, .. }
                    | ExprKind::Unary(_, inner)
                    | ExprKind::Cast(inner)
                    | ExprKind::Coerce(_, inner)
                    | ExprKind::Ascribe(inner, _)
                    | ExprKind::Let(_, inner)
                    | ExprKind::Loop(_, inner) => visit(inner),
                    ExprKind::Index(left, right)
                    | ExprKind::Binary(_, left, right)
                    | ExprKind::Assign(left, right)
                    | ExprKind::AssignOp(_, left, right) => {
                        visit(left);
                        visit(right);
                    }
                    ExprKind::Tuple(parts)
                    | ExprKind::Array(parts)
                    | ExprKind::Call { args: parts, .. } => parts.$iter().for_each(visit),
                    ExprKind::Construct { fields, base, .. } => {
                        fields.$iter().for_each(|(_, field)| visit(field));
                        base.$iter().for_each(|base| visit(base));
                    }
                    ExprKind::Closure(closure) => visit(& $($mut)? closure.body),
                    ExprKind::CallValue(callee, args) => {
                        visit(callee);
                        args.$iter().for_each(visit);
                    }
                    ExprKind::Block(block) => {
                        for stmt in & $($mut)? block.stmts {
                            match stmt {
                                Stmt::Let { init, otherwise, .. } => {
                                    init.$iter().chain(otherwise).for_each(&mut visit);
                                }
                                Stmt::Expr(expr) => visit(expr),
                            }
                        }
                        block.tail.$iter().for_each(|tail| visit(tail));
                    }
                    ExprKind::If(condition, then, otherwise) => {
                        [condition, then].into_iter().chain(otherwise).for_each(|it| visit(it));
                    }
                    ExprKind::Match(scrutinee, arms, _) => {
                        visit(scrutinee);
                        for arm in arms {
                            arm.guard.$iter().chain([& $($mut)? arm.body]).for_each(&mut visit);
                        }
                    }
                    ExprKind::Break(_, value) | ExprKind::Return(value) => {
                        value.$iter().for_each(|value| visit(value));
                    }
                }
            }

            /// Visits the patterns directly inside it.
            pub(crate) fn $patterns<'a>(&'a $($mut)? self, mut visit: impl FnMut(&'a $($mut)? Pat)) {
                match & $($mut)? self.kind {
                    ExprKind::Let(pat, _) => visit(pat),
                    ExprKind::Match(_, arms, _) => arms.$iter().for_each(|it| visit(& $($mut)? it.pat)),
                    ExprKind::Closure(it) => it.params.$iter().for_each(|it| visit(& $($mut)? it.pat)),
                    ExprKind::Block(block) => block.stmts.$iter().for_each(|stmt| {
                        if let Stmt::Let { pat, .. } = stmt {
                            visit(pat);
                        }
                    }),
                    _ => {}
                }
            }
        }

        impl Pat {
            /// Visits the patterns directly inside it.
            pub(crate) fn $parts<'a>(&'a $($mut)? self, mut visit: impl FnMut(&'a $($mut)? Pat)) {
                match & $($mut)? self.kind {
                    PatKind::Wild | PatKind::Literal(_) | PatKind::Range { .. } => {}
                    PatKind::Bind { sub, .. } => sub.$iter().for_each(|sub| visit(sub)),
                    PatKind::Deref(inner) => visit(inner),
                    PatKind::Tuple(parts) | PatKind::Variant(_, parts) | PatKind::Or(parts) => {
                        parts.$iter().for_each(visit);
                    }
                    PatKind::Slice { before, rest, after } => {
                        before.$iter().for_each(&mut visit);
                        rest.$iter().for_each(|rest| visit(rest));
                        after.$iter().for_each(visit);
                    }
                }
            }
        }
    };
}

traversals!(for_each_child, for_each_pattern, for_each_part, iter);
traversals!(for_each_child_mut, for_each_pattern_mut, for_each_part_mut, iter_mut, mut);
