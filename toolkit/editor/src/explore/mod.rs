//! The stage explorer: one page that shows each form of a program, linked to the others by spans.
//!
//! Every pane is lines of pieces of text, and a piece may carry the span of the construct that it comes
//! from. The page needs nothing more to light up what corresponds.

mod pane;
mod source;
mod stages;
mod surface;

use frontdoor_core::typed::{ModuleId, TypeNamer};
use frontdoor_driver::{Batch, Checked, Language};
use frontdoor_sdk::Source;
use frontdoor_surface::{Module, Span, text};
use serde_json::json;

/// What has been made of one program.
pub struct Exploration<'a> {
    /// The language of its entry file, unless that is packed.
    pub language: Option<Language>,
    /// The Surface of its modules. Those of libraries may be left out.
    pub surface: Vec<Module>,
    /// Its packed form.
    pub batch: &'a Batch,
    /// Its Core and its diagnostics.
    pub checked: &'a Checked<'a>,
}

/// The files that the user wrote. All the rest is library code.
struct Own(Vec<Source>);

impl Own {
    /// The span, if it is some text of the user's.
    fn span(&self, span: Span) -> Option<Span> {
        (span.start < span.end && self.has(span)).then_some(span)
    }

    fn has(&self, span: Span) -> bool {
        let holds = |whole: Span| whole.start <= span.start && span.end <= whole.end;
        self.0.iter().any(|file| holds(file.span(0..file.bytes.len())))
    }
}

impl Exploration<'_> {
    /// The page, which needs no other file.
    pub fn page(&self) -> String {
        let own = Own(self.batch.sources().files().filter(|file| !file.is_library).collect());
        let (core, entry) = (self.checked.core(), self.batch.entries()[0]);
        let is_own = |&id: &ModuleId| {
            id == entry || core[id].definitions.iter().any(|it| own.span(it.span).is_some())
        };
        let (modules, libraries): (Vec<_>, Vec<_>) =
            (0..core.modules.len()).rev().map(ModuleId::new).partition(is_own);
        let named = |id: &ModuleId| self.surface.iter().find(|it| it.name == core[*id].name);
        let program = self.checked.program(entry);
        let wasm =
            |is_optimised| program.map(|it| stages::wasm(it.listing(is_optimised), is_optimised));
        let data = json!({
            "title": own.0.first().map(|file| &file.path),
            "libraries": Vec::from_iter(libraries.iter().map(|&id| &core[id].name)),
            "types": self.types(&modules, &own),
            "source": source::pane(self, &modules, &own),
            "surface": surface::pane(modules.iter().filter_map(named), &own),
            "packed": stages::packed(modules.iter().map(|&id| self.batch.packed(id)), &own),
            "core": stages::core(modules.iter().map(|&id| core.outline(id)), &own),
            "wasm": wasm(false),
            "optimised": wasm(true),
        });
        // Without a `<`, no text of the user's can end the element that holds it.
        let data = data.to_string().replace('<', "\\u003c");
        format!(
            "{}<style>\n{}</style>\n<script id=\"data\" type=\"application/json\">{data}</script>\n\
             <script type=\"module\">\n{}</script>\n</html>\n",
            include_str!("page.html"),
            include_str!("page.css"),
            include_str!("page.js"),
        )
    }

    /// The span of each expression and pattern, and its type in the language's own words.
    fn types(&self, modules: &[ModuleId], own: &Own) -> Vec<(u32, u32, String)> {
        let (core, mut types) = (self.checked.core(), Vec::new());
        for module in modules.iter().map(|&id| &core[id]) {
            let namer = || TypeNamer::new(core, module);
            let parts = (module.exprs.iter().map(|it| (it.span, it.ty)))
                .chain(module.patterns.iter().map(|it| (it.span, it.ty)))
                .filter_map(|(span, ty)| Some((own.span(span)?, namer().ty(ty))));
            let definitions = (module.definitions.iter())
                .filter_map(|it| Some((own.span(it.span)?, namer().scheme(&it.scheme))));
            types.extend(parts.chain(definitions).map(|(span, ty)| {
                let words = self.language.as_ref().map(|language| language.wording().ty(&ty));
                (span.start, span.end, words.unwrap_or_else(|| text::print_type(&ty)))
            }));
        }
        types
    }
}
