//! Paths, as far as they can be followed without types.

use frontdoor_sdk::Code;

use super::collect::Position;
use super::lifetime::Hidden;
use super::scope::{Binding, Meaning, Namespace};
use super::unknown::Wanted;
use super::{Resolver, Stage};
use crate::error::rustc;
use crate::hir::{self, DefId, DefKind, LocalId, Primitive, Shape, TypeKind};
use crate::syntax::ast::{Name, Path, PathStart, Segment};

/// Where a path's first name is looked up.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// Among items alone, as for an import or a macro.
    Item(Position),
    /// At the point that is being resolved.
    Here,
}

/// Where following a path through modules and enums has led.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub binding: Binding,
    /// How many of its names that took. The rest start from a type or a trait.
    pub taken: usize,
    /// The first name that may not be used from here.
    pub private: Option<(usize, Binding)>,
}

/// Which name of a path has no meaning, and what it was looked for in, unless it is the first.
#[derive(Clone, Copy)]
pub(super) struct Missing {
    pub index: usize,
    pub owner: Option<DefId>,
}

/// What a path in an expression or a pattern means.
pub(super) enum Value {
    Local(LocalId),
    Path(Box<hir::Path>),
}

/// The meaning of the start of a path.
enum Start {
    Whole(Meaning, hir::GenericArgs),
    Type(hir::Type),
    Trait(hir::Type, hir::TraitRef),
}

impl Found {
    /// Requires all of the path to have been followed.
    pub(super) fn whole(self, path: &Path) -> Result<Self, Missing> {
        match self.binding.meaning {
            _ if self.taken == path.segments.len() => Ok(self),
            Meaning::Def(owner) => Err(Missing { index: self.taken, owner: Some(owner) }),
            _ => Err(Missing { index: self.taken, owner: None }),
        }
    }
}

