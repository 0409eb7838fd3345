//! Turns classes and instances into the schemes and tables that settling searches.

use frontdoor_core::typed::{ClassId, DefinitionId, Global, InstanceId, ModuleId};
use frontdoor_surface::packed::{self, DeclarationKind, Role, SymbolId, Variables};
use frontdoor_surface::{Defaulting, Namespace, Problem, Span, suggest};

use super::Linker;
use super::members::Header;
use super::resolve::Applied;
use super::types::{Substitution, Template};
use crate::image::View;
use crate::layout::*;

pub(crate) struct Class<'a> {
    pub(crate) id: Global<ClassId>,
    pub(super) row: usize,
    pub(super) declaration: &'a packed::Declaration,
    pub(crate) packed: &'a packed::Class,
    /// The scheme that gives its superclasses, or zero.
    supers: u32,
    /// The cells of its parameters, and its superclasses over those.
    pub(crate) parameters: Vec<u32>,
    pub(crate) superclasses: Vec<u32>,
}

/// An instance, over its own rigid variables.
pub(crate) struct Instance {
    pub(crate) id: Global<InstanceId>,
    pub(crate) class: Global<ClassId>,
    pub(crate) span: Span,
    pub(crate) head: u32,
    arguments: Vec<u32>,
    pub(crate) context: Vec<u32>,
}

