//! From a file's bytes to a tree with no syntax errors, and the extensions that it turns on.

mod entry;
mod literate;
mod repair;
mod token;

use frontdoor_sdk::{Code, Diagnostic, Source};

use crate::extension::{Extension, Extensions};
use crate::syntax::{Field, Kind, Node, Tree};
pub(crate) use entry::{as_declarations, comments};
use token::{Class, Token};

/// Beyond about this many brackets and blocks, the grammar's scanner runs out of room.
const MAX_NESTING: usize = 100;

const KEYWORDS: &[&str] = &[
    "case", "class", "data", "default", "deriving", "do", "else", "foreign", "if", "import", "in",
    "infix", "infixl", "infixr", "instance", "let", "module", "newtype", "of", "then", "type",
    "where",
];
const RESERVED_OPERATORS: &[&str] = &["..", "::", "=", "\\", "|", "<-", "=>"];

pub(crate) struct Syntax {
    pub(crate) tree: Tree,
    pub(crate) extensions: Extensions,
    /// The first thing wrong with the tree. Later ones are mostly its echoes.
    pub(crate) error: Option<Diagnostic>,
}

pub(crate) fn read(source: &Source) -> Result<Syntax, Box<Diagnostic>> {
    let mut source = source.clone();
    if source.path.ends_with(".lhs") {
        source.bytes = literate::unlit(&source.bytes).into();
    }
    read_code(&source, false)
}

/// Reads plain code. With `indented`, the lines after the first count as indented further than they are.
pub(crate) fn read_code(source: &Source, indented: bool) -> Result<Syntax, Box<Diagnostic>> {
    let mut tokens = token::tokens(source)?;
    if indented {
        let later = tokens.iter_mut().skip(1).skip_while(|token| !token.starts_line);
        later.for_each(|token| token.column += 1);
    }
    let extensions = pragmas(source, &tokens)?;
    tokens.retain(|token| token.class != Class::Pragma);
    if extensions.has(Extension::UnicodeSyntax) {
        tokens.iter_mut().for_each(repair::respell);
    }
    repair::unbrace(&mut tokens);
    check_numbers(source, &tokens, extensions)?;

    let rewrite = repair::rewrite(&tokens, source.bytes.len());
    // Each piece could have a header and imports, so one is cut off only if it cannot.
    let later =
        tokens.iter().skip_while(|it| !it.is("=")).any(|it| it.is_any(&["import", "module"]));
    let is_between_declarations = |_: &[u8], after: &[u8]| {
        !later && after[0].is_ascii_lowercase() && !after.starts_with(b"import")
    };
    let tree = Tree::parse_in_pieces(source.clone(), Some(rewrite), is_between_declarations);
    let mut error = tree.errors().into_iter().next().map(|it| reword(source, &tokens, it));
    if let Some(error) = &mut error
        && let Some(limit) = too_nested(source, &tokens)
        && limit.span.start <= error.span.start
    {
        *error = limit;
    }
    if !source.is_library {
        let missed = [
            misread(tree.root(), extensions),
            outdented(source, &tokens),
            spare_comma(source, &tokens),
        ];
        error = error
            .into_iter()
            .chain(missed.into_iter().flatten())
            .min_by_key(|error| error.span.start);
    }
    Ok(Syntax { tree, extensions, error })
}

fn pragmas(source: &Source, tokens: &[Token]) -> Result<Extensions, Box<Diagnostic>> {
    let mut extensions = if source.is_library { Extensions::LIBRARY } else { Default::default() };
    let header = tokens.iter().take_while(|token| token.class == Class::Pragma).count();
    for (index, token) in tokens.iter().enumerate().filter(|(_, it)| it.class == Class::Pragma) {
        let refuse = |message: String| {
            Box::new(Diagnostic::error(
                Code::UNSUPPORTED,
                source.span(token.range.clone()),
                message,
            ))
        };
        let text = String::from_utf8_lossy(token.text);
        let lines = text.trim_matches(['{', '-', '#', '}']).lines();
        let code = lines.map(|line| line.split_once("-- ").map_or(line, |(code, _)| code));
        let mut words =
            code.flat_map(|line| line.split([' ', '\t', ','])).filter(|it| !it.is_empty());
        let prefix = match words.next().unwrap_or_default().to_ascii_uppercase().as_str() {
            "LANGUAGE" if index < header => "",
            "OPTIONS_GHC" if index < header => "-X",
            "OVERLAPPING" | "OVERLAPPABLE" | "OVERLAPS" | "INCOHERENT" => {
                return Err(refuse("overlapping instances are not supported".into()));
            }
            _ => continue,
        };
        let mut names = words.filter_map(|word| word.strip_prefix(prefix));
        if let Some(name) = names.find(|name| !extensions.enable(name)) {
            return Err(refuse(format!("the extension {name} is not supported")));
        }
    }
    Ok(extensions)
}

fn check_numbers(
    source: &Source,
    tokens: &[Token],
    extensions: Extensions,
) -> Result<(), Box<Diagnostic>> {
    for token in tokens.iter().filter(|token| token.class == Class::Number) {
        let is_binary = matches!(token.text, [b'0', b'b' | b'B', ..]);
        let uses = [
            (is_binary, Extension::BinaryLiterals),
            (token.text.contains(&b'_'), Extension::NumericUnderscores),
        ];
        if let Some((_, off)) = uses.into_iter().find(|&(used, it)| used && !extensions.has(it)) {
            return Err(off.missing(source.span(token.range.clone()), "this number").into());
        }
    }
    Ok(())
}

