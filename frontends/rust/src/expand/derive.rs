//! The standard derives.
//!
//! An impl's methods are written as text. What concerns a field is given that field's span, so that
//! one whose type lacks the trait is the one blamed.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic, suggest};

use crate::error::rustc;
use crate::hir::Shape;
use crate::syntax::ast::*;
use crate::syntax::attribute::Attributes;
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::{Parser, Result, lex};

/// Each trait and its module.
const TRAITS: [(&str, &str); 9] = [
    ("Clone", "clone"),
    ("Copy", "marker"),
    ("Debug", "fmt"),
    ("Default", "default"),
    ("Eq", "cmp"),
    ("Hash", "hash"),
    ("Ord", "cmp"),
    ("PartialEq", "cmp"),
    ("PartialOrd", "cmp"),
];

const OPTION: &str = "::std::option::Option";
const SOME: &str = "::std::option::Option::Some";
const DISCRIMINANT: &str = "::std::intrinsics::discriminant_value";

/// The impls that an item's `#[derive]`s ask for.
pub(crate) fn impls(item: &Item) -> Result<Vec<Item>> {
    let lists = item.attributes.list.iter().filter(|it| it.name == "derive");
    let names =
        Vec::from_iter(lists.flat_map(|it| it.list()).filter_map(<[_]>::last).map(last_token));
    let is_copy = item.generics.params.iter().all(|it| !matches!(it.kind, ParamKind::Type(_)))
        && names.iter().any(|it| it.is("Copy"));
    let derive = |name: &&Token| {
        let span = name.span;
        let Some(&(trait_, module)) = TRAITS.iter().find(|it| name.is(it.0)) else {
            let error = Diagnostic::error(
                Code::UNBOUND,
                span,
                format!("`{}` cannot be derived", name.text()),
            );
            return Err(error.suggestion(suggest(name.text(), TRAITS.map(|it| it.0))).into());
        };
        let cases = match &item.kind {
            ItemKind::Struct(fields) => {
                vec![Case { name: item.name, path: "Self".into(), fields, is_default: true }]
            }
            ItemKind::Enum(variants) => variants.iter().map(Case::variant).collect(),
            _ => {
                return Err(rustc(
                    "E0774",
                    Code::REJECTED,
                    span,
                    "only a struct or an enum can derive a trait",
                )
                .into());
            }
        };
        let mut deriver =
            Deriver { cases: &cases, span, is_copy, text: String::new(), spans: Vec::new() };
        match trait_ {
            "Clone" => deriver.clone_method(),
            "Debug" => deriver.debug(),
            "Default" => deriver.default()?,
            "Eq" => deriver.total_equality(),
            "Hash" => deriver.hash(),
            "Ord" => deriver.order(trait_, "cmp", "", ""),
            "PartialEq" => deriver.equality(),
            "PartialOrd" => deriver.order(trait_, "partial_cmp", OPTION, SOME),
            _ => {}
        }
        let segments = ["std", module, trait_].map(|it| Name::new(it, span).into()).into();
        Ok(assemble(item, Path { span, start: PathStart::Global, segments }, deriver.items()?))
    };
    names.iter().map(derive).collect()
}

fn last_token(token: &Token) -> &Token {
    token.fragment().and_then(|(_, inside)| inside.last()).map_or(token, last_token)
}

/// The impl of a trait for an item, which asks the same trait of its type parameters.
fn assemble(item: &Item, trait_: Path, items: Vec<Item>) -> Item {
    let (span, mut generics, mut args) = (trait_.span, item.generics.clone(), Vec::new());
    let mut bounded = Vec::new();
    for GenericParam { name, kind } in &mut generics.params {
        let ty = Type::from(Path::from(*name));
        match kind {
            ParamKind::Lifetime => {
                args.push(Arg::Lifetime(*name));
                continue;
            }
            ParamKind::Type(default) => {
                *default = None;
                bounded.push(ty.clone());
            }
            ParamKind::Const(_, default) => *default = None,
        }
        args.push(Arg::Type(ty));
    }
    match &item.kind {
        ItemKind::Struct(fields) => {
            fields.list.iter().for_each(|it| projections(&it.ty, &generics, &mut bounded))
        }
        // The default of an enum has no fields.
        ItemKind::Enum(_) if trait_.last().text == "Default" => bounded.clear(),
        ItemKind::Enum(variants) => {
            variants
                .iter()
                .flat_map(|it| &it.fields.list)
                .for_each(|it| projections(&it.ty, &generics, &mut bounded));
        }
        _ => {}
    }
    generics.predicates.extend(bounded.into_iter().map(|ty| {
        let bounds = vec![Bound::Trait { binder: Vec::new(), path: trait_.clone() }];
        Predicate::Type { binder: Vec::new(), ty, bounds }
    }));
    let segments = vec![Segment { name: item.name, args: Args::Angled(args) }];
    let self_ty = Path { span: item.name.span, start: PathStart::Here, segments }.into();
    Item {
        span,
        attributes: Attributes::marked("automatically_derived", span),
        visibility: Visibility::Private,
        name: Name::new("_", span),
        generics,
        kind: ItemKind::Impl { trait_: Some(trait_), self_ty, items },
    }
}

