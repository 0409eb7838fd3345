//! The symbols at the top of a module.

use frontdoor_core::typed::{self, Head, ModuleId, Role, Scheme, TypeNamer};
use frontdoor_driver::Survey;
use frontdoor_sdk::{Symbol, SymbolKind};
use frontdoor_surface::packed::{Declaration, DeclarationKind, Packed};
use frontdoor_surface::{Builtin, Ident, Name, Span};

use super::{Files, spelling};

/// The most lines of a declaration that are shown.
const LINES_SHOWN: usize = 16;

/// Reads one module's symbols.
pub(super) struct Declared<'a> {
    pub(super) survey: &'a Survey,
    pub(super) files: &'a Files,
    pub(super) id: ModuleId,
}

impl<'a> Declared<'a> {
    pub(super) fn core(&self) -> &'a typed::Module {
        &self.survey.core[self.id]
    }

    pub(super) fn packed(&self) -> &'a Packed {
        self.survey.batch.packed(self.id)
    }

    /// A name with its type, in the module's language.
    pub(super) fn signature(&self, name: &str, scheme: &Scheme) -> String {
        let wording = self.survey.language(self.id).wording();
        let ty = TypeNamer::new(&self.survey.core, self.core()).scheme(scheme);
        let signature = |name: &str| wording.signature(&Name::from(name), &ty);
        signature(name)
            .or_else(|| signature(spelling::own(name)))
            .unwrap_or_else(|| wording.ty(&ty))
    }

    /// Its symbols, each with whether it is exported. A library's need not be written out in it.
    pub(super) fn symbols(&self) -> Vec<(Symbol, bool)> {
        let (packed, scope) = (self.packed(), Some(self.survey.span(self.id)));
        let is_library = self.files.at(self.survey.span(self.id)).is_library;
        let mut symbols = Vec::new();
        for (index, definition) in self.core().definitions.iter().enumerate() {
            let is_function =
                self.core()[definition.scheme.ty].head == Head::Builtin(Builtin::Arrow);
            let (name, kind, scope) = match &definition.role {
                Role::Named(name) if is_function => (name, SymbolKind::Function, scope),
                Role::Named(name) => (name, SymbolKind::Constant, scope),
                Role::Method(name) => (name, SymbolKind::Method, scope),
                Role::Implementation(name) if !is_library => (name, SymbolKind::Method, None),
                _ => continue,
            };
            let written = spelling::whole(self.files, definition.span, &name.text);
            let Some(span) = written.or(is_library.then_some(definition.span)) else { continue };
            let nodes = if is_library { &[] } else { &packed.nodes[packed.tree(index)] };
            let is_path = name.text.starts_with(char::is_alphabetic) && !name.text.contains('(');
            let name = if is_path { &name.text } else { spelling::own(&name.text) };
            let symbol = Symbol {
                name: name.into(),
                kind,
                span,
                extent: spelling::hull(self.files, span, nodes.iter().map(|it| it.span)),
                scope,
                signature: self.signature(name, &definition.scheme),
            };
            symbols.push((symbol, packed.definitions[index].exported));
        }
        for declaration in &packed.declarations {
            let (extent, signature) = (self.extent(declaration), self.excerpt(declaration));
            let mut add = |ident: &Ident, kind, extent: Option<Span>| {
                let Some(span) = spelling::whole(self.files, ident.span, &ident.name.text) else {
                    return;
                };
                let (name, signature) = (ident.name.text.to_string(), signature.clone());
                let extent = extent.unwrap_or(span);
                let symbol = Symbol { name, kind, span, extent, scope, signature };
                symbols.push((symbol, declaration.exported));
            };
            match declaration.kind {
                DeclarationKind::Exception(_) => {}
                DeclarationKind::Class(_) => {
                    add(&declaration.name, SymbolKind::Class, Some(extent))
                }
                _ => add(&declaration.name, SymbolKind::Type, Some(extent)),
            }
            for constructor in declaration.constructors() {
                add(&constructor.name, SymbolKind::Constructor, None);
                let names = constructor.fields.iter().filter_map(|field| field.name.as_ref());
                names.for_each(|name| add(name, SymbolKind::Field, None));
            }
        }
        symbols
    }

    fn extent(&self, declaration: &Declaration) -> Span {
        let (packed, mut parts) = (self.packed(), Vec::new());
        for constructor in declaration.constructors() {
            parts.push(constructor.name.span);
            parts.extend(constructor.fields.iter().filter_map(|it| Some(it.name.as_ref()?.span)));
            parts.extend(constructor.fields.iter().map(|it| packed.types[it.ty.index()].span));
        }
        match &declaration.kind {
            DeclarationKind::Alias(ty) => parts.push(packed.types[ty.index()].span),
            DeclarationKind::Class(class) => {
                parts
                    .extend(class.methods.iter().map(|&row| packed.definitions[row as usize].span));
            }
            _ => {}
        }
        // A type that stands in for an alias may be written somewhere else altogether.
        parts.retain(|it| declaration.name.span.start <= it.start);
        spelling::hull(self.files, declaration.name.span, parts)
    }

    /// The lines of a declaration. No printer could match the user's own syntax for it.
    pub(super) fn excerpt(&self, declaration: &Declaration) -> String {
        let extent = self.extent(declaration);
        let file = self.files.at(extent);
        let at = |offset: u32| ((offset - file.base) as usize).min(file.bytes.len());
        let (start, end) = (at(extent.start), at(extent.end));
        let start = file.bytes[..start].iter().rposition(|&it| it == b'\n').map_or(0, |it| it + 1);
        let count = 1 + file.bytes[start..end].iter().filter(|&&it| it == b'\n').count();
        let closes = |line: &[u8]| matches!(line.trim_ascii(), b"}" | b"};" | b")");
        let lines = file.bytes[start..].split(|&it| it == b'\n').enumerate();
        let lines =
            lines.take_while(|&(index, line)| index < count || index == count && closes(line));
        let mut lines = Vec::from_iter(
            lines.take(LINES_SHOWN + 1).map(|it| String::from_utf8_lossy(it.1.trim_ascii_end())),
        );
        if let Some(excess) = lines.get_mut(LINES_SHOWN) {
            *excess = "...".into();
        }
        lines.join("\n").trim_start().into()
    }
}
