//! Conversions to and from the arrays, tuples and strings that a session draws and loads,
//! and that a library exchanges with its host.

use frontdoor_sdk::surface::{self, Builtin, Constructor, Expr, Field, Name, Primitive as P, Type};

use super::place::Place;
use super::term::Terms;
use super::{Lowerer, lang};
use crate::error;
use crate::hir::{CrateId, DefKind, FloatType, IntType, Shape};
use crate::ty::{Args, Ty, TyKind};

const IO: &str = "runtime.io";
/// Only a recursive type is deeper.
const MAX_DEPTH: usize = 10;

/// What a type is, as data.
enum Plain {
    Scalar(Builtin),
    /// A `str`, or with `true` a `String`.
    Text(bool),
    /// A slice or an array, or with `true` a `Vec`.
    Sequence(Ty, bool),
    /// A shared reference or a box, which is represented as its target is.
    Pointer(Ty),
    /// Unit too.
    Tuple(Vec<Ty>),
    /// An `Option`, whose constructors serve for the data as well.
    Optional(Ty),
    /// A struct of the user's, with the names of its fields.
    Record(Vec<(Name, Ty)>),
}

impl Lowerer<'_, '_> {
    fn as_plain(&mut self, ty: Ty) -> Option<Plain> {
        use surface::IntType as S;
        Some(match ty.kind() {
            TyKind::Bool => Plain::Scalar(Builtin::Bool),
            TyKind::Float(_) => Plain::Scalar(Builtin::Float),
            TyKind::Int(int) => Plain::Scalar(Builtin::Int(match int {
                IntType::I8 => S::I8,
                IntType::I16 => S::I16,
                IntType::I32 => S::I32,
                IntType::I64 | IntType::Isize => S::I64,
                IntType::U8 => S::U8,
                IntType::U16 => S::U16,
                IntType::U32 => S::U32,
                IntType::U64 | IntType::Usize => S::U64,
                IntType::I128 | IntType::U128 => return None,
            })),
            TyKind::Str => Plain::Text(false),
            TyKind::Slice(element) | TyKind::Array(element, _) => Plain::Sequence(element, false),
            TyKind::Ref(_, crate::hir::Mutability::Not, target) => Plain::Pointer(target),
            TyKind::Tuple(parts) if parts.len() != 1 => Plain::Tuple(parts.to_vec()),
            TyKind::Adt(def, _) if self.cx.is_lang(def, "string") => Plain::Text(true),
            TyKind::Adt(def, args) if self.cx.is_lang(def, "option") => {
                Plain::Optional(args.types[0])
            }
            TyKind::Adt(def, args) if self.cx.is_lang(def, "vec") => {
                Plain::Sequence(args.types[0], true)
            }
            TyKind::Adt(def, _) => match &self.cx.program[def].kind {
                DefKind::Struct(fields)
                    if def.krate != CrateId::STD && fields.shape == Shape::Named =>
                {
                    let names = fields.list.iter().map(|field| field.ident.name.as_str().into());
                    Plain::Record(names.zip(self.fields(ty, 0).iter().copied()).collect())
                }
                _ => Plain::Pointer(self.cx.boxed(ty)?),
            },
            _ => return None,
        })
    }

    /// The Surface type of a type's values as data, if they are that.
    pub(super) fn plain_type(&mut self, ty: Ty) -> Option<Type> {
        self.plain_type_within(ty, MAX_DEPTH)
    }

    fn plain_type_within(&mut self, ty: Ty, depth: usize) -> Option<Type> {
        let (at, depth) = (self.at, depth.checked_sub(1)?);
        Some(match self.as_plain(ty)? {
            Plain::Scalar(builtin) => at.builtin(builtin, []),
            Plain::Text(_) => at.builtin(Builtin::String, []),
            Plain::Sequence(element, _) => {
                at.builtin(Builtin::Array, [self.plain_type_within(element, depth)?])
            }
            Plain::Pointer(target) => self.plain_type_within(target, depth)?,
            Plain::Tuple(parts) => {
                let parts = parts.into_iter().map(|part| self.plain_type_within(part, depth));
                at.tuple_type(parts.collect::<Option<Vec<_>>>()?)
            }
            Plain::Optional(inner) => {
                let inner = self.plain_type_within(inner, depth)?;
                self.declare_plain(vec![Vec::new(), vec![inner.into()]])
            }
            Plain::Record(fields) => {
                let field = |(name, ty): (Name, _)| {
                    Some(at.declare_field(&name.text, false, self.plain_type_within(ty, depth)?))
                };
                let fields = fields.into_iter().map(field).collect::<Option<Vec<_>>>()?;
                self.declare_plain(vec![fields])
            }
        })
    }

    /// A new data type, whose constructors have these fields.
    fn declare_plain(&mut self, constructors: Vec<Vec<Field>>) -> Type {
        let (at, name) = (self.at, self.fresh("Record"));
        let constructor = |fields| Constructor::new(at.ident(self.fresh("Record")), fields);
        let constructors = constructors.into_iter().map(constructor).collect();
        self.items.push(at.data(name.clone(), &[], constructors));
        at.named(at.path(name), [])
    }

    /// A copy of a `str`, as a string.
    pub(super) fn string_of(&mut self, text: Expr) -> Expr {
        let run = self.run(Ty::new(TyKind::Str), text);
        self.duplicate(run)
    }

