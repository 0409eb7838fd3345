//! The sizes that `size_of` reports. They are a 64-bit machine's, and no value here has them.

use super::Lowerer;
use super::layout::{Form, Repr};
use crate::hir::FloatType;
use crate::ty::{Ty, TyKind};

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) bytes: u64,
    pub(super) align: u64,
    /// How many patterns of bits some part never has, in which an enum can keep its other variants.
    niches: u64,
}

impl Size {
    const EMPTY: Self = Self { bytes: 0, align: 1, niches: 0 };

    fn scalar(bytes: u64, niches: u64) -> Self {
        Self { bytes, align: bytes, niches }
    }

    /// Fields are ordered so that only the end needs padding.
    fn of_record(parts: impl IntoIterator<Item = Self>) -> Self {
        let sum = parts.into_iter().fold(Self::EMPTY, |sum, part| Self {
            bytes: sum.bytes.saturating_add(part.bytes),
            align: sum.align.max(part.align),
            niches: sum.niches.max(part.niches),
        });
        Self { bytes: sum.bytes.next_multiple_of(sum.align), ..sum }
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn size(&mut self, ty: Ty) -> Size {
        match (ty.kind(), self.form(ty)) {
            (TyKind::Bool, _) => Size::scalar(1, 254),
            (TyKind::Char, _) => Size::scalar(4, u32::MAX.into()),
            (TyKind::Int(int), _) => Size::scalar((int.bits() / 8).into(), 0),
            (TyKind::Float(float), _) => {
                Size::scalar(if float == FloatType::F32 { 4 } else { 8 }, 0)
            }
            (_, Form::Shared(target) | Form::Exclusive(target) | Form::Box(target)) => {
                let is_fat = self.repr(target) == Repr::Unsized;
                Size { bytes: if is_fat { 16 } else { 8 }, ..Size::scalar(8, 1) }
            }
            (_, Form::Function(..)) => Size::scalar(8, 1),
            // A pointer, and a capacity that never has its top bit set.
            (_, Form::Buffer(_)) => Size { bytes: 16, ..Size::scalar(8, u32::MAX.into()) },
            (_, Form::Array(element, length)) => {
                let element = self.size(element);
                Size { bytes: element.bytes.saturating_mul(length as u64), ..element }
            }
            (TyKind::Adt(def, args), _) if self.cx.is_lang(def, "unsafe_cell") => {
                Size { niches: 0, ..self.size(args.types[0]) }
            }
            (TyKind::Adt(def, _), _)
                if ["rc", "rc_weak", "arc", "arc_weak"]
                    .iter()
                    .any(|it| self.cx.is_lang(def, it)) =>
            {
                let pointers = self.fields(ty, 0).iter().map(|&field| self.size(field));
                pointers.max_by_key(|it| it.bytes).unwrap_or(Size::EMPTY)
            }
            (_, Form::Enum) => self.enum_size(ty),
            _ => Size::of_record(self.field_sizes(ty, 0)),
        }
    }

    fn field_sizes(&mut self, ty: Ty, variant: usize) -> Vec<Size> {
        self.fields(ty, variant).iter().map(|&field| self.size(field)).collect()
    }

    /// The smaller of a layout with a tag, and one that hides the tag in the largest variant.
    fn enum_size(&mut self, ty: Ty) -> Size {
        let TyKind::Adt(def, _) = ty.kind() else { return Size::EMPTY };
        let variants: Vec<_> =
            (0..self.variant_count(ty)).map(|it| self.field_sizes(ty, it)).collect();
        let mut bare: Vec<_> = variants.iter().cloned().map(Size::of_record).collect();
        bare.sort_by_key(|it| it.bytes);
        let (count, repr) = (variants.len() as u64, self.cx.program[def].attributes.repr);
        let Some(largest) = bare.pop() else { return Size::EMPTY };
        if count == 1 && repr.is_none() {
            return largest;
        }

        let numbers: Vec<_> =
            self.cx.variants(def).iter().map(|&it| self.cx.discriminant(it)).collect();
        let fits = |bytes: &u64| {
            let limit = 1 << (8 * bytes - u64::from(numbers.iter().any(|&it| it < 0)));
            numbers.iter().all(|number| (-limit..limit).contains(number))
        };
        let needed = [1, 2, 4].into_iter().find(fits).unwrap_or(8);
        let tag = Size::scalar(repr.map_or(needed, |int| (int.bits() / 8).into()), 0);
        let tagged = variants.into_iter().map(|it| Size::of_record(it.into_iter().chain([tag])));
        let (bytes, align) = tagged.fold((0, 1), |(a, b), it| (it.bytes.max(a), it.align.max(b)));
        let bytes = bytes.next_multiple_of(align);

        let beside_niche = largest.bytes.saturating_sub(largest.align);
        let hides = largest.niches >= count - 1 && bare.iter().all(|it| it.bytes <= beside_niche);
        if repr.is_none() && hides && largest.bytes < bytes && largest.align == align {
            Size { niches: largest.niches - (count - 1), ..largest }
        } else {
            Size { bytes, align, niches: (1_u64 << (8 * tag.bytes.min(4))).saturating_sub(count) }
        }
    }
}
