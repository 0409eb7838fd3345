//! How the values of each concrete type are represented, and the Surface types that say so.
//!
//! A shared reference is the value itself: nothing can change that while the reference lives, since
//! the library's cells are pointers. A `Box`, and a struct with one field that holds anything, are
//! their contents.

use frontdoor_sdk::surface::{self, Builtin, Constructor, Expr, FieldRef, Name, Type};
use frontdoor_sdk::{Code, Diagnostic};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Lowerer;
use super::term::Terms;
use crate::capture::Capture;
use crate::hir::{DefKind, IntType, Mutability};
use crate::ty::{Ty, TyKind, Tys, list};

pub(super) const INT128: &str = "runtime.int128";

/// Only a type that contains itself at ever larger arguments is nested this deeply.
const MAX_NESTING: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repr {
    /// Nothing, and so is a `&mut` to it.
    Unit,
    /// A number, which an array packs into bytes.
    Scalar(Packing),
    /// One word that is replaced whole: an enum, a pointer, a 128-bit integer.
    Word,
    /// A struct, tuple, closure or array, which is changed in place. It is its own `&mut`.
    Object,
    /// A slice, a `str` or a `dyn`, which is represented as a pointer to it is.
    Unsized,
}

/// How a scalar is kept in an array.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Packing {
    Truth,
    Byte,
    /// Any integer or character that fits an `i32`.
    Small,
    U32,
    I64,
    Float,
}

/// A type, as far as its representation goes.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Nothing,
    Scalar(Packing),
    Int128,
    Shared(Ty),
    /// A `&mut`, or the library's `Pointer`.
    Exclusive(Ty),
    Box(Ty),
    /// It is represented as this one of its fields.
    Wrapper(usize),
    Record,
    Enum,
    Array(Ty, usize),
    Buffer(Ty),
    Slice(Ty),
    Dyn,
    Function(Tys, Ty),
}

#[derive(Default)]
pub(super) struct Layouts {
    forms: FxHashMap<Ty, Form>,
    /// Those of structs, tuples and closures, going by their fields alone.
    records: FxHashMap<Ty, Form>,
    fields: FxHashMap<(Ty, usize), Tys>,
    /// The records and enums that have been mentioned, each of which is a data type.
    declared: IndexMap<Ty, Name, FxBuildHasher>,
    /// Those that have a field changed in place, anywhere in the program.
    pub(super) mutated: FxHashSet<Ty>,
    pub(super) needs_drop: FxHashMap<Ty, bool>,
    /// The function that copies each type.
    pub(super) copies: IndexMap<Ty, Name, FxBuildHasher>,
}

impl Lowerer<'_, '_> {
    pub(super) fn form(&mut self, ty: Ty) -> Form {
        if let Some(&form) = self.layouts.forms.get(&ty) {
            return form;
        }
        let mut form = self.outer_form(ty);
        // A type that would be represented as itself needs a record to stop the regress.
        if matches!(form, Form::Wrapper(_)) && self.is_regressive(ty, &mut Vec::new()) {
            form = Form::Record;
        }
        self.layouts.forms.insert(ty, form);
        form
    }

    fn outer_form(&mut self, ty: Ty) -> Form {
        match ty.kind() {
            TyKind::Bool => Form::Scalar(Packing::Truth),
            TyKind::Int(IntType::U8) => Form::Scalar(Packing::Byte),
            TyKind::Int(IntType::U32) => Form::Scalar(Packing::U32),
            TyKind::Int(int) if int.bits() == 64 => Form::Scalar(Packing::I64),
            TyKind::Int(int) if int.bits() == 128 => Form::Int128,
            TyKind::Int(_) | TyKind::Char => Form::Scalar(Packing::Small),
            TyKind::Float(_) => Form::Scalar(Packing::Float),
            TyKind::Str => Form::Slice(Ty::int(IntType::U8)),
            TyKind::Slice(element) => Form::Slice(element),
            TyKind::Array(element, length) => Form::Array(element, constant(length) as usize),
            TyKind::Ref(_, Mutability::Not, target) => Form::Shared(target),
            TyKind::Ref(_, Mutability::Mut, target) => Form::Exclusive(target),
            TyKind::Dyn(_) => Form::Dyn,
            TyKind::FnPtr(signature) => Form::Function(signature.inputs, signature.output),
            TyKind::Adt(def, args) => match &self.cx.program[def] {
                it if it.attributes.intrinsic && it.ident.name == "Buffer" => {
                    Form::Buffer(args.types[0])
                }
                it if it.attributes.intrinsic => Form::Exclusive(args.types[0]),
                it if matches!(it.kind, DefKind::Enum(_)) => Form::Enum,
                _ => self.cx.boxed(ty).map_or_else(|| self.record_form(ty), Form::Box),
            },
            TyKind::Tuple(_) | TyKind::Closure(..) => self.record_form(ty),
            _ => Form::Nothing,
        }
    }

