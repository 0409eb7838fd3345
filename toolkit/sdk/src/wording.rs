//! How a language speaks to its users.

use frontdoor_surface::{Finding, Name, Namespace, Pattern, Type};

use crate::{Diagnostic, Severity};

/// A language's words for what the shared checker finds.
///
/// ```
/// use frontdoor_sdk::surface::{Finding, Namespace, Pattern, Problem, Span, Type};
/// use frontdoor_sdk::{Wording, explain};
///
/// struct Stack;
///
/// impl Wording for Stack {
/// #   fn ty(&self, ty: &Type) -> String { format!("{ty:?}") }
/// #   fn pattern(&self, pattern: &Pattern) -> String { format!("{pattern:?}") }
///     fn noun(&self, namespace: Namespace) -> &str {
///         if namespace == Namespace::Value { "word" } else { "name" }
///     }
/// }
///
/// let (namespace, name) = (Namespace::Value, "rot".into());
/// let problem = Problem::Unbound { namespace, name, suggestion: None };
/// let finding = Finding { span: Span::new(0, 3), problem };
/// assert_eq!(explain(&finding, &Stack).message, "unknown word `rot`");
/// ```
pub trait Wording: Send + Sync {
    /// Prints a type.
    fn ty(&self, ty: &Type) -> String;

    /// Prints a pattern, such as the example of what a match misses.
    fn pattern(&self, pattern: &Pattern) -> String;

    /// Prints a definition's type, for `dump --stage types`. `None` leaves out a generated one.
    fn signature(&self, name: &Name, ty: &Type) -> Option<String> {
        Some(format!("{} : {}", name.text, self.ty(ty)))
    }

    /// What the language calls the things in a namespace.
    fn noun(&self, namespace: Namespace) -> &str {
        match namespace {
            Namespace::Value => "variable",
            Namespace::Constructor => "constructor",
            Namespace::Field => "field",
            Namespace::Type => "type",
            Namespace::TypeVariable => "type variable",
            Namespace::Label => "label",
            Namespace::Module => "module",
        }
    }

    /// Whether a match that misses some value is an error.
    fn incomplete_match(&self) -> Severity {
        Severity::Warning
    }

    /// The last word on any finding: receives the toolkit's own diagnostic for it, to add to,
    /// rewrite or return as it is.
    fn rephrase(&self, _finding: &Finding, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic
    }
}
