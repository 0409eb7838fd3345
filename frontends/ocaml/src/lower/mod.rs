//! The translation of one file to Surface.

mod binding;
mod call;
mod conformance;
mod control;
mod cycle;
mod data;
mod declaration;
mod expr;
mod extension;
mod external;
mod function;
mod functor;
mod generation;
mod interface;
mod item;
mod lookup;
mod module;
mod output;
mod package;
mod pattern;
mod recursion;
mod retype;
mod signature;
mod types;
mod variant;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_sdk::surface::{
    self, At, DataType, Evaluation, Finding, Ident, Import, Item, ItemKind, Name, Namespace, Order,
    Path, Problem, Profile, Span, Type,
};
use frontdoor_sdk::{Code, Diagnostic, Interfaces, Lowered, Names, Source};
use rustc_hash::FxHashMap;

use crate::Ocaml;
use crate::env::{Entry, Env, Global, Member, TypeName, Viewer};
use crate::interactive::{Ending, Role};
use crate::library::{self, PREDEFINED, STDLIB};
use crate::module::{Declaration, ModuleType};
use crate::substitution::Substitution;
use crate::syntax::{Node, Shape, Tree, feature};
use crate::wording::BUILTINS;

/// The spelling of every generated name. No program can write it.
pub(crate) const GENERATED: &str = "%value";

/// Starts the name of a value that a signature hides, or that only a signature has.
const HIDDEN: &str = "%value.";

/// Predefined types that only the translation of modules uses.
pub(crate) const APPLICATION: &str = "application__";
pub(crate) const UNCONSTRAINED: &str = "unconstrained__";

/// The predefined constructors that wrap the scrutinee of a `match` with exception arms.
pub(crate) const RETURNED: &str = "Returned__";
pub(crate) const RAISED: &str = "Raised__";

/// Predefined constructors, of no fields and of one. Where a name is not in scope, one that cannot
/// fit is the default, so that the checker reports an error unless a known type selects another.
pub(crate) const OUT_OF_SCOPE: [&str; 2] = ["Bare__", "Applied__"];

const PROFILE: Profile = Profile {
    evaluation: Evaluation::Eager,
    order: Order::RightToLeft,
    value_restriction: true,
    patterns_first: true,
    results_first: false,
};

/// Lowers a file, leaving out the items that hold syntax errors or `refusals`.
pub(crate) fn file(
    source: &Source,
    tree: &Tree,
    refusals: Vec<Diagnostic>,
    role: &Role,
    interfaces: &Interfaces,
) -> Lowered {
    let files = interfaces.iter().filter_map(|(name, interface)| {
        Some((Arc::clone(name), Arc::clone(interface).downcast().ok()?))
    });
    let mut lowerer = Lowerer {
        source,
        root: tree.root(),
        viewer: if source.is_library { Viewer::Library } else { Viewer::User },
        files: files.collect(),
        env: Env::default(),
        exports: Env::default(),
        nested: Env::default(),
        prefix: String::new(),
        is_hidden: false,
        block: None,
        frames: Vec::new(),
        enclosure: None,
        rigid: Vec::new(),
        declared: Vec::new(),
        applications: Vec::new(),
        aliases: FxHashMap::default(),
        packages: Vec::new(),
        package_types: Vec::new(),
        annotations: FxHashMap::default(),
        names: Names::default(),
        defining: Vec::new(),
        uses: None,
        damaged: false,
        line_starts: OnceCell::new(),
        imports: Vec::new(),
        items: Vec::new(),
        diagnostics: Vec::new(),
    };
    lowerer.open_prelude();
    if let Role::Entry(scope) = role
        && let Some(Ending { env, nested, .. }) =
            interfaces.get(scope).and_then(|it| it.downcast_ref())
    {
        (lowerer.env, lowerer.nested) = (env.clone(), nested.clone());
    }
    if library::is_interface(source) {
        let errors = tree.errors();
        lowerer.interface(if errors.is_empty() { refusals } else { errors });
    } else {
        lowerer.is_hidden = lowerer.files.contains_key(&*library::interface_of(source));
        lowerer.compilation_unit(tree.errors(), refusals);
        lowerer.is_hidden = false;
        lowerer.seal_file();
    }
    lowerer.finish(role)
}

