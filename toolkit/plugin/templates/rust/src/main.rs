//! The calc language, with a whole command line around it. Try `cargo run -- run hello.calc`.

use std::process::ExitCode;
use std::sync::Arc;

use frontdoor_sdk::surface::{
    Expr, Import, Item, ItemKind, Module, Pattern, Primitive, Profile, Type, text,
};
use frontdoor_sdk::syntax::{Node, Tree};
use frontdoor_sdk::{
    Code, Diagnostic, Frontend, Interfaces, Lowered, Parsed, Request, Source, Wording,
};
use tree_sitter_language::LanguageFn;

fn main() -> ExitCode {
    frontdoor_cli::main(vec![Box::new(Language)])
}

unsafe extern "C" {
    fn tree_sitter_calc() -> *const ();
}

// SAFETY: `build.rs` has tree-sitter generate this function from `grammar.js`.
const GRAMMAR: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_calc) };

frontdoor_sdk::grammar! {
    language = GRAMMAR;
    enum Kind { Definition, Print, Sum, Identifier, Number }
    enum Field { Name, Value, Left, Right }
}

/// The shared library module that prints.
const TEXT: &str = "runtime.text";

struct Language;

impl Frontend for Language {
    fn name(&self) -> &str {
        "calc"
    }

    fn extensions(&self) -> &[&str] {
        &["calc"]
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        Box::new(File(Tree::parse(source)))
    }

    fn wording(&self) -> &dyn Wording {
        self
    }
}

/// Diagnostics show types and patterns in Surface's notation, until the language has its own.
impl Wording for Language {
    fn ty(&self, ty: &Type) -> String {
        text::print_type(ty)
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        text::print_pattern(pattern)
    }
}

struct File(Tree<Kind>);

impl Parsed for File {
    fn imports(&self) -> Vec<Request> {
        Vec::new()
    }

    fn lower(self: Box<Self>, _: &Interfaces) -> Lowered {
        let (root, mut diagnostics) = (self.0.root(), self.0.errors());
        let statements = root.children().filter(|_| !root.has_error());
        let items = statements.map(|node| item(node, &mut diagnostics)).collect();
        let imports = vec![Import { span: root.span(), module: TEXT.into(), open: false }];
        let module = Module {
            name: self.0.source().module.clone(),
            profile: Profile::default(),
            imports,
            items,
        };
        Lowered { module, interface: Arc::new(()), diagnostics }
    }

    fn tree(&self) -> String {
        self.0.to_string()
    }
}

fn item(node: Node<Kind>, errors: &mut Vec<Diagnostic>) -> Item {
    let (at, value) = (node.at(), expr(node.required(Field::Value), errors));
    let call = |name, argument| at.apply(at.variable(at.qualified(TEXT, name)), [argument]);
    match node.field(Field::Name) {
        Some(name) => at.define(name.at().ident(name.text()), value),
        None => at.item(ItemKind::Run(
            at.tuple([call("print", call("of-int", value)), call("print", at.string("\n"))]),
        )),
    }
}

fn expr(node: Node<Kind>, errors: &mut Vec<Diagnostic>) -> Expr {
    let at = node.at();
    match node.kind() {
        Kind::Identifier => at.variable(node.path()),
        Kind::Sum => at.primitive(
            Primitive::IntAdd,
            [Field::Left, Field::Right].map(|it| expr(node.required(it), errors)),
        ),
        _ => node.text().parse().map(|value| at.int(value)).unwrap_or_else(|_| {
            errors.push(Diagnostic::error(Code::LITERAL, node.span(), "this number is too large"));
            at.error()
        }),
    }
}