    /// A value as data, of any Surface type. A record is represented as a tuple is.
    pub(super) fn plain(&mut self, ty: Ty, value: Expr) -> Expr {
        let at = self.at;
        let parts = |this: &mut Self, count| {
            let whole = Place::value(ty, this.hold(value.clone()));
            let part = |index| {
                let field = this.field(&whole, 0, index);
                let value = this.read(&field);
                let plain = this.plain(field.ty, value);
                this.hold(plain)
            };
            Vec::from_iter((0..count).map(part))
        };
        at.cast(match self.as_plain(ty) {
            Some(Plain::Scalar(_)) | None => value,
            Some(Plain::Text(false)) => self.string_of(value),
            Some(Plain::Text(true)) => {
                let text = self.call(lang(self.cx, "entry_str"), Args::default(), vec![value]);
                self.string_of(text)
            }
            Some(Plain::Sequence(element, true)) => {
                let slice =
                    self.call(lang(self.cx, "entry_slice"), Args::of(&[element]), vec![value]);
                self.plain(Ty::new(TyKind::Slice(element)), slice)
            }
            Some(Plain::Sequence(element, false)) => {
                let run = self.run(ty, value);
                let item = self.helper(|this, [index]| {
                    let place = this.element(&run, index);
                    let item = this.read(&place);
                    this.plain(element, item)
                });
                self.runtime(IO, "tabulate", [run.length, item.value])
            }
            Some(Plain::Pointer(target)) => self.plain(target, value),
            Some(Plain::Tuple(types)) => at.tuple(parts(self, types.len())),
            Some(Plain::Optional(_)) => self.map_option(ty, value, Self::plain),
            // The unit keeps one field from being taken for itself, and is never read.
            Some(Plain::Record(fields)) => {
                at.tuple(parts(self, fields.len()).into_iter().chain([at.unit()]))
            }
        })
    }

    /// An option of the same variant, with what it holds converted.
    fn map_option(
        &mut self,
        ty: Ty,
        option: Expr,
        convert: fn(&mut Self, Ty, Expr) -> Expr,
    ) -> Expr {
        let whole = Place::value(ty, self.hold(self.at.cast(option)));
        self.for_variant(&whole, |this, variant, fields| {
            let converted = |field: &Place| {
                let value = this.read(field);
                let value = convert(this, field.ty, value);
                this.at.cast(value)
            };
            let fields = fields.iter().map(converted).collect();
            this.construct(ty, variant, fields)
        })
    }

    /// The intrinsics that read a file, by the name of their function in the runtime library.
    pub(super) fn load_file(&mut self, function: &str, ty: Ty, path: Expr) -> Expr {
        let at = self.at;
        let Some(plain) = self.plain_type(ty).filter(|_| self.is_loadable(ty)) else {
            let what = format!("loading a value of the type `{}`", self.cx.show(ty));
            return self.refuse(error::unsupported(at.0, what));
        };
        let path = self.string_of(path);
        let data = at.annotate(self.runtime(IO, function, [path]), plain);
        self.owned(ty, data)
    }

    fn is_loadable(&mut self, ty: Ty) -> bool {
        let is_number = |plain| matches!(plain, Some(Plain::Scalar(_)));
        match self.as_plain(ty) {
            Some(Plain::Tuple(parts)) => {
                !parts.is_empty() && parts.into_iter().all(|part| self.is_loadable(part))
            }
            Some(Plain::Sequence(element, true)) => {
                !matches!(element.kind(), TyKind::Tuple(_)) && self.is_loadable(element)
            }
            other => is_number(other),
        }
    }

    /// Whether any data of a type's [`plain_type`](Self::plain_type) is a value of it. An array's
    /// length might be wrong.
    pub(super) fn can_own(&mut self, ty: Ty) -> bool {
        let parts = match self.as_plain(ty) {
            Some(Plain::Sequence(part, _) | Plain::Pointer(part) | Plain::Optional(part)) => {
                vec![part]
            }
            Some(Plain::Tuple(_) | Plain::Record(_)) => self.fields(ty, 0).to_vec(),
            _ => Vec::new(),
        };
        !matches!(ty.kind(), TyKind::Array(..)) && parts.into_iter().all(|part| self.can_own(part))
    }

    /// The value that some data is.
    pub(super) fn owned(&mut self, ty: Ty, data: Expr) -> Expr {
        let (at, data) = (self.at, self.hold(data));
        match self.as_plain(ty) {
            Some(Plain::Text(false)) => self.whole_text(at.cast(data)),
            Some(Plain::Text(true)) => {
                let text = self.whole_text(at.cast(data));
                self.call(lang(self.cx, "entry_string"), Args::default(), vec![text])
            }
            Some(Plain::Sequence(element, is_vec)) => {
                let (array, args) = (self.hold(at.cast(data)), Args::of(&[element]));
                let item = self.helper(|this, [index]| {
                    let item = at.op(P::ArrayGet, [array.clone(), at.op(P::I64ToInt, [index])]);
                    this.owned(element, item)
                });
                let count = at.op(P::I64OfInt, [at.op(P::ArrayLength, [array])]);
                let vec = self.call(lang(self.cx, "entry_vec"), args, vec![count, item.value]);
                if is_vec { vec } else { self.call(lang(self.cx, "entry_slice"), args, vec![vec]) }
            }
            Some(Plain::Pointer(target)) => self.owned(target, data),
            Some(Plain::Optional(_)) => self.map_option(ty, data, Self::owned),
            Some(Plain::Tuple(_) | Plain::Record(_)) => {
                let types = self.fields(ty, 0);
                let part = |(index, &part)| {
                    let field = at.op(P::ValueField, [data.clone(), at.int(index)]);
                    let value = self.owned(part, field);
                    self.hold(value)
                };
                let fields = (0..).zip(types).map(part).collect();
                self.construct(ty, 0, fields)
            }
            _ if ty.kind() == TyKind::Float(FloatType::F32) => {
                at.op(P::FloatSingle, [at.cast(data)])
            }
            _ => at.cast(data),
        }
    }
}
