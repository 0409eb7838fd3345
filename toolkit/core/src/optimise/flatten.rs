//! Passes a join point the fields of a block, where every jump has just made one and the code after
//! only looks into it. The block is made again after the join, for the simplifier to see through.

use frontdoor_surface::Primitive;
use rustc_hash::FxHashMap;

use crate::ir::{Atom, Function, Label, Op, Repr, Shape, Statement, Static, Tail, Var};

/// A block with more fields than this would crowd the registers.
const MAX_FIELDS: usize = 6;

/// The immutable blocks whose fields are known.
struct Blocks<'a> {
    made: FxHashMap<Var, (Shape, Vec<Atom>)>,
    statics: &'a [Static],
}

impl Blocks<'_> {
    fn of(&self, atom: Atom) -> Option<(Shape, &[Atom])> {
        let (shape, fields) = match atom {
            Atom::Var(var) => self.made.get(&var).map(|(shape, fields)| (*shape, fields))?,
            Atom::Static(id) => match &self.statics[id.index()] {
                Static::Object(shape, fields) => (*shape, fields),
                _ => return None,
            },
            _ => return None,
        };
        let is_plain = fields.len() <= MAX_FIELDS && !fields.contains(&Atom::Hole);
        (is_plain && matches!(shape, Shape::Block { mutable: false, .. }))
            .then_some((shape, fields))
    }
}

/// For each variable of a join point, the shape and size of all that it receives, if they agree.
type Agreement = Vec<Option<(Shape, usize)>>;

/// Gives whether anything changed.
pub(super) fn flatten_joins(function: &mut Function, statics: &[Static]) -> bool {
    let mut blocks = Blocks { made: FxHashMap::default(), statics };
    let agreed = agreements(function, &mut blocks);
    if agreed.is_empty() {
        return false;
    }
    function.body.walk_mut(&mut |block| {
        if let Tail::Jump(label, atoms) = &mut block.tail
            && let Some(agreement) = agreed.get(label)
        {
            let spread = atoms.iter().zip(agreement).flat_map(|(atom, agreed)| {
                agreed.and(blocks.of(*atom)).map_or(std::slice::from_ref(atom), |block| block.1)
            });
            *atoms = spread.copied().collect();
        }
        for mut statement in std::mem::take(&mut block.statements) {
            let mut remade = Vec::new();
            if let Statement::Join(label, variables, _) = &mut statement
                && let Some(agreement) = agreed.get(label)
            {
                for (var, agreed) in std::mem::take(variables).into_iter().zip(agreement) {
                    let Some((shape, size)) = *agreed else {
                        variables.push(var);
                        continue;
                    };
                    let field = |_| Function::add_variable(&mut function.variables, Repr::Word);
                    let fields: Vec<Var> = (0..size).map(field).collect();
                    variables.extend(&fields);
                    let fields = fields.into_iter().map(Atom::Var).collect();
                    remade.push(Statement::Let(var, Op::New(shape, fields)));
                }
            }
            block.statements.push(statement);
            block.statements.append(&mut remade);
        }
    });
    true
}

/// The join points that have a variable to flatten.
fn agreements(function: &Function, blocks: &mut Blocks) -> FxHashMap<Label, Agreement> {
    let mut escapes = vec![0_isize; function.variables.len()];
    let (mut joins, mut agreed) = (Vec::new(), FxHashMap::<Label, Agreement>::default());
    function.body.walk(&mut |block| {
        for atom in block.atoms() {
            if let Atom::Var(var) = atom {
                escapes[var.index()] += 1;
            }
        }
        for statement in &block.statements {
            match statement {
                Statement::Let(var, Op::New(shape, fields)) => {
                    blocks.made.insert(*var, (*shape, fields.clone()));
                }
                Statement::Let(_, Op::Load(Atom::Var(object), _)) => escapes[object.index()] -= 1,
                Statement::Let(_, Op::Primitive(primitive, operands, _))
                    if let (Primitive::IsImmediate | Primitive::ValueTag, [Atom::Var(object)]) =
                        (primitive, &operands[..]) =>
                {
                    escapes[object.index()] -= 1;
                }
                Statement::Join(label, variables, _) => joins.push((*label, variables)),
                _ => {}
            }
        }
        if let Tail::Jump(label, atoms) = &block.tail {
            let sent = atoms.iter().map(|&atom| blocks.of(atom).map(|it| (it.0, it.1.len())));
            let agreement = agreed.entry(*label).or_insert_with(|| sent.clone().collect());
            agreement
                .iter_mut()
                .zip(sent)
                .for_each(|(all, one)| *all = all.filter(|_| *all == one));
        }
    });
    let flattened = joins.into_iter().filter_map(|(label, variables)| {
        let mut agreement = agreed.remove(&label)?;
        for (agreed, var) in agreement.iter_mut().zip(variables) {
            *agreed = agreed.filter(|_| escapes[var.index()] == 0);
        }
        agreement.iter().any(Option::is_some).then_some((label, agreement))
    });
    flattened.collect()
}
