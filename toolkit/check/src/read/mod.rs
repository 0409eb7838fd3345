//! Reads a solved image back as Core and findings. Both checkers share this last step.

mod call;
mod coverage;
mod evidence;
mod failure;
mod pattern;
mod term;
mod types;

use frontdoor_core::typed::{
    self, Binder, BinderId, DefinitionId, Evidence, Global, Module, Program, Role, TypeId,
};
use frontdoor_surface::packed::{self, SymbolId, Tag};
use frontdoor_surface::{Evaluation, Finding, Ident, Literal, Name, Problem, Span};
use rustc_hash::FxHashMap;

use crate::image::Image;
use crate::layout::*;
use crate::link::{ConstructorType, Linked, Links, Member};

/// Gives a module's Core and findings. `program` has at least every module's name and data types.
pub(crate) fn read(
    image: &Image,
    links: &Links<'_>,
    program: &Program,
    linked: &Linked<'_>,
) -> (Module, Vec<Finding>) {
    let mut reader = Reader {
        image,
        links,
        program,
        linked,
        module: program[linked.id].clone(),
        types: types::Memo::default(),
        binders: FxHashMap::default(),
        shift: 0,
        matches: Vec::new(),
        unmatched: FxHashMap::default(),
        is_broken: false,
        is_unsolved: false,
        log: FxHashMap::default(),
        givens: Vec::new(),
        equations: Vec::new(),
        unproven: Vec::new(),
        findings: linked.findings.clone(),
    };
    reader.read_log();
    reader.constructors();
    reader.classes();
    for (index, definition) in linked.definitions.clone().zip(&linked.unit.packed.definitions) {
        reader.definition(&image.definitions[index], definition);
    }
    reader.instances();
    reader.close();
    reader.report_unproven();
    let Reader { module, mut findings, .. } = reader;
    findings.sort_by_key(|finding| finding.span);
    findings.dedup();
    (module, findings)
}

struct Reader<'a> {
    image: &'a Image,
    links: &'a Links<'a>,
    program: &'a Program,
    linked: &'a Linked<'a>,
    module: Module,
    types: types::Memo,
    /// The current definition's binders, by node.
    binders: FxHashMap<u32, BinderId>,
    /// How far linking moved the current definition's nodes.
    shift: u32,
    /// Its nodes whose coverage is to be reported.
    matches: Vec<u32>,
    /// For such a node, a case that a variant has and its patterns leave out.
    unmatched: FxHashMap<u32, typed::Case>,
    /// Whether it has an error, which makes its coverage meaningless.
    is_broken: bool,
    /// Whether its types are unfinished, which makes a missing dictionary meaningless.
    is_unsolved: bool,
    /// The contexts that were instantiated, by node and reason.
    log: FxHashMap<(u32, u32), Vec<u32>>,
    /// The dictionaries in scope, innermost last.
    givens: Vec<(TypeId, Evidence)>,
    /// What patterns have taught: the nodes for which it holds, a rigid variable and its type.
    equations: Vec<(std::ops::Range<u32>, u32, u32)>,
    /// The predicates that have none, and where they are wanted.
    unproven: Vec<(Span, TypeId)>,
    findings: Vec<Finding>,
}

impl<'a> Reader<'a> {
    fn constructors(&mut self) {
        for (constructor, ConstructorType { result, fields: types, context, .. }) in
            self.linked.constructors.iter().zip(&self.linked.constructor_types)
        {
            let result = self.ty(*result);
            let fields =
                constructor.packed.fields.iter().zip(types).map(|(field, &ty)| typed::Field {
                    name: field.name.as_ref().map(|ident| ident.name.clone()),
                    mutable: field.mutable,
                    strict: field.strict,
                    ty: self.ty(ty),
                });
            let mut fields: Vec<_> = fields.collect();
            fields.extend(context.iter().map(|&it| typed::Field {
                name: None,
                mutable: false,
                strict: true,
                ty: self.ty(it),
            }));
            let (name, owner) = (constructor.packed.name.clone(), constructor.owner);
            self.module.constructors.push(typed::Constructor { name, owner, fields, result });
        }
    }

