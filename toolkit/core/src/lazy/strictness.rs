//! Makes eager the parameters and bindings that are sure to be evaluated before any effect
//! or raise.
//!
//! The analysis goes backwards. It starts by supposing that every function needs all of its
//! parameters and has no effects, and gives up what it cannot confirm until nothing changes.

use frontdoor_surface::{Effect, Evaluation, Order, Primitive};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Definition, body_of, is_lazy, is_plain, lambdas};
use crate::tree::binders;
use crate::typed::{Arm, BinderId, ExprId, ExprKind, Module, ModuleId, Operand, PatternId};
use crate::typed::{PatternKind, Program, Statement};

/// How many variables a demand holds, which keeps a long block linear.
const MAX_DEMANDED: usize = 48;

pub(super) fn mark_needed(program: &mut Program, definitions: &[Definition]) {
    let mut facts = Facts::default();
    while !std::mem::replace(&mut facts.stable, true) {
        facts.needed.clear();
        for &id in definitions {
            let (module, labels) = (&program[id.module], FxHashMap::default());
            let (functions, facts) = (FxHashMap::default(), &mut facts);
            Analysis {
                program,
                id: id.module,
                module,
                facts,
                labels,
                functions,
                impurity: Impurity::Pure,
            }
            .suspended(program[id].value);
        }
    }
    for (&(module, lambda), signature) in &facts.signatures {
        let module = &mut program.modules[module.index()];
        let parameters: Vec<_> = lambdas(module, lambda).map(|it| it.0).collect();
        for (lambda, _) in parameters.into_iter().zip(&signature.needs).filter(|it| *it.1) {
            if let ExprKind::Lambda(evaluation, ..) = &mut module.exprs[lambda.index()].kind {
                *evaluation = Evaluation::Eager;
            }
        }
    }
    for (module, block, index) in facts.needed {
        if let ExprKind::Block(statements, _) =
            &mut program.modules[module.index()].exprs[block.index()].kind
            && let Statement::Let(_, operand) = &mut statements[index]
        {
            operand.evaluation = Evaluation::Eager;
        }
    }
}

/// What code may do besides giving a value. A fault does not count.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Impurity {
    #[default]
    Pure,
    Raises,
    Effects,
}

/// What a call with all of a function's arguments does.
#[derive(Clone, PartialEq)]
struct Signature {
    needs: Vec<bool>,
    impurity: Impurity,
}

#[derive(Default)]
struct Facts {
    signatures: FxHashMap<(ModuleId, ExprId), Signature>,
    /// The lazy variables whose evaluation has effects.
    effectful: FxHashSet<(ModuleId, BinderId)>,
    /// The lazy bindings to make eager, each by its block and its place there.
    needed: Vec<(ModuleId, ExprId, usize)>,
    stable: bool,
}

/// The variables that are sure to be evaluated before the next effect, or `None` where a match fails.
type Demand = Option<Vec<BinderId>>;

const NOTHING: Demand = Some(Vec::new());

fn either(a: Demand, b: Demand) -> Demand {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.into_iter().filter(|it| b.contains(it)).collect()),
        (a, b) => a.or(b),
    }
}

fn both(a: Demand, b: Demand) -> Demand {
    let (mut a, b) = (a?, b?);
    for binder in b {
        if a.len() < MAX_DEMANDED && !a.contains(&binder) {
            a.push(binder);
        }
    }
    Some(a)
}

struct Analysis<'a> {
    program: &'a Program,
    id: ModuleId,
    module: &'a Module,
    facts: &'a mut Facts,
    /// What is demanded after each labelled expression.
    labels: FxHashMap<BinderId, Demand>,
    functions: FxHashMap<BinderId, ExprId>,
    /// That of the code so far, in this function or thunk.
    impurity: Impurity,
}

