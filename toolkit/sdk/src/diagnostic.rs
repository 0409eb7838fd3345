//! A message for the user, before it is rendered.

use frontdoor_surface::Span;

/// An error or a warning.
///
/// ```
/// use frontdoor_sdk::{Code, Diagnostic, Severity, surface::Span};
///
/// let error = Diagnostic::error(Code::SYNTAX, Span::new(20, 25), "`until` cannot close this loop")
///     .caption("expected `end`")
///     .label(Span::new(0, 5), "the loop starts here")
///     .suggestion(Some("end"));
/// assert_eq!(error.severity, Severity::Error);
/// assert_eq!(error.notes, ["did you mean `end`?"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether it stops the program from running.
    pub severity: Severity,
    /// The page that explains it.
    pub code: Code,
    /// A short title that makes sense on a line of its own.
    pub message: String,
    /// The construct at fault.
    pub span: Span,
    /// The words under that construct, if any.
    pub caption: String,
    /// Other places that bear on it.
    pub labels: Vec<(Span, String)>,
    /// Plain prose and next steps.
    pub notes: Vec<String>,
}

impl Diagnostic {
    /// An error.
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            span,
            caption: String::new(),
            labels: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// A warning.
    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    /// Offers a name that may have been meant, such as one from [`suggest`](crate::suggest).
    pub fn suggestion(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.note(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Sets the words under the construct at fault.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Points at another place.
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push((span, message.into()));
        self
    }

    /// Adds a note.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

/// Whether a diagnostic stops the program from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// The broad class of a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The text is not a program.
    Syntax,
    /// A name is missing or bound wrongly.
    Scope,
    /// A value is used as what it is not.
    Type,
    /// A match has a gap or a useless arm.
    Coverage,
    /// A move or a borrow is illegal.
    Ownership,
    /// The construct is legal in the source language, but not handled.
    Unsupported,
    /// The input is too large.
    Limit,
    /// A directive failed as it ran.
    Evaluation,
}

impl Kind {
    /// What JSON diagnostics call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Scope => "scope",
            Self::Type => "type",
            Self::Coverage => "coverage",
            Self::Ownership => "ownership",
            Self::Unsupported => "unsupported",
            Self::Limit => "limit",
            Self::Evaluation => "evaluation",
        }
    }
}

/// What `explain` knows a diagnostic by.
///
/// ```
/// use frontdoor_sdk::{Code, Kind};
///
/// assert_eq!(Code::SYNTAX.kind, Kind::Syntax);
/// assert!(Code::ALL.iter().all(|code| !code.page().is_empty()));
/// assert_eq!(Code { id: "X0001", kind: Kind::Type }.page(), "");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    /// A letter and four digits.
    pub id: &'static str,
    /// Its class.
    pub kind: Kind,
}

macro_rules! codes {
    ($($name:ident $id:literal $kind:ident $doc:literal;)*) => {
        impl Code {
            $(#[doc = $doc] pub const $name: Self = Self { id: $id, kind: Kind::$kind };)*

            /// Every code that the toolkit defines.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// Its page, in Markdown. It is empty for a code that the toolkit does not define.
            pub fn page(self) -> &'static str {
                match self.id {
                    $($id => include_str!(concat!("../errors/", $id, ".md")),)*
                    _ => "",
                }
            }
        }
    };
}

codes! {
    SYNTAX "P0001" Syntax "The text does not follow the grammar.";
    LITERAL "P0002" Syntax "A literal is malformed or out of range.";
    UNBOUND "S0001" Scope "A name is not in scope.";
    DUPLICATE "S0002" Scope "A name is bound twice.";
    ONE_SIDED "S0003" Scope "The sides of an or-pattern bind different names.";
    DISTANT_EXIT "S0004" Scope "An exit would leave a function.";
    IMPORT_CYCLE "S0005" Scope "Modules import each other.";
    FILE_INPUT "S0006" Scope "Compiled code would read a file.";
    MISMATCH "T0001" Type "Two types that must be equal are not.";
    INFINITE_TYPE "T0002" Type "A type would have to contain itself.";
    NOT_A_FUNCTION "T0003" Type "Something is given too many arguments.";
    ARITY "T0004" Type "A constructor or type has the wrong number of arguments.";
    RECORD "T0005" Type "A record has the wrong fields.";
    IMMUTABLE "T0006" Type "Something immutable is assigned to.";
    REJECTED "T0007" Type "A rule of the language's own is broken.";
    KIND "T0008" Type "A type has the wrong kind.";
    NO_INSTANCE "T0009" Type "A class has no instance for a type.";
    AMBIGUOUS "T0010" Type "Nothing determines which instance is meant.";
    INCOMPLETE "C0001" Coverage "Some value matches no arm.";
    UNREACHABLE "C0002" Coverage "An arm can never be taken.";
    MOVED "O0001" Ownership "A value is used after it has been moved.";
    UNASSIGNED "O0002" Ownership "A variable is used before it has a value.";
    IMMOVABLE "O0003" Ownership "A value is moved out of a place that cannot be left empty.";
    READ_ONLY "O0004" Ownership "Something is changed without the right to change it.";
    BORROWED "O0005" Ownership "A place is used in a way that a borrow of it forbids.";
    DANGLING "O0006" Ownership "A reference would outlive what it refers to.";
    LIFETIME "O0007" Ownership "A signature does not promise that a reference lasts long enough.";
    UNSUPPORTED "U0001" Unsupported "A legal construct is not handled.";
    LIMIT "L0001" Limit "Something is too large.";
    EVALUATION "R0001" Evaluation "A directive failed as it ran.";
}
