//! Why reading or writing failed.

use crate::error;
use crate::fmt::{self, Debug, Display, Formatter};

macro_rules! kinds {
    ($($Kind:ident $text:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ErrorKind {
            $($Kind,)*
        }

        impl Display for ErrorKind {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.write_str(match *self {
                    $(ErrorKind::$Kind => $text,)*
                })
            }
        }
    };
}

kinds! {
    NotFound "entity not found",
    PermissionDenied "permission denied",
    ConnectionRefused "connection refused",
    ConnectionReset "connection reset",
    BrokenPipe "broken pipe",
    AlreadyExists "entity already exists",
    WouldBlock "operation would block",
    InvalidInput "invalid input parameter",
    InvalidData "invalid data",
    TimedOut "timed out",
    WriteZero "write zero",
    Interrupted "operation interrupted",
    Unsupported "unsupported",
    UnexpectedEof "unexpected end of file",
    OutOfMemory "out of memory",
    Other "other error",
}

pub struct Error {
    kind: ErrorKind,
    detail: Detail,
}

enum Detail {
    None,
    Message(&'static str),
    Custom(Box<dyn error::Error>),
}

impl Error {
    pub fn new<E: Into<Box<dyn error::Error>>>(kind: ErrorKind, error: E) -> Error {
        Error { kind, detail: Detail::Custom(E::into(error)) }
    }

    pub fn other<E: Into<Box<dyn error::Error>>>(error: E) -> Error {
        Error::new(ErrorKind::Other, error)
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn with_message(kind: ErrorKind, message: &'static str) -> Error {
        Error { kind, detail: Detail::Message(message) }
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Error {
        Error { kind, detail: Detail::None }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.detail {
            Detail::None => Display::fmt(&self.kind, f),
            Detail::Message(message) => f.pad(message),
            Detail::Custom(error) => Display::fmt(error, f),
        }
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.detail {
            Detail::None => f.debug_tuple("Kind").field(&self.kind).finish(),
            Detail::Message(message) => {
                f.debug_struct("Error").field("kind", &self.kind).field("message", message).finish()
            }
            Detail::Custom(error) => {
                f.debug_struct("Custom").field("kind", &self.kind).field("error", error).finish()
            }
        }
    }
}
