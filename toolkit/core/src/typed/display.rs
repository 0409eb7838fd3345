//! Core as an outline: a construct to a line, with its type, and its parts indented below it.

use std::fmt::{self, Arguments, Display};

use frontdoor_surface::{Builtin, Evaluation, Label, Literal, Span};

use super::{
    Arm, BinderId, ClassId, ConstructorId, Evidence, ExprId, ExprKind, Global, Head, Module,
    ModuleId, Operand, PatternId, PatternKind, Program, Role, Scheme, Statement, TypeId,
    TypeVariable, VariableId,
};

/// Deeper lines are not indented further, which keeps the text linear in the module's size.
const DEEPEST: usize = 40;

/// How many parts of one type are shown.
const SHOWN: usize = 500;

impl Program {
    /// A module as text. A local is `name@depth.binder`, and a definition or a constructor is
    /// `Module.name#index`.
    pub fn display(&self, module: ModuleId) -> impl Display {
        fmt::from_fn(move |f| self.print(module, &mut |_, line| writeln!(f, "{line}")))
    }

    /// The lines of that text, each with where its construct is written.
    pub fn outline(&self, module: ModuleId) -> Vec<(Span, String)> {
        let mut lines = Vec::new();
        let mut keep = |span, line: Arguments| {
            lines.push((span, line.to_string()));
            Ok(())
        };
        self.print(module, &mut keep).expect("keeping a line cannot fail");
        lines
    }

    fn print(&self, module: ModuleId, sink: &mut Sink) -> fmt::Result {
        Printer { program: self, module: &self[module], span: Span::default(), sink }.module()
    }
}

struct Printer<'a, 'f> {
    program: &'a Program,
    module: &'a Module,
    /// That of the next line.
    span: Span,
    sink: &'a mut Sink<'f>,
}

type Sink<'f> = dyn FnMut(Span, Arguments) -> fmt::Result + 'f;

fn marked(evaluation: Evaluation) -> &'static str {
    match evaluation {
        Evaluation::Eager => "",
        Evaluation::Lazy => "lazy ",
    }
}

fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Bool(value) => value.to_string(),
        Literal::Int(_, value) => value.to_string(),
        Literal::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
        Literal::String(bytes) => format!("\"{}\"", bytes.escape_ascii()),
    }
}

fn list(head: &str, items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!(" {item}")).collect();
    if items.is_empty() { head.into() } else { format!("({head}{items})") }
}

