//! What error types have in common, and boxes that hold any of them.

use crate::any::TypeId;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::intrinsics::{self, downcast_pointer, pointer_get_mut, pointer_to};

pub trait Error: Debug + Display {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        None
    }

    fn description(&self) -> &str {
        "description() is deprecated; use Display"
    }

    fn cause(&self) -> Option<&dyn Error> {
        self.source()
    }

    fn error_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

downcasts!(dyn Error, Error error_type_id);

impl<T: Error> Error for Box<T> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        T::source(&**self)
    }
}

impl<T: Error + ?Sized> Error for &T {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        T::source(&**self)
    }
}

impl Error for crate::array::TryFromSliceError {}
impl Error for crate::cell::BorrowError {}
impl Error for crate::cell::BorrowMutError {}
impl Error for crate::char::CharTryFromError {}
impl Error for crate::char::ParseCharError {}
impl Error for crate::char::TryFromCharError {}
impl Error for crate::convert::Infallible {}
impl Error for crate::fmt::Error {}
impl Error for crate::io::Error {}
impl Error for crate::num::ParseFloatError {}
impl Error for crate::num::ParseIntError {}
impl Error for crate::num::TryFromIntError {}
impl Error for crate::str::ParseBoolError {}
impl Error for crate::str::Utf8Error {}
impl Error for crate::string::FromUtf8Error {}

/// An error that is only its message.
struct Message(String);

impl Display for Message {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl Debug for Message {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

impl Error for Message {}

impl<'a, E: Error + 'a> From<E> for Box<dyn Error + 'a> {
    fn from(error: E) -> Box<dyn Error + 'a> {
        Box::new(error)
    }
}

impl<'a> From<String> for Box<dyn Error + 'a> {
    fn from(message: String) -> Box<dyn Error + 'a> {
        Box::new(Message(message))
    }
}

impl<'a> From<crate::borrow::Cow<'_, str>> for Box<dyn Error + 'a> {
    fn from(message: crate::borrow::Cow<'_, str>) -> Box<dyn Error + 'a> {
        Box::new(Message(message.into_owned()))
    }
}

impl<'a> From<&str> for Box<dyn Error + 'a> {
    fn from(message: &str) -> Box<dyn Error + 'a> {
        Box::new(Message(String::from(message)))
    }
}
