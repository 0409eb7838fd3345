//! What each module declares, and how a symbol is looked up through imports.

use std::collections::hash_map;

use frontdoor_core::typed::{ClassId, ConstructorId, DataId, Global, ModuleId};
use frontdoor_surface::packed::{DeclarationKind, Role, SymbolId};
use frontdoor_surface::{Name, Namespace, Problem, Span, suggest};

use super::{Constructor, Linked, Links};

/// A declared name.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    span: Span,
    exported: bool,
    pub(super) meaning: Meaning,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// A row of the image's definitions.
    Definition(u32),
    Constructor(ConstructorId),
    /// A row of the module's declarations, and its number if it is a data type.
    Type(usize, Option<DataId>),
    Class(ClassId),
    /// Several constructors can have a field of one name, so those are listed apart.
    Field,
}

impl<'a> Linked<'a> {
    pub(super) fn enter_names(&mut self) {
        let packed = &self.unit.packed;
        for (index, definition) in self.definitions.clone().zip(&packed.definitions) {
            if let Role::Named(symbol) | Role::Method(symbol) = definition.role {
                let (span, exported) = (definition.span, definition.exported);
                let entry = Entry { span, exported, meaning: Meaning::Definition(index) };
                self.enter(Namespace::Value, &packed.symbols[symbol.index()].name, entry);
            }
        }
        let (mut data_ids, mut class_ids) = ((0..).map(DataId), (0..).map(ClassId));
        for (row, declaration) in packed.declarations.iter().enumerate() {
            let entry = |span, meaning| Entry { span, exported: declaration.exported, meaning };
            let is_data = matches!(declaration.kind, DeclarationKind::Data { .. });
            let owner = if is_data { data_ids.next() } else { None };
            self.data_rows.extend(is_data.then_some(row));
            let meaning = match declaration.kind {
                DeclarationKind::Exception(_) => None,
                DeclarationKind::Class(_) => class_ids.next().map(Meaning::Class),
                _ => Some(Meaning::Type(row, owner)),
            };
            if let Some(meaning) = meaning {
                let name = &declaration.name;
                self.enter(Namespace::Type, &name.name, entry(name.span, meaning));
            }
            for (key, packed) in (0..).zip(declaration.constructors()) {
                let id = ConstructorId::new(self.constructors.len());
                self.constructors.push(Constructor { packed, declaration, owner, key });
                let name = &packed.name;
                self.enter(
                    Namespace::Constructor,
                    &name.name,
                    entry(name.span, Meaning::Constructor(id)),
                );
                for name in packed.fields.iter().filter_map(|field| field.name.as_ref()) {
                    let owners = self.fields.entry(&name.name).or_default();
                    if owners.last() != Some(&id) {
                        owners.push(id);
                        self.names.remove(&(Namespace::Field, &name.name));
                    }
                    self.enter(Namespace::Field, &name.name, entry(name.span, Meaning::Field));
                }
            }
        }
    }

    fn enter(&mut self, namespace: Namespace, name: &'a Name, entry: Entry) {
        match self.names.entry((namespace, name)) {
            hash_map::Entry::Vacant(vacant) => _ = vacant.insert(entry),
            hash_map::Entry::Occupied(first) => {
                let first = first.get().span;
                self.report(
                    entry.span,
                    Problem::Duplicate { namespace, name: name.clone(), first },
                );
            }
        }
    }

    pub(crate) fn name(&self, symbol: SymbolId) -> &'a Name {
        &self.unit.packed.symbols[symbol.index()].name
    }
}

impl<'a> Links<'a> {
    /// The modules in which `from` looks for a symbol, in order.
    fn search_path(&self, from: ModuleId, symbol: SymbolId) -> impl Iterator<Item = &Linked<'a>> {
        let unit = self.modules[&from].unit;
        let qualifier = unit.packed.symbols[symbol.index()].import;
        let first = qualifier.map_or(from, |import| unit.imports[import.index()]);
        let imports = unit.imports.iter().zip(&unit.packed.imports).rev();
        let open = imports
            .filter(move |(_, import)| import.open && qualifier.is_none())
            .map(|(&id, _)| id);
        std::iter::once(first).chain(open).map(|id| &self.modules[&id])
    }

    pub(super) fn look_up(
        &self,
        from: ModuleId,
        namespace: Namespace,
        symbol: SymbolId,
    ) -> Option<Global<Meaning>> {
        let name = self.modules[&from].name(symbol);
        self.search_path(from, symbol).find_map(|module| {
            let entry = module.names.get(&(namespace, name))?;
            (entry.exported || module.id == from)
                .then_some(Global { module: module.id, id: entry.meaning })
        })
    }

    pub(crate) fn look_up_constructor(
        &self,
        from: ModuleId,
        symbol: SymbolId,
    ) -> Option<Global<ConstructorId>> {
        match self.look_up(from, Namespace::Constructor, symbol)? {
            Global { module, id: Meaning::Constructor(id) } => Some(Global { module, id }),
            _ => None,
        }
    }

    /// The constructors in scope that have a field, latest first.
    pub(super) fn owners_of(&self, from: ModuleId, field: SymbolId) -> Vec<Global<ConstructorId>> {
        let name = self.modules[&from].name(field);
        let owners = self.search_path(from, field).flat_map(|module| {
            let owners = module.fields.get(name).into_iter().flatten().rev();
            owners.map(|&id| Global { module: module.id, id })
        });
        owners
            .filter(|&owner| owner.module == from || self.constructor(owner).declaration.exported)
            .collect()
    }

    /// Reports a symbol that names nothing, with the nearest of `locals` and the names in scope.
    pub(crate) fn unbound(
        &self,
        from: ModuleId,
        namespace: Namespace,
        symbol: SymbolId,
        locals: &[&Name],
    ) -> Problem {
        let declared = self.search_path(from, symbol).flat_map(|module| {
            let visible = move |entry: &Entry| entry.exported || module.id == from;
            module
                .names
                .iter()
                .filter(move |((space, _), entry)| *space == namespace && visible(entry))
        });
        let name = self.modules[&from].name(symbol);
        let candidates = locals.iter().copied().chain(declared.map(|(&(_, name), _)| name));
        let suggestion = suggest(&name.text, candidates.map(|name| &*name.text)).map(Name::from);
        Problem::Unbound { namespace, name: name.clone(), suggestion }
    }
}
