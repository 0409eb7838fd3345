//! Scopes and suggestions.

use frontdoor_sdk::{Names, Scope, suggest};

#[test]
fn restoring_uncovers_what_was_shadowed_and_forgets_what_was_new() {
    let mut scope = Scope::default();
    scope.bind("x", 1);
    let mark = scope.mark();
    for (text, meaning) in [("x", 2), ("other", 3), ("x", 4)] {
        scope.bind(text, meaning);
    }
    assert_eq!(Vec::from_iter(scope.all("x").copied()), [4, 2, 1]);
    assert_eq!(Vec::from_iter(scope.since(mark).map(|(_, &meaning)| meaning)), [2, 3, 4]);
    assert_eq!(scope.suggest("ohter"), Some("other"));

    scope.restore(mark);
    assert_eq!(Vec::from_iter(scope.all("x").copied()), [1]);
    assert_eq!((scope.get("other"), scope.suggest("ohter")), (None, None));
}

#[test]
fn fresh_and_declared_names_never_collide() {
    let mut names = Names::default();
    let mut all = vec![names.fresh("x"), names.declare("x"), names.declare("x"), names.fresh("x")];
    all.sort();
    all.dedup();
    assert_eq!(all.len(), 4);
}

#[test]
fn a_suggestion_does_not_depend_on_the_order_of_candidates() {
    assert_eq!(suggest("cat", ["cut", "bat"]), Some("bat"));
    assert_eq!(suggest("cat", ["bat", "cut"]), Some("bat"));
}

#[test]
fn a_difference_of_case_is_the_closest_miss() {
    assert_eq!(suggest("node", ["mode", "Node"]), Some("Node"));
}
