//! From Surface to S-expressions.

mod expr;
mod item;
mod list;
mod types;

use super::sexp::{self, Kind, Sexp, Symbol};
use super::words::{is_capitalised, is_term_word, is_type_word};
use crate::{Evaluation, Ident, Module, Name, Order, Path, Span};
use list::{List, each, form, symbol, word};

#[derive(Clone, Copy)]
pub(super) struct Printer {
    /// Whether to write spans. An abbreviation that would lose one is used only without them.
    pub(super) spans: bool,
}

/// Whether a name needs bars to be read as what it is.
type Quote = fn(&Name) -> bool;

const NEVER: Quote = |_| false;
const VARIABLE: Quote =
    |name| is_capitalised(&name.text) || name.serial == 0 && is_term_word(&name.text);
const TYPE: Quote = |name| name.serial == 0 && is_type_word(&name.text);

pub(super) fn module(module: &Module, spans: bool) -> String {
    let printer = Printer { spans };
    let profile = module.profile;
    let first = form("module")
        .with(word(&module.name))
        .flag(":lazy", profile.evaluation == Evaluation::Lazy)
        .flag(":right-to-left", profile.order == Order::RightToLeft)
        .flag(":no-value-restriction", !profile.value_restriction)
        .flag(":patterns-first", profile.patterns_first)
        .flag(":results-first", profile.results_first);
    let mut text = String::new();
    sexp::write(&mut text, &first.into(), header);
    for import in &module.imports {
        let line = form("import").with(word(&import.module)).flag(":open", import.open);
        sexp::write(&mut text, &printer.at(import.span, line), header);
    }
    for item in &module.items {
        text.push('\n');
        sexp::write(&mut text, &printer.item(item), header);
    }
    text
}

/// How many items of a long list stay on its first line.
fn header(items: &[Sexp]) -> usize {
    let Some((head, rest)) = items.split_first() else { return 0 };
    let kept = match head.word() {
        Some(
            "define" | "data" | "alias" | "exception" | "class" | "instance" | "hook" | "fn"
            | "let" | "var" | "if" | "match" | "labelled" | "exit" | "set" | "new" | "record"
            | "choose" | "the" | "rigid" | "implicit" | "with-exception",
        ) => 2 + rest.iter().take_while(|item| item.keyword().is_some()).count(),
        _ => 1,
    };
    let has_option = items.get(kept).and_then(Sexp::keyword).is_some();
    if has_option { kept + 2 } else { kept }
}

impl Printer {
    fn at(self, span: Span, sexp: impl Into<Sexp>) -> Sexp {
        let mut sexp = sexp.into();
        if self.spans && sexp.spans.last() != Some(&span) {
            sexp.spans.push(span);
        }
        sexp
    }

    fn ident(self, ident: &Ident, quote: Quote) -> Sexp {
        self.at(ident.span, symbol(&ident.name, quote(&ident.name)))
    }

    fn path(self, Path { span, module, name }: &Path, quote: Quote) -> Sexp {
        let symbol = Symbol { module: module.clone(), name: name.clone(), quoted: quote(name) };
        self.at(*span, Kind::Symbol(symbol))
    }

    fn paths(self, paths: &[Path]) -> List {
        each(paths, |path| self.path(path, NEVER))
    }

    /// A constructor and its fields, in an expression or a pattern.
    fn construct(self, constructors: &[Path], fields: List) -> Sexp {
        let head = match constructors {
            [only] if is_capitalised(&only.name.text) && sexp::is_bare(&only.name.text) => {
                self.paths(constructors)
            }
            _ => form("new").with(self.paths(constructors).or_only()),
        };
        head.all(fields).or_only()
    }
}
