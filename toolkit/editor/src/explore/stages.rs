//! The panes that have a line for each node or instruction: packed words, Core and Wasm.

use frontdoor_surface::packed::{NONE, Node, Packed, Payload, Tag};
use frontdoor_surface::{Literal, Span};

use super::Own;
use super::pane::{Line, Pane, Piece};

/// A longer line of Wasm is its data or its table.
const LONGEST_LINE: usize = 200;

fn is_own(lines: &[Line]) -> bool {
    lines.iter().flatten().any(|piece| piece.2.is_some())
}

pub(super) fn packed<'a>(modules: impl Iterator<Item = &'a Packed>, own: &Own) -> Pane {
    let mut pane = Pane::default();
    for module in modules {
        let nodes = Vec::from_iter(module.nodes.iter().copied().enumerate());
        for definition in nodes.chunk_by(|_, next| next.1.parent != NONE) {
            let row =
                |&(index, node): &(usize, Node)| row(module, index, node, own.span(node.span));
            let lines = Vec::from_iter(definition.iter().map(row));
            let is_own = is_own(&lines);
            pane.add(lines, is_own);
        }
    }
    pane
}

/// The page has the headings of these columns.
fn row(module: &Packed, index: usize, node: Node, span: Option<Span>) -> Line {
    let [word, rest @ ..] = <[u32; 8]>::from(node);
    let cell = |&word: &u32| if word == NONE { "   ·".into() } else { format!(" {word:3}") };
    let (tag, payload) = (Tag::of(word), node.payload as usize);
    let meaning = match tag.map(|tag| tag.shape().payload) {
        Some(Payload::Symbol) => module.symbols.get(payload).map(|it| it.name.text.to_string()),
        Some(Payload::Constant) => module.constants.get(payload).and_then(|it| match it {
            Literal::String(bytes) => Some(format!("\"{}\"", bytes.escape_ascii())),
            Literal::Float(bits) => Some(format!("{:?}", f64::from_bits(*bits))),
            Literal::Int(_, value) => Some(value.to_string()),
            Literal::Bool(_) => None,
        }),
        _ => None,
    };
    let name = tag.map_or(word.to_string(), |tag| format!("{tag:?}"));
    vec![
        Piece::new(format!("{index:3} "), "faint", span),
        Piece::new(format!("{name:16}"), "keyword", span),
        Piece::new(String::from_iter(rest.iter().map(cell)), "", span),
        Piece::new(meaning.map(|it| format!("  {it}")).unwrap_or_default(), "string", span),
    ]
}

pub(super) fn core(outlines: impl Iterator<Item = Vec<(Span, String)>>, own: &Own) -> Pane {
    let mut pane = Pane::default();
    let line = |(span, text): &(Span, String)| {
        let (span, text) = (own.span(*span), text.trim_start_matches('\n'));
        let (indent, text) = text.split_at(text.len() - text.trim_start().len());
        // A line that ends in a pattern has types only inside that.
        let has_type = !["case ", "let ", "rec ", "and "].iter().any(|it| text.starts_with(it));
        let (term, ty) =
            text.split_at(text.rfind(" : ").filter(|_| has_type).unwrap_or(text.len()));
        let class = if indent.is_empty() { "keyword" } else { "" };
        vec![Piece::plain(indent), Piece::new(term, class, span), Piece::new(ty, "type", span)]
    };
    for outline in outlines {
        for definition in outline.chunk_by(|_, next| next.1.starts_with(' ')).skip(1) {
            let lines = Vec::from_iter(definition.iter().map(line));
            let is_own = is_own(&lines);
            pane.add(lines, is_own);
        }
    }
    pane
}

/// Library code is kept only once it is optimised, since there is far too much of it before.
pub(super) fn wasm(mut listing: Vec<(String, Option<Span>)>, is_optimised: bool) -> Pane {
    listing.retain(|(text, _)| text.starts_with("  ") && !text.trim_start().starts_with("(@"));
    let starts_item = |text: &str| text.starts_with("  (");
    let mut items = Vec::from_iter(listing.chunk_by(|_, next| !starts_item(&next.0)));
    // The linker numbers functions as it meets them, but a reader expects the order of the source.
    let own_span = |item: &[(String, Option<Span>)]| {
        item.iter().find_map(|line| line.1).filter(|_| item[0].0.starts_with("  (func"))
    };
    items.sort_by_key(|item| own_span(item));
    let mut pane = Pane::default();
    for item in items {
        let whole = own_span(item);
        let line = |(text, span): &(String, Option<Span>)| {
            let text = text[2..].split(" ;; label").next().unwrap_or_default();
            let text = text[..text.floor_char_boundary(LONGEST_LINE)].replace(" align=1", "");
            let (indent, text) = text.split_at(text.len() - text.trim_start().len());
            let (operation, operands) = text.split_at(text.find(' ').unwrap_or(text.len()));
            let (span, is_header) = (span.or(whole), indent.is_empty());
            let class = if is_header { "keyword" } else { "number" };
            let operation = Piece::new(operation, if is_header { class } else { "" }, span);
            vec![Piece::plain(indent), operation, Piece::new(operands, class, span)]
        };
        if whole.is_some() || is_optimised {
            pane.add(item.iter().map(line).collect(), whole.is_some());
        }
    }
    pane
}
