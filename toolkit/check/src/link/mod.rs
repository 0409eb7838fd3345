//! Lays modules out as one [`Image`]: relocates their nodes, and turns their side tables into the
//! schemes and lists that payloads point to.
//!
//! Work here is in proportion to the tables. Whatever depends on a term's structure is a pass.

mod literals;
mod members;
mod names;
mod nodes;
mod types;

use std::ops::Range;

use frontdoor_core::typed::{self, ConstructorId, DataId, Global, Head, ModuleId, Program};
use frontdoor_surface::packed::{self, DeclarationKind};
use frontdoor_surface::{Builtin, Finding, Name, Namespace, Problem, Span};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Unit;
use crate::image::Image;
use crate::layout::*;
pub(crate) use literals::Scales;
pub(crate) use members::Member;

/// What a submission's addresses and numbers stand for.
#[derive(Default)]
pub(crate) struct Links<'a> {
    /// The modules being checked, and the checked ones that they need.
    pub(crate) modules: FxHashMap<ModuleId, Linked<'a>>,
    /// The type constants, by number.
    pub(crate) heads: IndexSet<Head, FxBuildHasher>,
    /// The members, by the address of their schemes.
    pub(crate) members: FxHashMap<u32, Member>,
}

/// One module of a submission.
pub(crate) struct Linked<'a> {
    pub(crate) id: ModuleId,
    pub(crate) unit: &'a Unit,
    /// Its rows of the image's definitions.
    pub(crate) definitions: Range<u32>,
    /// The address of its type variables' cells.
    variable_cells: u32,
    names: FxHashMap<(Namespace, &'a Name), names::Entry>,
    /// The constructors that have a field of each name.
    fields: FxHashMap<&'a Name, Vec<ConstructorId>>,
    /// What each of its packed types applies.
    type_heads: Vec<types::Applied>,
    pub(crate) constructors: Vec<Constructor<'a>>,
    /// The types of each constructor's result and fields. Only for a module being checked.
    pub(crate) constructor_types: Vec<(u32, Vec<u32>)>,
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
    (linker.image, linker.links)
}

/// The data types of a module, which need no checking.
pub(crate) fn data_types(packed: &packed::Packed) -> Vec<typed::DataType> {
    let mut constructors = (0..).map(ConstructorId);
    let data_types = packed.declarations.iter().filter_map(|declaration| {
        let constructors = constructors.by_ref().take(declaration.constructors().len()).collect();
        let is_data = matches!(declaration.kind, DeclarationKind::Data(_));
        is_data.then(|| typed::DataType {
            name: declaration.name.clone(),
            constructors,
            transparent: false,
        })
    });
    data_types.collect()
}

impl<'a> Linker<'a> {
    fn new() -> Self {
        let (image, links, cells, member_schemes, primitive_schemes) = Default::default();
        let mut linker = Self { image, links, cells, member_schemes, primitive_schemes };
        // Address zero is no type and no scheme, but it reads as a scheme without flags.
        linker.image.heap.append([0; SCHEME_CELLS as usize]);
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
        let mut module = Linked {
            id,
            unit,
            definitions,
            variable_cells,
            names,
            fields,
            type_heads,
            constructors,
            constructor_types,
            scales,
            findings,
        };
        module.enter_names();
        self.links.modules.insert(id, module);
        self.resolve_types(id);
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
}

impl<'a> Links<'a> {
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
