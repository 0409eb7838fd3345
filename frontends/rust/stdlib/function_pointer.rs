//! The traits of function pointers, which let a type that holds one derive them.

use crate::fmt::{self, Debug, Formatter};
use crate::hash::{Hash, Hasher};
use crate::intrinsics::function_eq;

macro_rules! function_pointer {
    ($($A:ident)*) => {
        impl<R, $($A),*> PartialEq for fn($($A),*) -> R {
            fn eq(&self, other: &Self) -> bool {
                function_eq(*self, *other)
            }
        }

        impl<R, $($A),*> Eq for fn($($A),*) -> R {}

        // A function has no address here, to be hashed or shown.
        impl<R, $($A),*> Hash for fn($($A),*) -> R {
            fn hash<State: Hasher>(&self, _state: &mut State) {}
        }

        impl<R, $($A),*> Debug for fn($($A),*) -> R {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.pad("0x0")
            }
        }
    };
}

function_pointer!();
function_pointer!(A);
function_pointer!(A B);
function_pointer!(A B C);
function_pointer!(A B C D);
function_pointer!(A B C D E);
function_pointer!(A B C D E F);
