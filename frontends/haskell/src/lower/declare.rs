//! The first pass over a module, which brings all of its own names into scope.

use std::sync::Arc;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::interface::Entities;
use super::view::VIEWS;
use super::{Lowerer, shape};
use crate::entity::{
    Constructor, DEFAULT_FIXITY, Fixity, Global, Representation, Sort, TypeName, Variable,
};
use crate::extension::Extension;
use crate::library::{FINGER_TREE, SEQUENCE};
use crate::scope::{Entity, Route};
use crate::syntax::{Field, Kind, Node, Written, is_operator};

struct Declarer<'l, 'f, 't> {
    lowerer: &'l mut Lowerer<'f>,
    fixities: FxHashMap<&'t str, (Fixity, Span)>,
    /// Where each name is declared, by the noun for its namespace.
    declared: FxHashMap<(&'static str, Arc<str>), Vec<Span>>,
    own: Entities,
}

impl Lowerer<'_> {
    /// Declares what the module called `name` defines, and returns it.
    pub(super) fn declare(&mut self, name: &str, declarations: &[Node]) -> Entities {
        let (fixities, declared, own) = Default::default();
        let mut declarer = Declarer { lowerer: self, fixities, declared, own };
        declarer.read_fixities(declarations);
        declarations.iter().for_each(|&node| declarer.declaration(node));
        if declarer.lowerer.source.is_library && name == SEQUENCE {
            declarer.views();
        }
        // The record wildcard in a pattern binding needs its constructor in scope.
        let route = Route { qualifier: name.into(), needs_qualifier: false };
        let mut own = std::mem::take(&mut declarer.own);
        declarer.lowerer.bring(&own, &route);
        declarer.bindings(declarations);
        declarer.check_fixities();
        declarer.check_duplicates();
        let bindings = declarer.own;
        self.bring(&bindings, &route);
        own.append(bindings);
        own
    }

    /// The name that this module gives to something of its own.
    pub(super) fn own(&self, name: &str) -> Global {
        Global { module: Arc::clone(&self.module), name: name.into() }
    }

    pub(super) fn duplicate(&mut self, first: Span, again: Span, message: String) {
        let (first, again) =
            if first.start < again.start { (first, again) } else { (again, first) };
        self.report(Diagnostic::error(Code::DUPLICATE, again, message).label(first, "first here"));
    }
}

