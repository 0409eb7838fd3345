//! Turns a typed body into flow graphs: one for the body, and one for each closure in it.

mod access;
mod call;
mod closure;
mod control;
mod expr;
mod pattern;
mod promotion;
mod scope;

use frontdoor_sdk::Diagnostic;
use frontdoor_sdk::flow::{self, Action, Block, Declaration, Finding, Graph, Variable};
use frontdoor_sdk::surface::Span;
use rustc_hash::FxHashMap;

use self::access::Slot;
use self::control::{Join, Target};
use self::scope::Scope;
use super::event::{Act, Event, EventId, Outer, ReadOnly};
use super::place::Place;
use super::regions::{Outlives, Regions};
use super::report::Reporter;
use crate::capture::Captures;
use crate::hir::{DefId, DefKind, LocalId};
use crate::traits::Env;
use crate::ty::{ClosureId, ClosureKind, Context, Fold, Region, Signature, Ty, TyKind};
use crate::typed::{Body, Expr, ExprKind, Param};

struct Builder<'a> {
    cx: &'a Context<'a>,
    owner: DefId,
    body: &'a Body,
    captures: &'a FxHashMap<ClosureId, Captures>,
    regions: Regions<'a>,
    events: Vec<Event>,
    frame: Frame,
    diagnostics: Vec<Diagnostic>,
}

/// The graph of the function or closure that is being built.
struct Frame {
    graph: Graph<EventId>,
    /// Where the next action goes. Code that cannot be reached is not checked.
    block: Option<Block>,
    /// The closure's kind and header.
    closure: Option<(ClosureKind, Span)>,
    slots: FxHashMap<LocalId, Vec<Slot>>,
    scopes: Vec<Scope>,
    /// For each temporary that a `let` extends, the scope that it lasts for.
    extended: FxHashMap<*const Expr, usize>,
    targets: Vec<Target>,
    /// Where panics end, and what is freed there.
    panicked: Join,
    unwound: Vec<(Action, EventId)>,
    result: Ty,
    /// What statics and promoted constants are reached through.
    statics: Variable,
    regions: FxHashMap<Region, flow::Region>,
    /// Region variables before this one belong to an enclosing frame.
    first_variable: u32,
    outer: FxHashMap<flow::Region, (Region, Outer)>,
    /// The attempts to change what cannot be changed.
    read_only: Vec<(EventId, ReadOnly)>,
}

/// An operand that has been evaluated.
#[derive(Clone, Copy)]
struct Value {
    /// With its regions.
    ty: Ty,
    /// The variable that it is in. A value that can hold no loan needs none.
    holder: Option<Variable>,
    /// The two-phase borrow that its use activates.
    reserved: Option<(flow::Region, EventId)>,
}

/// Where the value of a block or a branch goes.
#[derive(Clone, Copy)]
struct Destination {
    ty: Ty,
    holder: Option<Variable>,
    act: Act,
}

impl Frame {
    fn new(closure: Option<(ClosureKind, Span)>, first_variable: u32) -> Self {
        let mut graph = Graph::new();
        let forever = flow::Region::FOREVER;
        Self {
            statics: graph.variable(Declaration::default()),
            graph,
            block: Some(Block::ENTRY),
            closure,
            slots: FxHashMap::default(),
            scopes: Vec::new(),
            extended: FxHashMap::default(),
            targets: Vec::new(),
            panicked: None,
            unwound: Vec::new(),
            result: Ty::unit(),
            regions: FxHashMap::from_iter([(Region::Static, forever)]),
            first_variable,
            outer: FxHashMap::from_iter([(forever, (Region::Static, Outer::Static))]),
            read_only: Vec::new(),
        }
    }

    fn declare_outer(&mut self, region: Region, what: Outer) -> flow::Region {
        let declared = self.graph.outer_region();
        self.regions.insert(region, declared);
        self.outer.insert(declared, (region, what));
        declared
    }

