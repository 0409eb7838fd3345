//! The phases of a crate, in rustc's order. Each needs those before it to have found no error.

use std::sync::Arc;

use frontdoor_sdk::surface::{Import, Module, Profile};
use frontdoor_sdk::{Code, Diagnostic, Facts, Interfaces, Lowered, Severity, Source};

use crate::error::rustc;
use crate::hir::Program;
use crate::library::STD;
use crate::lower::Roots;
use crate::resolve::{Resolved, resolve, resolve_past_errors};
use crate::syntax::Files;
use crate::{infer, lower, ownership, survey, ty};

/// The standard library is only resolved. Its functions are compiled with the crates that call them.
pub(crate) fn library(files: Files) -> Lowered {
    let module = empty(&files.sources[0]);
    match resolve(files, &[]) {
        Ok(resolved) => Lowered { module, interface: Arc::new(resolved), diagnostics: Vec::new() },
        Err(diagnostics) => Lowered { module, interface: Arc::new(()), diagnostics },
    }
}

/// With `exports`, it is a library of those functions, and needs no `main`.
pub(crate) fn program(
    files: Files,
    interfaces: &Interfaces,
    exports: Option<&[String]>,
) -> Lowered {
    let root = files.sources[0].clone();
    let mut lowered =
        Lowered { module: empty(&root), interface: Arc::new(()), diagnostics: Vec::new() };
    // If the library has no interface, it has errors of its own to show.
    let Some(std) = interfaces.get(STD).and_then(|it| it.clone().downcast::<Resolved>().ok())
    else {
        return lowered;
    };
    match resolve(files, std::slice::from_ref(&std)) {
        Ok(resolved) => {
            let program = Program { crates: vec![std.hir.clone(), resolved.hir.clone()] };
            (lowered.module, lowered.diagnostics) = compile(&program, &root, exports);
            lowered.interface = Arc::new(resolved);
        }
        Err(errors) => lowered.diagnostics = errors,
    }
    // Nothing is taken from its Surface, but the driver caches only what is imported.
    lowered.module.imports.push(Import { span: root.span(0..0), module: STD.into(), open: false });
    lowered
}

/// An editor needs names and types alone, and needs them most while there are errors.
pub(crate) fn survey(files: Files, interfaces: &Interfaces) -> (Lowered, Option<Facts>) {
    let std = interfaces.get(STD).and_then(|it| it.clone().downcast::<Resolved>().ok());
    let Some(std) = std.filter(|_| files.errors.iter().all(|it| it.code != Code::SYNTAX)) else {
        return (program(files, interfaces, Some(&[])), None);
    };
    let (sources, mut module) = (files.sources.clone(), empty(&files.sources[0]));
    module.imports.push(Import { span: sources[0].span(0..0), module: STD.into(), open: false });
    let (resolved, diagnostics) = resolve_past_errors(files, std::slice::from_ref(&std));
    let program = Program { crates: vec![std.hir.clone(), resolved.hir.clone()] };
    let cx = ty::Context::new(&program);
    infer::check_crate(&cx);
    let facts = survey::facts(&cx, [&std, &resolved], &sources);
    (Lowered { module, interface: Arc::new(resolved), diagnostics }, Some(facts))
}

fn compile(
    program: &Program,
    root: &Source,
    exports: Option<&[String]>,
) -> (Module, Vec<Diagnostic>) {
    let cx = ty::Context::new(program);
    let mut diagnostics = infer::check_crate(&cx);
    if has_errors(&diagnostics) {
        return (empty(root), diagnostics);
    }
    diagnostics.extend(ownership::check_crate(&cx));
    let main = program.krate(program.local()).main;
    if root.is_entry && main.is_none() && exports.is_none() {
        let end = root.bytes.trim_ascii_end().len();
        let error =
            rustc("E0601", Code::UNBOUND, root.span(end..end), "there is no `main` function");
        diagnostics.push(error.note("a program starts at `fn main() { ... }`"));
    }
    let exports = exports.unwrap_or_default();
    let roots = match (exports, main) {
        _ if !root.is_entry || has_errors(&diagnostics) => Roots::None,
        ([], Some(main)) => Roots::Main(main),
        ([], None) => Roots::None,
        _ => Roots::Exports(exports),
    };
    let (module, errors) = lower::lower_crate(&cx, root.module.clone(), roots);
    // A function of the library is inferred only when lowering reaches it.
    diagnostics.extend(errors.into_iter().chain(cx.take_diagnostics()));
    (module, diagnostics)
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|it| it.severity == Severity::Error)
}

fn empty(root: &Source) -> Module {
    Module {
        name: root.module.clone(),
        profile: Profile::default(),
        imports: Vec::new(),
        items: Vec::new(),
    }
}