/// Finds the types such as `T::Item`, which need the trait just as `T` does.
fn projections(ty: &Type, generics: &Generics, found: &mut Vec<Type>) {
    match &ty.kind {
        TypeKind::Path(Path { segments, start: PathStart::Here, .. })
            if segments.len() > 1
                && generics.params.iter().any(|it| it.name.text == segments[0].name.text) =>
        {
            found.push(ty.clone());
        }
        TypeKind::Path(path) => {
            for segment in &path.segments {
                let Args::Angled(args) = &segment.args else { continue };
                for arg in args {
                    if let Arg::Type(inner) = arg {
                        projections(inner, generics, found);
                    }
                }
            }
        }
        TypeKind::Tuple(parts) => parts.iter().for_each(|it| projections(it, generics, found)),
        TypeKind::Array(inner, _) | TypeKind::Slice(inner) | TypeKind::Reference(_, _, inner) => {
            projections(inner, generics, found);
        }
        _ => {}
    }
}

/// A struct, or one variant.
struct Case<'a> {
    name: Name,
    path: String,
    fields: &'a Fields,
    is_default: bool,
}

impl<'a> Case<'a> {
    fn variant(variant: &'a Variant) -> Self {
        let (name, is_default) = (variant.name, variant.attributes.get("default").is_some());
        Self { name, path: format!("Self::r#{}", name.text), fields: &variant.fields, is_default }
    }

    /// How a field is named between braces.
    fn label(&self, field: &Field) -> String {
        let prefix = if self.fields.shape == Shape::Named { "r#" } else { "" };
        format!("{prefix}{}", field.name.text)
    }

    /// A pattern that binds its fields to `__a0`, `__a1` and so on, for the side `a`.
    fn pattern(&self, side: char) -> String {
        let parts =
            self.fields.list.iter().enumerate().map(|(index, field)| match self.fields.shape {
                Shape::Named => format!("{}: __{side}{index},", self.label(field)),
                _ => format!("__{side}{index},"),
            });
        match (self.fields.shape, String::from_iter(parts)) {
            (Shape::Tuple, parts) => format!("{}({parts})", self.path),
            (_, parts) => format!("{} {{ {parts} }}", self.path),
        }
    }
}

struct Deriver<'a> {
    cases: &'a [Case<'a>],
    span: Span,
    /// Whether `Copy` is derived too, with no bounds.
    is_copy: bool,
    text: String,
    /// The span of the text from each offset on.
    spans: Vec<(u32, Span)>,
}

