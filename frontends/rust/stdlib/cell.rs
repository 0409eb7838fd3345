//! Values that change behind shared references.

use crate::fmt::{self, Debug, Display, Formatter};
use crate::interior::UnsafeCell;
use crate::intrinsics::{Pointer, panic, pointer_get, pointer_get_mut, pointer_new};
use crate::mem;
use crate::ops::{Deref, DerefMut};

#[lang = "cell"]
pub struct Cell<T: ?Sized> {
    value: UnsafeCell<T>,
}

impl<T> Cell<T> {
    pub fn new(value: T) -> Cell<T> {
        Cell { value: UnsafeCell::new(value) }
    }

    pub fn get(&self) -> T
    where
        T: Copy,
    {
        *self.value.get()
    }

    pub fn set(&self, value: T) {
        self.replace(value);
    }

    pub fn replace(&self, value: T) -> T {
        mem::replace(self.value.get(), value)
    }

    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }

    pub fn update(&self, f: impl FnOnce(T) -> T)
    where
        T: Copy,
    {
        self.set(f(self.get()));
    }

    pub fn swap(&self, other: &Cell<T>) {
        mem::swap(self.value.get(), other.value.get());
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.value.get()
    }

    pub fn into_inner(self) -> T {
        self.value.into_inner()
    }
}

impl<T: Copy> Clone for Cell<T> {
    fn clone(&self) -> Cell<T> {
        Cell::new(self.get())
    }
}

impl<T: Copy + Debug> Debug for Cell<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell").field("value", &self.get()).finish()
    }
}

compares_as!([T: Copy] Cell<T>, T: |it| &*it.value.get());

#[lang = "ref_cell"]
pub struct RefCell<T: ?Sized> {
    /// The number of readers, or -1 for a writer.
    borrows: Pointer<isize>,
    value: UnsafeCell<T>,
}

impl<T> RefCell<T> {
    pub fn new(value: T) -> RefCell<T> {
        RefCell { borrows: pointer_new(0), value: UnsafeCell::new(value) }
    }

    pub fn into_inner(self) -> T {
        self.value.into_inner()
    }

    #[track_caller]
    pub fn replace(&self, value: T) -> T {
        mem::replace(&mut *self.borrow_mut(), value)
    }

    #[track_caller]
    pub fn replace_with<F: FnOnce(&mut T) -> T>(&self, f: F) -> T {
        let mut place = self.borrow_mut();
        let value = f(&mut *place);
        mem::replace(&mut *place, value)
    }

    #[track_caller]
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }

    #[track_caller]
    pub fn swap(&self, other: &RefCell<T>) {
        mem::swap(&mut *self.borrow_mut(), &mut *other.borrow_mut());
    }
}

impl<T: ?Sized> RefCell<T> {
    #[track_caller]
    pub fn borrow(&self) -> Ref<'_, T> {
        if *pointer_get(self.borrows) < 0 {
            panic("RefCell already mutably borrowed");
        }
        Ref { value: self.value.get(), loan: Loan::new(self.borrows, 1) }
    }

    #[track_caller]
    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        if *pointer_get(self.borrows) != 0 {
            panic("RefCell already borrowed");
        }
        RefMut { value: self.value.get(), loan: Loan::new(self.borrows, -1) }
    }

    pub fn try_borrow(&self) -> Result<Ref<'_, T>, BorrowError> {
        if *pointer_get(self.borrows) < 0 { Err(BorrowError) } else { Ok(self.borrow()) }
    }

    pub fn try_borrow_mut(&self) -> Result<RefMut<'_, T>, BorrowMutError> {
        if *pointer_get(self.borrows) != 0 { Err(BorrowMutError) } else { Ok(self.borrow_mut()) }
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.value.get()
    }
}

impl<T: Clone> Clone for RefCell<T> {
    #[track_caller]
    fn clone(&self) -> RefCell<T> {
        RefCell::new(T::clone(&*self.borrow()))
    }
}

impl<T: ?Sized + Debug> Debug for RefCell<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("RefCell");
        match self.try_borrow() {
            Ok(value) => fields.field("value", &value).finish(),
            Err(_) => fields.field("value", &format_args!("<borrowed>")).finish(),
        }
    }
}

compares_as!([T: ?Sized] RefCell<T>, T: |it| &*it.value.get());

wraps_a_value!(Cell);
wraps_a_value!(RefCell);

/// A change to a cell's count of borrows, undone on drop.
struct Loan<'a> {
    borrows: &'a mut isize,
    change: isize,
}

impl<'a> Loan<'a> {
    fn new(borrows: Pointer<isize>, change: isize) -> Loan<'a> {
        *pointer_get_mut(borrows) += change;
        Loan { borrows: pointer_get_mut(borrows), change }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.borrows -= self.change;
    }
}

