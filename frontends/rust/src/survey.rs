//! What an editor is told. The crate's Surface holds instances and not what was written, so this
//! reads the resolved items and the typed bodies.

use std::ops::Range;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Facts, Mention, Source, Symbol, SymbolKind};

use crate::hir::{self, Bound, CrateId, DefId, DefKind, GenericArg, LocalId, Predicate, TypeKind};
use crate::resolve::Resolved;
use crate::ty::{Context, TyKind};
use crate::typed::{Body, CallOrigin, Expr, ExprKind, Pat, PatKind, Stmt};

/// The most lines of a type's definition that are shown.
const LINES_SHOWN: usize = 16;

/// The facts about the last of `crates`, whose files are `sources`.
pub(crate) fn facts(cx: &Context, crates: [&Resolved; 2], sources: &[Source]) -> Facts {
    let mut survey = Survey { cx, sources, facts: Facts::default() };
    for def in cx.program.defs(cx.program.local()) {
        survey.item(def);
    }
    for def in cx.program.defs(cx.program.local()) {
        if let DefKind::Module = cx.program[def].kind {
            survey.names(def, crates);
        }
    }
    survey.facts
}

struct Survey<'a> {
    cx: &'a Context<'a>,
    sources: &'a [Source],
    facts: Facts,
}

impl<'a> Survey<'a> {
    /// The crate's own file that holds a span, and its bytes there.
    fn file(&self, span: Span) -> Option<(&'a Source, Range<usize>)> {
        self.sources.iter().find_map(|file| {
            let (start, end) =
                (span.start.checked_sub(file.base)?, span.end.checked_sub(file.base)?);
            let range = start as usize..end as usize;
            file.bytes.get(range.clone()).map(|_| (file, range))
        })
    }

