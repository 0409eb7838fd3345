//! A whole file: the order in which its parts are lowered, and how its program starts.

use std::sync::Arc;

use frontdoor_sdk::surface::{
    At, Builtin, Evaluation, Expr, ExprKind, Import, ItemKind, Module, Profile, Statement,
};
use frontdoor_sdk::{Code, Diagnostic, Interfaces, Lowered, Severity, Source};

use super::interface::Interface;
use super::{Aim, Ending, Lowerer, builtin};
use crate::entity::Variable;
use crate::interactive::{Role, Shape};
use crate::library::{BUILTIN, CORE, INTEGER, NUMBER};
use crate::read::Syntax;
use crate::syntax::{Field, Kind, Node, Written};

pub(crate) fn file(syntax: &Syntax, role: &Role, aim: Aim, interfaces: &Interfaces) -> Lowered {
    let (source, root) = (syntax.tree.source(), syntax.tree.root());
    let start = At(source.span(0..0));
    let import = |module: &Arc<str>| Import { span: start.0, module: module.clone(), open: false };
    let mut lowerer = Lowerer::new(source, syntax.extensions, aim);
    if let Role::Entry(scope, _) = role {
        lowerer.resume(syntax, scope, interfaces);
    }
    if source.is_library && &*source.module == BUILTIN {
        lowerer.items.push(builtin::item(start));
    } else if !lowerer.imports(syntax, interfaces) {
        // The fault may lie further down, where it is reported only if imports lead to it.
        let mut lowered = refused(source, lowerer.diagnostics);
        lowered.module.imports.extend(interfaces.keys().map(import));
        return lowered;
    }
    let header = root.child(Kind::Header);
    let name = header.map_or("Main", |header| header.required(Field::Module).text());
    let declarations = root.fields(Field::Declarations).flat_map(Node::children);
    let declarations = Vec::from_iter(declarations);

    let own = lowerer.declare(name, &declarations);
    let mut shape = Shape::Declarations;
    if let Role::Entry(_, its) = *role {
        shape = its;
        lowerer.shadow(&own);
        lowerer.await_equations(&declarations);
    }
    lowerer.declarations(&declarations, shape);
    let exports = lowerer.exports(header, own);
    if source.is_entry && !source.is_library {
        lowerer.start(name, &declarations);
        let hides_main = lowerer.find::<Variable>("main".into()).is_some()
            && exports.variables.iter().all(|it| &*it.global.name != "main");
        if let Some(list) = header.and_then(|it| it.field(Field::Exports))
            && name == "Main"
            && hides_main
        {
            lowerer.error(Code::UNBOUND, list.span(), "the module Main must export `main`");
        }
    } else if let Some(header) = header.filter(|_| name != &*source.module) {
        let message = format!("this file is imported as {}, but declares {name}", source.module);
        lowerer.error(Code::UNBOUND, header.required(Field::Module).span(), message);
    }

    let Lowerer { module, mut items, mut reachable, runtime, facts, diagnostics, .. } = lowerer;
    let Lowerer { top, qualifiers, opened, extensions, .. } = lowerer;
    if aim == Aim::Run && diagnostics.iter().any(|it| it.severity == Severity::Error) {
        // As in GHC, types are checked only once names and declarations are right.
        items.clear();
    }
    let imports = reachable.keys().chain(&runtime).map(import).collect();
    let is_sound = !items.is_empty() || diagnostics.is_empty();
    reachable.insert(module, Arc::new(facts));
    let interface = Interface { exports, reachable };
    Lowered {
        module: Module { name: source.module.clone(), profile: profile(), imports, items },
        interface: match role {
            _ if !is_sound => Arc::new(()),
            Role::Module => Arc::new(interface),
            _ => Arc::new(Ending { interface, top, qualifiers, opened, extensions }),
        },
        diagnostics,
    }
}

/// The result for a file of which nothing can be lowered.
pub(crate) fn refused(source: &Source, diagnostics: Vec<Diagnostic>) -> Lowered {
    let (name, imports, items) = (source.module.clone(), Vec::new(), Vec::new());
    let module = Module { name, profile: profile(), imports, items };
    Lowered { module, interface: Arc::new(()), diagnostics }
}

fn profile() -> Profile {
    Profile {
        evaluation: Evaluation::Lazy,
        value_restriction: false,
        results_first: true,
        ..Profile::default()
    }
}

