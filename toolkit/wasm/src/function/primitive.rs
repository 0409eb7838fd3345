//! The primitives. An immediate is twice its number, so many need no untagging.

use frontdoor_core::ir::{Atom, MAX_ARRAY_LENGTH, MAX_STRING_LENGTH, Site};
use frontdoor_surface::{Fault, Primitive, PrimitiveType};
use wasm_encoder::InstructionSink;

use super::Compiler;
use super::code::at;
use crate::layout::{
    BLOCK, DONE, EXCEPTION, FIELDS, HEADER, KIND_SHIFT, LAZY, LENGTH, MUTABLE, TAG_SHIFT, immediate,
};

/// A string of a known length up to this is made without a call.
const SHORT_STRING: i64 = 64;

trait Tagging {
    fn tag(&mut self) -> &mut Self;
    fn untag(&mut self) -> &mut Self;
    /// Makes an immediate of an unsigned `i32`.
    fn tag_small(&mut self) -> &mut Self;
    /// Clears the bit that a right shift has moved into the place of the tag.
    fn retag(&mut self) -> &mut Self;
    fn unit(&mut self) -> &mut Self;
}

impl Tagging for InstructionSink<'_> {
    fn tag(&mut self) -> &mut Self {
        self.i64_const(1).i64_shl()
    }

    fn untag(&mut self) -> &mut Self {
        self.i64_const(1).i64_shr_s()
    }

    fn tag_small(&mut self) -> &mut Self {
        self.i64_extend_i32_u().tag()
    }

    fn retag(&mut self) -> &mut Self {
        self.i64_const(-2).i64_and()
    }

    fn unit(&mut self) -> &mut Self {
        self.i64_const(0)
    }
}

