//! Where a structure's items go: to the file, or to the block that the structure is in. Either way,
//! those of a functor's body become functions of its frame.

use std::mem;

use frontdoor_sdk::surface::{
    self, At, Definition, Expr, ExprKind, Ident, ItemKind, Name, Primitive, Replacement, Statement,
    Type, TypeKind,
};
use rustc_hash::FxHashMap;

use super::external::cast;
use super::{GENERATED, Lowerer};
use crate::env::{Global, Value};
use crate::module::{Access, Indirect, Variable};
use crate::types;

/// A functor's body, while it is being lowered.
pub(super) struct Frame {
    /// Its name is also the variable that holds the frame.
    pub(super) id: Global,
    /// Whether it is directly inside another functor, whose frame is then in its first slot.
    pub(super) is_nested: bool,
    /// Whether equal arguments give it equal types, so that its body may not make fresh ones.
    pub(super) is_applicative: bool,
    pub(super) size: usize,
    /// The slot of each definition that is not a function.
    slots: FxHashMap<Name, usize>,
    /// What fills those.
    pub(super) steps: Vec<Statement>,
}

impl Frame {
    pub(super) fn new(id: Global, is_nested: bool, size: usize) -> Self {
        let (slots, steps) = Default::default();
        Self { id, is_nested, is_applicative: false, size, slots, steps }
    }
}

/// The block that takes the items of a module inside an expression.
pub(super) struct Block {
    statements: Vec<Statement>,
    /// How many frames are outside it. Their variables are in scope, like any others.
    frames: usize,
}

/// What has to be declared around an expression, because of the modules and exceptions in it.
#[derive(Default)]
pub(super) struct Enclosure {
    /// The rigid variable that its own types mention, which keeps them from escaping.
    pub(super) marker: Option<Name>,
    pub(super) exceptions: Vec<(surface::Constructor, Expr)>,
}

