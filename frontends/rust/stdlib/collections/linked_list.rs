//! A list that is open at both ends. Its stable interface has no cursors, so a ring serves.

pub use super::vec_deque::{IntoIter, Iter, IterMut};

use super::VecDeque;

pub struct LinkedList<T>(VecDeque<T>);

impl<T> LinkedList<T> {
    pub fn new() -> Self {
        LinkedList(VecDeque::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear()
    }

    pub fn front(&self) -> Option<&T> {
        self.0.front()
    }

    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.0.front_mut()
    }

    pub fn back(&self) -> Option<&T> {
        self.0.back()
    }

    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.0.back_mut()
    }

    pub fn push_front(&mut self, value: T) {
        self.0.push_front(value)
    }

    pub fn push_back(&mut self, value: T) {
        self.0.push_back(value)
    }

    pub fn pop_front(&mut self) -> Option<T> {
        self.0.pop_front()
    }

    pub fn pop_back(&mut self) -> Option<T> {
        self.0.pop_back()
    }

    pub fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        self.0.contains(wanted)
    }

    pub fn iter(&self) -> Iter<'_, T> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.0.iter_mut()
    }

    /// Moves whichever list is shorter.
    pub fn append(&mut self, other: &mut Self) {
        if self.len() < other.len() {
            while let Some(value) = self.pop_back() {
                other.push_front(value);
            }
            crate::mem::swap(self, other);
        }
        self.0.append(&mut other.0)
    }

    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> Self {
        assert!(at <= self.len(), "Cannot split off at a nonexistent index");
        LinkedList(self.0.split_off(at))
    }
}

impl<T> IntoIterator for LinkedList<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        self.0.into_iter()
    }
}

queue!(LinkedList);