impl Compiler<'_, '_> {
    fn push_all(&mut self, operands: &[Atom]) -> InstructionSink<'_> {
        operands.iter().for_each(|&operand| self.push(operand));
        self.emit()
    }

    /// Pushes the result of a primitive that gives a truth value, as an `i32`.
    pub(super) fn test(&mut self, primitive: Primitive, operands: &[Atom]) {
        use Primitive as P;
        if let (P::IsForced, &[lazy]) = (primitive, operands) {
            return self.has_shape(lazy, LAZY | DONE);
        }
        self.movable.learn_from(primitive, operands);
        let mut code = self.push_all(operands);
        match primitive {
            P::IntEq | P::I64Eq | P::Same => code.i64_eq(),
            P::IntLt | P::I64Lt => code.i64_lt_s(),
            P::IntLe => code.i64_le_s(),
            P::I64Ult => code.i64_lt_u(),
            P::FloatEq => code.f64_eq(),
            P::FloatLt => code.f64_lt(),
            P::FloatLe => code.f64_le(),
            P::IsImmediate => code.i32_wrap_i64().i32_const(1).i32_and().i32_eqz(),
            _ => unreachable!("{primitive:?} does not give a truth value"),
        };
    }

    pub(super) fn primitive(
        &mut self,
        primitive: Primitive,
        operands: &[Atom],
        site: Option<Site>,
    ) {
        use Primitive as P;
        if primitive.result() == PrimitiveType::Bool {
            self.test(primitive, operands);
            self.emit().tag_small();
            return;
        }
        self.movable.learn_from(primitive, operands);
        match (primitive, operands) {
            (P::IntDiv | P::IntRem | P::I64Div | P::I64Rem | P::I64Udiv | P::I64Urem, &[a, b]) => {
                self.divide(primitive, a, b, site);
            }
            (P::StringMake, &[Atom::Int(bytes @ 0..=SHORT_STRING)]) => {
                self.short_string(bytes as usize)
            }
            (P::StringMake, _) => self.make("string_make", MAX_STRING_LENGTH, operands, site),
            (P::ArrayMake, _) => self.make("array_make", MAX_ARRAY_LENGTH, operands, site),
            (P::StringGet, &[string, index]) => {
                self.locate(string, index, site).i32_const(1).i32_shr_u().i32_add();
                self.emit().i64_load8_u(at(FIELDS)).tag();
            }
            (P::StringSet, &[string, index, byte]) => {
                self.locate(string, index, site).i32_const(1).i32_shr_u().i32_add();
                self.push_all(&[byte]).untag().i64_store8(at(FIELDS)).unit();
            }
            (P::StringGet32, &[string, index]) => {
                self.locate_packed(string, index, 2, site).i64_load32_s(at(FIELDS)).tag();
            }
            (P::StringSet32, &[string, index, value]) => {
                self.locate_packed(string, index, 2, site);
                self.push_all(&[value]).untag().i64_store32(at(FIELDS)).unit();
            }
            (P::StringGet64, &[string, index]) => {
                self.locate_packed(string, index, 3, site).i64_load(at(FIELDS));
            }
            (P::StringSet64, &[string, index, value]) => {
                self.locate_packed(string, index, 3, site);
                self.push_all(&[value]).i64_store(at(FIELDS)).unit();
            }
            (P::ArrayGet, &[array, index]) => {
                self.locate(array, index, site).i32_const(2).i32_shl().i32_add();
                self.emit().i64_load(at(FIELDS));
            }
            (P::ArraySet, &[array, index, value]) => {
                self.locate(array, index, site).i32_const(2).i32_shl().i32_add();
                self.store(array, FIELDS, value);
            }
            (P::StringCopy, _) => self.over_range("string_copy", operands, site),
            (P::ArrayCopy, _) => self.over_range("array_copy", operands, site),
            (P::Write, _) => self.over_range("write", operands, site),
            (P::StringCompare, _) => _ = self.routine("string_compare", operands),
            (P::ValueKind, &[value]) => self.kind(value),
            (P::ValueTag, &[value]) => self.tag(value),
            (P::ValueSize, _) => _ = self.routine("value_size", operands),
            (P::ValueField, &[value, index]) => {
                self.push(index);
                self.routine("value_size", &[value]).i64_ge_u();
                self.fault_if(Fault::OutOfBounds, site);
                self.routine("value_field", operands);
            }
            (P::Force, &[lazy]) => self.force(lazy, site),

            (P::Clock, _) => _ = self.routine("clock", &[]),
            (P::Flush, _) => _ = self.routine("flush", &[]).unit(),
            (P::Read, _) => {
                self.routine("in_bounds", operands).i32_eqz();
                self.fault_if(Fault::OutOfBounds, site);
                self.routine("read", operands);
            }
            (P::Arguments, _) => {
                self.prepare_slow_path();
                self.preserving("arguments", |_| {});
            }
            (P::ParAsk, _) if self.context.table.ask.is_some() => {
                self.set_site(site);
                self.prepare_slow_path();
                self.preserving("ask", |this| _ = this.push_all(operands));
            }
            (P::ParAsk | P::ParDefer | P::ParSettle, _) => _ = self.emit().unit(),
            (P::Exit, _) => self.exit(operands[0]),
            _ => compute(primitive, &mut self.push_all(operands)),
        }
    }

    fn routine(&mut self, name: &str, operands: &[Atom]) -> InstructionSink<'_> {
        self.push_all(operands);
        self.call_routine(name);
        self.emit()
    }

    fn divide(&mut self, primitive: Primitive, dividend: Atom, divisor: Atom, site: Option<Site>) {
        use Primitive as P;
        if !matches!(divisor, Atom::Int(1..) | Atom::I64(1..)) {
            self.push_all(&[divisor]).i64_eqz();
            self.fault_if(Fault::DivisionByZero, site);
        }
        if primitive == P::I64Div {
            // Wasm traps where the quotient overflows, which a tagged divisor cannot cause.
            self.push_all(&[divisor]).i64_const(-1).i64_eq();
            self.code.unlikely().if_word();
            self.push_all(&[Atom::I64(0), dividend]).i64_sub().else_();
            self.push_all(&[dividend, divisor]).i64_div_s();
            return self.code.end();
        }
        let mut code = self.push_all(&[dividend, divisor]);
        match primitive {
            P::IntDiv => code.i64_div_s().tag(),
            P::I64Udiv => code.i64_div_u(),
            P::I64Urem => code.i64_rem_u(),
            _ => code.i64_rem_s(),
        };
    }

    fn make(&mut self, routine: &str, greatest: i64, operands: &[Atom], site: Option<Site>) {
        self.push_all(&operands[..1]).i64_const(immediate(greatest)).i64_gt_u();
        self.fault_if(Fault::InvalidLength, site);
        self.prepare_slow_path();
        self.preserving(routine, |this| _ = this.push_all(operands));
    }

    /// Checks an index, then pushes the low halves of the object and of the index.
    fn locate(&mut self, object: Atom, index: Atom, site: Option<Site>) -> InstructionSink<'_> {
        // Compared as unsigned, a negative index is too large.
        self.push_all(&[index, object]).i32_wrap_i64().i64_load32_u(at(LENGTH)).tag().i64_ge_u();
        self.fault_if(Fault::OutOfBounds, site);
        self.push_pointer(object);
        self.push_pointer(index);
        self.emit()
    }

    /// Checks the index of a group of `1 << scale` bytes, and pushes its address less [`FIELDS`].
    fn locate_packed(
        &mut self,
        string: Atom,
        index: Atom,
        scale: i32,
        site: Option<Site>,
    ) -> InstructionSink<'_> {
        self.push_all(&[index]).untag();
        self.push_pointer(string);
        self.emit().i64_load32_u(at(LENGTH)).i64_const(scale.into()).i64_shr_u().i64_ge_u();
        self.fault_if(Fault::OutOfBounds, site);
        self.push_pointer(string);
        self.push_pointer(index);
        let mut code = self.emit();
        code.i32_const(scale - 1).i32_shl().i32_add();
        code
    }

    /// Calls a routine that checks its own ranges.
    fn over_range(&mut self, routine: &str, operands: &[Atom], site: Option<Site>) {
        self.routine(routine, operands).i32_eqz();
        self.fault_if(Fault::OutOfBounds, site);
        self.emit().unit();
    }

    fn kind(&mut self, value: Atom) {
        self.push_all(&[value]).i32_wrap_i64().i32_const(1).i32_and();
        self.code.if_word();
        self.push_all(&[value]).i32_wrap_i64().i64_load8_u(at(HEADER));
        self.emit().i64_const(KIND_SHIFT.into()).i64_shr_u().tag().else_().i64_const(0);
        self.code.end();
    }

    fn tag(&mut self, value: Atom) {
        let shape = self.object;
        self.push_all(&[value]).i32_wrap_i64().i32_load(at(HEADER)).local_tee(shape);
        self.emit().i32_extend8_s().i32_const(BLOCK.cast_signed()).i32_ne();
        self.code.unlikely().if_word();
        self.emit().local_get(shape).i32_const(EXCEPTION.cast_signed()).i32_eq();
        self.code.if_word();
        self.push_all(&[value]).i32_wrap_i64().i32_load(at(FIELDS)).i64_load(at(FIELDS));
        self.emit().else_().i64_const(0);
        self.code.end();
        self.emit().else_();
        self.emit().local_get(shape);
        if self.context.table.ask.is_some() {
            self.emit().i32_const(!MUTABLE.cast_signed()).i32_and();
        }
        self.emit().i32_const(TAG_SHIFT.cast_signed()).i32_shr_u().tag_small();
        self.code.end();
    }
}

