//! From S-expressions to Surface.

mod expr;
mod form;
mod item;
mod name;
mod pattern;
mod sugar;
mod types;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::sexp::Sexp;
use super::{Error, MAX_DEPTH, Result};
use crate::{Import, Module, Order, Profile};
use form::Form;

#[derive(Default)]
struct Parser {
    /// The modules that imports have given short names.
    aliases: FxHashMap<Arc<str>, Arc<str>>,
    /// How many levels the enclosing forms add to the tree beyond their own parentheses.
    links: usize,
}

pub(super) fn module(sexps: &[Sexp], default_name: &str) -> Result<Module> {
    let mut parser = Parser::default();
    let mut sexps = sexps.iter().peekable();
    let mut next_if = |word| {
        let sexp = sexps.next_if(|sexp| sexp.head().and_then(Sexp::word) == Some(word))?;
        Form::headed(sexp).map(|(_, form)| form)
    };
    let (name, profile) = match next_if("module") {
        Some(form) => header(form)?,
        None => (default_name.into(), Profile::default()),
    };
    let imports = std::iter::from_fn(|| next_if("import"));
    let imports = imports.map(|form| parser.import(form)).collect::<Result<_>>()?;
    let items = sexps.map(|sexp| parser.item(sexp)).collect::<Result<_>>()?;
    Ok(Module { name, profile, imports, items })
}

fn header(mut form: Form) -> Result<(Arc<str>, Profile)> {
    let name = name::module(form.next("the module's name")?)?;
    let mut profile = Profile::default();
    loop {
        if let Some(evaluation) = form.evaluation() {
            profile.evaluation = evaluation;
        } else if form.flag(":right-to-left") {
            profile.order = Order::RightToLeft;
        } else if form.flag(":no-value-restriction") {
            profile.value_restriction = false;
        } else if form.flag(":patterns-first") {
            profile.patterns_first = true;
        } else if form.flag(":results-first") {
            profile.results_first = true;
        } else {
            return form.end().map(|()| (name, profile));
        }
    }
}

impl Parser {
    fn import(&mut self, mut form: Form) -> Result<Import> {
        let module = name::module(form.next("a module's name")?)?;
        let open = form.flag(":open");
        if let Some(alias) = form.option(":as")?
            && self.aliases.insert(name::module(alias)?, module.clone()).is_some()
        {
            return Err(Error::new(alias.position, "an earlier import has this short name"));
        }
        form.end()?;
        Ok(Import { span: form.whole().span(), module, open })
    }

    fn each<T>(
        &mut self,
        sexps: &[Sexp],
        parse: impl Fn(&mut Self, &Sexp) -> Result<T>,
    ) -> Result<Vec<T>> {
        sexps.iter().map(|sexp| parse(self, sexp)).collect()
    }

    /// Parses the rest of a flat form whose items nest in the tree, each inside the one before.
    fn chain<T>(
        &mut self,
        form: &mut Form,
        parse: impl FnOnce(&mut Self, &mut Form) -> Result<T>,
    ) -> Result<T> {
        let links = form.remaining().len().saturating_sub(2);
        self.links += links;
        if self.links > MAX_DEPTH {
            return Err(Error::too_deep(form.whole().position));
        }
        let parsed = parse(self, form);
        self.links -= links;
        parsed
    }
}
