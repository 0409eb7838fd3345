//! Lays modules out as one [`Image`]: relocates their nodes, and turns their side tables into the
//! schemes and lists that payloads point to.
//!
//! Work here is in proportion to the tables. Whatever depends on a term's structure is a pass.

mod classes;
mod import;
mod kinds;
mod literals;
mod members;
mod names;
mod nodes;
mod polymorphic;
mod primitives;
mod resolve;
mod types;
mod variance;
mod variant;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use frontdoor_core::typed::{
    self, ClassId, ConstructorId, DataId, Global, Head, ModuleId, Program,
};
use frontdoor_surface::packed::{self, DeclarationKind};
use frontdoor_surface::{Builtin, Finding, Label, Name, Namespace, Problem, Span};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Unit;
use crate::image::Image;
use crate::layout::*;
pub(crate) use classes::{Class, Instance};
pub(crate) use literals::Scales;
pub(crate) use members::{ConstructorType, Member};

/// What a submission's addresses and numbers stand for.
#[derive(Default)]
pub(crate) struct Links<'a> {
    /// The modules being checked, and the checked ones that they need.
    pub(crate) modules: FxHashMap<ModuleId, Linked<'a>>,
    /// The type constants, by number.
    pub(crate) heads: IndexSet<Head, FxBuildHasher>,
    /// The labels and tags, by number.
    pub(crate) names: IndexSet<Name, FxBuildHasher>,
    /// Whether any type has an optional parameter, and whether any keeps the name of an alias.
    pub(crate) has_optionals: bool,
    pub(crate) has_aliases: bool,
    /// The members, by the address of their schemes.
    pub(crate) members: FxHashMap<u32, Member>,
    /// The classes, by number.
    pub(crate) classes: Vec<Class<'a>>,
    /// The class that each method belongs to, and its position there.
    pub(crate) methods: FxHashMap<Global<typed::DefinitionId>, (Global<ClassId>, u32)>,
    /// The instances, by the address of their schemes.
    pub(crate) instances: FxHashMap<u32, Instance>,
    /// Where each form of polymorphic type is written, and with which variables, by the address of
    /// its scheme.
    pub(crate) foralls: FxHashMap<u32, BTreeMap<Global<u32>, &'a [Name]>>,
    /// The names of rigid variables, by number.
    pub(crate) rigid_names: Vec<&'a Name>,
    /// The numbers that are a form's variables, with its address and their positions. Unrelated
    /// programs share a form, so each must find its own names in `foralls`.
    pub(crate) bound_by_form: FxHashMap<u32, (u32, usize)>,
}

/// One module of a submission.
pub(crate) struct Linked<'a> {
    pub(crate) id: ModuleId,
    pub(crate) unit: &'a Unit,
    /// Itself and all that it imports, in order.
    pub(crate) closure: Vec<ModuleId>,
    /// Its rows of the image's definitions.
    pub(crate) definitions: Range<u32>,
    /// The address of its type variables' cells.
    variable_cells: u32,
    names: FxHashMap<(Namespace, &'a Name), names::Entry>,
    /// The constructors that have a field of each name.
    fields: FxHashMap<&'a Name, Vec<ConstructorId>>,
    /// What each of its packed types applies.
    type_heads: Vec<resolve::Applied>,
    /// The kind of each of its declarations.
    kinds: Vec<kinds::Kind>,
    /// For each of its declarations, the parameters that are inputs.
    inputs: Vec<u32>,
    /// The row of each of its data types among those.
    data_rows: Vec<usize>,
    /// The number of its first class.
    pub(crate) first_class: u32,
    /// Its instances' schemes, by row. One that has an error is zero.
    pub(crate) instances: Vec<u32>,
    /// The address of its view of each class, or zero if there are none.
    pub(crate) class_table: u32,
    pub(crate) constructors: Vec<Constructor<'a>>,
    /// Each constructor's type, over its declaration's variables. Only for a module being checked.
    pub(crate) constructor_types: Vec<members::ConstructorType>,
    pub(crate) scales: Scales,
    pub(crate) findings: Vec<Finding>,
}

/// A constructor, with its declaration.
#[derive(Clone, Copy)]
pub(crate) struct Constructor<'a> {
    pub(crate) packed: &'a packed::Constructor,
    pub(crate) declaration: &'a packed::Declaration,
    pub(crate) owner: Option<DataId>,
    /// Its position among its declaration's constructors.
    pub(crate) key: u32,
}

struct Linker<'a> {
    image: Image,
    links: Links<'a>,
    /// The applications that belong to no scheme, shared so that equal types are often one word.
    cells: FxHashMap<[u32; 2], u32>,
    member_schemes: FxHashMap<Member, u32>,
    primitive_schemes: Vec<u32>,
    /// The constant for each form of polymorphic type.
    forall_constants: FxHashMap<polymorphic::Form, u32>,
    /// How many variables of polymorphic types have been given a stand-in.
    stand_ins: u32,
}

/// Links `modules`, which are in order. Those that `is_checked` lend their types from `program`.
pub(crate) fn link<'a>(
    units: &'a [Unit],
    program: &Program,
    modules: &[ModuleId],
    is_checked: impl Fn(ModuleId) -> bool,
) -> (Image, Links<'a>) {
    let mut linker = Linker::new();
    for &id in modules {
        linker.declare(id, &units[id.index()]);
        if is_checked(id) {
            linker.import_definitions(id, &program[id]);
        } else {
            linker.link_definitions(id);
        }
    }
    linker.image.heap[INPUTS] = linker.link_inputs();
    (linker.image, linker.links)
}

