//! The parts of tree-sitter-haskell's grammar that this frontend reads.

frontdoor_sdk::grammar! {
    language = tree_sitter_haskell::LANGUAGE;

    pub(crate) enum Kind {
        // Modules.
        Header, Exports, Export, ModuleExport, Imports, Import, ImportList, ImportName, Children,
        AllNames, Declarations,
        // Declarations.
        Bind, Function, FunctionHeadParens, Signature, BindingList, Fixity, DataType, Newtype,
        TypeSynonym, Class, Instance, DerivingInstance, DefaultTypes, DefaultSignature,
        ForeignImport, TopSplice, GadtConstructors, Prefix, Field, StrictField, LazyField,
        // Types.
        Context, Forall, Annotated, Star, PrefixList, TypeApplication,
        // Expressions.
        Apply, ArithmeticSequence, Case, Alternative, Alternatives, Conditional, Do, DoModule,
        Infix, Lambda, LambdaCase, LeftSection, RightSection, LetIn, LocalBinds, List,
        ListComprehension, Qualifiers, MultiWayIf, Negation, Parens, PrefixTuple, Record,
        FieldUpdate, Tuple, Unit, EmptyList, Match, Guards,
        // Statements, guards and qualifiers.
        Exp, Let, Boolean, PatternGuard, Generator,
        // Patterns.
        Patterns, As, Irrefutable, Strict, Wildcard, ViewPattern, FieldPattern,
        // Constants.
        Literal, Integer, Float, Char, String,
        // Names.
        Variable, Constructor, Name, Operator, ConstructorOperator, Qualified, PrefixId, InfixId,
        FieldName,
    }

    #[allow(clippy::enum_variant_names, reason = "the names are the grammar's")]
    pub(crate) enum Field {
        Alias, Alternative, Alternatives, Argument, Associativity, Bind, Binds, CallingConvention,
        Children, Classes, Constraint, Constructor, Constructors, Context, Decl, Declaration,
        Declarations, Deriving, Determined, Element, Else, Entity, Exports, Expression, Field,
        Fields, Forall, From, Function, Fundeps, Guard, Guards, Id, If, Imports, Kind, LeftOperand,
        Match, Matched, Module, Name, Names, Namespace, Number, Operator, Package, Parameter,
        Parens, Pattern, Patterns, Precedence, Qualifier, Qualifiers, Result, RightOperand,
        Signature, Statement, Step, Strategy, Then, To, Type, Variable, Variables, Via,
    }
}

pub(crate) type Tree = frontdoor_sdk::syntax::Tree<Kind>;
pub(crate) type Node<'t> = frontdoor_sdk::syntax::Node<'t, Kind>;

/// A name as it is written, less any parentheses or backquotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written<'t> {
    /// The `Data.Map` of `Data.Map.insert`.
    pub(crate) qualifier: Option<&'t str>,
    pub(crate) text: &'t str,
}

impl<'t> Written<'t> {
    /// Reads any node that is a name: `x`, `M.x`, `+`, `(M.+)`, `` `div` ``, a field or a token.
    pub(crate) fn of(node: Node<'t>) -> Self {
        match (node.kind(), node.children().next()) {
            (Kind::PrefixId | Kind::InfixId, Some(inner)) => Self::of(inner),
            (Kind::Qualified, _) => Self {
                qualifier: Some(node.required(Field::Module).text().trim_end_matches('.')),
                text: node.required(Field::Id).text(),
            },
            _ => Self { qualifier: None, text: node.text() },
        }
    }

    /// Whether it is spelt as a constructor or a type is.
    pub(crate) fn is_constructor(self) -> bool {
        self.text.starts_with(|first: char| first == ':' || first.is_uppercase())
    }
}

impl<'t> From<&'t str> for Written<'t> {
    fn from(text: &'t str) -> Self {
        Self { qualifier: None, text }
    }
}

impl std::fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.qualifier {
            Some(qualifier) => write!(f, "{qualifier}.{}", self.text),
            None => f.write_str(self.text),
        }
    }
}

/// Whether a name is made of symbols, so that it needs parentheses to stand alone.
pub(crate) fn is_operator(text: &str) -> bool {
    !text.starts_with(|first: char| first.is_alphabetic() || matches!(first, '_' | '(' | '['))
}

/// The declarations of a `let` or a `where`. A fixity in a `let` reaches the parser inside a binding
/// that is not in the file, and is taken out of it here.
pub(crate) fn local_declarations<'t>(binds: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    binds.children().map(|node| {
        let is_wrapper = node.field(Field::Name).is_some_and(|name| name.bytes().is_empty());
        let inner = node.field(Field::Binds).filter(|_| is_wrapper);
        inner.and_then(|binds| binds.child(Kind::Fixity)).unwrap_or(node)
    })
}
