//! The REPL and literate documents.
//!
//! An entry is a crate that sees the names of the one before it. It is lowered as a whole program,
//! from its expression outwards, and shares only the statics of earlier crates.

use std::sync::Arc;

use frontdoor_sdk::surface::{Import, Module, Profile};
use frontdoor_sdk::{
    Code, Comment, Diagnostic, Entry, Facts, Form, Interactive, Interface, Interfaces,
};
use frontdoor_sdk::{Lowered, Parsed, Parts, Purpose, Reading, Request, Severity, Source, Value};

use crate::hir::{DefId, DefKind, Program};
use crate::library::STD;
use crate::lower::session::{Goal, lower_for_session};
use crate::resolve::{Resolved, resolve};
use crate::syntax::ast::ItemKind;
use crate::syntax::{Files, lex};
use crate::ty::Context;
use crate::{Rust, error, infer, ownership};

/// A session's file or entry.
struct Crate {
    files: Files,
    /// The module that comes before an entry.
    scope: Option<Arc<str>>,
    /// What is wanted of its expression, if it is one.
    purpose: Option<Purpose>,
}

/// The interface of a [`Crate`].
#[derive(Default)]
struct Ending {
    /// It and all that come before it, from the standard library on.
    crates: Vec<Arc<Resolved>>,
    /// The module of each.
    modules: Vec<Arc<str>>,
    signatures: Vec<String>,
}

impl Interactive for Rust {
    fn readings(&self, entry: &Entry) -> Vec<Reading> {
        let read = |form, files, purpose| {
            let parsed = Box::new(Crate { files, scope: Some(entry.scope.clone()), purpose });
            Reading { form, parsed }
        };
        let mut items = Files::new(entry.source.clone());
        let end = entry.source.span(entry.source.bytes.len()..entry.source.bytes.len());
        let is_open = items.errors.iter().any(lex::is_unclosed);
        if is_open {
            items.errors.iter_mut().for_each(|error| error.span = end);
        }
        let is_call = |item: &crate::syntax::ast::Item| matches!(item.kind, ItemKind::Macro(_));
        if is_open || items.errors.is_empty() && !items.items.iter().any(is_call) {
            return vec![read(Form::Definitions, items, None)];
        }
        let form = if entry.purpose == Purpose::Show { Form::Shown } else { Form::Value };
        vec![
            read(Form::Definitions, items, None),
            read(form, expression(entry), Some(entry.purpose)),
        ]
    }

    fn file(&self, source: Source) -> Option<Box<dyn Parsed>> {
        Some(Box::new(Crate { files: Files::new(source), scope: None, purpose: None }))
    }

    fn comments(&self, source: &Source) -> Vec<Comment> {
        let read = |range: std::ops::Range<usize>| {
            let between = |open, close| Comment::between(&source.bytes, range.clone(), open, close);
            between("//", "").or_else(|| between("/*", "*/"))
        };
        lex::comments(source).into_iter().filter_map(read).collect()
    }

    /// Values show themselves, by `Debug`.
    fn value(&self, value: &Value) -> String {
        value.plainly().to_string()
    }

    fn answer(&self, value: &str, ty: &str) -> String {
        format!("{value}: {ty}")
    }

    fn continues(&self, _: &str, line: &str) -> bool {
        line.starts_with([' ', '\t'])
    }

    fn names(&self, scope: &Interface) -> Option<Vec<String>> {
        let crates = &scope.downcast_ref::<Ending>()?.crates;
        let own =
            crates.iter().skip(1).flat_map(|it| &it.hir.defs).skip(1).map(|def| def.ident.name);
        let methods = crates[0].hir.associated.keys().copied();
        let names = own.chain(methods).map(|name| name.to_string());
        Some(names.filter(|name| name.starts_with(char::is_alphabetic)).collect())
    }

    fn signatures(&self, entry: &Interface) -> Option<Vec<String>> {
        Some(entry.downcast_ref::<Ending>()?.signatures.clone())
    }
}

/// A crate with one function, which evaluates an entry. Only statements are put in a block, since
/// that would move out of a static.
fn expression(entry: &Entry) -> Files {
    let wrapped = |open, close| {
        let before =
            format!("fn {}() -> fn() {{ ::std::intrinsics::entry_result(&{open}", Entry::NAME);
        Files::new(entry.wrapped(&before, &format!("\n{close}) }}")))
    };
    let mut files = wrapped('(', ')');
    let text = entry.source.bytes.trim_ascii();
    if !files.errors.is_empty() || text.starts_with(b"let ") {
        files = wrapped('{', '}');
    }
    let statements = text.iter().filter(|&&byte| byte == b';').count();
    if files.errors.is_empty()
        && text.starts_with(b"let ")
        && text.ends_with(b";")
        && statements == 1
    {
        let error =
            error::unsupported(entry.source.span(0..3), "a variable that outlasts its entry");
        files.errors.push(
            error.note("use it in the same entry, or write a `const`, a `static` or a function"),
        );
    }
    files
}

