//! From the syntax tree to Surface, one construct at a time.

use std::sync::Arc;

use frontdoor_sdk::surface::{
    self, Alias, Arm, At, Constructor, DataType, Definition, Evaluation, Expr, Ident, Import,
    IntType, Item, ItemKind, Literal, Module, Path, Pattern, PatternKind, Primitive, Profile,
    Statement, Type,
};
use frontdoor_sdk::syntax::Tree;
use frontdoor_sdk::{Code, Diagnostic, Interface, Interfaces, Lowered, Request, literal};

use crate::wording::BUILTIN_TYPES;
use crate::{Field, IO, Kind, PRELUDE};

type Node<'t> = frontdoor_sdk::syntax::Node<'t, Kind>;

/// The interface of a file that could not be lowered. Its importers are not lowered either, since
/// every name that they took from it would be a false error.
struct Broken;

/// The interface of a user's file: what an entry needs to go on from its end.
struct Ending {
    /// Its imports, and then itself.
    imports: Vec<Import>,
    evaluation: Evaluation,
}

pub(crate) fn file(
    tree: &Tree<Kind>,
    requests: Vec<Request>,
    scope: Option<&str>,
    interfaces: &Interfaces,
) -> Lowered {
    let (source, root) = (tree.source(), tree.root());
    let (is_library, is_prelude) = (source.is_library, source.is_library && requests.is_empty());
    let mut lower = Lower { is_library, is_prelude, imports: vec![], errors: tree.errors() };
    let earlier = scope.and_then(|scope| interfaces.get(scope)?.downcast_ref::<Ending>());

    for Request { span, module, .. } in requests {
        if interfaces.contains_key(&module) {
            lower.imports.push(Import { span, module, open: true });
        } else if !root.has_error() {
            let error =
                Diagnostic::error(Code::UNBOUND, span, format!("unknown module `{module}`"));
            lower.errors.push(error.note(format!("there is no other file `{module}.toy` here")));
        }
    }
    // An entry sees what came before it, over the library and under its own imports.
    let library = lower.imports.iter().take_while(|it| it.span.start == it.span.end).count();
    let inherited = earlier
        .iter()
        .flat_map(|it| &it.imports)
        .filter(|it| ![PRELUDE, IO].contains(&&*it.module));
    lower.imports.splice(library..library, inherited.cloned());
    let is_broken = !lower.errors.is_empty() || interfaces.values().any(|it| it.is::<Broken>());
    let items = if is_broken { Vec::new() } else { lower.items(root) };

    let evaluation = root.child(Kind::Use).and_then(laziness);
    let evaluation = evaluation.or(earlier.map(|it| it.evaluation)).unwrap_or(Evaluation::Eager);
    // Nothing in toy is mutable, so every definition can be polymorphic.
    let profile = Profile { evaluation, value_restriction: false, ..Profile::default() };
    let itself = Import { span: source.span(0..0), module: source.module.clone(), open: true };
    let interface: Interface = match (is_broken, is_library) {
        (true, _) => Arc::new(Broken),
        (_, true) => Arc::new(()),
        _ => Arc::new(Ending { imports: [&lower.imports[..], &[itself]].concat(), evaluation }),
    };
    Lowered {
        module: Module { name: source.module.clone(), profile, imports: lower.imports, items },
        interface,
        diagnostics: lower.errors,
    }
}

struct Lower {
    is_library: bool,
    is_prelude: bool,
    imports: Vec<Import>,
    errors: Vec<Diagnostic>,
}

impl Lower {
    fn items(&mut self, file: Node) -> Vec<Item> {
        let mut items = if self.is_prelude { builtin_types(file.at()) } else { Vec::new() };
        for node in file.children() {
            items.push(node.at().item(match node.kind() {
                Kind::Data => ItemKind::Data(data(node)),
                Kind::Definition => ItemKind::Define(vec![self.definition(node)]),
                Kind::Do => ItemKind::Run(self.effect(node.required(Field::Body))),
                _ => continue,
            }));
        }
        items
    }

    fn definition(&mut self, node: Node) -> Definition {
        let mut body = self.child(node, Field::Body);
        if let Some(result) = node.field(Field::Type) {
            body = At(body.span).annotate(body, ty(result));
        }
        let value = node.at().lambda(self.patterns(node.fields(Field::Parameter)), body);
        let name = name(node.required(Field::Name));
        Definition { evaluation: laziness(node), ..Definition::new(name, value) }
    }

