//! A program's facts, read from its Core.
//!
//! Core says what each value means. The packed nodes add what it has dropped: the extent of each
//! scope, the names of fields, and the types that are written.

use frontdoor_core::typed::{
    BinderId, ConstructorId, DefinitionId, ExprKind, Global, Head, ModuleId, PatternKind, Role,
    TypeNamer,
};
use frontdoor_driver::Survey;
use frontdoor_sdk::{Facts, Mention, Symbol, SymbolKind};
use frontdoor_surface::packed::{self, Choice, Declaration, NONE, Node, Sort, SymbolId, Tag};
use frontdoor_surface::{Name, Span};
use rustc_hash::FxHashMap;

use super::declared::Declared;
use super::{Files, is_word, spelling};

pub(super) fn facts(survey: &Survey, files: &Files) -> Facts {
    let ids = (0..survey.core.modules.len()).map(ModuleId::new);
    let modules = Vec::from_iter(ids.map(|id| Declared { survey, files, id }));
    let declared = Vec::from_iter(modules.iter().map(Declared::symbols));
    let mut facts = Facts::default();
    facts.symbols.extend(declared.iter().flatten().map(|it| it.0.clone()));
    for module in modules.iter().filter(|it| !files.at(survey.span(it.id)).is_library) {
        let scope = Some(survey.span(module.id));
        let imports = module.packed().imports.iter().zip(&module.core().imports);
        let opened = imports.filter(|it| it.0.open).flat_map(|it| &declared[it.1.index()]);
        facts.symbols.extend(opened.filter(|it| it.1).map(|it| Symbol { scope, ..it.0.clone() }));
        let (signatures, records) = Default::default();
        Reader { modules: &modules, module, files, facts: &mut facts, signatures, records }.read();
    }
    facts
}

struct Reader<'a> {
    modules: &'a [Declared<'a>],
    module: &'a Declared<'a>,
    files: &'a Files,
    facts: &'a mut Facts,
    signatures: FxHashMap<Global<DefinitionId>, String>,
    /// The constructor that inference chose for each construct that can name fields.
    records: FxHashMap<Span, Global<ConstructorId>>,
}

impl<'a> Reader<'a> {
    fn read(mut self) {
        let locals = self.locals();
        let (core, program) = (self.module.core(), &self.module.survey.core);
        for expr in &core.exprs {
            match &expr.kind {
                ExprKind::Local(binder, _) | ExprKind::ReferToLocal(binder) => {
                    self.local(&locals, *binder, expr.span, spelling::whole);
                }
                ExprKind::SetLocal(binder, _) => {
                    self.local(&locals, *binder, expr.span, spelling::first);
                }
                ExprKind::Global(global, _) => self.global(*global, expr.span),
                ExprKind::Method(_, class, index) => {
                    let id = program[*class].methods[*index as usize];
                    self.global(Global { module: class.module, id }, expr.span);
                }
                ExprKind::Construct(constructor, fields) => {
                    let fields = fields.iter().map(|it| core[it.value].span);
                    self.constructor(*constructor, expr.span, fields);
                }
                ExprKind::Update(_, constructor, _)
                | ExprKind::Field(_, constructor, _)
                | ExprKind::SetField(_, constructor, ..)
                | ExprKind::ReferToField(_, constructor, _) => {
                    self.records.insert(expr.span, *constructor);
                }
                _ => {}
            }
        }
        for pattern in &core.patterns {
            match &pattern.kind {
                PatternKind::Construct(constructor, fields) => {
                    let fields = fields.iter().map(|&it| core[it].span);
                    self.constructor(*constructor, pattern.span, fields);
                }
                // The later sides of an or-pattern use the first one's binders.
                PatternKind::Bind(binder) => {
                    self.local(&locals, *binder, pattern.span, spelling::whole)
                }
                _ => {}
            }
        }
        for node in &self.module.packed().nodes {
            match Tag::of(node.tag) {
                Some(Tag::Field | Tag::Named | Tag::NamedPattern) => self.field(node),
                Some(Tag::Like) => self.model(node),
                _ => None,
            };
        }
        self.types();
        self.tokens();
    }

    fn mention(&mut self, span: Span, definition: Span, name: &Name, signature: String) {
        let definition = spelling::whole(self.files, definition, &name.text).unwrap_or(definition);
        let definition = Some(definition).filter(|it| it.start < it.end);
        self.facts.mentions.push(Mention { span, definition, signature });
    }

