//! Where paths meet: one description of values that differ between them, and the copies on each
//! path that make it true.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use frontdoor_core::ir::Shape;
use frontdoor_core::offload::Header;
use frontdoor_surface::Primitive;

use super::control::{Edge, Mark, Path};
use super::value::{CellId, Contents, Value};
use super::{Compiler, Ended, Flow};
use crate::element::Number;
use crate::operator::{Exit, Operand, Register};
use crate::reason::Reason;
use crate::request::HANDLE_TAG;

/// Values that still differ this far down are taken for lists or trees.
const MAX_DEPTH: usize = 12;

struct Meeting {
    /// `None` for a path that has trapped on its way here.
    paths: Vec<Option<Path>>,
    /// The cells that every path has. They keep their identity.
    common: BTreeSet<CellId>,
    /// The other cells that each path has given up, to become a cell of the merged path.
    surrendered: BTreeSet<(usize, CellId)>,
    merged: BTreeMap<CellId, Contents>,
}

/// A value on some of the paths, each by its position.
type Incoming = Vec<(usize, Value)>;

/// Values with the same outline share registers. Those with different ones make a choice.
#[derive(PartialEq)]
enum Outline {
    Number(Number),
    Object(Header, usize),
    NewCell(Header, usize),
    Itself(Value),
}

