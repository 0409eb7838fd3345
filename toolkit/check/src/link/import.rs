//! Enters the definitions of a module that an earlier submission has checked.

use frontdoor_core::typed::{self, Global, Head, ModuleId};
use frontdoor_surface::Builtin;
use frontdoor_surface::packed::{self, Role};
use rustc_hash::FxHashMap;

use super::Linker;
use super::types::{Substitution, Template};
use crate::layout::*;

/// An inferred scheme on its way from Core to the heap.
struct Import<'a> {
    module: &'a typed::Module,
    template: Template,
    quantified: FxHashMap<typed::VariableId, u32>,
    /// What the value restriction left unknown is, to importers, a type that they cannot name.
    weak: &'a mut FxHashMap<typed::VariableId, u32>,
    seen: FxHashMap<typed::TypeId, u32>,
}

impl Linker<'_> {
    pub(super) fn import_definitions(&mut self, id: ModuleId, module: &typed::Module) {
        let packed = &self.module(id).unit.packed;
        let mut weak = FxHashMap::default();
        for (typed::Definition { scheme, .. }, definition) in
            module.definitions.iter().zip(&packed.definitions)
        {
            let scheme = match (definition.role, definition.signature) {
                (Role::Run | Role::Hook(_) | Role::Implementation(..), _) => 0,
                (_, Some(signature)) => {
                    self.written_scheme(id, &packed.schemes[signature.index()], false)
                }
                (_, None) => {
                    let mut template = Template::default();
                    let quantified =
                        scheme.variables.iter().map(|&it| (it, template.variable(0))).collect();
                    let mut import = Import {
                        module,
                        template,
                        quantified,
                        weak: &mut weak,
                        seen: FxHashMap::default(),
                    };
                    let context: Vec<u32> = scheme
                        .context
                        .iter()
                        .map(|&it| self.import_type(&mut import, it))
                        .collect();
                    let ty = self.import_type(&mut import, scheme.written);
                    let (root, flags) = self.qualify(&mut import.template, &context, ty);
                    self.scheme(import.template, root, flags)
                }
            };
            self.image.definitions.0.push(Definition {
                scheme,
                unit: id.0,
                ..Definition::default()
            });
        }
    }

    fn import_type(&mut self, import: &mut Import<'_>, ty: typed::TypeId) -> u32 {
        if let Some(&word) = import.seen.get(&ty) {
            return word;
        }
        let typed::Type { head, arguments } = &import.module[ty];
        let module = import.module;
        let mut arguments: Vec<u32> =
            arguments.iter().map(|&argument| self.import_type(import, argument)).collect();
        let head = match *head {
            Head::Builtin(Builtin::Arrow)
                if let Some(&first) = module[ty].arguments.first()
                    && let Head::Label(label) = module[first].head =>
            {
                self.arrow(&module[label])
            }
            Head::Label(_) => return arguments[0],
            Head::Variant(variant) => return self.import_variant(import, ty, &module[variant]),
            Head::Alias(alias) => {
                let meaning = arguments.pop().expect("an alias ends in its meaning");
                self.alias(&mut import.template, alias, &std::mem::take(&mut arguments), meaning)
            }
            Head::Class(class) => return self.predicate(&mut import.template, class, &arguments),
            Head::Forall(site) => self.forall_constant(site),
            Head::Variable(variable) => match import.quantified.get(&variable) {
                Some(&word) => word,
                None => *import
                    .weak
                    .entry(variable)
                    .or_insert_with(|| self.image.heap.append([RIGID | WEAK_LEVEL, NONE])),
            },
            head => self.constant(head),
        };
        let word = self.apply(&mut import.template, head, arguments);
        import.seen.insert(ty, word);
        word
    }

    /// To importers, a weak variant has exactly the cases that it was left with.
    fn import_variant(
        &mut self,
        import: &mut Import<'_>,
        ty: typed::TypeId,
        typed::Variant { cases, is_closed, is_weak }: &typed::Variant,
    ) -> u32 {
        let variant = self
            .start_variant(&mut import.template, if *is_closed || *is_weak { CLOSED } else { 0 });
        import.seen.insert(ty, variant);
        let cases = cases.iter().map(|typed::Case { name, is_needed, argument }| {
            let case =
                self.case(&packed::Case { name: name.clone(), has_argument: argument.is_some() });
            let present = if *is_needed || *is_weak { PRESENT } else { 0 };
            (case | present, argument.map_or(UNIT, |it| self.import_type(import, it)))
        });
        let cases = cases.collect();
        self.finish_variant(&mut import.template, variant, cases);
        variant
    }

    /// The constant for the polymorphic type written at a site.
    fn forall_constant(&mut self, site: Global<u32>) -> u32 {
        let module = self.module(site.module);
        let all =
            packed::Variables { first: 0, count: module.unit.packed.type_variables.len() as u32 };
        let cells = self.variable_cells(site.module, all);
        let ty = self.expand(
            &mut Template::in_place(TOP_LEVEL),
            packed::TypeId(site.id),
            Substitution::closed(site.module, all, &cells),
        );
        if ty == ERROR { ERROR } else { self.image.heap[ty] }
    }
}
