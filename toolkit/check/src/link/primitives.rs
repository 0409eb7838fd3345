//! The primitives' schemes.

use frontdoor_core::typed::Head;
use frontdoor_surface::{Builtin, IntType, Primitive, PrimitiveType};

use super::Linker;
use super::types::Template;
use crate::layout::INERT;

impl Linker<'_> {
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
                PrimitiveType::ReferenceToA => {
                    (Builtin::Reference, Some(variable(&mut template, 0)))
                }
            };
            let head = self.constant(Head::Builtin(builtin));
            types.push(self.apply(&mut template, head, argument));
        }
        let (&result, operands) = types.split_last().expect("a primitive has a result");
        let root = self.function(&mut template, operands, result);
        let is_inert = matches!(primitive, Primitive::Cast | Primitive::Raise | Primitive::Fail);
        self.scheme(template, root, if is_inert { INERT } else { 0 })
    }
}