    /// Adds the local variables that are written, and gives the place of each among the symbols.
    fn locals(&mut self) -> Vec<Option<usize>> {
        let scopes = scopes(&self.module.packed().nodes, self.files);
        let binders = self.module.core().binders.iter();
        Vec::from_iter(binders.map(|binder| {
            let (place, name) = (binder.name.span, &binder.name.name.text);
            // A label is spelt like the keyword that made it, and has no scope here.
            let &scope = scopes.get(&place)?;
            let span = spelling::whole(self.files, place, name).or_else(|| {
                spelling::first(self.files, place, name).filter(|_| binder.name.name.serial == 0)
            })?;
            self.facts.symbols.push(Symbol {
                name: name.to_string(),
                kind: SymbolKind::Local,
                span,
                extent: span,
                scope: Some(scope),
                signature: self.module.signature(name, &binder.scheme),
            });
            Some(self.facts.symbols.len() - 1)
        }))
    }

    fn local(
        &mut self,
        locals: &[Option<usize>],
        binder: BinderId,
        span: Span,
        find: fn(&Files, Span, &str) -> Option<Span>,
    ) {
        if let Some(symbol) = locals[binder.index()].map(|it| &self.facts.symbols[it])
            && let Some(span) = find(self.files, span, &symbol.name)
        {
            let (definition, signature) = (Some(symbol.span), symbol.signature.clone());
            self.facts.mentions.push(Mention { span, definition, signature });
        }
    }

    fn global(&mut self, global: Global<DefinitionId>, span: Span) {
        let owner = &self.modules[global.module.index()];
        let definition = &owner.core()[global.id];
        if let Role::Named(name) | Role::Method(name) = &definition.role
            && let Some(span) = spelling::whole(self.files, span, &name.text)
        {
            let signature = || owner.signature(spelling::own(&name.text), &definition.scheme);
            let signature = self.signatures.entry(global).or_insert_with(signature).clone();
            self.mention(span, definition.span, name, signature);
        }
    }

    /// A value that is reached through a module's parameter is known only by the model for its type.
    fn model(&mut self, like: &Node) -> Option<()> {
        let model = &self.module.packed().nodes[like.children[0] as usize];
        (Tag::of(model.tag) == Some(Tag::Variable)).then_some(())?;
        let (owner, index) = self.look_up(SymbolId(model.payload), |module, name| {
            let is_it = |role: &Role| matches!(role, Role::Named(it) if it == name);
            module.core().definitions.iter().position(|it| is_it(&it.role))
        })?;
        self.global(Global { module: owner.id, id: DefinitionId::new(index) }, like.span);
        Some(())
    }

    fn look_up<T>(
        &self,
        symbol: SymbolId,
        find: impl Fn(&'a Declared<'a>, &Name) -> Option<T>,
    ) -> Option<(&'a Declared<'a>, T)> {
        let (packed, imports) = (self.module.packed(), &self.module.core().imports);
        let packed::Symbol { import, name } = &packed.symbols[symbol.index()];
        let search = |id: ModuleId| {
            let module = &self.modules[id.index()];
            Some((module, find(module, name)?))
        };
        let mut opened = packed.imports.iter().zip(imports).rev().filter(|it| it.0.open);
        match import {
            Some(import) => search(imports[import.index()]),
            None => search(self.module.id).or_else(|| opened.find_map(|it| search(*it.1))),
        }
    }

    /// A constructor as it is packed, and the declaration that it is in.
    fn declaration(
        &self,
        id: Global<ConstructorId>,
    ) -> Option<(&'a Declared<'a>, &'a Declaration, &'a packed::Constructor)> {
        let owner = &self.modules[id.module.index()];
        let name = &owner.core()[id.id].name;
        owner.packed().declarations.iter().find_map(|declaration| {
            Some((
                owner,
                declaration,
                declaration.constructors().iter().find(|it| it.name == *name)?,
            ))
        })
    }

    fn constructor(
        &mut self,
        id: Global<ConstructorId>,
        span: Span,
        fields: impl Iterator<Item = Span>,
    ) {
        self.records.insert(span, id);
        let name = &self.module.survey.core[id].name;
        // It is written before its fields, or else after the first.
        let mut fields = fields.filter(|it| *it != span && super::covers(span, *it));
        let gap = match fields.next() {
            Some(first) if first.start > span.start => Span::new(span.start, first.start),
            Some(first) => Span::new(first.end, fields.next().map_or(span.end, |it| it.start)),
            None => span,
        };
        if let Some(span) = spelling::first(self.files, gap, &name.name.text)
            && let Some((owner, declaration, _)) = self.declaration(id)
        {
            self.mention(span, name.span, &name.name, owner.excerpt(declaration));
        }
    }