impl Resolver<'_> {
    pub(super) fn follow(
        &mut self,
        origin: Origin,
        path: &Path,
        namespace: Namespace,
    ) -> Result<Found, Missing> {
        let position = if let Origin::Item(position) = origin { position } else { self.position };
        let (from, first) = (self.scopes[position.scope].module, path.segments[0].name);
        let namespace =
            |index| if index + 1 == path.segments.len() { namespace } else { Namespace::Type };
        let binding = match (origin, self.keyword(first, from), namespace(0)) {
            (_, Some(module), Namespace::Type) => Some(Binding::public(Meaning::Def(module))),
            (_, _, namespace) if matches!(path.start, PathStart::Global) => {
                let is_crate = |this: &Self, it: &Binding| matches!(it.meaning, Meaning::Def(def) if matches!(this.def(def).kind, DefKind::Module));
                self.universal(first.text, namespace).filter(|it| is_crate(self, it))
            }
            (Origin::Here, _, namespace) => self.lookup_here(first, namespace).map(Binding::public),
            (_, _, Namespace::Macro)
                if let Some((_, def)) =
                    self.macros.textual(position.macros).find(|it| it.0 == first.text) =>
            {
                Some(Binding {
                    visibility: self.def(def).visibility,
                    ..Binding::public(Meaning::Def(def))
                })
            }
            (_, _, namespace) => self.lookup_outward(position.scope, first.text, namespace),
        };
        let mut found = Found {
            binding: binding.ok_or(Missing { index: 0, owner: None })?,
            taken: 1,
            private: None,
        };
        for (index, Segment { name, .. }) in path.segments.iter().enumerate().skip(1) {
            let Meaning::Def(owner) = found.binding.meaning else { break };
            let is_module = matches!(self.def(owner).kind, DefKind::Module);
            let member = match self.def(owner).kind {
                DefKind::Module if name.text == "super" => {
                    self.keyword(*name, owner).map(|it| Binding::public(Meaning::Def(it)))
                }
                DefKind::Module | DefKind::Enum(_) => {
                    self.member(owner, name.text, namespace(index), from)
                }
                _ => None,
            };
            found.binding = match (member, Primitive::named(&first.text)) {
                (Some(member), _) => member,
                // After `use std::u8`, `u8::from` still starts from the type.
                (None, Some(primitive)) if is_module && index == 1 => {
                    return Ok(Found {
                        binding: Binding::public(Meaning::Primitive(primitive)),
                        ..found
                    });
                }
                (None, _) if is_module => return Err(Missing { index, owner: Some(owner) }),
                (None, _) => break,
            };
            found.taken += 1;
            if is_module
                && found.private.is_none()
                && !self.is_visible(found.binding.visibility, from)
            {
                found.private = Some((index, found.binding));
            }
        }
        Ok(found)
    }

    /// The module that a word such as `super` means in the module `from`.
    fn keyword(&self, name: Name, from: DefId) -> Option<DefId> {
        match &*name.text {
            "crate" => Some(self.krate.root()),
            "$crate" => self
                .macros
                .hygiene
                .unmark(name.context)
                .map(|(_, definition)| definition.krate.root()),
            "self" => Some(from),
            "super" => self
                .ancestors(from)
                .skip(1)
                .find(|&it| matches!(self.def(it).kind, DefKind::Module)),
            _ => None,
        }
    }

    /// Reports a path that leads through something private, or to two things.
    pub(super) fn check_found(&mut self, found: &Found, path: &Path) {
        if let Some((index, binding)) = found.private {
            let Name { text, span, .. } = path.segments[index].name;
            let message = format!("the {} `{text}` is private", self.describe(binding.meaning));
            let note = match binding.meaning {
                Meaning::Def(def) if self.def(def).ident.span != binding.span => {
                    "write `pub use` to pass on what a module imports"
                }
                Meaning::Def(def) if self.def(def).visibility != binding.visibility => {
                    "its constructor is public only if all its fields are"
                }
                _ => "write `pub` before it to use it outside its module",
            };
            let error = rustc("E0603", Code::UNBOUND, span, message);
            self.report(
                Stage::Privacy,
                error.label(binding.span, "it is declared here").note(note),
            );
        }
        // The user's first crate is the one that is compiled. Any later one is an entry.
        if let (Meaning::Def(def), 1) = (found.binding.meaning, self.krate.0)
            && self.def(def).attributes.lang.is_some_and(|name| name.starts_with("load_"))
        {
            let span = path.segments[found.taken - 1].name.span;
            self.report(Stage::Rules, crate::interactive::file_input(span));
        }
        if found.binding.meaning == Meaning::Ambiguous {
            let Name { text, span, .. } = path.segments[found.taken - 1].name;
            let error = rustc(
                "E0659",
                Code::DUPLICATE,
                span,
                format!("more than one glob imports `{text}`"),
            );
            self.report(Stage::Names, error.note("import the one that is meant by name"));
        }
    }

    /// Follows a path from here, and reports what is wrong with it.
    fn find(&mut self, path: &Path, wanted: Wanted) -> Option<Found> {
        let found = self.follow(Origin::Here, path, wanted.namespace());
        let found = found
            .map_err(|missing| self.unknown(path, missing, wanted, self.position.scope))
            .ok()?;
        self.check_found(&found, path);
        (!matches!(found.binding.meaning, Meaning::Ambiguous | Meaning::Error)).then_some(found)
    }

    /// Resolves as much of a path as names one thing, and leaves the rest of it in `path`.
    fn start(&mut self, path: &mut Path, wanted: Wanted) -> Option<Start> {
        if let PathStart::Type(..) = path.start
            && let PathStart::Type(ty, trait_) = std::mem::replace(&mut path.start, PathStart::Here)
        {
            let ty = self.ty(*ty);
            return Some(match trait_ {
                Some(trait_) => Start::Trait(ty, self.trait_ref(*trait_, &mut Vec::new())?),
                None => Start::Type(ty),
            });
        }
        let Found { binding: Binding { mut meaning, .. }, taken, .. } = self.find(path, wanted)?;
        let (name, is_whole) = (path.segments[taken - 1].name, taken == path.segments.len());
        let span = if is_whole { path.span } else { path.segments[0].name.span.to(name.span) };
        // A variant's arguments may come after the name of its enum instead.
        let written = path.segments.drain(..taken).map(|it| it.args).rfind(|it| !it.is_empty());
        let mut args = written.map(|it| self.generic_args(it, &mut Vec::new())).unwrap_or_default();
        if let Meaning::Def(def) = meaning {
            match (&self.def(def).kind, Primitive::named(&name.text)) {
                (DefKind::Module, Some(primitive)) if taken == 1 => {
                    meaning = Meaning::Primitive(primitive)
                }
                (DefKind::Function(_), _) => {}
                _ => self.supply_lifetimes(
                    def,
                    &mut args,
                    name.span,
                    if wanted == Wanted::Type { Hidden::Elided } else { Hidden::Inferred },
                ),
            }
        }
        Some(match meaning {
            _ if is_whole => Start::Whole(meaning, args),
            Meaning::Def(def)
                if matches!(self.def(def).kind, DefKind::Trait(_)) && wanted != Wanted::Type =>
            {
                Start::Trait(
                    hir::Type { span, kind: TypeKind::Infer },
                    hir::TraitRef { span, def, args },
                )
            }
            _ => Start::Type(hir::Type { span, kind: self.named_type(meaning, args, name)? }),
        })
    }

    fn named_type(
        &mut self,
        meaning: Meaning,
        args: hir::GenericArgs,
        name: Name,
    ) -> Option<TypeKind> {
        let kind = match meaning {
            Meaning::Def(def)
                if matches!(
                    self.def(def).kind,
                    DefKind::Struct(_) | DefKind::Enum(_) | DefKind::Alias(_)
                ) =>
            {
                return Some(TypeKind::Named(def, args));
            }
            Meaning::Primitive(primitive) => TypeKind::Primitive(primitive),
            Meaning::Param(param) => TypeKind::Param(param),
            Meaning::SelfType(owner) => TypeKind::SelfType(owner),
            _ => return self.misused(name, meaning, Wanted::Type),
        };
        if !args.args.is_empty() || !args.lifetimes.is_empty() {
            self.refuse(
                Stage::Rules,
                "E0109",
                name.span,
                format!("`{}` takes no generic arguments", name.text),
            );
        }
        Some(kind)
    }

    /// The type that a start and the names after it make.
    fn associated_type(&mut self, start: Start, rest: Vec<Segment>) -> Option<hir::Type> {
        let mut rest = rest.into_iter();
        let mut ty = match start {
            Start::Trait(self_ty, trait_ref) => {
                let Segment { name, args } = rest.next()?;
                let (item, span) = (
                    self.trait_item(trait_ref.def, name, Namespace::Type, "E0576")?,
                    self_ty.span.to(name.span),
                );
                let mut args = self.generic_args(args, &mut Vec::new());
                self.supply_lifetimes(item, &mut args, name.span, Hidden::Elided);
                hir::Type {
                    span,
                    kind: TypeKind::Qualified {
                        self_ty: self_ty.into(),
                        trait_ref: trait_ref.into(),
                        item,
                        args,
                    },
                }
            }
            Start::Type(ty) => ty,
            Start::Whole(..) => unreachable!("nothing follows it"),
        };
        for Segment { name, args } in rest {
            let (span, args) = (ty.span.to(name.span), self.generic_args(args, &mut Vec::new()));
            ty = hir::Type { span, kind: TypeKind::Relative(ty.into(), name.ident(), args) };
        }
        Some(ty)
    }

    pub(super) fn type_path(&mut self, mut path: Path) -> Option<TypeKind> {
        let name = path.last();
        match self.start(&mut path, Wanted::Type)? {
            Start::Whole(meaning, args) => self.named_type(meaning, args, name),
            start => self.associated_type(start, path.segments).map(|it| it.kind),
        }
    }

    /// Adds the lifetimes that are elided in `Fn(&T)` to `binder`.
    pub(super) fn trait_ref(
        &mut self,
        mut path: Path,
        binder: &mut Vec<hir::BoundLifetime>,
    ) -> Option<hir::TraitRef> {
        if let PathStart::Type(..) = path.start {
            self.refuse(
                Stage::Names,
                "E0404",
                path.span,
                "expected a trait, found an associated type",
            );
            return None;
        }
        let found = self.find(&path, Wanted::Trait)?;
        let Segment { name, args } = path.segments.pop()?;
        match found.binding.meaning {
            Meaning::Def(def)
                if matches!(self.def(def).kind, DefKind::Trait(_))
                    && found.taken > path.segments.len() =>
            {
                let mut args = self.generic_args(args, binder);
                self.supply_lifetimes(def, &mut args, name.span, Hidden::Elided);
                Some(hir::TraitRef { span: path.span, def, args })
            }
            other => self.misused(name, other, Wanted::Trait),
        }
    }

    pub(super) fn value_path(&mut self, mut path: Path, wanted: Wanted) -> Option<Value> {
        let name = path.last();
        let resolved = match self.start(&mut path, wanted)? {
            Start::Whole(Meaning::Local(local), _) if wanted == Wanted::Value => {
                return Some(Value::Local(local));
            }
            Start::Whole(Meaning::Def(def), args) if self.suits(def, wanted) => {
                hir::Path::Def(def, args)
            }
            Start::Whole(Meaning::Param(param), _) if wanted != Wanted::Struct => {
                hir::Path::Param(param)
            }
            Start::Whole(Meaning::SelfType(owner), _) => hir::Path::SelfType(owner),
            Start::Whole(other, _) => return self.misused(name, other, wanted),
            start => {
                let args = self.generic_args(path.segments.pop()?.args, &mut Vec::new());
                match start {
                    Start::Trait(self_ty, trait_ref) if path.segments.is_empty() => {
                        let item =
                            self.trait_item(trait_ref.def, name, wanted.namespace(), "E0576")?;
                        hir::Path::Qualified { self_ty, trait_ref, item, args }
                    }
                    start => hir::Path::Relative(
                        self.associated_type(start, path.segments)?,
                        name.ident(),
                        args,
                    ),
                }
            }
        };
        Some(Value::Path(resolved.into()))
    }

    /// A path that cannot be a variable.
    pub(super) fn item_path(&mut self, path: Path, wanted: Wanted) -> Option<Box<hir::Path>> {
        match self.value_path(path, wanted)? {
            Value::Path(path) => Some(path),
            Value::Local(_) => None,
        }
    }

    pub(super) fn suits(&self, def: DefId, wanted: Wanted) -> bool {
        let kind = &self.def(def).kind;
        match (wanted, kind.fields().map(|it| it.shape)) {
            (Wanted::Struct, shape) => shape.is_some() || matches!(kind, DefKind::Alias(_)),
            (Wanted::TuplePattern, shape) => shape == Some(Shape::Tuple),
            (Wanted::Constant, shape) => {
                shape == Some(Shape::Unit) || matches!(kind, DefKind::Const(_))
            }
            (_, shape) => shape != Some(Shape::Named),
        }
    }
}
