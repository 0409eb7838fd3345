//! Finding a value's type while the program runs.

use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::{self, downcast_pointer, pointer_get_mut, pointer_to};

pub fn type_name<T: ?Sized>() -> &'static str {
    intrinsics::type_name::<T>()
}

pub fn type_name_of_val<T: ?Sized>(_value: &T) -> &'static str {
    intrinsics::type_name::<T>()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(&'static str);

impl TypeId {
    pub fn of<T: ?Sized>() -> TypeId {
        TypeId(intrinsics::type_name::<T>())
    }
}

pub trait Any: 'static {
    fn type_id(&self) -> TypeId;
}

impl<T: ?Sized + 'static> Any for T {
    fn type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }
}

/// Gives a trait object the methods that recover its type, which `$identify` tells.
macro_rules! downcasts {
    ($object:ty, $Trait:ident $identify:ident) => {
        impl $object {
            pub fn is<T: $Trait + 'static>(&self) -> bool {
                $Trait::$identify(self) == TypeId::of::<T>()
            }

            pub fn downcast_ref<T: $Trait + 'static>(&self) -> Option<&T> {
                if self.is::<T>() { Some(intrinsics::downcast(self)) } else { None }
            }

            pub fn downcast_mut<T: $Trait + 'static>(&mut self) -> Option<&mut T> {
                if !self.is::<T>() {
                    return None;
                }
                Some(pointer_get_mut(downcast_pointer(pointer_to(self))))
            }

            pub fn downcast<T: $Trait + 'static>(self: Box<Self>) -> Result<Box<T>, Box<Self>> {
                if !self.is::<T>() {
                    return Err(self);
                }
                Ok(Box::from_pointer(downcast_pointer(Box::into_pointer(self))))
            }
        }
    };
}

downcasts!(dyn Any, Any type_id);

impl Debug for dyn Any {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Any").finish_non_exhaustive()
    }
}
