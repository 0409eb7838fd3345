//! Items.

use super::{Reader, first, last, mutability};
use crate::hir::{Mutability, Shape};
use crate::syntax::ast::{self, *};
use crate::syntax::grammar::{Field, Kind, Node};
use crate::syntax::{Result, error};

impl Reader<'_> {
    pub(super) fn items(&self, list: Node) -> Result<Vec<Item>> {
        self.placed_rightly(list)?;
        // The grammar sets apart the `;` that ends a macro's call.
        let mut is_after_macro = false;
        for node in list.children() {
            if node.kind() == Kind::EmptyStatement && !is_after_macro {
                return self.expected("an item", node);
            }
            is_after_macro = matches!(node.kind(), Kind::MacroInvocation | Kind::MacroDefinition);
        }
        let nodes = self.members(list).filter(|it| it.kind() != Kind::EmptyStatement);
        nodes.map(|it| self.item(it)).collect()
    }

    pub(super) fn item(&self, node: Node) -> Result<Item> {
        let ty = || self.ty(node.required(Field::Type));
        let value = || self.optional(node, Field::Value, Self::expr);
        let members = || self.optional(node, Field::Body, Self::items);
        let mut name = node.field(Field::Name);
        let kind = match node.kind() {
            Kind::ModItem => ItemKind::Module(members()?),
            Kind::UseDeclaration => {
                let root =
                    Path { span: self.span(node), start: PathStart::Here, segments: Vec::new() };
                let mut imports = Vec::new();
                self.imports(node.required(Field::Argument), &root, &mut imports)?;
                ItemKind::Use(imports)
            }
            Kind::ExternCrateDeclaration => {
                name = node.field(Field::Alias).or(name);
                ItemKind::ExternCrate(self.name(node.required(Field::Name))?)
            }
            Kind::StructItem => ItemKind::Struct(self.fields(node)?),
            Kind::EnumItem => ItemKind::Enum(self.each(node.required(Field::Body), Self::variant)?),
            Kind::FunctionItem | Kind::FunctionSignatureItem => {
                ItemKind::Function(self.function(node)?)
            }
            Kind::ConstItem => ItemKind::Const(ty()?, value()?),
            Kind::StaticItem => ItemKind::Static(ty()?, mutability(node), value()?),
            Kind::TypeItem => ItemKind::Type(Vec::new(), Some(ty()?)),
            Kind::AssociatedType => ItemKind::Type(self.bounds_of(node)?, None),
            Kind::TraitItem | Kind::ImplItem if let Some(word) = node.token("unsafe") => {
                return self.unsupported("`unsafe`", word);
            }
            Kind::TraitItem => {
                ItemKind::Trait(self.bounds_of(node)?, members()?.unwrap_or_default())
            }
            Kind::ImplItem if let Some(bang) = node.token("!") => {
                return self.unsupported("a negative impl", bang);
            }
            Kind::ImplItem => {
                let Some(items) = members()? else { return self.expected("`{`", last(node)) };
                let trait_ = self.optional(node, Field::Trait, Self::path)?;
                ItemKind::Impl { trait_, self_ty: ty()?, items }
            }
            Kind::MacroDefinition => {
                let rules = self.text.after(node.required(Field::Name).range().start);
                ItemKind::MacroRules(
                    rules.and_then(|it| it.contents()).cloned().unwrap_or_default(),
                )
            }
            Kind::MacroInvocation => {
                self.macro_semicolon(node, self.parser.depth > 0)?;
                ItemKind::Macro(self.macro_call(node)?)
            }
            Kind::ExpressionStatement if first(node).kind() == Kind::MacroInvocation => {
                return self.item(first(node));
            }
            Kind::UnionItem => return self.unsupported("a union", node.required(Field::Name)),
            Kind::ForeignModItem => return self.unsupported("an `extern` block", first(node)),
            _ => return self.expected("an item", node),
        };
        let header = self.extent(node, node.field(Field::Type).unwrap_or(node)).0;
        Ok(Item {
            span: self.span(node),
            attributes: self.attributes(node),
            visibility: self.visibility(node.child(Kind::VisibilityModifier))?,
            name: name.map_or(Ok(Name::new("_", header)), |it| self.name(it))?,
            generics: self.generics(node)?,
            kind,
        })
    }

    fn visibility(&self, node: Option<Node>) -> Result<Visibility> {
        let Some(node) = node else { return Ok(Visibility::Private) };
        Ok(match node.children().next() {
            _ if !node.has("pub") => return self.expected("`pub(crate)`", node),
            Some(path) => Visibility::Within(self.path(path)?),
            None => Visibility::Public,
        })
    }

    /// Adds the leaves of a `use` tree that comes after `prefix`.
    fn imports(&self, node: Node, prefix: &Path, imports: &mut Vec<Import>) -> Result<()> {
        let extended = |rest: Option<Node>| -> Result<Path> {
            let mut path = Path { span: self.span(node), ..prefix.clone() };
            if prefix.segments.is_empty() && self.token(node).is("::") {
                path.start = PathStart::Global;
            }
            path.segments.extend(
                rest.map(|it| self.path(it)).transpose()?.into_iter().flat_map(|it| it.segments),
            );
            Ok(path)
        };
        let (mut path, alias) = match node.kind() {
            Kind::UseList => {
                return self.members(node).try_for_each(|it| self.imports(it, prefix, imports));
            }
            Kind::ScopedUseList => {
                return self.imports(
                    node.required(Field::List),
                    &extended(node.field(Field::Path))?,
                    imports,
                );
            }
            Kind::UseWildcard => {
                imports.push(Import {
                    path: extended(node.children().next())?,
                    kind: ImportKind::Glob,
                });
                return Ok(());
            }
            Kind::UseAsClause => {
                (extended(node.field(Field::Path))?, self.optional(node, Field::Alias, Self::name)?)
            }
            _ => (extended(Some(node))?, None),
        };
        let kind = if path.last().text == "self" && path.segments.len() > 1 {
            path.segments.pop();
            ImportKind::Container(alias.unwrap_or(path.last()))
        } else {
            ImportKind::Single(alias.unwrap_or(path.last()))
        };
        imports.push(Import { path, kind });
        Ok(())
    }

    /// The fields of a struct or variant.
    fn fields(&self, owner: Node) -> Result<Fields> {
        let Some(body) = owner.field(Field::Body) else {
            return Ok(Fields { shape: Shape::Unit, list: Vec::new() });
        };
        if body.kind() != Kind::OrderedFieldDeclarationList {
            let list = self.each(body, |this, node| {
                Ok(ast::Field {
                    name: this.name(node.required(Field::Name))?,
                    visibility: this.visibility(node.child(Kind::VisibilityModifier))?,
                    ty: this.ty(node.required(Field::Type))?,
                })
            })?;
            return Ok(Fields { shape: Shape::Named, list });
        }
        let (mut list, mut modifier) = (Vec::new(), None);
        for node in body.children() {
            if node.kind() == Kind::VisibilityModifier {
                modifier = Some(node);
                continue;
            }
            let modifier = modifier.take();
            if self.is_enabled(modifier.unwrap_or(node)) {
                let name = Name::new(&list.len().to_string(), self.span(node));
                list.push(ast::Field {
                    name,
                    visibility: self.visibility(modifier)?,
                    ty: self.ty(node)?,
                });
            }
        }
        Ok(Fields { shape: Shape::Tuple, list })
    }

    fn variant(&self, node: Node) -> Result<Variant> {
        if let Some(modifier) = node.child(Kind::VisibilityModifier) {
            return self.expected("the name of a variant", modifier);
        }
        Ok(Variant {
            span: self.span(node),
            attributes: self.attributes(node),
            name: self.name(node.required(Field::Name))?,
            fields: self.fields(node)?,
            discriminant: self.optional(node, Field::Value, Self::expr)?,
        })
    }

    /// Whether a function is `const`, which is the one qualifier that is handled.
    pub(super) fn is_const(&self, function: Node) -> Result<bool> {
        let Some(modifiers) = function.child(Kind::FunctionModifiers) else { return Ok(false) };
        match modifiers.parts().find(|it| it.bytes() != b"const") {
            Some(word) if word.kind() == Kind::ExternModifier => self.unsupported("`extern`", word),
            Some(word) => self.unsupported(&format!("`{}`", word.text()), word),
            None => Ok(true),
        }
    }

    fn function(&self, node: Node) -> Result<Function> {
        let list = node.required(Field::Parameters);
        let params = self.each(list, Self::parameter)?;
        let is_self = |(pat, _): &&(Pat, Type)| matches!(pat.kind, PatKind::Bind { name, .. } if name.text == "self");
        if let Some((pat, _)) = params.iter().skip(1).find(is_self) {
            return Err(error(pat.span, "`self` must be the first parameter").into());
        }
        let keyword = node.token("fn").unwrap_or(node);
        Ok(Function {
            header: self.extent(keyword, node.field(Field::ReturnType).unwrap_or(list)).0,
            has_self: params.first().is_some_and(|it| is_self(&it)),
            is_const: self.is_const(node)?,
            params,
            output: self.output(node)?,
            body: self.optional(node, Field::Body, Self::expr)?,
        })
    }

    fn parameter(&self, node: Node) -> Result<(Pat, Type)> {
        let span = self.span(node);
        match node.kind() {
            Kind::Parameter => Ok((self.declared(node)?, self.ty(node.required(Field::Type))?)),
            Kind::SelfParameter => {
                let name = self.name(last(node))?;
                let ty = Type::from(Path::from(Name::new("Self", name.span)));
                if !node.has("&") {
                    return Ok((Pat::bind(name, mutability(node) == Mutability::Mut), ty));
                }
                let lifetime = node.child(Kind::Lifetime).map(|it| self.name(it)).transpose()?;
                let kind = TypeKind::Reference(lifetime, mutability(node), ty.into());
                Ok((Pat::bind(name, false), Type { span, kind }))
            }
            _ => Err(error(span, "a parameter needs both a name and a type")
                .note("write it as `name: Type`")
                .into()),
        }
    }
}