    fn text(&self, span: Span) -> Option<&'a str> {
        self.file(span).and_then(|(file, range)| str::from_utf8(&file.bytes[range]).ok())
    }

    /// The places in a span where a name is written. What a macro or a desugaring made has none.
    fn find(&self, span: Span, name: &'a str) -> impl DoubleEndedIterator<Item = Span> + use<'a> {
        let text = self.text(span).unwrap_or_default();
        let words =
            text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(move |it| *it == name);
        words.map(move |word| {
            let start = span.start + (word.as_ptr().addr() - text.as_ptr().addr()) as u32;
            Span::new(start, start + word.len() as u32)
        })
    }

    fn signature(&self, id: DefId) -> String {
        let (cx, def) = (self.cx, &self.cx.program[id]);
        let name = def.ident.name;
        let written = |span| self.text(span).filter(|text| text.contains(name.as_str()));
        match &def.kind {
            DefKind::Function(function) if let Some(header) = written(function.header) => {
                header.into()
            }
            DefKind::Function(function) => {
                let signature = cx.signature(id);
                let inputs = signature.inputs.iter().enumerate().map(|(index, &ty)| {
                    let prefix = if index == 0 && function.has_self { "self: " } else { "" };
                    format!("{prefix}{}", cx.show(ty))
                });
                let output = Some(signature.output).filter(|it| !it.is_unit());
                let output = output.map_or(String::new(), |ty| format!(" -> {}", cx.show(ty)));
                format!("fn {name}({}){output}", Vec::from_iter(inputs).join(", "))
            }
            DefKind::Const(_) => format!("const {name}: {}", cx.show(cx.type_of(id))),
            DefKind::Static { .. } => format!("static {name}: {}", cx.show(cx.type_of(id))),
            DefKind::Module => format!("mod {name}"),
            DefKind::Trait(_) => format!("trait {name}"),
            DefKind::Macro => format!("macro_rules! {name}"),
            DefKind::Variant(_) => {
                format!(
                    "{}::{}",
                    cx.name(cx.adt_of(id)),
                    written(def.span).unwrap_or(name.as_str())
                )
            }
            _ if let Some(text) =
                written(def.span).filter(|it| it.lines().count() <= LINES_SHOWN) =>
            {
                text.into()
            }
            DefKind::Struct(_) => format!("struct {}", cx.show(cx.type_of(id))),
            DefKind::Enum(_) => format!("enum {}", cx.show(cx.type_of(id))),
            _ => format!("type {name}"),
        }
    }

    fn symbol(&self, id: DefId, name: String, scope: Option<Span>) -> Option<Symbol> {
        let def = &self.cx.program[id];
        let kind = match &def.kind {
            DefKind::Module => SymbolKind::Module,
            DefKind::Struct(_) | DefKind::Enum(_) => SymbolKind::Type,
            DefKind::Alias(_) | DefKind::AssociatedType { .. } => SymbolKind::Type,
            DefKind::Variant(_) => SymbolKind::Constructor,
            DefKind::Function(function) if function.has_self => SymbolKind::Method,
            DefKind::Function(_) | DefKind::Macro => SymbolKind::Function,
            DefKind::Const(_) | DefKind::Static { .. } => SymbolKind::Constant,
            DefKind::Trait(_) => SymbolKind::Class,
            DefKind::AnonymousConst | DefKind::Opaque(_) | DefKind::Impl(_) => return None,
        };
        let (span, signature) = (def.ident.span, self.signature(id));
        Some(Symbol { name, kind, span, extent: def.span.to(span), scope, signature })
    }

    fn mention(&mut self, span: Option<Span>, def: DefId) {
        let Some(span) = span else { return };
        let definition = Some(self.cx.program[def].ident.span);
        self.facts.mentions.push(Mention { span, definition, signature: self.signature(def) });
    }

    /// Notes a path that ends at `def`, and the type, trait or module that it goes through.
    fn path(&mut self, span: Span, def: DefId) {
        let name = |def| self.cx.name(def).as_str();
        let Some(last) = self.find(span, name(def)).next() else { return };
        self.mention(Some(last), def);
        if let Some(owner) = self.owner(def) {
            let before = Span::new(span.start, last.start);
            self.mention(self.find(before, self.cx.name(owner).as_str()).next_back(), owner);
        }
    }

    /// What is written before `::` to reach a definition.
    fn owner(&self, def: DefId) -> Option<DefId> {
        let parent = self.cx.program[def].parent?;
        match &self.cx.program[parent].kind {
            DefKind::Impl(it) if let TypeKind::Named(ty, _) = it.self_ty.kind => Some(ty),
            DefKind::Impl(_) => None,
            _ => Some(parent),
        }
    }

    fn item(&mut self, id: DefId) {
        let (program, def) = (self.cx.program, &self.cx.program[id]);
        if program.ancestors(id).any(|it| program[it].attributes.derived) {
            return;
        }
        if self.text(def.ident.span) == Some(&def.ident.name) {
            // An item of a module is offered under each name that it has there.
            let block = def.parent.filter(|&it| matches!(program[it].kind, DefKind::Function(_)));
            let symbol =
                self.symbol(id, def.ident.name.to_string(), block.map(|it| program[it].span));
            self.facts.symbols.extend(symbol);
        }
        for (index, field) in def.kind.fields().into_iter().flat_map(|it| &it.list).enumerate() {
            self.ty(&field.ty);
            let (name, span) = (field.ident.name.to_string(), field.ident.span);
            if self.text(span) == Some(&name) {
                let signature = format!("{name}: {}", self.cx.show(self.cx.fields(id)[index]));
                let (kind, extent) = (SymbolKind::Field, span);
                self.facts.symbols.push(Symbol {
                    name,
                    kind,
                    span,
                    extent,
                    scope: None,
                    signature,
                });
            }
        }
        for predicate in &def.generics.predicates {
            if let Predicate::Type(_, bounds) = predicate {
                self.bounds(bounds);
            }
        }
        match &def.kind {
            DefKind::Function(it) => {
                it.inputs.iter().chain([&it.output]).for_each(|it| self.ty(it))
            }
            DefKind::Const(ty) | DefKind::Static { ty, .. } | DefKind::Alias(ty) => self.ty(ty),
            DefKind::AssociatedType { value: Some(ty), .. } => self.ty(ty),
            DefKind::Opaque(bounds) => self.bounds(bounds),
            DefKind::Impl(it) => {
                it.trait_ref.iter().for_each(|it| self.named(it.span, it.def, &it.args));
                self.ty(&it.self_ty);
            }
            _ => {}
        }
        if !matches!(def.kind, DefKind::AnonymousConst)
            && let (Some(written), Some(body)) = (program.body(id), self.cx.body(id))
        {
            body.params.iter().for_each(|it| self.pattern(&it.pat, &body, written, def.span));
            self.expr(&body.value, &body, written);
            self.written(written);
        }
    }

    /// Offers what a module declares or imports, the prelude, and the members of each of those.
    fn names(&mut self, module: DefId, crates: [&Resolved; 2]) {
        let program = self.cx.program;
        let names = |module: DefId| crates[module.krate.0 as usize].names(module);
        let first = program.defs(module.krate).find(|&it| program[it].parent == Some(module));
        let inside = first.map_or(program[module].span, |it| program[it].ident.span);
        let is_inline = program[module].span.to(inside) == program[module].span;
        let whole = self.file(inside).map(|(file, _)| file.span(0..file.bytes.len()));
        let scope = if is_inline && first.is_some() { Some(program[module].span) } else { whole };
        let member = |module, name: &str| Some(names(module).find(|it| it.0 == name)?.1);
        let prelude = ["prelude", "v1"].into_iter().try_fold(CrateId::STD.root(), member);
        let inherent = Vec::from_iter(program.inherent_impls().filter_map(|it| {
            let items = program[it].kind.members();
            Some((self.owner(*items.first()?)?, items))
        }));
        for (name, def) in prelude.into_iter().chain([module]).flat_map(names) {
            self.facts.symbols.extend(self.symbol(def, name.to_string(), scope));
            let items = inherent.iter().filter(|it| it.0 == def).flat_map(|it| it.1);
            let items = items.chain(program[def].kind.members()).map(|&it| (self.cx.name(it), it));
            let members = items
                .chain(names(def))
                .filter(|it| program.is_visible(program[it.1].visibility, module));
            let members =
                members.filter_map(|(own, it)| self.symbol(it, format!("{name}::{own}"), scope));
            let members = Vec::from_iter(members);
            self.facts.symbols.extend(members);
        }
    }

    fn bounds(&mut self, bounds: &[Bound]) {
        for bound in bounds {
            if let Bound::Trait { trait_ref, .. } = bound {
                self.named(trait_ref.span, trait_ref.def, &trait_ref.args);
            }
        }
    }

    fn named(&mut self, span: Span, def: DefId, args: &hir::GenericArgs) {
        self.path(span, def);
        for arg in &args.args {
            if let GenericArg::Type(ty) = arg {
                self.ty(ty);
            }
        }
    }

    fn ty(&mut self, ty: &hir::Type) {
        match &ty.kind {
            TypeKind::Named(def, args) => self.named(ty.span, *def, args),
            TypeKind::Tuple(parts) => parts.iter().for_each(|it| self.ty(it)),
            TypeKind::Array(it, _) | TypeKind::Slice(it) | TypeKind::Reference(_, _, it) => {
                self.ty(it)
            }
            TypeKind::Function { inputs, output, .. } => {
                inputs.iter().chain([&**output]).for_each(|it| self.ty(it));
            }
            TypeKind::Dyn(bounds, _) => self.bounds(bounds),
            _ => {}
        }
    }

    /// Notes the types that a body names, which its typed tree has only the meanings of.
    fn written(&mut self, body: &hir::Body) {
        for expr in &body.exprs {
            match &expr.kind {
                hir::ExprKind::Cast(_, ty) => self.ty(ty),
                hir::ExprKind::Path(path) if let hir::Path::Relative(ty, ..) = &**path => {
                    self.ty(ty)
                }
                hir::ExprKind::Closure(it) => {
                    it.params.iter().flat_map(|it| &it.1).for_each(|it| self.ty(it))
                }
                hir::ExprKind::Block(block) => {
                    for stmt in &block.stmts {
                        if let hir::Stmt::Let { ty: Some(ty), .. } = stmt {
                            self.ty(ty);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn local(&self, id: LocalId, body: &Body) -> String {
        let local = &body.locals[id.0 as usize];
        let prefix = if local.mutable { "let mut" } else { "let" };
        format!("{prefix} {}: {}", local.name, self.cx.show(local.ty))
    }

    fn field(&mut self, within: Span, variant: DefId, index: usize) {
        let Some(field) = self.cx.program[variant].kind.fields().and_then(|it| it.list.get(index))
        else {
            return;
        };
        let hir::Ident { name, span: definition } = field.ident;
        if let Some(span) = self.find(within, name.as_str()).next_back() {
            let signature = format!("{name}: {}", self.cx.show(self.cx.fields(variant)[index]));
            self.facts.mentions.push(Mention { span, definition: Some(definition), signature });
        }
    }

    /// Notes a struct or variant that is built or matched, given where each field's value is.
    fn record(&mut self, span: Span, variant: DefId, mut fields: Vec<(usize, Span)>) {
        fields.retain(|it| it.1 != span && span.to(it.1) == span);
        fields.sort_by_key(|it| it.1);
        self.path(Span::new(span.start, fields.first().map_or(span.end, |it| it.1.start)), variant);
        let mut start = span.start;
        for (index, value) in fields {
            self.field(Span::new(start, value.start), variant, index);
            start = value.end;
        }
    }

    fn pattern(&mut self, pat: &Pat, body: &Body, written: &hir::Body, scope: Span) {
        match &pat.kind {
            PatKind::Bind { local, .. } => {
                let hir::Ident { name, span } = written[*local].ident;
                if self.text(span) == Some(&name) {
                    let (name, kind, scope) = (name.to_string(), SymbolKind::Local, Some(scope));
                    let signature = self.local(*local, body);
                    self.facts.symbols.push(Symbol {
                        name,
                        kind,
                        span,
                        extent: span,
                        scope,
                        signature,
                    });
                }
            }
            PatKind::Variant(variant, parts) => {
                self.record(
                    pat.span,
                    *variant,
                    parts.iter().map(|it| it.span).enumerate().collect(),
                );
            }
            _ => {}
        }
        pat.for_each_part(|part| self.pattern(part, body, written, scope));
    }

    fn expr(&mut self, expr: &Expr, body: &Body, written: &hir::Body) {
        let Span { start, end } = expr.span;
        let mut bind =
            |pat: &Pat, start, end| self.pattern(pat, body, written, Span::new(start, end));
        match &expr.kind {
            ExprKind::Block(block) => {
                for stmt in &block.stmts {
                    if let Stmt::Let { span, pat, .. } = stmt {
                        bind(pat, span.end, end.saturating_sub(1));
                    }
                }
            }
            ExprKind::If(condition, then, _) => {
                condition.for_each_pattern(|pat| bind(pat, then.span.start, then.span.end));
            }
            ExprKind::Match(_, arms, _) => {
                arms.iter().for_each(|arm| bind(&arm.pat, arm.pat.span.end, arm.body.span.end));
            }
            ExprKind::Closure(_) => expr.for_each_pattern(|pat| bind(pat, pat.span.end, end)),
            ExprKind::Local(local) => {
                let hir::Ident { name, span: definition } = written[*local].ident;
                if self.text(definition) == Some(&name)
                    && let Some(span) = self.find(expr.span, name.as_str()).next()
                {
                    let signature = self.local(*local, body);
                    self.facts.mentions.push(Mention {
                        span,
                        definition: Some(definition),
                        signature,
                    });
                }
            }
            ExprKind::Static(def) | ExprKind::Const(def, _) => self.path(expr.span, *def),
            ExprKind::Function if let TyKind::FnDef(def, _) = expr.ty.kind() => {
                self.path(expr.span, def)
            }
            ExprKind::Field(base, index) if let TyKind::Adt(def, _) = base.ty.kind() => {
                self.field(expr.span, def, *index);
            }
            ExprKind::Construct { variant, fields, .. } => {
                self.record(
                    expr.span,
                    *variant,
                    fields.iter().map(|it| (it.0, it.1.span)).collect(),
                );
            }
            ExprKind::Call { callee, origin: CallOrigin::Method(name), .. } => {
                self.path(*name, *callee)
            }
            ExprKind::Call { callee, origin: CallOrigin::Function, args, .. } => {
                self.path(Span::new(start, args.first().map_or(end, |it| it.span.start)), *callee);
            }
            ExprKind::Literal(_)
                if self.text(expr.span).is_some_and(|it| !it.contains(['{', '('])) =>
            {
                let signature = self.cx.show(expr.ty);
                self.facts.mentions.push(Mention { span: expr.span, definition: None, signature });
            }
            _ => {}
        }
        expr.for_each_child(|child| self.expr(child, body, written));
    }
}
