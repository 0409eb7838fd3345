//! From typed bodies to Surface.
//!
//! Lowering starts at `main` and makes one definition for each [`Job`] that it meets: a function at
//! concrete types, the code that drops a type, a checked addition. Every type is then known, so
//! calls are direct and each value has the [`Repr`](layout::Repr) that suits it. Coverage is asked
//! about apart from all this, so that it does not depend on what is called.

mod arithmetic;
mod call;
mod cast;
mod closure;
mod control;
mod copy;
pub(crate) mod coverage;
mod drop;
mod entry;
mod export;
mod expr;
mod frame;
mod intrinsic;
mod job;
mod layout;
mod object;
mod pattern;
mod place;
mod plain;
mod scope;
mod sequence;
pub(crate) mod session;
mod size;
mod term;

use std::collections::BTreeSet;
use std::sync::Arc;

use frontdoor_sdk::Diagnostic;
use frontdoor_sdk::surface::{self, At, Import, Item, Module, Name, Profile};

use self::frame::Frame;
use self::job::Jobs;
use self::layout::Layouts;
use self::object::Objects;
use crate::hir::DefId;
use crate::traits::Env;
use crate::ty::Context;

/// Instances have no parameters left to make assumptions about, and see through `impl Trait`.
const CONCRETE: Env = Env::Revealed(None);

/// Which of a crate's code is wanted. All of its matches are checked for coverage in any case.
#[derive(Clone, Copy)]
pub(crate) enum Roots<'a> {
    None,
    Main(DefId),
    /// The functions with these names.
    Exports(&'a [String]),
}

/// Lowers the local crate.
pub(crate) fn lower_crate(cx: &Context, name: Arc<str>, roots: Roots) -> (Module, Vec<Diagnostic>) {
    let mut lowerer = Lowerer::new(cx);
    match roots {
        Roots::None => {}
        Roots::Main(main) => lowerer.program(main),
        Roots::Exports(names) => lowerer.library(names),
    }
    let Lowerer { library, items: code, runtime, diagnostics, .. } = lowerer;
    let mut items = coverage::items(cx);
    let mut imports = Vec::new();
    if diagnostics.is_empty() {
        items.extend(code);
        let import = |module: &str| Import { span: library.0, module: module.into(), open: false };
        imports.extend(runtime.into_iter().map(import));
    }
    (Module { name, profile: Profile::default(), imports, items }, diagnostics)
}

struct Lowerer<'c, 'p> {
    cx: &'c Context<'p>,
    /// Where the code that is being written comes from.
    at: At,
    /// A place in the standard library. A panic in code from there is blamed on its caller.
    library: At,
    frame: Frame,
    jobs: Jobs,
    layouts: Layouts,
    objects: Objects,
    analyses: closure::Analyses,
    session: Option<session::Session>,
    serial: u32,
    items: Vec<Item>,
    /// The modules of the runtime library that have been used.
    runtime: BTreeSet<&'static str>,
    diagnostics: Vec<Diagnostic>,
}

impl<'c, 'p> Lowerer<'c, 'p> {
    fn new(cx: &'c Context<'p>) -> Self {
        let library = At(cx.program[lang(cx, "drop")].ident.span);
        Self {
            cx,
            at: library,
            library,
            frame: Frame::default(),
            jobs: Jobs::default(),
            layouts: Layouts::default(),
            objects: Objects::default(),
            analyses: closure::Analyses::default(),
            session: None,
            serial: 0,
            items: Vec::new(),
            runtime: BTreeSet::new(),
            diagnostics: Vec::new(),
        }
    }

    fn program(&mut self, main: DefId) {
        let (start, panics) = (self.start(main), self.panics());
        self.finish_program();
        self.items.extend(panics.into_iter().chain([start]));
    }

    /// Each step needs all that the steps before it have seen of the program.
    fn finish_program(&mut self) {
        self.work();
        while self.extend_dispatchers() {
            self.work();
        }
        self.define_dispatchers();
        self.define_copies();
        self.declare_types();
    }

    fn fresh(&mut self, text: &str) -> Name {
        self.serial += 1;
        Name::numbered(text, self.serial)
    }

    /// Calls a function of the runtime library.
    fn runtime(
        &mut self,
        module: &'static str,
        function: &str,
        arguments: impl IntoIterator<Item = surface::Expr>,
    ) -> surface::Expr {
        self.runtime.insert(module);
        self.at.apply(self.at.variable(self.at.qualified(module, function)), arguments)
    }

    /// Refuses a construct, and gives what stands for it.
    fn refuse(&mut self, diagnostic: Diagnostic) -> surface::Expr {
        if !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
        self.at.error()
    }
}

/// An item that the standard library must have.
fn lang(cx: &Context, name: &str) -> DefId {
    cx.program.lang(name).unwrap_or_else(|| panic!("the library has no item marked `{name}`"))
}
