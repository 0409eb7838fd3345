//! The primitives. Those on numbers are left to the kernel, after any check that they need.

use frontdoor_core::ir::{Atom, Repr, Shape};
use frontdoor_core::offload::{Header, calculate};
use frontdoor_surface::{Effect, Primitive, PrimitiveType, ValueKind};

use super::value::Value;
use super::{Compiler, Flow};
use crate::element::Number;
use crate::operator::{Expression, Operand};
use crate::reason::Reason;

impl Compiler<'_> {
    pub(super) fn primitive(&mut self, primitive: Primitive, operands: Vec<Value>) -> Flow<Value> {
        use Primitive as P;
        let result = match (primitive, &operands[..]) {
            (P::ArrayLength | P::StringLength, [sequence]) => self.length(sequence)?,
            (P::ArrayMake, [length, element]) => return self.make_array(length, element),
            (P::ArrayGet, [array, index]) => {
                let index = self.index(array, index, 0)?;
                return self.load(array, index);
            }
            (P::ArraySet, [array, index, element]) => {
                let index = self.index(array, index, 0)?;
                return self.store(array, index, element);
            }
            (P::StringGet, [string, index]) => self.bytes(string, index, 0)?,
            (P::StringGet32, [string, index]) => self.bytes(string, index, 2)?,
            (P::StringGet64, [string, index]) => self.bytes(string, index, 3)?,
            (P::StringMake, _) => return Err(self.refuse(Reason::Allocates)),

            (P::Same, [a, b]) => return self.each_case(a, |this, a| this.same(&a, b)),
            (P::IsImmediate | P::ValueKind | P::ValueTag | P::ValueSize, [value]) => {
                return self.each_case(value, |this, value| this.reflect(primitive, &value));
            }
            (P::ValueField, [value, index]) => {
                return self.each_case(value, |this, value| this.field(&value, index));
            }
            (P::Force, [lazy]) => return self.each_case(lazy, Self::force),
            (P::ParAsk, [request]) => return self.each_case(request, |this, it| this.ask(&it)),
            (P::ParSettle, _) => return Ok(Value::UNIT),
            _ => self.arithmetic(primitive, &operands)?,
        };
        Ok(Value::Number(self.number_for(Repr::of(primitive.result())), result))
    }

    fn each_case(
        &mut self,
        value: &Value,
        mut each: impl FnMut(&mut Self, Value) -> Flow<Value>,
    ) -> Flow<Value> {
        self.split(value.clone(), &|_, _| true, &mut each)
    }

    fn arithmetic(&mut self, primitive: Primitive, values: &[Value]) -> Flow<Operand> {
        use Primitive as P;
        use PrimitiveType as T;
        let is_number = |ty: &T| matches!(ty, T::Int | T::I64 | T::Float);
        match primitive.effect() {
            Effect::Io => return Err(self.refuse(Reason::Io)),
            Effect::Writes => return Err(self.refuse(Reason::Writes)),
            _ if primitive.operands().iter().all(is_number) => {}
            _ => return Err(self.refuse(Reason::Primitive(primitive.name()))),
        }
        let mut operands = Vec::new();
        for (value, &ty) in values.iter().zip(primitive.operands()) {
            operands.push(self.operand(value, self.number_for(Repr::of(ty)))?);
        }
        match primitive {
            P::I64OfInt | P::FloatOfBits | P::FloatToBits => return Ok(operands[0]),
            P::IntDiv | P::IntRem | P::I64Div | P::I64Rem | P::I64Udiv | P::I64Urem => {
                let is_not_zero = self.calculate(P::I64Ult, &[Operand::Constant(0), operands[1]]);
                self.require(is_not_zero)?;
            }
            _ => {}
        }
        Ok(self.calculate(primitive, &operands))
    }

    /// Applies a primitive on numbers that cannot fault here, now if its operands are known.
    pub(super) fn calculate(&mut self, primitive: Primitive, operands: &[Operand]) -> Operand {
        let atom = |(&operand, &ty): (&Operand, &PrimitiveType)| match (operand, Repr::of(ty)) {
            (Operand::Constant(bits), Repr::Word) => Some(Atom::Int(bits)),
            (Operand::Constant(bits), Repr::I64) => Some(Atom::I64(bits)),
            (Operand::Constant(bits), Repr::F64) => Some(Atom::F64(bits.cast_unsigned())),
            _ => None,
        };
        let atoms: Option<Vec<_>> = operands.iter().zip(primitive.operands()).map(atom).collect();
        match atoms.and_then(|atoms| calculate(primitive, &atoms)) {
            Some(Ok(Atom::Int(bits) | Atom::I64(bits))) => Operand::Constant(bits),
            Some(Ok(Atom::F64(bits))) => Operand::Constant(bits.cast_signed()),
            _ => self.compute(Expression::Primitive(primitive, operands.to_vec())),
        }
    }

    fn same(&mut self, a: &Value, b: &Value) -> Flow<Value> {
        self.each_case(b, |this, b| match (a, &b) {
            (&Value::Number(Number::Int, a), &Value::Number(Number::Int, b)) => {
                Ok(Value::Number(Number::Int, this.calculate(Primitive::IntEq, &[a, b])))
            }
            (Value::Heap(_), Value::Heap(_)) | (Value::Cell(_), _) | (_, Value::Cell(_)) => {
                Ok(Value::int((*a == b).into()))
            }
            // No language promises that two immutable values are one object.
            _ => Ok(Value::int(0)),
        })
    }

    fn reflect(&mut self, primitive: Primitive, value: &Value) -> Flow<Value> {
        let (kind, tag, size) = match (value, self.outside(value)) {
            (_, Some((Header::Made(Shape::Block { tag, .. }), size))) => {
                (ValueKind::Block, tag, size)
            }
            (_, Some((Header::Made(Shape::Array), size))) => (ValueKind::Array, 0, size),
            (_, Some((Header::Made(Shape::Exception), _)))
                if primitive != Primitive::IsImmediate =>
            {
                return Err(self.refuse(Reason::Primitive(primitive.name())));
            }
            (_, Some((header, _))) => (header.kind(), 0, 0),
            (Value::Number(Number::Float, _), _) => (ValueKind::Float, 0, 0),
            (Value::Number(Number::I64, _), _) => (ValueKind::I64, 0, 0),
            _ => (ValueKind::Immediate, 0, 0),
        };
        Ok(Value::int(match primitive {
            Primitive::IsImmediate => (kind == ValueKind::Immediate).into(),
            Primitive::ValueKind => kind as i64,
            Primitive::ValueTag => tag.into(),
            _ => size as i64,
        }))
    }

    fn field(&mut self, object: &Value, index: &Value) -> Flow<Value> {
        match self.outside(object) {
            Some((Header::Made(Shape::Block { .. } | Shape::Array), _)) => {
                let index = self.index(object, index, 0)?;
                self.load(object, index)
            }
            _ => Err(self.refuse(Reason::Primitive(Primitive::ValueField.name()))),
        }
    }
}
