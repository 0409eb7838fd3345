//! Turns constructors and fields into the members that `choose` picks among.

use frontdoor_core::typed::{ConstructorId, Global, Head, ModuleId};
use frontdoor_surface::Builtin;
use frontdoor_surface::packed::{self, Choice, SymbolId};

use super::Linker;
use super::resolve::Applied;
use super::types::{Substitution, Template};
use crate::layout::*;

/// What a member stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Member {
    Tuple(u32),
    /// An array, a delayed expression or a reference, typed as a field that is its contents.
    Contents(Builtin),
    Constructor(Global<ConstructorId>),
    Field(Global<ConstructorId>, u32),
    /// A case of a variant, which the node's choice names.
    Tag,
}

/// The parts of a constructor's type.
pub(crate) struct ConstructorType {
    head: u32,
    pub(crate) result: u32,
    pub(crate) fields: Vec<u32>,
    pub(crate) context: Vec<u32>,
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
            Choice::Tag(case, among) => {
                let member = self.tag_member(case, among);
                return self.image.heap.append([1, member]);
            }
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
            Member::Tag => unreachable!("each choice of a tag makes its own"),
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
        let hidden =
            self.hidden_variables(&mut template, id.module, constructor.packed.existentials);
        if let (None, Some(result)) = (constructor.owner, constructor.packed.result) {
            // An exception has no parameters, so the variables that its result lists serve as those.
            let types = &self.module(id.module).unit.packed.types;
            for (variable, &word) in constructor.packed.existentials.iter().zip(&hidden) {
                let arguments = types[result.index()].arguments.iter();
                let uses = arguments
                    .filter(|it| types[it.index()].head == packed::Head::Variable(variable));
                if uses.count() == 1 {
                    template.cells[(word & !TYPE_KIND) as usize..][..2]
                        .copy_from_slice(&[VARIABLE, 0]);
                }
            }
        }
        let all = &constructor.packed.fields;
        let wanted = field.map_or(0..all.len(), |index| index as usize..index as usize + 1);
        let ty = self.constructor_type(&mut template, id, [&parameters, &hidden], wanted.clone());
        let rest = if field.is_some() {
            ty.fields[0]
        } else {
            self.function(&mut template, &ty.fields, UNIT)
        };
        let root = self.function(&mut template, &[ty.result], rest);
        let (root, flags) =
            self.qualify(&mut template, if field.is_some() { &[] } else { &ty.context }, root);
        let (key, last) = match constructor.owner {
            Some(_) => (constructor.key, constructor.declaration.constructors().len() as u32 - 1),
            // Any number will do that tells exceptions apart.
            None => (self.links.members.len() as u32 + 1, ENDLESS),
        };
        let flags = flags | if all.iter().any(|field| field.mutable) { MUTABLE } else { 0 };
        let flags = flags | if constructor.packed.result.is_some() { REFINES } else { 0 };
        let header = Header { head: ty.head, key, last, count: (all.len() - wanted.start) as u32 };
        self.member_scheme(header, template, root, flags)
    }

    /// A constructor's type, with some of its fields, at the given parameters and existentials.
    fn constructor_type(
        &mut self,
        template: &mut Template,
        id: Global<ConstructorId>,
        [parameters, hidden]: [&[u32]; 2],
        fields: std::ops::Range<usize>,
    ) -> ConstructorType {
        let (module, constructor) = (id.module, self.links.constructor(id));
        let extended =
            constructor.packed.result.map(|it| self.module(module).type_heads[it.index()]);
        let head = match (constructor.owner, extended) {
            (Some(id), _) => self.constant(Head::Data(Global { module, id })),
            (None, Some(Applied::Data(_, constant))) => constant,
            (None, _) => EXCEPTION,
        };
        // An exception may be declared inside a definition.
        let outer = Substitution::closed(module, constructor.declaration.parameters, parameters)
            .local(constructor.owner.is_none());
        let under = outer.with(constructor.packed.existentials, hidden);
        ConstructorType {
            head,
            result: match constructor.packed.result {
                Some(result) => self.expand(template, result, under),
                None => self.apply(template, head, parameters.iter().copied()),
            },
            fields: constructor.packed.fields[fields]
                .iter()
                .map(|field| self.expand(template, field.ty, under))
                .collect(),
            context: self.context(template, &constructor.packed.context, under),
        }
    }

    /// Works out the types that Core records for a module's constructors.
    pub(super) fn link_constructor_types(&mut self, module: ModuleId) {
        for id in (0..self.module(module).constructors.len())
            .map(|id| Global { module, id: ConstructorId::new(id) })
        {
            let constructor = self.links.constructor(id);
            let parameters = self.variable_cells(module, constructor.declaration.parameters);
            let hidden = self.variable_cells(module, constructor.packed.existentials);
            let all = 0..constructor.packed.fields.len();
            let ty = self.constructor_type(
                &mut Template::in_place(TOP_LEVEL),
                id,
                [&parameters, &hidden],
                all,
            );
            self.module_mut(module).constructor_types.push(ty);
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
