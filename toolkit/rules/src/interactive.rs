//! The REPL and literate documents.
//!
//! An expression is parsed inside the manifest's program for one. Only its own node is then expanded,
//! so it does not matter what that program would do with it.

use std::ops::Range;

use frontdoor_sdk::surface::text::sexp::{Kind, Sexp};
use frontdoor_sdk::syntax::UntypedTree;
use frontdoor_sdk::tree_sitter::Node;
use frontdoor_sdk::{Code, Comment, Diagnostic, Entry, Form, Interactive, Reading, Source, Value};

use crate::forms::symbol;
use crate::plugin::File;
use crate::{Plugin, expand, wording};

impl Interactive for Plugin {
    fn readings(&self, entry: &Entry) -> Vec<Reading> {
        let manifest = self.manifest();
        let programs = [(Form::Value, &manifest.expression), (Form::Effect, &manifest.statement)];
        let wrapped = programs.into_iter().filter_map(|(form, program)| {
            let (before, after) = program.as_ref()?.split_once("{}")?;
            Some((form, self.wrapped(entry, before, after)))
        });
        let read = |(form, file): (Form, File)| Reading {
            form,
            parsed: Box::new(File { scope: Some(entry.scope.clone()), ..file }),
        };
        let definitions = (Form::Definitions, self.expanded(entry.source.clone()));
        [definitions].into_iter().chain(wrapped).map(read).collect()
    }

    fn comments(&self, source: &Source) -> Vec<Comment> {
        let manifest = self.manifest();
        let block = manifest.block_comment.iter().map(|(open, close)| (&**open, &**close));
        let markers = Vec::from_iter(block.chain(manifest.comment.iter().map(|it| (&**it, ""))));
        let tree = UntypedTree::parse(&self.0.language, source.clone());
        Comment::in_tree(&source.bytes, tree.root(), &markers)
    }

    fn value(&self, value: &Value) -> String {
        wording::value(&self.manifest().values, value).to_string()
    }

    fn runs_on_load(&self) -> bool {
        self.manifest().runs_on_load
    }
}

impl Plugin {
    /// A file that defines the name for an expression as whatever the entry is between these texts.
    fn wrapped(&self, entry: &Entry, before: &str, after: &str) -> File {
        // The entry may end in a line comment.
        let marker = self.manifest().comment.as_deref();
        let has_comment =
            marker.is_some_and(|it| String::from_utf8_lossy(&entry.source.bytes).contains(it));
        let after = if has_comment { format!("\n{after}") } else { after.to_owned() };
        let tree = UntypedTree::parse(&self.0.language, entry.wrapped(before, &after));
        let (errors, length) = (tree.errors(), entry.source.bytes.len());
        let span = entry.source.span(0..length);
        let nodes = outermost(tree.root(), &(before.len()..before.len() + length));
        let expanded = match nodes[..] {
            _ if !errors.is_empty() => Err(errors),
            [] => Err(vec![Diagnostic::error(Code::SYNTAX, span, "expected an expression")]),
            _ => expand::nodes(&self.0.rules, &tree, &nodes).map(|(body, origins)| {
                let form = |kind| Sexp { spans: vec![span], ..Sexp::from(kind) };
                let start = [symbol("define", false), symbol(Entry::NAME, true)].map(form);
                (vec![form(Kind::List(start.into_iter().chain(body).collect()))], origins)
            }),
        };
        File { plugin: self.0.clone(), tree, expanded, scope: None }
    }
}

/// The largest named nodes that lie within a range, other than comments.
fn outermost<'t>(node: Node<'t>, range: &Range<usize>) -> Vec<Node<'t>> {
    let mut cursor = node.walk();
    let children = node.named_children(&mut cursor).filter(|child| !child.is_extra());
    let overlapping =
        children.filter(|it| it.start_byte() < range.end && range.start < it.end_byte());
    let within = |child: Node<'t>| {
        let is_inside = range.start <= child.start_byte() && child.end_byte() <= range.end;
        if is_inside { vec![child] } else { outermost(child, range) }
    };
    overlapping.flat_map(within).collect()
}
