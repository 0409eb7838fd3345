//! Dependency analysis, for languages in which the bindings of a block all see each other.

/// Splits bindings into their smallest mutually recursive groups.
///
/// `uses[i]` lists the bindings that binding `i` refers to. A group comes after those that it uses,
/// and otherwise in source order, as do its members. The time is linear, apart from that sorting.
///
/// ```
/// let uses = [vec![2], vec![], vec![3], vec![2]];
/// assert_eq!(frontdoor_sdk::binding_groups(&uses), [vec![2, 3], vec![0], vec![1]]);
/// ```
///
/// # Panics
///
/// If a use is not an index of `uses`.
pub fn binding_groups(uses: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const FINISHED: usize = usize::MAX;
    let mut groups = Vec::new();
    // Bindings that have been reached but are in no group yet, and the lowest place in that stack
    // which each is known to reach.
    let mut open = Vec::new();
    let mut lowest: Vec<Option<usize>> = vec![None; uses.len()];
    let mut path = Vec::new();
    for root in 0..uses.len() {
        let mut entering = lowest[root].is_none().then_some(root);
        loop {
            if let Some(binding) = entering.take() {
                lowest[binding] = Some(open.len());
                path.push((binding, open.len(), uses[binding].iter().peekable()));
                open.push(binding);
            }
            let Some((binding, place, unexplored)) = path.last_mut() else { break };
            match unexplored.peek() {
                Some(&&used) if lowest[used].is_none() => entering = Some(used),
                Some(&&used) => {
                    lowest[*binding] = lowest[*binding].min(lowest[used]);
                    unexplored.next();
                }
                None => {
                    if lowest[*binding] == Some(*place) {
                        let mut group = open.split_off(*place);
                        group.iter().for_each(|&member| lowest[member] = Some(FINISHED));
                        group.sort_unstable();
                        groups.push(group);
                    }
                    path.pop();
                }
            }
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::binding_groups;

    #[test]
    fn cycles_that_share_a_binding_are_one_group() {
        let uses = [vec![1], vec![2, 3], vec![0], vec![1, 4], vec![4]];
        assert_eq!(binding_groups(&uses), [vec![4], vec![0, 1, 2, 3]]);
    }

    #[test]
    fn a_finished_group_does_not_join_those_that_use_it() {
        let uses = [vec![1, 2], vec![3], vec![3], vec![]];
        assert_eq!(binding_groups(&uses), [[3], [1], [2], [0]]);
    }

    #[test]
    fn a_long_chain_needs_no_stack() {
        let mut uses: Vec<_> = (1..100_000).map(|next| vec![next]).collect();
        uses.push(Vec::new());
        assert!(binding_groups(&uses).into_iter().flatten().eq((0..100_000).rev()));
    }
}
