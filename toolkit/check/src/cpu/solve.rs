//! Runs each group's instructions. The groups come after those that they need, so none waits.

use frontdoor_surface::packed::Tag;

use super::unify::{Failure, Types};
use crate::image::{Image, Table};
use crate::layout::*;
use crate::rules::rule_of;

pub(super) fn solve(image: &mut Image, code: &Table<Instruction>) {
    let Image { nodes, definitions, heap, places, groups, facts } = image;
    let mut solver = Solver {
        nodes,
        places,
        definitions,
        facts,
        types: Types::new(heap),
        group: Group::default(),
    };
    for index in 0..groups.0.len() {
        let group = groups.0[index];
        solver.group = group;
        solver.types.enter(&group);
        let result = match group.pc {
            NONE => solver.close(&groups.0[group.earliest as usize..index]),
            _ => solver.run(code),
        };
        groups.0[index] = Group { status: result.err().unwrap_or(SOLVED), ..solver.group };
    }
}

pub(super) struct Solver<'a> {
    pub(super) nodes: &'a Table<Node>,
    pub(super) places: &'a Table<Place>,
    pub(super) definitions: &'a mut Table<Definition>,
    pub(super) facts: &'a mut Table<Fact>,
    pub(super) types: Types<'a>,
    pub(super) group: Group,
}