/// What stands for a file that cannot be read at all.
pub(crate) fn refused(source: &Source, refusal: Diagnostic) -> Lowered {
    let name = Arc::clone(&source.module);
    let module = surface::Module { name, profile: PROFILE, imports: Vec::new(), items: Vec::new() };
    Lowered { module, interface: Arc::new(Env::unknown()), diagnostics: vec![refusal] }
}

struct Lowerer<'t> {
    /// The file as it was written. The tree's copy is masked.
    source: &'t Source,
    root: Node<'t>,
    viewer: Viewer,
    /// The other files that were found, by the driver's name for them.
    files: BTreeMap<Arc<str>, Arc<Env>>,

    /// What is in scope.
    env: Env,
    /// What the innermost structure has defined so far.
    exports: Env,
    /// The constructors and fields of all the file's modules.
    nested: Env,
    /// The path of the innermost structure, such as `M.N.`.
    prefix: String,
    /// Whether the values being defined are behind a signature, or in a module without a name.
    is_hidden: bool,
    block: Option<output::Block>,
    /// The functors whose bodies are being lowered, outermost first.
    frames: Vec<output::Frame>,
    /// That of the innermost expression.
    enclosure: Option<output::Enclosure>,

    /// The rigid type variables in scope.
    rigid: Vec<Name>,
    /// The types that the enclosing signatures and functors have declared so far.
    declared: Vec<Declaration>,
    /// The applications of paths to paths that have been made, and their types.
    applications: Vec<(Type, Substitution)>,
    /// The parameters and the meaning of each alias that has been used.
    aliases: FxHashMap<Global, (Vec<Name>, Type)>,
    /// The signatures and the types of first-class modules that have been written.
    packages: Vec<ModuleType>,
    package_types: Vec<Type>,
    /// The types written on variables, which say how `(val x)` unpacks one.
    annotations: FxHashMap<Name, Type>,

    names: Names,
    /// The names whose `let`, without `rec`, is being lowered.
    defining: Vec<Node<'t>>,
    /// Where each value has been used, while a `let rec` of something other than functions asks.
    uses: Option<Vec<(Name, Span)>>,
    /// Whether an item has been left out, so that an unbound name may not be the user's fault.
    damaged: bool,
    line_starts: OnceCell<Vec<usize>>,

    imports: Vec<Import>,
    items: Vec<Item>,
    diagnostics: Vec<Diagnostic>,
}

impl<'t> Lowerer<'t> {
    fn open_prelude(&mut self) {
        let at = At(self.source.span(0..0));
        let identity = self.names.declare(&file_identity(&self.source.module).name.text);
        self.items.push(at.item(ItemKind::Data(DataType {
            name: at.ident(identity),
            parameters: Vec::new(),
            constructors: Vec::new(),
            transparent: false,
        })));
        let prelude = match &*self.source.module {
            PREDEFINED => {
                for (text, builtin) in BUILTINS {
                    let parameters = vec![Name::from("a"); builtin.arity()];
                    let body = at.builtin(builtin, crate::types::variables(&parameters));
                    self.define(text, Entry::Known(TypeName::alias(parameters, body)));
                }
                return;
            }
            STDLIB => PREDEFINED,
            _ => STDLIB,
        };
        let module = self.files.get(prelude).cloned().unwrap_or_else(|| Env::unknown().into());
        // The hooks of `Stdlib` must be set even if the file uses none of its names.
        self.import(self.source.span(0..0), prelude);
        self.env.open(&module, self.viewer);
        if prelude == PREDEFINED {
            self.exports.open(&module, self.viewer);
        }
    }