impl Lowerer<'_> {
    pub(super) fn push(&mut self, at: At, kind: ItemKind) {
        self.items.push(at.item(kind));
    }

    fn declarations(&mut self, declarations: &[Node], shape: Shape) {
        let of_kind = |kind| declarations.iter().copied().filter(move |node| node.kind() == kind);
        // Any other declaration may need a synonym expanded.
        of_kind(Kind::TypeSynonym).for_each(|node| self.synonym(node));
        self.break_synonym_cycles();
        let mut types = Vec::new();
        for &node in declarations {
            match node.kind() {
                Kind::DataType | Kind::Newtype => types.extend(self.data_type(node)),
                Kind::Class => self.class(node),
                Kind::Instance => self.instance(node),
                Kind::ForeignImport => self.foreign_import(node),
                Kind::TopSplice => {
                    let message = "expected a declaration, found an expression";
                    let error = Diagnostic::error(Code::SYNTAX, node.span(), message);
                    self.report(error.note("is an `=` missing, or should this line be indented?"));
                }
                Kind::Import => {
                    self.error(Code::SYNTAX, node.span(), "imports must come before declarations");
                }
                Kind::Bind | Kind::Function | Kind::Signature | Kind::Fixity => {}
                Kind::TypeSynonym | Kind::DefaultTypes | Kind::DerivingInstance => {}
                _ => self.unsupported_declaration(node),
            }
        }
        of_kind(Kind::DerivingInstance).for_each(|node| self.standalone_deriving(node, &types));
        for item in self.derive(&types) {
            if let ItemKind::Instance(instance) = &item.kind {
                self.record_instance(instance);
            }
            self.items.push(item);
        }
        self.check_duplicate_instances();
        for definition in self.top_bindings(declarations) {
            let definition = self.adapt(definition, shape);
            self.hook(&definition.name);
            self.push(At(definition.name.span), ItemKind::Define(vec![definition]));
        }
        self.defaults(&Vec::from_iter(of_kind(Kind::DefaultTypes)));
    }

    fn defaults(&mut self, declarations: &[Node]) {
        if let [_, again, ..] = declarations {
            self.error(Code::DUPLICATE, again.span(), "a module can have one default declaration");
        }
        let at = declarations.first().map_or(At(self.source.span(0..0)), |node| node.at());
        let types = match declarations.first() {
            Some(node) => {
                let types = Vec::from_iter(node.fields(Field::Type).map(|ty| self.closed_type(ty)));
                types.iter().for_each(|ty| self.check_default(ty));
                types
            }
            None if self.reachable.contains_key(NUMBER) || &*self.module == NUMBER => {
                vec![
                    at.named(self.library(at, INTEGER, "Integer"), []),
                    at.builtin(Builtin::Float, []),
                ]
            }
            None => return,
        };
        self.push(at, ItemKind::Defaults(types));
    }

    /// Runs `main`. A file without one is still a valid module, so that is found out by running it.
    fn start(&mut self, module: &str, declarations: &[Node]) {
        let own = self.find::<Variable>(Written { qualifier: Some(module), text: "main" });
        let binds_main = |node: &&Node| {
            matches!(node.kind(), Kind::Bind | Kind::Function)
                && self.bound_names(**node).iter().any(|name| &*name.name.text == "main")
        };
        let definition = declarations.iter().find(binds_main);
        let end = self.source.bytes.len();
        let at = definition.map_or(At(self.source.span(end..end)), |node| {
            node.field(Field::Name).unwrap_or(*node).at()
        });
        let is_function = definition.is_some_and(|node| node.kind() == Kind::Function);
        let run = match own.or_else(|| self.find("main".into())) {
            Some(main) if module == "Main" => {
                let main = at.variable(self.path(at, &main.global));
                self.call(at, CORE, "runMain", [main])
            }
            Some(main) if !is_function => self.run_if_action(at, &main),
            _ => self.no_main(at),
        };
        self.push(at, ItemKind::Run(run));
    }

    /// Outside the module Main, `main` is an ordinary name, of any type.
    fn run_if_action(&mut self, at: At, main: &Variable) -> Expr {
        let main = at.variable(self.path(at, &main.global));
        let then_main = |effect| Box::new(at.block([Statement::Do(effect)], main.clone()));
        let choice = ExprKind::Choose {
            head: self.library(at, CORE, "IO"),
            then: then_main(self.call(at, CORE, "runMain", [main.clone()])),
            otherwise: then_main(self.no_main(at)),
        };
        // The branch that is never taken tells the choice what type `main` has.
        at.if_(at.bool(false), main, at.expr(choice))
    }

    fn no_main(&mut self, at: At) -> Expr {
        let message = at.string("this module has no IO action `main` to run");
        let message = self.call(at, CORE, "unpackString", [message]);
        self.call(at, CORE, "error", [message])
    }
}
