//! Resolves the names in a module's written types.

use frontdoor_core::typed::{ClassId, Global, Head, ModuleId};
use frontdoor_surface::packed::{self, DeclarationKind, SchemeId, TypeId, VariableId};
use frontdoor_surface::{Builtin, Namespace, Problem};
use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use super::Linker;
use super::names::Meaning;

/// What a packed type applies, once its name is resolved.
#[derive(Clone, Copy)]
pub(super) enum Applied {
    Builtin(Builtin, u32),
    /// A module's declaration, by row, and its constant.
    Data(Global<usize>, u32),
    Alias(Global<usize>),
    Class(Global<ClassId>),
    Variable(VariableId),
    Forall(SchemeId),
    /// A variant or its name, by the type that spells it out.
    Variant(TypeId),
    Error,
}

impl Linker<'_> {
    pub(super) fn resolve_types(&mut self, id: ModuleId) {
        let packed = &self.module(id).unit.packed;
        let types = || (0..packed.types.len() as u32).map(TypeId).zip(&packed.types);
        let named_variants: FxHashMap<VariableId, TypeId> = types()
            .rev()
            .filter_map(|(site, ty)| match ty.head {
                packed::Head::Variant(row) => Some((packed.variants[row.index()].name?, site)),
                _ => None,
            })
            .collect();
        let heads = types().map(|(site, ty)| match ty.head {
            packed::Head::Variable(name) if let Some(&site) = named_variants.get(&name) => {
                Applied::Variant(site)
            }
            _ => self.resolve_type(id, site, ty),
        });
        let heads = heads.collect();
        self.module_mut(id).type_heads = heads;
        self.break_cycles(id);
    }

    fn resolve_type(&mut self, id: ModuleId, site: TypeId, ty: &packed::Type) -> Applied {
        let symbol = match ty.head {
            packed::Head::Named(symbol) => symbol,
            packed::Head::Variable(variable) => return Applied::Variable(variable),
            packed::Head::Forall(scheme) => return Applied::Forall(scheme),
            packed::Head::Builtin(builtin) => {
                return Applied::Builtin(builtin, self.constant(Head::Builtin(builtin)));
            }
            packed::Head::Function(label) => {
                let label = &self.module(id).unit.packed.labels[label.index()];
                return Applied::Builtin(Builtin::Arrow, self.arrow(label));
            }
            packed::Head::Variant(_) => return Applied::Variant(site),
            packed::Head::Error => return Applied::Error,
        };
        match self.links.look_up(id, Namespace::Type, symbol) {
            Some(Global { module, id: Meaning::Class(id) }) => {
                Applied::Class(Global { module, id })
            }
            Some(Global { module, id: Meaning::Type(row, None) }) => {
                Applied::Alias(Global { module, id: row })
            }
            Some(Global { module, id: Meaning::Type(row, Some(id)) }) => Applied::Data(
                Global { module, id: row },
                self.constant(Head::Data(Global { module, id })),
            ),
            _ => {
                let problem = self.links.unbound(id, Namespace::Type, symbol, &[]);
                self.module_mut(id).report(ty.span, problem);
                Applied::Error
            }
        }
    }

    /// Reports aliases and classes that are defined in terms of themselves, and cuts them short.
    fn break_cycles(&mut self, id: ModuleId) {
        let packed = &self.module(id).unit.packed;
        // The declaration that a type refers to in this module, and the types that it is made of.
        let declared = |head: Applied| match head {
            Applied::Alias(Global { module, id: row }) if module == id => {
                Some(&packed.declarations[row])
            }
            Applied::Class(class) if class.module == id => {
                Some(self.links.class(class).declaration)
            }
            _ => None,
        };
        let declarations: Vec<_> =
            self.module(id).type_heads.iter().map(|&head| declared(head)).collect();
        let mut uses = DiGraph::<(), ()>::new();
        packed.types.iter().for_each(|_| _ = uses.add_node(()));
        for ((index, ty), declaration) in (0..).zip(&packed.types).zip(&declarations) {
            let mut parts = ty.arguments.clone();
            match (ty.head, declaration.map(|it| &it.kind)) {
                // A variant may contain itself, but not include itself.
                (packed::Head::Variant(row), _) => {
                    let mut cases = packed.variants[row.index()].cases.iter();
                    parts.retain(|_| cases.next() == Some(&None));
                }
                (packed::Head::Forall(scheme), _) => {
                    parts.extend(packed.schemes[scheme.index()].types())
                }
                (_, Some(DeclarationKind::Alias(body))) => parts.push(*body),
                (_, Some(DeclarationKind::Class(class))) => parts.extend(&class.superclasses),
                _ => {}
            }
            uses.extend_with_edges(parts.into_iter().map(|part| (index, part.0)));
        }
        let module = self.module_mut(id);
        for cycle in
            tarjan_scc(&uses).iter().filter(|it| it.len() > 1 || uses.contains_edge(it[0], it[0]))
        {
            if let Some(first) =
                cycle.iter().filter_map(|ty| declarations[ty.index()]).min_by_key(|it| it.name.span)
            {
                let name = first.name.name.clone();
                let problem = match first.kind {
                    DeclarationKind::Class(_) => Problem::Rejected(format!(
                        "the class `{}` is its own superclass",
                        name.text
                    )),
                    _ => Problem::CyclicAlias(name),
                };
                module.report(first.name.span, problem);
            }
            cycle.iter().for_each(|ty| module.type_heads[ty.index()] = Applied::Error);
        }
    }
}