    fn region(&mut self, region: Region) -> flow::Region {
        if let Some(&known) = self.regions.get(&region) {
            return known;
        }
        match region {
            Region::Bound(_) | Region::Erased => self.graph.region(),
            Region::Var(number) if number >= self.first_variable => {
                *self.regions.entry(region).or_insert(self.graph.region())
            }
            Region::Param(id, _) => self.declare_outer(region, Outer::Lifetime(id)),
            _ => self.declare_outer(region, Outer::Enclosing),
        }
    }
}

/// Checks the body of a function, constant or static.
pub(super) fn check<'a>(
    cx: &'a Context<'a>,
    regions: Regions<'a>,
    owner: DefId,
    body: &'a Body,
    captures: &'a FxHashMap<ClosureId, Captures>,
) -> Vec<Diagnostic> {
    let (events, frame, diagnostics) = (Vec::new(), Frame::new(None, 0), Vec::new());
    let mut builder = Builder { cx, owner, body, captures, regions, events, frame, diagnostics };
    let signature = builder.assume_signature();
    builder.frame.result = builder.reveal(signature.output);
    builder.open_scope(body.value.span, false);
    builder.function(&body.params, signature.inputs, &body.value);
    let findings = builder.frame.graph.analyse();
    builder.report(findings);
    builder.diagnostics
}

