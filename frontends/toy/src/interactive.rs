//! The REPL and literate documents.

use frontdoor_sdk::syntax::{Tree, UntypedTree};
use frontdoor_sdk::{
    Comment, Constructed, Entry, Form, Interactive, Printed, Reading, Source, Value,
};

use crate::wording::{APPLICATION, TUPLE};
use crate::{File, LANGUAGE, PRELUDE, Toy};

impl Interactive for Toy {
    fn readings(&self, entry: &Entry) -> Vec<Reading> {
        let read = |form, source| {
            let file = File { tree: Tree::parse(source), scope: Some(entry.scope.clone()) };
            Reading { form, parsed: Box::new(file) }
        };
        let expression = entry.wrapped(&format!("let {} = ", Entry::NAME), "");
        vec![read(Form::Definitions, entry.source.clone()), read(Form::Value, expression)]
    }

    fn comments(&self, source: &Source) -> Vec<Comment> {
        let tree = UntypedTree::parse(&LANGUAGE.into(), source.clone());
        Comment::in_tree(&source.bytes, tree.root(), &[("#", "")])
    }

    fn value(&self, it: &Value) -> String {
        value(it).to_string()
    }

    /// Nothing in toy is mutable, so a `do` can only print.
    fn runs_on_load(&self) -> bool {
        false
    }
}

fn value(it: &Value) -> Printed {
    match it {
        Value::Tuple(items) => Printed::enclosed(TUPLE, items.iter().map(value)),
        Value::Constructed(list) if (&*list.module, &*list.ty) == (PRELUDE, "List") => {
            Printed::enclosed(["[", ", ", "]"], it.items("Cons").into_iter().map(value))
        }
        Value::Constructed(Constructed { name, fields, .. }) => {
            let parts = [Printed::atom(&**name)].into_iter().chain(fields.iter().map(value));
            Printed::join(APPLICATION, " ", parts)
        }
        _ => it.plainly(),
    }
}
