//! Declarations of types and exceptions.

use std::sync::Arc;

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{self, Alias, DataType, Ident, ItemKind, Namespace};

use super::Lowerer;
use super::lookup::Mention;
use super::types::{Variables, variable_name};
use crate::env::{Constructor, Definition, Entry, Head, Payload, Record, TypeName};
use crate::library::{self, PREDEFINED, STDLIB};
use crate::syntax::{Field, Kind, Node, Shape};

/// One type of a definition, named but not yet translated.
struct Declared<'t> {
    binding: Node<'t>,
    name: Ident,
    meaning: TypeName,
}

impl<'t> Lowerer<'t> {
    pub(super) fn type_definition(&mut self, node: Node<'t>) {
        let bindings = Vec::from_iter(node.children_of(Kind::TypeBinding));
        if let Some((part, feature)) = bindings.iter().find_map(|&it| unsupported_part(it)) {
            self.refuse(part, feature);
            return bindings.into_iter().for_each(|binding| self.forget_type(binding));
        }
        self.distinct(
            Namespace::Type,
            bindings.iter().map(|binding| binding.required(Field::Name)),
        );
        let group = Vec::from_iter(bindings.into_iter().map(|binding| self.declare_type(binding)));
        let define_all = |this: &mut Self| {
            for Declared { binding, meaning, .. } in &group {
                this.define(binding.required(Field::Name).text(), Entry::Known(meaning.clone()));
            }
        };
        let is_recursive = !node.has("nonrec");
        if is_recursive {
            define_all(self);
        }
        for declared in &group {
            let item = self.type_item(declared);
            self.items.push(declared.binding.at().item(item));
        }
        if !is_recursive {
            define_all(self);
        }
        // Within one definition, the first type with a constructor or field is its default.
        group.iter().rev().for_each(|declared| self.define_members(declared));
    }

    pub(super) fn exception_definition(&mut self, node: Node<'t>) {
        let Some(declaration) = node.child(Kind::ConstructorDeclaration) else { return };
        let name = declaration.first();
        let entry = if declaration.has("=") {
            let original = declaration.children().last().unwrap_or(name);
            self.find(Mention::of(original)).map_or(Entry::Reported, Entry::Known)
        } else if declaration.has(":") {
            self.refuse(declaration, "GADT-style declarations");
            Entry::Reported
        } else {
            // The name is what `Printexc` prints, so it has the whole path.
            let module = match &*self.source.module {
                PREDEFINED => String::new(),
                module => capitalised(module) + ".",
            };
            let text = format!("{module}{}{}", self.prefix, name.spelling());
            let (ident, global) = self.declare(name.at(), &text);
            let fields = self.constructor_fields(declaration, &[]);
            let exception = surface::Constructor::new(ident, fields);
            self.items.push(node.at().item(ItemKind::Exception(exception)));
            Entry::Known(Constructor { global, payload: payload(declaration), is_loose: false })
        };
        self.define(name.spelling(), entry);
    }

