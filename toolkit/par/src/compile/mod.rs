//! Compiles a closure to an [`Operator`], by running its IR with everything known but the numbers.
//!
//! The program is paused and its heap can be read, so every callee and the form of every captured
//! value are known. Calls are inlined, tail recursion becomes a loop, and the tuples, records,
//! closures and thunks that the operator makes exist only here, as groups of registers. A path that
//! needs anything more ends in a [`Trap`], which costs nothing unless a lane takes it.

mod call;
mod code;
mod control;
mod doom;
mod merge;
mod object;
mod primitive;
mod sequence;
mod value;

use frontdoor_core::ir::{Program, Shape, Site};
use frontdoor_core::offload::{Header, Memory, Word};
use rustc_hash::FxHashMap;

pub(crate) use doom::Doom;

use crate::arrays::Arrays;
use crate::element::{Layout, MAX_DEPTH, Sharing};
use crate::operator::{Block, CaptureId, Exit, Expression, Operand, Operator, Table, Trap};
use crate::reason::{Reason, Refusal};

use call::Activation;
use control::{Edge, Path};
use object::Origin;
use value::Value;

/// The most statements to run, which bounds the time spent on an operator that is refused.
const MAX_WORK: usize = 100_000;
/// Drivers take ever longer for each step of a larger kernel.
const MAX_SIZE: usize = 5_000;
const MAX_CAPTURED: usize = 128;

/// What an operator is compiled against.
pub(crate) struct Context<'a> {
    pub(crate) program: &'a Program,
    pub(crate) memory: &'a dyn Memory,
    pub(crate) arrays: &'a Arrays,
    pub(crate) doom: &'a mut Doom,
    pub(crate) sharing: Sharing,
}

/// The current path has left its block by a trap or a jump, so nothing follows.
struct Ended;

type Flow<T> = Result<T, Ended>;

struct Compiler<'a> {
    context: Context<'a>,
    blocks: Vec<Block>,
    registers: usize,
    cells: usize,
    captured: Vec<i64>,
    origins: FxHashMap<Origin, CaptureId>,
    tables: Vec<Table>,
    traps: Vec<Trap>,

    path: Path,
    /// For each enclosing place that can be jumped to, the jumps so far.
    targets: Vec<Vec<Edge>>,
    activations: Vec<Activation>,
    /// The last place in the user's code.
    site: Option<Site>,
    /// Whether a failure here would be caught inside the operator.
    catching: bool,
    /// Whether this code is a thunk's, run before it is known to be needed.
    speculating: bool,
    work_left: usize,
    /// Why there can be no operator at all.
    refusal: Option<Refusal>,
}

/// Compiles a function value, as called with `arity` arguments of one layout.
///
/// An operator that never [returns](Operator::returns) has that layout as its result.
pub(crate) fn compile(
    context: Context,
    function: Word,
    argument: &Layout,
    arity: usize,
) -> Result<Operator, Refusal> {
    let mut compiler = Compiler {
        context,
        blocks: vec![Block::default()],
        registers: 0,
        cells: 0,
        captured: Vec::new(),
        origins: FxHashMap::default(),
        tables: Vec::new(),
        traps: Vec::new(),
        path: Path::start(),
        targets: Vec::new(),
        activations: Vec::new(),
        site: None,
        catching: false,
        speculating: false,
        work_left: MAX_WORK,
        refusal: None,
    };
    let result = compiler.whole(function, argument, arity).unwrap_or_else(|_| argument.clone());
    let Compiler { blocks, registers, captured, tables, traps, refusal, .. } = compiler;
    refusal.map_or(Ok(()), Err)?;
    let operator = Operator::new(blocks, registers, result, &captured, &tables, &traps);
    if operator.size() > MAX_SIZE || operator.captured.len() > MAX_CAPTURED {
        return Err(Reason::Large.into());
    }
    Ok(operator)
}

impl Compiler<'_> {
    fn whole(&mut self, function: Word, argument: &Layout, arity: usize) -> Flow<Layout> {
        let function = self.import(function, Origin::Operator);
        let arguments = (0..arity)
            .map(|position| {
                let second = position == 1;
                self.assemble(argument, &mut 0, &|word| Expression::Argument { second, word })
            })
            .collect();
        // Each result is forced before the paths meet, where forcing it would be speculation.
        let returns = self.edges(|this, target| {
            let function = this.evaluate(function)?;
            this.apply(function, arguments, target)
        });
        let result = self.value_of(|this, target| {
            for Edge { path, mut values } in returns {
                this.path = path;
                if let Ok(element) = this.element(values.remove(0), MAX_DEPTH) {
                    this.jump(target, vec![element])?;
                }
            }
            Ok(())
        })?;
        let mut words = Vec::new();
        let layout = flatten(&result, &mut words).and_then(Layout::bounded);
        let layout = layout.map_err(|reason| self.give_up(reason))?;
        self.end(Exit::Return(words));
        Ok(layout)
    }

    /// An element whose words come from expressions.
    fn assemble(
        &mut self,
        layout: &Layout,
        next: &mut usize,
        word: &dyn Fn(usize) -> Expression,
    ) -> Value {
        match layout {
            Layout::Number(number) => {
                *next += 1;
                Value::Number(*number, self.compute(word(*next - 1)))
            }
            Layout::Block { tag, fields } => {
                let fields = fields.iter().map(|field| self.assemble(field, next, word)).collect();
                Value::block(*tag, fields)
            }
        }
    }

    /// A value in full, as immutable blocks and numbers.
    fn element(&mut self, value: Value, depth: usize) -> Flow<Value> {
        let value = self.evaluate(value)?;
        self.split(value, &|_, _| true, &mut |this, value| {
            let Some((header, length)) = this.outside(&value) else { return Ok(value) };
            let tag = this.context.sharing.admit(header).map_err(|reason| this.refuse(reason))?;
            let depth = depth.checked_sub(1).ok_or_else(|| this.refuse(Reason::Element))?;
            let fields = (0..length).map(|slot| {
                let field = this.slot(&value, slot);
                this.element(field, depth)
            });
            Ok(Value::block(tag, fields.collect::<Flow<_>>()?))
        })
    }
}

fn flatten(value: &Value, words: &mut Vec<Operand>) -> Result<Layout, Reason> {
    match value {
        &Value::Number(number, operand) => {
            words.push(operand);
            Ok(Layout::Number(number))
        }
        Value::Object(Header::Made(Shape::Block { tag, .. }), fields) => {
            let fields = fields.iter().map(|field| flatten(field, words));
            Ok(Layout::Block { tag: *tag, fields: fields.collect::<Result<_, _>>()? })
        }
        _ => Err(Reason::MixedElements),
    }
}
