//! The checker's findings, put into words.

use frontdoor_surface::{
    At, Builtin, Clash, Finding, Label, Name, Namespace, Problem, Reason, Span, Subject, Type,
    TypeKind,
};

use crate::prose::{self, count, quoted};
use crate::{Code, Diagnostic, Wording};

/// The diagnostic for a finding, in a language's words.
///
/// Its message stands alone on one line. Its labels show the other end of the problem, and its
/// notes say what to do next. A frontend that finds one of these problems itself, such as an
/// unbound name, can call this too, so that both read alike.
///
/// ```
/// use frontdoor_sdk::surface::{Finding, Namespace, Problem, Span};
/// # use frontdoor_sdk::surface::{Pattern, Type};
/// # struct English;
/// # impl frontdoor_sdk::Wording for English {
/// #     fn ty(&self, ty: &Type) -> String { format!("{ty:?}") }
/// #     fn pattern(&self, pattern: &Pattern) -> String { format!("{pattern:?}") }
/// # }
///
/// let (name, suggestion) = ("lenght".into(), Some("length".into()));
/// let problem = Problem::Unbound { namespace: Namespace::Value, name, suggestion };
/// let finding = Finding { span: Span::new(0, 6), problem };
/// let diagnostic = frontdoor_sdk::explain(&finding, &English);
/// assert_eq!(diagnostic.message, "unknown variable `lenght`");
/// assert_eq!(diagnostic.notes, ["did you mean `length`?"]);
/// ```
pub fn explain(finding: &Finding, wording: &dyn Wording) -> Diagnostic {
    let neutral = Explainer { span: finding.span, wording }.problem(&finding.problem);
    wording.rephrase(finding, neutral)
}

struct Explainer<'w> {
    span: Span,
    wording: &'w dyn Wording,
}

