//! Declaring items, so that each can be named before any is resolved.

use frontdoor_sdk::surface::Span;

use super::macros::TextualId;
use super::path::Origin;
use super::scope::{Binding, Meaning, Namespace, ScopeId};
use super::{Resolver, Stage};
use crate::error::unsupported;
use crate::expand::derive;
use crate::hir::{self, CrateId, DefId, DefKind, Primitive, Shape, Symbol, Visibility};
use crate::syntax::ast::{self, Item, ItemKind, MacroCall};
use crate::syntax::attribute::Attributes;
use crate::syntax::error;

/// Where something is written.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub scope: ScopeId,
    /// The innermost definition.
    pub owner: DefId,
    /// The last `macro_rules!` before it.
    pub macros: Option<TextualId>,
}

/// An item that has been declared, and is yet to be resolved.
pub(super) struct Pending {
    pub position: Position,
    pub item: Item,
    /// Those of a trait or an impl.
    pub members: Vec<Pending>,
}

#[derive(Default)]
pub(super) struct Queue {
    items: Vec<Pending>,
    /// Calls of macros that a later item may define or import.
    calls: Vec<(Position, MacroCall)>,
}

impl Resolver<'_> {
    pub(super) fn collect(&mut self, items: Vec<Item>) {
        items.into_iter().for_each(|item| self.collect_item(item));
    }

    /// Expands what had to wait, settles the imports, and gives all that has been collected.
    pub(super) fn settle(&mut self) -> Vec<Pending> {
        let position = self.position;
        while !self.queue.calls.is_empty() {
            let calls = std::mem::take(&mut self.queue.calls);
            let is_stuck = !calls.iter().any(|(position, call)| self.is_macro(*position, call));
            for (position, call) in calls {
                self.position = position;
                self.collect_call(call, is_stuck);
            }
        }
        self.position = position;
        self.settle_imports();
        std::mem::take(&mut self.queue.items)
    }

    fn collect_call(&mut self, call: MacroCall, is_last_chance: bool) {
        if is_last_chance || self.is_macro(self.position, &call) {
            let items = self.expand_items(&call);
            self.collect(items);
        } else {
            self.queue.calls.push((self.position, call));
        }
    }

    pub(super) fn collect_item(&mut self, item: Item) {
        let visibility = self.visibility(&item.visibility);
        match item.kind {
            ItemKind::Macro(call) => self.collect_call(call, false),
            ItemKind::MacroRules(_) => _ = self.define_macro(&item),
            ItemKind::Use(imports) => {
                imports.into_iter().for_each(|it| self.add_import(it, visibility))
            }
            ItemKind::ExternCrate(name) if matches!(&*name.text, "alloc" | "core" | "std") => {
                let binding = Binding {
                    meaning: Meaning::Def(CrateId::STD.root()),
                    visibility,
                    span: item.name.span,
                };
                self.define(self.position.scope, item.name.text, Namespace::Type, binding, "E0259");
            }
            ItemKind::ExternCrate(name) => {
                self.report(
                    Stage::Imports,
                    unsupported(name.span, format!("the outside crate `{}`", name.text)),
                );
            }
            ItemKind::Module(_) => self.collect_module(item, visibility),
            _ => {
                let derived = self.expanded(derive::impls(&item)).unwrap_or_default();
                let pending = self.declare(item, visibility);
                self.name_item(&pending);
                self.queue.items.push(pending);
                self.collect(derived);
            }
        }
    }

    fn collect_module(&mut self, item: Item, visibility: Visibility) {
        let (outer, def) = (self.position, self.add_item(&item, visibility));
        let binding = Binding { meaning: Meaning::Def(def), visibility, span: item.name.span };
        self.define(outer.scope, item.name.text, Namespace::Type, binding, "E0428");
        self.position = Position { scope: self.scopes.add_module(def), owner: def, ..outer };
        match item.kind {
            ItemKind::Module(Some(items)) => self.collect(items),
            _ => self.report(
                Stage::Imports,
                unsupported(item.span, "a module file declared by a macro or in a block"),
            ),
        }
        let leaks = item.attributes.get("macro_use").is_some();
        self.position =
            Position { macros: if leaks { self.position.macros } else { outer.macros }, ..outer };
    }

    /// Puts an item that has been declared in scope.
    fn name_item(&mut self, Pending { position, item, .. }: &Pending) {
        let visibility = self.def(position.owner).visibility;
        let (as_type, as_value) = match &item.kind {
            ItemKind::Impl { .. } => (None, None),
            ItemKind::Function(_) | ItemKind::Const(..) | ItemKind::Static(..) => {
                (None, Some(visibility))
            }
            // A constructor is as private as any of its fields.
            ItemKind::Struct(fields) if fields.shape != Shape::Named => {
                let narrow = |narrowest, field: &ast::Field| {
                    let visibility = self.visibility(&field.visibility);
                    self.narrower(narrowest, visibility)
                };
                (Some(visibility), Some(fields.list.iter().fold(visibility, narrow)))
            }
            _ => (Some(visibility), None),
        };
        for (namespace, visibility) in [(Namespace::Type, as_type), (Namespace::Value, as_value)] {
            let Some(visibility) = visibility else { continue };
            let binding =
                Binding { meaning: Meaning::Def(position.owner), visibility, span: item.name.span };
            self.define(position.scope, item.name.text, namespace, binding, "E0428");
        }
    }

    /// Adds the definitions of an item and of its members.
    fn declare(&mut self, mut item: Item, visibility: Visibility) -> Pending {
        let (outer, def) = (self.position, self.add_item(&item, visibility));
        self.position.owner = def;
        let (mut members, mut ids) = (Vec::new(), Vec::new());
        match &mut item.kind {
            ItemKind::Trait(_, items) | ItemKind::Impl { trait_: Some(_), items, .. } => {
                self.declare_members(std::mem::take(items), true, &mut members);
            }
            ItemKind::Impl { items, .. } => {
                self.declare_members(std::mem::take(items), false, &mut members)
            }
            ItemKind::Enum(variants) => {
                ids.extend((0..).zip(variants).map(|(index, it)| self.add_variant(index, it)))
            }
            _ => {}
        }
        ids.extend(members.iter().map(|it| it.position.owner));
        self.check_distinct(
            &ids,
            if matches!(item.kind, ItemKind::Impl { .. }) { "E0201" } else { "E0428" },
        );
        if let DefKind::Trait(all)
        | DefKind::Enum(all)
        | DefKind::Impl(hir::Impl { items: all, .. }) = &mut self.def_mut(def).kind
        {
            *all = ids;
        }
        Pending { position: std::mem::replace(&mut self.position, outer), item, members }
    }

    fn declare_members(&mut self, items: Vec<Item>, are_public: bool, members: &mut Vec<Pending>) {
        for item in items {
            match &item.kind {
                ItemKind::Macro(call) => {
                    let items = self.expand_items(call);
                    self.declare_members(items, are_public, members);
                }
                ItemKind::Function(_) | ItemKind::Const(..) | ItemKind::Type(..) => {
                    if are_public && !matches!(item.visibility, ast::Visibility::Private) {
                        self.refuse(
                            Stage::Expansion,
                            "E0449",
                            item.name.span,
                            "an item of a trait is as public as the trait, and cannot say `pub`",
                        );
                    }
                    let visibility = if are_public {
                        Visibility::Public
                    } else {
                        self.visibility(&item.visibility)
                    };
                    members.push(self.declare(item, visibility));
                }
                _ => {
                    let message =
                        "only functions, constants and types can be in a trait or an impl";
                    self.report(Stage::Expansion, error(item.name.span, message));
                }
            }
        }
    }

    fn check_distinct(&mut self, members: &[DefId], number: &str) {
        let mut seen = rustc_hash::FxHashMap::default();
        for &member in members {
            let hir::Def { ident, kind, .. } = self.def(member);
            if let Some(first) = seen
                .insert((ident.name, matches!(kind, DefKind::AssociatedType { .. })), ident.span)
            {
                self.duplicate(Stage::Imports, number, "defined more than once", *ident, first);
            }
        }
    }

    fn add_variant(&mut self, index: u32, variant: &ast::Variant) -> DefId {
        let fields = hir::Fields { shape: variant.fields.shape, list: Vec::new() };
        let def = self.add_def(
            variant.name.ident(),
            DefKind::Variant(hir::Variant { index, fields, discriminant: None }),
        );
        (self.def_mut(def).span, self.def_mut(def).attributes) =
            (variant.span, self.attributes(&variant.attributes));
        def
    }

    /// Adds as much of an item's definition as needs no name to be resolved.
    pub(super) fn add_item(&mut self, item: &Item, visibility: Visibility) -> DefId {
        let unresolved = || hir::Type { span: item.name.span, kind: hir::TypeKind::Error };
        let is_member =
            matches!(self.def(self.position.owner).kind, DefKind::Trait(_) | DefKind::Impl(_));
        let kind = match &item.kind {
            ItemKind::Module(_) => DefKind::Module,
            ItemKind::Struct(fields) => {
                DefKind::Struct(hir::Fields { shape: fields.shape, list: Vec::new() })
            }
            ItemKind::Enum(_) => DefKind::Enum(Vec::new()),
            &ItemKind::Function(ast::Function { has_self, is_const, header, .. }) => {
                DefKind::Function(hir::Function {
                    has_self,
                    is_const,
                    header,
                    inputs: Vec::new(),
                    output: unresolved(),
                })
            }
            ItemKind::Const(..) => DefKind::Const(unresolved()),
            ItemKind::Static(_, mutability, _) => {
                DefKind::Static { ty: unresolved(), mutable: *mutability == hir::Mutability::Mut }
            }
            ItemKind::Type(..) if is_member => {
                DefKind::AssociatedType { bounds: Vec::new(), sized: true, value: None }
            }
            ItemKind::Type(..) => DefKind::Alias(unresolved()),
            ItemKind::Trait(..) => DefKind::Trait(Vec::new()),
            ItemKind::Impl { .. } => DefKind::Impl(hir::Impl {
                trait_ref: None,
                self_ty: unresolved(),
                items: Vec::new(),
            }),
            ItemKind::MacroRules(_) => DefKind::Macro,
            ItemKind::Use(_) | ItemKind::ExternCrate(_) | ItemKind::Macro(_) => {
                unreachable!("it defines nothing")
            }
        };
        let own = matches!(kind, DefKind::Trait(_)).then(|| hir::GenericParam {
            ident: hir::Ident { name: Symbol::new("Self"), span: item.name.span },
            implied: true,
            kind: hir::ParamKind::Type { sized: false, default: None },
        });
        let written = item.generics.params.iter().map(|param| hir::GenericParam {
            ident: param.name.ident(),
            implied: false,
            kind: match param.kind {
                ast::ParamKind::Lifetime => hir::ParamKind::Lifetime,
                ast::ParamKind::Type(_) => hir::ParamKind::Type { sized: true, default: None },
                ast::ParamKind::Const(..) => {
                    hir::ParamKind::Const { ty: unresolved(), default: None }
                }
            },
        });
        let (id, attributes) =
            (self.add_def(item.name.ident(), kind), self.attributes(&item.attributes));
        let def = self.def_mut(id);
        (def.span, def.visibility, def.attributes) = (item.span, visibility, attributes);
        def.generics.params.extend(own.into_iter().chain(written));
        id
    }

    pub(super) fn attributes(&mut self, written: &Attributes) -> hir::Attributes {
        // The standard library has attributes of its own.
        if self.krate != CrateId::STD {
            self.expanded(written.check());
        }
        let mut attributes = hir::Attributes::default();
        for attribute in &written.list {
            let mut words = attribute.list().map(|it| it[0].unwrapped().text());
            match &*attribute.name {
                "allow" | "expect" | "warn" => attributes.words.extend(words.map(Symbol::new)),
                "automatically_derived" => attributes.derived = true,
                "inline" => attributes.inline = words.next() != Some("never"),
                "intrinsic" => attributes.intrinsic = true,
                "lang" => attributes.lang = attribute.value().as_deref().map(Symbol::new),
                "repr" if let Some(Primitive::Int(ty)) = words.find_map(Primitive::named) => {
                    attributes.repr = Some(ty)
                }
                "track_caller" => attributes.track_caller = true,
                _ if attribute.arguments.is_empty() => attributes.words.push(attribute.name),
                _ => {}
            }
        }
        attributes
    }

    pub(super) fn visibility(&mut self, written: &ast::Visibility) -> Visibility {
        let path = match written {
            ast::Visibility::Private => return Visibility::Within(self.module()),
            ast::Visibility::Public => return Visibility::Public,
            ast::Visibility::Within(path) => path,
        };
        let found = self.follow(Origin::Item(self.position), path, Namespace::Type);
        match found.and_then(|it| it.whole(path)).map(|it| it.binding.meaning) {
            Ok(Meaning::Def(module)) if self.ancestors(self.module()).any(|it| it == module) => {
                Visibility::Within(module)
            }
            _ => self.misplaced_visibility(path.span),
        }
    }

    fn misplaced_visibility(&mut self, span: Span) -> Visibility {
        self.refuse(Stage::Imports, "E0742", span, "this must be a module that the item is inside");
        Visibility::Public
    }
}