    fn finish(mut self, role: &Role) -> Lowered {
        if self.damaged {
            self.exports = Env::unknown();
        } else if self.viewer == Viewer::Library {
            self.exports.complete(library::unqualify(&self.source.module));
        }
        let name = Arc::clone(&self.source.module);
        let (imports, items) = (self.imports, self.items);
        Lowered {
            module: surface::Module { name, profile: PROFILE, imports, items },
            interface: match role {
                Role::Module => Arc::new(self.exports),
                _ => Arc::new(Ending { env: self.env, nested: self.nested, files: self.files }),
            },
            diagnostics: self.diagnostics,
        }
    }

    /// Brings something into scope until the enclosing expression ends.
    fn bind<T: Member>(&mut self, text: &str, entry: Entry<T>) {
        self.env.bind(text, entry, self.viewer);
    }

    /// Brings something into scope, and exports it from the innermost structure.
    fn define<T: Member>(&mut self, text: &str, entry: Entry<T>) {
        self.exports.bind(text, entry.clone(), self.viewer);
        self.bind(text, entry);
    }

    /// Forgets afterwards whatever `lower` binds.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (outside, rigid) = (self.env.point(), self.rigid.len());
        let result = lower(self);
        self.rigid.truncate(rigid);
        self.env.restore(outside);
        result
    }

    /// A name for a new item of this module, which diagnostics show as `text`.
    fn declare(&mut self, at: At, text: &str) -> (Ident, Global) {
        let name = self.names.declare(text);
        (at.ident(name.clone()), Global { module: Arc::clone(&self.source.module), name })
    }

    fn fresh(&mut self, at: At) -> Ident {
        at.ident(self.names.fresh(GENERATED))
    }

    fn path(&mut self, at: At, global: &Global) -> Path {
        let module = (global.module != self.source.module).then(|| {
            self.import(at.0, &global.module);
            Arc::clone(&global.module)
        });
        Path { span: at.0, module, name: global.name.clone() }
    }

    fn predefined(&mut self, at: At, text: &str) -> Path {
        self.path(at, &Global::predefined(text))
    }

    fn import(&mut self, span: Span, module: &str) {
        if module != &*self.source.module
            && !self.imports.iter().any(|import| &*import.module == module)
        {
            self.imports.push(Import { span, module: module.into(), open: false });
        }
    }

    /// A node's text as it was written.
    fn written(&self, node: Node<'_>) -> &'t [u8] {
        let (span, base) = (node.span(), self.source.base);
        &self.source.bytes[(span.start - base) as usize..(span.end - base) as usize]
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn error(&mut self, code: Code, node: Node<'_>, message: impl Into<String>) {
        self.report(Diagnostic::error(code, node.span(), message));
    }

    /// Refuses a construct that its node's kind describes.
    fn unsupported(&mut self, node: Node<'_>) {
        self.refuse(node, feature(node));
    }

    /// Refuses a legal construct, named in the plural.
    fn refuse(&mut self, node: Node<'_>, feature: &str) {
        self.error(Code::UNSUPPORTED, node, format!("{feature} are not supported"));
    }

    /// Reports each name that has been seen before among `names`.
    fn distinct(&mut self, namespace: Namespace, names: impl IntoIterator<Item = Node<'t>>) {
        let mut seen = FxHashMap::default();
        for name in names {
            if let Some(first) = seen.insert(name.spelling(), name.span()) {
                let problem = Problem::Duplicate { namespace, name: name.spelling().into(), first };
                self.report(explained(name.span(), problem));
            }
        }
    }
}

/// The type that stands for the path of a file's module.
fn file_identity(module: &Arc<str>) -> Global {
    let name = library::capitalised(library::unqualify(module));
    Global { module: Arc::clone(module), name: name.as_str().into() }
}

/// A problem that the checker can find too, in the same words.
fn explained(span: Span, problem: Problem) -> Diagnostic {
    frontdoor_sdk::explain(&Finding { span, problem }, &Ocaml)
}
