//! Core: modules in which every name is resolved and every expression has its type.
//!
//! A module is a few flat tables. A module with errors still has Core, with `Error` forms where
//! checking failed, so that tools can read the rest; it must not be run.

mod display;
mod namer;
mod portable;
mod term;
mod types;

use std::ops::Index;
use std::sync::Arc;

use frontdoor_surface::{Evaluation, Hook, Ident, Name, Profile, Span, ids};
use serde::{Deserialize, Serialize};

pub use namer::TypeNamer;
pub use term::{
    Arm, Binder, Binding, Evidence, Expr, ExprKind, Operand, Pattern, PatternKind, Statement,
};
pub use types::{Case, Head, Scheme, Type, TypeVariable, Variant};

ids! {
    /// A module of a [`Program`].
    pub struct ModuleId;
    /// An expression of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct ExprId;
    /// A pattern of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct PatternId;
    /// A local variable or label of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct BinderId;
    /// A type of a [`Module`]. Equal types have equal ids, unless they contain a variant or an alias.
    #[derive(Serialize, Deserialize)]
    pub struct TypeId;
    /// A type variable of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct VariableId;
    /// A parameter's label in a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct LabelId;
    /// A variant type of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct VariantId;
    /// A definition of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct DefinitionId;
    /// A data type of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct DataId;
    /// A data or exception constructor of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct ConstructorId;
    /// A class of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct ClassId;
    /// An instance of a [`Module`].
    #[derive(Serialize, Deserialize)]
    pub struct InstanceId;
}

/// A row of some module's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Global<Id> {
    /// The module.
    pub module: ModuleId,
    /// The row.
    pub id: Id,
}

/// Checked modules, each after those that it imports. They may belong to several programs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// The modules.
    pub modules: Vec<Module>,
}

/// A checked module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Module {
    /// Its name. It is not serialised, since the packed form has it.
    #[serde(skip)]
    pub name: Arc<str>,
    /// Its profile. Evaluation is already marked on each construct; the order of operands is not.
    pub profile: Profile,
    /// The modules to initialise before it, in order.
    pub imports: Vec<ModuleId>,
    /// Its data types.
    pub data_types: Vec<DataType>,
    /// Its constructors.
    pub constructors: Vec<Constructor>,
    /// Its classes.
    pub classes: Vec<Class>,
    /// Its instances.
    pub instances: Vec<Instance>,
    /// Its definitions, in the order of initialisation.
    pub definitions: Vec<Definition>,
    /// Its expressions.
    pub exprs: Vec<Expr>,
    /// Its patterns.
    pub patterns: Vec<Pattern>,
    /// Its local variables and labels.
    pub binders: Vec<Binder>,
    /// Its types.
    pub types: Vec<Type>,
    /// Its type variables.
    pub variables: Vec<TypeVariable>,
    /// The labels in its types.
    pub labels: Vec<frontdoor_surface::Label>,
    /// Its variant types.
    pub variants: Vec<Variant>,
    /// The names of its aliases, by their rows among its packed declarations.
    pub aliases: std::collections::BTreeMap<u32, Name>,
}

/// A nominal type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataType {
    /// Its name.
    pub name: Ident,
    /// Its constructors, in the order of declaration.
    pub constructors: Vec<ConstructorId>,
    /// Whether it is represented as the one field of its one constructor.
    pub transparent: bool,
}

/// A type class. A dictionary of it holds a dictionary for each superclass, and its methods.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// Its name.
    pub name: Ident,
    /// How many superclasses it has.
    pub superclasses: usize,
    /// Those of them that have just its own parameters.
    pub implies: Vec<Global<ClassId>>,
    /// For each method, the definition that is its default, which takes the dictionary.
    pub methods: Vec<DefinitionId>,
}

/// A way to make a dictionary of a class out of others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instance {
    /// Where its head is written.
    pub span: Span,
    /// Its class.
    pub class: Global<ClassId>,
    /// The dictionaries that it is made from.
    pub context: Vec<BinderId>,
    /// The dictionary for each superclass, in terms of those.
    pub superclasses: Vec<Evidence>,
    /// For each method of the class, the definition that replaces its default. That takes the
    /// dictionaries of the instance's context, if there are any.
    pub methods: Vec<Option<DefinitionId>>,
}

/// A data or exception constructor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constructor {
    /// Its name.
    pub name: Ident,
    /// Its data type, or `None` for an exception.
    pub owner: Option<DataId>,
    /// Its fields, and after those a strict one for each dictionary of its context.
    pub fields: Vec<Field>,
    /// The type that it builds, over the variables that the fields use.
    pub result: TypeId,
}

/// A constructor's field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// Its name, if it has one.
    pub name: Option<Name>,
    /// Whether it can be assigned to.
    pub mutable: bool,
    /// Whether it is evaluated on construction, even from a lazy operand.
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
    /// When it is computed.
    pub evaluation: Evaluation,
    /// Its type.
    pub scheme: Scheme,
    /// Its value.
    pub value: ExprId,
}

/// What a definition is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// It is used by name.
    Named(Name),
    /// It is evaluated for its effect.
    Run,
    /// The running program calls it.
    Hook(Hook),
    /// It is the default for a class's method of this name, and has the method's type.
    Method(Name),
    /// It is an instance's method of this name.
    Implementation(Name),
}

macro_rules! tables {
    ($($id:ty => $table:ident: $row:ty,)*) => {$(
        impl Index<$id> for Module {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$table[id.index()]
            }
        }
    )*};
}

tables! {
    DataId => data_types: DataType,
    ConstructorId => constructors: Constructor,
    ClassId => classes: Class,
    InstanceId => instances: Instance,
    DefinitionId => definitions: Definition,
    ExprId => exprs: Expr,
    PatternId => patterns: Pattern,
    BinderId => binders: Binder,
    TypeId => types: Type,
    VariableId => variables: TypeVariable,
    LabelId => labels: frontdoor_surface::Label,
    VariantId => variants: Variant,
}

impl Index<ModuleId> for Program {
    type Output = Module;

    fn index(&self, id: ModuleId) -> &Module {
        &self.modules[id.index()]
    }
}

impl<Id> Index<Global<Id>> for Program
where
    Module: Index<Id>,
{
    type Output = <Module as Index<Id>>::Output;

    fn index(&self, global: Global<Id>) -> &Self::Output {
        &self.modules[global.module.index()][global.id]
    }
}
