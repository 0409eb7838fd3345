//! The packed form: a module as flat tables, which is how it travels to the checker and to disk.
//!
//! Terms are [`Node`]s of eight words, in preorder, one tree for each definition. Whatever a word
//! cannot hold is a row of a side table. A module built by hand is as good as one from [`pack`]:
//!
//! ```
//! use frontdoor_surface::packed::{Definition, NONE, Node, Packed, Role, Symbol, SymbolId, Tag};
//!
//! let module = Packed {
//!     symbols: vec![Symbol { import: None, name: "answer".into() }],
//!     definitions: vec![Definition::new(Role::Named(SymbolId(0)), 0)],
//!     nodes: vec![Node::from([Tag::Integer as u32, 0, 2, 42, NONE, NONE, NONE, NONE])],
//!     ..Packed::default()
//! };
//! assert_eq!(Packed::from_bytes(&module.to_bytes()), Ok(module));
//! ```

mod display;
mod file;
mod node;
mod pack;
mod validate;

use serde::{Deserialize, Serialize};

pub use file::{LoadError, VERSION};
pub use node::{LAZY, NONE, Node, Payload, Shape, Slot, Sort, Tag};
pub use pack::pack;
pub use validate::TableError;

use crate::{
    Bound, Builtin, Defaulting, Evaluation, Hook, Ident, Label, Literal, Name, Profile, Span, ids,
};

ids! {
    /// A row of [`Packed::imports`].
    #[derive(Serialize, Deserialize)]
    pub struct ImportId;
    /// A row of [`Packed::symbols`].
    #[derive(Serialize, Deserialize)]
    pub struct SymbolId;
    /// A row of [`Packed::types`].
    #[derive(Serialize, Deserialize)]
    pub struct TypeId;
    /// A row of [`Packed::type_variables`].
    #[derive(Serialize, Deserialize)]
    pub struct VariableId;
    /// A row of [`Packed::labels`].
    #[derive(Serialize, Deserialize)]
    pub struct LabelId;
    /// A row of [`Packed::variants`].
    #[derive(Serialize, Deserialize)]
    pub struct VariantId;
    /// A row of [`Packed::schemes`].
    #[derive(Serialize, Deserialize)]
    pub struct SchemeId;
}

/// A packed module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed {
    /// The name that other modules import it by.
    pub name: String,
    /// Its profile. The evaluation strategy has already been written into each tag.
    pub profile: Profile,
    /// The modules that it uses.
    pub imports: Vec<Import>,
    /// Its names, each once.
    pub symbols: Vec<Symbol>,
    /// Its literals, each once, apart from those that fit an [`Tag::Integer`].
    pub constants: Vec<Literal>,
    /// Its uses of constructors and fields, each once.
    pub choices: Vec<Choice>,
    /// The labels of its parameters and arguments, each once.
    pub labels: Vec<Label>,
    /// The cases of its variant types.
    pub variants: Vec<Variant>,
    /// Its types, each after its arguments.
    pub types: Vec<Type>,
    /// Its type variables. Each binding of a name is a row of its own.
    pub type_variables: Vec<Name>,
    /// Its signatures and annotations.
    pub schemes: Vec<Scheme>,
    /// Its substitutions. Each scheme's type is a function from a data type to what replaces it.
    pub substitutions: Vec<Vec<SchemeId>>,
    /// Its types, classes and exceptions.
    pub declarations: Vec<Declaration>,
    /// Its instances, each a scheme whose type is its head.
    pub instances: Vec<SchemeId>,
    /// The types that an ambiguous variable may take, in order.
    pub defaults: Vec<TypeId>,
    /// Its values, in the order of their trees and of initialisation.
    pub definitions: Vec<Definition>,
    /// Its terms.
    #[serde(skip)]
    pub nodes: Vec<Node>,
}

/// A use of another module.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Import {
    /// Where it is asked for.
    pub span: Span,
    /// The module's name.
    pub module: String,
    /// Whether its names can be used unqualified.
    pub open: bool,
}

/// A name. Its use gives it a namespace.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Symbol {
    /// The module to look in, if it is qualified.
    pub import: Option<ImportId>,
    /// The name.
    pub name: Name,
}

/// The constructors or fields that a node may mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Choice {
    /// The reserved constructor of tuples of this width, or of unit.
    Tuple(u32),
    /// One of these constructors.
    Constructor(Vec<SymbolId>),
    /// This field of one of these constructors, or of any constructor in scope if none is listed.
    Field(SymbolId, Vec<SymbolId>),
    /// A case of a variant that has at most the cases listed, or any others if none is listed.
    Tag(Case, Vec<Case>),
}

/// A case of a variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Case {
    /// Its tag.
    pub name: Name,
    /// Whether it takes an argument.
    pub has_argument: bool,
}

/// A variant type, but for the types that it mentions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// A variable that stands for it wherever it occurs.
    pub name: Option<VariableId>,
    /// How far inference may change its cases.
    pub bound: Bound,
    /// For each argument of its type, the case that has an argument of that type, or `None` if that
    /// is a variant whose cases are included. A case that takes no argument has the unit type.
    pub cases: Vec<Option<Case>>,
}

