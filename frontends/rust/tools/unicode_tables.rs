//! Writes `stdlib/char/tables.rs` from the Unicode data of the compiler that builds this:
//!
//! ```sh
//! rustc --edition 2021 -O tools/unicode_tables.rs -o tables && ./tables > stdlib/char/tables.rs
//! ```

fn print_table(name: &str, cells: &[u32]) {
    println!("\npub(super) const {name}: &str = \"\\");
    for line in cells.chunks(12) {
        println!("    {}\\", line.iter().map(|cell| format!("{cell:06x} ")).collect::<String>());
    }
    println!("\";");
}

fn print_set(name: &str, has: fn(char) -> bool) {
    let is_member = |code| char::from_u32(code).is_some_and(has);
    let changes =
        (0..=0x11_0000).filter(|&code| is_member(code) != (code > 0 && is_member(code - 1)));
    print_table(name, &changes.collect::<Vec<_>>());
}

fn print_mapping(name: &str, map: fn(char) -> Vec<char>) {
    let mut runs: Vec<[u32; 4]> = Vec::new();
    let mut long = Vec::new();
    for c in ('\u{80}'..=char::MAX).filter(|&c| map(c) != [c]) {
        let (code, images) = (c as u32, map(c));
        let image = |index: usize| images.get(index).map_or(0, |&image| image as u32);
        if images.len() > 1 {
            long.extend([code, image(0), image(1), image(2)]);
            continue;
        }
        match runs.last_mut() {
            Some([first, last, stride, start])
                if *start + (code - *first) == image(0)
                    && (first == last || code - *last == *stride) =>
            {
                *stride = code - *last;
                *last = code;
            }
            _ => runs.push([code, code, 1, image(0)]),
        }
    }
    print_table(name, &runs.concat());
    print_table(&format!("{name}_LONG"), &long);
}

fn main() {
    let (major, minor, _) = char::UNICODE_VERSION;
    println!(
        "//! Unicode {major}.{minor} as `unicode` reads it. `tools/unicode_tables.rs` writes this file."
    );
    print_set("ALPHABETIC", char::is_alphabetic);
    print_set("LOWERCASE", char::is_lowercase);
    print_set("UPPERCASE", char::is_uppercase);
    print_set("NUMERIC", char::is_numeric);
    print_set("ESCAPED", |c| c.escape_debug().len() > 1);
    print_mapping("TO_LOWER", |c| c.to_lowercase().collect());
    print_mapping("TO_UPPER", |c| c.to_uppercase().collect());
}