    fn record_form(&mut self, ty: Ty) -> Form {
        if let Some(&form) = self.layouts.records.get(&ty) {
            return form;
        }
        let fields = self.fields(ty, 0).iter().enumerate();
        let mut filled = fields.filter(|&(_, &it)| !matches!(self.outer_form(it), Form::Nothing));
        let form = match (filled.next(), filled.next()) {
            (None, _) => Form::Nothing,
            (Some((index, _)), None) => Form::Wrapper(index),
            _ => Form::Record,
        };
        self.layouts.records.insert(ty, form);
        form
    }

    /// Whether spelling out a type's representation, as far as the data types in it, would come
    /// back to the first of `path`.
    fn is_regressive(&mut self, ty: Ty, path: &mut Vec<Ty>) -> bool {
        if path.contains(&ty) || path.len() > MAX_NESTING {
            return path[0] == ty || path.len() > MAX_NESTING;
        }
        let parts = match self.outer_form(ty) {
            Form::Shared(part)
            | Form::Exclusive(part)
            | Form::Box(part)
            | Form::Array(part, _)
            | Form::Buffer(part)
            | Form::Slice(part) => vec![part],
            Form::Wrapper(index) => vec![self.fields(ty, 0)[index]],
            Form::Function(inputs, output) => [inputs, &[output]].concat(),
            _ => return false,
        };
        path.push(ty);
        let found = parts.into_iter().any(|part| self.is_regressive(part, path));
        path.pop();
        found
    }

    /// The type inside any wrappers and boxes of sized values, whose values are this one's.
    pub(super) fn representative(&mut self, ty: Ty) -> Ty {
        match self.form(ty) {
            Form::Wrapper(index) => {
                let field = self.fields(ty, 0)[index];
                self.representative(field)
            }
            Form::Box(contents) if self.repr(contents) != Repr::Unsized => {
                self.representative(contents)
            }
            _ => ty,
        }
    }

    pub(super) fn repr(&mut self, ty: Ty) -> Repr {
        match self.form(ty) {
            Form::Nothing => Repr::Unit,
            Form::Scalar(packing) => Repr::Scalar(packing),
            Form::Record | Form::Array(..) => Repr::Object,
            Form::Slice(_) | Form::Dyn => Repr::Unsized,
            Form::Wrapper(index) => {
                let field = self.fields(ty, 0)[index];
                self.repr(field)
            }
            Form::Box(contents) => match self.repr(contents) {
                Repr::Unsized => Repr::Word,
                same => same,
            },
            _ => Repr::Word,
        }
    }

    pub(super) fn variant_count(&self, ty: Ty) -> usize {
        match ty.kind() {
            TyKind::Adt(def, _) => self.cx.variants(def).len(),
            _ => 1,
        }
    }

    /// The types of the parts of a tuple, a closure, a struct or one variant of an enum.
    pub(super) fn fields(&mut self, ty: Ty, variant: usize) -> Tys {
        if let Some(&fields) = self.layouts.fields.get(&(ty, variant)) {
            return fields;
        }
        let fields = match ty.kind() {
            TyKind::Tuple(parts) => parts,
            TyKind::Adt(def, args) => {
                self.instantiate(self.cx.fields(self.cx.variants(def)[variant]), args)
            }
            TyKind::Closure(id, args, _) => {
                let captures = Vec::from_iter(self.captures(id).list.iter().map(Capture::field_ty));
                self.instantiate(list(&captures), args)
            }
            _ => &[],
        };
        self.layouts.fields.insert((ty, variant), fields);
        fields
    }

    fn data_name(&mut self, ty: Ty) -> Name {
        if let Some(name) = self.layouts.declared.get(&ty) {
            return name.clone();
        }
        let name = self.fresh(match ty.kind() {
            TyKind::Adt(def, _) => self.cx.program[def].ident.name.as_str(),
            TyKind::Tuple(_) => "Tuple",
            _ => "Closure",
        });
        self.layouts.declared.insert(ty, name.clone());
        name
    }

    pub(super) fn constructor(&mut self, ty: Ty, variant: usize) -> Name {
        let data = self.data_name(ty);
        let TyKind::Adt(def, _) = ty.kind() else { return data };
        let variant = &self.cx.program[self.cx.variants(def)[variant]];
        Name::numbered(variant.ident.name.as_str(), data.serial)
    }

    pub(super) fn field_ref(&mut self, ty: Ty, variant: usize, index: usize) -> FieldRef {
        self.at.field_of(self.constructor(ty, variant), &index.to_string())
    }

