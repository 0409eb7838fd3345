//! Gathering an iterator's items into a number, a pair of collections or a first error.

pub trait Sum<A = Self>: Sized {
    fn sum<I: Iterator<Item = A>>(items: I) -> Self;
}

pub trait Product<A = Self>: Sized {
    fn product<I: Iterator<Item = A>>(items: I) -> Self;
}

macro_rules! accumulate {
    ($Trait:ident $method:ident $op:tt $neutral:expr => $($t:ty)*) => {$(
        impl $Trait<$t> for $t {
            #[track_caller]
            fn $method<I: Iterator<Item = $t>>(mut items: I) -> $t {
                let mut total: $t = $neutral;
                while let Some(item) = items.next() {
                    total = total $op item;
                }
                total
            }
        }

        impl<'a> $Trait<&'a $t> for $t {
            #[track_caller]
            fn $method<I: Iterator<Item = &'a $t>>(items: I) -> $t {
                <$t as $Trait<$t>>::$method(items.copied())
            }
        }
    )*};
}

accumulate!(Sum sum + 0 => i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
accumulate!(Product product * 1 => i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
// Only a negative zero leaves the sign of every other float alone.
accumulate!(Sum sum + -0.0 => f32 f64);
accumulate!(Product product * 1.0 => f32 f64);

impl FromIterator<()> for () {
    fn from_iter<I: IntoIterator<Item = ()>>(items: I) {
        for _ in items {}
    }
}

impl<A, B, L: Extend<A>, R: Extend<B>> Extend<(A, B)> for (L, R) {
    fn extend<I: IntoIterator<Item = (A, B)>>(&mut self, items: I) {
        for (left, right) in items {
            self.0.extend(Some(left));
            self.1.extend(Some(right));
        }
    }
}

impl<A, B, L: Default + Extend<A>, R: Default + Extend<B>> FromIterator<(A, B)> for (L, R) {
    fn from_iter<I: IntoIterator<Item = (A, B)>>(items: I) -> (L, R) {
        items.into_iter().unzip()
    }
}

/// The values of some results, up to the first error, which it keeps.
pub(crate) struct Values<I, E> {
    results: I,
    error: Option<E>,
}

impl<T, E, I: Iterator<Item = Result<T, E>>> Iterator for Values<I, E> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.error.is_some() {
            return None;
        }
        match self.results.next()? {
            Ok(value) => Some(value),
            Err(error) => {
                self.error = Some(error);
                None
            }
        }
    }
}

/// What `gather` makes of the results' values, unless it comes to an error.
pub(crate) fn until_error<I, E, U, F>(results: I, gather: F) -> Result<U, E>
where
    F: FnOnce(&mut Values<I, E>) -> U,
{
    let mut values = Values { results, error: None };
    let gathered = gather(&mut values);
    match values.error {
        Some(error) => Err(error),
        None => Ok(gathered),
    }
}