impl Deriver<'_> {
    fn write(&mut self, text: impl AsRef<str>) {
        self.write_at(self.span, text.as_ref());
    }

    fn write_at(&mut self, span: Span, text: &str) {
        self.spans.push((self.text.len() as u32, span));
        self.text.extend([text, " "]);
    }

    /// Writes something for each field, given its number.
    fn fields(&mut self, case: &Case, text: impl Fn(usize, &Field) -> String) {
        for (index, field) in case.fields.list.iter().enumerate() {
            self.write_at(field.name.span.to(field.ty.span), &text(index, field));
        }
    }

    fn items(&self) -> Result<Vec<Item>> {
        let parser = Parser { span: self.span, site: self.span, depth: 0 };
        parser.items(&self.placed(&lex::generated(&self.text)?))
    }

    fn placed(&self, tokens: &[Token]) -> Vec<Token> {
        let place = |token: &Token| {
            let (_, span) =
                self.spans[self.spans.partition_point(|it| it.0 <= token.span.start) - 1];
            let kind = match &token.kind {
                TokenKind::Group(delimiter, inside) => {
                    TokenKind::Group(*delimiter, self.placed(inside).into())
                }
                other => other.clone(),
            };
            Token::new(kind, span)
        };
        tokens.iter().map(place).collect()
    }

    /// Writes a match on `self`.
    fn each_case(&mut self, arm: impl Fn(&mut Self, &Case)) {
        self.write(if self.cases.is_empty() { "match *self {" } else { "match self {" });
        for case in self.cases {
            self.write(format!("{} => {{", case.pattern('a')));
            arm(self, case);
            self.write("}");
        }
        self.write("}");
    }

    /// Writes a match on `self` and `other`, with an arm for each case that has fields. For the
    /// rest, the discriminants decide.
    fn each_pair(
        &mut self,
        arm: impl Fn(&mut Self, &Case),
        compare: impl Fn(&str, &str) -> String,
    ) {
        if let [only] = self.cases {
            self.write(format!(
                "let {} = self; let {} = other;",
                only.pattern('a'),
                only.pattern('b')
            ));
            return arm(self, only);
        }
        self.write("match self {");
        for case in self.cases.iter().filter(|it| !it.fields.list.is_empty()) {
            self.write(format!(
                "{} => if let {} = other {{ return {{",
                case.pattern('a'),
                case.pattern('b')
            ));
            arm(self, case);
            self.write("} },");
        }
        let has_others =
            self.cases.is_empty() || self.cases.iter().any(|it| it.fields.list.is_empty());
        self.write(if has_others { "_ => {} }" } else { "}" });
        self.write(compare(&format!("{DISCRIMINANT}(self)"), &format!("{DISCRIMINANT}(other)")));
    }

    fn construct(&mut self, case: &Case, value: impl Fn(usize) -> String) {
        self.write(format!("{} {{", case.path));
        self.fields(case, |index, field| format!("{}: {},", case.label(field), value(index)));
        self.write("}");
    }

    fn clone_method(&mut self) {
        self.write("fn clone(&self) -> Self {");
        if self.is_copy {
            self.write("*self");
        } else {
            self.each_case(|it, case| {
                it.construct(case, |index| format!("::std::clone::Clone::clone(__a{index})"))
            });
        }
        self.write("}");
    }

    fn default(&mut self) -> Result<()> {
        let mut marked = self.cases.iter().filter(|it| it.is_default);
        let is_usable = |case: &&Case| case.path == "Self" || case.fields.shape == Shape::Unit;
        let (Some(case), None) = (marked.next().filter(is_usable), marked.next()) else {
            let error = rustc("E0665", Code::REJECTED, self.span, "this enum has no default");
            return Err(error
                .note("put `#[default]` before one variant that has no fields")
                .into());
        };
        self.write("fn default() -> Self {");
        self.construct(case, |_| "::std::default::Default::default()".into());
        self.write("}");
        Ok(())
    }

    fn debug(&mut self) {
        self.write("fn fmt(&self, __f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {");
        self.each_case(|it, case| {
            let name = case.name.text;
            if case.fields.list.is_empty() {
                return it.write(format!("__f.write_str(\"{name}\")"));
            }
            let is_tuple = case.fields.shape == Shape::Tuple;
            it.write(format!(
                "let mut __b = __f.debug_{}(\"{name}\");",
                if is_tuple { "tuple" } else { "struct" }
            ));
            it.fields(case, |index, field| {
                // Only the last field may be unsized, and a reference to it never is.
                let borrow = if index + 1 == case.fields.list.len() { "&" } else { "" };
                let label =
                    if is_tuple { String::new() } else { format!("\"{}\",", field.name.text) };
                format!("__b.field({label} {borrow}__a{index});")
            });
            it.write("__b.finish()");
        });
        self.write("}");
    }

    fn hash(&mut self) {
        self.write("fn hash<__H: ::std::hash::Hasher>(&self, __state: &mut __H) {");
        if self.cases.len() > 1 {
            self.write(format!("::std::hash::Hash::hash(&{DISCRIMINANT}(self), __state);"));
        }
        if self.cases.iter().any(|it| !it.fields.list.is_empty()) {
            self.each_case(|it, case| {
                it.fields(case, |index, _| format!("::std::hash::Hash::hash(__a{index}, __state);"))
            });
        }
        self.write("}");
    }

    fn equality(&mut self) {
        self.write("fn eq(&self, other: &Self) -> bool {");
        let arm = |it: &mut Self, case: &Case| {
            it.fields(case, |index, _| {
                format!("{} *__a{index} == *__b{index}", if index > 0 { "&&" } else { "" })
            });
            it.write(if case.fields.list.is_empty() { "true" } else { "" });
        };
        self.each_pair(arm, |a, b| format!("{a} == {b}"));
        self.write("}");
    }

    /// `Eq` has no behaviour, but each field must have it too.
    fn total_equality(&mut self) {
        if self.cases.iter().any(|it| !it.fields.list.is_empty()) {
            self.write("fn assert_fields_are_eq(&self) {");
            self.each_case(|it, case| {
                it.fields(case, |index, _| {
                    format!("::std::cmp::Eq::assert_fields_are_eq(__a{index});")
                })
            });
            self.write("}");
        }
    }

    /// The result is an ordering within the type `wrapper` and its constructor `wrap`, if any.
    fn order(&mut self, trait_: &str, method: &str, wrapper: &str, wrap: &str) {
        let result = match wrapper {
            "" => "::std::cmp::Ordering".to_owned(),
            _ => format!("{wrapper}<::std::cmp::Ordering>"),
        };
        let (equal, compare) = (
            format!("{wrap}(::std::cmp::Ordering::Equal)"),
            format!("::std::cmp::{trait_}::{method}"),
        );
        self.write(format!("fn {method}(&self, other: &Self) -> {result} {{"));
        let arm = |it: &mut Self, case: &Case| {
            it.fields(case, |index, _| match format!("{compare}(__a{index}, __b{index})") {
                last if index + 1 == case.fields.list.len() => last,
                order => format!("match {order} {{ {equal} => {{}} __order => return __order }}"),
            });
            it.write(if case.fields.list.is_empty() { &equal } else { "" });
        };
        self.each_pair(arm, |a, b| format!("{compare}(&{a}, &{b})"));
        self.write("}");
    }
}
