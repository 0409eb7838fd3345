//! What an editor is told about a file.

use frontdoor_surface::Span;

/// A grammar, and the tree-sitter query that colours it.
///
/// ```no_run
/// # fn generated_parser() -> frontdoor_sdk::tree_sitter::Language { unreachable!() }
/// let query = Some("(integer) @number \"let\" @keyword");
/// let highlights = frontdoor_sdk::Highlights { grammar: generated_parser(), query };
/// ```
#[derive(Clone, Debug)]
pub struct Highlights<'a> {
    /// The grammar.
    pub grammar: tree_sitter::Language,
    /// Without one, the names of the grammar's nodes say which are keywords, comments and literals.
    pub query: Option<&'a str>,
}

/// What a module's names mean. The toolkit reads this from Core, unless the frontend
/// [gives it](crate::Parsed::survey).
///
/// ```
/// use frontdoor_sdk::{Facts, Mention, Source, Symbol, SymbolKind};
///
/// let source = Source::new("circle.calc", "let pi = 3; pi");
/// let (name, signature) = (source.span(4..6), "pi: number".to_owned());
/// let pi = Symbol {
///     name: "pi".into(),
///     kind: SymbolKind::Constant,
///     span: name,
///     extent: source.span(0..11),
///     scope: Some(source.span(11..14)),
///     signature: signature.clone(),
/// };
/// let used = Mention { span: source.span(12..14), definition: Some(name), signature };
/// let facts = Facts { symbols: vec![pi], mentions: vec![used] };
/// ```
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// What it defines, and what it can name from elsewhere.
    pub symbols: Vec<Symbol>,
    /// Its uses of names. Of several in one place, the first counts.
    pub mentions: Vec<Mention>,
}

/// Something that has a name.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Its name, with any qualifiers that it needs within its scope.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// Its name where it is defined, which is its identity.
    pub span: Span,
    /// Its whole definition. An outline nests symbols by these.
    pub extent: Span,
    /// Where completion offers it, if anywhere.
    pub scope: Option<Span>,
    /// Its declaration, in the language's syntax.
    pub signature: String,
}

/// The sorts of [`Symbol`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A module.
    Module,
    /// A type or an alias.
    Type,
    /// A class, trait or interface.
    Class,
    /// A constructor or variant.
    Constructor,
    /// A field.
    Field,
    /// A function.
    Function,
    /// A function that belongs to a type or a class.
    Method,
    /// Any other value at the top of a module.
    Constant,
    /// A local variable, which an outline leaves out.
    Local,
}

/// A name where it is used, or another token that has a type.
#[derive(Clone, Debug)]
pub struct Mention {
    /// The token, without its qualifiers.
    pub span: Span,
    /// The name of its definition.
    pub definition: Option<Span>,
    /// What hovering over it shows, in the language's syntax.
    pub signature: String,
}
