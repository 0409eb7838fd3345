//! Declarations of types.

use std::sync::Arc;

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{self, At, Builtin, Ident, Name, Namespace, Type, TypeKind};

use super::lookup::Mention;
use super::signature::Role;
use super::types::{Variables, variable_name};
use super::{GENERATED, Lowerer};
use crate::env::{Constructor, Definition, Entry, Payload, Record, TypeName};
use crate::module::Declaration;
use crate::syntax::{Field, Kind, Node, Shape};
use crate::types;

/// One type of a definition, on its way from being named to being translated.
struct Declared<'t> {
    binding: Node<'t>,
    declaration: Declaration,
    meaning: TypeName,
    /// The type that it is another name for.
    synonym: Option<Node<'t>>,
}

impl<'t> Lowerer<'t> {
    pub(super) fn type_definition(&mut self, node: Node<'t>, role: Role) {
        let bindings = Vec::from_iter(node.children_of(Kind::TypeBinding));
        if let Some((part, feature)) = bindings.iter().find_map(|&it| unsupported_part(it)) {
            self.refuse(part, feature);
            return bindings.into_iter().for_each(|binding| self.forget_type(binding));
        }
        if bindings.iter().any(|binding| binding.has("+=")) {
            return match bindings[..] {
                [only] => self.type_extension(only, role),
                _ => self.error(Code::SYNTAX, node, "an extension cannot be joined by `and`"),
            };
        }
        if let Some(token) = bindings[0].token(":=").filter(|_| role == Role::Definition) {
            self.error(Code::SYNTAX, token, "`:=` belongs in a signature; use `=`");
        }
        self.distinct(
            Namespace::Type,
            bindings.iter().map(|binding| binding.required(Field::Name)),
        );
        let is_recursive = !node.has("nonrec") && !bindings[0].has(":=");
        let mut group = Vec::from_iter(bindings.into_iter().map(|it| self.declare_type(it)));
        self.scoped(|this| {
            for Declared { binding, meaning, .. } in group.iter().filter(|_| is_recursive) {
                this.bind(binding.required(Field::Name).text(), Entry::Known(meaning.clone()));
            }
            group.iter_mut().for_each(|declared| this.translate_type(declared));
        });
        for declared in &mut group {
            self.keep_type(declared);
            let Declared { binding, meaning, .. } = declared;
            let text = binding.required(Field::Name).text();
            self.define_unless_substituted(*binding, text, Entry::Known(meaning.clone()));
        }
        // Within one definition, the first type with a constructor or field is its default.
        group.iter().rev().for_each(|declared| self.define_members(declared));
    }

    /// Their serials are zero, so that they capture no rigid variable.
    pub(super) fn type_parameters(&mut self, binding: Node<'t>) -> Vec<Name> {
        self.distinct(Namespace::TypeVariable, parameters(binding).filter(|it| it.text() != "_"));
        let mut names = Vec::<Name>::new();
        for (index, text) in parameters(binding).map(variable_name).enumerate() {
            let is_new = text != "_" && names.iter().all(|name| &*name.text != text);
            names.push(if is_new { text.into() } else { format!("%{index}").as_str().into() });
        }
        names
    }