#[lang = "ref"]
pub struct Ref<'a, T: ?Sized> {
    value: &'a T,
    loan: Loan<'a>,
}

impl<'a, T: ?Sized> Ref<'a, T> {
    pub fn filter_map<U: ?Sized, F: FnOnce(&T) -> Option<&U>>(
        whole: Ref<'a, T>,
        f: F,
    ) -> Result<Ref<'a, U>, Ref<'a, T>> {
        match f(whole.value) {
            Some(value) => Ok(Ref { value, loan: whole.loan }),
            None => Err(whole),
        }
    }

    pub fn map<U: ?Sized, F: FnOnce(&T) -> &U>(whole: Ref<'a, T>, f: F) -> Ref<'a, U> {
        Ref { value: f(whole.value), loan: whole.loan }
    }
}

impl<T: ?Sized> Deref for Ref<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value
    }
}

#[lang = "ref_mut"]
pub struct RefMut<'a, T: ?Sized> {
    value: &'a mut T,
    loan: Loan<'a>,
}

impl<'a, T: ?Sized> RefMut<'a, T> {
    pub fn map<U: ?Sized, F: FnOnce(&mut T) -> &mut U>(
        whole: RefMut<'a, T>,
        f: F,
    ) -> RefMut<'a, U> {
        RefMut { value: f(whole.value), loan: whole.loan }
    }
}

impl<T: ?Sized> Deref for RefMut<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &*self.value
    }
}

impl<T: ?Sized> DerefMut for RefMut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut *self.value
    }
}

formats_as_target!(Ref<'_, T>);
formats_as_target!(RefMut<'_, T>);

#[derive(Debug)]
pub struct BorrowError;

impl Display for BorrowError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("RefCell already mutably borrowed")
    }
}

#[derive(Debug)]
pub struct BorrowMutError;

impl Display for BorrowMutError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("RefCell already borrowed")
    }
}

pub struct OnceCell<T>(UnsafeCell<Option<T>>);

impl<T> OnceCell<T> {
    pub fn new() -> OnceCell<T> {
        OnceCell(UnsafeCell::new(None))
    }

    pub fn get(&self) -> Option<&T> {
        Option::as_ref(self.0.get())
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        Option::as_mut(self.0.get())
    }

    pub fn set(&self, value: T) -> Result<(), T> {
        if self.get().is_some() {
            return Err(value);
        }
        *self.0.get() = Some(value);
        Ok(())
    }

    #[track_caller]
    pub fn get_or_init<F: FnOnce() -> T>(&self, f: F) -> &T {
        if self.get().is_none() && self.set(f()).is_err() {
            panic("reentrant init");
        }
        self.get().unwrap()
    }

    pub fn take(&mut self) -> Option<T> {
        Option::take(self.0.get())
    }

    pub fn into_inner(self) -> Option<T> {
        self.0.into_inner()
    }
}

impl<T> Default for OnceCell<T> {
    fn default() -> OnceCell<T> {
        OnceCell::new()
    }
}

impl<T: Clone> Clone for OnceCell<T> {
    fn clone(&self) -> OnceCell<T> {
        OnceCell(UnsafeCell::new(self.get().cloned()))
    }
}

impl<T: PartialEq> PartialEq for OnceCell<T> {
    fn eq(&self, other: &OnceCell<T>) -> bool {
        self.get() == other.get()
    }
}

impl<T: Eq> Eq for OnceCell<T> {}

impl<T> From<T> for OnceCell<T> {
    fn from(value: T) -> OnceCell<T> {
        OnceCell(UnsafeCell::new(Some(value)))
    }
}

impl<T: Debug> Debug for OnceCell<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(value) => f.debug_tuple("OnceCell").field(value).finish(),
            None => f.write_str("OnceCell(<uninit>)"),
        }
    }
}

pub struct LazyCell<T, F = fn() -> T> {
    value: OnceCell<T>,
    initial: Cell<Option<F>>,
}

impl<T, F: FnOnce() -> T> LazyCell<T, F> {
    pub fn new(initial: F) -> LazyCell<T, F> {
        LazyCell { value: OnceCell::new(), initial: Cell::new(Some(initial)) }
    }

    pub fn force(lazy: &LazyCell<T, F>) -> &T {
        lazy.value.get_or_init(|| lazy.initial.take().expect("reentrant init")())
    }
}

impl<T, F: FnOnce() -> T> Deref for LazyCell<T, F> {
    type Target = T;

    fn deref(&self) -> &T {
        LazyCell::force(self)
    }
}