impl<'t> Declarer<'_, '_, 't> {
    fn read_fixities(&mut self, declarations: &[Node<'t>]) {
        let nested = declarations.iter().flat_map(|&node| match node.kind() {
            Kind::Class => shape::body(node),
            _ => vec![node],
        });
        for node in nested.filter(|node| node.kind() == Kind::Fixity) {
            let (fixity, operators) = self.lowerer.fixity_declaration(node);
            for operator in operators {
                let (name, span) = (Written::of(operator).text, operator.span());
                if let Some((_, first)) = self.fixities.insert(name, (fixity, span)) {
                    self.lowerer.duplicate(first, span, format!("`{name}` is given two fixities"));
                }
            }
        }
    }

    fn check_fixities(&mut self) {
        let nouns = [Variable::NOUN, Constructor::NOUN, TypeName::NOUN];
        let mut fixities = Vec::from_iter(&self.fixities);
        fixities.sort_by_key(|(_, (_, span))| span.start);
        for (&name, &(_, span)) in fixities {
            if nouns.iter().all(|&noun| !self.declared.contains_key(&(noun, name.into()))) {
                let message = format!("`{name}` is given a fixity, but is not defined here");
                self.lowerer.error(Code::UNBOUND, span, message);
            }
        }
    }

    fn check_duplicates(&mut self) {
        let mut repeated = Vec::from_iter(self.declared.iter_mut().filter(|(_, it)| it.len() > 1));
        repeated.iter_mut().for_each(|(_, places)| places.sort_by_key(|span| span.start));
        repeated.sort_by_key(|(_, places)| places[0].start);
        for ((_, name), places) in repeated {
            let message = format!("multiple declarations of `{name}`");
            self.lowerer.duplicate(places[0], places[places.len() - 1], message);
            self.lowerer.has_duplicates = true;
        }
    }

    /// A new name's identity and fixity, unless it is already taken.
    fn claim<T: Entity>(&mut self, span: Span, name: &str) -> Option<(Global, Fixity)> {
        let global = self.lowerer.own(name);
        let places = self.declared.entry((T::NOUN, Arc::clone(&global.name))).or_default();
        places.push(span);
        if places.len() > 1 {
            return None;
        }
        Some((global, self.fixities.get(name).map_or(DEFAULT_FIXITY, |&(fixity, _)| fixity)))
    }

    fn declaration(&mut self, node: Node) {
        match node.kind() {
            Kind::TypeSynonym => _ = self.type_name(node, Sort::Synonym),
            Kind::DataType | Kind::Newtype => self.data_type(node),
            Kind::Class => {
                let signatures = shape::body(node).into_iter();
                let signatures = signatures.filter(|node| node.kind() == Kind::Signature);
                let names = Vec::from_iter(signatures.flat_map(shape::names));
                let methods = names.iter().map(|&name| Written::of(name).text.into()).collect();
                let class = self.type_name(node, Sort::Class { methods });
                names.into_iter().for_each(|name| self.member(name, Some(&class), Vec::new()));
            }
            Kind::ForeignImport => {
                let names = shape::names(node.required(Field::Signature));
                names.into_iter().for_each(|name| self.member(name, None, Vec::new()));
            }
            _ => {}
        }
    }

    fn type_name(&mut self, node: Node, sort: Sort) -> Global {
        let (name, parameters) = shape::head(node);
        let text = Written::of(name).text;
        if is_operator(text) {
            self.lowerer.require(Extension::TypeOperators, name.span(), "a type operator");
        } else {
            self.check_spelling(name);
        }
        if let Some((global, _)) = self.claim::<TypeName>(node.span(), text) {
            let arity = parameters.len();
            self.own.types.push(Arc::new(TypeName { global, arity, sort }));
        }
        self.lowerer.own(text)
    }

    fn check_spelling(&mut self, node: Node) {
        let name = Written::of(node);
        if name.qualifier.is_some() || !name.is_constructor() || name.text == ":" {
            let message = format!("`{name}` cannot be the name of a new type or constructor");
            self.lowerer.error(Code::SYNTAX, node.span(), message);
        }
    }

    fn data_type(&mut self, node: Node) {
        let (parent, variants) = (self.type_name(node, Sort::Data), shape::variants(node));
        let representation = match node.kind() {
            Kind::Newtype => Representation::Newtype,
            _ => Representation::Data,
        };
        // Constructors of one type may share a field.
        let mut fields: Vec<(Node, Vec<Arc<Constructor>>)> = Vec::new();
        for variant in &variants {
            self.check_spelling(variant.name);
            let name = Written::of(variant.name).text;
            let Some((global, fixity)) = self.claim::<Constructor>(variant.name.span(), name)
            else {
                continue;
            };
            let labels = variant.labels.as_ref();
            let constructor = Arc::new(Constructor {
                global,
                fixity,
                parent: parent.clone(),
                representation,
                arity: variant.fields.len(),
                labels: labels.map(|labels| labels.iter().map(|it| it.text().into()).collect()),
                strict: variant.fields.iter().map(|it| it.kind() == Kind::StrictField).collect(),
                is_infix: variant.is_infix,
                is_alone: variants.len() == 1,
            });
            for &label in labels.into_iter().flatten() {
                let shared = fields.iter_mut().find(|(first, owners)| {
                    first.text() == label.text()
                        && !owners.last().is_some_and(|last| Arc::ptr_eq(last, &constructor))
                });
                match shared {
                    Some((_, owners)) => owners.push(Arc::clone(&constructor)),
                    None => fields.push((label, vec![Arc::clone(&constructor)])),
                }
            }
            self.own.constructors.push(constructor);
        }
        fields.into_iter().for_each(|(label, owners)| self.member(label, Some(&parent), owners));
    }

    fn views(&mut self) {
        let span = self.lowerer.source.span(0..0);
        for view in VIEWS {
            let Some((global, fixity)) = self.claim::<Constructor>(span, view.name) else {
                continue;
            };
            self.own.constructors.push(Arc::new(Constructor {
                global,
                fixity,
                parent: Global { module: FINGER_TREE.into(), name: "Seq".into() },
                representation: Representation::View,
                arity: view.arity,
                labels: None,
                strict: vec![false; view.arity],
                is_infix: is_operator(view.name),
                is_alone: false,
            }));
        }
    }

    fn member(&mut self, name: Node, parent: Option<&Global>, field_of: Vec<Arc<Constructor>>) {
        if let Some((global, fixity)) = self.claim::<Variable>(name.span(), Written::of(name).text)
        {
            let parent = parent.cloned();
            self.own.variables.push(Arc::new(Variable { global, fixity, parent, field_of }));
        }
    }

    /// Whether equations belong together is judged when they are lowered, as in a local group.
    fn bindings(&mut self, declarations: &[Node]) {
        let mut seen = rustc_hash::FxHashSet::default();
        for &node in
            declarations.iter().filter(|it| matches!(it.kind(), Kind::Bind | Kind::Function))
        {
            for name in self.lowerer.bound_names(node) {
                if seen.insert(Arc::clone(&name.name.text))
                    && let Some((global, fixity)) =
                        self.claim::<Variable>(name.span, &name.name.text)
                {
                    let variable = Variable { global, fixity, parent: None, field_of: Vec::new() };
                    self.own.variables.push(Arc::new(variable));
                }
            }
        }
    }
}