impl Explainer<'_> {
    #[warn(clippy::wildcard_enum_match_arm)]
    fn problem(&self, problem: &Problem) -> Diagnostic {
        match problem {
            Problem::Unbound { namespace, name, suggestion } => self
                .error(Code::UNBOUND, format!("unknown {}", self.named(*namespace, name)))
                .caption("not in scope here")
                .suggestion(suggestion.as_ref().map(|name| &*name.text)),
            Problem::Duplicate { namespace, name, first } => self
                .error(Code::DUPLICATE, format!("{} appears twice", self.named(*namespace, name)))
                .caption("again here")
                .label(*first, "first here")
                .note("rename or remove one of them"),
            Problem::OneSided(name) => self
                .error(
                    Code::ONE_SIDED,
                    format!("`{}` is bound on only one side of this pattern", name.text),
                )
                .note("either side may be the one that matches, so both must bind the same names"),
            Problem::DistantExit(_) => self
                .error(Code::DISTANT_EXIT, "cannot exit from inside a function or a lazy value")
                .note("this may run after its target has finished; return a value instead"),
            Problem::Mismatch { subject, expected, found, clash, reason } => {
                let mut diagnostic = self.mismatch(*subject, expected, found, *clash);
                if let Some((_, Reason::Specification)) = reason {
                    diagnostic = diagnostic.caption(format!("this provides {}", self.ty(found)));
                }
                match *reason {
                    Some((span, reason)) if span != self.span => {
                        diagnostic.label(span, because(reason, &self.ty(expected)))
                    }
                    _ => diagnostic,
                }
            }
            Problem::NotAFunction { found, takes: 0, extra } => self
                .error(
                    Code::NOT_A_FUNCTION,
                    format!("expected a function, found {}", self.ty(found)),
                )
                .caption("this is not a function")
                .label(*extra, "but it is given this argument")
                .note("is an operator or a separator missing?"),
            Problem::NotAFunction { found, takes, extra } => {
                let (found, takes) = (self.ty(found), count(*takes, "argument"));
                self.error(
                    Code::NOT_A_FUNCTION,
                    format!("too many arguments: {found} takes {takes}"),
                )
                .caption(format!("this takes {takes}"))
                .label(*extra, "this is one too many")
                .note("are parentheses or a separator missing?")
            }
            Problem::Mislabelled { found, label } => {
                let message = match label {
                    Label::None => "this argument needs a label".to_owned(),
                    Label::Named(name) | Label::Optional(name) => {
                        format!("no parameter is left with the label `{}`", name.text)
                    }
                };
                self.error(Code::NOT_A_FUNCTION, message)
                    .caption(format!("this is given to {}", self.ty(found)))
            }
            Problem::Arity { namespace, name, expected, found } => {
                let (name, takes) = (self.named(*namespace, name), count(*expected, "argument"));
                self.error(Code::ARITY, format!("{name} takes {takes}, but is given {found}"))
                    .caption(format!("expected {takes}"))
            }
            Problem::MissingFields(names) => {
                let names = Vec::from_iter(names.iter().map(|name| quoted(&name.text)));
                let noun = self.wording.noun(Namespace::Field);
                let plural = if names.len() == 1 { "" } else { "s" };
                let names = prose::list(&names, "and");
                self.error(Code::RECORD, format!("missing {noun}{plural} {names}"))
                    .note(format!("every {noun} needs a value"))
            }
            Problem::Immutable { namespace, name } => self
                .error(Code::IMMUTABLE, format!("{} is not mutable", self.named(*namespace, name)))
                .caption("it is assigned to here")
                .note("declare it as mutable, or make a new value instead"),
            Problem::CyclicAlias(name) => self
                .error(Code::INFINITE_TYPE, format!("the alias `{}` refers to itself", name.text))
                .note("only a data type can be recursive; give this one a constructor"),
            Problem::Kind { expected, found } => self
                .error(Code::KIND, "this type has the wrong kind")
                .caption(format!("expected kind `{}`, found `{}`", kind(expected), kind(found)))
                .note("check how many arguments each type is given"),
            Problem::NoInstance { wanted, is_rigid } => {
                let wanted = quoted(self.wording.ty(wanted));
                self.error(Code::NO_INSTANCE, format!("no instance for {wanted}"))
                    .caption("it is needed here")
                    .note(if *is_rigid {
                        format!("add {wanted} to the context of the signature")
                    } else {
                        "check the types here, or declare the instance".into()
                    })
            }
            Problem::Ambiguous(wanted) => self
                .error(
                    Code::AMBIGUOUS,
                    format!("ambiguous type in {}", quoted(self.wording.ty(wanted))),
                )
                .caption("nothing says which instance to use here")
                .note("add a type annotation"),
            Problem::Overlap { head, first } => self
                .error(
                    Code::DUPLICATE,
                    format!("overlapping instances for {}", quoted(self.wording.ty(head))),
                )
                .label(*first, "the other instance"),
            Problem::Incomplete { example, guarded } => {
                let example = quoted(self.wording.pattern(example));
                let mut diagnostic = self
                    .error(Code::INCOMPLETE, format!("this match does not cover {example}"))
                    .note(format!("add a case for {example}, or one that matches anything"));
                if *guarded {
                    diagnostic = diagnostic.note("a case with a guard does not count: it may fail");
                }
                Diagnostic { severity: self.wording.incomplete_match(), ..diagnostic }
            }
            Problem::Unreachable => {
                Diagnostic::warning(Code::UNREACHABLE, self.span, "this case is never reached")
                    .caption("earlier cases match all that this does")
                    .note("remove it, or move it before the case that hides it")
            }
            Problem::Rejected(message) => self.error(Code::REJECTED, message),
            Problem::Unsupported(message) => self.error(Code::UNSUPPORTED, message),
            Problem::Limit(message) => self.error(Code::LIMIT, message),
            _ => unreachable!("the lint above finds a problem that has no words"),
        }
    }

    fn mismatch(
        &self,
        subject: Subject,
        expected: &Type,
        found: &Type,
        clash: Clash,
    ) -> Diagnostic {
        let (wanted, given) = (self.ty(expected), self.ty(found));
        let (both, caption) = match subject {
            Subject::Expression => {
                (format!("expected {wanted}, found {given}"), format!("this has type {given}"))
            }
            Subject::Pattern => (
                format!("expected a pattern for {wanted}, found one for {given}"),
                format!("this matches {given}"),
            ),
        };
        let (code, title) = match clash {
            Clash::Infinite => (Code::INFINITE_TYPE, "infinite type"),
            Clash::Different | Clash::Escape => (Code::MISMATCH, "type mismatch"),
        };
        let advice = match clash {
            Clash::Infinite => Some("these are equal only if a type contains itself".to_owned()),
            Clash::Escape => {
                Some("a type variable would be used outside its definition".to_owned())
            }
            Clash::Different => self.advice(expected, found),
        };
        let diagnostic = self.error(code, format!("{title}: {both}")).caption(caption);
        Diagnostic { notes: Vec::from_iter(advice), ..diagnostic }
    }

    /// The likeliest next step, where the two types suggest one.
    fn advice(&self, expected: &Type, found: &Type) -> Option<String> {
        let is_alike = self.ty(expected) == self.ty(found);
        let (left, right) =
            self.difference(expected, found).or(is_alike.then_some((expected, found)))?;
        if self.ty(left) == self.ty(right) {
            return Some(format!("two different types are both called {}", self.ty(left)));
        }
        if self.is_number(left) && self.is_number(right) {
            return Some("numbers never change type by themselves; convert one of them".to_owned());
        }
        let mut results = std::iter::successors(Some(found), |ty| match &ty.kind {
            TypeKind::Function(_, _, result) => Some(result),
            _ => None,
        });
        if let Some(lacking @ 1..) = results.position(|ty| self.difference(expected, ty).is_none())
            && !matches!(expected.kind, TypeKind::Variable(..))
        {
            return Some(format!(
                "this is a function; give it {}",
                count(lacking, "more argument")
            ));
        }
        let is_inner = !std::ptr::eq(left, expected);
        is_inner.then(|| format!("{} is not {}", self.ty(right), self.ty(left)))
    }

    fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, self.span, message)
    }

    fn named(&self, namespace: Namespace, name: &Name) -> String {
        format!("{} `{}`", self.wording.noun(namespace), name.text)
    }

    /// The first parts of two types that cannot be made equal.
    fn difference<'t>(&self, left: &'t Type, right: &'t Type) -> Option<(&'t Type, &'t Type)> {
        use TypeKind::{Builtin, Error, Function, Named, Variable};
        let within = |left: &'t [Type], right: &'t [Type]| {
            left.iter().zip(right).find_map(|(left, right)| self.difference(left, right))
        };
        match (&left.kind, &right.kind) {
            (Variable(..) | Error, _) | (_, Variable(..) | Error) => None,
            (Builtin(a, left), Builtin(b, right)) if a == b => within(left, right),
            (Named(a, left), Named(b, right)) if (&a.module, &a.name) == (&b.module, &b.name) => {
                within(left, right)
            }
            (Function(a, from, to), Function(b, other_from, other_to)) if a == b => {
                self.difference(from, other_from).or_else(|| self.difference(to, other_to))
            }
            // A language may name a built-in type by an alias.
            (Named(..), Builtin(..)) | (Builtin(..), Named(..))
                if self.ty(left) == self.ty(right) =>
            {
                None
            }
            _ => Some((left, right)),
        }
    }

    fn is_number(&self, ty: &Type) -> bool {
        let usual = [Builtin::INT, Builtin::Float].map(|it| At(ty.span).builtin(it, []));
        matches!(ty.kind, TypeKind::Builtin(Builtin::Int(_), _))
            || usual.iter().any(|it| self.ty(it) == self.ty(ty))
    }

    fn ty(&self, ty: &Type) -> String {
        quoted(self.wording.ty(ty))
    }
}

#[warn(clippy::wildcard_enum_match_arm)]
fn because(reason: Reason, expected: &str) -> String {
    match reason {
        Reason::Function => format!("this function takes {expected}"),
        Reason::Sibling => format!("it must agree with this, which has type {expected}"),
        Reason::Annotation => format!("{expected} is expected because of this"),
        Reason::Specification => format!("this specifies {expected}"),
        Reason::Scrutinee => "this is the value being matched".to_owned(),
        Reason::Place => format!("this holds {expected}"),
        _ => unreachable!("the lint above finds a reason that has no words"),
    }
}

/// Prints a kind, which a finding gives as a type.
fn kind(ty: &Type) -> String {
    match &ty.kind {
        TypeKind::Function(_, from, to) if matches!(from.kind, TypeKind::Function(..)) => {
            format!("({}) -> {}", kind(from), kind(to))
        }
        TypeKind::Function(_, from, to) => format!("{} -> {}", kind(from), kind(to)),
        TypeKind::Variable(..) => "k".into(),
        _ => "*".into(),
    }
}