    fn field(&mut self, node: &Node) -> Option<()> {
        let packed = self.module.packed();
        let Choice::Field(symbol, _) = &packed.choices[node.payload as usize] else { return None };
        let name = &packed.symbols[symbol.index()].name;
        let is_read = Tag::of(node.tag) == Some(Tag::Field);
        let find = if is_read { spelling::last } else { spelling::first };
        let span = find(self.files, node.span, &name.text)?;
        let mut around =
            std::iter::successors(Some(node), |it| packed.nodes.get(it.parent as usize));
        let id = *around.find_map(|it| self.records.get(&it.span))?;
        let (owner, declaration, constructor) = self.declaration(id)?;
        let mut names = constructor.fields.iter().filter_map(|it| it.name.as_ref());
        let declared = names.find(|it| it.name == *name)?;
        self.mention(span, declared.span, name, owner.excerpt(declaration));
        Some(())
    }

    fn types(&mut self) {
        let packed = self.module.packed();
        for ty in &packed.types {
            let packed::Head::Named(symbol) = ty.head else { continue };
            // Its name comes before its arguments in some languages, and after them in others.
            let first = ty.arguments.first().map(|it| packed.types[it.index()].span.start);
            let find = if first == Some(ty.span.start) { spelling::last } else { spelling::first };
            let name = &packed.symbols[symbol.index()].name;
            if let Some(span) = find(self.files, ty.span, &name.text)
                && let Some((owner, declaration)) = self.look_up(symbol, |module, name| {
                    module.packed().declarations.iter().find(|it| it.name.name == *name)
                })
            {
                self.mention(span, declaration.name.span, name, owner.excerpt(declaration));
            }
        }
    }

    /// Gives its type to any other expression of one token, such as a literal. Of the nodes that
    /// share a span, the last stands for what was written.
    fn tokens(&mut self) {
        let (core, survey) = (self.module.core(), self.module.survey);
        let (wording, mut shown) =
            (survey.language(self.module.id).wording(), FxHashMap::default());
        for expr in core.exprs.iter().rev().filter(|it| core[it.ty].head != Head::Error) {
            let is_token = match self.files.text(expr.span) {
                [] => false,
                [b'"', inside @ .., b'"'] => !inside.contains(&b'"'),
                text @ [b'0'..=b'9', ..] => text.iter().all(|&it| is_word(it) || it == b'.'),
                text => text.iter().copied().all(is_word),
            };
            if is_token {
                let show = || wording.ty(&TypeNamer::new(&survey.core, core).ty(expr.ty));
                let signature = shown.entry(expr.ty).or_insert_with(show).clone();
                self.facts.mentions.push(Mention { span: expr.span, definition: None, signature });
            }
        }
    }
}

/// Where each variable can be named, by the span of its binder.
fn scopes(nodes: &[Node], files: &Files) -> FxHashMap<Span, Span> {
    // A construct's own span need not cover all that a frontend has put inside it.
    let mut hulls = Vec::from_iter(nodes.iter().map(|node| node.span));
    for (index, node) in nodes.iter().enumerate().rev().filter(|it| it.1.parent != NONE) {
        let parent = node.parent as usize;
        hulls[parent] = spelling::hull(files, hulls[parent], [hulls[index]]);
    }
    let scope = |binder: &Node| {
        let is_binding = |node: &&Node| Tag::of(node.tag) == Some(Tag::Binding);
        let is_inside = |node: &&Node| {
            is_binding(node)
                || Tag::of(node.tag).is_some_and(|it| it.shape().sort.meets(Sort::WITHIN_PATTERN))
        };
        let around = std::iter::successors(Some(binder), |it| nodes.get(it.parent as usize));
        let owner = around.take_while(is_inside).last()?.parent as usize;
        let child = |index: usize| hulls[nodes[owner].children[index] as usize];
        Some(match Tag::of(nodes[owner].tag)? {
            Tag::Let | Tag::Var => Span::new(child(1).end.min(child(2).start), child(2).end),
            Tag::Lambda | Tag::Arm => Span::new(binder.span.end, child(1).end),
            Tag::Rec => hulls[owner],
            _ => return None,
        })
    };
    let binders = nodes.iter().filter(|node| Tag::of(node.tag) == Some(Tag::Binder));
    binders.filter_map(|binder| Some((binder.span, scope(binder)?))).collect()
}