impl Solver<'_> {
    fn run(&mut self, code: &Table<Instruction>) -> Result<(), Failure> {
        while self.group.pc != NONE {
            self.group.pc = self.execute(self.group.pc / STATIONS, code[self.group.pc])?;
        }
        Ok(())
    }

    /// Runs one of a node's instructions, and gives the next.
    fn execute(
        &mut self,
        node: u32,
        Instruction { op, expected, operand, next }: Instruction,
    ) -> Result<u32, Failure> {
        self.types.node = node;
        if expected != 0 {
            let expected = self.type_from(expected);
            self.facts[node].ty =
                if op & OPENS != 0 { self.open(node, expected, ASSUMED)? } else { expected };
        }
        if op & SETTLES != 0 {
            self.settle(node, op & ABSTRACTS != 0)?;
        }
        match op & OP_CODE {
            OP_PASS => {}
            OP_UNIFY => self.expect(node, operand, op)?,
            OP_HOLD => self.facts[node].shape = self.type_from(operand),
            OP_SPLIT => self.split(node, operand)?,
            OP_FRESH => self.facts[node].ty = self.types.variable(operand),
            OP_ASSUME => {
                let (inside, value) =
                    (self.types.heap[operand + SCHEME_INSIDE], self.nodes[node].children[1]);
                self.facts[node].ty = self.unqualify(operand, inside, value, ASSUMED)?;
            }
            OP_INSTANTIATE => self.instantiate(node, operand, NEEDED)?,
            OP_GENERALISE => {
                let owner = self.places[operand].owner;
                let scheme = self.scheme_of(operand, owner, level_of(owner))?;
                self.instantiate(node, scheme, NEEDED)?;
            }
            OP_AWAIT => match self.definitions[operand] {
                Definition { scheme: 0, .. } => self.facts[node].shape = ERROR,
                Definition { scheme, unit, .. } => {
                    if unit != self.group.unit && self.types.heap[scheme + SCHEME_FLAGS] & OPEN != 0
                    {
                        return Err(DEFERRED);
                    }
                    self.instantiate(node, scheme, NEEDED)?;
                }
            },
            OP_CHOOSE => {
                self.choose(node, operand, if op & UNPACKS != 0 { ASSUMED } else { NEEDED })?
            }
            OP_BRANCH => {
                let subject = self.type_from(operand);
                if self.types.head(subject) == self.nodes[node].payload {
                    self.facts[node].mark = TAKEN;
                    return Ok(station(node + 1, ENTER));
                }
            }
            OP_RESTRICT => {
                let value = self.nodes[node].children[1];
                if !self.is_value(value) {
                    self.group.left = self.facts[value].ty;
                    // With classes, a variable that was spared could make a function of the computation.
                    match self.group.classes {
                        0 => self.types.restrict(self.group.left, operand)?,
                        _ => self.types.lower(self.group.left, operand, 0)?,
                    }
                }
            }
            OP_RELEASE => {
                (self.types.heap[operand], self.types.heap[operand + 1]) =
                    (VARIABLE | level_of(node), 0)
            }
            OP_PUBLISH => {
                let row = self.nodes[node].payload;
                self.definitions[row].scheme =
                    self.scheme_of(node, self.definitions[row].first, WEAK_LEVEL)?;
            }
            code @ (OP_SUBSTITUTE | OP_STIFFEN) => {
                let model = self.type_from(operand);
                self.facts[node].shape = self.substitute(node, model, code == OP_STIFFEN)?;
            }
            _ => unreachable!("emit leaves no other instruction"),
        }
        if op & RETURNS != 0 {
            self.expect(node, CODOMAIN_OF | node, op)?;
        }
        Ok(next)
    }

    /// Unifies the type that a node must have with a source.
    fn expect(&mut self, node: u32, source: u32, op: u32) -> Result<(), Failure> {
        let mut found = self.type_from(source);
        if op & OPENS != 0 {
            found = match self.open(node, found, OPENED)? {
                opened if opened != found => opened,
                _ => self.without_optionals(found, self.facts[node].ty),
            };
        }
        if self.facts[node].ty == 0 {
            self.facts[node].ty = found;
            return Ok(());
        }
        self.unify(self.facts[node].ty, found)
    }

    /// The type that a source stands for. A node that has none yet gets a new variable.
    fn type_from(&mut self, source: u32) -> u32 {
        let (kind, node) = (source & SOURCE_KIND, source & !SOURCE_KIND);
        if kind == JUST {
            return CONSTANT | node;
        }
        let Fact { ty, shape, .. } = &mut self.facts[node];
        match kind {
            TYPE_OF => {
                if *ty == 0 {
                    *ty = self.types.variable(level_of(node));
                }
                *ty
            }
            DOMAIN_OF if *shape != ERROR => self.types.heap[self.types.heap[*shape] + 1],
            CODOMAIN_OF if *shape != ERROR => self.types.heap[*shape + 1],
            _ => *shape,
        }
    }

    pub(super) fn unify(&mut self, left: u32, right: u32) -> Result<(), Failure> {
        (self.group.left, self.group.right) = (left, right);
        self.types.unify(left, right)
    }

    fn split(&mut self, node: u32, source: u32) -> Result<(), Failure> {
        if self.facts[node].shape != 0 {
            // An earlier argument has arranged the call.
            return Ok(());
        }
        let ty = self.type_from(source);
        let (ty, arrow) = (self.types.heap.view(ty).0, self.nodes.arrow_of(node));
        let found = self.types.heap.function(ty).map(|(_, found)| found);
        if self.nodes[node].is(Tag::Apply)
            && (arrow != ARROW || found.is_some_and(|it| it != ARROW))
        {
            return self.arrange(node, ty);
        }
        if found == Some(arrow) || ty == ERROR {
            self.facts[node].shape = ty;
            return Ok(());
        }
        self.facts[node].shape = self.types.arrow(arrow, level_of(node));
        self.unify(ty, self.facts[node].shape)
    }

    fn choose(&mut self, node: u32, source: u32, reason: u32) -> Result<(), Failure> {
        let subject = self.type_from(source);
        let (head, heap) = (self.types.head(subject), &self.types.heap);
        let members = heap.list(self.places[node].referent);
        let member = *members
            .iter()
            .find(|&&member| heap[member - MEMBER_HEAD] == head)
            .unwrap_or(&members[0]);
        let first = self.nodes[node].children[0];
        let is_misfit = rule_of(&self.nodes[node]).has(HAS_OPERANDS)
            && heap[member - MEMBER_COUNT] != self.nodes.chain_length(first);
        if is_misfit {
            self.group.left = member;
            return Err(MISFIT);
        }
        self.instantiate(node, member, reason)?;
        let owner = self.type_from(DOMAIN_OF | node);
        let flags = if reason == ASSUMED { self.types.heap[member + SCHEME_FLAGS] } else { 0 };
        let reach = (flags & REFINES != 0).then(|| self.nodes.reach_of(self.places, node));
        (self.group.left, self.group.right) = (subject, owner);
        self.types.is_tolerant = flags & TOLERANT != 0;
        let result = self.types.refine(subject, owner, reach);
        self.types.is_tolerant = false;
        result
    }

    fn instantiate(&mut self, node: u32, scheme: u32, reason: u32) -> Result<(), Failure> {
        let (mark, root) = self.types.instantiate(scheme, level_of(node), reason == ASSUMED)?;
        let shape = self.unqualify(scheme, root, node, reason)?;
        self.facts[node] = Fact { shape, scheme, mark, ..self.facts[node] };
        Ok(())
    }

    /// Claims the context in a scheme's root, if it has one, and gives the type.
    fn unqualify(
        &mut self,
        scheme: u32,
        root: u32,
        node: u32,
        reason: u32,
    ) -> Result<u32, Failure> {
        if self.types.heap[scheme + SCHEME_FLAGS] & QUALIFIED == 0 {
            return Ok(root);
        }
        self.claim(self.types.heap[root], node, reason)?;
        Ok(self.types.heap[root + 1])
    }

    /// The body of a type that is written as polymorphic, or else the type itself. One that is only
    /// reached through a variable stays closed, which keeps inference predicative.
    fn open(&mut self, node: u32, ty: u32, reason: u32) -> Result<u32, Failure> {
        let heap = &self.types.heap;
        if ty & TYPE_KIND == CONSTANT || heap[ty] & CONSTANT_KIND != FORALL {
            return Ok(ty);
        }
        let (scheme, parts) = (heap[ty] & !CONSTANT_KIND, heap[ty + 1]);
        let (_, root) = self.types.instantiate(scheme, level_of(node), reason == ASSUMED)?;
        let pair = self.unqualify(scheme, root, node, reason)?;
        self.unify(parts, self.types.heap[pair])?;
        Ok(self.types.heap[pair + 1])
    }

    /// A binder's scheme. Settling has left its group's context, if any, as the shape of `owner`.
    fn scheme_of(&mut self, binder: u32, owner: u32, level: u32) -> Result<u32, Failure> {
        if self.facts[binder].scheme == 0 {
            let (root, flags) = match (self.facts[owner].shape, self.facts[binder].ty) {
                (0, ty) => (ty, 0),
                (context, ty) => (self.types.heap.append([context, ty]), QUALIFIED),
            };
            self.facts[binder].scheme = self.types.generalise(binder, root, level, flags)?;
        }
        Ok(self.facts[binder].scheme)
    }

    /// Whether evaluating an expression can make nothing mutable that its result could reach.
    fn is_value(&self, root: u32) -> bool {
        let flags = |node: u32| self.types.heap[self.facts[node].scheme + SCHEME_FLAGS];
        let (mut next, mut pending) = (Some(root), Vec::new());
        while let Some(index) = next {
            let node = &self.nodes[index];
            let rule = rule_of(node);
            let is_inert = node.is(Tag::Apply) && self.nodes[index + 1].is(Tag::Primitive) && {
                self.types.heap[self.nodes[index + 1].payload + SCHEME_FLAGS] & INERT != 0
            };
            if (rule.has(EFFECT) && !is_inert) || (rule.has(BUILDS) && flags(index) & MUTABLE != 0)
            {
                return false;
            }
            let inspected = (0..3).filter(|slot| rule.inspected >> slot & 1 != 0);
            pending
                .extend(inspected.map(|slot| node.children[slot]).filter(|&child| child != NONE));
            next = pending.pop();
        }
        true
    }
}