    fn declare_type(&mut self, binding: Node<'t>) -> Declared<'t> {
        let (parameters, body) = (self.type_parameters(binding), binding.field(Field::Body));
        let declaration = self.new_type(binding.required(Field::Name).text(), parameters);
        let is_type = |body: &Node<'_>| !is_representation(*body) && !binding.has("private");
        let synonym = binding.field(Field::Synonym).or(body.filter(is_type));
        let mut meaning = TypeName::of(&declaration);
        match (synonym, body) {
            (Some(synonym), _) => {
                (meaning.alias, meaning.is_own) = (Some(declaration.ty()), false);
                if let Some(body) = body.filter(|&body| body != synonym) {
                    self.reexport(binding, synonym, body, &mut meaning);
                }
            }
            (None, Some(body)) => meaning.definition = self.definition(binding, body),
            (None, None) => {}
        }
        Declared { binding, declaration, meaning, synonym }
    }

    fn definition(&mut self, binding: Node<'t>, body: Node<'t>) -> Definition {
        let (names, is_private) = (member_names(body), binding.has("private"));
        match body.kind() {
            Kind::VariantDeclaration => {
                let constructors = body.children().zip(names).map(|(declaration, name)| {
                    let (_, global) = self.declare(name.at(), name.spelling());
                    let is_loose = !declaration.has(":")
                        && parameters(binding).any(|it| {
                            declaration.descendants().all(|used| used.text() != it.text())
                        });
                    let record =
                        declaration.child(Kind::RecordDeclaration).filter(|_| declaration.has(":"));
                    let positions = record
                        .map(|it| member_names(it).iter().map(|name| name.text().into()).collect());
                    Constructor {
                        is_loose,
                        positions,
                        is_private,
                        ..Constructor::new(global, payload(declaration))
                    }
                });
                Definition::Variant(constructors.collect())
            }
            Kind::RecordDeclaration => {
                let fields = Arc::from_iter(names.iter().map(|name| Arc::from(name.text())));
                let text = format!("{{{}}}", fields.join("; "));
                let (_, constructor) = self.declare(body.at(), &text);
                let has_parameters = parameters(binding).next().is_some();
                Definition::Record(Record { constructor, fields, has_parameters, is_private })
            }
            _ if is_representation(body) => Definition::Extensible,
            _ => Definition::Private(body.at().ty(TypeKind::Error)),
        }
    }

    /// Gives a name the definition of the type that `synonym` applies, if that is in scope.
    fn inherit(&mut self, synonym: Node<'t>, meaning: &mut TypeName) -> Option<Type> {
        let synonym = synonym.bare();
        let path = match synonym.kind() {
            Kind::TypeConstructorPath => synonym,
            Kind::ConstructedType => synonym.children().last()?,
            _ => return None,
        };
        // Anything wrong with the path is reported when the synonym itself is translated.
        let reported = self.diagnostics.len();
        let original = self.find::<TypeName>(Mention::of(path));
        self.diagnostics.truncate(reported);
        let original = original.filter(|original| original.arity() == meaning.arity())?;
        let arguments = types::variables(&meaning.parameters);
        let mut members = original.members.to_vec();
        for ty in members.iter_mut().flat_map(types::types_of) {
            types::instantiate(ty, &original.parameters, &arguments);
        }
        meaning.members = members.into();
        if !matches!(original.definition, Definition::Private(_)) {
            meaning.definition = original.definition;
        }
        Some(original.body)
    }

    /// `type t = original = body` brings a definition into scope again.
    fn reexport(
        &mut self,
        binding: Node<'t>,
        original: Node<'t>,
        body: Node<'t>,
        meaning: &mut TypeName,
    ) {
        let Some(ty) = self.inherit(original, meaning) else {
            return self.refuse(original, "re-exports of this form");
        };
        let (names, is_private) = (member_names(body), binding.has("private"));
        let spellings = names.iter().map(|name| name.spelling());
        let agrees = match (&mut meaning.definition, body.kind()) {
            (Definition::Variant(constructors), Kind::VariantDeclaration) => {
                Arc::make_mut(constructors).iter_mut().for_each(|it| it.is_private |= is_private);
                let originals = constructors.iter().map(|it| (&*it.global.name.text, it.payload));
                originals.eq(spellings.zip(body.children().map(payload)))
            }
            (Definition::Record(record), Kind::RecordDeclaration) => {
                record.is_private |= is_private;
                record.fields.iter().map(|field| &**field).eq(spellings)
            }
            (Definition::Extensible, _) => body.text() == "..",
            _ => matches!(ty.kind, TypeKind::Builtin(..)) && names.iter().all(|&it| is_builtin(it)),
        };
        if !agrees {
            let message = format!("this definition does not match that of `{}`", original.text());
            self.error(Code::REJECTED, body, message);
            meaning.definition = Definition::Hidden;
        }
    }

    /// What `with type` says that a type is.
    pub(super) fn type_equation(&mut self, with: Node<'t>) -> Option<TypeName> {
        if let Some(constraint) = with.child(Kind::TypeConstraint) {
            self.unsupported(constraint);
            return None;
        }
        let (parameters, equation) = (self.type_parameters(with), with.required(Field::Equation));
        let idents = Vec::from_iter(parameters.iter().map(|it| with.at().ident(it.clone())));
        let ty = self.ty(equation, Variables::Parameters(&idents));
        let mut meaning = TypeName::alias(parameters, self.expanded(&ty));
        if with.has("private") {
            meaning.definition = Definition::Private(meaning.body.clone());
        } else {
            self.inherit(equation, &mut meaning);
        }
        Some(meaning)
    }

    /// Makes a type an item, with its parts as they are written.
    fn translate_type(&mut self, declared: &mut Declared<'t>) {
        let Declared { binding, declaration, meaning, synonym } = declared;
        let at = binding.required(Field::Name).at();
        let parameters =
            Vec::from_iter(declaration.parameters.iter().map(|it| at.ident(it.clone())));
        if let Some(synonym) = *synonym {
            let ty = self.ty(synonym, Variables::Parameters(&parameters));
            self.aliases.insert(declaration.global.clone(), (declaration.variables(), ty.clone()));
            return self.emit_alias(at, declaration, ty);
        }
        declaration.is_abstract = false;
        declaration.constructors = match (binding.field(Field::Body), &mut meaning.definition) {
            (Some(body), Definition::Variant(constructors)) => {
                self.distinct(Namespace::Constructor, member_names(body));
                let declarations = body.children().zip(&**constructors);
                Vec::from_iter(declarations.map(|(declaration, constructor)| {
                    let name = declaration.first().at().ident(constructor.global.name.clone());
                    if declaration.has(":") {
                        return self.indexed_constructor(declaration, name);
                    }
                    surface::Constructor::new(
                        name,
                        self.constructor_fields(declaration, &parameters),
                    )
                }))
            }
            (Some(body), Definition::Record(record)) => {
                let name = body.at().ident(record.constructor.name.clone());
                vec![surface::Constructor::new(name, self.record_fields(body, &parameters))]
            }
            (body, definition) => {
                if let (Some(body), Definition::Private(ty)) = (body, definition) {
                    *ty = self.ty(body, Variables::Parameters(&parameters));
                }
                declaration.is_abstract = true;
                Vec::from_iter(self.variance_witness(at, *binding, &declaration.parameters))
            }
        };
        self.type_item(at, declaration);
    }

    /// The checker finds a type's variance from its constructors, so one that is abstract and has a
    /// parameter marked `+` gets a constructor that no program can use.
    fn variance_witness(
        &mut self,
        at: At,
        binding: Node<'t>,
        names: &[Name],
    ) -> Option<surface::Constructor> {
        let (mut is_covariant, mut marks) = (false, Vec::new());
        for part in binding.parts().take_while(|&part| Some(part) != binding.field(Field::Name)) {
            is_covariant |= part.kind_name() == "+";
            if part.kind() == Kind::TypeVariable {
                marks.push(std::mem::take(&mut is_covariant));
            }
        }
        let fields = types::variables(names).into_iter().zip(&marks).map(|(ty, &is_covariant)| {
            if is_covariant { ty.into() } else { at.builtin(Builtin::Array, [ty]).into() }
        });
        marks
            .contains(&true)
            .then(|| surface::Constructor::new(self.declare(at, GENERATED).0, fields))
    }

    /// Expands the aliases in a type's parts, now that those of its own group are known.
    fn keep_type(&mut self, Declared { declaration, meaning, synonym, .. }: &mut Declared<'t>) {
        if synonym.is_some() {
            meaning.body = self.expanded(&declaration.ty());
            // The alias would carry the variables that it captures wherever it went.
            meaning.alias = meaning.alias.take().filter(|_| declaration.captured.is_empty());
            (declaration.is_abstract, declaration.meaning) = (false, Some(meaning.body.clone()));
            return self.declared.push(declaration.clone());
        }
        if let Definition::Private(ty) = &mut meaning.definition {
            *ty = self.expanded(ty);
        }
        declaration.constructors.iter_mut().for_each(|it| *it = self.expanded_constructor(it));
        if let Definition::Variant(constructors) = &mut meaning.definition {
            let pairs = Arc::make_mut(constructors).iter_mut().zip(&declaration.constructors);
            for (constructor, declared) in pairs {
                constructor.shuns_tuples = declared.fields.first().is_some_and(|field| {
                    !matches!(
                        field.ty.kind,
                        TypeKind::Builtin(Builtin::Tuple(2..), _) | TypeKind::Variable(..)
                    )
                });
            }
        }
        meaning.members = TypeName::of(declaration).members;
        self.declared.push(declaration.clone());
    }

    pub(super) fn constructor_fields(
        &mut self,
        node: Node<'t>,
        parameters: &[Ident],
    ) -> Vec<surface::Field> {
        if let Some(record) = node.child(Kind::RecordDeclaration) {
            return self.record_fields(record, parameters);
        }
        field_types(node)
            .into_iter()
            .map(|ty| self.ty(ty, Variables::Parameters(parameters)).into())
            .collect()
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
            _ => names.for_each(|name| self.forget_names(name)),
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
    let body = binding.field(Field::Body).filter(|body| body.kind() == Kind::VariantDeclaration);
    let constructors = || body.into_iter().flat_map(Node::children);
    let is_new = binding.field(Field::Synonym).is_none();
    (binding.child(Kind::TypeConstraint).map(|it| (it, "type constraints"))).or_else(|| {
        let redefined = constructors().find(|it| is_new && is_builtin(it.first()));
        redefined.map(|it| (it, "new meanings for `()`, `true` and `false`"))
    })
}

/// Whether a type's body says how its values are built, rather than naming another type.
fn is_representation(body: Node<'_>) -> bool {
    matches!(body.kind(), Kind::VariantDeclaration | Kind::RecordDeclaration) || body.text() == ".."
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

/// The types of a constructor's fields, without its name and any quantifiers and result.
fn field_types(declaration: Node<'_>) -> Vec<Node<'_>> {
    let start = declaration.token(".").unwrap_or(declaration.first()).span().end;
    let mut types = Vec::from_iter(declaration.children().filter(|it| it.span().start >= start));
    types.truncate(types.len() - usize::from(declaration.has(":")));
    types
}

pub(super) fn payload(declaration: Node<'_>) -> Payload {
    match declaration.child(Kind::RecordDeclaration) {
        Some(_) => Payload::InlineRecord,
        None => Payload::Fields(field_types(declaration).len()),
    }
}