    fn expr(&mut self, node: Node) -> Expr {
        let at = node.at();
        match node.kind() {
            Kind::Name | Kind::Operator => at.variable(name(node)),
            Kind::CapitalisedName => at.construct(node.path(), []),
            Kind::Builtin => self.builtin(node),
            Kind::Call => {
                let function = node.required(Field::Function);
                let arguments = self.exprs(node.fields(Field::Argument));
                match function.kind() {
                    Kind::CapitalisedName => at.construct(function.path(), arguments),
                    _ => at.apply(self.expr(function), arguments),
                }
            }
            Kind::Binary => {
                let (left, right) = (self.child(node, Field::Left), self.child(node, Field::Right));
                let operator = node.required(Field::Operator);
                match operator.text() {
                    "&&" => at.and(left, right),
                    "||" => at.or(left, right),
                    "::" => at.construct(self.prelude(at, "Cons"), [left, right]),
                    _ => at.apply(operator.at().variable(operator.path()), [left, right]),
                }
            }
            Kind::Negation if !is_number(node.required(Field::Body)) => {
                at.primitive(Primitive::IntSub, [at.int(0), self.child(node, Field::Body)])
            }
            Kind::If => at.if_(
                self.child(node, Field::Condition),
                self.child(node, Field::Then),
                self.child(node, Field::Else),
            ),
            Kind::Case => {
                let scrutinee = self.child(node, Field::Body);
                at.match_(scrutinee, node.children_of(Kind::Arm).map(|arm| self.arm(arm)))
            }
            Kind::Function => {
                let parameters = self.patterns(node.fields(Field::Parameter));
                at.lambda(parameters, self.child(node, Field::Body))
            }
            Kind::Let | Kind::Sequence => {
                // A chain of these is one flat block, however long it is.
                let (mut statements, mut rest) = (Vec::new(), node);
                while let Kind::Let | Kind::Sequence = rest.kind() {
                    statements.push(self.statement(rest.required(Field::Left)));
                    rest = rest.required(Field::Right);
                }
                at.block(statements, self.expr(rest))
            }
            Kind::Tuple => group(self.exprs(node.children()), |items| at.tuple(items)),
            Kind::List => {
                let nil = at.construct(self.prelude(at, "Nil"), []);
                let items = self.exprs(node.children()).into_iter();
                items.rfold(nil, |rest, item| at.construct(self.prelude(at, "Cons"), [item, rest]))
            }
            _ => self.literal(node).map_or(at.error(), |literal| at.literal(literal)),
        }
    }

    fn statement(&mut self, node: Node) -> Statement {
        match node.kind() {
            Kind::Definition if node.has("lazy") || node.field(Field::Parameter).is_some() => {
                Statement::Rec(vec![self.definition(node)])
            }
            Kind::Definition => {
                let Definition { name, value, .. } = self.definition(node);
                Statement::let_(At(name.span).bind(name), value)
            }
            Kind::Destructuring => Statement::Let {
                evaluation: laziness(node),
                pattern: self.pattern(node.required(Field::Pattern)),
                value: self.child(node, Field::Body),
            },
            _ => Statement::Do(self.effect(node)),
        }
    }

    /// An expression whose value is dropped. It must be `()`, which catches a forgotten argument.
    fn effect(&mut self, node: Node) -> Expr {
        node.at().annotate(self.expr(node), node.at().tuple_type([]))
    }

    fn arm(&mut self, node: Node) -> Arm {
        Arm {
            pattern: self.pattern(node.required(Field::Pattern)),
            guard: node.field(Field::Condition).map(|guard| self.expr(guard)),
            body: self.child(node, Field::Body),
        }
    }

    /// `@int.add` is a primitive, and `@runtime.text.concat` comes from the runtime library.
    fn builtin(&mut self, node: Node) -> Expr {
        let (at, text) = (node.at(), &node.text()[1..]);
        match (Primitive::named(text), text.rsplit_once('.')) {
            (Some(primitive), _) if self.is_library => at.primitive(primitive, []),
            (None, Some((module, name))) if self.is_library => {
                if !self.imports.iter().any(|import| &*import.module == module) {
                    self.imports.push(Import { span: at.0, module: module.into(), open: false });
                }
                at.variable(at.qualified(module, name))
            }
            _ => {
                let error =
                    Diagnostic::error(Code::UNBOUND, at.0, format!("unknown name `@{text}`"));
                self.errors.push(error.note("only the prelude can use built-in operations"));
                at.error()
            }
        }
    }

