//! A packed module as a listing, table by table.

use std::fmt::{self, Debug, Display, Formatter};

use super::{LAZY, NONE, Packed, Tag, VERSION};

fn table<T: Debug>(f: &mut Formatter<'_>, title: &str, rows: &[T]) -> fmt::Result {
    if !rows.is_empty() {
        writeln!(f, "\n{title}")?;
    }
    rows.iter().enumerate().try_for_each(|(index, row)| writeln!(f, "{index:6}  {row:?}"))
}

impl Display for Packed {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "packed module {}, version {VERSION}\n{:?}", self.name, self.profile)?;
        table(f, "imports", &self.imports)?;
        table(f, "symbols", &self.symbols)?;
        table(f, "constants", &self.constants)?;
        table(f, "choices", &self.choices)?;
        table(f, "labels", &self.labels)?;
        table(f, "variants", &self.variants)?;
        table(f, "types", &self.types)?;
        table(f, "type variables", &self.type_variables)?;
        table(f, "schemes", &self.schemes)?;
        table(f, "substitutions", &self.substitutions)?;
        table(f, "declarations", &self.declarations)?;
        table(f, "instances", &self.instances)?;
        table(f, "defaults", &self.defaults)?;
        table(f, "definitions", &self.definitions)?;

        write!(f, "\nnodes   {:22}", "tag")?;
        for column in ["start", "end", "payload", "first", "second", "third", "parent"] {
            write!(f, " {column:>7}")?;
        }
        for (index, &node) in self.nodes.iter().enumerate() {
            let [word, rest @ ..] = <[u32; 8]>::from(node);
            let tag = match Tag::of(word) {
                Some(tag) if word & LAZY != 0 => format!("{tag:?}, lazy"),
                Some(tag) => format!("{tag:?}"),
                None => word.to_string(),
            };
            write!(f, "\n{index:6}  {tag:22}")?;
            for word in rest {
                if word == NONE { write!(f, " {:>7}", "-") } else { write!(f, " {word:7}") }?;
            }
        }
        writeln!(f)
    }
}
