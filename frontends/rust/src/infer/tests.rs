use super::check_crate;
use crate::testing;
use crate::ty::Context;

#[test]
fn the_whole_standard_library_is_well_typed() {
    let errors = check_crate(&Context::new(&testing::std()));
    assert!(errors.is_empty(), "{}", testing::show(&errors, ""));
}

/// Each program's `//~` is on the line of rustc's first error, and gives its code or its subject.
#[test]
fn ill_typed_programs_are_refused_on_the_line_and_with_the_code_that_rustc_gives() {
    let mut wrong = Vec::new();
    for text in include_str!("rejected.txt").split("----\n") {
        let (before, after) = text.split_once("//~ ").unwrap();
        let wanted = after.lines().next().unwrap();
        let errors = match testing::program(text) {
            Ok(program) => check_crate(&Context::new(&program)),
            Err(errors) => errors,
        };
        let line = |offset| text[..offset].matches('\n').count();
        if !errors.first().is_some_and(|it| {
            it.message.contains(wanted) && line(it.span.start as usize) == line(before.len())
        }) {
            wrong.push(format!("{text}{}", testing::show(&errors, text)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n----\n"));
}