/// A type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Type {
    /// Where it is written.
    pub span: Span,
    /// What is applied.
    pub head: Head,
    /// What it is applied to.
    pub arguments: Vec<TypeId>,
}

/// What a [`Type`] applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Head {
    /// A built-in type.
    Builtin(Builtin),
    /// A function type with a labelled parameter.
    Function(LabelId),
    /// A variant type.
    Variant(VariantId),
    /// A data type, alias or class.
    Named(SymbolId),
    /// A variable.
    Variable(VariableId),
    /// A polymorphic type, whose scheme's types come before it. It takes no arguments.
    Forall(SchemeId),
    /// Stands where an error has been reported.
    Error,
}

/// A run of consecutive type variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variables {
    /// The row of the first.
    pub first: u32,
    /// How many there are.
    pub count: u32,
}

impl Variables {
    /// The variables, in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = VariableId> {
        (self.first..self.first + self.count).map(VariableId)
    }
}

/// A type with the variables that it binds: rigid ones in a signature, unknowns in an annotation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scheme {
    /// The variables that it binds.
    pub variables: Variables,
    /// The instances that it needs, each a class applied to its arguments.
    pub context: Vec<TypeId>,
    /// The type.
    pub ty: TypeId,
}

impl Scheme {
    /// Its context, and then its type.
    pub fn types(&self) -> impl Iterator<Item = TypeId> {
        self.context.iter().copied().chain([self.ty])
    }
}

/// A type, a class or an exception.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    /// Its name.
    pub name: Ident,
    /// Whether importers can name it, its constructors and its fields.
    pub exported: bool,
    /// Its type parameters.
    pub parameters: Variables,
    /// What it is.
    pub kind: DeclarationKind,
}

/// The forms of a [`Declaration`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeclarationKind {
    /// A nominal type.
    Data {
        /// Its constructors.
        constructors: Vec<Constructor>,
        /// Whether it is represented as the one field of its one constructor.
        transparent: bool,
    },
    /// Another name for this type.
    Alias(TypeId),
    /// A constructor of the exception type.
    Exception(Constructor),
    /// A class.
    Class(Class),
}

/// A class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// How it bears on defaulting.
    pub defaulting: Defaulting,
    /// For each parameter, whether the others determine it.
    pub determined: Vec<bool>,
    /// Its superclasses.
    pub superclasses: Vec<TypeId>,
    /// The rows of its methods' definitions. Each has the method's name, its default as its value,
    /// and a signature whose first variables and first instance are the class's own.
    pub methods: Vec<u32>,
}

impl Declaration {
    /// The constructors that it declares.
    pub fn constructors(&self) -> &[Constructor] {
        match &self.kind {
            DeclarationKind::Data { constructors, .. } => constructors,
            DeclarationKind::Alias(_) | DeclarationKind::Class(_) => &[],
            DeclarationKind::Exception(constructor) => std::slice::from_ref(constructor),
        }
    }
}

/// A constructor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constructor {
    /// Its name.
    pub name: Ident,
    /// The type variables that it hides.
    pub existentials: Variables,
    /// The instances that it holds.
    pub context: Vec<TypeId>,
    /// Its fields.
    pub fields: Vec<Field>,
    /// Its result, where that is more specific than the data type at its parameters.
    pub result: Option<TypeId>,
}

impl Constructor {
    /// Whether its values could be represented as its one field.
    pub(super) fn is_wrapper(&self) -> bool {
        self.context.is_empty() && matches!(&self.fields[..], [only] if !only.mutable)
    }
}

/// A constructor's field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// Its name, if it has one.
    pub name: Option<Ident>,
    /// Whether it can be assigned to.
    pub mutable: bool,
    /// Whether it is always evaluated on construction.
    pub strict: bool,
    /// Its type.
    pub ty: TypeId,
}

/// A value at the top of a module.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    /// Where it is named, or else written.
    pub span: Span,
    /// What it is for.
    pub role: Role,
    /// Whether importers can name it.
    pub exported: bool,
    /// When it is computed.
    pub evaluation: Evaluation,
    /// Its type, if declared.
    pub signature: Option<SchemeId>,
    /// Whether it keeps its group from abstracting over instances.
    pub restricted: bool,
    /// Whether it is generalised together with the definition before it.
    pub tied: bool,
    /// Its first node. Its tree runs up to the next definition's.
    pub root: u32,
}

impl Definition {
    /// An exported, eager definition whose type is inferred.
    pub fn new(role: Role, root: u32) -> Self {
        Self {
            span: Span::default(),
            role,
            exported: true,
            evaluation: Evaluation::Eager,
            signature: None,
            restricted: false,
            tied: false,
            root,
        }
    }
}

/// What a definition is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// It is used by name.
    Named(SymbolId),
    /// It is evaluated for its effect.
    Run,
    /// The running program calls it.
    Hook(Hook),
    /// It is a class's method.
    Method(SymbolId),
    /// It is this method of the instance in this row, and takes its type from the class.
    Implementation(SymbolId, u32),
}

impl Packed {
    /// The nodes of the definition at `index`.
    pub fn tree(&self, index: usize) -> std::ops::Range<usize> {
        let next = self.definitions.get(index + 1);
        self.definitions[index].root as usize
            ..next.map_or(self.nodes.len(), |next| next.root as usize)
    }
}
