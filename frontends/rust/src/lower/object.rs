//! Unsized values: coercions to them, and calls through a `dyn`.
//!
//! A `dyn` is the number of its concrete type and a `&mut` to its value. The whole program is at
//! hand, so there are no tables: a method is a *dispatcher*, which switches on the number. Only the
//! methods that are called are compiled, and an upcast does nothing.

use frontdoor_sdk::surface::{Arm, Builtin, Constructor, Expr, Item, Name, PatternKind};
use frontdoor_sdk::surface::{IntType, Literal};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::Lowerer;
use super::job::{Defined, Job};
use super::layout::Form;
use super::place::Place;
use super::term::Terms;
use crate::hir::DefId;
use crate::ty::{Args, Signature, Ty, TyKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Method {
    /// With its arguments, of which the first is the `dyn`.
    Trait(DefId, Args),
    Drop(Ty),
}

struct Dispatcher {
    name: Name,
    /// How many of its `dyn`'s concrete types have had their code asked for.
    seen: usize,
}

#[derive(Default)]
pub(super) struct Objects {
    numbers: IndexSet<Ty, FxBuildHasher>,
    /// The types that each `dyn` can be.
    members: IndexMap<Ty, IndexSet<Ty, FxBuildHasher>, FxBuildHasher>,
    upcasts: IndexSet<(Ty, Ty), FxBuildHasher>,
    dispatchers: IndexMap<Method, Dispatcher, FxBuildHasher>,
}

impl Method {
    fn object(self) -> Ty {
        match self {
            Self::Trait(_, args) => args.types[0],
            Self::Drop(object) => object,
        }
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn object_type(&self) -> Item {
        let at = self.at;
        let field = |name| at.declare_field(name, false, at.builtin(Builtin::INT, []));
        let constructor = Constructor::new(at.ident("Object"), ["number", "pointer"].map(field));
        at.data("object".into(), &[], vec![constructor])
    }

    fn object(&mut self, object: Ty, concrete: Ty, pointer: Expr) -> Expr {
        let at = self.at;
        self.objects.members.entry(object).or_default().insert(concrete);
        let (number, _) = self.objects.numbers.insert_full(concrete);
        at.construct(at.path("Object"), [at.int(number as i64), at.cast(pointer)])
    }

    fn object_pointer(&self, object: Expr) -> Expr {
        self.at.cast(self.at.field(object, self.at.field_of("Object", "pointer")))
    }

    /// Converts between two types that differ in whether one part is sized, in either direction.
    ///
    /// A struct is built again, so all that its copies must share has to be behind a pointer, as it
    /// is in the library's `Rc` and `RefCell`.
    pub(super) fn resize(&mut self, value: Expr, from: Ty, to: Ty) -> Expr {
        if from == to {
            return value;
        }
        match (self.form(from), self.form(to)) {
            (Form::Dyn, Form::Dyn) => {
                self.objects.upcasts.insert((from, to));
                value
            }
            (_, Form::Dyn) => {
                let pointer = self.allocate(from, value);
                self.object(to, from, pointer)
            }
            (Form::Dyn, _) => {
                let place = self.behind_exclusive(self.object_pointer(value), to);
                self.read(&place)
            }
            (Form::Array(_, length), Form::Slice(_)) => {
                self.slice(value, self.at.int(0), self.at.int(length as i64))
            }
            (Form::Shared(from), Form::Shared(to)) | (Form::Box(from), Form::Box(to)) => {
                self.resize(value, from, to)
            }
            (Form::Exclusive(from), Form::Exclusive(to)) => match (from.kind(), to.kind()) {
                (TyKind::Dyn(_), TyKind::Dyn(_)) => self.resize(value, from, to),
                (_, TyKind::Dyn(_)) => self.object(to, from, value),
                (TyKind::Dyn(_), _) => self.object_pointer(value),
                _ => {
                    let place = self.behind_exclusive(value, from);
                    let target = self.read(&place);
                    let target = self.resize(target, from, to);
                    self.allocate(to, target)
                }
            },
            _ => self.block(|this| {
                let whole = Place::value(from, this.hold(value));
                let fields = this.fields(to, 0).iter().enumerate().map(|(index, &to)| {
                    let field = this.field(&whole, 0, index);
                    let value = this.read(&field);
                    this.resize(value, field.ty, to)
                });
                let fields = fields.collect();
                this.construct(to, 0, fields)
            }),
        }
    }

    fn dispatch(&mut self, method: Method, arguments: Vec<Expr>) -> Expr {
        if !self.objects.dispatchers.contains_key(&method) {
            let name = self.fresh("dispatch");
            self.objects.dispatchers.insert(method, Dispatcher { name, seen: 0 });
        }
        self.at.call(self.at.name(&self.objects.dispatchers[&method].name), arguments)
    }

    pub(super) fn call_virtual(&mut self, method: DefId, args: Args, arguments: Vec<Expr>) -> Expr {
        self.dispatch(Method::Trait(method, args), arguments)
    }

    pub(super) fn drop_object(&mut self, ty: Ty, object: Expr) -> Expr {
        self.dispatch(Method::Drop(ty), vec![object])
    }

    /// A method of a `dyn`, for objects of one type.
    pub(super) fn entry(&mut self, method: DefId, args: Args, ty: Ty) -> Defined {
        let Signature { inputs, output } = self.signature(method, args);
        let args = Args::of(&[&[ty], &args.types[1..]].concat());
        let receiver = self.signature(method, args).inputs[0];
        self.function(None, (inputs, output), |this, mut arguments| {
            arguments[0] = this.resize(arguments[0].clone(), inputs[0], receiver);
            this.call(method, args, arguments)
        })
    }

    /// What a dispatcher does for objects of one type.
    fn case(&mut self, method: Method, ty: Ty, arguments: &[Expr]) -> Expr {
        match method {
            Method::Trait(def, args) => {
                self.call_job(Job::Entry(def, args, ty), arguments.to_vec())
            }
            Method::Drop(object) => self.effects(|this| {
                if this.needs_drop(ty) {
                    let value = this.resize(arguments[0].clone(), object, ty);
                    this.drop_place(&Place::value(ty, value));
                }
            }),
        }
    }

    fn members(&self, object: Ty) -> Vec<Ty> {
        self.objects.members.get(&object).into_iter().flatten().copied().collect()
    }

    /// Asks for the code of each case that has come to light. Gives whether there was any news.
    pub(super) fn extend_dispatchers(&mut self) -> bool {
        let mut grew = false;
        for (from, to) in self.objects.upcasts.clone() {
            for member in self.members(from) {
                grew |= self.objects.members.entry(to).or_default().insert(member);
            }
        }
        for method in Vec::from_iter(self.objects.dispatchers.keys().copied()) {
            let members = self.members(method.object());
            let seen = &mut self.objects.dispatchers[&method].seen;
            for &ty in &members[std::mem::replace(seen, members.len())..] {
                grew = true;
                self.case(method, ty, &[self.at.unit()]);
            }
        }
        grew
    }

    pub(super) fn define_dispatchers(&mut self) {
        let at = self.library;
        self.at = at;
        for method in Vec::from_iter(self.objects.dispatchers.keys().copied()) {
            let Signature { inputs, output } = match method {
                Method::Trait(def, args) => self.signature(def, args),
                Method::Drop(object) => Signature::new(&[object], Ty::unit()),
            };
            let dispatcher = self.function(None, (inputs, output), |this, arguments| {
                let members = this.members(method.object());
                let arms = members.iter().enumerate().map(|(index, &ty)| {
                    let number = this.objects.numbers.insert_full(ty).0 as i128;
                    let pattern = match index + 1 == members.len() {
                        true => PatternKind::Wildcard,
                        false => PatternKind::Literal(Literal::Int(IntType::Int, number)),
                    };
                    Arm::new(at.pattern(pattern), this.case(method, ty, &arguments))
                });
                let arms = arms.collect();
                let receiver = Place::value(inputs[0], arguments[0].clone());
                let object = this.object_within(&receiver, method.object());
                at.switch(at.field(object, at.field_of("Object", "number")), arms)
            });
            self.define(self.objects.dispatchers[&method].name.clone(), dispatcher);
        }
    }

    /// The `dyn` that a receiver such as `&self` or `self: Rc<Self>` leads to.
    fn object_within(&mut self, receiver: &Place, object: Ty) -> Expr {
        let inner = match self.form(receiver.ty) {
            Form::Dyn => return self.read(receiver),
            Form::Shared(_) | Form::Exclusive(_) | Form::Box(_) => self.deref(receiver),
            _ => {
                let index = self.fields(receiver.ty, 0).iter().position(|field| {
                    let mut found = false;
                    field.walk(&mut |part| found |= part == object);
                    found
                });
                self.field(receiver, 0, index.expect("a receiver leads to its object"))
            }
        };
        self.object_within(&inner, object)
    }
}
