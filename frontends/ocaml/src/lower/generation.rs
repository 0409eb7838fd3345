//! New types. Each is an item of the file, wherever it is written, and takes the rigid variables in
//! scope there as its first parameters.

use frontdoor_sdk::surface::{self, Alias, At, DataType, ItemKind, Name, Type};

use super::Lowerer;
use crate::env::Global;
use crate::library::{self, STDLIB};
use crate::module::{Declaration, Module, Signature};
use crate::substitution::Substitution;
use crate::types::{self, NOWHERE};
use crate::wording::{CAPTURED, INDEXED};

impl Lowerer<'_> {
    /// Names a new abstract type of the current structure. It is not yet an item.
    pub(super) fn new_type(&mut self, text: &str, parameters: Vec<Name>) -> Declaration {
        if let Some(enclosure) = &mut self.enclosure {
            let marker = enclosure.marker.get_or_insert_with(|| self.names.fresh("local"));
            if !self.rigid.contains(marker) {
                self.rigid.push(marker.clone());
            }
        }
        let module = match library::unqualify(&self.source.module) {
            module if module != STDLIB && module.starts_with(char::is_uppercase) => {
                format!("{module}.")
            }
            _ => String::new(),
        };
        let path = format!("{}{text}", self.prefix);
        let hidden = CAPTURED.repeat(self.rigid.len());
        Declaration {
            global: self.declare(NOWHERE, &format!("{hidden}{module}{path}")).1,
            path: path.into(),
            captured: self.rigid.clone(),
            parameters,
            constructors: Vec::new(),
            is_abstract: true,
            meaning: None,
            indexed: None,
        }
    }

    /// Makes a type an item, and part of the signature or functor that is being lowered.
    pub(super) fn emit_type(&mut self, at: At, declaration: Declaration) {
        self.type_item(at, &declaration);
        self.declared.push(declaration);
    }

    /// Makes an item of a name for another type.
    pub(super) fn emit_alias(&mut self, at: At, alias: &Declaration, ty: Type) {
        let parameters = alias.variables().into_iter().map(|it| at.ident(it)).collect();
        let name = at.ident(alias.global.name.clone());
        self.items.push(at.item(ItemKind::Alias(Alias { name, parameters, ty })));
    }

    pub(super) fn type_item(&mut self, at: At, declaration: &Declaration) {
        self.items.push(at.item(ItemKind::Data(DataType {
            name: at.ident(declaration.global.name.clone()),
            parameters: declaration.variables().into_iter().map(|it| at.ident(it)).collect(),
            constructors: declaration.constructors.clone(),
            transparent: false,
        })));
    }

    /// A module under a name, which gives it an identity if it has none.
    pub(super) fn identified(&mut self, at: At, text: &str, mut module: Module) -> Module {
        if module.identity.is_none() {
            let declaration = self.new_type(text, Vec::new());
            module.identity = Some(declaration.ty());
            self.emit_type(at, declaration);
        }
        module
    }

    /// The module that `lower` gives, with the types that it declares left open.
    pub(super) fn generalised(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Option<Module>,
    ) -> Option<Signature> {
        let (first, applications) = (self.declared.len(), self.applications.len());
        let module = lower(self);
        self.applications.truncate(applications);
        let mut bound = self.declared.split_off(first);
        for Declaration { path, .. } in &mut bound {
            *path = path.strip_prefix(&self.prefix).unwrap_or(path).into();
        }
        Some(Signature { bound, module: module? })
    }

    /// A module of a signature, with new types of its own.
    pub(super) fn instance(&mut self, at: At, signature: &Signature) -> Module {
        let mut substitution = Substitution::default();
        self.generate(at, &signature.bound, |_| None, &mut substitution);
        substitution.module(&signature.module)
    }

    /// Adds to a substitution a new type for each of `bound`, unless one `exists` for it.
    pub(super) fn generate(
        &mut self,
        at: At,
        bound: &[Declaration],
        exists: impl Fn(&Declaration) -> Option<Type>,
        substitution: &mut Substitution,
    ) {
        let mut copies = Vec::new();
        for old in bound.iter().filter(|old| old.meaning.is_none()) {
            if let Some(ty) = exists(old) {
                let alias = self.new_alias(at, old, ty.clone());
                substitution.replace_by_alias(old, ty, alias.as_ref().map(Declaration::ty));
                self.declared.extend(alias);
            } else {
                let new = self.new_type(&old.path, old.parameters.clone());
                substitution.replace(old, new.ty(), true);
                copies.push((old, Declaration { is_abstract: old.is_abstract, ..new }));
            }
        }
        for old in bound {
            let Some(mut meaning) = old.meaning.clone() else { continue };
            substitution.ty(&mut meaning);
            let alias = self.new_alias(at, old, meaning);
            substitution.rename(old, alias.as_ref().map(Declaration::ty));
            self.declared.extend(alias);
        }
        for (old, mut new) in copies {
            for constructor in &old.constructors {
                let copy = self.copy_constructor(at, substitution.declared(constructor));
                let [from, to] = [(old, constructor), (&new, &copy)].map(|(owner, it)| Global {
                    module: owner.global.module.clone(),
                    name: it.name.name.clone(),
                });
                substitution.replace_constructor(from, to);
                new.constructors.push(copy);
            }
            self.emit_type(at, new);
        }
    }

    /// An alias in the place of a declaration, where a message could use its name.
    pub(super) fn new_alias(
        &mut self,
        at: At,
        old: &Declaration,
        meaning: Type,
    ) -> Option<Declaration> {
        let is_local = self.enclosure.is_some() || self.block.is_some();
        if is_local || self.is_hidden || types::variable(&meaning).is_some() {
            return None;
        }
        let (alias, mut written) =
            (self.new_type(&old.path, old.parameters.clone()), meaning.clone());
        self.spell(at, &mut written);
        self.emit_alias(at, &alias, written);
        Some(Declaration { is_abstract: false, meaning: Some(meaning), ..alias })
    }

    /// A constructor like one that has been kept, under a new name of the same spelling.
    pub(super) fn copy_constructor(
        &mut self,
        at: At,
        mut constructor: surface::Constructor,
    ) -> surface::Constructor {
        constructor.name = self.declare(at, &constructor.name.name.text).0;
        types::types_of(&mut constructor).for_each(|ty| self.spell(at, ty));
        constructor
    }

    /// Gives the abstract types of a functor's result their indexed forms.
    pub(super) fn index_types(&mut self, at: At, result: &mut Signature) {
        for declaration in result.bound.iter_mut().filter(|it| it.is_abstract) {
            let hidden = CAPTURED.repeat(declaration.captured.len());
            let global = self.declare(at, &format!("{INDEXED}{hidden}{}", declaration.path)).1;
            let mut indexed = Declaration { global: global.clone(), ..declaration.clone() };
            indexed.captured.insert(0, self.names.fresh("application"));
            let constructors = indexed.constructors.into_iter();
            indexed.constructors = constructors.map(|it| self.copy_constructor(at, it)).collect();
            self.type_item(at, &indexed);
            declaration.indexed = Some(global);
        }
    }
}
