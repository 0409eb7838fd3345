//! What the compiler implements. The rest of the library is ordinary Rust on top of these.
//!
//! Nothing here checks an index, and a result's lifetime `'a` is whatever the caller needs. Memory
//! is collected, so nothing is freed and no reference dangles: only `Drop`'s effects need care.

/// A handle to a fixed number of slots, each empty or holding a `T`. It never drops them.
#[intrinsic]
pub struct Buffer<T>;

/// A handle to a place on the heap, like a `&'static mut T` that can be copied. It never drops it.
#[intrinsic]
pub struct Pointer<T: ?Sized>;

impl<T> Copy for Buffer<T> {}

impl<T> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Pointer<T> {}

impl<T: ?Sized> Clone for Pointer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

// Values.

/// Takes a value without dropping it.
#[intrinsic]
pub fn forget<T>(value: T);
/// Drops what a place holds.
#[intrinsic]
pub fn drop_in_place<T: ?Sized>(place: &mut T);
/// Stores a value and gives the one that was there.
#[intrinsic]
pub fn replace<T>(place: &mut T, value: T) -> T;
/// Exchanges what two places hold.
#[intrinsic]
pub fn swap<T>(left: &mut T, right: &mut T);
/// The same reference, at the type that the caller has found its referent to have.
#[intrinsic]
pub fn downcast<'a, T: ?Sized, U>(value: &T) -> &'a U;
/// As `downcast`, for a pointer.
#[intrinsic]
pub fn downcast_pointer<T: ?Sized, U>(pointer: Pointer<T>) -> Pointer<U>;

// Types.

/// Whether dropping a `T` can have an effect.
#[intrinsic]
pub fn needs_drop<T: ?Sized>() -> bool;
/// The size in bytes that a `T` has on a 64-bit machine.
#[intrinsic]
pub fn size_of<T>() -> usize;
/// As `size_of`, for a referent that may be a slice or a `str`.
#[intrinsic]
pub fn size_of_val<T: ?Sized>(value: &T) -> usize;
/// The alignment that a `T` has on a 64-bit machine.
#[intrinsic]
pub fn align_of<T>() -> usize;
/// The type's full path. Different types have different names.
#[intrinsic]
pub fn type_name<T: ?Sized>() -> &'static str;
/// An enum's discriminant, or zero for any other type.
#[intrinsic]
pub fn discriminant_value<T>(value: &T) -> isize;

// Pointers.

/// Moves a value to the heap.
#[intrinsic]
pub fn pointer_new<T>(value: T) -> Pointer<T>;
/// A pointer to a reference's place.
#[intrinsic]
pub fn pointer_to<T: ?Sized>(place: &mut T) -> Pointer<T>;
#[intrinsic]
pub fn pointer_get<'a, T: ?Sized>(pointer: Pointer<T>) -> &'a T;
#[intrinsic]
pub fn pointer_get_mut<'a, T: ?Sized>(pointer: Pointer<T>) -> &'a mut T;
/// Moves the value out. The place is not used again.
#[intrinsic]
pub fn pointer_read<T>(pointer: Pointer<T>) -> T;
/// Whether both came from one call of `pointer_new`.
#[intrinsic]
pub fn pointer_eq<T>(left: Pointer<T>, right: Pointer<T>) -> bool;

/// Whether two function pointers were made from one function or closure.
#[intrinsic]
pub fn function_eq<F>(left: F, right: F) -> bool;

// Buffers.

