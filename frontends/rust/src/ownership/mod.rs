//! The borrow checker: moves, initialisation, mutability, loans and lifetimes.
//!
//! `build` turns each typed body into a graph for the SDK's flow analysis, with `regions` saying what
//! its types require, and `report` words the findings. Nothing here affects what is lowered.

mod build;
mod event;
mod place;
mod regions;
mod report;
mod signature;

use frontdoor_sdk::Diagnostic;

use self::regions::{Declared, Regions};
use crate::capture;
use crate::hir::DefId;
use crate::ty::Context;

/// Checks every body of the local crate that has no other error.
pub(crate) fn check_crate(cx: &Context) -> Vec<Diagnostic> {
    let (declared, program) = (Declared::new(cx), cx.program);
    let is_derived = |&def: &DefId| program.ancestors(def).any(|it| program[it].attributes.derived);
    let mut diagnostics = Vec::new();
    for owner in program.defs(program.local()).filter(|def| !is_derived(def)) {
        let Some(body) = cx.body(owner).filter(|body| !body.has_errors) else { continue };
        let captures = capture::analyse(cx, owner, &body);
        let mut found = report::unfit_closures(&body, &captures);
        if found.is_empty() {
            let mut regions = Regions::new(&declared, owner, &body, &captures);
            found.extend(signature::check(cx, &mut regions, owner));
            regions.forget_solutions();
            found.extend(build::check(cx, regions, owner, &body, &captures));
        }
        found.sort_by_key(|diagnostic| diagnostic.span);
        diagnostics.extend(found);
    }
    diagnostics
}
