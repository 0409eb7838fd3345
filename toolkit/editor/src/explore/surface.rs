//! The Surface pane: the text notation, laid out for a narrow column, with spans in place of `@`.

use frontdoor_surface::text::sexp::{self, Kind, Sexp};
use frontdoor_surface::{Literal, Module, Span, text};

use super::Own;
use super::pane::{Line, Pane, Piece};

const WIDTH: usize = 56;
/// Indentation stops here, so that the text of a deep tree is linear in its size.
const MAX_INDENT: usize = 40;

pub(super) fn pane<'a>(modules: impl Iterator<Item = &'a Module>, own: &Own) -> Pane {
    let mut pane = Pane::default();
    for module in modules {
        // A module that is nested too deeply to read back has a diagnostic that says so.
        for form in sexp::read(text::print(module, true).as_bytes(), 0).unwrap_or_default() {
            let mut writer = Writer { own, lines: vec![Line::new()], column: 0 };
            writer.form(&form, false);
            let head = form.items().and_then(|items| items.first()?.word());
            let is_own = head == Some("module")
                || (head != Some("import")
                    && writer.lines.iter().flatten().any(|it| it.2.is_some()));
            pane.add(writer.lines, is_own);
        }
    }
    pane
}

struct Writer<'a> {
    own: &'a Own,
    lines: Vec<Line>,
    column: usize,
}

impl Writer<'_> {
    fn put(&mut self, text: String, class: &'static str, span: Option<Span>) {
        self.column += text.chars().count();
        self.lines.last_mut().expect("there is always a line").push(Piece::new(text, class, span));
    }

    fn span(&self, form: &Sexp) -> Option<Span> {
        self.own.span(*form.spans.last()?)
    }

    fn form(&mut self, form: &Sexp, is_flat: bool) {
        let span = self.span(form);
        let Some(items) = form.items() else {
            let class = match form.kind {
                Kind::Literal(Literal::String(_)) => "string",
                Kind::Literal(_) => "number",
                Kind::TypeVariable(_) | Kind::Keyword(_) => "type",
                _ => "",
            };
            return self.put(atom(form), class, span);
        };
        let (is_flat, indent) = (is_flat || self.fits(form), (self.column + 2).min(MAX_INDENT));
        let keyword = items.first().filter(|it| it.spans.is_empty()).and_then(Sexp::word);
        self.put("(".into(), "faint", span);
        for (index, item) in items.iter().enumerate() {
            let is_option = index > 0 && items[index - 1].keyword().is_some();
            let stays =
                index == 1 && keyword.is_some() && (item.items().is_none() || self.fits(item));
            if index > 0 && (is_flat || stays || is_option) {
                self.put(" ".into(), "", span);
            } else if index > 0 {
                self.lines.push(vec![Piece::plain(" ".repeat(indent))]);
                self.column = indent;
            }
            match keyword {
                Some(word) if index == 0 => self.put(word.into(), "keyword", span),
                _ => self.form(item, is_flat),
            }
        }
        self.put(")".into(), "faint", span);
    }

    fn fits(&self, form: &Sexp) -> bool {
        room_after(form, WIDTH.saturating_sub(self.column)).is_some()
    }
}

fn atom(form: &Sexp) -> String {
    Sexp { spans: Vec::new(), ..form.clone() }.to_string()
}

/// What is left of `room` after writing a form on one line, if it fits.
fn room_after(form: &Sexp, room: usize) -> Option<usize> {
    match form.items() {
        Some(items) => {
            let inside = room.checked_sub(items.len() + 1)?;
            items.iter().try_fold(inside, |room, item| room_after(item, room))
        }
        None => room.checked_sub(atom(form).len()),
    }
}
