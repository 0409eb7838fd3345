//! The names that could be written at a place.

use std::collections::BTreeMap;

use frontdoor_sdk::{Source, Symbol, SymbolKind};
use rustc_hash::FxHashMap;

use super::{Index, is_word, spelling, word_around};

/// The next part of a name.
pub(crate) struct Offer<'a> {
    pub(crate) kind: Option<SymbolKind>,
    pub(crate) signature: Option<&'a str>,
}

impl Index {
    /// What can stand for the word at an offset of a file, after the qualifiers that precede it.
    pub(crate) fn offers(&self, file: &Source, offset: usize) -> BTreeMap<&str, Offer<'_>> {
        let word = word_around(&file.bytes, offset);
        let before = &file.bytes[..word.start];
        let qualifier = String::from_utf8_lossy(qualifier(before));
        // A scope goes on through the blanks after its last token.
        let place = file.span(before.trim_ascii_end().len()..word.start);
        let is_in_scope = |it: &&Symbol| {
            it.scope.is_some_and(|scope| scope.start <= place.end && place.start <= scope.end)
                && it.span.start != place.end
        };
        let (locals, others): (Vec<_>, Vec<_>) =
            self.symbols.iter().filter(is_in_scope).partition(|it| it.kind == SymbolKind::Local);
        let mut names = match &self.names {
            Some(names) => self.described(names, file),
            None => Vec::from_iter(others.into_iter().map(|it| (&*it.name, Some(it)))),
        };
        // What comes later hides what came before.
        names.extend(locals.into_iter().map(|it| (&*it.name, Some(it))));

        let mut offers = BTreeMap::new();
        for (name, symbol) in names {
            let Some(rest) = name.strip_prefix(&*qualifier) else { continue };
            match rest.split_at(word_around(rest.as_bytes(), 0).end) {
                ("", _) => {}
                (next, tail) if tail.starts_with(['.', ':']) => {
                    let module = Offer { kind: Some(SymbolKind::Module), signature: None };
                    offers.entry(next).or_insert(module);
                }
                _ => drop(offers.insert(rest, offer(symbol))),
            }
        }
        // What is not a module's name may be a value, whose type is not known while it is half typed.
        if offers.is_empty() && before.ends_with(b".") {
            let is_member =
                |it: &&Symbol| matches!(it.kind, SymbolKind::Field | SymbolKind::Method);
            let members = self.symbols.iter().filter(is_member);
            let members = members.filter(|it| !self.files.at(it.span).is_library);
            offers.extend(members.map(|it| (spelling::own(&it.name), offer(Some(it)))));
        }
        offers
    }

    /// Gives each name its symbol, where there is no doubt which that is.
    fn described<'a>(
        &'a self,
        names: &'a [String],
        file: &Source,
    ) -> Vec<(&'a str, Option<&'a Symbol>)> {
        let mut alike = FxHashMap::<_, Vec<_>>::default();
        for symbol in self.symbols.iter().filter(|it| it.kind != SymbolKind::Local) {
            alike.entry(spelling::own(&symbol.name)).or_default().push(symbol);
        }
        let symbol = |name: &str| {
            let own = spelling::own(name);
            let all = alike.get(own)?;
            let module = name.strip_suffix(own)?.strip_suffix('.').map(spelling::own);
            let is_meant = |it: &&&Symbol| {
                let its = self.files.at(it.span);
                let stem = std::path::Path::new(&*its.path).file_stem().unwrap_or_default();
                (its.base == file.base && it.name == name)
                    || module.is_some_and(|module| stem.eq_ignore_ascii_case(module))
            };
            let only = || all.first().filter(|_| all.len() == 1 && module.is_none());
            all.iter().rfind(is_meant).or_else(only).copied()
        };
        names.iter().map(|name| (&**name, symbol(name))).collect()
    }
}

fn offer(symbol: Option<&Symbol>) -> Offer<'_> {
    Offer { kind: symbol.map(|it| it.kind), signature: symbol.map(|it| &*it.signature) }
}

/// The qualifiers at the end of a text, such as `Data.Map.` or `Shape::`.
fn qualifier(text: &[u8]) -> &[u8] {
    let mut rest = text;
    while let Some(shorter) = rest.strip_suffix(b".").or(rest.strip_suffix(b"::")) {
        if shorter.last().is_some_and(|&it| is_word(it)) {
            rest = &shorter[..word_around(shorter, shorter.len()).start];
        } else if shorter.ends_with(b")") || shorter.ends_with(b"]") {
            return &text[shorter.len()..];
        } else {
            break;
        }
    }
    &text[rest.len()..]
}
