//! The traits of things that can be called. `Args` is a tuple.

#[lang = "fn_once"]
pub trait FnOnce<Args> {
    type Output;

    fn call_once(self, args: Args) -> Self::Output;
}

#[lang = "fn_mut"]
pub trait FnMut<Args>: FnOnce<Args> {
    fn call_mut(&mut self, args: Args) -> Self::Output;
}

#[lang = "fn"]
pub trait Fn<Args>: FnMut<Args> {
    fn call(&self, args: Args) -> Self::Output;
}

impl<Args, F: ?Sized + Fn<Args>> FnOnce<Args> for &F {
    type Output = F::Output;

    fn call_once(self, args: Args) -> F::Output {
        F::call(self, args)
    }
}

impl<Args, F: ?Sized + Fn<Args>> FnMut<Args> for &F {
    fn call_mut(&mut self, args: Args) -> F::Output {
        F::call(*self, args)
    }
}

impl<Args, F: ?Sized + Fn<Args>> Fn<Args> for &F {
    fn call(&self, args: Args) -> F::Output {
        F::call(*self, args)
    }
}

impl<Args, F: ?Sized + FnMut<Args>> FnOnce<Args> for &mut F {
    type Output = F::Output;

    fn call_once(self, args: Args) -> F::Output {
        F::call_mut(self, args)
    }
}

impl<Args, F: ?Sized + FnMut<Args>> FnMut<Args> for &mut F {
    fn call_mut(&mut self, args: Args) -> F::Output {
        F::call_mut(&mut **self, args)
    }
}

impl<Args, F: ?Sized + FnOnce<Args>> FnOnce<Args> for Box<F> {
    type Output = F::Output;

    fn call_once(self, args: Args) -> F::Output {
        F::call_once(*self, args)
    }
}

impl<Args, F: ?Sized + FnMut<Args>> FnMut<Args> for Box<F> {
    fn call_mut(&mut self, args: Args) -> F::Output {
        F::call_mut(&mut **self, args)
    }
}

impl<Args, F: ?Sized + Fn<Args>> Fn<Args> for Box<F> {
    fn call(&self, args: Args) -> F::Output {
        F::call(&**self, args)
    }
}