/// A new buffer of empty slots.
#[intrinsic]
pub fn buffer_new<T>(capacity: usize) -> Buffer<T>;
#[intrinsic]
pub fn buffer_capacity<T>(buffer: Buffer<T>) -> usize;
#[intrinsic]
pub fn buffer_get<'a, T>(buffer: Buffer<T>, index: usize) -> &'a T;
#[intrinsic]
pub fn buffer_get_mut<'a, T>(buffer: Buffer<T>, index: usize) -> &'a mut T;
/// Moves a slot's value out, which leaves the slot empty.
#[intrinsic]
pub fn buffer_read<T>(buffer: Buffer<T>, index: usize) -> T;
/// Fills an empty slot.
#[intrinsic]
pub fn buffer_write<T>(buffer: Buffer<T>, index: usize, value: T);
/// The `len` slots from `start` on. Some may be empty, if the caller does not read those.
#[intrinsic]
pub fn buffer_slice<'a, T>(buffer: Buffer<T>, start: usize, len: usize) -> &'a [T];
#[intrinsic]
pub fn buffer_slice_mut<'a, T>(buffer: Buffer<T>, start: usize, len: usize) -> &'a mut [T];
/// A buffer of exactly the array's elements.
#[intrinsic]
pub fn array_into_buffer<T, const N: usize>(array: [T; N]) -> Buffer<T>;
/// The array of a full buffer whose capacity is `N`.
#[intrinsic]
pub fn array_from_buffer<T, const N: usize>(buffer: Buffer<T>) -> [T; N];

// Slices and strings.

#[intrinsic]
pub fn slice_len<T>(slice: &[T]) -> usize;
#[intrinsic]
pub fn slice_get<'a, T>(slice: &[T], index: usize) -> &'a T;
#[intrinsic]
pub fn slice_get_mut<'a, T>(slice: &mut [T], index: usize) -> &'a mut T;
/// The `len` elements from `start` on.
#[intrinsic]
pub fn slice_part<'a, T>(slice: &[T], start: usize, len: usize) -> &'a [T];
#[intrinsic]
pub fn slice_part_mut<'a, T>(slice: &mut [T], start: usize, len: usize) -> &'a mut [T];
/// As `buffer_read`.
#[intrinsic]
pub fn slice_read<T>(slice: &mut [T], index: usize) -> T;
/// As `buffer_write`.
#[intrinsic]
pub fn slice_write<T>(slice: &mut [T], index: usize, value: T);
/// Moves all of `from` to the start of `to`, dropping nothing. The two may overlap. The source is
/// empty afterwards, unless `T` is `u8`.
#[intrinsic]
pub fn slice_move<T>(from: &[T], to: &mut [T]);
#[intrinsic]
pub fn str_as_bytes<'a>(text: &str) -> &'a [u8];
#[intrinsic]
pub fn str_as_bytes_mut<'a>(text: &mut str) -> &'a mut [u8];
#[intrinsic]
pub fn str_from_bytes<'a>(bytes: &[u8]) -> &'a str;
#[intrinsic]
pub fn str_from_bytes_mut<'a>(bytes: &mut [u8]) -> &'a mut str;

// Integers. `T` is any of the twelve integer types.

#[intrinsic]
pub fn wrapping_add<T>(left: T, right: T) -> T;
#[intrinsic]
pub fn wrapping_sub<T>(left: T, right: T) -> T;
#[intrinsic]
pub fn wrapping_mul<T>(left: T, right: T) -> T;
#[intrinsic]
pub fn add_overflows<T>(left: T, right: T) -> bool;
#[intrinsic]
pub fn sub_overflows<T>(left: T, right: T) -> bool;
#[intrinsic]
pub fn mul_overflows<T>(left: T, right: T) -> bool;
#[intrinsic]
pub fn leading_zeros(value: u64) -> u32;
/// A number's digits, in lower case.
#[intrinsic]
pub fn digits(value: u64, radix: u32) -> &'static str;
/// The character with a code that the caller knows to be valid.
#[intrinsic]
pub fn char_from_code(code: u32) -> char;

// Floats and text.

