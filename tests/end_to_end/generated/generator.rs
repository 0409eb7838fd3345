//! Builds an expression of a given type by filling the holes of templates.
//!
//! A type is written in prefix form, as in `fun a list b`. A one-letter word is a variable; `e`
//! stands only for types without functions. In a template, `#` is a digit, `$x` a fresh name, and a hole is
//! `` `TYPE` `` or `` `TYPE, x: TYPE, ...` `` with the names that are in scope there. A hole that
//! starts with `*` may run many times, so it calls no top-level function, which bounds the run time.

use std::collections::BTreeMap;

/// A type and a template for an expression of that type.
pub(super) type Rule = (&'static str, &'static str);

/// A language to write programs in.
pub(super) struct Dialect {
    pub(super) extension: &'static str,
    /// Defines `show_T` for each type constructor `T`, and whatever the templates call.
    pub(super) header: &'static [&'static str],
    /// What makes a top-level item of an expression.
    pub(super) statement: &'static str,
    /// Rules that end the recursion: their holes have smaller types.
    pub(super) leaves: &'static [Rule],
    pub(super) rules: &'static [&'static [Rule]],
}

#[derive(Clone, PartialEq)]
struct Type(&'static str, Vec<Type>);

type Bindings = BTreeMap<&'static str, Type>;

const DATA: [&str; 8] = ["int", "int", "bool", "string", "float", "list", "pair", "tree"];

fn arity(constructor: &str) -> usize {
    match constructor {
        "pair" | "fun" => 2,
        "list" | "tree" => 1,
        _ => 0,
    }
}

impl Type {
    fn parse(text: &'static str) -> Self {
        fn next(words: &mut impl Iterator<Item = &'static str>) -> Type {
            let head = words.next().expect("a whole type");
            Type(head, (0..arity(head)).map(|_| next(words)).collect())
        }
        next(&mut text.split_whitespace())
    }

    /// Binds this pattern's variables so that it equals `ty`, if it can.
    fn matches(&self, ty: &Self, bindings: &mut Bindings) -> bool {
        if self.0.len() == 1 {
            return bindings.entry(self.0).or_insert_with(|| ty.clone()) == ty;
        }
        self.0 == ty.0 && self.1.iter().zip(&ty.1).all(|(part, its)| part.matches(its, bindings))
    }

    /// The arguments to give a value of this type, to get one of the type `result`.
    fn arguments_for(&self, result: &Self) -> Option<Vec<Self>> {
        match (self.0, &self.1[..]) {
            _ if self == result => Some(Vec::new()),
            ("fun", [from, to]) => Some([vec![from.clone()], to.arguments_for(result)?].concat()),
            _ => None,
        }
    }

    fn printer(&self) -> String {
        format!("(show_{}{})", self.0, self.1.iter().map(Self::printer).collect::<String>())
    }
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    is_costly: bool,
}

struct Generator<'a> {
    dialect: &'a Dialect,
    state: u64,
    names: usize,
}

pub(super) fn program(dialect: &Dialect, seed: u64) -> String {
    let mut generator = Generator { dialect, state: seed, names: 0 };
    let (mut text, mut scope) = (dialect.header.concat(), Vec::new());
    for index in 0..6 {
        let (name, shown) = (format!("top{index}"), generator.ty(2, false));
        let (mut inner, mut ty, mut parameters) = (scope.clone(), shown.clone(), String::new());
        for parameter in 0..=generator.below(3) {
            let (name, its) = (format!("p{parameter}"), generator.ty(1, true));
            parameters = format!(" {name}{parameters}");
            ty = Type("fun", vec![its.clone(), ty]);
            inner.push(Variable { name, ty: its, is_costly: false });
        }
        text += &format!("let {name}{parameters} =\n  {}\n", generator.expr(&shown, 4, &inner));
        scope.push(Variable { name: name.clone(), ty: ty.clone(), is_costly: true });
        for _ in 0..2 {
            let call = generator.call(&name, &ty.arguments_for(&shown).unwrap(), 2, &scope);
            text += &format!("{} print ({} {call})\n", dialect.statement, shown.printer());
        }
    }
    text + dialect.statement + " print \"end\"\n"
}

