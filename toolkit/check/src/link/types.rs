//! Turns written types, and the types of checked modules, into schemes on the heap.

use frontdoor_core::typed::{self, Global, Head, ModuleId};
use frontdoor_surface::packed::{self, DeclarationKind, TypeId, VariableId, Variables};
use frontdoor_surface::{Builtin, IntType, Namespace, Primitive, PrimitiveType, Problem};
use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use super::Linker;
use super::names::Meaning;
use crate::layout::*;

/// How many parts one written type may have once its aliases are expanded.
const PARTS: u32 = 1_000_000;

/// What a packed type applies, once its name is resolved.
#[derive(Clone, Copy)]
pub(super) enum Applied {
    Constant(u32),
    Variable(VariableId),
    /// A module's declaration, by row.
    Alias(Global<usize>),
    Error,
}

/// The cells of a scheme being built.
#[derive(Default)]
pub(super) struct Template {
    cells: Vec<u32>,
    parts: u32,
}

impl Template {
    /// Adds a quantified variable, which Core will know by the cell `original`.
    pub(super) fn variable(&mut self, original: u32) -> u32 {
        self.push([VARIABLE, original])
    }

    fn push(&mut self, cell: [u32; 2]) -> u32 {
        self.cells.extend(cell);
        RELATIVE | (self.cells.len() as u32 - 2)
    }
}

/// The types that a run of variables stands for, in a module.
#[derive(Clone, Copy)]
pub(super) struct Substitution<'a> {
    pub(super) module: ModuleId,
    pub(super) variables: Variables,
    pub(super) types: &'a [u32],
    /// Whether other variables can occur. Only a type inside a definition has any in scope.
    pub(super) is_local: bool,
}