#[intrinsic]
pub fn float_to_bits(x: f64) -> u64;
#[intrinsic]
pub fn float_from_bits(bits: u64) -> f64;
/// As C's `%.*f`.
#[intrinsic]
pub fn float_fixed(precision: usize, x: f64) -> &'static str;
/// As C's `%.*e`.
#[intrinsic]
pub fn float_scientific(precision: usize, x: f64) -> &'static str;
/// The fewest digits `d` that identify a finite number, and `e` such that it is `0.d × 10^e`.
#[intrinsic]
pub fn float_shortest(x: f64) -> (&'static str, i32);
/// The same in single precision.
#[intrinsic]
pub fn single_shortest(x: f32) -> (&'static str, i32);
/// The float nearest to text that the caller knows to be a number.
#[intrinsic]
pub fn float_parse(text: &str) -> f64;

// Mathematics, named as in C.

#[intrinsic]
pub fn fabs(x: f64) -> f64;
#[intrinsic]
pub fn sqrt(x: f64) -> f64;
#[intrinsic]
pub fn floor(x: f64) -> f64;
#[intrinsic]
pub fn ceil(x: f64) -> f64;
#[intrinsic]
pub fn trunc(x: f64) -> f64;
#[intrinsic]
pub fn nearbyint(x: f64) -> f64;
#[intrinsic]
pub fn round(x: f64) -> f64;
#[intrinsic]
pub fn exp(x: f64) -> f64;
#[intrinsic]
pub fn exp2(x: f64) -> f64;
#[intrinsic]
pub fn expm1(x: f64) -> f64;
#[intrinsic]
pub fn log(x: f64) -> f64;
#[intrinsic]
pub fn log1p(x: f64) -> f64;
#[intrinsic]
pub fn log2(x: f64) -> f64;
#[intrinsic]
pub fn log10(x: f64) -> f64;
#[intrinsic]
pub fn cbrt(x: f64) -> f64;
#[intrinsic]
pub fn sin(x: f64) -> f64;
#[intrinsic]
pub fn cos(x: f64) -> f64;
#[intrinsic]
pub fn tan(x: f64) -> f64;
#[intrinsic]
pub fn asin(x: f64) -> f64;
#[intrinsic]
pub fn acos(x: f64) -> f64;
#[intrinsic]
pub fn atan(x: f64) -> f64;
#[intrinsic]
pub fn sinh(x: f64) -> f64;
#[intrinsic]
pub fn cosh(x: f64) -> f64;
#[intrinsic]
pub fn tanh(x: f64) -> f64;
#[intrinsic]
pub fn asinh(x: f64) -> f64;
#[intrinsic]
pub fn acosh(x: f64) -> f64;
#[intrinsic]
pub fn atanh(x: f64) -> f64;
#[intrinsic]
pub fn pow(x: f64, y: f64) -> f64;
#[intrinsic]
pub fn atan2(x: f64, y: f64) -> f64;
#[intrinsic]
pub fn hypot(x: f64, y: f64) -> f64;

// The outside world.

/// Writes to stream 1, which is buffered, or to stream 2.
#[intrinsic]
pub fn write(stream: u32, bytes: &[u8]);
#[intrinsic]
pub fn flush();
/// Reads some of standard input, and gives the number of bytes. Zero means its end.
#[intrinsic]
pub fn read(into: &mut [u8]) -> usize;
/// The program's name and arguments, each ended by a zero byte.
#[intrinsic]
pub fn arguments() -> &'static str;
/// The nanoseconds since the start of 1970.
#[intrinsic]
pub fn clock() -> u64;

/// Ends the program, dropping nothing.
#[intrinsic]
pub fn exit(status: i32) -> !;
/// Reports a panic at the caller's location, and unwinds.
#[intrinsic]
#[track_caller]
pub fn panic(message: &str) -> !;
/// Calls a function, and gives whether a panic unwound out of it.
#[intrinsic]
pub fn catch_panic(body: &mut dyn FnMut()) -> bool;
/// What a session is to be given for the expression of an entry.
#[intrinsic]
pub fn entry_result<T: ?Sized>(value: &T) -> fn();
/// The functions of `runtime.io`, with their results as vectors and tuples.
#[intrinsic]
pub fn file_bytes<T>(path: &str) -> T;
#[intrinsic]
pub fn file_image<T>(path: &str) -> T;
#[intrinsic]
pub fn file_audio<T>(path: &str) -> T;
#[intrinsic]
pub fn file_value<T>(path: &str) -> T;
