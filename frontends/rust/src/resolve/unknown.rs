//! What to say about a name that means nothing, or the wrong kind of thing.

use frontdoor_sdk::{Code, Diagnostic, suggest};

use super::path::{Missing, Origin};
use super::scope::{Meaning, Namespace, ScopeId};
use super::{Resolver, Stage};
use crate::error::{rustc, unsupported};
use crate::hir::{CrateId, DefId, DefKind, Primitive, Shape, Symbol};
use crate::library;
use crate::syntax::ast::{Name, Path};

/// What a path must name where it is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Value,
    Type,
    Trait,
    /// What comes before braces.
    Struct,
    TuplePattern,
    /// A path that is all of a pattern.
    Constant,
    Macro,
    Import,
}

/// Hints take time in proportion to the crate, so they stop after this many errors.
const MAX_HINTS: usize = 100;

impl Wanted {
    pub(super) fn namespace(self) -> Namespace {
        match self {
            Self::Value | Self::TuplePattern | Self::Constant => Namespace::Value,
            Self::Type | Self::Trait | Self::Struct | Self::Import => Namespace::Type,
            Self::Macro => Namespace::Macro,
        }
    }

    /// What it is called, and rustc's codes for finding nothing and for finding something else.
    fn wording(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Value => ("value", "E0425", "E0423"),
            Self::Type => ("type", "E0425", "E0573"),
            Self::Trait => ("trait", "E0405", "E0404"),
            Self::Struct => ("struct or variant", "E0422", "E0574"),
            Self::TuplePattern => ("tuple struct or variant", "E0531", "E0532"),
            Self::Constant => ("constant or unit variant", "E0531", "E0532"),
            Self::Macro => ("macro", "E0433", "E0433"),
            Self::Import => ("name", "E0432", "E0432"),
        }
    }
}

