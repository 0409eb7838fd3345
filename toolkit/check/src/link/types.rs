//! Turns written types into schemes on the heap.

use frontdoor_core::typed::{Global, Head, ModuleId};
use frontdoor_surface::packed::{self, DeclarationKind, TypeId, VariableId, Variables};
use frontdoor_surface::{Builtin, Namespace, Problem};

use rustc_hash::FxHashMap;

use super::Linker;
use super::resolve::Applied;
use crate::layout::*;

/// How many parts one written type may have once its aliases are expanded.
const PARTS: u32 = 1_000_000;

/// The cells of a scheme being built.
#[derive(Default)]
pub(super) struct Template {
    pub(super) cells: Vec<u32>,
    parts: u32,
    /// For a type that is used in place rather than through a scheme, the level of its variants.
    pub(super) level: Option<u32>,
    /// Its variants so far, by where each is written and the types that its variables stand for.
    pub(super) variants: FxHashMap<(Global<TypeId>, Vec<u32>), u32>,
    /// How many polymorphic types enclose the part in hand. Aliases lose their names in those.
    pub(super) foralls: u32,
}

impl Template {
    /// For a type that belongs to no scheme.
    pub(super) fn in_place(level: u32) -> Self {
        Self { level: Some(level), ..Self::default() }
    }

    /// Adds a quantified variable, which Core will know by the cell `original`.
    pub(super) fn variable(&mut self, original: u32) -> u32 {
        self.push([VARIABLE, original])
    }

    /// The words from a type's cell on, here or on the heap, unless it is a constant.
    pub(super) fn words<'w>(&'w self, heap: &'w [u32], ty: u32) -> Option<&'w [u32]> {
        match ty & TYPE_KIND {
            CONSTANT => None,
            RELATIVE => Some(&self.cells[(ty & !TYPE_KIND) as usize..]),
            _ => Some(&heap[ty as usize..]),
        }
    }

    pub(super) fn push(&mut self, cell: [u32; 2]) -> u32 {
        self.cells.extend(cell);
        RELATIVE | (self.cells.len() as u32 - 2)
    }
}

/// The types that runs of variables stand for, in a module.
#[derive(Clone, Copy)]
pub(super) struct Substitution<'a> {
    pub(super) module: ModuleId,
    variables: Variables,
    pub(super) types: &'a [u32],
    outer: Option<&'a Substitution<'a>>,
    /// Whether other variables can occur. Only a type inside a definition has any in scope.
    is_local: bool,
}

impl<'a> Substitution<'a> {
    pub(super) fn closed(module: ModuleId, variables: Variables, types: &'a [u32]) -> Self {
        Self { module, variables, types, outer: None, is_local: false }
    }

    /// For a type inside a definition.
    pub(super) fn local(self, is_local: bool) -> Self {
        Self { is_local, ..self }
    }

    pub(super) fn with(&'a self, variables: Variables, types: &'a [u32]) -> Self {
        Self { variables, types, outer: Some(self), ..*self }
    }

    fn get(&self, variable: VariableId) -> Option<u32> {
        let own = self.types.get(variable.0.wrapping_sub(self.variables.first) as usize);
        own.copied().or_else(|| self.outer?.get(variable))
    }
}

