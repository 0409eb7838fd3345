//! The traits of the arithmetic and bitwise operators, and their meaning for primitive types.

#[lang = "add"]
pub trait Add<Rhs = Self> {
    type Output;

    fn add(self, rhs: Rhs) -> Self::Output;
}

#[lang = "add_assign"]
pub trait AddAssign<Rhs = Self> {
    fn add_assign(&mut self, rhs: Rhs);
}

#[lang = "sub"]
pub trait Sub<Rhs = Self> {
    type Output;

    fn sub(self, rhs: Rhs) -> Self::Output;
}

#[lang = "sub_assign"]
pub trait SubAssign<Rhs = Self> {
    fn sub_assign(&mut self, rhs: Rhs);
}

#[lang = "mul"]
pub trait Mul<Rhs = Self> {
    type Output;

    fn mul(self, rhs: Rhs) -> Self::Output;
}

#[lang = "mul_assign"]
pub trait MulAssign<Rhs = Self> {
    fn mul_assign(&mut self, rhs: Rhs);
}

#[lang = "div"]
pub trait Div<Rhs = Self> {
    type Output;

    fn div(self, rhs: Rhs) -> Self::Output;
}

#[lang = "div_assign"]
pub trait DivAssign<Rhs = Self> {
    fn div_assign(&mut self, rhs: Rhs);
}

#[lang = "rem"]
pub trait Rem<Rhs = Self> {
    type Output;

    fn rem(self, rhs: Rhs) -> Self::Output;
}

#[lang = "rem_assign"]
pub trait RemAssign<Rhs = Self> {
    fn rem_assign(&mut self, rhs: Rhs);
}

#[lang = "bitand"]
pub trait BitAnd<Rhs = Self> {
    type Output;

    fn bitand(self, rhs: Rhs) -> Self::Output;
}

#[lang = "bitand_assign"]
pub trait BitAndAssign<Rhs = Self> {
    fn bitand_assign(&mut self, rhs: Rhs);
}

#[lang = "bitor"]
pub trait BitOr<Rhs = Self> {
    type Output;

    fn bitor(self, rhs: Rhs) -> Self::Output;
}

#[lang = "bitor_assign"]
pub trait BitOrAssign<Rhs = Self> {
    fn bitor_assign(&mut self, rhs: Rhs);
}

#[lang = "bitxor"]
pub trait BitXor<Rhs = Self> {
    type Output;

    fn bitxor(self, rhs: Rhs) -> Self::Output;
}

#[lang = "bitxor_assign"]
pub trait BitXorAssign<Rhs = Self> {
    fn bitxor_assign(&mut self, rhs: Rhs);
}

#[lang = "shl"]
pub trait Shl<Rhs = Self> {
    type Output;

    fn shl(self, rhs: Rhs) -> Self::Output;
}

#[lang = "shl_assign"]
pub trait ShlAssign<Rhs = Self> {
    fn shl_assign(&mut self, rhs: Rhs);
}

#[lang = "shr"]
pub trait Shr<Rhs = Self> {
    type Output;

    fn shr(self, rhs: Rhs) -> Self::Output;
}

#[lang = "shr_assign"]
pub trait ShrAssign<Rhs = Self> {
    fn shr_assign(&mut self, rhs: Rhs);
}

#[lang = "neg"]
pub trait Neg {
    type Output;

    fn neg(self) -> Self::Output;
}

#[lang = "not"]
pub trait Not {
    type Output;

    fn not(self) -> Self::Output;
}

macro_rules! binary {
    ($Trait:ident $method:ident $Assign:ident $assign:ident $op:tt: $($t:ty)*) => {$(
        impl $Trait<$t> for $t {
            type Output = $t;

            #[track_caller]
            fn $method(self, rhs: $t) -> $t {
                self $op rhs
            }
        }

        impl $Trait<&$t> for $t {
            type Output = $t;

            #[track_caller]
            fn $method(self, rhs: &$t) -> $t {
                self $op *rhs
            }
        }

        impl $Trait<$t> for &$t {
            type Output = $t;

            #[track_caller]
            fn $method(self, rhs: $t) -> $t {
                *self $op rhs
            }
        }

        impl $Trait<&$t> for &$t {
            type Output = $t;

            #[track_caller]
            fn $method(self, rhs: &$t) -> $t {
                *self $op *rhs
            }
        }

        impl $Assign<$t> for $t {
            #[track_caller]
            fn $assign(&mut self, rhs: $t) {
                *self = *self $op rhs;
            }
        }

        impl $Assign<&$t> for $t {
            #[track_caller]
            fn $assign(&mut self, rhs: &$t) {
                *self = *self $op *rhs;
            }
        }
    )*};
}

macro_rules! unary {
    ($Trait:ident $method:ident $op:tt: $($t:ty)*) => {$(
        impl $Trait for $t {
            type Output = $t;

            #[track_caller]
            fn $method(self) -> $t {
                $op self
            }
        }

        impl $Trait for &$t {
            type Output = $t;

            #[track_caller]
            fn $method(self) -> $t {
                $op *self
            }
        }
    )*};
}

/// What an integer can be shifted by. One trait stands in for an impl at every pair of types.
pub trait ShiftCount {
    fn shift_count(self) -> i64;
}

macro_rules! shift {
    ($Trait:ident $method:ident $Assign:ident $assign:ident $op:tt: $($t:ty)*) => {$(
        impl<R: ShiftCount> $Trait<R> for $t {
            type Output = $t;

            #[track_caller]
            fn $method(self, rhs: R) -> $t {
                self $op R::shift_count(rhs)
            }
        }

        impl<R: ShiftCount> $Trait<R> for &$t {
            type Output = $t;

            #[track_caller]
            fn $method(self, rhs: R) -> $t {
                *self $op R::shift_count(rhs)
            }
        }

        impl<R: ShiftCount> $Assign<R> for $t {
            #[track_caller]
            fn $assign(&mut self, rhs: R) {
                *self = *self $op R::shift_count(rhs);
            }
        }
    )*};
}

macro_rules! integers {
    ($($t:ty)*) => {
        binary!(Add add AddAssign add_assign +: $($t)* f32 f64);
        binary!(Sub sub SubAssign sub_assign -: $($t)* f32 f64);
        binary!(Mul mul MulAssign mul_assign *: $($t)* f32 f64);
        binary!(Div div DivAssign div_assign /: $($t)* f32 f64);
        binary!(Rem rem RemAssign rem_assign %: $($t)* f32 f64);
        binary!(BitAnd bitand BitAndAssign bitand_assign &: $($t)* bool);
        binary!(BitOr bitor BitOrAssign bitor_assign |: $($t)* bool);
        binary!(BitXor bitxor BitXorAssign bitxor_assign ^: $($t)* bool);
        shift!(Shl shl ShlAssign shl_assign <<: $($t)*);
        shift!(Shr shr ShrAssign shr_assign >>: $($t)*);
        unary!(Not not !: $($t)* bool);

        $(impl ShiftCount for $t {
            fn shift_count(self) -> i64 {
                self as i64
            }
        })*
    };
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
unary!(Neg neg -: i8 i16 i32 i64 i128 isize f32 f64);

impl<R: ShiftCount + Copy> ShiftCount for &R {
    fn shift_count(self) -> i64 {
        R::shift_count(*self)
    }
}
