//! One walk over a whole tree, for the modules that it mentions and for the syntax that the grammar
//! accepts but OCaml 4.13 does not.

use std::sync::Arc;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Diagnostic, Request, Scope, Source};
use rustc_hash::FxHashSet;

use crate::dialect;
use crate::library::{self, PREDEFINED, STDLIB};
use crate::syntax::{Field, Kind, Node};

/// What the walk finds.
#[derive(Default)]
pub(crate) struct Survey {
    pub(crate) requests: Vec<Request>,
    /// The constructs that must not be lowered, in source order.
    pub(crate) refusals: Vec<Diagnostic>,
}

impl Survey {
    pub(crate) fn of(root: Node<'_>, source: &Source) -> Self {
        let mut walk = Walk {
            source,
            found: Self::default(),
            requested: FxHashSet::default(),
            defined: Scope::default(),
        };
        walk.implicit_requests();
        walk.visit(root);
        walk.found.refusals.sort_by_key(|refusal| refusal.span);
        walk.found
    }
}

struct Walk<'s> {
    source: &'s Source,
    found: Survey,
    requested: FxHashSet<Arc<str>>,
    /// The file's own modules, which hide the files of the same name.
    defined: Scope<()>,
}

impl Walk<'_> {
    fn implicit_requests(&mut self) {
        let (source, start) = (self.source, self.source.span(0..0));
        for module in [PREDEFINED, STDLIB].into_iter().take_while(|&it| it != &*source.module) {
            self.request(start, module, Vec::new());
        }
        if !source.is_library && source.path.ends_with(".ml") {
            let interface = library::interface_of(source);
            self.request(start, &interface, vec![interface.clone()]);
        }
    }

    fn request(&mut self, span: Span, module: &str, files: Vec<String>) {
        if self.requested.insert(module.into()) {
            self.found.requests.push(Request { span, module: module.into(), files });
        }
    }

    fn visit(&mut self, node: Node<'_>) {
        match node.kind() {
            Kind::ItemAttribute | Kind::FloatingAttribute | Kind::String | Kind::QuotedString => {}
            Kind::ModulePath | Kind::ExtendedModulePath => self.mention(node),
            Kind::Structure
            | Kind::Signature
            | Kind::Functor
            | Kind::FunctorType
            | Kind::ModuleBinding
            | Kind::LetExpression
            | Kind::FunExpression
            | Kind::MatchCase => self.visit_scope(node),
            Kind::LetBinding if node.child(Kind::Parameter).is_some() => self.visit_scope(node),
            Kind::ModuleParameter | Kind::PackagePattern => {
                self.visit_parts(node);
                self.define(node);
            }
            // The paths before `=` are inside the signature.
            Kind::ConstrainType | Kind::ConstrainModule | Kind::ConstrainModuleType => {
                let given = node.field(Field::Equation).or(node.field(Field::Constraint));
                given.into_iter().for_each(|given| self.visit(given));
            }
            _ => self.visit_parts(node),
        }
    }

    fn visit_scope(&mut self, node: Node<'_>) {
        let outside = self.defined.mark();
        self.visit_parts(node);
        self.defined.restore(outside);
        if node.kind() == Kind::ModuleBinding {
            self.define(node);
        }
    }

    fn visit_parts(&mut self, node: Node<'_>) {
        self.found.refusals.extend(dialect::refusal(node, self.source));
        node.parts().for_each(|part| self.visit(part));
    }

    fn define(&mut self, binder: Node<'_>) {
        if let Some(name) = binder.child(Kind::ModuleName) {
            self.defined.bind(name.text(), ());
        }
    }

    fn mention(&mut self, path: Node<'_>) {
        let is_applied = |it: &Node<'_>| it.kind() == Kind::ExtendedModulePath && it.has("(");
        if let Some(application) = path.descendants().find(is_applied) {
            return application.children().for_each(|part| self.mention(part));
        }
        let mut names = path.descendants().filter(|name| name.kind() == Kind::ModuleName);
        let Some(mut name) = names.next().filter(|it| self.defined.get(it.text()).is_none()) else {
            return;
        };
        if name.text() == STDLIB {
            name = names.next().unwrap_or(name);
        } else if !self.source.is_library {
            let text = name.text();
            let mut letters = text.chars();
            let first = letters.next().unwrap_or_default().to_ascii_lowercase();
            let stems = [format!("{first}{}", letters.as_str()), text.to_owned()];
            let files = [".ml", ".mli"].map(|it| stems.clone().map(|stem| stem + it)).concat();
            // A file cannot mean itself, nor can its interface mean it.
            let own = self.source.path.rsplit(['/', '\\']).next().unwrap_or_default();
            if !files.iter().any(|file| file == own) {
                self.request(name.span(), text, files);
            }
        }
        let module = library::qualify(name.text());
        if library::file(&module).is_some() && module != *self.source.module {
            self.request(name.span(), &module, Vec::new());
        }
    }
}
