//! Exceptions, and the constructors of extensible types.
//!
//! One that is defined once in a run is an item. Any other has its identity made at run time, and
//! is declared afresh, with the types that it has there, around each expression that uses it.

use frontdoor_sdk::surface::{self, At, Ident, ItemKind, Path, Type};
use frontdoor_sdk::{Code, Diagnostic};

use super::Lowerer;
use super::declaration::payload;
use super::lookup::Mention;
use super::signature::Role;
use crate::env::{Constructor, Definition, Entry, TypeName};
use crate::library::{self, PREDEFINED};
use crate::module::{Access, Extension};
use crate::syntax::{Field, Kind, Node, Shape};

/// The predefined function from a name to a new identity.
const NEW_IDENTITY: &str = "new_exception__";

impl<'t> Lowerer<'t> {
    pub(super) fn exception_definition(&mut self, node: Node<'t>, role: Role) {
        let Some(declaration) = node.child(Kind::ConstructorDeclaration) else { return };
        let entry = self.extension(declaration, None, role);
        self.define(declaration.first().spelling(), entry);
    }

    /// `type t += ...`.
    pub(super) fn type_extension(&mut self, binding: Node<'t>, role: Role) {
        let (at, path) = (binding.at(), binding.required(Field::Name));
        let parameters = self.type_parameters(binding);
        let extended = self.find::<TypeName>(Mention::of(path)).filter(|extended| {
            let complaint = match extended.definition {
                Definition::Extensible if extended.arity() == parameters.len() => return true,
                Definition::Extensible => "has another number of parameters",
                _ => "is not extensible",
            };
            self.error(Code::REJECTED, binding, format!("the type `{}` {complaint}", path.text()));
            false
        });
        let extended = extended.map(|extended| {
            let mut result = extended.applied(&parameters);
            self.spell(at, &mut result);
            (Vec::from_iter(parameters.into_iter().map(|it| at.ident(it))), result)
        });
        for declaration in binding.required(Field::Body).children() {
            let mut entry = match &extended {
                Some(extended) => self.extension(declaration, Some(extended), role),
                None => Entry::Reported,
            };
            if let Entry::Known(constructor) = &mut entry {
                constructor.is_private |= binding.has("private");
            }
            self.define(declaration.first().spelling(), entry);
        }
    }

    /// A constructor of `exn`, or else of a type with these parameters.
    pub(super) fn extension(
        &mut self,
        node: Node<'t>,
        extended: Option<&(Vec<Ident>, Type)>,
        role: Role,
    ) -> Entry<Constructor> {
        let (at, name) = (node.at(), node.first());
        if node.has("=") {
            let original = node.children().last().unwrap_or(name);
            return match self.find::<Constructor>(Mention::of(original)) {
                Some(found) if found.extension.is_none() => {
                    self.error(Code::REJECTED, original, "this constructor extends no type");
                    Entry::Reported
                }
                found => found.map_or(Entry::Reported, Entry::Known),
            };
        }
        if node.has(":") {
            self.refuse(node, "GADT-style declarations");
            return Entry::Reported;
        }
        // The name is what `Printexc` prints, so it has the whole path.
        let module = match &*self.source.module {
            _ if self.block.is_some() => String::new(),
            PREDEFINED => String::new(),
            module if module.starts_with(frontdoor_sdk::Entry::MODULE) => String::new(),
            module => library::capitalised(module) + ".",
        };
        let text = format!("{module}{}{}", self.prefix, name.spelling());
        let (ident, global) = self.declare(name.at(), &text);
        let (existentials, result) = extended.cloned().unzip();
        let existentials = existentials.unwrap_or_default();
        let fields = self.constructor_fields(node, &existentials);
        let written = surface::Constructor {
            existentials,
            result,
            ..surface::Constructor::new(ident, fields)
        };
        let declared = self.expanded_constructor(&written);

        let is_static = role == Role::Definition && self.block.is_none() && self.frames.is_empty();
        let identity = if is_static {
            self.items.push(at.item(ItemKind::Exception(written)));
            Access::Exception(global.clone(), declared.fields.len())
        } else if role == Role::Definition {
            let new = self.predefined(at, NEW_IDENTITY);
            self.compute(at, at.apply(at.variable(new), [at.string(text)]))
        } else {
            Access::Nowhere
        };
        let extension = Some(Extension { declared, identity, is_static }.into());
        Entry::Known(Constructor { extension, ..Constructor::new(global, payload(node)) })
    }

    /// The path by which a constructor is used here.
    pub(super) fn constructor_path(&mut self, at: At, constructor: &Constructor) -> Path {
        let Some(extension) = constructor.extension.as_ref().filter(|it| !it.is_static) else {
            return self.path(at, &constructor.global);
        };
        let declared = self.copy_constructor(at, extension.declared.clone());
        let (path, identity) = (declared.name.clone().into(), self.fetch(at, &extension.identity));
        match &mut self.enclosure {
            Some(enclosure) => enclosure.exceptions.push((declared, identity)),
            None => {
                let message =
                    "this exception is not supported in the pattern of a structure's `let`";
                self.report(Diagnostic::error(Code::UNSUPPORTED, at.0, message));
                self.items.push(at.item(ItemKind::Exception(declared)));
            }
        }
        path
    }
}