    /// Builds a value from its fields, which are evaluated in order.
    pub(super) fn construct(&mut self, ty: Ty, variant: usize, mut fields: Vec<Expr>) -> Expr {
        match self.form(ty) {
            Form::Nothing => {
                fields.into_iter().for_each(|field| self.emit(field));
                self.at.unit()
            }
            Form::Wrapper(_) if fields.len() == 1 => fields.remove(0),
            Form::Wrapper(index) => self.hold_all(fields).swap_remove(index),
            Form::Box(contents) => {
                let pointer = self.hold(fields.remove(0));
                let place = self.behind_exclusive(pointer, contents);
                self.read(&place)
            }
            _ => self.at.construct(self.at.path(self.constructor(ty, variant)), fields),
        }
    }

    /// What a variable holds until it is initialised. A number's is a number, so that the optimiser
    /// can keep the variable unboxed.
    pub(super) fn placeholder(&mut self, ty: Ty) -> Expr {
        match self.repr(ty) {
            Repr::Scalar(Packing::I64) => self.at.i64(0),
            Repr::Scalar(Packing::Float) => self.at.float(0.0),
            _ => self.at.cast(self.at.int(0)),
        }
    }

    pub(super) fn surface_type(&mut self, ty: Ty) -> Type {
        let at = self.at;
        match self.form(ty) {
            Form::Nothing => at.tuple_type([]),
            Form::Scalar(Packing::Truth) => at.builtin(Builtin::Bool, []),
            Form::Scalar(Packing::I64) => at.builtin(Builtin::Int(surface::IntType::I64), []),
            Form::Scalar(Packing::Float) => at.builtin(Builtin::Float, []),
            Form::Scalar(_) => at.builtin(Builtin::INT, []),
            Form::Int128 => {
                self.runtime.insert(INT128);
                at.named(at.qualified(INT128, "int128"), [])
            }
            Form::Shared(target) | Form::Box(target) => self.surface_type(target),
            Form::Exclusive(target) => match (self.repr(target), self.surface_type(target)) {
                (Repr::Scalar(_), held) => at.named(at.path("place"), [held]),
                (Repr::Word, held) => at.builtin(Builtin::Reference, [held]),
                (_, same) => same,
            },
            Form::Wrapper(index) => {
                let field = self.fields(ty, 0)[index];
                self.surface_type(field)
            }
            Form::Record | Form::Enum => at.named(at.path(self.data_name(ty)), []),
            Form::Array(element, _) | Form::Buffer(element) => self.storage_type(element),
            Form::Slice(element) => at.named(at.path("slice"), [self.storage_type(element)]),
            Form::Dyn => at.named(at.path("object"), []),
            Form::Function(inputs, output) => self.function_type(inputs, output),
        }
    }

    fn storage_type(&mut self, element: Ty) -> Type {
        match self.repr(element) {
            Repr::Scalar(_) => self.at.builtin(Builtin::String, []),
            _ => self.at.builtin(Builtin::Array, [self.surface_type(element)]),
        }
    }

    pub(super) fn function_type(&mut self, inputs: &[Ty], output: Ty) -> Type {
        let inputs = if inputs.is_empty() { &[Ty::unit()] } else { inputs };
        let inputs: Vec<_> = inputs.iter().map(|&input| self.surface_type(input)).collect();
        self.at.function(inputs, self.surface_type(output))
    }

    /// Declares the data types, now that it is known which are changed in place. The optimiser can
    /// see through the others.
    pub(super) fn declare_types(&mut self) {
        let at = self.library;
        self.at = at;
        self.items.extend([self.place_type(), self.slice_type(), self.object_type()]);
        let mut depths = vec![0; self.layouts.declared.len()];
        let mut next = 0;
        while let Some((&ty, name)) = self.layouts.declared.get_index(next) {
            if let (TyKind::Adt(def, _), MAX_NESTING..) = (ty.kind(), depths[next]) {
                let ident = self.cx.program[def].ident;
                let message = format!("`{}` contains itself at endlessly many types", ident.name);
                self.refuse(Diagnostic::error(Code::LIMIT, ident.span, message));
                return;
            }
            let (name, mutable) = (name.clone(), self.layouts.mutated.contains(&ty));
            let constructors = (0..self.variant_count(ty)).map(|variant| {
                let name = at.ident(self.constructor(ty, variant));
                let fields = self.fields(ty, variant).iter().enumerate().map(|(index, &field)| {
                    at.declare_field(&index.to_string(), mutable, self.surface_type(field))
                });
                Constructor::new(name, fields)
            });
            let item = at.data(name, &[], constructors.collect());
            self.items.push(item);
            depths.resize(self.layouts.declared.len(), depths[next] + 1);
            next += 1;
        }
    }
}

/// The value of a const argument.
pub(super) fn constant(argument: Ty) -> u128 {
    if let TyKind::Const(value) = argument.kind() { value } else { 0 }
}
