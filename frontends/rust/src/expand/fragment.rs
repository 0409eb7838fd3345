//! How far an expression, a type or another fragment reaches into a macro's arguments.
//!
//! Only the outermost level of tokens is looked at. Whether they are well formed is found out where
//! the fragment is used.

use crate::syntax::token::{Delimiter, Fragment, Token, TokenKind};

/// How many of the tokens make up a fragment, if they begin with one.
pub(super) fn length(kind: Fragment, tokens: &[Token]) -> Option<usize> {
    let mut cursor = Cursor { tokens };
    match kind {
        Fragment::Block => cursor.block(),
        Fragment::Expr if matches!(cursor.peek(), "_" | "let" | "const") => None,
        Fragment::Expr => cursor.expr(Braces::Allowed),
        Fragment::Ident => cursor.take(|it| match it.kind {
            TokenKind::Word(word) => word != "_",
            _ => it.identifier().is_some(),
        }),
        Fragment::Item => cursor.item(),
        Fragment::Lifetime => cursor.lifetime(),
        Fragment::Literal => cursor.literal(),
        Fragment::Meta => cursor.meta(),
        Fragment::Pat => cursor.pat(),
        Fragment::PatParam => cursor.alternative(),
        Fragment::Path => cursor.path(Generics::Plain),
        Fragment::Stmt => cursor.stmt(),
        Fragment::Tt => cursor.take(|_| true),
        Fragment::Ty => cursor.bounds(),
        Fragment::Vis => cursor.visibility(),
    }?;
    Some(tokens.len() - cursor.tokens.len())
}

/// Whether the tokens end with a statement that has no semicolon, such as an `if` or a function.
pub(crate) fn ends_with_statement(tokens: &[Token]) -> bool {
    let mut cursor = Cursor { tokens: tokens.rsplit(|it| it.is(";")).next().unwrap_or_default() };
    while cursor.attempt(Cursor::braced) || cursor.attempt(Cursor::item) {}
    cursor.tokens.is_empty()
}

/// Splits a list of expressions. From one that is malformed, all the rest is one part.
pub(crate) fn comma_separated(mut tokens: &[Token]) -> Vec<&[Token]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let mut cursor = Cursor { tokens };
        let ends = cursor.expr(Braces::Allowed).is_some() && cursor.peek() == ",";
        let rest = if ends { cursor.tokens } else { &[] };
        parts.push(&tokens[..tokens.len() - rest.len()]);
        tokens = rest.get(1..).unwrap_or_default();
    }
    parts
}

/// Whether braces after a path make a struct literal, as they do not in a condition.
#[derive(Clone, Copy, PartialEq)]
enum Braces {
    Allowed,
    Forbidden,
}

/// Whether a path's arguments need `::` before them.
#[derive(Clone, Copy, PartialEq)]
enum Generics {
    Plain,
    Turbofish,
}

/// Each method passes over what it is named for, or gives `None`.
#[derive(Clone, Copy)]
struct Cursor<'t> {
    tokens: &'t [Token],
}