impl Builder<'_> {
    fn env(&self) -> Env {
        Env::Of(self.owner)
    }

    /// The owner's signature. What it says or implies of regions is assumed.
    fn assume_signature(&mut self) -> Signature {
        let (cx, owner) = (self.cx, self.owner);
        for (index, &param) in cx.generics(owner).types.iter().enumerate() {
            self.frame.declare_outer(Region::Var(index as u32), Outer::Type(param));
        }
        let declared = match cx.program[owner].kind {
            DefKind::Function(_) => cx.signature(owner),
            DefKind::AnonymousConst => Signature::new(&[], self.regions.fresh(self.body.value.ty)),
            _ => Signature::new(&[], cx.type_of(owner)),
        };
        let signature = self.regions.normalise(declared);
        self.note(self.body.value.span, Act::Use);

        self.regions.owners_bounds();
        self.regions.well_formed(signature);
        let parent = cx.program.generic_parent(owner);
        if let Some(impl_) = parent.filter(|&it| matches!(cx.program[it].kind, DefKind::Impl(_))) {
            self.regions.header_well_formed(impl_);
        }
        self.assume_required();
        signature
    }

    /// Takes what has just been required as known instead.
    fn assume_required(&mut self) -> Vec<Outlives> {
        let assumed = self.regions.take_required();
        for &(longer, shorter) in &assumed {
            let (longer, shorter) = (self.frame.region(longer), self.frame.region(shorter));
            self.frame.graph.assume(longer, shorter);
        }
        assumed
    }

    /// The result type with each `impl Trait` replaced by the type behind it, which must meet its
    /// bounds and mention only what it may.
    fn reveal(&mut self, output: Ty) -> Ty {
        fn replace(ty: Ty, hidden: &FxHashMap<DefId, Ty>) -> Ty {
            match ty.kind() {
                TyKind::Opaque(def, _) => hidden.get(&def).copied().unwrap_or(ty),
                _ => ty.fold_children(&mut |child| replace(child, hidden)),
            }
        }
        let (cx, body) = (self.cx, self.body);
        let hidden = body.hidden.iter().map(|&(def, ty)| (def, self.regions.fresh(ty))).collect();
        let tail = match &body.value.kind {
            ExprKind::Block(block) => block.tail.as_deref().unwrap_or(&body.value),
            _ => &body.value,
        };
        for &(opaque, _) in &body.hidden {
            let limit = self.regions.variable();
            self.frame.declare_outer(limit, Outer::Opaque(cx.program[opaque].span));
            self.regions.captures_outlive(opaque, limit);
            self.assume_required();
            for clause in cx.item_bounds(opaque).iter() {
                self.regions.prove(clause.fold(&mut |ty| replace(ty, &hidden)));
            }
            self.regions.type_outlives(hidden[&opaque], limit);
            self.note(tail.span, Act::Hide);
        }
        replace(output, &hidden)
    }

    /// Builds a function or closure, in the scope that is open for its parameters.
    fn function(&mut self, params: &[Param], inputs: &[Ty], body: &Expr) {
        let start = self.note(body.span, Act::Use);
        self.push([(Action::Write(self.frame.statics.into()), start)]);
        for (param, &ty) in params.iter().zip(inputs) {
            self.parameter(&param.pat, ty);
        }
        self.with_temporaries(body.span, |this| this.store(body, this.return_place()));
        self.close_scope();
        self.finish_panics();
    }

    fn return_place(&self) -> Destination {
        Destination { ty: self.frame.result, holder: None, act: Act::Return }
    }

    fn report(&mut self, findings: Vec<Finding<EventId>>) {
        let Frame { outer, closure, read_only, .. } = &self.frame;
        let (cx, owner, body, events) = (self.cx, self.owner, self.body, &self.events[..]);
        let reporter = Reporter { cx, owner, body, events, outer, closure: *closure };
        self.diagnostics.extend(reporter.report(findings, read_only));
    }

    /// Records an event, and makes it the reason for what has been required since the last one.
    fn record(&mut self, event: Event) -> EventId {
        self.events.push(event);
        let id = EventId(self.events.len() - 1);
        for (longer, shorter) in self.regions.take_required() {
            let (longer, shorter) = (self.frame.region(longer), self.frame.region(shorter));
            self.frame.graph.require(longer, shorter, id);
        }
        id
    }

    fn note(&mut self, span: Span, act: Act) -> EventId {
        self.record(Event { span, act, place: None, captured_at: None })
    }

    fn event(&mut self, span: Span, act: Act, place: &Place) -> EventId {
        self.record(Event { span, act, place: Some(place.clone()), captured_at: None })
    }

    fn push(&mut self, actions: impl IntoIterator<Item = (Action, EventId)>) {
        if let Some(block) = self.frame.block {
            self.frame.graph.push(block, actions);
        }
    }

    fn flow_regions(&mut self, regions: Vec<Region>) -> Vec<flow::Region> {
        regions.into_iter().map(|region| self.frame.region(region)).collect()
    }

    /// A variable for an operand of this type, if it needs one.
    fn holder(&mut self, ty: Ty) -> Option<Variable> {
        let needed = self.regions.needed_by_use(ty);
        let regions = self.flow_regions(needed);
        (!regions.is_empty())
            .then(|| self.frame.graph.variable(Declaration { regions, ..Declaration::default() }))
    }

    /// The actions by which an operation uses up its operands.
    fn consume(&mut self, operands: &[Value], event: EventId) -> Vec<(Action, EventId)> {
        let mut actions = Vec::new();
        for operand in operands {
            if let Some((region, borrow)) = operand.reserved {
                let span = self.events[event.0].span;
                let activation = self.record(Event { span, ..self.events[borrow.0].clone() });
                actions.push((Action::Activate(region), activation));
            }
            actions.extend(operand.holder.map(|holder| (Action::Mention(holder), event)));
        }
        actions
    }

    /// Pushes an operation that has a result.
    fn produce(&mut self, mut actions: Vec<(Action, EventId)>, ty: Ty, event: EventId) -> Value {
        let holder = self.holder(ty);
        actions.extend(holder.map(|holder| (Action::Write(holder.into()), event)));
        if !actions.is_empty() {
            self.push(actions);
        }
        Value { ty, holder, reserved: None }
    }

    /// Pushes an operation that makes a value out of others.
    fn combine(&mut self, operands: &[Value], ty: Ty, span: Span, act: Act) -> Value {
        let event = self.note(span, act);
        let actions = self.consume(operands, event);
        self.produce(actions, ty, event)
    }
}
