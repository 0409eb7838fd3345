//! Interface files. One is lowered as a module of its own, which exports a signature.

use frontdoor_sdk::surface::At;
use frontdoor_sdk::{Code, Diagnostic};

use super::Lowerer;
use crate::env::{Entry, Env, TypeName};
use crate::library;
use crate::module::{Module, ModuleType};
use crate::syntax::{Field, Shape};

/// The name of that signature.
const INTERFACE: &str = "Interface";

impl Lowerer<'_> {
    /// Lowers an interface file, which has been parsed as the definition of one module type.
    pub(super) fn interface(&mut self, errors: Vec<Diagnostic>) {
        let at = At(self.source.span(0..0));
        self.diagnostics = errors;
        if let Some(extra) = self.root.children().nth(1).filter(|_| self.diagnostics.is_empty()) {
            self.error(Code::SYNTAX, extra, "the `end` before this closes nothing");
        }
        let written = self.diagnostics.is_empty().then(|| self.root.first().required(Field::Body));
        let Some(signature) = written.and_then(|written| self.module_type(written)) else {
            self.damaged = true;
            return;
        };
        if self.source.module.ends_with(".mli") {
            let package = TypeName::alias(Vec::new(), at.tuple_type([]));
            return self.define(INTERFACE, Entry::Known(ModuleType { signature, package }));
        }
        // It has no implementation, so it is itself the module.
        if has_run_time_parts(&signature.module) {
            let message = "this interface has values, but there is no `.ml` file to define them";
            self.report(Diagnostic::error(Code::UNBOUND, at.0, message));
        }
        self.export(&signature.module);
    }

    /// Shows only what the file's interface, if it has one, lets others see.
    pub(super) fn seal_file(&mut self) {
        let Some(interface) = self.files.get(&*library::interface_of(self.source)).cloned() else {
            return;
        };
        let Some(ModuleType { signature, .. }) = interface.member(INTERFACE) else {
            self.damaged = true;
            return;
        };
        // OCaml blames the first line of the implementation.
        let first_line = self.source.bytes.iter().take_while(|&&byte| byte != b'\n').count();
        let at = At(self.source.span(0..first_line));
        let module = Module::from(std::mem::take(&mut self.exports));
        let sealed = self.sealed(at, Some(&module), signature);
        let published = self.published(at, &sealed);
        self.export(&published);
    }

    fn export(&mut self, module: &Module) {
        self.exports = module.structure().map_or_else(Env::unknown, |env| Env::clone(env));
    }
}

fn has_run_time_parts(module: &Module) -> bool {
    let mut parts = 0;
    module.located(&mut std::iter::from_fn(|| {
        parts += 1;
        None
    }));
    parts > 0
}
