//! Functions, and calls of them.

use frontdoor_sdk::surface::{At, Expr};

use super::frame::Source;
use super::job::{Defined, Job};
use super::pattern::Taking;
use super::place::Place;
use super::term::Terms;
use super::{CONCRETE, Lowerer};
use crate::error;
use crate::hir::{DefId, DefKind};
use crate::traits::Instance;
use crate::ty::{Args, Signature, Ty, TyKind};
use crate::typed::{Param, PatKind};

impl Lowerer<'_, '_> {
    pub(super) fn signature(&self, function: DefId, args: Args) -> Signature {
        self.instantiate(self.cx.signature(function), args)
    }

    /// Calls a function, a method or a constructor. The arguments are evaluated in order.
    pub(super) fn call(&mut self, callee: DefId, args: Args, arguments: Vec<Expr>) -> Expr {
        let program = self.cx.program;
        match self.cx.resolve(CONCRETE, callee, args) {
            Instance::Item(def, args) if program[def].attributes.intrinsic => {
                let arguments = self.hold_all(arguments);
                self.intrinsic(def, args, arguments)
            }
            Instance::Item(def, args) if program[def].kind.fields().is_some() => {
                self.construct(self.signature(def, args).output, self.variant_index(def), arguments)
            }
            Instance::Item(def, args) => self.call_job(Job::Function(def, args), arguments),
            Instance::Virtual(method, args) => self.call_virtual(method, args, arguments),
            Instance::Call(kind, callee) => {
                let held = [0, 1].map(|index| self.hold(arguments[index].clone()));
                self.call_through_trait(kind, [callee, args.types[1]], held)
            }
            Instance::Clone(ty) if matches!(ty.kind(), TyKind::FnPtr(_)) => {
                self.hold_all(arguments).remove(0)
            }
            Instance::Clone(ty) => {
                let original = Place::value(ty, self.hold_all(arguments).remove(0));
                self.for_variant(&original, |this, _, captures| {
                    let clones = captures.iter().map(|it| this.clone_of(callee, it)).collect();
                    this.construct(ty, 0, clones)
                })
            }
            Instance::Unknown => {
                let types: Vec<_> = args.types.iter().map(|&ty| self.cx.show(ty)).collect();
                let call = format!("`{}` at `{}`", program[callee].ident.name, types.join("`, `"));
                self.refuse(error::unsupported(self.at.0, call))
            }
        }
    }

    fn clone_of(&mut self, clone: DefId, place: &Place) -> Expr {
        let value = self.read(place);
        self.block(|this| this.call(clone, Args::of(&[place.ty]), vec![value]))
    }

    /// A function's body, or a constant's as a function without parameters.
    pub(super) fn function_instance(&mut self, owner: DefId, args: Args) -> Defined {
        let def = &self.cx.program[owner];
        self.at = At(def.ident.span);
        let Some(body) = self.cx.body(owner).filter(|body| !body.has_errors) else {
            let what = format!("`{}`", def.ident.name);
            let value = self.refuse(error::unsupported(def.ident.span, what));
            return Defined { signature: None, value };
        };
        let is_function = matches!(def.kind, DefKind::Function(_));
        let Signature { inputs, output } = if is_function {
            self.signature(owner, args)
        } else {
            Signature::new(&[], self.instantiate(body.value.ty, args))
        };
        let source = Source { owner, args, body: body.clone() };
        self.function(Some(source), (inputs, output), |this, arguments| {
            this.frame.owners.are_immortal = !is_function;
            this.parameters(&body.params, arguments);
            this.value(&body.value)
        })
    }

    pub(super) fn parameters(&mut self, params: &[Param], arguments: Vec<Expr>) {
        for (Param { pat, .. }, argument) in params.iter().zip(arguments) {
            if let PatKind::Bind { local, by_ref: None, sub: None } = pat.kind {
                self.declare(local, Some(argument));
            } else {
                let whole = self.own_variable("parameter", self.concrete(pat.ty), Some(argument));
                self.bind(pat, &Place { is_temporary: true, ..whole }, Taking::Own);
            }
        }
    }

    /// A function item, or a closure that captures nothing, as a pointer.
    pub(super) fn function_pointer(&mut self, callee: Ty, pointer: Ty) -> Defined {
        let TyKind::FnPtr(Signature { inputs, output }) = pointer.kind() else {
            return Defined { signature: None, value: self.at.error() };
        };
        self.function(None, (inputs, output), |this, arguments| {
            this.call_value(&Place::value(callee, this.at.unit()), arguments)
        })
    }

    /// Calls what a place holds, and borrows or moves it as it needs.
    pub(super) fn call_value(&mut self, callee: &Place, arguments: Vec<Expr>) -> Expr {
        match callee.ty.kind() {
            TyKind::FnDef(def, args) => self.call(def, args, arguments),
            TyKind::Closure(id, ..) => {
                let receiver = self.closure_receiver(id, callee);
                self.call_job(Job::Closure(callee.ty), [receiver].into_iter().chain(arguments))
            }
            _ => self.at.call(self.read(callee), arguments),
        }
    }
}