impl Compiler<'_> {
    /// Goes on from where some jumps meet, and gives the values that they bring.
    pub(super) fn merge(&mut self, mut edges: Vec<Edge>) -> Flow<Vec<Value>> {
        if edges.len() <= 1 {
            let Edge { path, values } = edges.pop().ok_or(Ended)?;
            self.path = path;
            return Ok(values);
        }
        let is_common = |cell: &CellId| edges.iter().all(|edge| edge.path.cells.contains_key(cell));
        let mut meeting = Meeting {
            common: edges[0].path.cells.keys().copied().filter(is_common).collect(),
            paths: edges.iter().map(|edge| Some(edge.path.clone())).collect(),
            surrendered: BTreeSet::new(),
            merged: BTreeMap::new(),
        };
        let mut values = Vec::new();
        for position in 0..edges[0].values.len() {
            let incoming = edges.iter().map(|edge| edge.values[position].clone()).enumerate();
            values.push(self.unite(&mut meeting, incoming.collect(), 0)?);
        }
        for cell in meeting.common.clone() {
            let contents: Vec<_> = edges.iter().map(|edge| &edge.path.cells[&cell]).collect();
            // A thunk that any path has not run is run again if it is needed.
            let merged = match contents.iter().find(|it| is_waiting(it.header)) {
                Some(&waiting) => waiting.clone(),
                None => {
                    let slots = contents.iter().map(|it| it.slots.clone()).enumerate().collect();
                    let slots = self.unite_slots(&mut meeting, slots, 0)?;
                    Contents { header: contents[0].header, slots }
                }
            };
            meeting.merged.insert(cell, merged);
        }

        let block = self.new_block();
        for path in meeting.paths.iter().flatten() {
            self.blocks[path.block.index()].exit = Exit::Jump(block);
        }
        self.path = Path { block, cells: meeting.merged };
        Ok(values)
    }

    fn unite(&mut self, meeting: &mut Meeting, incoming: Incoming, depth: usize) -> Flow<Value> {
        self.spend()?;
        if let Some((_, first)) = incoming.first()
            && incoming.iter().all(|(_, value)| value == first)
            && meeting.can_keep(first, incoming.len() == meeting.paths.len())
        {
            return Ok(first.clone());
        }
        if depth > MAX_DEPTH {
            return Err(self.give_up(Reason::Structure));
        }

        let mut groups: Vec<(Outline, Incoming)> = Vec::new();
        // For each path: which of its cases it has, and the group of each.
        let mut choices = Vec::new();
        for (path, value) in incoming {
            let Some((which, cases)) = self.on_path(meeting, path, |this| this.cases(value)) else {
                continue;
            };
            let mut positions = Vec::new();
            for case in cases.iter() {
                let outline = self.outline(meeting, path, case);
                let position = groups.iter().position(|it| it.0 == outline).unwrap_or(groups.len());
                if position == groups.len() {
                    groups.push((outline, Vec::new()));
                } else if positions.contains(&position) {
                    return Err(self.give_up(Reason::Aliases));
                }
                groups[position].1.push((path, case.clone()));
                positions.push(position);
            }
            choices.push((path, which, positions));
        }

        let cases = groups.into_iter().map(|group| self.unite_alike(meeting, group, depth));
        let mut cases = cases.collect::<Flow<Vec<_>>>()?;
        if cases.len() <= 1 {
            return Ok(cases.pop().unwrap_or(Value::UNIT));
        }
        let chosen = self.register();
        for (path, which, positions) in choices {
            self.on_path(meeting, path, |this| {
                let position = this.look_up(which, &positions);
                this.assign(this.path.block, chosen, position);
                Ok(())
            });
        }
        Ok(Value::Choice(Operand::Register(chosen), cases.into()))
    }

    /// A value as a choice, if only of one case. A thunk is run now, since it cannot be kept.
    fn cases(&mut self, value: Value) -> Flow<(Operand, Rc<[Value]>)> {
        let outer = std::mem::replace(&mut self.speculating, true);
        let value = self.evaluate(value);
        self.speculating = outer;
        Ok(match value? {
            Value::Choice(which, cases) => (which, cases),
            value => (Operand::Constant(0), [value].into()),
        })
    }

    /// `table[index]`, without a branch.
    fn look_up(&mut self, index: Operand, table: &[usize]) -> Operand {
        if table.len() > 1 && table.iter().copied().eq(0..table.len()) {
            return index;
        }
        (0..).zip(table).fold(Operand::Constant(0), |sum, (key, &entry)| {
            let is_key = self.calculate(Primitive::I64Eq, &[index, Operand::Constant(key)]);
            let term =
                self.calculate(Primitive::I64Mul, &[is_key, Operand::Constant(entry as i64)]);
            self.calculate(Primitive::I64Add, &[sum, term])
        })
    }

    /// Adds code to the end of one of the paths, unless it has ended or does so now.
    fn on_path<T>(
        &mut self,
        meeting: &mut Meeting,
        path: usize,
        code: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Option<T> {
        self.path = meeting.paths[path].take()?;
        let result = code(self).ok()?;
        meeting.paths[path] = Some(std::mem::replace(&mut self.path, Path::start()));
        Some(result)
    }

    fn outline(&mut self, meeting: &mut Meeting, path: usize, value: &Value) -> Outline {
        let outside = self.on_path(meeting, path, |this| Ok(this.outside(value))).flatten();
        match (value, outside) {
            (&Value::Number(number, _), _) => Outline::Number(number),
            (Value::Cell(cell), Some((header, length))) if !meeting.common.contains(cell) => {
                Outline::NewCell(header, length)
            }
            (Value::Object(..), Some((header, length))) => Outline::Object(header, length),
            (Value::Heap(_) | Value::Static(_), Some((header, length))) if is_plain(header) => {
                Outline::Object(header, length)
            }
            _ => Outline::Itself(value.clone()),
        }
    }

    fn unite_alike(
        &mut self,
        meeting: &mut Meeting,
        (outline, incoming): (Outline, Incoming),
        depth: usize,
    ) -> Flow<Value> {
        let (header, length, is_cell) = match outline {
            Outline::Itself(value) => return Ok(value),
            Outline::Object(header, length) => (header, length, false),
            Outline::NewCell(header, length) => (header, length, true),
            Outline::Number(number) => {
                let register = self.register();
                for (path, value) in incoming {
                    if let (Some(path), Value::Number(_, operand)) = (&meeting.paths[path], value) {
                        self.assign(path.block, register, operand);
                    }
                }
                return Ok(Value::Number(number, Operand::Register(register)));
            }
        };
        let mut slots = Vec::new();
        for (path, value) in incoming {
            if let Value::Cell(cell) = value
                && !meeting.surrendered.insert((path, cell))
            {
                return Err(self.give_up(Reason::Aliases));
            }
            let read = |this: &mut Self| Ok((0..length).map(|it| this.slot(&value, it)).collect());
            slots.extend(self.on_path(meeting, path, read).map(|it| (path, it)));
        }
        let slots = self.unite_slots(meeting, slots, depth)?;
        if !is_cell {
            return Ok(Value::Object(header, slots));
        }
        let cell = self.cell_id();
        meeting.merged.insert(cell, Contents { header, slots });
        Ok(Value::Cell(cell))
    }

    fn unite_slots(
        &mut self,
        meeting: &mut Meeting,
        objects: Vec<(usize, Rc<[Value]>)>,
        depth: usize,
    ) -> Flow<Rc<[Value]>> {
        let length = objects.first().map_or(0, |(_, slots)| slots.len());
        let unite = |slot: usize| {
            let incoming = objects.iter().map(|(path, slots)| (*path, slots[slot].clone()));
            self.unite(meeting, incoming.collect(), depth + 1)
        };
        (0..length).map(unite).collect()
    }

    /// Whether what a loop `assumed` covers what it has `found`. If so, copies the one to the other.
    pub(super) fn carry(&mut self, assumed: &Edge, found: &Edge, start: &Mark) -> bool {
        let mut carry =
            Carry { assumed: &assumed.path, found: &found.path, start, copies: Vec::new() };
        let mut older = found.path.cells.keys().filter(|cell| cell.index() < start.cells);
        let covers =
            carry.all(&assumed.values, &found.values) && older.all(|&it| carry.cell(it, it));
        if covers {
            for (register, operand) in carry.copies {
                self.assign(self.path.block, register, operand);
            }
        }
        covers
    }
}

