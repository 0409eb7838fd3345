//! Sequential scope for top-level definitions.
//!
//! Surface's items all see each other, so each definition takes a serial of its own, and every later
//! mention of its name takes the same. Local variables of that name take it too, which changes nothing,
//! so there is no need to know what binds.

use std::sync::Arc;

use frontdoor_sdk::surface::text::is_reserved;
use frontdoor_sdk::surface::text::sexp::{Kind, Sexp, Symbol};
use rustc_hash::FxHashMap;

use crate::forms::head;

/// Above every serial that a fresh name can have.
const FIRST_SERIAL: u32 = 1 << 30;

/// The serial of each name's latest definition.
pub(crate) type Serials = FxHashMap<Arc<str>, u32>;

#[derive(Clone, Default)]
pub(crate) struct Sequence {
    visible: Serials,
    /// What each import offers, by every name that it goes by.
    qualified: FxHashMap<Arc<str>, Serials>,
    exported: Serials,
}

impl Sequence {
    pub(crate) fn import(&mut self, name: Arc<str>, is_open: bool, serials: &Serials) {
        if is_open {
            self.visible.extend(serials.clone());
        }
        self.qualified.insert(name, serials.clone());
    }

    /// Renames a module's items, and gives what its importers must know.
    pub(crate) fn items(&mut self, items: &mut [Sexp]) -> Serials {
        let mut last = self.visible.values().copied().max().unwrap_or(FIRST_SERIAL);
        for item in items {
            last += 1;
            let is_private = item.items().and_then(|it| it.get(1)?.keyword()) == Some(":private");
            let is_function = defined(item).is_some_and(|it| it.items().is_some());
            match head(item) {
                Some("define") if !is_function => {
                    self.rename(item);
                    self.define(item, last, is_private);
                }
                Some("define") => {
                    self.define(item, last, is_private);
                    self.rename(item);
                }
                Some("group") => {
                    parts(item).iter_mut().for_each(|it| self.define(it, last, is_private));
                    self.rename(item);
                }
                Some("run") => self.rename(item),
                Some("hook") => parts(item).iter_mut().skip(2).for_each(|it| self.rename(it)),
                Some("class" | "instance") => parts(item).iter_mut().for_each(|it| self.member(it)),
                _ => {}
            }
        }
        std::mem::take(&mut self.exported)
    }

    fn define(&mut self, definition: &mut Sexp, serial: u32, is_private: bool) {
        if let Some(symbol) = defined_name(definition)
            && (symbol.name.serial == 0 || symbol.name.serial > FIRST_SERIAL)
        {
            symbol.name.serial = serial;
            self.visible.insert(symbol.name.text.clone(), serial);
            if !is_private {
                self.exported.insert(symbol.name.text.clone(), serial);
            }
        }
    }

    /// A method keeps the name that its class gave it.
    fn member(&self, member: &mut Sexp) {
        match head(member) {
            Some("method") => parts(member).iter_mut().skip(3).for_each(|it| self.rename(it)),
            Some("define") => {
                self.rename(member);
                if let Some(symbol) = defined_name(member) {
                    symbol.name.serial = 0;
                }
            }
            _ => {}
        }
    }

    /// Renames the variables in a form, but not its types, fields, constructors or labels.
    fn rename(&self, form: &mut Sexp) {
        if let Kind::Symbol(symbol) = &mut form.kind
            && symbol.name.serial == 0
            && (symbol.quoted || !is_reserved(&symbol.name.text))
        {
            let serials =
                symbol.module.as_ref().map_or(Some(&self.visible), |it| self.qualified.get(it));
            symbol.name.serial =
                serials.and_then(|it| it.get(&symbol.name.text)).map_or(0, |&it| it);
        }
        let word = head(form).map(str::to_owned);
        let (parts, mut after) = (parts(form), None);
        let length = parts.len();
        for (index, part) in parts.iter_mut().enumerate() {
            let option = std::mem::replace(&mut after, part.keyword().map(str::to_owned));
            match (word.as_deref(), index, option.as_deref()) {
                (_, _, Some(":" | ":named" | ":optional"))
                | (Some("get"), 2.., _)
                | (Some("new" | "record" | "choose" | "labelled" | "exit"), 1, _) => {}
                (Some("the"), ..) if index + 1 < length => {}
                (Some("record"), _, None) => {
                    self::parts(part).iter_mut().skip(1).for_each(|it| self.rename(it))
                }
                _ => self.rename(part),
            }
        }
    }
}

fn parts(form: &mut Sexp) -> &mut [Sexp] {
    match &mut form.kind {
        Kind::List(items) => items,
        _ => &mut [],
    }
}

/// The `NAME` or `(NAME PARAMETER...)` of a definition.
fn defined(definition: &mut Sexp) -> Option<&mut Sexp> {
    parts(definition).iter_mut().skip(1).find(|part| part.keyword().is_none())
}

fn defined_name(definition: &mut Sexp) -> Option<&mut Symbol> {
    let head = defined(definition)?;
    let name = if head.items().is_some() { parts(head).first_mut()? } else { head };
    match &mut name.kind {
        Kind::Symbol(symbol) => Some(symbol),
        _ => None,
    }
}
