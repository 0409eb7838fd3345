//! Applies rules to a syntax tree.

mod infix;
mod read;

use std::borrow::Cow;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::surface::text::sexp::{Kind, Sexp, Symbol};
use frontdoor_sdk::surface::text::{self, MAX_DEPTH};
use frontdoor_sdk::syntax::UntypedTree;
use frontdoor_sdk::tree_sitter::Node;
use frontdoor_sdk::{Code, Diagnostic, Source};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::forms::{symbol, visit};
use crate::rules::{
    Body, Fold, Match, Mode, Part, Reading, Rules, Selector, Template, TemplateKind, Test,
};

/// How much work a file may take, beyond [`STEPS_PER_BYTE`]. A rule that lowers a child twice doubles
/// it at every level of nesting.
const STEPS: usize = 1_000_000;
const STEPS_PER_BYTE: usize = 50;

/// An error after which expansion cannot go on.
type Result<T = ()> = std::result::Result<T, Box<Diagnostic>>;

/// Where each form came from: a construct of the program, and a template.
///
/// Surface's parser blames a form by its position, or by that position's last byte, so the form at
/// index `i` here is given the one byte at `i`.
#[derive(Default)]
pub(crate) struct Origins(Vec<(Span, Span)>);

impl Origins {
    /// Explains why expanded forms are not Surface.
    pub(crate) fn blame(&self, error: text::Error, rules: &Rules) -> Diagnostic {
        let (construct, template) = self.0[error.span.start as usize];
        let message = format!("the rules make invalid Surface of this: {}", error.message);
        let note = format!("the template is at {}", rules.place(template));
        Diagnostic::error(Code::SYNTAX, construct, message).note(note)
    }
}

/// The forms for some nodes of a tree that has no syntax errors.
pub(crate) fn nodes(
    rules: &Rules,
    tree: &UntypedTree,
    nodes: &[Node],
) -> std::result::Result<(Vec<Sexp>, Origins), Vec<Diagnostic>> {
    let source = tree.source();
    let mut expander = Expander {
        rules,
        source,
        // Forms that no template wrote, such as implicit imports, have the position zero.
        origins: Origins(vec![(source.span(0..0), rules.source.span(0..0))]),
        active: FxHashSet::default(),
        steps_left: STEPS + STEPS_PER_BYTE * source.bytes.len(),
        next_serial: 1,
        node_serials: FxHashMap::default(),
        errors: Vec::new(),
    };
    let mut forms = Vec::new();
    let lower = |&node| expander.lower(node, Mode::PLAIN, rules.source.span(0..0), &mut forms);
    let outcome = nodes.iter().try_for_each(lower);
    let Expander { mut errors, origins, .. } = expander;
    errors.extend(outcome.err().map(|error| *error));
    errors.sort_by_key(|error| error.span.start);
    errors.dedup();
    if errors.is_empty() { Ok((forms, origins)) } else { Err(errors) }
}

struct Expander<'a> {
    rules: &'a Rules,
    source: &'a Source,
    origins: Origins,
    /// The nodes being lowered, each with its rule. Rules take no arguments, so meeting a pair again
    /// proves that they would never end.
    active: FxHashSet<(usize, usize)>,
    steps_left: usize,
    next_serial: u32,
    /// The serials of the fresh names that belong to nodes.
    node_serials: FxHashMap<usize, u32>,
    errors: Vec<Diagnostic>,
}

/// One use of a rule or an operator.
struct Frame<'a> {
    body: &'a Body,
    nodes: Vec<Node<'a>>,
    results: Vec<Vec<Sexp>>,
    first_serial: u32,
    /// The span that its forms take.
    span: Span,
}

impl<'a> Frame<'a> {
    /// Every node that a selector reaches, tokens included.
    fn reach(&self, selector: &Selector) -> Vec<Node<'a>> {
        selector.steps.iter().fold(vec![self.nodes[selector.start]], |nodes, step| {
            let mut next = Vec::new();
            for node in nodes {
                match step {
                    Some(field) => next.extend(node.children_by_field_id(*field, &mut node.walk())),
                    None => next.extend(node.named_children(&mut node.walk())),
                }
            }
            next.retain(|node| !node.is_extra());
            next
        })
    }

    /// The same, without the commas and brackets that a field around a whole list takes in.
    fn pick(&self, selector: &Selector) -> Vec<Node<'a>> {
        let mut nodes = self.reach(selector);
        if nodes.iter().any(Node::is_named) {
            nodes.retain(Node::is_named);
        }
        nodes
    }

    fn holds(&self, test: &Test) -> bool {
        let node = self.nodes[0];
        match test {
            Test::Picks(selector) => !self.reach(selector).is_empty(),
            Test::HasToken(token) => {
                node.children(&mut node.walk()).any(|it| !it.is_named() && it.kind() == token)
            }
        }
    }
}

