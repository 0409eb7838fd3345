//! What `as` does to scalars and enums.

use frontdoor_sdk::surface::{Expr, Primitive as P};

use super::Lowerer;
use super::arithmetic::{INT64, for_sign, greatest, least};
use super::layout::{Form, INT128};
use super::place::Place;
use super::term::Terms;
use crate::hir::{FloatType, IntType};
use crate::ty::{Ty, TyKind};

impl Lowerer<'_, '_> {
    pub(super) fn convert(&mut self, value: Expr, from: Ty, to: Ty) -> Expr {
        let at = self.at;
        match (from.kind(), to.kind()) {
            _ if from == to => value,
            (TyKind::Bool, _) => self.convert(at.cast(value), Ty::int(IntType::U8), to),
            (TyKind::Char, _) => self.convert(value, Ty::int(IntType::U32), to),
            (TyKind::Int(from), TyKind::Int(to)) => self.int_to_int(value, from, to),
            (TyKind::Int(from), TyKind::Float(to)) => self.int_to_float(value, from, to),
            (TyKind::Float(_), TyKind::Int(to)) => self.float_to_int(value, to),
            (TyKind::Float(_), TyKind::Float(FloatType::F32)) => at.op(P::FloatSingle, [value]),
            (TyKind::Adt(..), TyKind::Int(to)) => self.discriminant(value, from, to),
            _ => value,
        }
    }

    /// An enum's discriminant, truncated to a type. Any other value's is zero.
    pub(super) fn discriminant(&mut self, value: Expr, ty: Ty, to: IntType) -> Expr {
        let (Form::Enum, TyKind::Adt(def, _)) = (self.form(ty), ty.kind()) else {
            self.emit(value);
            return self.scalar(0, Ty::int(to));
        };
        let variants = self.cx.variants(def);
        let numbers: Vec<i128> = variants.iter().map(|&it| self.cx.discriminant(it)).collect();
        // Constructors without fields are represented by their positions.
        if (0..numbers.len()).all(|at| numbers[at] == at as i128 && self.fields(ty, at).is_empty())
        {
            return self.int_to_int(self.at.cast(value), IntType::I32, to);
        }
        let (place, spare) = (Place::value(ty, self.hold(value)), 128 - to.bits());
        self.for_variant(&place, |this, variant, _| {
            let raised = numbers[variant] << spare;
            let bits =
                if to.is_signed() { (raised >> spare) as u128 } else { raised as u128 >> spare };
            this.scalar(bits, Ty::int(to))
        })
    }

    fn int_to_int(&mut self, value: Expr, from: IntType, to: IntType) -> Expr {
        let at = self.at;
        match (from.bits(), to.bits()) {
            (128, 128) | (64, 64) => value,
            (128, _) => {
                let low = self.runtime(INT128, "to-i64", [value]);
                self.int_to_int(low, IntType::I64, to)
            }
            (64, 128) => self.runtime(INT128, &for_sign(from, "of-i64"), [value]),
            (64, _) => self.truncate(at.op(P::I64ToInt, [value]), to),
            (_, 64 | 128) => self.int_to_int(at.op(P::I64OfInt, [value]), IntType::I64, to),
            _ if least(to) as i128 <= least(from) as i128 && greatest(from) <= greatest(to) => {
                value
            }
            _ => self.truncate(value, to),
        }
    }

    fn int_to_float(&mut self, value: Expr, from: IntType, to: FloatType) -> Expr {
        let at = self.at;
        let name = for_sign(from, if to == FloatType::F32 { "to-single" } else { "to-float" });
        match from.bits() {
            128 => self.runtime(INT128, &name, [value]),
            64 if from.is_signed() && to == FloatType::F64 => at.op(P::FloatOfI64, [value]),
            64 => self.runtime(INT64, &name, [value]),
            _ => {
                let exact = at.op(P::FloatOfI64, [at.op(P::I64OfInt, [value])]);
                if to == FloatType::F32 { at.op(P::FloatSingle, [exact]) } else { exact }
            }
        }
    }

    /// Truncates, and saturates.
    fn float_to_int(&mut self, value: Expr, to: IntType) -> Expr {
        let at = self.at;
        match to.bits() {
            128 => self.runtime(INT128, &for_sign(to, "of-float"), [value]),
            64 if to.is_signed() => at.op(P::FloatToI64, [value]),
            64 => self.runtime(INT64, "unsigned-of-float", [value]),
            _ => {
                let wide = self.hold(at.op(P::FloatToI64, [value]));
                let [low, high] = [least(to), greatest(to)].map(|bits| bits as i64);
                let is_above = at.op(P::I64Lt, [at.i64(high), wide.clone()]);
                let is_below = at.op(P::I64Lt, [wide.clone(), at.i64(low)]);
                let rest = at.if_(is_below, at.int(low), at.op(P::I64ToInt, [wide]));
                at.if_(is_above, at.int(high), rest)
            }
        }
    }
}
