//! Writes Markdown in which only the author's own prose is markup.

use std::fmt::Write;

use crate::Medium;

#[derive(Default)]
pub(super) struct Markdown(pub(super) String);

impl Markdown {
    pub(super) fn paragraphs(&mut self, text: &str) {
        let text = text.trim_end().trim_start_matches('\n');
        if !text.is_empty() {
            let gap = if self.0.is_empty() { "" } else { "\n" };
            self.0 += &format!("{gap}{text}\n");
        }
    }

    /// Any text, in a fence that nothing in it can close.
    pub(super) fn fenced(&mut self, language: &str, text: &str) {
        let text = text.replace("\r\n", "\n");
        let text =
            text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{fffd}");
        let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        if !text.trim().is_empty() {
            self.paragraphs(&format!(
                "{fence}{language}\n{}\n{fence}",
                text.trim_end_matches('\n')
            ));
        }
    }

    pub(super) fn picture(&mut self, medium: Medium, folder: &str, name: &str) {
        let mut address = String::new();
        for byte in folder.bytes() {
            match byte {
                b'-' | b'_' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
                    address.push(byte.into())
                }
                _ => write!(address, "%{byte:02X}").expect("a string can grow"),
            }
        }
        let label = match medium {
            Medium::Image => "![Image]",
            Medium::Plot => "![Plot]",
            Medium::Video => "![Animation]",
            Medium::Audio => "[Listen]",
        };
        self.paragraphs(&format!("{label}({address}/{name})"));
    }
}