impl Meeting {
    /// Whether a value means the same on the merged path. If only some paths have it, its registers
    /// may belong to a loop's body, which would overwrite them.
    fn can_keep(&self, value: &Value, on_all_paths: bool) -> bool {
        let all = |values: &[Value]| values.iter().all(|value| self.can_keep(value, on_all_paths));
        match value {
            Value::Number(_, operand) => on_all_paths || !matches!(operand, Operand::Register(_)),
            Value::Heap(_) | Value::Static(_) => true,
            Value::Cell(cell) => self.common.contains(cell),
            Value::Object(_, slots) => all(slots),
            Value::Choice(_, cases) => on_all_paths && all(cases),
        }
    }
}

fn is_waiting(header: Header) -> bool {
    matches!(header, Header::Made(Shape::Thunk(_) | Shape::Lazy(_)))
}

/// Whether an object is nothing more than its slots.
fn is_plain(header: Header) -> bool {
    match header {
        Header::Made(Shape::Block { tag, mutable }) => !mutable && tag != HANDLE_TAG,
        _ => false,
    }
}

struct Carry<'a> {
    assumed: &'a Path,
    found: &'a Path,
    /// The registers and cells from here on are the loop's own.
    start: &'a Mark,
    copies: Vec<(Register, Operand)>,
}

impl Carry<'_> {
    fn all(&mut self, assumed: &[Value], found: &[Value]) -> bool {
        assumed.len() == found.len() && assumed.iter().zip(found).all(|(a, b)| self.value(a, b))
    }

    fn value(&mut self, assumed: &Value, found: &Value) -> bool {
        match (assumed, found) {
            (&Value::Number(a, x), &Value::Number(b, y)) => a == b && self.operand(x, y),
            (Value::Object(a, x), Value::Object(b, y)) => a == b && self.all(x, y),
            (Value::Choice(a, x), Value::Choice(b, y)) => self.operand(*a, *b) && self.all(x, y),
            (&Value::Cell(a), &Value::Cell(b)) if a.min(b).index() >= self.start.cells => {
                self.cell(a, b)
            }
            _ => assumed == found,
        }
    }

    fn cell(&mut self, assumed: CellId, found: CellId) -> bool {
        let (assumed, found) = (&self.assumed.cells[&assumed], &self.found.cells[&found]);
        assumed.header == found.header && self.all(&assumed.slots, &found.slots)
    }

    fn operand(&mut self, assumed: Operand, found: Operand) -> bool {
        match assumed {
            Operand::Register(register) if register.index() >= self.start.registers => {
                self.copies.push((register, found));
                true
            }
            _ => assumed == found,
        }
    }
}
