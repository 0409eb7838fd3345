//! Writes an operator as WGSL: a structure that holds its state, and a function that steps it.
//!
//! The function has no loop. Each block where paths meet is guarded by a test of `at`, and has the
//! blocks that only it leads to nested inside it. A jump backward ends the step, so an operator can
//! be paused at any iteration, and one without loops finishes in a single step.

use super::{BlockId, Exit, Expression, Operand, Operator, Register};

/// Shader compilers limit nesting.
const MAX_NESTING: usize = 24;

/// How an operator fits into a kernel.
pub(crate) struct Linkage<'a> {
    /// Follows `Machine` and `step` in its names.
    pub(crate) suffix: &'a str,
    pub(crate) argument_words: usize,
    /// Where its captured numbers start among the kernel's.
    pub(crate) first_capture: usize,
    /// The name of each of its tables.
    pub(crate) tables: &'a [String],
}

struct Writer<'a> {
    operator: &'a Operator,
    linkage: &'a Linkage<'a>,
    /// For each block, the guarded block that it is nested in.
    regions: Vec<usize>,
    /// For each register, whether it is part of the state.
    kept: Vec<bool>,
    text: String,
}

impl Operator {
    /// Gives the text, and the size of the structure in 64-bit words.
    pub(crate) fn to_wgsl(&self, linkage: &Linkage) -> (String, usize) {
        let regions = self.regions();
        let kept = self.kept_registers(&regions);
        let mut writer = Writer { operator: self, linkage, regions, kept, text: String::new() };
        let words = writer.structure();
        writer.function();
        (writer.text, words)
    }

    fn regions(&self) -> Vec<usize> {
        let mut sources = vec![Vec::new(); self.blocks.len()];
        for (index, block) in self.blocks.iter().enumerate() {
            block.exit.successors().for_each(|next| sources[next.index()].push(index));
        }
        let (mut regions, mut depths) = (Vec::new(), Vec::new());
        for (index, sources) in sources.iter().enumerate() {
            let (region, depth) = match sources[..] {
                [source] if depths[source] < MAX_NESTING => (regions[source], depths[source] + 1),
                _ => (index, 0),
            };
            regions.push(region);
            depths.push(depth);
        }
        regions
    }

    fn kept_registers(&self, regions: &[usize]) -> Vec<bool> {
        let (mut homes, mut kept) = (vec![None; self.registers], vec![false; self.registers]);
        for (mut block, &region) in self.blocks.iter().cloned().zip(regions) {
            let mut mentioned = block.exit.operands().to_vec();
            for (register, expression) in &mut block.steps {
                kept[register.index()] |= matches!(expression, Expression::Copy(_));
                mentioned.push(Operand::Register(*register));
                mentioned.extend_from_slice(expression.operands());
            }
            for operand in mentioned {
                if let Operand::Register(register) = operand {
                    kept[register.index()] |=
                        *homes[register.index()].get_or_insert(region) != region;
                }
            }
        }
        kept
    }
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, line: &str) {
        self.text.extend(std::iter::repeat_n("    ", depth).chain([line, "\n"]));
    }

    fn structure(&mut self) -> usize {
        let &Linkage { suffix, argument_words, .. } = self.linkage;
        let result_words = self.operator.result.words();
        let argument = format!("array<i64, {argument_words}>");
        self.line(0, &format!("struct Machine{suffix} {{"));
        self.line(1, &format!("at: u32, trap: u32, left: {argument}, right: {argument},"));
        self.line(1, &format!("result: array<i64, {result_words}>,"));
        let kept: Vec<_> = (0..self.kept.len()).filter(|&register| self.kept[register]).collect();
        kept.iter().for_each(|register| self.line(1, &format!("r{register}: i64,")));
        self.line(0, "}");
        1 + 2 * argument_words + result_words + kept.len()
    }

    fn function(&mut self) {
        let (suffix, end) = (self.linkage.suffix, self.regions.len());
        self.line(0, &format!("fn step{suffix}(m: ptr<function, Machine{suffix}>) -> bool {{"));
        self.line(1, "var at = (*m).at;");
        for index in 0..end {
            if self.regions[index] == index {
                self.line(1, &format!("if at == {index}u {{"));
                self.block(index, 2);
                self.line(1, "}");
            }
        }
        self.line(1, "(*m).at = at;");
        self.line(1, &format!("return at == {end}u;"));
        self.line(0, "}");
    }

    fn block(&mut self, index: usize, depth: usize) {
        let block = &self.operator.blocks[index];
        for (register, expression) in &block.steps {
            let binder = if self.kept[register.index()] { "" } else { "let " };
            let (register, value) = (self.register(*register), self.expression(expression));
            self.line(depth, &format!("{binder}{register} = {value};"));
        }
        match block.exit {
            Exit::Jump(next) => return self.jump(next, depth),
            Exit::Branch(test, then, otherwise) => {
                self.line(depth, &format!("if {} != 0li {{", self.operand(test)));
                self.jump(then, depth + 1);
                self.line(depth, "} else {");
                self.jump(otherwise, depth + 1);
                return self.line(depth, "}");
            }
            Exit::Return(ref words) => {
                self.line(depth, &format!("(*m).result = array({});", self.operands(words)));
            }
            Exit::Trap(trap) => self.line(depth, &format!("(*m).trap = {}u;", trap.0 + 1)),
            Exit::Dead => {}
        }
        self.line(depth, &format!("at = {}u;", self.regions.len()));
    }

    fn jump(&mut self, BlockId(next): BlockId, depth: usize) {
        if self.regions[next as usize] == next as usize {
            self.line(depth, &format!("at = {next}u;"));
        } else {
            self.block(next as usize, depth);
        }
    }

    fn expression(&self, expression: &Expression) -> String {
        match *expression {
            Expression::Copy(operand) => self.operand(operand),
            Expression::Argument { second: false, word } => format!("(*m).left[{word}]"),
            Expression::Argument { second: true, word } => format!("(*m).right[{word}]"),
            Expression::Primitive(primitive, ref operands) => {
                let function = primitive.name().replace(['.', '-'], "_");
                format!("{function}({})", self.operands(operands))
            }
            Expression::Load { table, index, word } => {
                let table = &self.linkage.tables[table.index()];
                format!("{table}_load(narrow({}))[{word}]", self.operand(index))
            }
        }
    }

    fn operands(&self, operands: &[Operand]) -> String {
        operands.iter().map(|&operand| self.operand(operand)).collect::<Vec<_>>().join(", ")
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Register(register) => self.register(register),
            Operand::Constant(value) => literal(value),
            Operand::Captured(capture) => captured(self.linkage.first_capture + capture.index()),
        }
    }

    fn register(&self, Register(number): Register) -> String {
        if self.kept[number as usize] { format!("(*m).r{number}") } else { format!("r{number}") }
    }
}

/// The least integer has no positive counterpart to negate.
pub(crate) fn literal(value: i64) -> String {
    if value < 0 { format!("~{}li", !value) } else { format!("{value}li") }
}

/// One of the numbers that a kernel is given with its settings.
pub(crate) fn captured(index: usize) -> String {
    format!("settings.captured[{}][{}]", index / 2, index % 2)
}