    fn definition(&mut self, definition: &Definition, packed: &packed::Definition) {
        self.shift = (definition.node + 1).wrapping_sub(packed.root);
        self.binders.clear();
        let group = &self.image.groups[definition.group];
        self.is_broken = group.status != SOLVED;
        self.is_unsolved = ![SOLVED, UNPROVEN].contains(&group.status);

        let ty = if definition.scheme == 0 { ERROR } else { self.image.facts[definition.node].ty };
        let inferred = self.image.facts[definition.first].shape;
        let scheme = self.scheme(definition.scheme, ty, inferred);
        // A method takes its class's or instance's dictionaries apart from its own.
        let apart = match packed.role {
            packed::Role::Method(_) => 1,
            packed::Role::Implementation(_, row) => self
                .links
                .instances
                .get(&self.linked.instances[row as usize])
                .map_or(0, |it| it.context.len()),
            _ => 0,
        };
        let value = self.bound_value(definition.node + 1, inferred, apart);
        let role = match packed.role {
            packed::Role::Named(symbol) => Role::Named(self.linked.name(symbol).clone()),
            packed::Role::Method(symbol) => Role::Method(self.linked.name(symbol).clone()),
            packed::Role::Implementation(symbol, _) => {
                Role::Implementation(self.linked.name(symbol).clone())
            }
            packed::Role::Run => Role::Run,
            packed::Role::Hook(hook) => Role::Hook(hook),
        };
        let (span, evaluation) = (packed.span, packed.evaluation);
        self.module.definitions.push(typed::Definition { span, role, evaluation, scheme, value });

        self.report_names(definition.node..definition.end);
        if group.status != SOLVED
            && (definition.node..definition.end).contains(&(group.pc / STATIONS))
        {
            self.report_failure(group, packed.span, packed.signature);
        }
        for node in std::mem::take(&mut self.matches) {
            if !self.is_broken {
                self.report_coverage(node);
            }
        }
    }

    /// Reports a failure of the group that closes the module.
    fn close(&mut self) {
        let groups = self.image.groups.0.iter().filter(|group| group.unit == self.linked.id.0);
        for group in groups.filter(|group| group.pc == NONE && group.status != SOLVED) {
            self.report_failure(group, self.span(group.claimant), None);
        }
    }

    /// The binder for a node that is the first of its name in its pattern.
    fn binder(&mut self, node: u32) -> BinderId {
        if let Some(&id) = self.binders.get(&node) {
            return id;
        }
        let (nodes, fact) = (&self.image.nodes, self.image.facts[node]);
        let (owner, parent) = (self.image.places[node].owner, &nodes[nodes[node].parent]);
        let has_signature = parent.is(Tag::Binding) && parent.payload != 0;
        let inferred = if nodes[owner].is(Tag::Rec) { self.image.facts[owner].shape } else { 0 };
        let binder = Binder {
            name: Ident { span: self.span(node), name: self.name(node).clone() },
            depth: self.image.places[owner].depth,
            mutable: nodes[owner].is(Tag::Var),
            scheme: self.scheme(
                if has_signature { parent.payload } else { fact.scheme },
                fact.ty,
                inferred,
            ),
        };
        let id = BinderId::new(self.module.binders.len());
        self.module.binders.push(binder);
        self.binders.insert(node, id);
        id
    }

    fn global(&self, referent: u32) -> Global<DefinitionId> {
        let index = referent & !GLOBAL;
        let module = typed::ModuleId(self.image.definitions[index].unit);
        Global { module, id: DefinitionId(index - self.links.modules[&module].definitions.start) }
    }

    /// The member that solving chose for a node, if it got so far.
    fn member(&self, node: u32) -> Option<Member> {
        self.links.members.get(&self.image.facts[node].scheme).copied()
    }

    /// The case of a node whose member is a tag, and all that its variant may have if it is closed.
    fn tag_choice(&self, node: u32) -> (&'a packed::Case, &'a [packed::Case]) {
        match &self.linked.unit.packed.choices[self.packed(node).payload as usize] {
            packed::Choice::Tag(case, among) => (case, among),
            _ => unreachable!("only such a choice has a tag for its member"),
        }
    }

    /// A node as it was packed, whose payload is still a row of a side table.
    fn packed(&self, node: u32) -> &'a packed::Node {
        &self.linked.unit.packed.nodes[node.wrapping_sub(self.shift) as usize]
    }

    fn tag(&self, node: u32) -> Tag {
        Tag::of(self.image.nodes[node].tag).expect("the node is valid and not a definition")
    }

    fn evaluation(&self, node: u32) -> Evaluation {
        if self.image.nodes[node].tag & LAZY == 0 { Evaluation::Eager } else { Evaluation::Lazy }
    }

    fn span(&self, node: u32) -> Span {
        Span::new(self.image.nodes[node].start, self.image.nodes[node].end)
    }

    /// The name of a node whose payload is a symbol.
    fn name(&self, node: u32) -> &'a Name {
        self.linked.name(SymbolId(self.packed(node).payload))
    }

    fn constant(&self, node: u32) -> &'a Literal {
        &self.linked.unit.packed.constants[self.packed(node).payload as usize]
    }

    /// Reports an error at a node.
    fn report(&mut self, node: u32, problem: Problem) {
        self.is_broken = true;
        self.findings.push(Finding { span: self.span(node), problem });
    }
}
