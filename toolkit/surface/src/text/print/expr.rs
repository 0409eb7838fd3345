//! Expressions, statements and patterns.

use super::list::{List, each, form, word};
use super::{NEVER, Printer, VARIABLE};
use crate::text::sexp::{Kind, Sexp};
use crate::{
    Argument, Arm, Expr, ExprKind, FieldRef, Literal, Parameter, Pattern, PatternKind, Place,
    Statement,
};

impl Printer {
    pub(super) fn expr(self, expr: &Expr) -> Sexp {
        let at = |sexp: Sexp| self.at(expr.span, sexp);
        let list = match &expr.kind {
            ExprKind::Literal(value) => return at(literal(value)),
            ExprKind::Variable(path) => return at(self.path(path, VARIABLE)),
            ExprKind::Primitive(primitive) => return at(word(&format!("%{}", primitive.name()))),
            ExprKind::Construct(constructors, fields) => {
                return at(self.construct(constructors, self.exprs(fields)));
            }
            ExprKind::Lambda(parameters, body) => {
                form("fn").with(self.parameters(parameters)).all(self.body(body))
            }
            ExprKind::Apply(function, arguments) => self.call(function, arguments),
            ExprKind::Block(statements, result) => form("do").all(self.block(statements, result)),
            ExprKind::If(condition, then, otherwise) => {
                self.operands(form("if"), &[condition, then, otherwise])
            }
            ExprKind::Tuple(items) if items.is_empty() => List::default(),
            ExprKind::Tuple(items) => form("tuple").all(self.exprs(items)),
            ExprKind::Array(items) => form("array").all(self.exprs(items)),
            ExprKind::Record { constructors, base, fields } => form("record")
                .with(self.paths(constructors).or_only())
                .option(":base", base.as_ref().map(|base| self.expr(base)))
                .all(each(fields, |it| List::of(self.ident(&it.0, NEVER)).with(self.expr(&it.1)))),
            ExprKind::Tag(tag, argument) => form("tag")
                .with(self.ident(tag, NEVER))
                .all(argument.iter().map(|it| self.expr(it))),
            ExprKind::Abstract(variable, body) => form("abstract")
                .all(self.type_variables(std::slice::from_ref(variable)))
                .all(self.body(body)),
            ExprKind::Field(record, field) => self.field(record, field),
            ExprKind::Assign(place, value) => {
                self.operands(form("set").with(self.place(place)), &[value])
            }
            ExprKind::Reference(place) => form("reference").with(self.place(place)),
            ExprKind::Match { scrutinee, arms, quiet } => {
                self.arms(form("match").flag(":quiet", *quiet), scrutinee, arms)
            }
            ExprKind::Try(body, arms) => self.arms(form("try"), body, arms),
            ExprKind::Finally(body, cleanup) => self.operands(form("finally"), &[body, cleanup]),
            ExprKind::Loop(body) => form("loop").all(self.body(body)),
            ExprKind::Labelled(label, body) => {
                form("labelled").with(self.ident(label, NEVER)).all(self.body(body))
            }
            ExprKind::Exit(label, value) => {
                self.operands(form("exit").with(self.ident(label, NEVER)), &[value])
            }
            ExprKind::Delay(body) => form("delay").all(self.body(body)),
            ExprKind::Annotate { value, unknowns, ty } => {
                let head = form("the").list_option(":unknowns", self.type_variables(unknowns));
                self.operands(head.with(self.ty(ty)), &[value])
            }
            ExprKind::Choose { head, then, otherwise } => {
                self.operands(form("choose").with(self.path(head, NEVER)), &[then, otherwise])
            }
            ExprKind::Rigid(variables, body) => {
                self.operands(form("rigid").with(self.type_variables(variables)), &[body])
            }
            ExprKind::Implicit(parameter, body) => {
                self.operands(form("implicit").with(self.ident(parameter, VARIABLE)), &[body])
            }
            ExprKind::Like { model, replacing, value } => {
                let replacing = each(replacing, |it| {
                    let head = List::of(self.path(&it.name, NEVER));
                    List::of(head.all(self.type_variables(&it.parameters)).or_only())
                        .with(self.ty(&it.ty))
                });
                self.operands(form("like").list_option(":replacing", replacing), &[model, value])
            }
            ExprKind::Conforms(model, value) => self.operands(form("conforms"), &[model, value]),
            ExprKind::LocalException { constructor, identity, body } => {
                let head = form("with-exception").with(self.constructor(constructor).or_only());
                self.operands(head, &[identity, body])
            }
            ExprKind::Reject { message, unsupported } => form("reject")
                .flag(":unsupported", *unsupported)
                .with(Kind::Literal(Literal::String(message.clone().into()))),
            ExprKind::Error => form("error"),
        };
        at(list.into())
    }

