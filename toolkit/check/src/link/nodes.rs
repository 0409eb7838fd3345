//! Copies a module's nodes into the image. A link or payload that points outside its table becomes
//! [`INVALID`], for validation to find.

use frontdoor_core::typed::{Global, Head, ModuleId};
use frontdoor_surface::packed::{self, Choice, Payload, Role, SymbolId, Tag};
use frontdoor_surface::{Builtin, Namespace, Span};

use super::names::Meaning;
use super::{Linker, Member};
use crate::layout::*;

/// Where the rows of a module's side tables went.
struct Addresses {
    /// The first of a word for each symbol, which holds the definition that it names.
    symbols: u32,
    constants: Vec<u32>,
    choices: Vec<u32>,
    array: u32,
    delay: u32,
    reference: u32,
}

impl Linker<'_> {
    pub(super) fn link_definitions(&mut self, id: ModuleId) {
        let packed = &self.module(id).unit.packed;
        self.link_constructor_types(id);
        self.link_class_table(id);
        let addresses = self.link_tables(id);
        let profile = (u32::from(packed.profile.value_restriction) * VALUE_RESTRICTION)
            | (u32::from(packed.profile.patterns_first) * PATTERNS_FIRST)
            | (u32::from(packed.profile.results_first) * RESULTS_FIRST);
        self.image.nodes.0.reserve(packed.nodes.len() + packed.definitions.len());

        for (row, definition) in packed.definitions.iter().enumerate() {
            let (node, tree) = (self.image.nodes.len(), packed.tree(row));
            let scheme = match (definition.role, definition.signature) {
                (Role::Implementation(method, instance), _) => {
                    self.implementation(id, instance, method, definition.span)
                }
                (_, Some(signature)) => {
                    self.signature(id, &packed.schemes[signature.index()], TOP_LEVEL)
                }
                (_, None) => 0,
            };
            let profile =
                profile | if definition.restricted || scheme != 0 { RESTRICTED } else { 0 };
            let end = node + 1 + tree.len() as u32;
            let payload = self.image.definitions.append([Definition {
                scheme,
                unit: id.0,
                profile,
                node,
                end,
                ..Definition::default()
            }]);
            let children = [NONE, node + 1, NONE];
            self.image.nodes.0.push(Node {
                tag: DEFINITION,
                start: 0,
                end: 0,
                payload,
                children,
                parent: NONE,
            });

            let inside = |link: u32| {
                if tree.contains(&(link as usize)) {
                    link - definition.root + node + 1
                } else {
                    INVALID
                }
            };
            for index in tree.clone() {
                let original = &packed.nodes[index];
                let relocated = Node {
                    tag: original.tag,
                    start: original.span.start,
                    end: original.span.end,
                    payload: self.payload(id, &addresses, original).unwrap_or(INVALID),
                    children: original
                        .children
                        .map(|child| if child == NONE { NONE } else { inside(child) }),
                    parent: if index == tree.start && original.parent == NONE {
                        node
                    } else {
                        inside(original.parent)
                    },
                };
                self.image.nodes.0.push(relocated);
            }
        }
    }

    fn link_tables(&mut self, id: ModuleId) -> Addresses {
        let packed = &self.module(id).unit.packed;
        let definitions = (0..packed.symbols.len()).map(|row| {
            match self.links.look_up(id, Namespace::Value, SymbolId::new(row)) {
                Some(Global { id: Meaning::Definition(index), .. }) => GLOBAL | index,
                _ => UNBOUND,
            }
        });
        Addresses {
            symbols: self.image.heap.append(definitions),
            constants: self.link_constants(id),
            choices: packed.choices.iter().map(|choice| self.choice(id, choice)).collect(),
            array: self.list(vec![Member::Contents(Builtin::Array)]),
            delay: self.list(vec![Member::Contents(Builtin::Lazy)]),
            reference: self.list(vec![Member::Contents(Builtin::Reference)]),
        }
    }

    /// The payload of the node about to be appended.
    fn payload(&mut self, id: ModuleId, addresses: &Addresses, node: &packed::Node) -> Option<u32> {
        let packed = &self.module(id).unit.packed;
        let (tag, row) = (Tag::of(node.tag)?, node.payload as usize);
        Some(match tag.shape().payload {
            Payload::None if node.payload != NONE => return None,
            Payload::None if matches!(tag, Tag::Array | Tag::ArrayPattern) => addresses.array,
            Payload::None if tag == Tag::Delay => addresses.delay,
            Payload::None if tag == Tag::Reference => addresses.reference,
            Payload::None | Payload::Number => 0,
            Payload::Flag => (node.payload <= 1).then_some(node.payload)?,
            Payload::Countdown => node.payload,
            Payload::Symbol => packed.symbols.get(row).map(|_| addresses.symbols + node.payload)?,
            Payload::TypeSymbol => packed
                .symbols
                .get(row)
                .map(|_| self.data_type(id, SymbolId(node.payload), node.span))?,
            Payload::Constant => *addresses.constants.get(row)?,
            Payload::Primitive => *self.primitive_schemes.get(row)?,
            kind @ (Payload::Constructors | Payload::Fields) => {
                let fits = match packed.choices.get(row)? {
                    Choice::Tuple(_) | Choice::Tag(..) => {
                        matches!(tag, Tag::Construct | Tag::ConstructPattern)
                    }
                    Choice::Constructor(_) => kind == Payload::Constructors,
                    Choice::Field(..) => kind == Payload::Fields,
                };
                fits.then_some(addresses.choices[row])?
            }
            Payload::Label if node.payload == NONE => ARROW,
            Payload::Label => self.arrow(packed.labels.get(row)?),
            Payload::TypeVariable => {
                packed.type_variables.get(row)?;
                let variable = packed::Variables { first: node.payload, count: 1 };
                self.make_rigid(id, variable, level_of(self.image.nodes.len()))[0]
            }
            Payload::Annotation => self.written_scheme(id, packed.schemes.get(row)?, true),
            Payload::Substitution => self.substitution(id, packed.substitutions.get(row)?),
            Payload::Signature if node.payload == NONE => 0,
            // The level is the binder's, which is above that of every unknown in its group.
            Payload::Signature => {
                self.signature(id, packed.schemes.get(row)?, level_of(self.image.nodes.len() + 1))
            }
        })
    }

    /// The constant for a data type, or a word that is no type's head.
    fn data_type(&mut self, from: ModuleId, symbol: SymbolId, span: Span) -> u32 {
        if let Some(Global { module, id: Meaning::Type(_, Some(id)) }) =
            self.links.look_up(from, Namespace::Type, symbol)
        {
            return self.constant(Head::Data(Global { module, id }));
        }
        let problem = self.links.unbound(from, Namespace::Type, symbol, &[]);
        self.module_mut(from).report(span, problem);
        0
    }
}