impl Resolver<'_> {
    pub(super) fn describe(&self, meaning: Meaning) -> &'static str {
        let def = match meaning {
            Meaning::Def(def) => self.def(def),
            Meaning::Local(_) => return "variable",
            Meaning::Param(_) => return "generic parameter",
            Meaning::Primitive(_) | Meaning::SelfType(_) => return "type",
            Meaning::Ambiguous | Meaning::Error => return "name",
        };
        match &def.kind {
            DefKind::Module => "module",
            DefKind::Struct(_) => "struct",
            DefKind::Enum(_) => "enum",
            DefKind::Variant(variant) => match variant.fields.shape {
                Shape::Unit => "unit variant",
                Shape::Tuple => "tuple variant",
                Shape::Named => "struct variant",
            },
            DefKind::Function(_) => "function",
            DefKind::Const(_) | DefKind::AnonymousConst => "constant",
            DefKind::Static { .. } => "static",
            DefKind::Alias(_) | DefKind::AssociatedType { .. } | DefKind::Opaque(_) => "type",
            DefKind::Trait(_) => "trait",
            DefKind::Impl(_) => "impl",
            DefKind::Macro => "macro",
        }
    }

    /// Reports a name that means the wrong kind of thing.
    pub(super) fn misused<T>(
        &mut self,
        Name { text, span, .. }: Name,
        meaning: Meaning,
        wanted: Wanted,
    ) -> Option<T> {
        let ((noun, _, number), found) = (wanted.wording(), self.describe(meaning));
        let (stage, number, note) = match (wanted, found) {
            (Wanted::Type, "trait") => {
                (Stage::Rules, "E0782", Some(format!("write `dyn {text}` or `impl {text}`")))
            }
            (Wanted::Value | Wanted::Constant, "struct variant") => {
                (Stage::Rules, "E0533", Some(format!("write `{text} {{ .. }}` with its fields")))
            }
            (Wanted::TuplePattern, "struct variant") => {
                (Stage::Rules, "E0769", Some(format!("write `{text} {{ .. }}`")))
            }
            (Wanted::Constant, "tuple variant") => {
                (Stage::Names, number, Some(format!("write `{text}(..)`")))
            }
            (Wanted::Constant, "variable") => {
                (Stage::Rules, "E0080", Some("compare with it in a guard".into()))
            }
            (Wanted::Value, "struct") => (
                Stage::Names,
                number,
                Some("a struct with named or private fields is not a function".into()),
            ),
            (Wanted::Value, "macro") => {
                (Stage::Names, number, Some(format!("write `{text}!` to call it")))
            }
            _ => (Stage::Names, number, None),
        };
        let mut error = rustc(
            number,
            Code::UNBOUND,
            span,
            format!("expected a {noun}, found the {found} `{text}`"),
        );
        error.notes.extend(note);
        self.report(stage, error);
        None
    }

    /// The item of a trait. `number` is rustc's code for there being none.
    pub(super) fn trait_item(
        &mut self,
        trait_: DefId,
        name: Name,
        namespace: Namespace,
        number: &str,
    ) -> Option<DefId> {
        let def = self.def(trait_);
        let items = def.kind.members().iter().map(|&it| (it, self.def(it)));
        let items = items.filter(|(_, it)| {
            matches!(it.kind, DefKind::AssociatedType { .. }) == (namespace == Namespace::Type)
        });
        if let Some((item, _)) = items.clone().find(|(_, it)| it.ident.name == name.text) {
            return Some(item);
        }
        let (owner, Name { text, span, .. }) = (def.ident.name, name);
        let error = if self.is_lacking(trait_) && library::lacks_member(&owner, &text) {
            unsupported(span, format!("`{owner}::{text}`"))
        } else {
            rustc(
                number,
                Code::UNBOUND,
                span,
                format!("`{text}` is not an item of the trait `{owner}`"),
            )
            .suggestion(suggest(&text, items.map(|(_, it)| it.ident.name.as_str())))
        };
        self.report(Stage::Names, error);
        None
    }

    /// Whether something is from the standard library, which may lack what rustc's has.
    fn is_lacking(&self, def: DefId) -> bool {
        def.krate == CrateId::STD && self.krate != CrateId::STD
    }

    pub(super) fn unknown(
        &mut self,
        path: &Path,
        Missing { index, owner }: Missing,
        wanted: Wanted,
        scope: ScopeId,
    ) {
        let (name, is_last) = (path.segments[index].name, index + 1 == path.segments.len());
        let namespace = if is_last { wanted.namespace() } else { Namespace::Type };
        let (text, span) = (name.text, name.span);
        let stage = match wanted {
            Wanted::Macro => Stage::Expansion,
            Wanted::Import => Stage::Imports,
            _ => Stage::Names,
        };
        let special = match owner {
            Some(owner) if self.is_lacking(owner) => self.lacked(&self.def(owner).ident.name, name),
            Some(_) => None,
            None if wanted == Wanted::Import => self.outside_crate(name, scope),
            None => self.out_of_reach(name, namespace),
        };
        if let Some(error) = special {
            return self.report(stage, error);
        }
        if is_last
            && !matches!(wanted, Wanted::Import | Wanted::Macro)
            && let Some(other) = self.in_other_namespace(path, namespace)
        {
            self.misused::<()>(name, other, wanted);
            return;
        }
        let (noun, number, _) = wanted.wording();
        let (noun, number) = if is_last {
            (noun, number)
        } else {
            ("module or type", if wanted == Wanted::Import { number } else { "E0433" })
        };
        let place = match index.checked_sub(1) {
            Some(before) => format!("`{}`", path.segments[before].name.text),
            None => "this scope".to_owned(),
        };
        let message = format!("cannot find the {noun} `{text}` in {place}");
        let mut error = match wanted {
            Wanted::Macro => Diagnostic::error(Code::UNBOUND, span, message),
            _ => rustc(number, Code::UNBOUND, span, message),
        };
        let namespace = Some(namespace).filter(|_| !(is_last && wanted == Wanted::Import));
        if self.errors.len() > MAX_HINTS {
            return self.report(stage, error);
        }
        let candidates = self.candidates(owner, scope, namespace);
        match self.hint(name, namespace).filter(|_| owner.is_none()) {
            Some(hint) => error = error.note(hint),
            None => {
                error = error.suggestion(suggest(
                    &text,
                    candidates.iter().map(|it| it.as_str()).filter(|it| *it != &*text),
                ))
            }
        }
        self.report(stage, error);
    }

    /// The refusal of a name that rustc's standard library has in a module.
    fn lacked(&self, module: &str, Name { text, span, .. }: Name) -> Option<Diagnostic> {
        library::lacks(module, &text).then(|| unsupported(span, format!("`{module}::{text}`")))
    }

    /// An import that starts with nothing like a name of this crate is taken to be from another.
    fn outside_crate(
        &mut self,
        Name { text, span, .. }: Name,
        scope: ScopeId,
    ) -> Option<Diagnostic> {
        let mut known = self.candidates(None, scope, Some(Namespace::Type));
        known.extend(
            self.defs
                .iter()
                .filter(|it| matches!(it.kind, DefKind::Module))
                .skip(1)
                .map(|it| it.ident.name),
        );
        let is_near = known.contains(&text)
            || suggest(
                &text,
                known.iter().filter(|it| Primitive::named(it).is_none()).map(|it| it.as_str()),
            )
            .is_some();
        let is_outside = !is_near && text.starts_with(char::is_lowercase) && text != "super";
        is_outside.then(|| unsupported(span, format!("the outside crate `{text}`")))
    }

    /// The error for a name that would mean something elsewhere.
    fn out_of_reach(&self, name: Name, namespace: Namespace) -> Option<Diagnostic> {
        let Name { text, span, .. } = name;
        let error = |number, message: String, note: &str| {
            Some(rustc(number, Code::UNBOUND, span, message).note(note))
        };
        let is_outer =
            |it: &super::lexical::BodyBuilder| it.variables.names().any(|it| it.text == text);
        if self.is_outer_generic(text, namespace) {
            let message = format!("`{text}` belongs to an outer item");
            return error("E0401", message, "an inner item needs generic parameters of its own");
        }
        match (namespace, &*text) {
            (Namespace::Value, _) if self.outer_bodies.iter().any(is_outer) => {
                match self.def(self.position.owner).kind {
                    DefKind::Function(_) => error(
                        "E0434",
                        format!("a function cannot use the outer variable `{text}`"),
                        "use a closure, or pass it as an argument",
                    ),
                    _ => error(
                        "E0435",
                        format!("a constant cannot use the variable `{text}`"),
                        "declare it with `const` instead of `let`",
                    ),
                }
            }
            (Namespace::Value, "self") => error(
                "E0424",
                "there is no `self` here".into(),
                "a method takes `self` or `&self` as its first parameter",
            ),
            (_, "Self") => error(
                "E0411",
                "there is no `Self` here".into(),
                "it has a meaning in an impl, a trait or a type's definition",
            ),
            (Namespace::Macro, _) => library::lacks("std", &format!("{text}!"))
                .then(|| unsupported(span, format!("`{text}!`"))),
            _ => library::lacks("prelude", &text).then(|| unsupported(span, format!("`{text}`"))),
        }
    }

    fn in_other_namespace(&mut self, path: &Path, namespace: Namespace) -> Option<Meaning> {
        let others = [Namespace::Type, Namespace::Value].into_iter().filter(|&it| it != namespace);
        let macros = (Origin::Item(self.position), Namespace::Macro);
        let mut searches = others.map(|it| (Origin::Here, it)).chain([macros]);
        searches.find_map(|(origin, namespace)| {
            Some(self.follow(origin, path, namespace).ok()?.binding.meaning)
        })
    }

    /// The names that would have had a meaning, in one namespace or in any.
    fn candidates(
        &mut self,
        owner: Option<DefId>,
        scope: ScopeId,
        namespace: Option<Namespace>,
    ) -> Vec<Symbol> {
        let (mut names, mut keys) = (Vec::new(), Vec::new());
        if owner.is_none() {
            for scope in
                Vec::from_iter(std::iter::successors(Some(scope), |&it| self.scopes[it].outer))
            {
                keys.extend(self.bindings(scope).into_iter().map(|it| it.0));
            }
            let params = self
                .generic_owners()
                .flat_map(|it| &self.def(it).generics.params)
                .map(|it| it.ident.name);
            match namespace {
                Some(Namespace::Value) => {
                    names.extend(self.body.variables.names().map(|it| it.text))
                }
                Some(Namespace::Macro) => {
                    names.extend(self.macros.textual(self.position.macros).map(|it| it.0))
                }
                _ => names.extend(params.chain(
                    Primitive::ALL.map(|it| it.0).into_iter().chain(["std"]).map(Symbol::new),
                )),
            }
        }
        let universal = if namespace == Some(Namespace::Macro) {
            Some(CrateId::STD.root())
        } else {
            self.prelude()
        };
        if let Some(owner) = owner.or(universal) {
            keys.extend(self.member_names(owner));
        }
        names.extend(
            keys.into_iter().filter(|key| namespace.is_none_or(|it| it == key.1)).map(|key| key.0),
        );
        names
    }

    /// Where else there is something of just this name.
    fn hint(&self, Name { text, .. }: Name, namespace: Option<Namespace>) -> Option<String> {
        if namespace == Some(Namespace::Value)
            && self.body.variables.names().any(|it| it.text == text)
        {
            return Some("a macro and its caller do not see each other's variables; pass the name as an argument".into());
        }
        if namespace == Some(Namespace::Value)
            && let Some(local) = self.body.locals.iter().rfind(|it| it.ident.name == text)
        {
            return Some(format!(
                "the variable `{}` lasts only to the end of its block or arm",
                local.ident.name
            ));
        }
        let is_nameable =
            |id: &DefId| matches!(self.def(*id).kind, DefKind::Module | DefKind::Enum(_));
        let mut defs =
            (0..self.defs.len() as u32).map(|index| DefId { krate: self.krate, index }).skip(1);
        let own = defs.find(|&it| {
            self.def(it).ident.name == text && self.ancestors(it).skip(1).all(|it| is_nameable(&it))
        });
        let path = match own {
            Some(def) if matches!(self.def(def).kind, DefKind::Macro) => {
                return Some("a macro can be called only after its definition".into());
            }
            Some(def) => {
                let mut names =
                    Vec::from_iter(self.ancestors(def).map(|it| self.def(it).ident.name.as_str()));
                *names.last_mut()? = "crate";
                names.reverse();
                names.join("::")
            }
            None if namespace == Some(Namespace::Type) => library::path_of(&text)?,
            None => return None,
        };
        Some(format!("import it with `use {path};`"))
    }
}
