//! The functions that `std::intrinsics` declares. Each call is expanded in place.

use frontdoor_sdk::surface::{Arm, Expr, ExprKind, Name, Primitive as P};

use super::layout::{Form, Repr};
use super::place::{Place, PlaceKind};
use super::sequence::Run;
use super::term::Terms;
use super::{Lowerer, lang};
use crate::error;
use crate::hir::{BinaryOp, DefId, IntType, Mutability};
use crate::ty::{Args, Signature, Ty, TyKind};

const DECIMAL: &str = "runtime.decimal";
const PAR: &str = "runtime.par";
const TEXT: &str = "runtime.text";

/// A call of an intrinsic, whose arguments have been evaluated.
struct Call<'a> {
    name: &'a str,
    /// The first type argument, or unit.
    ty: Ty,
    signature: Signature,
    arguments: &'a [Expr],
}

impl Call<'_> {
    fn argument(&self, index: usize) -> Expr {
        self.arguments[index].clone()
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn intrinsic(&mut self, def: DefId, args: Args, arguments: Vec<Expr>) -> Expr {
        let call = Call {
            name: self.cx.program[def].ident.name.as_str(),
            ty: args.types.first().copied().unwrap_or_else(Ty::unit),
            signature: self.signature(def, args),
            arguments: &arguments,
        };
        let families = [
            Self::value_intrinsic,
            Self::type_intrinsic,
            Self::sequence_intrinsic,
            Self::parallel_intrinsic,
            Self::number_intrinsic,
            Self::world_intrinsic,
        ];
        families.into_iter().find_map(|family| family(self, &call)).unwrap_or_else(|| {
            self.refuse(error::unsupported(self.at.0, format!("the intrinsic `{}`", call.name)))
        })
    }

    /// A `usize` argument, as a position.
    fn position(&self, call: &Call, index: usize) -> Expr {
        self.at.op(P::I64ToInt, [call.argument(index)])
    }

    /// The slice or the `str` that an argument refers to.
    fn run_argument(&mut self, call: &Call, index: usize) -> Run {
        let reference = call.signature.inputs[index];
        self.run(self.cx.pointee(reference).unwrap_or(reference), call.argument(index))
    }

    /// A `str` argument, as a string of its own.
    fn string_argument(&mut self, call: &Call) -> Expr {
        let run = self.run_argument(call, 0);
        self.duplicate(run)
    }

    /// What a place holds, kept safe from a write to the place.
    fn rescue(&mut self, place: &Place) -> Expr {
        let value = self.read(place);
        match self.repr(place.ty) {
            Repr::Object => self.shallow_copy(place.ty, &value),
            _ => self.hold(value),
        }
    }

    fn value_intrinsic(&mut self, call: &Call) -> Option<Expr> {
        let (at, ty) = (self.at, call.ty);
        let target = |this: &mut Self, index| this.behind_exclusive(call.argument(index), ty);
        Some(match call.name {
            "forget" => at.unit(),
            "drop_in_place" => {
                let place = target(self, 0);
                self.effects(|this| this.drop_place(&place))
            }
            "replace" => {
                let place = target(self, 0);
                let old = self.rescue(&place);
                self.write(&place, call.argument(1));
                old
            }
            "swap" => {
                let (left, right) = (target(self, 0), target(self, 1));
                let (first, second) = (self.rescue(&left), self.read(&right));
                self.write(&left, second);
                self.effects(|this| this.write(&right, first))
            }
            "downcast" | "downcast_pointer" if matches!(ty.kind(), TyKind::Dyn(_)) => {
                self.resize(call.argument(0), call.signature.inputs[0], call.signature.output)
            }
            "downcast" | "downcast_pointer" => at.cast(call.argument(0)),
            "function_eq" => at.op(P::Same, [call.argument(0), call.argument(1)]),
            "pointer_new" => self.allocate(ty, call.argument(0)),
            "pointer_to" | "pointer_get_mut" => call.argument(0),
            "pointer_get" | "pointer_read" => {
                let place = target(self, 0);
                self.read(&place)
            }
            "pointer_eq" => {
                let pointers = [call.argument(0), call.argument(1)];
                // An object that is never changed may be shared, and so has no identity.
                if self.repr(ty) == Repr::Object {
                    let object = self.representative(ty);
                    self.layouts.mutated.insert(object);
                }
                at.op(
                    if self.repr(ty) == Repr::Word { P::ReferenceSame } else { P::Same },
                    pointers,
                )
            }
            _ => return None,
        })
    }

    fn type_intrinsic(&mut self, call: &Call) -> Option<Expr> {
        let (at, ty) = (self.at, call.ty);
        Some(match (call.name, self.form(ty)) {
            ("needs_drop", _) => at.bool(self.needs_drop(ty)),
            ("size_of_val", Form::Slice(element)) => {
                let length = at.op(P::I64OfInt, [self.run_argument(call, 0).length]);
                at.op(P::I64Mul, [length, at.i64(self.size(element).bytes as i64)])
            }
            ("size_of_val", Form::Dyn) => {
                self.refuse(error::unsupported(at.0, "the size of a trait object"))
            }
            ("size_of" | "size_of_val", _) => at.i64(self.size(ty).bytes as i64),
            ("align_of", _) => at.i64(self.size(ty).align as i64),
            ("type_name", _) => self.text(&self.cx.type_name(ty)),
            ("discriminant_value", _) => self.discriminant(call.argument(0), ty, IntType::Isize),
            _ => return None,
        })
    }

    fn sequence_intrinsic(&mut self, call: &Call) -> Option<Expr> {
        let (at, ty) = (self.at, call.ty);
        let slot = |this: &mut Self| match call.name.starts_with("buffer") {
            true => Place::new(ty, PlaceKind::Element(call.argument(0), this.position(call, 1))),
            false => {
                let run = this.run_argument(call, 0);
                this.element(&run, this.position(call, 1))
            }
        };
        Some(match call.name {
            "buffer_new" => {
                // A count that would wrap when it is scaled must still be too large.
                let is_huge = at.op(P::I64Ult, [at.i64(u32::MAX.into()), call.argument(0)]);
                self.new_storage(ty, at.if_(is_huge, at.int(-1), self.position(call, 0)))
            }
            "buffer_capacity" => at.op(P::I64OfInt, [self.capacity(ty, call.argument(0))]),
            "buffer_get" | "slice_get" | "buffer_read" | "slice_read" => {
                let slot = slot(self);
                self.read(&slot)
            }
            "buffer_get_mut" | "slice_get_mut" => {
                let slot = slot(self);
                self.borrow(&slot, Mutability::Mut)
            }
            "buffer_write" | "slice_write" => {
                let slot = slot(self);
                self.effects(|this| this.write(&slot, call.argument(2)))
            }
            "buffer_slice" | "buffer_slice_mut" => {
                self.slice(call.argument(0), self.position(call, 1), self.position(call, 2))
            }
            "slice_len" => at.op(P::I64OfInt, [self.run_argument(call, 0).length]),
            "slice_part" | "slice_part_mut" => {
                let run = self.run_argument(call, 0);
                let start = self.offset(&run, self.position(call, 1));
                self.slice(run.storage, start, self.position(call, 2))
            }
            "slice_move" => {
                let [from, to] = [0, 1].map(|index| self.run_argument(call, index));
                self.transfer(from, to)
            }
            "array_into_buffer" | "array_from_buffer" | "str_as_bytes" | "str_as_bytes_mut"
            | "str_from_bytes" | "str_from_bytes_mut" => call.argument(0),
            _ => return None,
        })
    }

    /// An operation is given a closure and a function that calls it, and then its own arguments.
    fn parallel_intrinsic(&mut self, call: &Call) -> Option<Expr> {
        let (at, name) = (self.at, call.name.strip_prefix("par_")?);
        let opaque = |index| at.cast(call.argument(index));
        let narrowed = |this: &mut Self, index| this.runtime(PAR, "narrow", [call.argument(index)]);
        let (left, right) = (self.held_name(), self.held_name());
        let operator = |names: &[&Name], adapt: &dyn Fn(Expr) -> Expr| {
            let operands = names.iter().map(|name| adapt(at.name(name)));
            let body = at.apply(call.argument(1), [call.argument(0)].into_iter().chain(operands));
            at.lambda(names.iter().map(|name| at.binder(name)), body)
        };
        let mut arguments = vec![self.runtime(PAR, "by-value", [at.unit()])];
        match name {
            "length" => return Some(at.op(P::I64OfInt, [self.runtime(PAR, name, [opaque(0)])])),
            "get" => return Some(self.runtime(PAR, name, [opaque(0), self.position(call, 1)])),
            "init" => {
                let f = operator(&[&left], &|index| at.op(P::I64OfInt, [index]));
                arguments.extend([narrowed(self, 2), f]);
            }
            "map" => arguments.extend([operator(&[&left], &|it| it), opaque(2)]),
            "hist" => {
                let bin = at.variable(at.qualified(PAR, "narrow"));
                arguments.extend([bin, operator(&[&left, &right], &|it| it), call.argument(2)]);
                arguments.extend([narrowed(self, 3), opaque(4), opaque(5)]);
            }
            _ => arguments.extend([
                operator(&[&left, &right], &|it| it),
                call.argument(2),
                opaque(3),
            ]),
        }
        Some(at.cast(self.runtime(PAR, &format!("{name}-as"), arguments)))
    }

    fn number_intrinsic(&mut self, call: &Call) -> Option<Expr> {
        let (at, all) = (self.at, || call.arguments.to_vec());
        if let TyKind::Int(int) = call.ty.kind() {
            let named = |name| call.name.contains(name);
            let ops = [("add", BinaryOp::Add), ("sub", BinaryOp::Sub), ("mul", BinaryOp::Mul)];
            let (_, op) = ops.into_iter().find(|(name, _)| named(*name))?;
            let operation = if named("wrapping") { Self::wrapping } else { Self::overflows };
            return Some(operation(self, op, int, [call.argument(0), call.argument(1)]));
        }
        let primitive = match call.name {
            "leading_zeros" => P::I64Clz,
            "char_from_code" => P::Cast,
            "float_to_bits" => P::FloatToBits,
            "float_from_bits" => P::FloatOfBits,
            "fabs" => P::FloatAbs,
            "sqrt" => P::FloatSqrt,
            "floor" => P::FloatFloor,
            "ceil" => P::FloatCeil,
            "trunc" => P::FloatTrunc,
            "nearbyint" => P::FloatNearest,
            "digits" => {
                let digits =
                    self.runtime(TEXT, "of-unsigned", [call.argument(1), call.argument(0)]);
                return Some(self.whole_text(digits));
            }
            "float_fixed" | "float_scientific" => {
                let name = call.name.trim_start_matches("float_");
                let text = self.runtime(DECIMAL, name, [self.position(call, 0), call.argument(1)]);
                return Some(self.whole_text(text));
            }
            "float_shortest" => return Some(self.shortest(call, "shortest-digits", &[])),
            "single_shortest" => return Some(self.shortest(call, "interior-digits", &[24, -149])),
            "float_parse" => {
                let invalid = at.lambda([at.wildcard()], at.float(f64::NAN));
                let text = self.string_argument(call);
                return Some(self.runtime(DECIMAL, "parse", [invalid, text]));
            }
            name if matches!(call.signature.output.kind(), TyKind::Float(_)) => {
                return Some(self.runtime("runtime.math", name, all()));
            }
            _ => return None,
        };
        Some(at.primitive(primitive, all()))
    }

    fn shortest(&mut self, call: &Call, function: &str, format: &[i64]) -> Expr {
        let (at, [digits, exponent]) = (self.at, [self.held_name(), self.held_name()]);
        let arguments = format.iter().map(|&it| at.int(it)).chain([call.argument(0)]);
        let pair = self.runtime(DECIMAL, function, arguments);
        let fields = vec![self.whole_text(at.name(&digits)), at.name(&exponent)];
        let result = self.construct(call.signature.output, 0, fields);
        let pattern = at.tuple_pattern([at.binder(&digits), at.binder(&exponent)]);
        at.switch(pair, vec![Arm::new(pattern, result)])
    }

    fn world_intrinsic(&mut self, call: &Call) -> Option<Expr> {
        let at = self.at;
        Some(match call.name {
            "write" => {
                let Run { storage, start, length, .. } = self.run_argument(call, 1);
                at.op(P::Write, [call.argument(0), storage, start, length])
            }
            "entry_result" => self.entry_result(call.ty, call.argument(0)),
            name if let Some(kind) = name.strip_prefix("file_") => {
                self.load_file(&format!("load-{kind}"), call.ty, call.argument(0))
            }
            "flush" => at.op(P::Flush, [at.unit()]),
            "read" => {
                let Run { storage, start, length, .. } = self.run_argument(call, 0);
                at.op(P::I64OfInt, [at.op(P::Read, [storage, start, length])])
            }
            "arguments" => self.whole_text(at.op(P::Arguments, [at.unit()])),
            "clock" => at.op(P::I64OfInt, [at.op(P::Clock, [at.unit()])]),
            "exit" => at.op(P::Exit, [call.argument(0)]),
            "panic" => at.op(P::Fail, [self.string_argument(call)]),
            "catch_panic" => {
                let object = self.cx.pointee(call.signature.inputs[0])?;
                let method = *self.cx.program[lang(self.cx, "fn_mut")].kind.members().first()?;
                let args = Args::of(&[object, Ty::unit()]);
                let body = self.block(|this| {
                    let run = this.call(method, args, vec![call.argument(0), at.unit()]);
                    this.emit(run);
                    at.bool(false)
                });
                at.expr(ExprKind::Try(body.into(), vec![Arm::new(at.wildcard(), at.bool(true))]))
            }
            _ => return None,
        })
    }
}
