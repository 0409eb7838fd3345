//! What the frontend reports by itself, before any type is inferred.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread;

use frontdoor_haskell::Haskell;
use frontdoor_sdk::surface::{At, Builtin, Finding, IntType, Problem, Span};
use frontdoor_sdk::{Diagnostic, Frontend, Interface, Interfaces, Kind, Source, explain};

/// Lowers files after the library modules that they ask for, as the driver does.
#[derive(Default)]
struct Session {
    loaded: Interfaces,
    diagnostics: Vec<Diagnostic>,
}

impl Session {
    fn lower(&mut self, source: Source) -> Interface {
        let parsed = Haskell.parse(source);
        let mut interfaces = Interfaces::new();
        for module in parsed.imports().into_iter().map(|request| request.module) {
            let Some(file) = Haskell.library(&module) else { continue };
            if !self.loaded.contains_key(&module) {
                let source = Source::new(file.path, file.text);
                let (name, is_library, is_entry) = (Arc::clone(&module), true, false);
                let interface = self.lower(Source { module: name, is_library, is_entry, ..source });
                self.loaded.insert(Arc::clone(&module), interface);
            }
            interfaces.insert(Arc::clone(&module), Arc::clone(&self.loaded[&module]));
        }
        let lowered = parsed.lower(&interfaces);
        self.diagnostics.extend(lowered.diagnostics);
        lowered.interface
    }

    /// The kind of each diagnostic of a program, and the text that it points at.
    fn check<'t>(&mut self, text: &'t str) -> Vec<(Kind, &'t str)> {
        // Lowering recurses as deeply as the library's tables are long.
        thread::scope(|scope| {
            let lower = || self.lower(Source::new("Main.hs", text));
            thread::Builder::new().stack_size(1 << 28).spawn_scoped(scope, lower).unwrap();
        });
        let pointed = |span: Span| text.get(span.start as usize..span.end as usize).unwrap_or("");
        self.diagnostics.drain(..).map(|it| (it.code.kind, pointed(it.span))).collect()
    }
}

#[test]
fn every_real_module_is_either_sound_or_unsupported() {
    let modules = include_str!("../src/names.txt").lines().filter_map(|it| it.split(' ').next());
    let mut session = Session::default();
    for module in BTreeSet::from_iter(modules.filter(|&module| module != "class")) {
        let refusal = Haskell.library(module).is_none().then_some((Kind::Unsupported, module));
        assert_eq!(session.check(&format!("import {module}")), Vec::from_iter(refusal));
    }
}

#[test]
fn what_ghc_has_and_this_lacks_is_unsupported_rather_than_wrong() {
    let mut session = Session::default();
    for (text, pointed) in [
        ("x = writeFile", "writeFile"),
        ("import System.IO (hSeek)", "hSeek"),
        ("data T = T\ninstance Read T where readPrec = undefined", "readPrec"),
        ("{-# LANGUAGE TypeFamilies #-}", "{-# LANGUAGE TypeFamilies #-}"),
    ] {
        assert_eq!(session.check(text), [(Kind::Unsupported, pointed)]);
    }
}

#[test]
fn a_name_that_an_import_leaves_out_is_not_in_scope() {
    let mut session = Session::default();
    for (text, pointed) in [
        ("import Prelude hiding (writeFile)\nx = writeFile", "writeFile"),
        ("import Data.Monoid (Sum (..))\nx = Product", "Product"),
        ("import Base.Core", "Base.Core"),
        ("x :: Int63\nx = undefined", "Int63"),
    ] {
        assert_eq!(session.check(text), [(Kind::Scope, pointed)]);
    }
}

#[test]
fn spans_are_the_files_own_after_tabs_comments_and_tight_operators() {
    let text = "f\tx = {- é -} [y|y<-\"\\\"\"]++id.missing$x";
    assert_eq!(Session::default().check(text), [(Kind::Scope, "missing")]);
}

#[test]
fn brackets_nested_beyond_the_grammar_are_a_limit() {
    let text = format!("x = {}1{}", "(".repeat(500), ")".repeat(500));
    assert_eq!(Session::default().check(&text), [(Kind::Limit, "(")]);
}

#[test]
fn a_missing_instance_is_worded_as_haskell_writes_it() {
    let at = At(Span::new(0, 0));
    let list = |element| at.named(at.path("[]"), [element]);
    let string = list(at.builtin(Builtin::Int(IntType::U32), []));
    let function = at.function([string], list(at.type_variable("a")));
    let wanted = at.named(at.path("Show"), [function]);
    let finding = Finding { span: at.0, problem: Problem::NoInstance { wanted, is_rigid: false } };
    assert_eq!(explain(&finding, &Haskell).message, "No instance for Show (String -> [a])");
}