impl Parsed for Crate {
    fn read_parts(&mut self, parts: &mut dyn Parts) {
        self.files.complete(parts);
    }

    fn imports(&self) -> Vec<Request> {
        self.files.imports()
    }

    fn lower(self: Box<Self>, interfaces: &Interfaces) -> Lowered {
        let root = self.files.sources[0].clone();
        let (name, profile) = (root.module.clone(), Profile::default());
        let mut module = Module { name, profile, imports: Vec::new(), items: Vec::new() };
        let mut ending = match self.scope.as_ref().and_then(|it| interfaces.get(it)?.downcast_ref())
        {
            Some(Ending { crates, modules, .. }) => {
                Ending { crates: crates.clone(), modules: modules.clone(), signatures: Vec::new() }
            }
            None => {
                let std = interfaces.get(STD).and_then(|it| it.clone().downcast().ok());
                Ending {
                    crates: Vec::from_iter(std),
                    modules: vec![STD.into()],
                    signatures: Vec::new(),
                }
            }
        };
        let earlier = ending.modules.clone();
        // If the library has no interface, it has errors of its own to show.
        let has_library = !ending.crates.is_empty();
        let diagnostics =
            if has_library { self.compile(&mut ending, &mut module) } else { Vec::new() };
        let import = |module| Import { span: root.span(0..0), module, open: false };
        module.imports.extend(earlier.into_iter().map(import));
        Lowered { module, interface: Arc::new(ending), diagnostics }
    }

    fn survey(self: Box<Self>, interfaces: &Interfaces) -> (Lowered, Option<Facts>) {
        Box::new(self.files).survey(interfaces)
    }

    fn tree(&self) -> String {
        self.files.tree()
    }
}

impl Crate {
    /// Adds itself to the crates before it.
    fn compile(self, ending: &mut Ending, module: &mut Module) -> Vec<Diagnostic> {
        let has_errors = |all: &[Diagnostic]| all.iter().any(|it| it.severity == Severity::Error);
        match resolve(self.files, &ending.crates) {
            Ok(resolved) => ending.crates.push(resolved.into()),
            Err(errors) => return errors,
        }
        ending.modules.push(module.name.clone());
        let program = Program { crates: ending.crates.iter().map(|it| it.hir.clone()).collect() };
        let cx = Context::new(&program);
        let mut diagnostics = infer::check_crate(&cx);
        if !has_errors(&diagnostics) {
            diagnostics.extend(ownership::check_crate(&cx));
        }
        if has_errors(&diagnostics) {
            return diagnostics;
        }
        let goal = Goal { modules: ending.modules.clone(), purpose: self.purpose };
        let (lowered, ty, errors) = lower_for_session(&cx, goal);
        *module = lowered;
        ending.signatures = ty.map_or_else(|| signatures(&cx), |ty| vec![cx.show(ty)]);
        diagnostics.extend(errors.into_iter().chain(cx.take_diagnostics()));
        diagnostics
    }
}

/// A line for each function, constant and static at the top of the local crate.
fn signatures(cx: &Context) -> Vec<String> {
    let (program, local) = (cx.program, cx.program.local());
    let line = |id: DefId| {
        let name = program[id].ident.name;
        Some(match program[id].kind {
            DefKind::Function(_) => {
                let signature = cx.signature(id);
                let inputs =
                    Vec::from_iter(signature.inputs.iter().map(|&it| cx.show(it))).join(", ");
                let output = Some(signature.output).filter(|output| !output.is_unit());
                let output = output.map(|it| format!(" -> {}", cx.show(it))).unwrap_or_default();
                format!("fn {name}({inputs}){output}")
            }
            DefKind::Const(_) => format!("const {name}: {}", cx.show(cx.type_of(id))),
            DefKind::Static { .. } => format!("static {name}: {}", cx.show(cx.type_of(id))),
            _ => return None,
        })
    };
    program
        .defs(local)
        .filter(|&id| program[id].parent == Some(local.root()))
        .filter_map(line)
        .collect()
}

/// The error for a use of one of the library's functions that read files, in compiled code.
pub(crate) fn file_input(span: frontdoor_sdk::surface::Span) -> Diagnostic {
    Diagnostic::error(Code::FILE_INPUT, span, "only directives and the REPL can read files")
        .caption("this is compiled code")
        .note("take the data as a parameter, and load it in the directive")
}