impl Analysis<'_> {
    /// Analyses code by itself.
    fn suspended(&mut self, expr: ExprId) -> (Demand, Impurity) {
        let outer = std::mem::take(&mut self.impurity);
        let demand = self.expr(expr, NOTHING);
        (demand, std::mem::replace(&mut self.impurity, outer))
    }

    fn signature(&mut self, module: ModuleId, lambda: ExprId) -> &mut Signature {
        let arity = || lambdas(&self.program[module], lambda).count();
        let hoped = || Signature { needs: vec![true; arity()], impurity: Impurity::Pure };
        self.facts.signatures.entry((module, lambda)).or_insert_with(hoped)
    }

    fn takes(&self, demand: &mut Demand, pattern: PatternId) -> bool {
        let (PatternKind::Bind(binder), Some(demand)) = (&self.module[pattern].kind, demand) else {
            return false;
        };
        demand.iter().position(|it| it == binder).map(|at| demand.remove(at)).is_some()
    }

    fn function(&mut self, lambda: ExprId) {
        let (mut demand, impurity) = self.suspended(body_of(self.module, lambda));
        let needs: Vec<_> = lambdas(self.module, lambda)
            .map(|(_, evaluation, pattern)| {
                evaluation == Evaluation::Eager || self.takes(&mut demand, pattern)
            })
            .collect();
        let signature = self.signature(self.id, lambda);
        let before = signature.clone();
        signature.impurity = signature.impurity.max(impurity);
        signature.needs.iter_mut().zip(needs).for_each(|(hoped, found)| *hoped &= found);
        let unchanged = *signature == before;
        self.facts.stable &= unchanged;
    }

    /// What is left of a demand before code of this impurity.
    fn across(&mut self, impurity: Impurity, after: Demand) -> Demand {
        self.impurity = self.impurity.max(impurity);
        if impurity == Impurity::Pure { after } else { NOTHING }
    }

    fn effect(&mut self) -> Demand {
        self.across(Impurity::Effects, NOTHING)
    }

    /// What is demanded before an expression, given what is demanded after it.
    fn expr(&mut self, expr: ExprId, after: Demand) -> Demand {
        let module = self.module;
        match &module[expr].kind {
            ExprKind::Literal(_) | ExprKind::Global(..) | ExprKind::Primitive(_) => after,
            ExprKind::Local(binder, _) => {
                let effectful = self.facts.effectful.contains(&(self.id, *binder));
                both(Some(vec![*binder]), if effectful { self.effect() } else { after.or(NOTHING) })
            }
            ExprKind::Lambda(_, pattern, _) if is_plain(module, *pattern) => {
                self.function(expr);
                after
            }
            ExprKind::Lambda(_, _, body) | ExprKind::Delay(body) => {
                self.suspended(*body);
                after
            }
            ExprKind::Apply(head, operands) => self.apply(*head, operands, after),
            ExprKind::Tuple(operands) => self.operands(operands, |_| false, after),
            ExprKind::Construct(id, operands) => {
                let fields = &self.program[*id].fields;
                self.operands(operands, |index| fields[index].strict, after)
            }
            ExprKind::Update(base, id, given) => {
                let fields = self.program[*id].fields.iter().zip(given);
                let (strict, operands): (Vec<_>, Vec<_>) =
                    fields.filter_map(|(field, it)| Some((field.strict, (*it)?))).unzip();
                let after = self.operands(&operands, |index| strict[index], after);
                self.expr(*base, after)
            }
            ExprKind::Field(object, ..) => self.expr(*object, after),
            ExprKind::If(condition, then, otherwise) => {
                let then = self.expr(*then, after.clone());
                let branches = either(then, self.expr(*otherwise, after));
                self.expr(*condition, branches)
            }
            ExprKind::Match(scrutinee, arms) => self.match_(*scrutinee, arms, after),
            ExprKind::Block(statements, result) => self.block(expr, statements, *result, after),
            ExprKind::Labelled(label, body) => {
                self.labels.insert(*label, after.clone());
                self.expr(*body, after)
            }
            ExprKind::Exit(label, value) => {
                self.expr(*value, self.labels.get(label).cloned().unwrap_or(NOTHING))
            }
            other => {
                let labels = std::mem::take(&mut self.labels);
                other.parts().into_iter().for_each(|part| _ = self.expr(part, NOTHING));
                self.labels = labels;
                let stores = matches!(other, ExprKind::SetField(..) | ExprKind::SetLocal(..));
                if stores && is_lazy(module) { self.effect() } else { NOTHING }
            }
        }
    }

    fn operands(
        &mut self,
        operands: &[Operand],
        strict: impl Fn(usize) -> bool,
        mut after: Demand,
    ) -> Demand {
        // Lazy operands that are needed have no order among themselves, and follow the eager ones.
        let mut needed = NOTHING;
        for (index, operand) in operands.iter().enumerate() {
            if operand.evaluation == Evaluation::Lazy {
                let (demand, impurity) = self.suspended(operand.value);
                if strict(index) {
                    needed = both(needed, demand);
                    after = self.across(impurity, after);
                }
            }
        }
        let mut eager: Vec<_> =
            operands.iter().filter(|it| it.evaluation == Evaluation::Eager).collect();
        if self.module.profile.order == Order::LeftToRight {
            eager.reverse();
        }
        eager
            .into_iter()
            .fold(both(needed, after), |after, operand| self.expr(operand.value, after))
    }

    fn apply(&mut self, head: ExprId, operands: &[Operand], after: Demand) -> Demand {
        let signature = match self.module[head].kind {
            ExprKind::Primitive(primitive) => Some(self.primitive(primitive)),
            ExprKind::Global(id, _) => {
                let value = self.program[id].value;
                Some(match self.program[id.module][value].kind {
                    ExprKind::Primitive(primitive) => self.primitive(primitive),
                    _ => self.signature(id.module, value).clone(),
                })
            }
            ExprKind::Local(binder, _) => {
                self.functions.get(&binder).copied().map(|it| self.signature(self.id, it).clone())
            }
            _ => None,
        };
        let Some(Signature { needs, impurity }) = signature.filter(|it| !it.needs.is_empty())
        else {
            let after = self.effect();
            let after = self.operands(operands, |_| false, after);
            return self.expr(head, after);
        };
        if operands.len() < needs.len() {
            return self.operands(operands, |_| false, after);
        }
        let after =
            if operands.len() > needs.len() { self.effect() } else { self.across(impurity, after) };
        self.operands(operands, |index| needs.get(index) == Some(&true), after)
    }

    /// What eager code writes is its own business: it is how big numbers are built, for one.
    fn primitive(&self, primitive: Primitive) -> Signature {
        let least = if is_lazy(self.module) { Effect::Writes } else { Effect::Io };
        let impurity = match primitive {
            Primitive::Raise | Primitive::Fail => Impurity::Raises,
            Primitive::Force => Impurity::Effects,
            _ if primitive.effect() >= least => Impurity::Effects,
            _ => Impurity::Pure,
        };
        Signature { needs: vec![true; primitive.operands().len()], impurity }
    }

    fn match_(&mut self, scrutinee: ExprId, arms: &[Arm], after: Demand) -> Demand {
        let module = self.module;
        let columns = match &module[scrutinee].kind {
            ExprKind::Tuple(columns) if super::all_lazy(columns) => &columns[..],
            _ => &[],
        };
        // The columns that every match so far has had to look at first, unless it took an arm.
        let (mut demand, mut tested) = (None, NOTHING);
        for (row, arm) in arms.iter().enumerate() {
            let mut taken = self.expr(arm.body, after.clone());
            if let Some(guard) = arm.guard {
                taken = self.expr(guard, NOTHING);
            }
            if let PatternKind::Tuple(parts) = &module[arm.pattern].kind {
                let mut first = row == 0;
                for (&part, column) in parts.iter().zip(columns) {
                    let ExprKind::Local(binder, _) = module[column.value].kind else { break };
                    let looks = looks_inside(module, part);
                    if looks || self.takes(&mut taken, part) {
                        taken = both(Some(vec![binder]), taken.or(NOTHING));
                    }
                    if looks && std::mem::take(&mut first) {
                        tested = Some(vec![binder]);
                    }
                    first &= is_plain(module, part);
                }
            }
            demand = either(demand, taken);
        }
        if arms.first().is_some_and(|arm| is_lazy(module) && !looks_inside(module, arm.pattern)) {
            self.suspended(scrutinee);
            return demand;
        }
        self.expr(scrutinee, both(tested, demand))
    }

    fn block(
        &mut self,
        block: ExprId,
        statements: &[Statement],
        result: ExprId,
        after: Demand,
    ) -> Demand {
        let module = self.module;
        for statement in statements {
            match statement {
                Statement::Let(pattern, operand) => {
                    if let PatternKind::Bind(binder) = module[*pattern].kind
                        && !module[binder].mutable
                    {
                        self.functions.insert(binder, operand.value);
                    }
                }
                Statement::Rec(group) => {
                    self.functions.extend(group.iter().map(|it| (it.binder, it.operand.value)));
                }
                Statement::Do(_) => {}
            }
        }
        let mut demand = self.expr(result, after);
        for (index, statement) in statements.iter().enumerate().rev() {
            match *statement {
                Statement::Do(expr) => demand = self.expr(expr, demand),
                Statement::Let(pattern, Operand { evaluation, value }) => {
                    let binders = binders(module, pattern);
                    let needed = demand.iter().flatten().any(|it| binders.contains(it));
                    demand.iter_mut().for_each(|it| it.retain(|it| !binders.contains(it)));
                    if evaluation == Evaluation::Eager {
                        demand = self.expr(value, demand);
                        continue;
                    }
                    let (own, impurity) = self.thunk(&binders, value);
                    if needed {
                        self.facts.needed.push((self.id, block, index));
                        self.impurity = self.impurity.max(impurity);
                        demand =
                            if impurity == Impurity::Effects { own } else { both(own, demand) };
                    }
                }
                Statement::Rec(ref group) => {
                    for binding in group {
                        self.thunk(&[binding.binder], binding.operand.value);
                        if binding.operand.evaluation == Evaluation::Eager {
                            demand = self.effect();
                        }
                    }
                }
            }
        }
        demand
    }

    /// Analyses the code that these variables stand for.
    fn thunk(&mut self, binders: &[BinderId], value: ExprId) -> (Demand, Impurity) {
        let (demand, impurity) = self.suspended(value);
        for &binder in binders.iter().filter(|_| impurity == Impurity::Effects) {
            self.facts.stable &= !self.facts.effectful.insert((self.id, binder));
        }
        (demand, impurity)
    }
}

/// Whether matching a pattern starts by evaluating its subject.
pub(super) fn looks_inside(module: &Module, pattern: PatternId) -> bool {
    match module[pattern].kind {
        PatternKind::Wildcard | PatternKind::Bind(_) => false,
        PatternKind::As(inner, _) | PatternKind::Or(inner, _) => looks_inside(module, inner),
        _ => true,
    }
}