/// The grammar's layout is in its scanner, so its idea of what could have come next is misleading.
fn reword(source: &Source, tokens: &[Token], error: Diagnostic) -> Diagnostic {
    if error.code != Code::SYNTAX {
        return error;
    }
    let offset = (error.span.start - source.base) as usize;
    let (before, rest) = tokens.split_at(tokens.partition_point(|token| token.range.end <= offset));
    if let ([.., previous], [open, name, close, next, ..]) = (before, rest)
        && previous.is_any(&["{", ","])
        && (open.is("(") && name.class == Class::Symbol && close.is(")"))
        && next.is_any(&["::", ",", "="])
    {
        let message = "operators as the names of fields are not supported";
        return Diagnostic::error(Code::UNSUPPORTED, source.span(name.range.clone()), message);
    }
    match rest.first() {
        Some(token) => Diagnostic { labels: error.labels, ..unexpected(source, token) },
        None => Diagnostic { message: "parse error at the end of the file".into(), ..error },
    }
}

fn unexpected(source: &Source, token: &Token) -> Diagnostic {
    let text = String::from_utf8_lossy(token.text);
    let start: String = text.chars().take_while(|it| !it.is_control()).take(24).collect();
    let message = format!("parse error on input `{start}`");
    let error = Diagnostic::error(Code::SYNTAX, source.span(token.range.clone()), message);
    match token.starts_line {
        true => error.note("the indentation may be wrong, or something above may be unfinished"),
        false => error,
    }
}

/// The first token that starts a new declaration inside brackets, where the grammar ignores layout.
fn outdented(source: &Source, tokens: &[Token]) -> Option<Diagnostic> {
    let body = match tokens.first()?.is("module") {
        true => &tokens[tokens.iter().position(|token| token.is("where"))? + 1..],
        false => tokens,
    };
    let (margin, mut open) = (body.first()?.column, Vec::new());
    for token in body {
        if token.starts_line
            && token.column <= margin
            && open.iter().all(|it: &&Token| !it.is("{"))
            && let Some(bracket) = open.last()
        {
            let span = source.span(bracket.range.clone());
            return Some(unexpected(source, token).label(span, "this is still open"));
        }
        if token.is_any(&["(", "[", "{"]) {
            open.push(token);
        } else if token.is_any(&[")", "]", "}"]) {
            open.pop();
        }
    }
    None
}

/// The first comma at an end of a list or a record, where the grammar lets one stand.
fn spare_comma(source: &Source, tokens: &[Token]) -> Option<Diagnostic> {
    let is_spare = |pair: &&[Token]| {
        (pair[0].is(",") && pair[1].is_any(&["]", "}"]))
            || (pair[0].is_any(&["[", "{"]) && pair[1].is(","))
    };
    tokens.windows(2).find(is_spare).map(|pair| unexpected(source, &pair[1]))
}

/// The first token inside too many brackets and blocks. Some blocks are counted after their end.
fn too_nested(source: &Source, tokens: &[Token]) -> Option<Diagnostic> {
    // The column of each open block, or `None` for a bracket.
    let mut open: Vec<Option<usize>> = Vec::new();
    let pair = tokens.windows(2).find(|pair| {
        let (token, next) = (&pair[0], &pair[1]);
        if token.is_any(&["(", "[", "{"]) {
            open.push(None);
        } else if token.is_any(&[")", "]", "}"]) {
            open.truncate(open.iter().rposition(Option::is_none).unwrap_or(0));
        } else if token.is_any(&["do", "let", "of", "where"]) && !next.is("{") {
            open.push(Some(next.column));
        } else if token.is("in") && !token.starts_line {
            open.pop_if(|it| it.is_some());
        }
        while next.starts_line && open.pop_if(|it| *it > Some(next.column)).is_some() {}
        open.len() > MAX_NESTING
    })?;
    let message = format!("brackets and blocks are nested more than {MAX_NESTING} deep");
    let error = Diagnostic::error(Code::LIMIT, source.span(pair[0].range.clone()), message);
    Some(error.note("split this into smaller definitions"))
}

/// The first thing that the grammar accepts and Haskell does not.
fn misread(root: Node, extensions: Extensions) -> Option<Diagnostic> {
    // Recovery from an error reads earlier tokens in all sorts of ways.
    if root.has_error() {
        return None;
    }
    root.descendants().find_map(|node| {
        let reserved = match node.kind() {
            Kind::Variable => KEYWORDS,
            Kind::Operator | Kind::ConstructorOperator => RESERVED_OPERATORS,
            Kind::Apply if !extensions.has(Extension::BlockArguments) => {
                return node.field(Field::Argument).and_then(block_argument);
            }
            _ => return None,
        };
        let message = || format!("parse error on input `{}`", node.text());
        reserved
            .contains(&node.text())
            .then(|| Diagnostic::error(Code::SYNTAX, node.span(), message()))
    })
}

fn block_argument(argument: Node) -> Option<Diagnostic> {
    use Kind::{Case, Conditional, Do, Lambda, LambdaCase, LetIn, MultiWayIf};
    let kinds = [Case, Conditional, Do, Lambda, LambdaCase, LetIn, MultiWayIf];
    kinds.contains(&argument.kind()).then(|| {
        Diagnostic::error(Code::SYNTAX, argument.span(), "this cannot be an argument as it stands")
            .note("put it in parentheses, or put `$` before it")
    })
}
