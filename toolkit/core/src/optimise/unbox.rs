//! Keeps numbers raw in the join, loop and mutable variables that only ever receive boxes.
//!
//! This pass unboxes what goes into such a variable and boxes what comes out. The simplifier then
//! cancels each pair that meets.

use frontdoor_surface::Primitive;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Atom, Block, Function, Label, Op, Repr, Statement, Static, Tail, Var};

/// Gives whether anything changed.
pub(super) fn unbox_variables(function: &mut Function, statics: &[Static]) -> bool {
    let (receivers, labels) = choose(function, statics);
    if receivers.is_empty() {
        return false;
    }
    let mut rewriter = Rewriter { variables: &mut function.variables, receivers, labels };
    function.body.walk_mut(&mut |block| rewriter.block(block));
    true
}

type Labels = FxHashMap<Label, Vec<Var>>;

/// The variables to unbox, with their new representations, and the variables of every label.
fn choose(function: &Function, statics: &[Static]) -> (FxHashMap<Var, Repr>, Labels) {
    // What is known to be in each word: nothing yet, one kind of box, or else any `Word`.
    let mut contents = vec![Some(Repr::Word); function.variables.len()];
    let (mut labels, mut receivers) = (Labels::default(), Vec::new());
    let mut flows: Vec<(Atom, Var)> = Vec::new();
    function.body.walk(&mut |block| {
        for statement in &block.statements {
            match *statement {
                Statement::Let(var, Op::Box(repr, _)) => contents[var.index()] = Some(repr),
                Statement::Let(var, Op::Get(source)) => {
                    contents[var.index()] = None;
                    flows.push((Atom::Var(source), var));
                }
                Statement::Let(_, Op::Set(var, atom)) => flows.push((atom, var)),
                Statement::Mutable(var, atom) => {
                    receivers.push(var);
                    flows.push((atom, var));
                }
                Statement::Join(label, ref variables, _) => {
                    receivers.extend(variables);
                    labels.insert(label, variables.clone());
                }
                Statement::Let(..) | Statement::Catch(..) => {}
            }
        }
        match &block.tail {
            Tail::Loop(label, variables, _) => {
                receivers.extend(variables.iter().map(|it| it.0));
                labels.insert(*label, variables.iter().map(|it| it.0).collect());
                flows.extend(variables.iter().map(|&(var, atom)| (atom, var)));
            }
            Tail::Jump(label, atoms) => {
                flows.extend(atoms.iter().copied().zip(labels[label].iter().copied()));
            }
            _ => {}
        }
    });
    receivers.retain(|var| function.variables[var.index()] == Repr::Word);
    receivers.iter().for_each(|var| contents[var.index()] = None);

    // A word from elsewhere is a box too if the variable is known to hold numbers, unless it is a
    // constant that only holds the place.
    let mut survey = Numeric::default();
    survey.block(&function.body);
    let mut numeric = survey.found;
    let mut is_computed = vec![false; contents.len()];
    for &(source, target) in &flows {
        match source {
            Atom::Var(var) => {
                is_computed[target.index()] |= contents[var.index()] != Some(Repr::Word)
            }
            Atom::Static(id)
                if matches!(statics[id.index()], Static::Float(_) | Static::I64(_)) => {}
            _ => _ = numeric.remove(&target),
        }
    }
    numeric.retain(|var, _| is_computed[var.index()]);

    let mut onward = FxHashMap::<Var, Vec<Var>>::default();
    let mut arriving = Vec::new();
    for (source, target) in flows {
        let content = match source {
            _ if let Some(&repr) = numeric.get(&target) => Some(repr),
            Atom::Var(var) => {
                onward.entry(var).or_default().push(target);
                contents[var.index()]
            }
            Atom::Static(id) => Some(match statics[id.index()] {
                Static::Float(_) => Repr::F64,
                Static::I64(_) => Repr::I64,
                _ => Repr::Word,
            }),
            _ => Some(Repr::Word),
        };
        arriving.extend(content.map(|content| (target, content)));
    }
    while let Some((var, content)) = arriving.pop() {
        let known = &mut contents[var.index()];
        let merged = if known.is_none_or(|known| known == content) { content } else { Repr::Word };
        if known.replace(merged) != Some(merged) {
            arriving.extend(onward.get(&var).into_iter().flatten().map(|&next| (next, merged)));
        }
    }
    let raw = |var: Var| Some((var, contents[var.index()].filter(|&repr| repr != Repr::Word)?));
    (receivers.into_iter().filter_map(raw).collect(), labels)
}

