//! The IR as text, for `dump` and for tests.

use std::fmt::{self, Display, Formatter};

use super::{
    Atom, Block, Call, Callee, Function, FunctionId, Op, Program, Repr, Shape, Site, Slot,
};
use super::{GlobalId, Label, Statement, Static, Tail, Var};

/// Deeper blocks are indented no further, so that the text stays linear in the program.
const MAX_INDENT: usize = 40;

impl Display for Program {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "main {}", self.function_name(self.main))?;
        writeln!(out, "fault {}", self.function_name(self.fault))?;
        for index in 0..self.globals.len() {
            writeln!(out, "global {}", self.global_name(GlobalId::new(index)))?;
        }
        for (index, object) in self.statics.iter().enumerate() {
            write!(out, "static s{index} = ")?;
            match object {
                Static::String(bytes) => writeln!(out, "\"{}\"", bytes.escape_ascii()),
                Static::Float(bits) => writeln!(out, "box {}", Atom::F64(*bits)),
                Static::I64(value) => writeln!(out, "box {}", Atom::I64(*value)),
                Static::Object(shape, slots) => {
                    writeln!(out, "{}({})", self.shape(*shape), list(slots))
                }
            }?;
        }
        for (index, function) in self.functions.iter().enumerate() {
            write!(out, "\nfunction {}", self.function_name(FunctionId::new(index)))?;
            if let Some(closure) = function.closure {
                write!(out, "[{closure}]")?;
            }
            writeln!(out, "({}){}:", list(&function.parameters), self.site(function.site))?;
            Printer { program: self, function, out }.block(&function.body, 1)?;
        }
        Ok(())
    }
}

impl Program {
    fn function_name(&self, id: FunctionId) -> String {
        let name = self.functions.get(id.index()).map_or("?", |function| &function.name);
        format!("{name}#{}", id.index())
    }

    fn global_name(&self, id: GlobalId) -> String {
        format!("{}@{}", self.globals.get(id.index()).map_or("?", |name| name), id.index())
    }

    fn site(&self, site: Option<Site>) -> String {
        site.map_or_else(String::new, |site| {
            let file = self.files.get(site.file()).map_or("?", |file| file);
            format!(" at {file}:{}:{}", site.line(), site.column())
        })
    }

    fn shape(&self, shape: Shape) -> String {
        match shape {
            Shape::Block { tag, mutable: false } => format!("block {tag}"),
            Shape::Block { tag, mutable: true } => format!("mutable block {tag}"),
            Shape::Array => "array".into(),
            Shape::Exception => "exception".into(),
            Shape::Closure(code) => format!("closure {}", self.function_name(code)),
            Shape::Thunk(code) => format!("thunk {}", self.function_name(code)),
            Shape::Lazy(code) => format!("lazy {}", self.function_name(code)),
        }
    }

    fn call(&self, Call { callee, arguments, site }: &Call) -> String {
        let callee = match *callee {
            Callee::Direct(function) => format!("call {}", self.function_name(function)),
            Callee::Value(atom) => format!("apply {atom}"),
        };
        format!("{callee}({}){}", list(arguments), self.site(*site))
    }

    fn op(&self, op: &Op) -> String {
        match op {
            Op::Primitive(primitive, operands, site) => {
                format!("{}({}){}", primitive.name(), list(operands), self.site(*site))
            }
            Op::Call(call) => self.call(call),
            Op::Evaluate(atom, site) => format!("evaluate {atom}{}", self.site(*site)),
            Op::New(shape, slots) => format!("new {}({})", self.shape(*shape), list(slots)),
            Op::Load(object, slot) => format!("{object}.{slot}"),
            Op::Store(object, slot, value) => format!("{object}.{slot} <- {value}"),
            Op::LoadAt([object, index]) => format!("{object}[{index}]"),
            Op::StoreAt([object, index, value]) => format!("{object}[{index}] <- {value}"),
            Op::Box(_, atom) => format!("box {atom}"),
            Op::Unbox(_, atom) => format!("unbox {atom}"),
            Op::Get(var) => format!("get {var}"),
            Op::Set(var, atom) => format!("{var} <- {atom}"),
            Op::GetGlobal(global) => self.global_name(*global),
            Op::SetGlobal(global, atom) => format!("{} <- {atom}", self.global_name(*global)),
            Op::GetSite => "site".into(),
            Op::SetSite(atom) => format!("site <- {atom}"),
        }
    }
}

