//! What follows a failed program's own report: the line to blame, and the calls that led there.

use std::sync::Arc;

use frontdoor_core::ir::Site;
use frontdoor_core::{Backtrace, Owners};
use frontdoor_surface::Span;

use crate::Checked;
use crate::render::human;

/// How many of the innermost and of the outermost lines are shown.
const INNERMOST: usize = 8;
const OUTERMOST: usize = 3;

/// `files` are those that its sites refer to. It is empty if only library code was running.
pub(crate) fn render(backtrace: &Backtrace, files: &[Arc<str>], checked: &Checked) -> String {
    let (sources, calls) = (checked.batch.sources(), calls(backtrace));
    let Some(&(blamed, _)) = calls.first() else { return String::new() };
    let owners = Owners::new(checked.core(), sources);
    let owner = |site: Site| owners.of(&files[site.file()], site);
    let excerpt = owner(blamed).and_then(|(_, nearby)| {
        let file = &sources[sources.file_at(nearby)];
        let line = file.line_range(blamed.line() as usize - 1)?;
        let column = (blamed.column() as usize).checked_sub(1)?;
        let (offset, _) = file.text()[line.clone()].char_indices().nth(column)?;
        let start = file.base + (line.start + offset) as u32;
        human::excerpt(sources, Span::new(start, start + 1))
    });

    let line = |&(site, count): &(Site, u64)| {
        let name = owner(site).and_then(|it| it.0).unwrap_or("(top level)");
        let times = if count > 1 { format!(", {count} times") } else { String::new() };
        format!("  {name} at {}:{}:{}{times}\n", files[site.file()], site.line(), site.column())
    };
    let mut lines = Vec::from_iter(calls.iter().map(line));
    if backtrace.is_cut {
        lines.truncate(INNERMOST);
        lines.push("  ...\n".into());
    } else if lines.len() > INNERMOST + OUTERMOST + 1 {
        lines.splice(INNERMOST..lines.len() - OUTERMOST, ["  ...\n".into()]);
    }
    format!("{}backtrace, innermost first:\n{}", excerpt.unwrap_or_default(), lines.concat())
}

/// Each call, inlined or not, and how often it came in a row. A frame that was repeated gives its
/// calls once, each with that count.
fn calls(backtrace: &Backtrace) -> Vec<(Site, u64)> {
    let mut calls: Vec<(Site, u64)> = Vec::new();
    for (sites, count) in &backtrace.frames {
        for &site in sites {
            match calls.last_mut() {
                Some(last) if last.0 == site => last.1 += u64::from(*count),
                _ => calls.push((site, u64::from(*count))),
            }
        }
    }
    calls
}