impl Lowerer<'_> {
    /// Runs `lower` for a module inside an expression, and gives its items as statements.
    pub(super) fn local<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let outer = self.block.replace(Block { statements: Vec::new(), frames: self.frames.len() });
        let prefix = mem::take(&mut self.prefix);
        let result = lower(self);
        self.prefix = prefix;
        let block = mem::replace(&mut self.block, outer).expect("it was set above");
        (block.statements, result)
    }

    /// An expression, inside the declarations that lowering it has called for.
    pub(super) fn enclosed(&mut self, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let outer = self.enclosure.replace(Enclosure::default());
        let (rigid, declared) = (self.rigid.len(), self.declared.len());
        let applications = self.applications.len();
        let mut body = lower(self);
        self.rigid.truncate(rigid);
        self.declared.truncate(declared);
        self.applications.truncate(applications);
        let Enclosure { marker, exceptions } =
            mem::replace(&mut self.enclosure, outer).expect("it was set above");
        let at = At(body.span);
        for (constructor, identity) in exceptions {
            let (constructor, identity) = (constructor.into(), identity.into());
            body = at.expr(ExprKind::LocalException { constructor, identity, body: body.into() });
        }
        match marker {
            Some(marker) => at.expr(ExprKind::Rigid(vec![at.ident(marker)], body.into())),
            None => body,
        }
    }

    /// The functor whose body the current structure is part of.
    pub(super) fn frame(&mut self) -> Option<&mut Frame> {
        let outside = self.block.as_ref().map_or(0, |block| block.frames);
        self.frames[outside..].last_mut()
    }

    /// A name for a definition that has no frame, wherever it is.
    pub(super) fn declare_variable(&mut self, at: At, text: &str) -> (Ident, Variable) {
        let (ident, global) = self.declare(at, text);
        match self.block {
            Some(_) => (ident, Variable::Local(global.name)),
            None => (ident, Variable::Global(global)),
        }
    }

    /// A name for a value of the current structure, and what its uses will mean.
    pub(super) fn allot(&mut self, at: At, text: &str, is_function: bool) -> (Ident, Value) {
        let (ident, variable) = self.declare_variable(at, text);
        let Some(frame) = self.frame() else { return (ident, variable.into()) };
        let whole = Access::Frame(frame.id.clone()).into();
        let access = if is_function {
            Access::Call(variable.clone(), whole)
        } else {
            frame.slots.insert(ident.name.clone(), frame.size);
            frame.size += 1;
            Access::Slot(whole, frame.size - 1)
        };
        (ident, Indirect::new(variable, access).into())
    }

    /// Adds definitions whose names have been allotted.
    pub(super) fn emit(&mut self, at: At, mut group: Vec<Definition>, is_recursive: bool) {
        if let Some(frame) = self.frame() {
            let variable = at.ident(frame.id.name.clone());
            let whole = || at.variable(variable.clone());
            for Definition { name, value, .. } in &mut group {
                let body = mem::replace(value, at.error());
                *value = At(body.span).expr(ExprKind::Implicit(variable.clone(), body.into()));
                if let Some(&slot) = frame.slots.get(&name.name) {
                    let value = at.apply(cast(at, at.variable(name.clone())), [whole()]);
                    frame.steps.push(Statement::Do(store(at, whole(), slot, value)));
                }
            }
        }
        self.emit_plain(at, group, is_recursive);
    }

    /// Adds definitions that have no frame.
    pub(super) fn emit_plain(&mut self, at: At, mut group: Vec<Definition>, is_recursive: bool) {
        match (&mut self.block, group.as_slice()) {
            (_, []) => {}
            (None, _) => self.items.push(at.item(ItemKind::Define(group))),
            (Some(block), [Definition { signature: None, .. }]) if !is_recursive => {
                let Definition { name, value, .. } = group.remove(0);
                block.statements.push(Statement::let_(at.bind(name), value));
            }
            (Some(block), _) => block.statements.push(Statement::Rec(group)),
        }
    }

    /// Evaluates an expression when its turn comes in the current structure.
    pub(super) fn run(&mut self, at: At, effect: Expr) {
        if self.frame().is_some() {
            self.compute(at, effect);
        } else {
            self.run_plain(at, effect);
        }
    }

    pub(super) fn run_plain(&mut self, at: At, effect: Expr) {
        match &mut self.block {
            Some(block) => block.statements.push(Statement::Do(effect)),
            None => self.items.push(at.item(ItemKind::Run(effect))),
        }
    }

    /// Evaluates an expression once, and tells where its value is. Its type is forgotten.
    pub(super) fn compute(&mut self, at: At, value: Expr) -> Access {
        let (name, meaning) = self.allot(at, GENERATED, matches!(value.kind, ExprKind::Lambda(..)));
        let value = at.annotate(cast(at, value), at.tuple_type([]));
        self.emit(at, vec![Definition::new(name, value)], false);
        Indirect::of(&meaning).access
    }

    pub(super) fn use_variable(&mut self, at: At, variable: &Variable) -> Expr {
        self.value(at, at.0, variable.clone().into())
    }

    /// What is at a place, at no particular type.
    pub(super) fn fetch(&mut self, at: At, access: &Access) -> Expr {
        match access {
            Access::Variable(variable) => self.use_variable(at, variable),
            Access::Frame(id) => {
                let inner = self.frames.iter().skip_while(|frame| frame.id != *id).nth(1);
                match inner.filter(|inner| inner.is_nested) {
                    Some(inner) => {
                        let link = Access::Slot(Access::Frame(inner.id.clone()).into(), 0);
                        self.fetch(at, &link)
                    }
                    None => at.variable(at.path(id.name.clone())),
                }
            }
            Access::Slot(array, index) => {
                let array = cast(at, self.fetch(at, array));
                at.primitive(Primitive::ArrayGet, [array, at.int(*index as i64)])
            }
            Access::Call(function, frame) => {
                at.apply(cast(at, self.use_variable(at, function)), [self.fetch(at, frame)])
            }
            Access::Exception(global, fields) => {
                let sample = at.construct(self.path(at, global), vec![anything(at); *fields]);
                at.primitive(Primitive::ExceptionIdentity, [cast(at, sample)])
            }
            Access::Nowhere => at.unit(),
        }
    }

    /// `value`, at the type of an indirect value.
    pub(super) fn like(&mut self, at: At, indirect: &Indirect, value: Expr) -> Expr {
        let like = |model: Expr, replacing, value: Expr| {
            at.expr(ExprKind::Like { model: model.into(), replacing, value: value.into() })
        };
        let (mut model, mut last) = (self.use_variable(at, &indirect.model), None);
        for replacements in &indirect.replacing {
            let replacements = replacements.iter().map(|it| self.replacement(at, it)).collect();
            if let Some(earlier) = last.replace(replacements) {
                model = like(model, earlier, at.unit());
            }
        }
        like(model, last.unwrap_or_default(), value)
    }

    pub(super) fn replacement(&mut self, at: At, kept: &Replacement) -> Replacement {
        let mut replacement = kept.clone();
        replacement.name.span = at.0;
        kept.name.module.iter().for_each(|module| self.import(at.0, module));
        self.spell(at, &mut replacement.ty);
        replacement
    }

    /// Makes a type that has been kept fit to be written here.
    pub(super) fn spell(&mut self, at: At, ty: &mut Type) {
        types::move_to(at, ty);
        types::rewrite(ty, &mut |part| {
            if let TypeKind::Named(path, _) = &part.kind {
                path.module.iter().for_each(|module| self.import(at.0, module));
            }
        });
    }
}

pub(super) fn store(at: At, array: Expr, index: usize, value: Expr) -> Expr {
    at.primitive(Primitive::ArraySet, [cast(at, array), at.int(index as i64), value])
}

/// A value of every type, for where it is never looked at.
pub(super) fn anything(at: At) -> Expr {
    cast(at, at.unit())
}
