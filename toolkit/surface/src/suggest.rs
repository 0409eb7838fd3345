//! "Did you mean".

/// The candidate that `word` is most likely a misspelling of, if any is close enough.
///
/// Ties go to the first in dictionary order, so the order of the candidates does not matter.
///
/// ```
/// use frontdoor_surface::suggest;
///
/// assert_eq!(suggest("lenght", ["length", "height"]), Some("length"));
/// assert_eq!(suggest("x", ["y"]), None);
/// ```
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let limit = (word.chars().count() / 3).min(3);
    let folded = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|&candidate| candidate != word && candidate.len().abs_diff(word.len()) <= 4 * limit)
        .map(|candidate| (strsim::osa_distance(&folded, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= limit)
        .min()
        .map(|(_, candidate)| candidate)
}