impl Linker<'_> {
    /// A written type under a substitution, with its aliases expanded.
    pub(super) fn expand(
        &mut self,
        template: &mut Template,
        ty: TypeId,
        under: Substitution<'_>,
    ) -> u32 {
        let module = self.module(under.module);
        let (packed, head) = (&module.unit.packed.types[ty.index()], module.type_heads[ty.index()]);
        template.parts += 1;
        if template.parts >= PARTS {
            if template.parts == PARTS {
                let message =
                    format!("a type has more than {PARTS} parts once its aliases are expanded");
                self.module_mut(under.module).report(packed.span, Problem::Limit(message));
            }
            return ERROR;
        }
        match head {
            Applied::Error => return ERROR,
            Applied::Variant(site) => return self.expand_variant(template, site, under),
            _ => {}
        }
        let mut arguments: Vec<u32> =
            packed.arguments.iter().map(|&it| self.expand(template, it, under)).collect();
        let head = match head {
            Applied::Builtin(_, constant) | Applied::Data(_, constant) => constant,
            Applied::Variable(variable) => self.variable(variable, packed, under),
            Applied::Class(class) => return self.predicate(template, class, &arguments),
            Applied::Forall(scheme) => {
                self.forall(template, Global { module: under.module, id: ty.0 }, scheme, under)
            }
            Applied::Alias(Global { module, id: row }) => {
                let alias = &self.module(module).unit.packed.declarations[row];
                let DeclarationKind::Alias(body) = alias.kind else {
                    unreachable!("it was resolved as an alias")
                };
                let own: Vec<u32> = arguments.drain(..alias.parameters.count as usize).collect();
                let meaning = self.expand(
                    template,
                    body,
                    Substitution::closed(module, alias.parameters, &own),
                );
                self.alias(template, Global { module, id: row as u32 }, &own, meaning)
            }
            Applied::Variant(_) | Applied::Error => ERROR,
        };
        self.apply(template, head, arguments)
    }

    /// What an alias stands for, under its name where the solver need not find the type in place.
    pub(super) fn alias(
        &mut self,
        template: &mut Template,
        alias: Global<u32>,
        arguments: &[u32],
        meaning: u32,
    ) -> u32 {
        let is_polymorphic = self
            .cell_at(template, meaning)
            .is_some_and(|[first, _]| first & CONSTANT_KIND == FORALL);
        if meaning == ERROR
            || is_polymorphic
            || template.foralls > 0
            || arguments.contains(&meaning)
        {
            return meaning;
        }
        self.links.has_aliases = true;
        let head = self.constant(Head::Alias(alias));
        let name = self.apply(template, head, arguments.iter().copied());
        let pair = self.cell(template, [name, meaning]);
        self.cell(template, [ALIAS, pair])
    }

    /// The cell of a type that is being built, unless it is a constant.
    fn cell_at(&self, template: &Template, ty: u32) -> Option<[u32; 2]> {
        template.words(&self.image.heap.0, ty)?.first_chunk().copied()
    }

    fn variable(
        &mut self,
        variable: VariableId,
        ty: &packed::Type,
        under: Substitution<'_>,
    ) -> u32 {
        let module = self.module_mut(under.module);
        under
            .get(variable)
            .or_else(|| under.is_local.then(|| module.variable_cell(variable)))
            .unwrap_or_else(|| {
                let name = module.unit.packed.type_variables[variable.index()].clone();
                module.report(
                    ty.span,
                    Problem::Unbound { namespace: Namespace::TypeVariable, name, suggestion: None },
                );
                ERROR
            })
    }

    /// Written predicates, less those that have errors.
    pub(super) fn context(
        &mut self,
        template: &mut Template,
        predicates: &[TypeId],
        under: Substitution<'_>,
    ) -> Vec<u32> {
        predicates
            .iter()
            .map(|&it| self.expand(template, it, under))
            .filter(|&it| it != ERROR)
            .collect()
    }

    pub(super) fn cell(&mut self, template: &mut Template, cell: [u32; 2]) -> u32 {
        if cell.iter().any(|word| word & TYPE_KIND == RELATIVE) {
            return template.push(cell);
        }
        *self.cells.entry(cell).or_insert_with(|| self.image.heap.append(cell))
    }

    pub(super) fn apply(
        &mut self,
        template: &mut Template,
        head: u32,
        arguments: impl IntoIterator<Item = u32>,
    ) -> u32 {
        arguments
            .into_iter()
            .fold(head, |function, argument| self.cell(template, [function, argument]))
    }

    pub(super) fn function(
        &mut self,
        template: &mut Template,
        parameters: &[u32],
        result: u32,
    ) -> u32 {
        parameters
            .iter()
            .rfold(result, |result, &parameter| self.apply(template, ARROW, [parameter, result]))
    }

    pub(super) fn tuple(&mut self, template: &mut Template, parts: Vec<u32>) -> u32 {
        let head = self.constant(Head::Builtin(Builtin::Tuple(parts.len() as u32)));
        self.apply(template, head, parts)
    }

    /// A context paired with a type.
    pub(super) fn pair(&mut self, template: &mut Template, context: &[u32], ty: u32) -> u32 {
        let context =
            context.iter().rfold(UNIT, |rest, &predicate| self.cell(template, [predicate, rest]));
        self.cell(template, [context, ty])
    }

    /// The root and flags of a scheme with this context and type.
    pub(super) fn qualify(
        &mut self,
        template: &mut Template,
        context: &[u32],
        ty: u32,
    ) -> (u32, u32) {
        if context.is_empty() { (ty, 0) } else { (self.pair(template, context, ty), QUALIFIED) }
    }

    /// Puts a finished scheme on the heap.
    pub(super) fn scheme(&mut self, template: Template, root: u32, flags: u32) -> u32 {
        self.image
            .heap
            .append([template.cells.len() as u32, root, flags, 0].into_iter().chain(template.cells))
    }

    /// The cells of a run of a module's variables.
    pub(super) fn variable_cells(&self, module: ModuleId, variables: Variables) -> Vec<u32> {
        variables.iter().map(|variable| self.module(module).variable_cell(variable)).collect()
    }

    /// The number by which a rigid cell gives a variable's name.
    pub(super) fn rigid_name(&mut self, module: ModuleId, variable: VariableId) -> u32 {
        self.links
            .rigid_names
            .push(&self.module(module).unit.packed.type_variables[variable.index()]);
        self.links.rigid_names.len() as u32 - 1
    }

    /// Makes a run of variables rigid at a level, and gives their cells.
    pub(super) fn make_rigid(
        &mut self,
        module: ModuleId,
        variables: Variables,
        level: u32,
    ) -> Vec<u32> {
        let cells = self.variable_cells(module, variables);
        for (&cell, variable) in cells.iter().zip(variables.iter()) {
            (self.image.heap[cell], self.image.heap[cell + 1]) =
                (RIGID | level, self.rigid_name(module, variable));
        }
        cells
    }

    pub(super) fn hidden_variables(
        &mut self,
        template: &mut Template,
        module: ModuleId,
        variables: Variables,
    ) -> Vec<u32> {
        variables
            .iter()
            .map(|variable| template.push([RIGID, self.rigid_name(module, variable)]))
            .collect()
    }

    fn qualified(
        &mut self,
        template: &mut Template,
        scheme: &packed::Scheme,
        under: Substitution<'_>,
    ) -> (u32, u32) {
        let (context, ty) = (
            self.context(template, &scheme.context, under),
            self.expand(template, scheme.ty, under),
        );
        self.qualify(template, &context, ty)
    }

    /// The scheme for a signature or an annotation.
    pub(super) fn written_scheme(
        &mut self,
        module: ModuleId,
        scheme: &packed::Scheme,
        is_local: bool,
    ) -> u32 {
        let mut template = Template::default();
        let cells = self.variable_cells(module, scheme.variables);
        let types: Vec<u32> = cells.into_iter().map(|cell| template.variable(cell)).collect();
        let under =
            Substitution { is_local, ..Substitution::closed(module, scheme.variables, &types) };
        let (root, flags) = self.qualified(&mut template, scheme, under);
        self.scheme(template, root, flags)
    }

    /// The list for a substitution. An entry for neither a data type nor an alias is left out.
    pub(super) fn substitution(&mut self, id: ModuleId, schemes: &[packed::SchemeId]) -> u32 {
        let packed = &self.module(id).unit.packed;
        let mut words = Vec::new();
        for scheme in schemes.iter().map(|scheme| &packed.schemes[scheme.index()]) {
            let head = |ty: TypeId| self.module(id).type_heads[ty.index()];
            let arguments = |ty: TypeId| &packed.types[ty.index()].arguments[..];
            let (Applied::Builtin(Builtin::Arrow, _), &[old, new], []) =
                (head(scheme.ty), arguments(scheme.ty), &scheme.context[..])
            else {
                continue;
            };
            let name = |Global { module, id }: Global<usize>| {
                Head::Alias(Global { module, id: id as u32 })
            };
            words.extend(match (head(old), head(new)) {
                (Applied::Data(_, constant), _) => {
                    [constant, self.written_scheme(id, scheme, true)]
                }
                (Applied::Alias(from), Applied::Alias(to))
                    if arguments(old).len() == arguments(new).len() =>
                {
                    [self.constant(name(from)), self.constant(name(to))]
                }
                (Applied::Alias(from), _) => [self.constant(name(from)), 0],
                _ => continue,
            });
        }
        self.image.heap.append(std::iter::once(words.len() as u32).chain(words))
    }

    /// The scheme for a signature, whose variables are rigid at `level` inside its definition.
    pub(super) fn signature(
        &mut self,
        module: ModuleId,
        scheme: &packed::Scheme,
        level: u32,
    ) -> u32 {
        let is_local = level != TOP_LEVEL;
        let types = self.make_rigid(module, scheme.variables, level);
        let under =
            Substitution { is_local, ..Substitution::closed(module, scheme.variables, &types) };
        let (inside, _) = self.qualified(&mut Template::in_place(level), scheme, under);
        let outside = self.written_scheme(module, scheme, is_local);
        self.image.heap[outside + SCHEME_INSIDE] = inside;
        outside
    }
}