    fn declare_type(&mut self, binding: Node<'t>) -> Declared<'t> {
        let written = binding.required(Field::Name);
        let module = match library::unqualify(&self.source.module) {
            module if module != STDLIB && module.starts_with(char::is_uppercase) => {
                format!("{module}.")
            }
            _ => String::new(),
        };
        let text = format!("{module}{}{}", self.prefix, written.text());
        let (name, global) = self.declare(written.at(), &text);
        let arity = parameters(binding).count();
        let body = binding.field(Field::Body);
        let definition = match (binding.field(Field::Synonym), body) {
            (Some(original), Some(body)) => self.reexported(original, body),
            (None, Some(body)) => self.definition(binding, body),
            (_, None) => Definition::Hidden,
        };
        let meaning = TypeName { head: Head::Declared(global), arity, definition };
        Declared { binding, name, meaning }
    }

    fn definition(&mut self, binding: Node<'t>, body: Node<'t>) -> Definition {
        let names = member_names(body);
        match body.kind() {
            Kind::VariantDeclaration => {
                let constructors = body.children().zip(names).map(|(declaration, name)| {
                    let (_, global) = self.declare(name.at(), name.spelling());
                    let is_loose = parameters(binding)
                        .any(|it| declaration.descendants().all(|used| used.text() != it.text()));
                    Constructor { global, payload: payload(declaration), is_loose }
                });
                Definition::Variant(constructors.collect())
            }
            Kind::RecordDeclaration => {
                let fields = Arc::from_iter(names.iter().map(|name| Arc::from(name.text())));
                let text = format!("{{{}}}", fields.join("; "));
                let (_, constructor) = self.declare(body.at(), &text);
                let has_parameters = parameters(binding).next().is_some();
                Definition::Record(Record { constructor, fields, has_parameters })
            }
            _ => self.original(body).map(|original| original.definition).unwrap_or_default(),
        }
    }

    /// The type that an alias applies, if that is in scope already.
    fn original(&mut self, alias: Node<'t>) -> Option<TypeName> {
        let alias = alias.bare();
        let path = match alias.kind() {
            Kind::TypeConstructorPath => alias,
            Kind::ConstructedType => alias.children().last()?,
            _ => return None,
        };
        // Anything wrong with the path is reported when the alias itself is translated.
        let reported = self.diagnostics.len();
        let original = self.find(Mention::of(path));
        self.diagnostics.truncate(reported);
        original
    }

    /// The definition that `type t = original = body` brings into scope again.
    fn reexported(&mut self, original: Node<'t>, body: Node<'t>) -> Definition {
        let Some(TypeName { head, definition, .. }) = self.original(original) else {
            self.refuse(original, "re-exports of this form");
            return Definition::Hidden;
        };
        let names = member_names(body);
        let spellings = names.iter().map(|name| name.spelling());
        let agrees = match (&definition, body.kind()) {
            (Definition::Variant(constructors), Kind::VariantDeclaration) => {
                let originals = constructors.iter().map(|it| (&*it.global.name.text, it.payload));
                originals.eq(spellings.zip(body.children().map(payload)))
            }
            (Definition::Record(record), Kind::RecordDeclaration) => {
                record.fields.iter().map(|field| &**field).eq(spellings)
            }
            _ => matches!(head, Head::Builtin(_)) && names.iter().all(|&name| is_builtin(name)),
        };
        if agrees {
            return definition;
        }
        let message = format!("this definition does not match that of `{}`", original.text());
        self.error(Code::REJECTED, body, message);
        Definition::Hidden
    }

    fn type_item(&mut self, declared: &Declared<'t>) -> ItemKind {
        let Declared { binding, name, meaning } = declared;
        let name = name.clone();
        self.distinct(Namespace::TypeVariable, parameters(*binding).filter(|it| it.text() != "_"));
        let parameters = Vec::from_iter(
            parameters(*binding).map(|it| it.at().ident(self.names.declare(variable_name(it)))),
        );
        let Some(body) = binding.field(Field::Synonym).or(binding.field(Field::Body)) else {
            return ItemKind::Data(DataType {
                name,
                parameters,
                constructors: Vec::new(),
                transparent: false,
            });
        };
        let constructors = match (body.kind(), &meaning.definition) {
            (Kind::VariantDeclaration, Definition::Variant(constructors)) => {
                self.distinct(Namespace::Constructor, member_names(body));
                let declarations = body.children().zip(&**constructors);
                Vec::from_iter(declarations.map(|(declaration, constructor)| {
                    let name = declaration.first().at().ident(constructor.global.name.clone());
                    surface::Constructor::new(
                        name,
                        self.constructor_fields(declaration, &parameters),
                    )
                }))
            }
            (Kind::RecordDeclaration, Definition::Record(record)) => {
                let name = body.at().ident(record.constructor.name.clone());
                vec![surface::Constructor::new(name, self.record_fields(body, &parameters))]
            }
            _ => {
                let ty = self.ty(body, Variables::Parameters(&parameters));
                return ItemKind::Alias(Alias { name, parameters, ty });
            }
        };
        ItemKind::Data(DataType { name, parameters, constructors, transparent: false })
    }

    fn constructor_fields(&mut self, node: Node<'t>, parameters: &[Ident]) -> Vec<surface::Field> {
        if let Some(record) = node.child(Kind::RecordDeclaration) {
            return self.record_fields(record, parameters);
        }
        let types = node.children().skip(1);
        types.map(|ty| self.ty(ty, Variables::Parameters(parameters)).into()).collect()
    }

    fn record_fields(&mut self, record: Node<'t>, parameters: &[Ident]) -> Vec<surface::Field> {
        let fields = record.children().map(|field| {
            let ty = self.ty(field.required(Field::Type), Variables::Parameters(parameters));
            let name = Some(field.first().ident());
            surface::Field { name, mutable: field.has("mutable"), strict: false, ty }
        });
        fields.collect()
    }

    fn define_members(&mut self, declared: &Declared<'t>) {
        let Some(body) = declared.binding.field(Field::Body) else { return };
        let names = member_names(body).into_iter();
        match &declared.meaning.definition {
            Definition::Variant(constructors) => {
                for (name, constructor) in names.zip(&**constructors) {
                    self.define(name.spelling(), Entry::Known(constructor.clone()));
                }
            }
            Definition::Record(record) => {
                names.for_each(|name| self.define(name.text(), Entry::Known(record.clone())));
            }
            Definition::Hidden => names.for_each(|name| self.forget_names(name)),
        }
    }

    fn forget_type(&mut self, binding: Node<'t>) {
        let name = binding.required(Field::Name);
        if name.kind() == Kind::TypeConstructor {
            self.forget_names(name);
        }
        let members = binding.field(Field::Body).map(member_names).unwrap_or_default();
        members.into_iter().for_each(|member| self.forget_names(member));
    }
}

/// The first part of a type's binding that is not supported, and what to call it.
fn unsupported_part(binding: Node<'_>) -> Option<(Node<'_>, &'static str)> {
    let token = |spelling, feature| binding.token(spelling).map(|token| (token, feature));
    let body = binding.field(Field::Body).filter(|body| body.kind() == Kind::VariantDeclaration);
    let constructors = || body.into_iter().flat_map(Node::children);
    let is_new = binding.field(Field::Synonym).is_none();
    token("private", "private types")
        .or_else(|| token("..", "extensible variants"))
        .or_else(|| token("+=", "extensible variants"))
        .or_else(|| token(":=", "signatures"))
        .or_else(|| binding.child(Kind::TypeConstraint).map(|it| (it, "type constraints")))
        .or_else(|| constructors().find(|it| it.has(":")).map(|it| (it, "GADTs")))
        .or_else(|| {
            let redefined = constructors().find(|it| is_new && is_builtin(it.first()));
            redefined.map(|it| (it, "new meanings for `()`, `true` and `false`"))
        })
}

fn is_builtin(constructor: Node<'_>) -> bool {
    matches!(constructor.kind(), Kind::Unit | Kind::Boolean)
}

fn parameters(binding: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    binding.children().take_while(|child| child.kind() == Kind::TypeVariable)
}

/// The names of the constructors or fields that a type's body declares.
fn member_names(body: Node<'_>) -> Vec<Node<'_>> {
    match body.kind() {
        Kind::VariantDeclaration | Kind::RecordDeclaration => {
            body.children().map(Shape::first).collect()
        }
        _ => Vec::new(),
    }
}

fn payload(declaration: Node<'_>) -> Payload {
    match declaration.child(Kind::RecordDeclaration) {
        Some(_) => Payload::InlineRecord,
        None => Payload::Fields(declaration.children().count() - 1),
    }
}

fn capitalised(module: &str) -> String {
    let mut letters = module.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
