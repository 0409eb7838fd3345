//! Templates and the references in them.

use frontdoor_sdk::surface::text::sexp::{Kind, Sexp, Symbol};
use frontdoor_sdk::surface::{Name, Primitive, Span};
use frontdoor_sdk::{Code, Diagnostic};

use super::{Loader, Result, expected, unknown};
use crate::rules::{Body, Mode, READINGS, Selector, Template, TemplateKind};

/// What a template can refer to.
#[derive(Default)]
pub(super) struct Scope {
    /// The names of nodes, in the order that a [`Selector`] counts them. All but the first are
    /// the variables of loops.
    pub nodes: Vec<String>,
    /// The results in scope: a name, an index, and the number of `nodes` where it is bound.
    pub results: Vec<(String, usize, usize)>,
    /// For each result, how often it may be read.
    reads: Vec<usize>,
    fresh: Vec<Name>,
    is_operator: bool,
}

impl Scope {
    pub(super) fn of_rule() -> Self {
        Self { nodes: vec!["self".into()], ..Self::default() }
    }

    pub(super) fn of_operator() -> Self {
        let mut scope = Self { is_operator: true, ..Self::of_rule() };
        scope.bind_result("left");
        scope.bind_result("right");
        scope
    }

    pub(super) fn bind_result(&mut self, name: &str) -> usize {
        self.results.push((name.into(), self.reads.len(), self.nodes.len()));
        self.reads.push(0);
        self.reads.len() - 1
    }

    fn read_result(&mut self, name: &str) -> Option<usize> {
        let &(_, index, depth) = self.results.iter().rfind(|it| it.0 == name)?;
        // In an inner loop, one mention is many reads.
        self.reads[index] += if depth == self.nodes.len() { 1 } else { 2 };
        Some(index)
    }

    fn freshen(&mut self, name: &mut Name) {
        let index = self.fresh.iter().position(|it| it == name).unwrap_or_else(|| {
            self.fresh.push(name.clone());
            self.fresh.len() - 1
        });
        name.serial = index as u32;
    }
}

/// What follows the `$` of a reference or a directive.
pub(super) fn after_dollar(form: &Sexp) -> Option<&str> {
    form.word()?.strip_prefix('$')
}

impl Loader<'_> {
    pub(super) fn body(&mut self, forms: &[Sexp], mut scope: Scope) -> Body {
        let templates = self.templates(forms, &mut scope);
        let read_once = scope.reads.iter().map(|&reads| reads <= 1).collect();
        Body { templates, fresh: scope.fresh.len() as u32, read_once }
    }

    pub(super) fn templates(&mut self, forms: &[Sexp], scope: &mut Scope) -> Vec<Template> {
        forms.iter().map(|form| self.template(form, scope)).collect()
    }

    pub(super) fn template(&mut self, form: &Sexp, scope: &mut Scope) -> Template {
        let kind = match (form.items(), after_dollar(form)) {
            (Some(items), _) => self.list(form, items, scope),
            (_, Some(reference)) => self.reference(reference, form.position, scope),
            _ => self.atom(form, scope),
        };
        let kind = self.report(kind).unwrap_or(TemplateKind::Splice(Vec::new()));
        Template { span: form.position, kind }
    }

    fn atom(&self, form: &Sexp, scope: &mut Scope) -> Result<TemplateKind> {
        if let Some(name) = form.word().and_then(|word| word.strip_prefix('%'))
            && Primitive::named(name).is_none()
        {
            let known = Primitive::ALL.iter().map(|it| it.name());
            return Err(unknown(form.position, "there is no primitive", name, known));
        }
        let mut kind = form.kind.clone();
        match &mut kind {
            Kind::Symbol(Symbol { module: Some(module), .. }) => {
                *module = self.library.resolve(module).ok_or_else(|| {
                    Diagnostic::error(Code::UNBOUND, form.position, "this plugin has no prelude")
                })?;
            }
            Kind::Symbol(Symbol { name, .. }) | Kind::TypeVariable(name) if name.serial != 0 => {
                scope.freshen(name);
                return Ok(TemplateKind::Fresh(kind));
            }
            _ => {}
        }
        Ok(TemplateKind::Atom(kind))
    }

    fn reference(&mut self, text: &str, span: Span, scope: &mut Scope) -> Result<TemplateKind> {
        if let Some(index) = scope.read_result(text) {
            return Ok(TemplateKind::Result(index));
        }
        let Some((path, mode)) = text.split_once('/') else {
            return Ok(TemplateKind::Lower(self.path(text, span, scope)?, Mode::PLAIN));
        };
        let selector = self.path(path, span, scope)?;
        Ok(match READINGS.iter().find(|it| it.0 == mode) {
            Some(&(_, reading)) => TemplateKind::Read(selector, reading),
            None => TemplateKind::Lower(selector, self.mode(mode, span)?),
        })
    }

    pub(super) fn selector(&mut self, form: &Sexp, scope: &Scope) -> Result<Selector> {
        match after_dollar(form) {
            Some(path) if !path.contains('/') => self.path(path, form.position, scope),
            _ => expected("a reference without a mode, such as `$body`", form),
        }
    }

    fn path(&mut self, path: &str, span: Span, scope: &Scope) -> Result<Selector> {
        let names = Vec::from_iter(path.split('.'));
        let is_result = scope.results.iter().any(|it| it.0 == names[0]);
        if scope.is_operator || is_result {
            let message = if is_result {
                format!("`${}` is already lowered, so it has no fields, text or modes", names[0])
            } else {
                "an operator's template sees only `$left` and `$right`".to_owned()
            };
            return Err(Diagnostic::error(Code::UNBOUND, span, message).into());
        }
        let variable = scope.nodes.iter().rposition(|name| name == names[0]);
        let (start, names) = (variable.unwrap_or(0), &names[usize::from(variable.is_some())..]);
        let language = self.language;
        let step = |&name: &&str| match language.field_id_for_name(name) {
            None if name != "children" => {
                let fields = (1..=language.field_count() as u16)
                    .filter_map(|id| language.field_name_for_id(id));
                let locals = scope.nodes.iter().chain(scope.results.iter().map(|it| &it.0));
                let known = fields.chain(locals.map(String::as_str)).chain(["children"]);
                Err(unknown(span, "the grammar has no field", name, known))
            }
            field => Ok(field),
        };
        let steps: Vec<_> = names.iter().map(step).collect::<Result<_>>()?;
        if let (0, Some(Some(_))) = (start, steps.first()) {
            self.rules.own_fields.push((self.rules.rules.len(), names[0].to_owned(), span));
        }
        Ok(Selector { start, steps })
    }
}