struct Printer<'a, 'f> {
    program: &'a Program,
    function: &'a Function,
    out: &'a mut Formatter<'f>,
}

impl Printer<'_, '_> {
    fn line(&mut self, depth: usize, text: impl Display) -> fmt::Result {
        writeln!(self.out, "{:width$}{text}", "", width = 2 * depth.min(MAX_INDENT))
    }

    fn nested(&mut self, depth: usize, heading: impl Display, block: &Block) -> fmt::Result {
        self.line(depth, format_args!("{heading}:"))?;
        self.block(block, depth + 1)
    }

    fn binder(&self, var: Var) -> String {
        match self.function.variables.get(var.index()) {
            Some(Repr::F64) => format!("{var}: f64"),
            Some(Repr::I64) => format!("{var}: i64"),
            _ => var.to_string(),
        }
    }

    fn block(&mut self, block: &Block, depth: usize) -> fmt::Result {
        let program = self.program;
        for statement in &block.statements {
            match statement {
                Statement::Let(
                    _,
                    op @ (Op::Store(..)
                    | Op::StoreAt(_)
                    | Op::Set(..)
                    | Op::SetGlobal(..)
                    | Op::SetSite(_)),
                ) => self.line(depth, program.op(op)),
                Statement::Let(var, op) => {
                    self.line(depth, format!("{} = {}", self.binder(*var), program.op(op)))
                }
                Statement::Mutable(var, atom) => {
                    self.line(depth, format!("mutable {} = {atom}", self.binder(*var)))
                }
                Statement::Join(label, variables, body) => {
                    let variables = list(variables.iter().map(|&var| self.binder(var)));
                    self.nested(depth, format!("join {label}({variables})"), body)
                }
                Statement::Catch(var, body) => self.nested(depth, format!("catch {var}"), body),
            }?;
        }
        match &block.tail {
            Tail::Return(atom) => self.line(depth, format!("return {atom}")),
            Tail::Call(call) => self.line(depth, format!("tail {}", program.call(call))),
            Tail::Jump(label, atoms) => self.line(depth, format!("jump {label}({})", list(atoms))),
            Tail::If(condition, then, otherwise) => {
                self.nested(depth, format!("if {condition}"), then)?;
                self.nested(depth, "else", otherwise)
            }
            Tail::Switch(atom, cases, default) => {
                self.line(depth, format!("switch {atom}"))?;
                for (value, case) in cases {
                    self.nested(depth, format!("case {value}"), case)?;
                }
                self.nested(depth, "default", default)
            }
            Tail::Loop(label, variables, body) => {
                let variables =
                    variables.iter().map(|&(var, atom)| format!("{} = {atom}", self.binder(var)));
                self.nested(depth, format!("loop {label}({})", list(variables)), body)
            }
            Tail::Raise(atom, site) => {
                self.line(depth, format!("raise {atom}{}", program.site(*site)))
            }
            Tail::Reraise(atom) => self.line(depth, format!("reraise {atom}")),
            Tail::Unreachable => self.line(depth, "unreachable"),
        }
    }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Display for Var {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "v{}", self.0)
    }
}

impl Display for Label {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "l{}", self.0)
    }
}

impl Display for Slot {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(index) => write!(out, "{index}"),
            Self::Capture(index) => write!(out, "capture{index}"),
        }
    }
}

impl Display for Atom {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Var(var) => var.fmt(out),
            Self::Int(value) => value.fmt(out),
            Self::Static(id) => write!(out, "s{}", id.0),
            Self::F64(bits) => write!(out, "{:?}f64", f64::from_bits(bits)),
            Self::I64(value) => write!(out, "{value}i64"),
            Self::Hole => out.write_str("_"),
        }
    }
}
