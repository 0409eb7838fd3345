//! `do` blocks and list comprehensions.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{Arm, At, Definition, Expr, Ident, Pattern, Statement};

use super::matching::{Row, no_match};
use super::pattern::Matcher;
use super::{binder, quiet_match, variable};
use crate::entity::DEFAULT_FIXITY;
use crate::extension::Extension;
use crate::library::CORE;
use crate::lower::Lowerer;
use crate::syntax::{Field, Kind, Node, local_declarations};

/// A statement or a qualifier, lowered but not yet joined to those after it.
enum Clause {
    /// An action whose result is dropped, or a condition.
    Plain(Expr),
    /// `pattern <- source`.
    Draw(Pattern, Matcher, Expr),
    Let(Vec<Statement>),
}

impl Lowerer<'_> {
    pub(super) fn do_block(&mut self, node: Node) -> Expr {
        if node.child(Kind::DoModule).is_some() {
            self.unsupported(node.span(), "qualified `do` blocks");
            return node.at().error();
        }
        let mut clauses = self.scoped(|this| this.clauses(node));
        let last = match clauses.pop() {
            Some((_, Clause::Plain(last))) => last,
            other => {
                let at = other.map_or(node.at(), |(at, _)| at);
                self.error(Code::SYNTAX, at.0, "a `do` block must end with an expression");
                return at.error();
            }
        };
        clauses.into_iter().rfold(last, |rest, (at, clause)| match clause {
            Clause::Plain(action) => self.call(at, CORE, ">>", [action, rest]),
            Clause::Let(bindings) => at.block(bindings, rest),
            Clause::Draw(pattern, matcher, action) => {
                let continuation = self.continuation(at, matcher.row(vec![pattern], rest.into()));
                self.call(at, CORE, ">>=", [action, continuation])
            }
        })
    }

    /// The function that receives an action's result. It needs `MonadFail` only if it can fail.
    fn continuation(&mut self, at: At, row: Row) -> Expr {
        let otherwise = if row.can_fail() {
            let message = self.string(at, "Pattern match failure in do expression");
            self.call(at, CORE, "fail", [message])
        } else {
            no_match(at)
        };
        self.function_of(at, row, otherwise)
    }

    pub(super) fn comprehension(&mut self, node: Node) -> Expr {
        let at = node.at();
        let branches: Vec<_> = node.fields(Field::Qualifiers).collect();
        let (clauses, item) = self.scoped(|this| {
            let clauses = match branches[..] {
                [only] => this.clauses(only),
                _ => vec![(at, this.zipped(at, &branches))],
            };
            (clauses, this.child(node, Field::Expression))
        });
        self.generate(at, clauses, item)
    }

    /// Each generator is a loop that is told what follows its output, so no list is appended.
    fn generate(&mut self, at: At, clauses: Vec<(At, Clause)>, item: Expr) -> Expr {
        let mut rest = at.construct(self.nil(at), []);
        let mut layers = Vec::with_capacity(clauses.len());
        for (at, clause) in clauses {
            let names = matches!(clause, Clause::Draw(..))
                .then(|| (self.fresh(at, "generate"), self.fresh(at, "others")));
            let after = rest.clone();
            if let Some((function, others)) = &names {
                rest = at.apply(variable(function), [variable(others)]);
            }
            layers.push((at, clause, names, after));
        }
        let innermost = at.construct(self.cons(at), [item, rest]);
        layers.into_iter().rfold(innermost, |inner, (at, clause, names, after)| {
            match (clause, names) {
                (Clause::Plain(condition), _) => at.if_(condition, inner, after),
                (Clause::Let(bindings), _) => at.block(bindings, inner),
                (Clause::Draw(pattern, matcher, source), Some(names)) => self.generator(
                    at,
                    names,
                    matcher.row(vec![pattern], inner.into()),
                    source,
                    after,
                ),
                (Clause::Draw(..), None) => unreachable!("every generator has been named"),
            }
        })
    }

    fn generator(
        &mut self,
        at: At,
        (function, others): (Ident, Ident),
        row: Row,
        source: Expr,
        after: Expr,
    ) -> Expr {
        let (items, item) = (self.fresh(at, "items"), self.fresh(at, "item"));
        let skip = at.apply(variable(&function), [variable(&others)]);
        let skip = if row.can_fail() { skip } else { no_match(at) };
        let step = self.match_value(at, variable(&item), vec![row], skip);
        let arms = [
            Arm::new(at.constructor_pattern(self.cons(at), [binder(&item), binder(&others)]), step),
            Arm::new(at.wildcard(), after),
        ];
        let value = at.lambda([binder(&items)], quiet_match(at, variable(&items), arms));
        let start = at.apply(variable(&function), [source]);
        // It is used at one type, so it need not be passed any instance.
        let definition = Definition { restricted: true, ..Definition::new(function, value) };
        at.block([Statement::Rec(vec![definition])], start)
    }

    /// The branches of a parallel comprehension, as one generator of all their variables.
    fn zipped(&mut self, at: At, branches: &[Node]) -> Clause {
        self.require(Extension::ParallelListComp, at.0, "a parallel comprehension");
        let (mut all, mut zipped) = (Vec::new(), None);
        for &branch in branches.iter().rev() {
            let (clauses, names) = self.scoped(|this| {
                let clauses = this.clauses(branch);
                let mut names: Vec<_> =
                    branch.children().flat_map(|it| this.qualifier_names(it)).collect();
                names.sort_by(|left, right| left.name.cmp(&right.name));
                names.dedup_by(|left, right| left.name == right.name);
                let bound = names.iter().filter_map(|it| this.local(&it.name.text).cloned());
                (clauses, Vec::from_iter(bound.map(|name| at.ident(name))))
            });
            let item = names.iter().fold(at.unit(), |rest, name| at.tuple([variable(name), rest]));
            let pattern = names
                .iter()
                .fold(at.wildcard(), |rest, name| at.tuple_pattern([binder(name), rest]));
            let list = self.generate(at, clauses, item);
            zipped = Some(match zipped {
                None => (pattern, list),
                Some((patterns, lists)) => (
                    at.tuple_pattern([pattern, patterns]),
                    self.call(at, CORE, "zipList", [list, lists]),
                ),
            });
            all.extend(names);
        }
        self.check_distinct(&all);
        all.into_iter().for_each(|it| self.bind_as(it.name, DEFAULT_FIXITY));
        let (pattern, list) = zipped.unwrap_or_else(|| (at.wildcard(), at.error()));
        Clause::Draw(pattern, Matcher::default(), list)
    }

    fn qualifier_names(&self, qualifier: Node) -> Vec<Ident> {
        let declarations = qualifier.field(Field::Binds).into_iter().flat_map(local_declarations);
        let drawn = qualifier.field(Field::Pattern).map(|pattern| self.pattern_names(pattern));
        declarations.map(|it| self.bound_names(it)).chain(drawn).flatten().collect()
    }

    /// Lowers a node's children in order, and leaves their variables in scope.
    fn clauses(&mut self, parent: Node) -> Vec<(At, Clause)> {
        parent.children().map(|node| (node.at(), self.clause(node))).collect()
    }

    fn clause(&mut self, node: Node) -> Clause {
        match node.kind() {
            Kind::Exp | Kind::Boolean => Clause::Plain(self.only_child(node)),
            Kind::Let => Clause::Let(self.local_bindings(node)),
            Kind::Bind | Kind::Generator => {
                let source = self.child(node, Field::Expression);
                let (pattern, matcher) = self.whole_pattern(node.required(Field::Pattern));
                Clause::Draw(pattern, matcher, source)
            }
            _ => {
                self.misplaced(node, "a statement");
                Clause::Plain(node.at().error())
            }
        }
    }
}