impl<'a> Printer<'a, '_> {
    fn module(&mut self) -> fmt::Result {
        let module = self.module;
        self.line(0, format_args!("module {}", module.name))?;
        for (index, constructor) in module.constructors.iter().enumerate() {
            self.span = constructor.name.span;
            let signature = list(
                &format!("{}#{index}", constructor.name.name.text),
                constructor.fields.iter().map(|it| self.ty(it.ty)),
            );
            self.line(
                0,
                format_args!("constructor {signature} : {}", self.ty(constructor.result)),
            )?;
        }
        for (index, instance) in module.instances.iter().enumerate() {
            self.span = instance.span;
            let context = list("given", instance.context.iter().map(|&binder| self.binder(binder)));
            let superclasses =
                list("superclasses", instance.superclasses.iter().map(|it| self.evidence(it)));
            let methods =
                list("methods", instance.methods.iter().flatten().map(|id| format!("#{}", id.0)));
            let class = self.class(instance.class);
            self.line(
                0,
                format_args!("instance {class}#{index} {context} {superclasses} {methods}"),
            )?;
        }
        for (index, definition) in module.definitions.iter().enumerate() {
            self.span = definition.span;
            let role = match &definition.role {
                Role::Named(name) => format!("define {}#{index}", name.text),
                Role::Method(name) => format!("method {}#{index}", name.text),
                Role::Implementation(name) => format!("implementation {}#{index}", name.text),
                Role::Run => "run".into(),
                Role::Hook(hook) => format!("hook {hook:?}").to_lowercase(),
            };
            self.line(
                0,
                format_args!(
                    "\n{}{role} : {}",
                    marked(definition.evaluation),
                    self.scheme(&definition.scheme)
                ),
            )?;
            self.expr(1, "", definition.value)?;
        }
        Ok(())
    }

    fn line(&mut self, depth: usize, text: impl Display) -> fmt::Result {
        (self.sink)(self.span, format_args!("{:1$}{text}", "", 2 * depth.min(DEEPEST)))
    }

    fn expr(&mut self, depth: usize, prefix: &str, id: ExprId) -> fmt::Result {
        let expr = &self.module[id];
        self.span = expr.span;
        self.line(
            depth,
            format_args!("{prefix}{} : {}", self.title(&expr.kind), self.ty(expr.ty)),
        )?;
        let depth = depth + 1;
        let mut all =
            |parts: &[ExprId]| parts.iter().try_for_each(|&part| self.expr(depth, "", part));
        match expr.kind {
            ExprKind::Literal(_) | ExprKind::Local(..) | ExprKind::Global(..) => Ok(()),
            ExprKind::Primitive(_) | ExprKind::ReferToLocal(_) | ExprKind::Error => Ok(()),
            ExprKind::Method(..) | ExprKind::Dictionary(_) => Ok(()),
            ExprKind::Abstract(_, part) | ExprKind::Supply(part, _) => all(&[part]),
            ExprKind::Lambda(_, _, part)
            | ExprKind::Field(part, ..)
            | ExprKind::ReferToField(part, ..)
            | ExprKind::SetLocal(_, part) => all(&[part]),
            ExprKind::Loop(part)
            | ExprKind::Labelled(_, part)
            | ExprKind::Exit(_, part)
            | ExprKind::Delay(part) => all(&[part]),
            ExprKind::SetField(first, _, _, second)
            | ExprKind::Identify(_, first, second)
            | ExprKind::Finally(first, second) => all(&[first, second]),
            ExprKind::If(condition, then, otherwise) => all(&[condition, then, otherwise]),
            ExprKind::Array(ref elements) => all(elements),
            ExprKind::Tuple(ref fields) | ExprKind::Construct(_, ref fields) => {
                self.operands(depth, fields)
            }
            ExprKind::Apply(function, ref arguments) => {
                all(&[function])?;
                self.operands(depth, arguments)
            }
            ExprKind::Update(base, _, ref fields) => {
                all(&[base])?;
                fields.iter().try_for_each(|field| match field {
                    Some(operand) => self.operands(depth, &[*operand]),
                    None => self.line(depth, "unchanged"),
                })
            }
            ExprKind::Match(head, ref arms) | ExprKind::Try(head, ref arms) => {
                all(&[head])?;
                arms.iter().try_for_each(|arm| self.arm(depth, arm))
            }
            ExprKind::Block(ref statements, result) => {
                statements.iter().try_for_each(|statement| self.statement(depth, statement))?;
                self.expr(depth, "", result)
            }
        }
    }

    fn title(&self, kind: &ExprKind) -> String {
        let instance = |types: &[TypeId]| {
            types.iter().map(|&ty| format!(" [{}]", self.ty(ty))).collect::<String>()
        };
        match *kind {
            ExprKind::Literal(ref value) => literal(value),
            ExprKind::Local(binder, ref types) => self.local(binder) + &instance(types),
            ExprKind::Global(global, ref types) => {
                let Role::Named(name) = &self.program[global].role else {
                    unreachable!("only a name can be used")
                };
                format!(
                    "{}.{}#{}{}",
                    self.program[global.module].name,
                    name.text,
                    global.id.0,
                    instance(types)
                )
            }
            ExprKind::Primitive(primitive) => format!("%{}", primitive.name()),
            ExprKind::Lambda(evaluation, parameter, _) => {
                format!("lambda {}{}", marked(evaluation), self.pattern(parameter))
            }
            ExprKind::Construct(constructor, _) => self.constructor(constructor),
            ExprKind::Update(_, constructor, _) => {
                format!("update {}", self.constructor(constructor))
            }
            ExprKind::Field(_, constructor, index) => {
                format!("field {index} of {}", self.constructor(constructor))
            }
            ExprKind::SetField(_, constructor, index, _) => {
                format!("set field {index} of {}", self.constructor(constructor))
            }
            ExprKind::SetLocal(binder, _) => format!("set {}", self.local(binder)),
            ExprKind::ReferToField(_, constructor, index) => {
                format!("reference to field {index} of {}", self.constructor(constructor))
            }
            ExprKind::ReferToLocal(binder) => format!("reference to {}", self.local(binder)),
            ExprKind::Labelled(label, _) => format!("labelled {}", self.local(label)),
            ExprKind::Exit(label, _) => format!("exit {}", self.local(label)),
            ExprKind::Abstract(ref binders, _) => {
                list("abstract", binders.iter().map(|&it| self.binder(it)))
            }
            ExprKind::Supply(_, ref evidence) => {
                list("supply", evidence.iter().map(|it| self.evidence(it)))
            }
            ExprKind::Method(ref evidence, class, index) => {
                format!("method {index} of {} {}", self.class(class), self.evidence(evidence))
            }
            ExprKind::Dictionary(ref evidence) => self.evidence(evidence),
            ExprKind::Apply(..) => "apply".into(),
            ExprKind::Block(..) => "block".into(),
            ExprKind::If(..) => "if".into(),
            ExprKind::Tuple(_) => "tuple".into(),
            ExprKind::Array(_) => "array".into(),
            ExprKind::Match(..) => "match".into(),
            ExprKind::Try(..) => "try".into(),
            ExprKind::Identify(exception, ..) => {
                format!("identify {}", self.constructor(exception))
            }
            ExprKind::Finally(..) => "finally".into(),
            ExprKind::Loop(_) => "loop".into(),
            ExprKind::Delay(_) => "delay".into(),
            ExprKind::Error => "error".into(),
        }
    }

    fn operands(&mut self, depth: usize, operands: &[Operand]) -> fmt::Result {
        operands
            .iter()
            .try_for_each(|operand| self.expr(depth, marked(operand.evaluation), operand.value))
    }

    fn statement(&mut self, depth: usize, statement: &Statement) -> fmt::Result {
        match *statement {
            Statement::Let(pattern, value) => {
                self.span = self.module[pattern].span;
                self.line(depth, format_args!("let {}", self.pattern(pattern)))?;
                self.operands(depth + 1, &[value])
            }
            Statement::Rec(ref bindings) => {
                bindings.iter().enumerate().try_for_each(|(index, binding)| {
                    self.span = self.module[binding.binder].name.span;
                    self.line(
                        depth,
                        format_args!(
                            "{} {}",
                            if index == 0 { "rec" } else { "and" },
                            self.binder(binding.binder)
                        ),
                    )?;
                    self.operands(depth + 1, &[binding.operand])
                })
            }
            Statement::Do(effect) => self.expr(depth, "do ", effect),
        }
    }

    fn arm(&mut self, depth: usize, arm: &Arm) -> fmt::Result {
        self.span = self.module[arm.pattern].span;
        self.line(depth, format_args!("case {}", self.pattern(arm.pattern)))?;
        arm.guard.iter().try_for_each(|&guard| self.expr(depth + 1, "when ", guard))?;
        self.expr(depth + 1, "", arm.body)
    }

    fn pattern(&self, id: PatternId) -> String {
        let all = |head: &str, parts: &[PatternId]| {
            list(head, parts.iter().map(|&part| self.pattern(part)))
        };
        match &self.module[id].kind {
            PatternKind::Wildcard => "_".into(),
            PatternKind::Bind(binder) => self.binder(*binder),
            PatternKind::Literal(value) => literal(value),
            PatternKind::Range(low, high) => list("range", [literal(low), literal(high)]),
            PatternKind::Tuple(parts) => all("tuple", parts),
            PatternKind::Array(parts) => all("array", parts),
            PatternKind::Construct(constructor, parts) => {
                all(&self.constructor(*constructor), parts)
            }
            PatternKind::Tag(hash, argument) => all(&format!("tag#{hash}"), argument.as_slice()),
            PatternKind::Or(first, second) => all("or", &[*first, *second]),
            PatternKind::As(pattern, binder) => {
                list("as", [self.pattern(*pattern), self.binder(*binder)])
            }
        }
    }

    fn evidence(&self, evidence: &Evidence) -> String {
        match evidence {
            Evidence::Given(binder) => self.local(*binder),
            Evidence::Instance(instance, context) => {
                let head =
                    format!("{}.instance#{}", self.program[instance.module].name, instance.id.0);
                list(&head, context.iter().map(|it| self.evidence(it)))
            }
            Evidence::Superclass(inner, _, index) => {
                list(&format!("superclass {index}"), [self.evidence(inner)])
            }
        }
    }

    fn class(&self, class: Global<ClassId>) -> &'a str {
        &self.program[class].name.name.text
    }

    fn local(&self, id: BinderId) -> String {
        format!("{}@{}.{}", self.module[id].name.name.text, self.module[id].depth, id.0)
    }

    fn binder(&self, id: BinderId) -> String {
        let mutable = if self.module[id].mutable { "mutable " } else { "" };
        format!("({mutable}{} : {})", self.local(id), self.scheme(&self.module[id].scheme))
    }

    fn constructor(&self, global: Global<ConstructorId>) -> String {
        format!(
            "{}.{}#{}",
            self.program[global.module].name, self.program[global].name.name.text, global.id.0
        )
    }

    fn scheme(&self, Scheme { variables, context, ty, .. }: &Scheme) -> String {
        let variables: String =
            variables.iter().map(|&it| format!(" {}", self.variable(it))).collect();
        let context: String = context.iter().map(|&it| self.ty(it) + " => ").collect();
        if variables.is_empty() {
            context + &self.ty(*ty)
        } else {
            format!("forall{variables}. {context}{}", self.ty(*ty))
        }
    }

    fn variable(&self, id: VariableId) -> String {
        match &self.module[id] {
            TypeVariable::Inferred => format!("'{}", id.0),
            TypeVariable::Weak => format!("'_{}", id.0),
            TypeVariable::Rigid(name) => format!("'{}{}", name.text, id.0),
        }
    }

    fn ty(&self, id: TypeId) -> String {
        self.part(id, &mut { SHOWN })
    }

    fn part(&self, id: TypeId, budget: &mut usize) -> String {
        let Some(rest) = budget.checked_sub(1) else { return "...".into() };
        *budget = rest;
        let head = match self.module[id].head {
            Head::Builtin(Builtin::Arrow) => "->".into(),
            Head::Builtin(Builtin::UNIT) => "unit".into(),
            Head::Builtin(Builtin::Tuple(_)) => "tuple".into(),
            Head::Builtin(Builtin::Int(ty)) => format!("{ty:?}").to_lowercase(),
            Head::Builtin(builtin) => format!("{builtin:?}").to_lowercase(),
            Head::Data(data) => self.program[data].name.name.text.to_string(),
            Head::Variable(variable) => self.variable(variable),
            Head::Class(class) => self.class(class).into(),
            Head::Forall(_) => "forall".into(),
            Head::Label(label) => match &self.module[label] {
                Label::None => "unlabelled".into(),
                Label::Named(name) => format!(":named {}", name.text),
                Label::Optional(name) => format!(":optional {}", name.text),
            },
            Head::Variant(variant) => {
                let tags = self.module[variant].cases.iter().map(|case| case.name.text.to_string());
                list(&format!("variant#{}", variant.0), tags)
            }
            Head::Alias(alias) => self.program[alias.module].aliases[&alias.id].text.to_string(),
            Head::Error => "error".into(),
        };
        list(&head, self.module[id].arguments.iter().map(|&argument| self.part(argument, budget)))
    }
}