impl Generator<'_> {
    /// SplitMix64, written out so that a seed means the same program for ever.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mix = |bits: u64, shift: u32| bits ^ (bits >> shift);
        let bits = mix(self.state, 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = mix(bits, 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mix(bits, 31) % bound as u64) as usize
    }

    fn pick<T>(&mut self, mut choices: Vec<T>) -> Option<T> {
        (!choices.is_empty()).then(|| choices.swap_remove(self.below(choices.len())))
    }

    fn ty(&mut self, depth: usize, functions: bool) -> Type {
        let heads = DATA.into_iter().chain(functions.then_some("fun"));
        let head = self.pick(heads.filter(|head| depth > 0 || arity(head) == 0).collect()).unwrap();
        Type(head, (0..arity(head)).map(|_| self.ty(depth - 1, functions)).collect())
    }

    fn instantiate(&mut self, pattern: &Type, bindings: &mut Bindings) -> Type {
        if pattern.0.len() > 1 {
            return Type(
                pattern.0,
                pattern.1.iter().map(|it| self.instantiate(it, bindings)).collect(),
            );
        }
        let functions = pattern.0 != "e";
        bindings.entry(pattern.0).or_insert_with(|| self.ty(1, functions)).clone()
    }

    fn expr(&mut self, ty: &Type, depth: usize, scope: &[Variable]) -> String {
        let usable = scope.iter().filter_map(|it| Some((&it.name, it.ty.arguments_for(ty)?)));
        let usable = usable.filter(|(_, arguments)| depth > 0 || arguments.is_empty());
        if self.below(depth + 2) < 1 + usize::from(depth == 1)
            && let Some((name, arguments)) = self.pick(usable.collect())
        {
            return self.call(name, &arguments, depth.saturating_sub(1), scope);
        }
        let inner = if depth == 0 { &[] } else { self.dialect.rules };
        let leaves = if depth > 1 && arity(ty.0) == 0 { &[] } else { self.dialect.leaves };
        let fitting =
            inner.iter().copied().flatten().chain(leaves).filter_map(|&(result, template)| {
                let mut bindings = Bindings::new();
                Type::parse(result).matches(ty, &mut bindings).then_some((template, bindings))
            });
        let (template, bindings) = self.pick(fitting.collect()).expect("every type has a leaf");
        self.fill(template, bindings, depth.saturating_sub(1), scope)
    }

    fn call(&mut self, name: &str, arguments: &[Type], depth: usize, scope: &[Variable]) -> String {
        let arguments = arguments.iter().map(|ty| format!(" {}", self.expr(ty, depth, scope)));
        format!("({name}{})", arguments.collect::<String>())
    }

    fn fill(
        &mut self,
        template: &'static str,
        mut bindings: Bindings,
        depth: usize,
        scope: &[Variable],
    ) -> String {
        self.names += 1;
        let (prefix, mut text) = (format!("v{}", self.names), String::new());
        for (index, part) in template.split('`').enumerate() {
            if index % 2 == 0 {
                text += &part.replace('$', &prefix).replace('#', &self.below(10).to_string());
                continue;
            }
            let mut inner = scope.to_vec();
            inner.retain(|variable| !(variable.is_costly && part.starts_with('*')));
            let mut fields = part.trim_start_matches('*').split(',');
            let ty = self.instantiate(&Type::parse(fields.next().unwrap()), &mut bindings);
            for (name, its) in fields.map(|field| field.split_once(':').unwrap()) {
                let ty = self.instantiate(&Type::parse(its), &mut bindings);
                inner.push(Variable {
                    name: format!("{prefix}{}", name.trim()),
                    ty,
                    is_costly: false,
                });
            }
            text += &self.expr(&ty, depth, &inner);
        }
        format!("({text})")
    }
}
