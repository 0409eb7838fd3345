//! Builds one small function by filling the holes of templates.
//!
//! It keeps track of types and scopes, and not of ownership: whether a program is right is for the
//! compilers to say. Variables that were named lately are preferred, so that statements interact.

use std::collections::BTreeMap;

use super::rules::{PARAMETERS, PLACES, RESULTS, Rule, STATEMENTS, TYPES, VALUES};

/// How deeply templates may nest before only the simplest are used.
const DEEPEST: usize = 4;

#[derive(Clone)]
struct Variable {
    name: String,
    ty: &'static str,
    /// When it was last named.
    named: u32,
}

struct Generator {
    state: u64,
    /// Counts names made and used.
    clock: u32,
    variables: Vec<Variable>,
    depth: usize,
    is_in_loop: bool,
    /// What a `return` gives, where one is allowed.
    result: Option<&'static str>,
}

pub(super) fn program(seed: u64) -> String {
    let variables = Vec::new();
    let mut it =
        Generator { state: seed, clock: 0, variables, depth: 0, is_in_loop: false, result: None };
    let mut parameters = Vec::new();
    for _ in 0..1 + it.below(3) {
        let &(_, ty, written) = it.pick(PARAMETERS, |rule| rule.0).unwrap();
        let (mutability, name) = (it.mutability(), it.declare(ty));
        parameters.push(format!("{mutability}{name}: {written}"));
    }
    let &(_, result, written) = it.pick(RESULTS, |rule| rule.0).unwrap();
    it.result = Some(result).filter(|&ty| ty != "closure");
    let bound = if it.chance(30) { ": 'a" } else { "" };
    let mut body = String::new();
    for _ in 0..1 + it.below(3) {
        body += &it.declaration();
    }
    let count = 1 + it.below(3);
    body += &it.statements(count);
    let (parameters, tail) = (parameters.join(", "), it.value(result));
    format!("pub fn case<'a, 'b{bound}>({parameters}) -> {written} {{\n{body}{tail}\n}}\n")
}

fn is_unnameable(ty: &str) -> bool {
    matches!(ty, "closure" | "iterator")
}

