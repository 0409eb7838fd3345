//! Whether a method in a trait's impl accepts every lifetime that the trait promises it will.

use frontdoor_sdk::flow::{self, Graph};
use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::regions::{Outlives, Regions};
use crate::error::rustc;
use crate::hir::{DefId, DefKind};
use crate::ty::{Args, Clause, Context, Fold, Region};

/// The trait's lifetimes are whatever a caller chooses, and the method's own are inferred to suit.
pub(super) fn check(cx: &Context, regions: &mut Regions, method: DefId) -> Option<Diagnostic> {
    let program = cx.program;
    let DefKind::Function(function) = &program[method].kind else { return None };
    let impl_ = program
        .generic_parent(method)
        .filter(|&it| matches!(program[it].kind, DefKind::Impl(_)))?;
    let header = cx.impl_trait(impl_)?;
    let declaration = program.member(header.def, program[method].ident.name)?;

    let (own, generics) = (cx.identity(method), cx.generics(method));
    let chosen = &cx.identity(declaration).regions[cx.generics(declaration).parent_regions..];
    let promised = Args::new(
        &[header.args.regions, chosen].concat(),
        &[header.args.types, &own.types[generics.parent_types..]].concat(),
    );
    let expected = regions.normalise(cx.signature(declaration).subst(promised));
    regions.take_required();

    let is_outlives =
        |it: &&Clause| matches!(it, Clause::TypeOutlives(..) | Clause::RegionOutlives(..));
    let bounds = cx.predicates(declaration).iter().map(|it| it.subst(promised)).collect::<Vec<_>>();
    let bounds = cx.elaborate(&[&bounds, &*cx.predicates(impl_)].concat());
    bounds.iter().filter(is_outlives).for_each(|&clause| regions.prove(clause));
    regions.well_formed(expected);
    regions.header_well_formed(impl_);
    let assumed = regions.take_required();

    let mut inferred = own.regions.to_vec();
    inferred[generics.parent_regions..].fill_with(|| regions.variable());
    let args = Args::new(&inferred, own.types);
    let actual = regions.normalise(cx.signature(method).subst(args));
    expected
        .inputs
        .iter()
        .zip(actual.inputs)
        .for_each(|(&given, &taken)| regions.subtype(given, taken));
    regions.subtype(actual.output, expected.output);
    cx.predicates(method).iter().filter(is_outlives).for_each(|it| regions.prove(it.subst(args)));

    let is_outer = |region| !matches!(region, Region::Var(it) if it as usize >= own.types.len());
    (!follows(&regions.take_required(), &assumed, is_outer)).then(|| {
        let message =
            format!("the lifetimes of `{}` do not fit its trait's", program[method].ident.name);
        rustc("E0308", Code::LIFETIME, function.header, message)
            .caption("this asks more of its caller, or promises less")
            .note(format!(
                "write the lifetimes as the trait `{}` does",
                program[header.def].ident.name
            ))
    })
}

/// Whether the regions that are not outer can be chosen so as to meet some requirements.
fn follows(required: &[Outlives], assumed: &[Outlives], is_outer: impl Fn(Region) -> bool) -> bool {
    let mut graph = Graph::new();
    let mut known = FxHashMap::from_iter([(Region::Static, flow::Region::FOREVER)]);
    for &(longer, shorter) in required.iter().chain(assumed) {
        for region in [longer, shorter] {
            let add = || if is_outer(region) { graph.outer_region() } else { graph.region() };
            known.entry(region).or_insert_with(add);
        }
    }
    assumed.iter().for_each(|(longer, shorter)| graph.assume(known[longer], known[shorter]));
    required.iter().for_each(|(longer, shorter)| graph.require(known[longer], known[shorter], ()));
    graph.analyse().is_empty()
}
