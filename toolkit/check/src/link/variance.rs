//! Finds the parameters of each type through which a value could be put in, rather than only taken
//! out. The value restriction spares a variable that occurs under none of them.

use frontdoor_core::typed::{Global, Head, ModuleId};
use frontdoor_surface::Builtin;
use frontdoor_surface::packed::{DeclarationKind, TypeId, Variables};

use super::Linker;
use super::resolve::Applied;

/// A bit for each such parameter, the last lowest. Parameters beyond the width count as set.
type Inputs = u32;

const ALL: Inputs = Inputs::MAX;

fn builtin_inputs(builtin: Builtin) -> Inputs {
    match builtin {
        Builtin::Tuple(_) | Builtin::Lazy => 0,
        Builtin::Arrow => 0b10,
        _ => ALL,
    }
}

/// The bit for an argument that has `after` others after it.
fn is_input(inputs: Inputs, after: usize) -> bool {
    after >= Inputs::BITS as usize || inputs >> after & 1 != 0
}

impl Linker<'_> {
    pub(super) fn find_inputs(&mut self, id: ModuleId) {
        let declarations = &self.module(id).unit.packed.declarations;
        self.module_mut(id).inputs = vec![0; declarations.len()];
        // Bits are only ever set, so this ends.
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for (row, declaration) in declarations.iter().enumerate() {
                let within =
                    |ty, is_input| self.inputs_in(id, declaration.parameters, ty, is_input);
                let constructors = declaration.constructors();
                let inputs = match declaration.kind {
                    DeclarationKind::Alias(body) => within(body, false),
                    _ if constructors.is_empty()
                        || constructors
                            .iter()
                            .any(|it| it.result.is_some() || !it.context.is_empty()) =>
                    {
                        ALL
                    }
                    _ => constructors
                        .iter()
                        .flat_map(|it| &it.fields)
                        .fold(0, |all, field| all | within(field.ty, field.mutable)),
                };
                is_changed |=
                    std::mem::replace(&mut self.module_mut(id).inputs[row], inputs) != inputs;
            }
        }
    }

    /// The parameters that a type uses as inputs. If it is itself an input, that is all that it uses.
    fn inputs_in(
        &self,
        module: ModuleId,
        parameters: Variables,
        ty: TypeId,
        is_within_input: bool,
    ) -> Inputs {
        let arguments = &self.module(module).unit.packed.types[ty.index()].arguments;
        // How many of its head's parameters are left without an argument, and which are inputs.
        let (missing, inputs, own) = match self.module(module).type_heads[ty.index()] {
            Applied::Builtin(builtin, _) => {
                (builtin.arity().checked_sub(arguments.len()), builtin_inputs(builtin), 0)
            }
            Applied::Data(Global { module, id: row }, _)
            | Applied::Alias(Global { module, id: row }) => {
                let count =
                    self.module(module).unit.packed.declarations[row].parameters.count as usize;
                (count.checked_sub(arguments.len()), self.module(module).inputs[row], 0)
            }
            Applied::Variable(variable) => {
                let after = parameters
                    .iter()
                    .position(|it| it == variable)
                    .map(|index| parameters.count - 1 - index as u32);
                let is_input = is_within_input || !arguments.is_empty();
                (
                    None,
                    ALL,
                    after.and_then(|after| u32::from(is_input).checked_shl(after)).unwrap_or(0),
                )
            }
            Applied::Variant(site) if site == ty || !is_within_input => (Some(0), 0, 0),
            Applied::Variant(_) | Applied::Forall(_) | Applied::Class(_) | Applied::Error => {
                return ALL;
            }
        };
        arguments.iter().rev().enumerate().fold(own, |all, (after, &argument)| {
            let is_input = is_within_input || missing != Some(0) || is_input(inputs, after);
            all | self.inputs_in(module, parameters, argument, is_input)
        })
    }

    /// Writes each type constant's inputs to the heap, and gives the address of the first.
    pub(super) fn link_inputs(&mut self) -> u32 {
        let inputs = self.links.heads.iter().map(|head| match *head {
            Head::Builtin(builtin) => builtin_inputs(builtin),
            Head::Data(Global { module, id }) => {
                let module = &self.links.modules[&module];
                module.inputs[module.data_rows[id.index()]]
            }
            _ => ALL,
        });
        self.image.heap.append(inputs)
    }
}
