//! Generates modules type first, so that each is well typed and each definition's type is known.

use frontdoor_surface::{Module, text};

/// A source of small numbers that depends only on its seed.
pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

#[derive(Clone, PartialEq)]
enum Ty {
    Int,
    Bool,
    Pair(Box<Ty>, Box<Ty>),
    List(Box<Ty>),
    Cell(Box<Ty>),
    Function(Box<Ty>, Box<Ty>),
}

impl std::fmt::Display for Ty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Int => write!(f, "int"),
            Self::Bool => write!(f, "bool"),
            Self::Pair(first, second) => write!(f, "(tuple {first} {second})"),
            Self::List(item) => write!(f, "(list {item})"),
            Self::Cell(item) => write!(f, "(cell {item})"),
            Self::Function(parameter, result) => write!(f, "(-> {parameter} {result})"),
        }
    }
}

const PRELUDE: &str = "
    (data (list 'a) Nil (Cons 'a (list 'a)))
    (data (cell 'a) (Cell (:named count int) (:named it :mutable 'a)))
    (exception Oops int)
    (define (id x) x)
    (define (first (tuple x _)) x)
    (define (fold f total items) (match items (Nil total) ((Cons x rest) (fold f (f total x) rest))))";

pub(super) struct Generator {
    dice: Dice,
    /// The variables in scope, innermost last. Names are few, so that they shadow each other.
    scope: Vec<(String, Ty)>,
    /// The odds against an expression having a random type, if any is to.
    pub(super) mistakes: Option<usize>,
}

impl Generator {
    pub(super) fn new(seed: u64) -> Self {
        Self { dice: Dice(seed), scope: Vec::new(), mistakes: None }
    }

    pub(super) fn module(&mut self, definitions: usize) -> Module {
        text::parse(self.source(definitions).as_bytes(), 0, "generated").unwrap()
    }

    /// Definitions, each followed by a use of it at the type that it was generated for.
    pub(super) fn source(&mut self, definitions: usize) -> String {
        let profile =
            ["", ":patterns-first", ":results-first", ":no-value-restriction"][self.dice.below(4)];
        let mut source = format!("(module generated {profile}) {PRELUDE}\n");
        for index in 0..definitions {
            let (name, ty) = (format!("d{index}"), self.ty(3));
            let signature = if self.dice.below(4) == 0 { format!(": {ty}") } else { String::new() };
            source += &format!(
                "(define {name} {signature} {})\n(run (the {ty} {name}))\n",
                self.expr(&ty, 4)
            );
            self.scope.push((name, ty));
            if self.scope.len() > 50 {
                self.scope.swap_remove(self.dice.below(50));
            }
        }
        source
    }

    fn ty(&mut self, depth: usize) -> Ty {
        let choice = self.dice.below(if depth == 0 { 2 } else { 7 });
        let mut part = || Box::new(self.ty(depth - 1));
        match choice {
            0 | 2 => Ty::Int,
            1 => Ty::Bool,
            3 => Ty::Pair(part(), part()),
            4 => Ty::List(part()),
            5 => Ty::Cell(part()),
            _ => Ty::Function(part(), part()),
        }
    }

    fn name(&mut self) -> String {
        ["a", "b", "c", "d"][self.dice.below(4)].into()
    }

    fn within(&mut self, bound: &[(&String, &Ty)], ty: &Ty, depth: usize) -> String {
        self.scope.extend(bound.iter().map(|&(name, ty)| (name.clone(), ty.clone())));
        let expr = self.expr(ty, depth);
        self.scope.truncate(self.scope.len() - bound.len());
        expr
    }

    fn expr(&mut self, ty: &Ty, depth: usize) -> String {
        if self.mistakes.is_some_and(|odds| self.dice.below(odds) == 0) {
            let other = self.ty(1);
            return match self.dice.below(4) {
                0 => self.name(),
                1 => "(fn (x) (x x))".into(),
                _ => self.value(&other, 0),
            };
        }
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        let (other, name) = (self.ty(1), self.name());
        let bound = [(&name, &other)];
        match self.dice.below(16) {
            0 => format!(
                "(if {} {} {})",
                self.expr(&Ty::Bool, depth),
                self.expr(ty, depth),
                self.expr(ty, depth)
            ),
            1 | 2 => format!(
                "(do (let {name} {}) {})",
                self.expr(&other, depth),
                self.within(&bound, ty, depth)
            ),
            3 => format!(
                "({} {})",
                self.expr(&Ty::Function(other.clone().into(), ty.clone().into()), depth),
                self.expr(&other, depth)
            ),
            4 => {
                let list = self.expr(&Ty::List(other.clone().into()), depth);
                let (some, none) = (self.within(&bound, ty, depth), self.expr(ty, depth));
                format!(
                    "(match {list} ((or (Cons {name} Nil) (Cons _ (Cons {name} _))) {some}) (Nil {none}))"
                )
            }
            5 => format!(
                "(do (let pick (fn (x _) x)) (pick (pick {} 1) (pick true {})))",
                self.expr(ty, depth),
                self.expr(&other, depth)
            ),
            6 => format!(
                "(first (id (tuple {} {})))",
                self.expr(ty, depth),
                self.expr(&other, depth)
            ),
            7 => format!("(get {} it)", self.expr(&Ty::Cell(ty.clone().into()), depth)),
            8 => format!("(try {} ((Oops _) {}))", self.expr(ty, depth), self.expr(ty, depth)),
            9 => format!(
                "(do (var {name} {}) (set {name} {name}) {})",
                self.expr(&other, depth),
                self.within(&bound, ty, depth)
            ),
            10 => format!(
                "(do (rec (define (go x) (back x)) (define (back x) (if true x (go x)))) (go 1) (go {}))",
                self.expr(ty, depth)
            ),
            11 => format!(
                "(fold (fn (x _) x) {} {})",
                self.expr(ty, depth),
                self.expr(&Ty::List(other.into()), depth)
            ),
            12 => format!(
                "(labelled out (exit out (%force (delay (the {ty} {})))))",
                self.expr(ty, depth)
            ),
            _ => self.value(ty, depth),
        }
    }

    fn leaf(&mut self, ty: &Ty) -> String {
        let is_visible = |index: usize, name: &String| {
            self.scope[index + 1..].iter().all(|(inner, _)| inner != name)
        };
        let fitting = self
            .scope
            .iter()
            .enumerate()
            .filter(|&(index, (name, other))| other == ty && is_visible(index, name));
        let fitting: Vec<String> = fitting.map(|(_, (name, _))| name.clone()).collect();
        fitting
            .get(self.dice.below(fitting.len() + 1))
            .cloned()
            .unwrap_or_else(|| self.value(ty, 0))
    }

    fn value(&mut self, ty: &Ty, depth: usize) -> String {
        match ty {
            Ty::Int if depth > 0 => {
                format!("(%int.add {} {})", self.expr(ty, depth), self.expr(ty, depth))
            }
            Ty::Int => self.dice.below(100).to_string(),
            Ty::Bool => "true".into(),
            Ty::Pair(first, second) => {
                format!("(tuple {} {})", self.expr(first, depth), self.expr(second, depth))
            }
            Ty::List(_) if depth == 0 => "Nil".into(),
            Ty::List(item) => format!("(Cons {} {})", self.expr(item, depth), self.expr(ty, depth)),
            Ty::Cell(item) => format!("(record Cell (it {}) (count 0))", self.expr(item, depth)),
            Ty::Function(parameter, result) => {
                let name = self.name();
                format!("(fn ({name}) {})", self.within(&[(&name, parameter)], result, depth))
            }
        }
    }
}