    fn exprs(self, exprs: &[Expr]) -> List {
        each(exprs, |expr| self.expr(expr))
    }

    fn operands(self, head: List, operands: &[&Expr]) -> List {
        head.all(each(operands, |operand| self.expr(operand)))
    }

    /// The end of a form, where a block can do without its `do`.
    pub(super) fn body(self, body: &Expr) -> List {
        match &body.kind {
            ExprKind::Block(statements, result) if !self.spans && !statements.is_empty() => {
                self.block(statements, result)
            }
            _ => List::of(self.expr(body)),
        }
    }

    fn block(self, statements: &[Statement], result: &Expr) -> List {
        each(statements, |statement| self.statement(statement)).with(self.expr(result))
    }

    fn statement(self, statement: &Statement) -> Sexp {
        let list = match statement {
            Statement::Let { evaluation, pattern, value } => {
                let head = form("let").evaluation(*evaluation).with(self.pattern(pattern));
                head.all(self.body(value))
            }
            Statement::Var(name, value) => {
                form("var").with(self.ident(name, VARIABLE)).all(self.body(value))
            }
            Statement::Rec(definitions) => form("rec").all(self.definitions(definitions)),
            Statement::Do(expr) => return self.expr(expr),
        };
        list.into()
    }

    pub(super) fn parameters(self, parameters: &[Parameter]) -> List {
        each(parameters, |Parameter { label, evaluation, pattern }| {
            let options = List::default().label(label).evaluation(*evaluation);
            options.with(self.pattern(pattern)).or_only()
        })
    }

    fn call(self, function: &Expr, arguments: &[Argument]) -> List {
        // A constructor at the head of the list would take the arguments for its fields.
        let head = match function.kind {
            ExprKind::Construct(..) => form("call"),
            _ => List::default(),
        };
        head.with(self.expr(function)).all(each(arguments, |argument| {
            let options = List::default().label(&argument.label).evaluation(argument.evaluation);
            options.with(self.expr(&argument.value)).or_only()
        }))
    }

    fn field(self, record: &Expr, field: &FieldRef) -> List {
        let head = form("get").with(self.expr(record)).with(self.ident(&field.name, NEVER));
        head.all(self.paths(&field.constructors))
    }

    fn place(self, place: &Place) -> Sexp {
        match place {
            Place::Variable(name) => self.ident(name, VARIABLE),
            Place::Field(record, field) => self.field(record, field).into(),
        }
    }

    fn arms(self, head: List, subject: &Expr, arms: &[Arm]) -> List {
        head.with(self.expr(subject)).all(each(arms, |arm| {
            List::of(self.pattern(&arm.pattern))
                .option(":when", arm.guard.as_ref().map(|guard| self.expr(guard)))
                .all(self.body(&arm.body))
        }))
    }

    pub(in crate::text) fn pattern(self, pattern: &Pattern) -> Sexp {
        let at = |sexp: Sexp| self.at(pattern.span, sexp);
        let patterns = |items| each(items, |item| self.pattern(item));
        let list = match &pattern.kind {
            PatternKind::Wildcard => return at(word("_")),
            PatternKind::Bind(name) => return at(self.ident(name, VARIABLE)),
            PatternKind::Literal(value) => return at(literal(value)),
            PatternKind::Construct(constructors, fields) => {
                return at(self.construct(constructors, patterns(fields)));
            }
            PatternKind::Range(first, last) => form("range").all([first, last].map(literal)),
            PatternKind::Tuple(items) if items.is_empty() => List::default(),
            PatternKind::Tuple(items) => form("tuple").all(patterns(items)),
            PatternKind::Array(items) => form("array").all(patterns(items)),
            PatternKind::Record(constructors, fields) => {
                form("record").with(self.paths(constructors).or_only()).all(each(fields, |it| {
                    List::of(self.ident(&it.0, NEVER)).with(self.pattern(&it.1))
                }))
            }
            PatternKind::Tag(tag, argument) => form("tag")
                .with(self.ident(tag, NEVER))
                .all(argument.iter().map(|it| self.pattern(it))),
            PatternKind::Or(first, second) => {
                form("or").with(self.pattern(first)).with(self.pattern(second))
            }
            PatternKind::As(inner, name) => {
                form("as").with(self.pattern(inner)).with(self.ident(name, VARIABLE))
            }
            PatternKind::Annotate(inner, ty) => {
                form("the").with(self.ty(ty)).with(self.pattern(inner))
            }
            PatternKind::Error => form("error"),
        };
        at(list.into())
    }
}

fn literal(literal: &Literal) -> Sexp {
    Kind::Literal(literal.clone()).into()
}
