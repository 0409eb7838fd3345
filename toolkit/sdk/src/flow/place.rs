//! Places, and when two of them share storage.

use std::ops::Range;

/// A local variable or a temporary, made by [`Graph::variable`](super::Graph::variable).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(pub(super) u32);

/// A stretch of the program's run for which a reference must stay valid.
///
/// It is made by [`Graph::region`](super::Graph::region) or
/// [`Graph::outer_region`](super::Graph::outer_region).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(pub(super) u32);

impl Variable {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Region {
    /// The whole run. It outlives every other region.
    pub const FOREVER: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A variable, or something that is reached from one.
///
/// ```
/// use frontdoor_sdk::flow::{Declaration, Graph, Place, Step};
///
/// let pair = Place::from(Graph::<()>::new().variable(Declaration::default()));
/// let second = pair.clone().then(Step::Field(1));
/// assert!(pair.contains(&second) && !second.contains(&pair));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// Where it starts.
    pub variable: Variable,
    /// The way from there.
    pub steps: Vec<Step>,
}

/// The way from a value to a part of it, or to what it points at.
///
/// ```
/// use frontdoor_sdk::flow::Step;
///
/// // The parts of the pattern `[first, rest @ .., last]`, of which no two overlap.
/// let first = Step::Elements { from_front: 0..1, from_back: 1..u32::MAX };
/// let rest = Step::Elements { from_front: 1..u32::MAX, from_back: 1..u32::MAX };
/// let last = Step::Elements { from_front: 1..u32::MAX, from_back: 0..1 };
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A part that can be moved out alone. Parts with different numbers are disjoint.
    Field(u32),
    /// A field of a value that has a destructor, which needs every field and may follow the
    /// references in them.
    Member(u32),
    /// Some elements of a sequence, which cannot be moved out. The field `n` of the same value is
    /// the element at the distance `n` from the front.
    Elements {
        /// How far they may be from the first element.
        from_front: Range<u32>,
        /// How far they may be from the last.
        from_back: Range<u32>,
    },
    /// What a pointer owns, and frees when it is dropped.
    Owned,
    /// What a shared reference points at.
    Shared(Region),
    /// What a unique reference points at.
    Unique(Region),
}

impl Step {
    /// An element whose index is not known.
    pub const ELEMENT: Self = Self::Elements { from_front: 0..u32::MAX, from_back: 0..u32::MAX };

    /// Whether it leaves the storage of the value that it starts from.
    pub(super) fn is_indirect(&self) -> bool {
        matches!(self, Self::Owned | Self::Shared(_) | Self::Unique(_))
    }

    /// Whether two steps from one value may lead to the same storage.
    fn may_meet(&self, other: &Self) -> bool {
        let meet = |a: &Range<u32>, b: &Range<u32>| a.start.max(b.start) < a.end.min(b.end);
        match (self, other) {
            (Self::Field(a) | Self::Member(a), Self::Field(b) | Self::Member(b)) => a == b,
            (Self::Field(index), Self::Elements { from_front, .. })
            | (Self::Elements { from_front, .. }, Self::Field(index)) => from_front.contains(index),
            (
                Self::Elements { from_front, from_back },
                Self::Elements { from_front: other_front, from_back: other_back },
            ) => meet(from_front, other_front) && meet(from_back, other_back),
            _ => true,
        }
    }
}

impl From<Variable> for Place {
    fn from(variable: Variable) -> Self {
        Self { variable, steps: Vec::new() }
    }
}

impl Place {
    /// The place one step further on.
    pub fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Whether the other place may be this one, or be reached through it.
    pub fn contains(&self, other: &Self) -> bool {
        self.steps.len() <= other.steps.len() && self.may_meet(other)
    }

    /// Whether one of the places may be reached through the other.
    pub(super) fn may_meet(&self, other: &Self) -> bool {
        self.variable == other.variable
            && self.steps.iter().zip(&other.steps).all(|(a, b)| a.may_meet(b))
    }

    /// Whether one of the places is certainly reached through the other.
    pub(super) fn must_meet(&self, other: &Self) -> bool {
        let mut pairs = self.steps.iter().zip(&other.steps);
        self.may_meet(other) && pairs.all(|(a, b)| *a != Step::ELEMENT && *b != Step::ELEMENT)
    }
}