impl Linker<'_> {
    pub(super) fn enter_classes(&mut self, module: ModuleId) {
        let mut ids = (0..).map(ClassId);
        for (row, declaration) in self.module(module).unit.packed.declarations.iter().enumerate() {
            if let DeclarationKind::Class(packed) = &declaration.kind
                && let Some(id) = ids.next()
            {
                let (id, parameters) =
                    (Global { module, id }, self.variable_cells(module, declaration.parameters));
                let methods =
                    packed.methods.iter().map(|&row| Global { module, id: DefinitionId(row) });
                self.links.methods.extend(methods.zip((0..).map(|index| (id, index))));
                self.links.classes.push(Class {
                    id,
                    row,
                    declaration,
                    packed,
                    supers: 0,
                    parameters,
                    superclasses: Vec::new(),
                });
            }
        }
    }

    /// A class applied to all its arguments.
    pub(super) fn predicate(
        &mut self,
        template: &mut Template,
        class: Global<ClassId>,
        arguments: &[u32],
    ) -> u32 {
        let determined = &self.links.class(class).packed.determined;
        let those = |wanted: bool| {
            arguments
                .iter()
                .zip(determined)
                .filter(move |(_, it)| **it == wanted)
                .map(|(&ty, _)| ty)
        };
        let subject = match those(false).collect::<Vec<u32>>() {
            only if only.len() == 1 => only[0],
            several => self.tuple(template, several),
        };
        let determined = self.tuple(template, those(true).collect());
        self.apply(template, CLASS | self.links.class_number(class), [subject, determined])
    }

    pub(super) fn link_superclasses(&mut self, module: ModuleId) {
        for number in self.module(module).first_class as usize..self.links.classes.len() {
            let Class { id, declaration, packed, .. } = self.links.classes[number];
            let cells = self.variable_cells(module, declaration.parameters);
            let under = Substitution::closed(module, declaration.parameters, &cells);
            self.links.classes[number].superclasses =
                self.context(&mut Template::in_place(TOP_LEVEL), &packed.superclasses, under);
            if !packed.superclasses.is_empty() {
                let mut template = Template::default();
                let types: Vec<u32> = cells.iter().map(|_| template.variable(0)).collect();
                let under = Substitution::closed(module, declaration.parameters, &types);
                let context = self.context(&mut template, &packed.superclasses, under);
                let head = self.predicate(&mut template, id, &types);
                let root = self.pair(&mut template, &context, head);
                self.links.classes[number].supers = self.scheme(template, root, QUALIFIED);
            }
        }
    }

    pub(super) fn link_instances(&mut self, module: ModuleId) {
        let packed = &self.module(module).unit.packed;
        let instances = (0..).zip(&packed.instances).map(|(row, scheme)| {
            self.instance(Global { module, id: InstanceId(row) }, &packed.schemes[scheme.index()])
                .unwrap_or(0)
        });
        self.module_mut(module).instances = instances.collect();
    }

    fn instance(&mut self, id: Global<InstanceId>, scheme: &packed::Scheme) -> Option<u32> {
        let (module, written) =
            (id.module, &self.module(id.module).unit.packed.types[scheme.ty.index()]);
        let Applied::Class(class) = self.module(module).type_heads[scheme.ty.index()] else {
            return None;
        };

        let (rigid, ground) = (
            self.make_rigid(module, scheme.variables, TOP_LEVEL),
            &mut Template::in_place(TOP_LEVEL),
        );
        let under = Substitution::closed(module, scheme.variables, &rigid);
        let arguments: Vec<u32> =
            written.arguments.iter().map(|&it| self.expand(ground, it, under)).collect();
        let (head, context) = (
            self.predicate(ground, class, &arguments),
            self.context(ground, &scheme.context, under),
        );
        if arguments.contains(&ERROR) {
            return None;
        }

        let mut template = Template::default();
        let types: Vec<u32> = rigid.iter().map(|_| template.variable(0)).collect();
        let under = Substitution::closed(module, scheme.variables, &types);
        let (needs, provides) = (
            self.context(&mut template, &scheme.context, under),
            self.expand(&mut template, scheme.ty, under),
        );
        if provides == ERROR {
            return None;
        }
        let root = self.pair(&mut template, &needs, provides);
        let header = Header {
            head: self.constant_head(self.image.heap[self.image.heap[head] + 1]),
            ..Header::default()
        };
        let member = self.member_scheme(header, template, root, QUALIFIED);
        self.links
            .instances
            .insert(member, Instance { id, class, span: written.span, head, arguments, context });
        Some(member)
    }

    /// The constant that a type applies, or zero.
    fn constant_head(&self, ty: u32) -> u32 {
        match self.image.heap.view(ty) {
            (_, View::Apply(function, _)) => self.constant_head(function),
            (constant, View::Constant) => constant,
            _ => 0,
        }
    }

    /// The signature of an instance's method: its class's, at the instance's types. Zero after an error.
    pub(super) fn implementation(
        &mut self,
        module: ModuleId,
        row: u32,
        method: SymbolId,
        span: Span,
    ) -> u32 {
        let Some(instance) = self.links.instances.get(&self.module(module).instances[row as usize])
        else {
            return 0;
        };
        let (class, mut types, mut context) =
            (instance.class, instance.arguments.clone(), instance.context.clone());
        let (owner, name) = (self.module(class.module), self.module(module).name(method));
        let methods = self
            .links
            .class(class)
            .packed
            .methods
            .iter()
            .map(|&row| &owner.unit.packed.definitions[row as usize]);
        let methods = methods.filter_map(|it| {
            if let Role::Method(name) = it.role {
                Some((owner.name(name), it.signature?))
            } else {
                None
            }
        });
        let Some((_, signature)) = methods.clone().find(|(own, _)| own.text == name.text) else {
            let suggestion =
                suggest(&name.text, methods.map(|(own, _)| &*own.text)).map(Into::into);
            self.module_mut(module).report(
                span,
                Problem::Unbound { namespace: Namespace::Value, name: name.clone(), suggestion },
            );
            return 0;
        };
        let signature = &owner.unit.packed.schemes[signature.index()];
        for variable in signature.variables.iter().skip(types.len()) {
            let name = self.rigid_name(class.module, variable);
            types.push(self.image.heap.append([RIGID | TOP_LEVEL, name]));
        }
        let (under, mut template) = (
            Substitution::closed(class.module, signature.variables, &types),
            Template::in_place(TOP_LEVEL),
        );
        context.extend(self.context(&mut template, &signature.context[1..], under));
        let ty = self.expand(&mut template, signature.ty, under);
        let (inside, flags) = self.qualify(&mut template, &context, ty);
        let scheme = self.scheme(template, inside, flags);
        self.image.heap[scheme + SCHEME_INSIDE] = inside;
        scheme
    }

    /// Writes a module's view of each class: the instances and defaults that are in force in it.
    pub(super) fn link_class_table(&mut self, module: ModuleId) {
        let mut instances = vec![Vec::new(); self.links.classes.len()];
        let mut is_visible = vec![false; instances.len()];
        for &id in &self.module(module).closure {
            let linked = self.module(id);
            let classes = self
                .links
                .classes
                .iter()
                .skip(linked.first_class as usize)
                .take_while(|it| it.id.module == id);
            is_visible[linked.first_class as usize..][..classes.count()].fill(true);
            for member in linked.instances.iter().copied().filter(|&member| member != 0) {
                instances[self.links.class_number(self.links.instances[&member].class) as usize]
                    .push(member);
            }
        }
        if !is_visible.contains(&true) {
            return;
        }
        let under = Substitution::closed(module, Variables::default(), &[]);
        let written =
            self.module(module).unit.packed.defaults.iter().take(NO_DEFAULT.count_ones() as usize);
        let defaults: Vec<u32> =
            written.map(|&ty| self.expand(&mut Template::in_place(TOP_LEVEL), ty, under)).collect();
        let address = self.image.heap.append(defaults.iter().copied());
        let views = instances.iter().enumerate().map(|(number, instances)| {
            if is_visible[number] {
                self.class_view(number, instances, &defaults, address)
            } else {
                0
            }
        });
        let views: Vec<u32> = views.collect();
        self.module_mut(module).class_table = self.image.heap.append(views);
    }

    fn class_view(
        &mut self,
        number: usize,
        instances: &[u32],
        defaults: &[u32],
        address: u32,
    ) -> u32 {
        let class = &self.links.classes[number];
        let heads: Vec<u32> =
            instances.iter().map(|&member| self.image.heap[member - MEMBER_HEAD]).collect();
        let fitting = (0..)
            .zip(defaults)
            .filter(|&(_, &ty)| heads.contains(&self.constant_head(ty)) || heads.contains(&0));
        let excluded =
            fitting.fold(NO_DEFAULT, |excluded, (bit, _): (u32, _)| excluded & !(1 << bit));
        let defaulting = match class.packed.defaulting {
            Defaulting::Forbids => NO_DEFAULT,
            Defaulting::Allows => excluded,
            Defaulting::Asks => excluded | ASKS,
        };
        let is_flexible =
            heads.contains(&0) || class.packed.determined.iter().filter(|&&it| !it).count() != 1;
        let header =
            [class.supers, defaulting, address, is_flexible.into(), instances.len() as u32];
        self.image.heap.append(header.into_iter().chain(instances.iter().copied()))
    }
}
