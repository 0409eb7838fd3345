//! Writes a file's tokens out again, in a form that the grammar reads as GHC reads the original.
//!
//! The grammar has every extension on and counts a tab as one column. So each operator gets a space
//! on both sides, which leaves nothing that looks like a splice, a quasi-quote or a projection, and
//! the tokens that layout depends on are put at twice their column, which makes room for that.

use frontdoor_sdk::syntax::Rewrite;

use super::token::{Class, Token};

const LAYOUT_KEYWORDS: &[&str] = &["case", "do", "if", "let", "of", "where"];
/// These end a block even at its own column, which the grammar sees only if they are left of it.
const CLOSERS: &[&str] = &["::", "of"];
/// Ordinary names that are keywords of extensions.
const FALSE_KEYWORDS: &[&str] = &["by", "cases", "group", "mdo", "pattern", "rec", "using"];

pub(super) fn rewrite(tokens: &[Token], length: usize) -> Rewrite {
    let (mut rewrite, mut column) = (Rewrite::default(), 0);
    let mut in_fixity = false;
    for (index, token) in tokens.iter().enumerate() {
        let before = |distance| index.checked_sub(distance).map(|index| &tokens[index]);
        if in_fixity && (token.starts_line || token.is_any(&[";", "}", "in"])) {
            rewrite.pad(b'}', 1);
            in_fixity = false;
        }
        let spaces = match before(1).filter(|_| !token.starts_line) {
            None => {
                rewrite.pad(b'\n', 1);
                column = 0;
                (2 * token.column).saturating_sub(usize::from(token.is_any(CLOSERS)))
            }
            Some(previous) if previous.is_any(LAYOUT_KEYWORDS) => {
                (2 * token.column).saturating_sub(column).max(1)
            }
            Some(previous) => usize::from(!is_joined(before(2), previous, token)),
        };
        let text = spelling(token);
        rewrite.pad(b' ', spaces);
        if token.is_any(&["infix", "infixl", "infixr"]) && is_in_let(token, &tokens[..index]) {
            // The grammar allows a fixity after `where` but not after `let`.
            b"x = x where {".iter().for_each(|&byte| rewrite.pad(byte, 1));
            in_fixity = true;
        }
        rewrite.push(text, token.range.clone());
        column += spaces + text.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).count();
    }
    rewrite.pad(b'\n', 1);
    rewrite.push(b"", length..length);
    rewrite
}

/// Whether a declaration that starts with `first` belongs to a `let`.
fn is_in_let(first: &Token, before: &[Token]) -> bool {
    let mut following = first;
    for token in before.iter().rev() {
        if token.is_any(&["let", "where"])
            && (!first.starts_line || following.column == first.column)
        {
            return token.is("let");
        }
        if following.starts_line && (following.column < first.column || following.column == 0) {
            break;
        }
        following = token;
    }
    false
}

/// Gives a symbol of UnicodeSyntax its meaning.
pub(super) fn respell(token: &mut Token) {
    let spellings = [("∷", "::"), ("→", "->"), ("←", "<-"), ("⇒", "=>")];
    if let Some((_, ascii)) = spellings.into_iter().find(|&(symbol, _)| token.is(symbol)) {
        token.text = ascii.as_bytes();
    } else if token.is("∀") {
        // The grammar knows this one, and sees a word as it is written.
        token.class = Class::Word;
    }
}

/// Turns braces around a whole module, which the grammar lacks, into layout.
pub(super) fn unbrace(tokens: &mut Vec<Token>) {
    let open = match tokens.first() {
        Some(first) if first.is("module") => {
            tokens.iter().position(|it| it.is("where")).map(|it| it + 1)
        }
        _ => Some(0),
    };
    let Some(open) = open.filter(|&open| tokens.get(open).is_some_and(|it| it.is("{"))) else {
        return;
    };
    if tokens.pop_if(|last| last.is("}")).is_none() {
        return;
    }
    let body = tokens.split_off(open).into_iter().skip(1);
    let (mut depth, mut is_first, mut block) = (0_usize, true, None);
    for mut token in body {
        token.column += 1;
        // A semicolon belongs to a block of layout until a line starts to the left of that.
        block = block.filter(|&column| !token.starts_line || column <= token.column);
        if token.is(";") && depth == 0 && block.is_none() {
            is_first = true;
            continue;
        }
        let opens_block = tokens.last().is_some_and(|it| it.is_any(&["do", "let", "of", "where"]));
        if std::mem::take(&mut is_first) {
            (token.column, token.starts_line) = (0, true);
        } else if token.is("in") {
            block = None;
        } else if opens_block && depth == 0 && !token.is("{") {
            block = block.or(Some(token.column));
        }
        depth += usize::from(token.is_any(&["(", "[", "{"]));
        depth = depth.saturating_sub(usize::from(token.is_any(&[")", "]", "}"])));
        tokens.push(token);
    }
}

/// Whether two tokens must be left with no space between them.
fn is_joined(earlier: Option<&Token>, left: &Token, right: &Token) -> bool {
    let touches = |left: &Token, right: &Token| left.range.end == right.range.start;
    let is_atom = |token: &Token| !matches!(token.class, Class::Symbol | Class::Special);
    let closes = |token: &Token| is_atom(token) || token.is_any(&[")", "]", "}"]);
    let opens = |token: &Token| is_atom(token) || token.is_any(&["(", "[", "{"]);
    touches(left, right)
        && match (left.class, right.class) {
            _ if left.is("@") || right.is("@") => true,
            // These mark a pattern or a field only where they touch what follows and nothing else.
            _ if left.is_any(&["!", "~"]) => {
                opens(right) && !earlier.is_some_and(|it| touches(it, left) && closes(it))
            }
            (Class::Symbol, _) | (_, Class::Symbol) => false,
            (left, right) => left == Class::Special || right == Class::Special,
        }
}

/// What the parser sees of a token. It is never longer than the token.
fn spelling<'s>(token: &Token<'s>) -> &'s [u8] {
    match token.class {
        Class::String => b"\"\"",
        Class::Char => b"'c'",
        Class::Word if token.is_any(FALSE_KEYWORDS) => b"x",
        // The grammar takes a line that starts with `#` for the C preprocessor's.
        Class::Symbol if token.text[0] == b'#' => b"%",
        // It also knows only some of Unicode's symbols, and gives a few of those meanings.
        Class::Symbol if !token.text.is_ascii() => match token.text {
            [b':', ..] => b":%",
            [b'A'..=b'Z', ..] => token.text,
            _ => b"%",
        },
        _ => token.text,
    }
}