impl<'a> Expander<'a> {
    /// `from` is the template that asks.
    fn lower(&mut self, node: Node<'a>, mode: Mode, from: Span, out: &mut Vec<Sexp>) -> Result {
        let (rules, span, kind) = (self.rules, self.span(node), node.kind());
        if !node.is_named() {
            self.read(node, Reading::Name, from, out);
            return Ok(());
        }
        let Some(index) = rules.find(kind, mode) else {
            let error =
                Diagnostic::error(Code::UNSUPPORTED, span, format!("no rule handles `{kind}`"));
            let note = format!("add `(rule {kind} ...)` to {}", rules.source.path);
            self.fail(error.note(note), from, out);
            return Ok(());
        };
        if !self.active.insert((node.id(), index)) {
            let message = format!("the rule for `{kind}` recurses without end");
            let note = format!("{} lowers this same node again", rules.place(from));
            return Err(Diagnostic::error(Code::LIMIT, span, message).note(note).into());
        }
        let mut frame = self.frame(&rules.rules[index].body, node, span);
        self.all(&frame.body.templates, &mut frame, out)?;
        self.active.remove(&(node.id(), index));
        Ok(())
    }

    fn frame(&mut self, body: &'a Body, node: Node<'a>, span: Span) -> Frame<'a> {
        let (first_serial, results) = (self.next_serial, vec![Vec::new(); body.read_once.len()]);
        self.next_serial += body.fresh;
        Frame { body, nodes: vec![node], results, first_serial, span }
    }

    fn all(
        &mut self,
        templates: &[Template],
        frame: &mut Frame<'a>,
        out: &mut Vec<Sexp>,
    ) -> Result {
        templates.iter().try_for_each(|template| self.expand(template, frame, out))
    }

    fn collect(&mut self, templates: &[Template], frame: &mut Frame<'a>) -> Result<Vec<Sexp>> {
        let mut forms = Vec::new();
        self.all(templates, frame, &mut forms).map(|()| forms)
    }

    fn expand(
        &mut self,
        template: &Template,
        frame: &mut Frame<'a>,
        out: &mut Vec<Sexp>,
    ) -> Result {
        let (at, from) = (frame.span, template.span);
        self.spend(1, at, from)?;
        match &template.kind {
            TemplateKind::Atom(kind) => out.push(self.form(kind.clone(), at, from)),
            TemplateKind::Fresh(kind) => {
                let mut kind = kind.clone();
                if let Kind::Symbol(Symbol { name, .. }) | Kind::TypeVariable(name) = &mut kind {
                    name.serial += frame.first_serial;
                }
                out.push(self.form(kind, at, from));
            }
            TemplateKind::List(items) => {
                let items = self.collect(items, frame)?;
                out.push(self.form(Kind::List(items), at, from));
            }
            TemplateKind::Splice(items) => self.all(items, frame, out)?,
            TemplateKind::Lower(nodes, mode) => {
                frame
                    .pick(nodes)
                    .into_iter()
                    .try_for_each(|it| self.lower(it, *mode, from, out))?;
            }
            TemplateKind::Read(nodes, reading) => {
                frame.pick(nodes).into_iter().for_each(|it| self.read(it, *reading, from, out));
            }
            &TemplateKind::Result(index) if frame.body.read_once[index] => {
                out.append(&mut frame.results[index]);
            }
            &TemplateKind::Result(index) => {
                let mut size = 0;
                frame.results[index].iter_mut().for_each(|it| visit(it, &mut |_| size += 1));
                self.spend(size, at, from)?;
                out.extend_from_slice(&frame.results[index]);
            }
            TemplateKind::Or(choices) => {
                let before = out.len();
                for choice in choices {
                    if out.len() == before {
                        self.expand(choice, frame, out)?;
                    }
                }
            }
            TemplateKind::If(test, then, otherwise) => {
                if let Some(taken) = if frame.holds(test) { Some(then) } else { otherwise.as_ref() }
                {
                    self.expand(taken, frame, out)?;
                }
            }
            TemplateKind::Case(nodes, arms) => {
                let node = frame.pick(nodes).first().copied();
                match arms.iter().find(|arm| arm.0.iter().any(|it| self.fits(it, node))) {
                    Some((_, body)) => self.all(body, frame, out)?,
                    None => {
                        let at = node.map_or(at, |node| self.span(node));
                        self.gap("no arm of a `$case` fits this", at, from, out);
                    }
                }
            }
            TemplateKind::Each(nodes, body) => {
                for node in frame.pick(nodes) {
                    frame.nodes.push(node);
                    frame.span = self.span(node);
                    self.all(body, frame, out)?;
                    frame.nodes.pop();
                }
            }
            TemplateKind::Fold(fold) => out.append(&mut self.fold(fold, from, frame)?),
            TemplateKind::Infix(operators, operands) => {
                let operands = self.collect(operands, frame)?;
                self.infix(&frame.reach(operators), operands, at, from, out)?;
            }
            TemplateKind::Join(parts) => {
                let name = symbol(self.join(parts, frame), true);
                out.push(self.form(name, at, from));
            }
            TemplateKind::Qualified(both) => match self.collect(both, frame)?.as_slice() {
                [
                    Sexp { kind: Kind::Symbol(module), .. },
                    Sexp { kind: Kind::Symbol(name), .. },
                ] => {
                    let symbol = Symbol { module: Some(module.name.text.clone()), ..name.clone() };
                    out.push(self.form(Kind::Symbol(symbol), at, from));
                }
                _ => self.gap("`$qualified` was not given two names here", at, from, out),
            },
            TemplateKind::At(nodes, body) => {
                frame.span = frame.pick(nodes).first().map_or(at, |&node| self.span(node));
                self.all(body, frame, out)?;
            }
            TemplateKind::Reject(code, parts) => {
                self.fail(Diagnostic::error(*code, at, self.join(parts, frame)), from, out);
            }
        }
        frame.span = at;
        Ok(())
    }

    fn fold(&mut self, fold: &Fold, from: Span, frame: &mut Frame<'a>) -> Result<Vec<Sexp>> {
        let (whole, mut nodes, mut result) = (frame.span, frame.pick(&fold.nodes), Vec::new());
        check_length(nodes.len(), whole)?;
        if fold.from_right {
            nodes.reverse();
        }
        let mut nodes = nodes.into_iter();
        if let Some(start) = &fold.start {
            self.expand(start, frame, &mut result)?;
        } else if let Some(first) = nodes.next() {
            self.lower(first, Mode::PLAIN, from, &mut result)?;
        }
        while let Some(node) = nodes.next() {
            // Each step spans the part of the construct that it has taken in.
            frame.span = match (nodes.len(), fold.from_right) {
                (0, _) => whole,
                (_, true) => Span::new(self.span(node).start, whole.end.max(self.span(node).end)),
                (_, false) => {
                    Span::new(whole.start.min(self.span(node).start), self.span(node).end)
                }
            };
            frame.results[fold.result] = std::mem::take(&mut result);
            frame.nodes.push(node);
            self.expand(&fold.step, frame, &mut result)?;
            frame.nodes.pop();
        }
        Ok(result)
    }

    fn read(&mut self, node: Node, reading: Reading, from: Span, out: &mut Vec<Sexp>) {
        let span = self.span(node);
        let serial = || {
            *self.node_serials.entry(node.id()).or_insert_with(|| {
                self.next_serial += 1;
                self.next_serial - 1
            })
        };
        match read::atom(reading, &self.source.bytes[node.byte_range()], span, serial) {
            Ok(kind) => out.push(self.form(kind, span, from)),
            Err(error) => self.fail(*error, from, out),
        }
    }

    fn fits(&self, test: &Match, node: Option<Node>) -> bool {
        match test {
            Match::Text(text) => node.is_some_and(|node| self.text(node) == *text),
            Match::Kind(kind) => node.is_some_and(|node| node.is_named() && node.kind() == kind),
            Match::Anything => true,
        }
    }

    fn join(&self, parts: &[Part], frame: &Frame) -> String {
        let text = |part: &Part| match part {
            Part::Fixed(text) => text.clone(),
            Part::Text(nodes) => {
                frame.pick(nodes).into_iter().map(|node| self.text(node)).collect()
            }
        };
        parts.iter().map(text).collect()
    }

    fn form(&mut self, kind: Kind, at: Span, from: Span) -> Sexp {
        let index = self.origins.0.len() as u32;
        self.origins.0.push((at, from));
        Sexp { position: Span::new(index, index + 1), spans: vec![at], kind }
    }

    /// Reports an error, and leaves a form in its place so that no count of forms goes wrong too.
    fn fail(&mut self, error: Diagnostic, from: Span, out: &mut Vec<Sexp>) {
        out.push(self.form(symbol("error", true), error.span, from));
        self.errors.push(error);
    }

    /// Reports something that the rules did not foresee.
    fn gap(&mut self, message: &str, at: Span, from: Span, out: &mut Vec<Sexp>) {
        let note = format!("the template is at {}", self.rules.place(from));
        self.fail(Diagnostic::error(Code::UNSUPPORTED, at, message).note(note), from, out);
    }

    fn spend(&mut self, steps: usize, at: Span, from: Span) -> Result {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| {
            Diagnostic::error(Code::LIMIT, at, "the rules make this program far too large")
                .note(format!("they had reached {}", self.rules.place(from)))
                .note("a rule that uses a child twice doubles it at each level: bind it with `let`")
        })?;
        Ok(())
    }

    fn span(&self, node: Node) -> Span {
        self.source.span(node.byte_range())
    }

    fn text(&self, node: Node) -> Cow<'a, str> {
        String::from_utf8_lossy(&self.source.bytes[node.byte_range()])
    }
}

/// Refuses a flat construct whose items, each inside the next, would nest too deeply.
fn check_length(length: usize, span: Span) -> Result {
    if length <= MAX_DEPTH {
        return Ok(());
    }
    Err(Diagnostic::error(Code::LIMIT, span, format!("this has more than {MAX_DEPTH} parts"))
        .into())
}