/// Finds the mutable variables that hold numbers, by their being unboxed as they are read.
///
/// A variable keeps one type, but in generic code a test of a constructor or of a value's kind may be
/// all that says which. So a read proves nothing if such a test comes between it and the declaration.
#[derive(Default)]
struct Numeric {
    found: FxHashMap<Var, Repr>,
    /// The variables declared since the last such test.
    untested: FxHashSet<Var>,
    reads: FxHashMap<Var, Var>,
    /// The results of comparing numbers by size, which tell nothing of types.
    orders: FxHashSet<Atom>,
}

impl Numeric {
    fn block(&mut self, block: &Block) {
        use Primitive::{FloatEq, FloatLe, FloatLt, I64Eq, I64Lt, I64Ult, IntLe, IntLt};
        for statement in &block.statements {
            match *statement {
                Statement::Mutable(var, _) => _ = self.untested.insert(var),
                Statement::Let(var, Op::Get(source)) => _ = self.reads.insert(var, source),
                Statement::Let(_, Op::Unbox(repr, Atom::Var(word))) => {
                    let source = self.reads.get(&word).filter(|it| self.untested.contains(it));
                    self.found.extend(source.map(|&source| (source, repr)));
                }
                Statement::Let(
                    var,
                    Op::Primitive(
                        IntLt | IntLe | I64Eq | I64Lt | I64Ult | FloatEq | FloatLt | FloatLe,
                        ..,
                    ),
                ) => _ = self.orders.insert(Atom::Var(var)),
                Statement::Let(..) => {}
                Statement::Join(_, _, ref body) | Statement::Catch(_, ref body) => self.block(body),
            }
        }
        if let Tail::If(key, ..) | Tail::Switch(key, ..) = &block.tail
            && !self.orders.contains(key)
        {
            self.untested = FxHashSet::default();
        }
        block.tail.blocks().for_each(|block| self.block(block));
    }
}

struct Rewriter<'a> {
    variables: &'a mut Vec<Repr>,
    receivers: FxHashMap<Var, Repr>,
    labels: Labels,
}

impl Rewriter<'_> {
    /// Unboxes an atom if it is on its way into a raw variable.
    fn send(&mut self, atom: &mut Atom, receiver: Var, code: &mut Vec<Statement>) {
        if let Some(&repr) = self.receivers.get(&receiver) {
            let raw = Function::add_variable(self.variables, repr);
            code.push(Statement::Let(raw, Op::Unbox(repr, *atom)));
            *atom = Atom::Var(raw);
        }
    }

    /// Puts a raw variable in place of a binder whose value comes from `receiver`, and gives the
    /// statement that binds the word again.
    fn receive(&mut self, binder: &mut Var, receiver: Var) -> Option<Statement> {
        let repr = *self.receivers.get(&receiver)?;
        let raw = Function::add_variable(self.variables, repr);
        Some(Statement::Let(std::mem::replace(binder, raw), Op::Box(repr, Atom::Var(raw))))
    }

    fn rebind(&mut self, receiver: &mut Var) -> Option<Statement> {
        let word = *receiver;
        self.receive(receiver, word)
    }

    fn block(&mut self, Block { statements: code, tail }: &mut Block) {
        for mut statement in std::mem::take(code) {
            let mut boxes = Vec::new();
            match &mut statement {
                Statement::Mutable(var, atom) | Statement::Let(_, Op::Set(var, atom)) => {
                    self.send(atom, *var, code);
                    if let Some(&repr) = self.receivers.get(var) {
                        self.variables[var.index()] = repr;
                    }
                }
                Statement::Let(binder, Op::Get(var)) => boxes.extend(self.receive(binder, *var)),
                Statement::Join(_, variables, _) => {
                    boxes.extend(variables.iter_mut().filter_map(|var| self.rebind(var)));
                }
                Statement::Let(..) | Statement::Catch(..) => {}
            }
            code.push(statement);
            code.append(&mut boxes);
        }
        match tail {
            Tail::Jump(label, atoms) => {
                for (atom, receiver) in atoms.iter_mut().zip(self.labels[label].clone()) {
                    self.send(atom, receiver, code);
                }
            }
            Tail::Loop(_, variables, body) => {
                for (var, atom) in variables {
                    self.send(atom, *var, code);
                    body.statements.splice(0..0, self.rebind(var));
                }
            }
            _ => {}
        }
    }
}
