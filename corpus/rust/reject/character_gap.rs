fn main() {
    match 'x' {
        '\0'..='\u{d7ff}' | '\u{e001}'..=char::MAX => {}
    }
}