/// The data types and classes of a module, which need no checking.
pub(crate) fn outline(packed: &packed::Packed) -> typed::Module {
    let mut module = typed::Module {
        name: packed.name.as_str().into(),
        profile: packed.profile,
        ..typed::Module::default()
    };
    let mut constructors = (0..).map(ConstructorId);
    for (row, declaration) in (0..).zip(&packed.declarations) {
        let name = declaration.name.clone();
        let constructors = constructors.by_ref().take(declaration.constructors().len()).collect();
        match declaration.kind {
            DeclarationKind::Data { transparent, .. } => {
                module.data_types.push(typed::DataType { name, constructors, transparent })
            }
            DeclarationKind::Class(ref class) => {
                let methods = class.methods.iter().copied().map(typed::DefinitionId).collect();
                module.classes.push(typed::Class {
                    name,
                    superclasses: class.superclasses.len(),
                    implies: Vec::new(),
                    methods,
                });
            }
            DeclarationKind::Alias(_) => _ = module.aliases.insert(row, name.name),
            DeclarationKind::Exception(_) => {}
        }
    }
    module
}

impl<'a> Linker<'a> {
    fn new() -> Self {
        let (image, links, cells, member_schemes, primitive_schemes, forall_constants) =
            Default::default();
        let mut linker = Self {
            image,
            links,
            cells,
            member_schemes,
            primitive_schemes,
            forall_constants,
            stand_ins: 0,
        };
        // Address zero is no type and no scheme, but it reads as a scheme without flags.
        linker.image.heap.append([0; RESERVED as usize]);
        let builtins =
            [Builtin::Arrow, Builtin::Bool, Builtin::INT, Builtin::UNIT, Builtin::Exception];
        let heads = std::iter::once(Head::Error).chain(builtins.map(Head::Builtin));
        let reserved: Vec<u32> = heads.map(|head| linker.constant(head)).collect();
        debug_assert_eq!(reserved, [ERROR, ARROW, BOOL, INT, UNIT, EXCEPTION]);
        linker.link_primitives();
        linker
    }

    /// Enters a module's names and types.
    fn declare(&mut self, id: ModuleId, unit: &'a Unit) {
        let packed = &unit.packed;
        let first = self.image.definitions.len();
        let variable_cells = self
            .image
            .heap
            .append(packed.type_variables.iter().flat_map(|_| [VARIABLE | TOP_LEVEL, 0]));
        let (names, fields, type_heads, constructors, constructor_types, scales, findings) =
            Default::default();
        let definitions = first..first + packed.definitions.len() as u32;
        let closure: BTreeSet<ModuleId> = unit
            .imports
            .iter()
            .flat_map(|import| &self.module(*import).closure)
            .copied()
            .chain([id])
            .collect();
        let mut module = Linked {
            id,
            unit,
            closure: Vec::from_iter(closure),
            definitions,
            variable_cells,
            names,
            fields,
            type_heads,
            kinds: Vec::new(),
            inputs: Vec::new(),
            data_rows: Vec::new(),
            first_class: self.links.classes.len() as u32,
            instances: Vec::new(),
            class_table: 0,
            constructors,
            constructor_types,
            scales,
            findings,
        };
        module.enter_names();
        self.links.modules.insert(id, module);
        self.enter_classes(id);
        self.resolve_types(id);
        kinds::check(&mut self.links, id);
        self.find_inputs(id);
        self.link_superclasses(id);
        self.link_instances(id);
    }

    fn module(&self, id: ModuleId) -> &Linked<'a> {
        &self.links.modules[&id]
    }

    fn module_mut(&mut self, id: ModuleId) -> &mut Linked<'a> {
        self.links.modules.get_mut(&id).expect("a module is declared before it is linked")
    }

    fn constant(&mut self, head: Head) -> u32 {
        CONSTANT | self.links.heads.insert_full(head).0 as u32
    }

    /// The bits by which a constant carries a label or a tag.
    fn name_bits(&mut self, name: &Name) -> u32 {
        (self.links.names.insert_full(name.clone()).0 as u32) << NAME.trailing_zeros()
    }

    fn arrow(&mut self, label: &Label) -> u32 {
        self.links.has_optionals |= matches!(label, Label::Optional(_));
        match label {
            Label::None => ARROW,
            Label::Named(name) => LABELLED_ARROW | self.name_bits(name),
            Label::Optional(name) => OPTIONAL_ARROW | self.name_bits(name),
        }
    }
}

impl<'a> Links<'a> {
    /// The label or tag that a constant carries.
    pub(crate) fn name(&self, constant: u32) -> &Name {
        &self.names[((constant & NAME) >> NAME.trailing_zeros()) as usize]
    }

    pub(crate) fn label(&self, arrow: u32) -> Label {
        match arrow & NAMED_KIND {
            LABELLED_ARROW => Label::Named(self.name(arrow).clone()),
            OPTIONAL_ARROW => Label::Optional(self.name(arrow).clone()),
            _ => Label::None,
        }
    }

    pub(crate) fn class_number(&self, class: Global<ClassId>) -> u32 {
        self.modules[&class.module].first_class + class.id.0
    }

    pub(crate) fn class(&self, class: Global<ClassId>) -> &Class<'a> {
        &self.classes[self.class_number(class) as usize]
    }

    pub(crate) fn constructor(&self, constructor: Global<ConstructorId>) -> Constructor<'a> {
        self.modules[&constructor.module].constructors[constructor.id.index()]
    }
}

impl Linked<'_> {
    fn report(&mut self, span: Span, problem: Problem) {
        self.findings.push(Finding { span, problem });
    }

    fn variable_cell(&self, variable: packed::VariableId) -> u32 {
        self.variable_cells + 2 * variable.0
    }
}