impl Linker<'_> {
    /// Resolves the name of every type in a module, and breaks cycles of aliases.
    pub(super) fn resolve_types(&mut self, id: ModuleId) {
        let packed = &self.module(id).unit.packed;
        let heads = packed.types.iter().map(|ty| {
            self.resolve_type(id, ty).unwrap_or_else(|problem| {
                self.module_mut(id).report(ty.span, *problem);
                Applied::Error
            })
        });
        self.module_mut(id).type_heads = heads.collect();

        let module = self.module_mut(id);
        let mut uses = DiGraph::<(), ()>::new();
        packed.types.iter().for_each(|_| _ = uses.add_node(()));
        let body_of = |head: Applied| match head {
            Applied::Alias(Global { module, id: row }) if module == id => {
                match packed.declarations[row].kind {
                    DeclarationKind::Alias(body) => Some((row, body)),
                    _ => None,
                }
            }
            _ => None,
        };
        for ((index, ty), &head) in (0..).zip(&packed.types).zip(&module.type_heads) {
            let parts = ty.arguments.iter().copied().chain(body_of(head).map(|(_, body)| body));
            uses.extend_with_edges(parts.map(|part| (index, part.0)));
        }
        for cycle in
            tarjan_scc(&uses).iter().filter(|it| it.len() > 1 || uses.contains_edge(it[0], it[0]))
        {
            let aliases = cycle.iter().filter_map(|ty| body_of(module.type_heads[ty.index()]));
            if let Some(row) = aliases.map(|(row, _)| row).min() {
                let name = &packed.declarations[row].name;
                module.report(name.span, Problem::CyclicAlias(name.name.clone()));
            }
            cycle.iter().for_each(|ty| module.type_heads[ty.index()] = Applied::Error);
        }
    }

    fn resolve_type(&mut self, id: ModuleId, ty: &packed::Type) -> Result<Applied, Box<Problem>> {
        let found = ty.arguments.len();
        let symbol = match ty.head {
            packed::Head::Named(symbol) => symbol,
            packed::Head::Variable(variable) => return Ok(Applied::Variable(variable)),
            packed::Head::Error => return Ok(Applied::Error),
            packed::Head::Builtin(builtin) if builtin.arity() == found => {
                return Ok(Applied::Constant(self.constant(Head::Builtin(builtin))));
            }
            packed::Head::Builtin(builtin) => {
                let message =
                    format!("this built-in type takes {} arguments, not {found}", builtin.arity());
                return Err(Problem::Rejected(message).into());
            }
        };
        let Some(Global { module, id: Meaning::Type(row, data) }) =
            self.links.look_up(id, Namespace::Type, symbol)
        else {
            return Err(self.links.unbound(id, Namespace::Type, symbol, &[]).into());
        };
        let declaration = &self.module(module).unit.packed.declarations[row];
        let expected = declaration.parameters.count as usize;
        if expected != found {
            let name = declaration.name.name.clone();
            return Err(Problem::Arity { namespace: Namespace::Type, name, expected, found }.into());
        }
        Ok(match data {
            Some(id) => Applied::Constant(self.constant(Head::Data(Global { module, id }))),
            None => Applied::Alias(Global { module, id: row }),
        })
    }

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
        let mut arguments = |linker: &mut Self| -> Vec<u32> {
            packed
                .arguments
                .iter()
                .map(|&argument| linker.expand(template, argument, under))
                .collect()
        };
        match head {
            Applied::Error => ERROR,
            Applied::Variable(variable) => {
                match under.types.get(variable.0.wrapping_sub(under.variables.first) as usize) {
                    Some(&ty) => ty,
                    None if under.is_local => module.variable_cell(variable),
                    None => {
                        let name = module.unit.packed.type_variables[variable.index()].clone();
                        let problem = Problem::Unbound {
                            namespace: Namespace::TypeVariable,
                            name,
                            suggestion: None,
                        };
                        self.module_mut(under.module).report(packed.span, problem);
                        ERROR
                    }
                }
            }
            Applied::Constant(head) => {
                let arguments = arguments(self);
                self.apply(template, head, arguments)
            }
            Applied::Alias(Global { module, id: row }) => {
                let types = &arguments(self);
                let alias = &self.module(module).unit.packed.declarations[row];
                let DeclarationKind::Alias(body) = alias.kind else {
                    unreachable!("it was resolved as an alias")
                };
                self.expand(
                    template,
                    body,
                    Substitution { module, variables: alias.parameters, types, is_local: false },
                )
            }
        }
    }

    pub(super) fn apply(
        &mut self,
        template: &mut Template,
        head: u32,
        arguments: impl IntoIterator<Item = u32>,
    ) -> u32 {
        arguments.into_iter().fold(head, |function, argument| {
            let cell = [function, argument];
            if cell.iter().any(|word| word & TYPE_KIND == RELATIVE) {
                return template.push(cell);
            }
            *self.cells.entry(cell).or_insert_with(|| self.image.heap.append(cell))
        })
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

    /// The scheme for a signature or an annotation.
    pub(super) fn written_scheme(
        &mut self,
        module: ModuleId,
        scheme: packed::Scheme,
        is_local: bool,
    ) -> u32 {
        let mut template = Template::default();
        let cells = self.variable_cells(module, scheme.variables);
        let types: Vec<u32> = cells.into_iter().map(|cell| template.variable(cell)).collect();
        let under = Substitution { module, variables: scheme.variables, types: &types, is_local };
        let root = self.expand(&mut template, scheme.ty, under);
        self.scheme(template, root, 0)
    }

    /// The scheme for a signature, whose variables are rigid at `level` inside its definition.
    pub(super) fn signature(
        &mut self,
        module: ModuleId,
        scheme: packed::Scheme,
        level: u32,
    ) -> u32 {
        let is_local = level != TOP_LEVEL;
        let types = &self.variable_cells(module, scheme.variables);
        for (&cell, variable) in types.iter().zip(scheme.variables.iter()) {
            (self.image.heap[cell], self.image.heap[cell + 1]) = (RIGID | level, variable.0);
        }
        let under = Substitution { module, variables: scheme.variables, types, is_local };
        let inside = self.expand(&mut Template::default(), scheme.ty, under);
        let outside = self.written_scheme(module, scheme, is_local);
        self.image.heap[outside + SCHEME_INSIDE] = inside;
        outside
    }

    pub(super) fn link_primitives(&mut self) {
        self.primitive_schemes =
            Primitive::ALL.iter().map(|&primitive| self.primitive(primitive)).collect();
    }

    fn primitive(&mut self, primitive: Primitive) -> u32 {
        let mut template = Template::default();
        let mut variables = [None; 2];
        let mut variable = |template: &mut Template, index: usize| {
            *variables[index].get_or_insert_with(|| template.variable(0))
        };
        let mut types = Vec::new();
        for &ty in primitive.operands().iter().chain([&primitive.result()]) {
            let (builtin, argument) = match ty {
                PrimitiveType::A | PrimitiveType::B => {
                    types.push(variable(&mut template, usize::from(ty == PrimitiveType::B)));
                    continue;
                }
                PrimitiveType::Unit => (Builtin::UNIT, None),
                PrimitiveType::Bool => (Builtin::Bool, None),
                PrimitiveType::Int => (Builtin::INT, None),
                PrimitiveType::I64 => (Builtin::Int(IntType::I64), None),
                PrimitiveType::Float => (Builtin::Float, None),
                PrimitiveType::Str => (Builtin::String, None),
                PrimitiveType::Exn => (Builtin::Exception, None),
                PrimitiveType::ArrayOfA => (Builtin::Array, Some(variable(&mut template, 0))),
                PrimitiveType::LazyOfA => (Builtin::Lazy, Some(variable(&mut template, 0))),
            };
            let head = self.constant(Head::Builtin(builtin));
            types.push(self.apply(&mut template, head, argument));
        }
        let (&result, operands) = types.split_last().expect("a primitive has a result");
        let root = self.function(&mut template, operands, result);
        let is_inert = matches!(primitive, Primitive::Cast | Primitive::Raise | Primitive::Fail);
        self.scheme(template, root, if is_inert { INERT } else { 0 })
    }

    /// Enters the definitions of a module that has been checked.
    pub(super) fn import_definitions(&mut self, id: ModuleId, module: &typed::Module) {
        // What the value restriction left unknown is, to importers, a type that they cannot name.
        let mut weak = FxHashMap::default();
        for typed::Definition { scheme, .. } in &module.definitions {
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
            let root = self.import_type(&mut import, scheme.ty);
            let scheme = self.scheme(import.template, root, 0);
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
        let head = match *head {
            Head::Variable(variable) => match import.quantified.get(&variable) {
                Some(&word) => word,
                None => *import
                    .weak
                    .entry(variable)
                    .or_insert_with(|| self.image.heap.append([RIGID | WEAK_LEVEL, NONE])),
            },
            head => self.constant(head),
        };
        let arguments: Vec<u32> =
            arguments.iter().map(|&argument| self.import_type(import, argument)).collect();
        let word = self.apply(&mut import.template, head, arguments);
        import.seen.insert(ty, word);
        word
    }
}

/// A checked definition's scheme on its way to the heap.
struct Import<'a> {
    module: &'a typed::Module,
    template: Template,
    quantified: FxHashMap<typed::VariableId, u32>,
    weak: &'a mut FxHashMap<typed::VariableId, u32>,
    seen: FxHashMap<typed::TypeId, u32>,
}