/// Replaces the operands of a primitive that cannot fault with its result.
fn compute(primitive: Primitive, code: &mut InstructionSink) {
    use Primitive as P;
    match primitive {
        P::IntAdd | P::I64Add => code.i64_add(),
        P::IntSub | P::I64Sub => code.i64_sub(),
        P::IntAnd | P::I64And => code.i64_and(),
        P::IntOr | P::I64Or => code.i64_or(),
        P::IntXor | P::I64Xor => code.i64_xor(),
        P::IntShl | P::I64Shl => code.untag().i64_shl(),
        P::IntMul => code.untag().i64_mul(),
        P::IntShr => code.untag().i64_shr_s().retag(),
        P::IntUshr => code.untag().i64_shr_u().retag(),

        P::I64Mul => code.i64_mul(),
        P::I64Shr => code.untag().i64_shr_s(),
        P::I64Ushr => code.untag().i64_shr_u(),
        P::I64Clz => code.i64_clz().tag(),
        P::I64OfInt => code.untag(),
        P::I64ToInt => code.tag(),

        P::FloatAdd => code.f64_add(),
        P::FloatSub => code.f64_sub(),
        P::FloatMul => code.f64_mul(),
        P::FloatDiv => code.f64_div(),
        P::FloatNeg => code.f64_neg(),
        P::FloatAbs => code.f64_abs(),
        P::FloatSqrt => code.f64_sqrt(),
        P::FloatFloor => code.f64_floor(),
        P::FloatCeil => code.f64_ceil(),
        P::FloatTrunc => code.f64_trunc(),
        P::FloatNearest => code.f64_nearest(),
        P::FloatSingle => code.f32_demote_f64().f64_promote_f32(),
        P::FloatOfI64 => code.f64_convert_i64_s(),
        P::FloatToI64 => code.i64_trunc_sat_f64_s(),
        P::FloatOfBits => code.f64_reinterpret_i64(),
        P::FloatToBits => code.i64_reinterpret_f64(),

        P::StringLength | P::ArrayLength => code.i32_wrap_i64().i64_load32_u(at(LENGTH)).tag(),
        _ => unreachable!("the IR has another spelling for {primitive:?}"),
    };
}
