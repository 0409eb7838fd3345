//! A batch that has been checked.

use frontdoor_core::typed::{self, ModuleId, Role, TypeNamer};
use frontdoor_sdk::Diagnostic;

use crate::{Batch, Program, is_error, triage};

/// Core and diagnostics for every module of a [`Batch`].
pub struct Checked<'a> {
    pub(crate) batch: &'a Batch,
    core: typed::Program,
    /// By module.
    diagnostics: Vec<Vec<Diagnostic>>,
}

impl<'a> Checked<'a> {
    pub(crate) fn new(batch: &'a Batch, checked: frontdoor_check::Checked) -> Self {
        let diagnostics = triage::by_module(batch, Some(&checked));
        Self { batch, core: checked.program, diagnostics }
    }

    /// Every module's Core.
    pub fn core(&self) -> &typed::Program {
        &self.core
    }

    pub(crate) fn into_core(self) -> typed::Program {
        self.core
    }

    /// Every diagnostic, in the order in which to show them.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        triage::in_order(&self.diagnostics)
    }

    /// The diagnostics of one module and of all that it imports.
    pub fn diagnostics_of(&self, entry: ModuleId) -> Vec<Diagnostic> {
        let mut is_needed = vec![false; entry.index() + 1];
        is_needed[entry.index()] = true;
        for index in (0..=entry.index()).rev() {
            if is_needed[index] {
                self.batch.units[index].imports.iter().for_each(|it| is_needed[it.index()] = true);
            }
        }
        let modules = self.diagnostics.iter().zip(is_needed);
        triage::in_order(modules.filter_map(|(all, is_needed)| is_needed.then_some(all)))
    }

    /// The type of each of a module's definitions, a line each, in its own language's words.
    pub fn signatures(&self, id: ModuleId) -> String {
        let wording = self.batch.origins[id.index()].language.wording();
        let module = &self.core[id];
        let signature = |definition: &typed::Definition| {
            let (Role::Named(name) | Role::Method(name)) = &definition.role else { return None };
            let ty = TypeNamer::new(&self.core, module).scheme(&definition.scheme);
            Some(wording.signature(name, &ty)? + "\n")
        };
        module.definitions.iter().filter_map(signature).collect()
    }

    /// The program that starts at `entry`, unless it has errors.
    pub fn program(&self, entry: ModuleId) -> Option<Program<'_>> {
        let has_errors = self.diagnostics_of(entry).iter().any(is_error);
        (!has_errors).then_some(Program { checked: self, entry })
    }
}