impl Cursor<'_> {
    fn peek(&self) -> &'static str {
        self.tokens.first().map_or("", Token::text)
    }

    fn take(&mut self, wanted: impl Fn(&Token) -> bool) -> Option<()> {
        self.tokens = self.tokens.split_first().filter(|(first, _)| wanted(first))?.1;
        Some(())
    }

    fn eat(&mut self, any: &[&str]) -> bool {
        self.take(|it| any.contains(&it.text())).is_some()
    }

    /// Passes over something if it is there, and otherwise stays.
    fn attempt(&mut self, part: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let mut ahead = *self;
        part(&mut ahead).map(|()| *self = ahead).is_some()
    }

    fn group(&mut self, delimiter: Delimiter) -> bool {
        self.take(|it| it.inside(delimiter).is_some()).is_some()
    }

    /// What another macro has already matched as one of these.
    fn matched(&mut self, kinds: &[Fragment]) -> bool {
        self.take(|it| it.fragment().is_some_and(|(kind, _)| kinds.contains(&kind))).is_some()
    }

    fn block(&mut self) -> Option<()> {
        (self.group(Delimiter::Brace) || self.matched(&[Fragment::Block])).then_some(())
    }

    fn lifetime(&mut self) -> Option<()> {
        self.take(|it| matches!(it.kind, TokenKind::Lifetime(_)))
    }

    fn literal(&mut self) -> Option<()> {
        self.eat(&["-"]);
        self.take(|it| match it.fragment() {
            Some((Fragment::Literal | Fragment::Expr, inside)) => {
                length(Fragment::Literal, inside) == Some(inside.len())
            }
            _ => matches!(it.kind, TokenKind::Literal(_)) || matches!(it.text(), "true" | "false"),
        })
    }

    fn visibility(&mut self) -> Option<()> {
        if !self.matched(&[Fragment::Vis]) && self.eat(&["pub"]) {
            let restricts =
                |first: &Token| matches!(first.text(), "crate" | "in" | "self" | "super");
            self.take(|it| {
                it.inside(Delimiter::Parenthesis).and_then(|it| it.first()).is_some_and(restricts)
            });
        }
        Some(())
    }

    fn attributes(&mut self) {
        while self.attempt(|it| (it.eat(&["#"]) && it.group(Delimiter::Bracket)).then_some(())) {}
    }

    /// `<` and all up to its `>`.
    fn angles(&mut self) -> Option<()> {
        let mut depth = 0;
        loop {
            depth += match self.peek() {
                "<" => 1,
                "<<" => 2,
                ">" => -1,
                ">>" => -2,
                _ => 0,
            };
            self.take(|_| true)?;
            if depth <= 0 {
                return Some(());
            }
        }
    }

    fn path(&mut self, generics: Generics) -> Option<()> {
        let opens = |it: &Self| matches!(it.peek(), "<" | "<<");
        if opens(self) {
            self.angles()?;
        }
        self.eat(&["::"]);
        loop {
            if !self.matched(&[Fragment::Path, Fragment::Ty]) {
                self.take(|it| it.identifier().is_some())?;
            }
            let mut goes_on = self.eat(&["::"]);
            if opens(self) && (goes_on || generics == Generics::Plain) {
                self.angles()?;
                goes_on = self.eat(&["::"]);
            } else if !goes_on && generics == Generics::Plain && self.group(Delimiter::Parenthesis)
            {
                return self.result();
            }
            if !goes_on {
                return Some(());
            }
        }
    }

    fn macro_arguments(&mut self) -> Option<()> {
        self.eat(&["!"]).then_some(())?;
        self.take(|it| it.contents().is_some())
    }

    fn meta(&mut self) -> Option<()> {
        if self.matched(&[Fragment::Meta]) {
            return Some(());
        }
        self.path(Generics::Turbofish)?;
        self.take(|it| it.contents().is_some());
        if self.eat(&["="]) { self.expr(Braces::Allowed) } else { Some(()) }
    }

    fn result(&mut self) -> Option<()> {
        if self.eat(&["->"]) { self.ty() } else { Some(()) }
    }

    /// A type, and any that are joined to it by `+`.
    fn bounds(&mut self) -> Option<()> {
        self.ty()?;
        while self.attempt(|it| it.eat(&["+"]).then(|| it.lifetime().or_else(|| it.ty()))?) {}
        Some(())
    }

    fn ty(&mut self) -> Option<()> {
        loop {
            if self.eat(&["for"]) {
                self.angles()?;
            } else if self.eat(&["&", "&&", "*", "?", "const", "dyn", "impl", "mut", "unsafe"]) {
                self.lifetime();
            } else {
                break;
            }
        }
        if self.eat(&["fn"]) {
            self.group(Delimiter::Parenthesis).then_some(())?;
            return self.result();
        }
        if !(self.eat(&["!", "_"])
            || self.group(Delimiter::Parenthesis)
            || self.group(Delimiter::Bracket))
        {
            self.path(Generics::Plain)?;
            self.attempt(Self::macro_arguments);
        }
        Some(())
    }

    fn pat(&mut self) -> Option<()> {
        self.eat(&["|"]);
        self.alternative()?;
        while self.eat(&["|"]) {
            self.alternative()?;
        }
        Some(())
    }

    fn alternative(&mut self) -> Option<()> {
        let end = |it: &mut Self| {
            let is_simple = it.attempt(Self::literal) || it.matched(&[Fragment::Expr]);
            if is_simple { Some(()) } else { it.path(Generics::Turbofish) }
        };
        while self.eat(&["&", "&&", "mut", "ref"]) {}
        if self.eat(&["_"])
            || self.group(Delimiter::Parenthesis)
            || self.group(Delimiter::Bracket)
            || self.matched(&[Fragment::Pat, Fragment::PatParam])
        {
            return Some(());
        }
        if !self.peek().starts_with("..") {
            end(self)?;
        }
        if self.eat(&["..", "..=", "..."]) {
            self.attempt(end);
        } else if self.eat(&["@"]) {
            self.alternative()?;
        } else if !self.attempt(Self::macro_arguments) && !self.group(Delimiter::Parenthesis) {
            self.group(Delimiter::Brace);
        }
        Some(())
    }

    fn expr(&mut self, braces: Braces) -> Option<()> {
        const BINARY: [&str; 29] = [
            "+", "-", "*", "/", "%", "^", "&", "|", "&&", "||", "<<", ">>", "==", "!=", "<", ">",
            "<=", ">=", "=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=",
        ];
        while !self.eat(&["..", "..="]) {
            self.attributes();
            while self.eat(&["-", "!", "*", "&", "&&", "mut"]) {}
            self.operand(braces)?;
            self.suffixes()?;
            if !self.eat(&BINARY) && !self.peek().starts_with("..") {
                return Some(());
            }
        }
        self.optional_expr(braces)
    }

    fn optional_expr(&mut self, braces: Braces) -> Option<()> {
        if braces == Braces::Allowed || { *self }.block().is_none() {
            self.attempt(|it| it.expr(braces));
        }
        Some(())
    }

    fn suffixes(&mut self) -> Option<()> {
        loop {
            if self.eat(&["as"]) {
                self.ty()?;
            } else if self.eat(&["."]) {
                self.take(|_| true)?;
                if self.eat(&["::"]) {
                    self.angles()?;
                }
            } else if !(self.eat(&["?"])
                || self.group(Delimiter::Parenthesis)
                || self.group(Delimiter::Bracket))
            {
                return Some(());
            }
        }
    }

    fn operand(&mut self, braces: Braces) -> Option<()> {
        if self.take(|it| it.contents().is_some()).is_some()
            || self.matched(&[Fragment::Expr, Fragment::Block])
            || self.attempt(Self::literal)
            || self.eat(&["_"])
        {
            return Some(());
        }
        if self.eat(&["return", "break", "continue"]) {
            self.lifetime();
            return self.optional_expr(braces);
        }
        if self.eat(&["let"]) {
            self.pat()?;
            return self.eat(&["="]).then(|| self.expr(braces))?;
        }
        self.eat(&["move"]);
        if self.eat(&["|"]) {
            while self.take(|it| !it.is("|")).is_some() {}
        }
        if self.eat(&["|", "||"]) {
            self.result()?;
            return self.expr(braces);
        }
        if self.attempt(Self::braced) {
            return Some(());
        }
        self.path(Generics::Turbofish)?;
        if !self.attempt(Self::macro_arguments) && braces == Braces::Allowed {
            self.group(Delimiter::Brace);
        }
        Some(())
    }

    /// An expression that ends with a block.
    fn braced(&mut self) -> Option<()> {
        if self.lifetime().is_some() {
            self.eat(&[":"]).then_some(())?;
        }
        loop {
            if self.eat(&["for"]) {
                self.pat()?;
            }
            let is_if = self.peek() == "if";
            if self.eat(&["if", "in", "match", "while"]) {
                self.expr(Braces::Forbidden)?;
            }
            self.eat(&["const", "loop", "unsafe"]);
            self.block()?;
            if !(is_if && self.eat(&["else"])) {
                return Some(());
            }
        }
    }

    fn item(&mut self) -> Option<()> {
        self.attributes();
        if self.matched(&[Fragment::Item]) {
            return Some(());
        }
        self.visibility()?;
        let is_function = self.tokens.get(1).is_some_and(|it| it.is("fn"));
        let has_body = match self.peek() {
            "const" | "static" | "type" | "use" => is_function,
            "async" | "enum" | "extern" | "fn" | "impl" | "macro_rules" | "mod" | "struct"
            | "trait" | "unsafe" => true,
            _ => {
                self.path(Generics::Turbofish)?;
                (self.peek() == "!").then_some(true)?
            }
        };
        while !(self.eat(&[";"]) || (has_body && self.block().is_some())) {
            self.take(|_| true)?;
        }
        Some(())
    }

    /// A statement, less the semicolon of a `let` or an expression.
    fn stmt(&mut self) -> Option<()> {
        self.attributes();
        if self.eat(&["let"]) {
            self.pat()?;
            if self.eat(&[":"]) {
                self.bounds()?;
            }
            if self.eat(&["="]) {
                self.expr(Braces::Allowed)?;
            }
            return if self.eat(&["else"]) { self.block() } else { Some(()) };
        }
        let is_whole = self.matched(&[Fragment::Stmt]) || self.attempt(Self::braced);
        (is_whole || self.attempt(|it| it.expr(Braces::Allowed)))
            .then_some(())
            .or_else(|| self.item())
    }
}