    fn pattern(&mut self, node: Node) -> Pattern {
        let at = node.at();
        match node.kind() {
            Kind::Wildcard => at.wildcard(),
            Kind::Name => at.bind(node.ident()),
            Kind::CapitalisedName => at.constructor_pattern(node.path(), []),
            Kind::ConstructorPattern => {
                let fields = self.patterns(node.fields(Field::Argument));
                at.constructor_pattern(node.required(Field::Name).path(), fields)
            }
            Kind::ConsPattern => {
                at.constructor_pattern(self.prelude(at, "Cons"), self.patterns(node.children()))
            }
            Kind::TypedPattern => {
                let pattern = self.pattern(node.required(Field::Pattern));
                at.pattern(PatternKind::Annotate(pattern.into(), ty(node.required(Field::Type))))
            }
            Kind::TuplePattern => group(self.patterns(node.children()), |it| at.tuple_pattern(it)),
            Kind::ListPattern => {
                let nil = at.constructor_pattern(self.prelude(at, "Nil"), []);
                self.patterns(node.children()).into_iter().rfold(nil, |rest, item| {
                    at.constructor_pattern(self.prelude(at, "Cons"), [item, rest])
                })
            }
            _ => at.pattern(self.literal(node).map_or(PatternKind::Error, PatternKind::Literal)),
        }
    }

    /// A constant, or a minus sign and a number.
    fn literal(&mut self, node: Node) -> Option<Literal> {
        let (sign, token) = node.field(Field::Body).map_or(("", node), |number| ("-", number));
        let text = format!("{sign}{}", token.text());
        let literal = match token.kind() {
            Kind::Boolean => Ok(Literal::Bool(text == "true")),
            Kind::Integer => literal::integer(&text, IntType::Int),
            Kind::Float => literal::float(&text).map(Literal::float),
            _ => literal::unescape(token.bytes(), literal::common_escape)
                .map(|quoted| Literal::String(quoted[1..quoted.len() - 1].to_vec())),
        };
        literal.map_err(|error| self.errors.push(error.at(node.span()))).ok()
    }

    /// One of the prelude's names, whatever this file has called by the same name.
    fn prelude(&self, at: At, name: &str) -> Path {
        if self.is_prelude { at.path(name) } else { at.qualified(PRELUDE, name) }
    }

    fn child(&mut self, node: Node, field: Field) -> Expr {
        self.expr(node.required(field))
    }

    fn exprs<'t>(&mut self, nodes: impl Iterator<Item = Node<'t>>) -> Vec<Expr> {
        nodes.map(|node| self.expr(node)).collect()
    }

    fn patterns<'t>(&mut self, nodes: impl Iterator<Item = Node<'t>>) -> Vec<Pattern> {
        nodes.map(|node| self.pattern(node)).collect()
    }
}

fn data(node: Node) -> DataType {
    let constructor = |variant: Node| {
        let fields = variant.fields(Field::Argument).map(ty).map(surface::Field::from);
        Constructor::new(variant.required(Field::Name).ident(), fields)
    };
    DataType {
        transparent: false,
        name: node.required(Field::Name).ident(),
        parameters: node.fields(Field::Parameter).map(Node::ident).collect(),
        constructors: node.children_of(Kind::Variant).map(constructor).collect(),
    }
}

fn ty(node: Node) -> Type {
    let at = node.at();
    match node.kind() {
        Kind::Name => at.type_variable(node.text()),
        Kind::AppliedType => {
            at.named(node.required(Field::Name).path(), node.fields(Field::Argument).map(ty))
        }
        Kind::FunctionType => {
            at.function([ty(node.required(Field::Left))], ty(node.required(Field::Right)))
        }
        Kind::TupleType => group(node.children().map(ty).collect(), |items| at.tuple_type(items)),
        _ => at.named(node.path(), []),
    }
}

/// `Int` and its like, as aliases that the prelude exports.
fn builtin_types(at: At) -> Vec<Item> {
    let alias = |(name, builtin)| {
        let alias = Alias { name: at.ident(name), parameters: vec![], ty: at.builtin(builtin, []) };
        at.item(ItemKind::Alias(alias))
    };
    BUILTIN_TYPES.map(alias).into()
}

/// A name, or the operator inside `(+)`.
fn name(node: Node) -> Ident {
    node.at().ident(node.text().trim_matches(['(', ')']))
}

fn laziness(node: Node) -> Option<Evaluation> {
    node.has("lazy").then_some(Evaluation::Lazy)
}

fn is_number(node: Node) -> bool {
    matches!(node.kind(), Kind::Integer | Kind::Float)
}

/// Parentheses make a tuple, unless they hold just one thing.
fn group<T>(items: Vec<T>, tuple: impl FnOnce(Vec<T>) -> T) -> T {
    <[T; 1]>::try_from(items).map_or_else(tuple, |[item]| item)
}