impl Generator {
    /// SplitMix64.
    fn below(&mut self, limit: u32) -> u32 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % u64::from(limit)) as u32
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    fn pick<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> u32) -> Option<&'a T> {
        let total = items.iter().map(&weight).sum();
        let mut left = (total > 0).then(|| self.below(total))?;
        items.iter().find(|item| left.checked_sub(weight(item)).map(|rest| left = rest).is_none())
    }

    fn fresh_name(&mut self) -> String {
        self.clock += 1;
        format!("v{}", self.clock)
    }

    fn declare(&mut self, ty: &'static str) -> String {
        let name = self.fresh_name();
        self.variables.push(Variable { name: name.clone(), ty, named: self.clock });
        name
    }

    fn mutability(&mut self) -> &'static str {
        if self.chance(93) { "mut " } else { "" }
    }

    fn variable(&mut self, fits: impl Fn(&str) -> bool) -> Option<Variable> {
        let (now, candidates) =
            (self.clock, Vec::from_iter(self.variables.iter().cloned().enumerate()));
        let weight =
            |(_, it): &(_, Variable)| u32::from(fits(it.ty)) * (2 + 12 / (1 + now - it.named));
        let (position, variable) = self.pick(&candidates, weight)?.clone();
        self.clock += 1;
        self.variables[position].named = self.clock;
        Some(variable)
    }

    /// Fills one of a type's templates, if one can be filled.
    fn any_of(&mut self, rules: &[Rule], ty: &str) -> Option<String> {
        (0..6).find_map(|_| {
            let rule = self.pick(rules, |rule| if rule.1 == ty { rule.0 } else { 0 })?;
            self.fill(rule.2, "")
        })
    }

    fn place(&mut self, ty: &str) -> Option<String> {
        let variable = |this: &mut Self| this.variable(|it| it == ty).map(|it| it.name);
        let early = if self.chance(65) { variable(self) } else { None };
        early.or_else(|| self.any_of(PLACES, ty)).or_else(|| variable(self))
    }

    fn value(&mut self, ty: &str) -> String {
        let is_copied = matches!(ty, "i32" | "&i32" | "&str" | "&Pair");
        let held = if self.chance(if is_copied { 35 } else { 20 }) { self.place(ty) } else { None };
        let value =
            held.or_else(|| if self.depth < DEEPEST { self.any_of(VALUES, ty) } else { None });
        value.unwrap_or_else(|| {
            let simplest = VALUES.iter().find(|rule| rule.1 == ty).unwrap();
            self.fill(simplest.2, "").unwrap()
        })
    }

    fn declaration(&mut self) -> String {
        let (ty, mutability) = (self.pick(TYPES, |it| it.0).unwrap().1, self.mutability());
        if !is_unnameable(ty) && self.chance(6) {
            let (value, other) = (self.value(ty), self.value(ty));
            let name = self.declare(ty);
            let assignment = match self.below(4) {
                0 => String::new(),
                1 => format!("if coin() {{\n{name} = {value};\n}}\n"),
                2 => format!("while coin() {{\n{name} = {value};\n}}\n"),
                _ => {
                    format!("if coin() {{\n{name} = {value};\n}} else {{\n{name} = {other};\n}}\n")
                }
            };
            return format!("let {mutability}{name}: {ty};\n{assignment}");
        }
        // Without a type, an integer literal would have no methods yet.
        let is_annotated =
            ty.contains("i32") && !is_unnameable(ty) || !is_unnameable(ty) && self.chance(30);
        let (annotation, value) =
            (if is_annotated { format!(": {ty}") } else { "".into() }, self.value(ty));
        format!("let {mutability}{}{annotation} = {value};\n", self.declare(ty))
    }

    fn statement(&mut self) -> Option<String> {
        if self.chance(25) {
            return Some(self.declaration());
        }
        if self.is_in_loop && self.chance(15) {
            return Some(format!(
                "if coin() {{ {}; }}\n",
                ["break", "continue"][self.below(2) as usize]
            ));
        }
        if let Some(result) = self.result.filter(|_| self.depth > 0 && self.chance(8)) {
            let exit = if self.chance(25) {
                "panic!()".into()
            } else {
                format!("return {}", self.value(result))
            };
            return Some(format!("if coin() {{\n{exit};\n}}\n"));
        }
        let is_deep = self.depth + 2 >= DEEPEST;
        let weight =
            |&(weight, text): &(u32, &str)| if is_deep && text.contains("`{") { 0 } else { weight };
        let template = self.pick(STATEMENTS, weight)?.1;
        let is_assignment = template.matches("T`").count() > 1;
        let subject = self.variable(|ty| !(is_assignment && is_unnameable(ty)))?.ty;
        Some(self.fill(template, subject)? + "\n")
    }

    /// Some statements, and then perhaps a use of each reference, which keeps its loan alive.
    fn statements(&mut self, count: u32) -> String {
        let first = if self.depth == 0 { 0 } else { self.variables.len() };
        let mut text = String::new();
        for _ in 0..count {
            text.extend((0..8).find_map(|_| self.statement()));
        }
        for position in first..self.variables.len() {
            let Variable { name, ty, .. } = self.variables[position].clone();
            let may_borrow = ty.contains('&') || is_unnameable(ty) || ty == "View";
            if self.chance(if may_borrow { 60 } else { 10 }) {
                text += &format!("look(&{name});\n");
            }
        }
        text
    }

    /// `subject` is what `T` stands for. There is no result if some place cannot be found.
    fn fill(&mut self, template: &'static str, subject: &'static str) -> Option<String> {
        let mut names = BTreeMap::new();
        for marker in ["$x", "$y", "$z"].into_iter().filter(|it| template.contains(it)) {
            names.insert(marker, self.fresh_name());
        }
        self.depth += 1;
        let pieces = template.split('`').enumerate().map(|(position, piece)| match position % 2 {
            0 => {
                let named =
                    names.iter().fold(piece.to_owned(), |text, (it, name)| text.replace(it, name));
                Some(named.replace('#', &(1 + self.below(9)).to_string()))
            }
            _ => self.hole(piece, subject, &names),
        });
        let text = pieces.collect();
        self.depth -= 1;
        text
    }

    fn hole(
        &mut self,
        hole: &'static str,
        subject: &'static str,
        names: &BTreeMap<&str, String>,
    ) -> Option<String> {
        let mut parts = hole.split(", $");
        let (wanted, outside) =
            (parts.next()?, (self.variables.len(), self.is_in_loop, self.result));
        for (marker, ty) in parts.filter_map(|binding| binding.split_once(": ")) {
            let name = names[&*format!("${marker}")].clone();
            self.variables.push(Variable { name, ty, named: self.clock });
        }
        match wanted {
            "{loop}" => self.is_in_loop = true,
            "{closure}" => (self.is_in_loop, self.result) = (false, None),
            _ => {}
        }
        let resolve = |ty| if ty == "T" { subject } else { ty };
        let text = match wanted.strip_prefix('@') {
            Some(ty) => self.place(resolve(ty)),
            None if wanted.starts_with('{') => {
                let count = 1 + self.below(2);
                Some(self.statements(count))
            }
            None => {
                // A value may be inside a closure, from which nothing can jump.
                (self.is_in_loop, self.result) = (false, None);
                Some(self.value(resolve(wanted)))
            }
        };
        self.variables.truncate(outside.0);
        (self.is_in_loop, self.result) = (outside.1, outside.2);
        text
    }
}
