//! The layout of structs, tuples, lists, sets and maps under `{:?}` and `{:#?}`.

use super::{Debug, Formatter, Result, Write};

/// Indents every line that passes through it.
struct Indented<'a> {
    out: &'a mut (dyn Write + 'a),
    at_line_start: bool,
}

impl Write for Indented<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        let bytes = text.as_bytes();
        let mut start: usize = 0;
        for index in 0..bytes.len() {
            let ends_line = bytes[index] == b'\n';
            if ends_line || index + 1 == bytes.len() {
                if self.at_line_start {
                    self.out.write_str("    ")?;
                }
                self.out.write_str(text.between(start, index + 1))?;
                self.at_line_start = ends_line;
                start = index + 1;
            }
        }
        Ok(())
    }
}

/// What comes before the value in an entry.
#[derive(Clone, Copy)]
enum Label<'a> {
    None,
    Field(&'a str),
    Key(&'a dyn Debug),
}

fn write_entry(f: &mut Formatter<'_>, label: Label<'_>, value: &dyn Debug) -> Result {
    match label {
        Label::None => return Debug::fmt(value, f),
        Label::Field(name) => f.write_str(name)?,
        Label::Key(key) => Debug::fmt(key, f)?,
    }
    f.write_str(": ")?;
    Debug::fmt(value, f)
}

/// Entries between commas, which stop at the first error.
struct Entries<'a, 'b> {
    f: &'a mut Formatter<'b>,
    result: Result,
    count: usize,
}

impl<'a, 'b> Entries<'a, 'b> {
    fn after(text: &str, f: &'a mut Formatter<'b>) -> Entries<'a, 'b> {
        let result = f.write_str(text);
        Entries { f, result, count: 0 }
    }

    fn write(&mut self, text: &str) -> Result {
        if self.result.is_ok() {
            self.result = self.f.write_str(text);
        }
        self.result
    }

    fn add(&mut self, label: Label<'_>, value: &dyn Debug) {
        if self.result.is_ok() {
            self.result = self.try_add(label, value);
        }
        self.count += 1;
    }

    fn try_add(&mut self, label: Label<'_>, value: &dyn Debug) -> Result {
        if !self.f.alternate() {
            self.f.write_str(if self.count == 0 { "" } else { ", " })?;
            return write_entry(self.f, label, value);
        }
        self.f.write_str(if self.count == 0 { "\n" } else { "" })?;
        let style = self.f.style;
        let mut indented = Indented { out: &mut *self.f.out, at_line_start: true };
        write_entry(&mut Formatter::new(&mut indented, style), label, value)?;
        indented.write_str(",\n")
    }
}

impl<'b> Formatter<'b> {
    pub fn debug_struct<'a>(&'a mut self, name: &str) -> DebugStruct<'a, 'b> {
        DebugStruct(Entries::after(name, self))
    }

    pub fn debug_tuple<'a>(&'a mut self, name: &str) -> DebugTuple<'a, 'b> {
        DebugTuple { entries: Entries::after(name, self), is_named: !name.is_empty() }
    }

    pub fn debug_list<'a>(&'a mut self) -> DebugList<'a, 'b> {
        DebugList { entries: Entries::after("[", self), close: "]" }
    }

    pub fn debug_set<'a>(&'a mut self) -> DebugSet<'a, 'b> {
        DebugList { entries: Entries::after("{", self), close: "}" }
    }

    pub fn debug_map<'a>(&'a mut self) -> DebugMap<'a, 'b> {
        DebugMap(Entries::after("{", self))
    }
}

pub struct DebugStruct<'a, 'b>(Entries<'a, 'b>);

impl<'a, 'b> DebugStruct<'a, 'b> {
    pub fn field(&mut self, name: &str, value: &dyn Debug) -> &mut Self {
        if self.0.count == 0 {
            let _ = self.0.write(if self.0.f.alternate() { " {" } else { " { " });
        }
        self.0.add(Label::Field(name), value);
        self
    }

    pub fn finish(&mut self) -> Result {
        self.close("", "}", " }")
    }

    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.close(" { .. }", "    ..\n}", ", .. }")
    }

    fn close(&mut self, empty: &str, pretty: &str, compact: &str) -> Result {
        let after_fields = if self.0.f.alternate() { pretty } else { compact };
        self.0.write(if self.0.count == 0 { empty } else { after_fields })
    }
}

pub struct DebugTuple<'a, 'b> {
    entries: Entries<'a, 'b>,
    is_named: bool,
}

impl<'a, 'b> DebugTuple<'a, 'b> {
    pub fn field(&mut self, value: &dyn Debug) -> &mut Self {
        if self.entries.count == 0 {
            let _ = self.entries.write("(");
        }
        self.entries.add(Label::None, value);
        self
    }

    pub fn finish(&mut self) -> Result {
        match self.entries.count {
            0 => self.entries.result,
            1 if !self.is_named && !self.entries.f.alternate() => self.entries.write(",)"),
            _ => self.entries.write(")"),
        }
    }
}

pub struct DebugList<'a, 'b> {
    entries: Entries<'a, 'b>,
    close: &'static str,
}

pub type DebugSet<'a, 'b> = DebugList<'a, 'b>;

impl<'a, 'b> DebugList<'a, 'b> {
    pub fn entry(&mut self, value: &dyn Debug) -> &mut Self {
        self.entries.add(Label::None, value);
        self
    }

    pub fn entries<D: Debug, I: IntoIterator<Item = D>>(&mut self, values: I) -> &mut Self {
        for value in values {
            self.entry(&value);
        }
        self
    }

    pub fn finish(&mut self) -> Result {
        self.entries.write(self.close)
    }
}

pub struct DebugMap<'a, 'b>(Entries<'a, 'b>);

impl<'a, 'b> DebugMap<'a, 'b> {
    pub fn entry(&mut self, key: &dyn Debug, value: &dyn Debug) -> &mut Self {
        self.0.add(Label::Key(key), value);
        self
    }

    pub fn entries<K: Debug, V: Debug, I>(&mut self, pairs: I) -> &mut Self
    where
        I: IntoIterator<Item = (K, V)>,
    {
        for (key, value) in pairs {
            self.entry(&key, &value);
        }
        self
    }

    pub fn finish(&mut self) -> Result {
        self.0.write("}")
    }
}
