//! Joining a slice of strings, or of slices, into one.

use crate::borrow::Borrow;

pub trait Concat<Item: ?Sized> {
    type Output;

    fn concatenated(parts: &Self) -> Self::Output;
}

pub trait Join<Separator> {
    type Output;

    fn joined(parts: &Self, separator: Separator) -> Self::Output;
}

impl<T> [T] {
    pub fn concat<Item: ?Sized>(&self) -> <[T] as Concat<Item>>::Output
    where
        [T]: Concat<Item>,
    {
        <[T] as Concat<Item>>::concatenated(self)
    }

    pub fn join<Separator>(&self, separator: Separator) -> <[T] as Join<Separator>>::Output
    where
        [T]: Join<Separator>,
    {
        <[T] as Join<Separator>>::joined(self, separator)
    }

    pub fn connect<Separator>(&self, separator: Separator) -> <[T] as Join<Separator>>::Output
    where
        [T]: Join<Separator>,
    {
        <[T] as Join<Separator>>::joined(self, separator)
    }
}

fn join_text<S: Borrow<str>>(parts: &[S], separator: &str) -> String {
    let mut text = String::new();
    for index in 0..parts.len() {
        if index > 0 {
            text.push_str(separator);
        }
        text.push_str(S::borrow(&parts[index]));
    }
    text
}

fn join_elements<T: Clone, V: Borrow<[T]>>(parts: &[V], separator: &[T]) -> Vec<T> {
    let mut elements: Vec<T> = Vec::new();
    for index in 0..parts.len() {
        if index > 0 {
            elements.extend_from_slice(separator);
        }
        elements.extend_from_slice(V::borrow(&parts[index]));
    }
    elements
}

impl<S: Borrow<str>> Concat<str> for [S] {
    type Output = String;

    fn concatenated(parts: &[S]) -> String {
        join_text(parts, "")
    }
}

impl<T: Clone, V: Borrow<[T]>> Concat<T> for [V] {
    type Output = Vec<T>;

    fn concatenated(parts: &[V]) -> Vec<T> {
        join_elements::<T, V>(parts, &[])
    }
}

impl<S: Borrow<str>> Join<&str> for [S] {
    type Output = String;

    fn joined(parts: &[S], separator: &str) -> String {
        join_text(parts, separator)
    }
}

impl<T: Clone, V: Borrow<[T]>> Join<&T> for [V] {
    type Output = Vec<T>;

    fn joined(parts: &[V], separator: &T) -> Vec<T> {
        join_elements::<T, V>(parts, &[T::clone(separator)])
    }
}

impl<T: Clone, V: Borrow<[T]>> Join<&[T]> for [V] {
    type Output = Vec<T>;

    fn joined(parts: &[V], separator: &[T]) -> Vec<T> {
        join_elements::<T, V>(parts, separator)
    }
}
