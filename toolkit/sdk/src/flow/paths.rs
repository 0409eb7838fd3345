//! Move paths: the parts of variables that are moved or written on their own.

use std::ops::Range;

use super::{Action, Graph, Step, Variable};

/// A path's number. They are in preorder, so the parts of a path follow it.
pub(super) type Path = usize;

pub(super) struct Paths {
    /// Each path's variable and the numbers of its steps, sorted.
    keys: Vec<(Variable, Vec<u32>)>,
    /// The path of each whole variable, and then the number of paths.
    roots: Vec<Path>,
}

/// The position of the first step past which nothing can be moved out.
pub(super) fn first_immovable(steps: &[Step]) -> Option<usize> {
    steps.iter().position(|step| !matches!(step, Step::Field(_) | Step::Owned))
}

/// Numbers the steps, for as long as they lead to something that can be moved out.
fn key(steps: &[Step]) -> Vec<u32> {
    let number = |step: &Step| match step {
        Step::Field(index) => Some(*index),
        Step::Owned => Some(0),
        _ => None,
    };
    steps.iter().map_while(number).collect()
}

impl Paths {
    pub(super) fn of<T>(graph: &Graph<T>) -> Self {
        let variables = 0..graph.variables.len() as u32;
        let mut keys: Vec<_> = variables.map(|it| (Variable(it), Vec::new())).collect();
        for (action, _) in &graph.actions {
            if let Action::Move(place) | Action::Write(place) = action {
                let key = key(&place.steps);
                keys.extend((1..=key.len()).map(|end| (place.variable, key[..end].to_vec())));
            }
        }
        keys.sort_unstable();
        keys.dedup();
        let roots = (0..keys.len()).filter(|&it| keys[it].1.is_empty()).chain([keys.len()]);
        Self { roots: roots.collect(), keys }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    /// A variable's own path and those of its parts.
    pub(super) fn of_variable(&self, variable: Variable) -> Range<Path> {
        self.roots[variable.index()]..self.roots[variable.index() + 1]
    }

    /// The longest path that leads towards a place, and whether it gets there.
    pub(super) fn closest(&self, variable: Variable, steps: &[Step]) -> (Path, bool) {
        let paths = self.of_variable(variable);
        if paths.len() == 1 {
            return (paths.start, steps.is_empty());
        }
        let (key, keys) = (key(steps), &self.keys[paths.clone()]);
        let find = |end: usize| keys.binary_search_by(|it| it.1[..].cmp(&key[..end])).ok();
        let found = paths.start + (1..=key.len()).rev().find_map(find).unwrap_or(0);
        (found, self.keys[found].1.len() == steps.len())
    }

    /// A path and those of its parts.
    pub(super) fn within(&self, path: Path) -> Range<Path> {
        let (variable, key) = &self.keys[path];
        let later = &self.keys[path..self.of_variable(*variable).end];
        path..path + later.partition_point(|it| it.1.starts_with(key))
    }

    /// The paths that an action fills or empties.
    pub(super) fn changed_by(&self, action: &Action) -> Range<Path> {
        match action {
            Action::Move(place) | Action::Write(place) => {
                match self.closest(place.variable, &place.steps) {
                    (path, true) => self.within(path),
                    (_, false) => 0..0,
                }
            }
            Action::Leave(variable) => self.of_variable(*variable),
            _ => 0..0,
        }
    }
}
