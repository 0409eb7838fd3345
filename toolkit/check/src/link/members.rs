//! Turns constructors and fields into the members that `choose` picks among.

use frontdoor_core::typed::{ConstructorId, Global, Head, ModuleId};
use frontdoor_surface::Builtin;
use frontdoor_surface::packed::{Choice, SymbolId};

use super::Linker;
use super::types::{Substitution, Template};
use crate::layout::*;

/// What a member stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Member {
    Tuple(u32),
    /// An array or a delayed expression, typed as a field that is its contents.
    Contents(Builtin),
    Constructor(Global<ConstructorId>),
    Field(Global<ConstructorId>, u32),
}

/// The words before a member's scheme.
#[derive(Default)]
pub(super) struct Header {
    pub(super) head: u32,
    pub(super) key: u32,
    pub(super) last: u32,
    pub(super) count: u32,
}

impl Linker<'_> {
    /// The list of members for a choice. It is empty if a name in it is unbound.
    pub(super) fn choice(&mut self, module: ModuleId, choice: &Choice) -> u32 {
        let constructors = |symbols: &[SymbolId]| -> Vec<Global<ConstructorId>> {
            let found =
                symbols.iter().map(|&symbol| self.links.look_up_constructor(module, symbol));
            found.collect::<Option<_>>().unwrap_or_default()
        };
        let members = match choice {
            Choice::Tuple(width) => vec![Member::Tuple(*width)],
            Choice::Constructor(symbols) => {
                constructors(symbols).into_iter().map(Member::Constructor).collect()
            }
            Choice::Field(field, symbols) => {
                let owners = if symbols.is_empty() {
                    self.links.owners_of(module, *field)
                } else {
                    constructors(symbols)
                };
                let name = self.module(module).name(*field);
                let fields = owners.into_iter().filter_map(|owner| {
                    let mut fields = self.links.constructor(owner).packed.fields.iter();
                    let index = fields
                        .position(|field| field.name.as_ref().is_some_and(|it| it.name == *name))?;
                    Some(Member::Field(owner, index as u32))
                });
                fields.collect()
            }
        };
        self.list(members)
    }

    pub(super) fn list(&mut self, members: Vec<Member>) -> u32 {
        let schemes: Vec<u32> = members.into_iter().map(|member| self.member(member)).collect();
        self.image.heap.append(std::iter::once(schemes.len() as u32).chain(schemes))
    }

    fn member(&mut self, member: Member) -> u32 {
        if let Some(&scheme) = self.member_schemes.get(&member) {
            return scheme;
        }
        let scheme = match member {
            Member::Tuple(width) => self.builtin_member(Builtin::Tuple(width)),
            Member::Contents(builtin) => self.builtin_member(builtin),
            Member::Constructor(constructor) => self.declared_member(constructor, None),
            Member::Field(constructor, index) => self.declared_member(constructor, Some(index)),
        };
        self.member_schemes.insert(member, scheme);
        self.links.members.insert(scheme, member);
        scheme
    }

    fn builtin_member(&mut self, builtin: Builtin) -> u32 {
        let mut template = Template::default();
        let head = self.constant(Head::Builtin(builtin));
        let parts: Vec<u32> = (0..builtin.arity()).map(|_| template.variable(0)).collect();
        let owner = self.apply(&mut template, head, parts.clone());
        let rest = if let Builtin::Tuple(_) = builtin {
            self.function(&mut template, &parts, UNIT)
        } else {
            parts[0]
        };
        let root = self.function(&mut template, &[owner], rest);
        self.member_scheme(
            Header { head, count: parts.len() as u32, ..Header::default() },
            template,
            root,
            0,
        )
    }

    fn declared_member(&mut self, id: Global<ConstructorId>, field: Option<u32>) -> u32 {
        let constructor = self.links.constructor(id);
        let mut template = Template::default();
        let parameters: Vec<u32> =
            constructor.declaration.parameters.iter().map(|_| template.variable(0)).collect();
        let all = &constructor.packed.fields;
        let wanted = field.map_or(0..all.len(), |index| index as usize..index as usize + 1);
        let (head, owner, fields) =
            self.constructor_type(&mut template, id, &parameters, wanted.clone());
        let rest =
            if field.is_some() { fields[0] } else { self.function(&mut template, &fields, UNIT) };
        let root = self.function(&mut template, &[owner], rest);
        let (key, last) = match constructor.owner {
            Some(_) => (constructor.key, constructor.declaration.constructors().len() as u32 - 1),
            // Any number will do that tells exceptions apart.
            None => (self.links.members.len() as u32 + 1, ENDLESS),
        };
        let flags = if all.iter().any(|field| field.mutable) { MUTABLE } else { 0 };
        self.member_scheme(
            Header { head, key, last, count: (all.len() - wanted.start) as u32 },
            template,
            root,
            flags,
        )
    }

    /// A constructor's head, its result and some of its fields, at the given type parameters.
    fn constructor_type(
        &mut self,
        template: &mut Template,
        id: Global<ConstructorId>,
        types: &[u32],
        fields: std::ops::Range<usize>,
    ) -> (u32, u32, Vec<u32>) {
        let (module, constructor) = (id.module, self.links.constructor(id));
        let head = constructor
            .owner
            .map_or(EXCEPTION, |id| self.constant(Head::Data(Global { module, id })));
        let owner = self.apply(template, head, types.iter().copied());
        let under = Substitution {
            module,
            variables: constructor.declaration.parameters,
            types,
            is_local: false,
        };
        (
            head,
            owner,
            constructor.packed.fields[fields]
                .iter()
                .map(|field| self.expand(template, field.ty, under))
                .collect(),
        )
    }

    /// Works out the types that Core records for a module's constructors.
    pub(super) fn link_constructor_types(&mut self, module: ModuleId) {
        for id in (0..self.module(module).constructors.len())
            .map(|id| Global { module, id: ConstructorId::new(id) })
        {
            let constructor = self.links.constructor(id);
            let parameters = self.variable_cells(module, constructor.declaration.parameters);
            let all = 0..constructor.packed.fields.len();
            let (_, result, fields) =
                self.constructor_type(&mut Template::default(), id, &parameters, all);
            self.module_mut(module).constructor_types.push((result, fields));
        }
    }

    pub(super) fn member_scheme(
        &mut self,
        header: Header,
        template: Template,
        root: u32,
        flags: u32,
    ) -> u32 {
        let scheme = self.image.heap.append([0; MEMBER_WORDS as usize]) + MEMBER_WORDS;
        let Header { head, key, last, count } = header;
        for (word, value) in
            [(MEMBER_HEAD, head), (MEMBER_KEY, key), (MEMBER_LAST, last), (MEMBER_COUNT, count)]
        {
            self.image.heap[scheme - word] = value;
        }
        self.scheme(template, root, flags)
    }
}
