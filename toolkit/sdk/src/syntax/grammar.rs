//! A grammar's node kinds and fields, as enums.

use tree_sitter::Language;

/// Declares the node kinds and fields of a tree-sitter grammar that a frontend uses.
///
/// A variant stands for its name in snake case, unless it is given another. The enum of kinds also
/// gets `Error`, for what the parser skipped or invented, and `Other`, for everything not listed.
///
/// ```no_run
/// # use frontdoor_sdk::Source;
/// # fn generated_parser() -> frontdoor_sdk::tree_sitter::Language { unreachable!() }
/// use frontdoor_sdk::syntax::Tree;
///
/// frontdoor_sdk::grammar! {
///     language = generated_parser();
///     enum Kind { Definition, Int = "integer" }
///     enum Field { Name, Body }
/// }
///
/// let tree = Tree::<Kind>::parse(Source::new("answer.calc", "let answer = 42"));
/// let definition = tree.root().child(Kind::Definition).unwrap();
/// assert_eq!(definition.required(Field::Name).text(), "answer");
/// assert_eq!(definition.required(Field::Body).kind(), Kind::Int);
/// ```
///
/// # Panics
///
/// The first parse panics if the grammar lacks one of the names.
#[macro_export]
macro_rules! grammar {
    (
        language = $language:expr;
        $(#[$kinds_attribute:meta])*
        $kinds_visibility:vis enum $Kind:ident { $($kind:ident $(= $kind_name:literal)?),* $(,)? }
        $(#[$fields_attribute:meta])*
        $fields_visibility:vis enum $Field:ident { $($field:ident $(= $field_name:literal)?),* $(,)? }
    ) => {
        $(#[$kinds_attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $kinds_visibility enum $Kind { $($kind,)* Error, Other }

        $(#[$fields_attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $fields_visibility enum $Field { $($field,)* }

        impl $crate::syntax::Grammar for $Kind {
            type Field = $Field;
            const ERROR: Self = Self::Error;
            const OTHER: Self = Self::Other;

            fn symbols() -> &'static $crate::syntax::Symbols<Self> {
                static SYMBOLS: ::std::sync::OnceLock<$crate::syntax::Symbols<$Kind>> =
                    ::std::sync::OnceLock::new();
                SYMBOLS.get_or_init(|| $crate::syntax::Symbols::new(
                    $language.into(),
                    &[$(($Kind::$kind, [$($kind_name,)? stringify!($kind)][0]),)*],
                    &[$([$($field_name,)? stringify!($field)][0],)*],
                ))
            }

            fn field_index(field: $Field) -> usize {
                field as usize
            }
        }
    };
}

/// The node kinds of one grammar. [`grammar!`](crate::grammar) implements it.
pub trait Grammar: Copy + Eq + Send + Sync + 'static {
    /// The grammar's fields.
    type Field: Copy;

    /// The kind of what the parser skipped or invented.
    const ERROR: Self;

    /// The kind of tokens and of nodes that the frontend does not list.
    const OTHER: Self;

    /// The grammar's numbering.
    fn symbols() -> &'static Symbols<Self>;

    /// A field's position in the list given to [`Symbols::new`].
    fn field_index(field: Self::Field) -> usize;
}

/// The numbers that a grammar gives its kinds and fields, looked up once so that walking a tree
/// compares no strings.
#[doc(hidden)]
pub struct Symbols<K> {
    pub(super) language: Language,
    kinds: Vec<K>,
    names: Vec<Box<str>>,
    pub(super) fields: Vec<u16>,
}

impl<K: Grammar> Symbols<K> {
    /// Looks up the names, which may be in camel case.
    ///
    /// # Panics
    ///
    /// If the grammar lacks one.
    pub fn new(language: Language, kinds: &[(K, &str)], fields: &[&str]) -> Self {
        let mut table = vec![K::OTHER; language.node_kind_count()];
        for &(kind, name) in kinds {
            let id = language.id_for_node_kind(&snake_case(name), true);
            assert!(id != 0, "the grammar has no node named `{}`", snake_case(name));
            table[usize::from(id)] = kind;
        }
        let field_id = |name: &&str| match language.field_id_for_name(snake_case(name)) {
            Some(id) => id.get(),
            None => panic!("the grammar has no field named `{}`", snake_case(name)),
        };
        let name = |id| language.node_kind_for_id(id as u16).unwrap_or_default().into();
        let names = (0..table.len()).map(name).collect();
        Self { kinds: table, names, fields: fields.iter().map(field_id).collect(), language }
    }

    pub(super) fn kind(&self, id: u16) -> K {
        // The ids of error nodes lie beyond the grammar's own.
        self.kinds.get(usize::from(id)).copied().unwrap_or(K::ERROR)
    }

    pub(super) fn name(&self, id: u16) -> &str {
        self.names.get(usize::from(id)).map_or("ERROR", |name| name)
    }

    pub(super) fn field(&self, field: K::Field) -> u16 {
        self.fields[K::field_index(field)]
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
