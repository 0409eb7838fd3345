//! Typed indices into flat tables.

/// Declares `u32` newtypes that each index one kind of table. Attributes pass through.
#[doc(hidden)]
#[macro_export]
macro_rules! ids {
    ($($(#[$attribute:meta])* $visibility:vis struct $name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name($visibility u32);

        impl $name {
            /// The id of the row at `index`.
            $visibility fn new(index: usize) -> Self {
                Self(u32::try_from(index).expect("a table has fewer than 2^32 rows"))
            }

            /// The row's position in its table.
            $visibility fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
