//! One function, as a frontend describes it.

use std::ops::Range;

use super::layout::Layout;
use super::{Finding, Place, Region, Variable, loans, moves, regions};

/// A run of actions that control enters only at its start, made by [`Graph::block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block(u32);

impl Block {
    /// Where the function starts. No variable has a value there, so parameters must be written.
    pub const ENTRY: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What the analysis must know of a variable.
///
/// ```
/// use frontdoor_sdk::flow::{Action, Block, Declaration, Finding, Graph};
///
/// let mut graph = Graph::new();
/// let constant = graph.variable(Declaration { is_assigned_once: true, ..Default::default() });
/// for line in [1, 2] {
///     graph.push(Block::ENTRY, [(Action::Write(constant.into()), line)]);
/// }
/// assert_eq!(graph.analyse(), [Finding::Reassigned { at: 2, first: 1 }]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Declaration {
    /// Whether it is wrong to write it twice without leaving its scope between.
    pub is_assigned_once: bool,
    /// The regions in its type, which must hold wherever it may yet be used.
    pub regions: Vec<Region>,
    /// Those that its destructor needs, which must hold wherever it may yet be dropped.
    pub drop_regions: Vec<Region>,
}

/// Something that a function does to a place.
///
/// ```
/// use frontdoor_sdk::flow::{Action, Block, Declaration, Graph, Place, Step};
///
/// let mut graph = Graph::new();
/// let pair = Place::from(graph.variable(Declaration::default()));
/// let [left, right] = [0, 1].map(|field| pair.clone().then(Step::Field(field)));
/// for action in [Action::Write(pair.clone()), Action::Move(left), Action::Read(right)] {
///     graph.push(Block::ENTRY, [(action, ())]);
/// }
/// assert_eq!(graph.analyse(), []);
///
/// graph.push(Block::ENTRY, [(Action::Read(pair), ())]);
/// assert_eq!(graph.analyse().len(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Copies its value.
    Read(Place),
    /// Looks at its tag or its length, and not at what its parts hold.
    Inspect(Place),
    /// Does nothing, but counts as a use of the variable, which keeps the loans in it alive.
    Mention(Variable),
    /// Takes its value, and leaves it without one.
    Move(Place),
    /// Gives it a value.
    Write(Place),
    /// Lends it for a region, which must be this action's alone.
    Borrow(Place, Loan, Region),
    /// Makes the [reserved](Loan::Reserved) loan with this region unique.
    Activate(Region),
    /// Runs the destructors of whatever it still holds. A write or the end of its scope follows.
    Drop(Place),
    /// Ends the variable's scope.
    Leave(Variable),
}

impl Action {
    /// The variable that it starts from.
    pub(super) fn variable(&self) -> Option<Variable> {
        match self {
            Self::Read(place)
            | Self::Inspect(place)
            | Self::Move(place)
            | Self::Write(place)
            | Self::Borrow(place, ..)
            | Self::Drop(place) => Some(place.variable),
            Self::Mention(variable) | Self::Leave(variable) => Some(*variable),
            Self::Activate(_) => None,
        }
    }
}

/// What a borrow forbids while it lasts.
///
/// ```
/// use frontdoor_sdk::flow::{Action, Block, Declaration, Graph, Loan};
///
/// // `push(&mut list, length(list))`
/// let findings = |loan| {
///     let mut graph = Graph::new();
///     let region = graph.region();
///     let list = graph.variable(Declaration::default());
///     let argument = graph.variable(Declaration { regions: vec![region], ..Default::default() });
///     let mut run = |actions: &[Action]| graph.push(Block::ENTRY, actions.iter().map(|it| (it.clone(), ())));
///     run(&[Action::Write(list.into())]);
///     run(&[Action::Borrow(list.into(), loan, region), Action::Write(argument.into())]);
///     run(&[Action::Read(list.into())]);
///     run(&[Action::Activate(region), Action::Move(argument.into())]);
///     graph.analyse().len()
/// };
/// assert_eq!((findings(Loan::Unique), findings(Loan::Reserved)), (1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loan {
    /// Changing or moving the place.
    Shared,
    /// Any other use of the place.
    Unique,
    /// What a shared loan does until it is [activated](Action::Activate), and then what a unique
    /// one does.
    Reserved,
    /// Changing the place as a whole, though its parts may change. It keeps true what an
    /// [inspection](Action::Inspect) found.
    Shallow,
}

/// An action's number, in the order in which they were pushed.
pub(super) type ActionIndex = usize;

#[derive(Default)]
pub(super) struct BlockData {
    /// The actions that happen at each of its points.
    pub(super) points: Vec<Range<ActionIndex>>,
    pub(super) successors: Vec<Block>,
}

pub(super) struct RegionData<T> {
    pub(super) is_outer: bool,
    /// The regions that it must outlive, and why.
    pub(super) required: Vec<(Region, T)>,
    /// The regions that it is known to outlive.
    pub(super) assumed: Vec<Region>,
}

/// A function's control flow, with a tag of the type `T` on each action and requirement.
///
/// ```
/// use frontdoor_sdk::flow::{Action, Block, Declaration, Finding, Graph, Loan, Need};
///
/// let mut graph = Graph::new();
/// let (lent, held) = (graph.region(), graph.region());
/// let x = graph.variable(Declaration::default());
/// let r = graph.variable(Declaration { regions: vec![held], ..Default::default() });
/// graph.push(Block::ENTRY, [(Action::Write(x.into()), "x = 1")]);
/// let borrow = Action::Borrow(x.into(), Loan::Shared, lent);
/// graph.push(Block::ENTRY, [(borrow, "&x"), (Action::Write(r.into()), "r = &x")]);
/// graph.require(lent, held, "r = &x");
/// graph.push(Block::ENTRY, [(Action::Write(x.into()), "x = 2")]);
/// assert_eq!(graph.analyse(), []);
///
/// graph.push(Block::ENTRY, [(Action::Read(r.into()), "print(r)")]);
/// let need = Need::Use("print(r)");
/// assert_eq!(graph.analyse(), [Finding::Conflict { at: "x = 2", loan: "&x", need }]);
/// ```
pub struct Graph<T> {
    pub(super) blocks: Vec<BlockData>,
    pub(super) actions: Vec<(Action, T)>,
    pub(super) variables: Vec<Declaration>,
    pub(super) regions: Vec<RegionData<T>>,
}

impl<T: Copy> Default for Graph<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Copy> Graph<T> {
    /// A graph with only [`Block::ENTRY`] and [`Region::FOREVER`].
    pub fn new() -> Self {
        let (actions, variables, regions) = Default::default();
        let mut graph = Self { blocks: vec![BlockData::default()], actions, variables, regions };
        graph.outer_region();
        graph
    }

    /// Adds an empty block. It is ignored unless edges lead to it from the entry.
    pub fn block(&mut self) -> Block {
        self.blocks.push(BlockData::default());
        Block(self.blocks.len() as u32 - 1)
    }

    /// Lets control pass from the end of one block to the start of another.
    pub fn edge(&mut self, from: Block, to: Block) {
        self.blocks[from.index()].successors.push(to);
    }

    /// Adds a variable, which has no value until it is written.
    pub fn variable(&mut self, declaration: Declaration) -> Variable {
        self.variables.push(declaration);
        Variable(self.variables.len() as u32 - 1)
    }

    /// Adds a region that is inferred to be as short as it can be.
    pub fn region(&mut self) -> Region {
        self.regions.push(RegionData { is_outer: false, required: vec![], assumed: vec![] });
        Region(self.regions.len() as u32 - 1)
    }

    /// Adds a region that the function's caller chooses, and that outlasts the call.
    pub fn outer_region(&mut self) -> Region {
        let region = self.region();
        self.regions[region.index()].is_outer = true;
        region
    }

    /// Records that one outer region is known to outlive another.
    pub fn assume(&mut self, longer: Region, shorter: Region) {
        self.regions[longer.index()].assumed.push(shorter);
    }

    /// Demands that one region outlive another, as when a reference of the first is stored where
    /// the second is expected.
    pub fn require(&mut self, longer: Region, shorter: Region, tag: T) {
        if longer != shorter {
            self.regions[longer.index()].required.push((shorter, tag));
        }
    }

    /// Appends one operation to a block: the uses of its operands, then the write of its result.
    ///
    /// No loan starts or ends between these actions, so a loan passes from an operand to the result.
    pub fn push(&mut self, block: Block, actions: impl IntoIterator<Item = (Action, T)>) {
        let start = self.actions.len();
        for (action, tag) in actions {
            if let Action::Borrow(place, _, region) = &action {
                for through in regions::reborrowed(place) {
                    self.require(through, *region, tag);
                }
            }
            self.actions.push((action, tag));
        }
        self.blocks[block.index()].points.push(start..self.actions.len());
    }

    /// Finds what is wrong. The findings about actions come in the order in which those were pushed,
    /// after those about regions.
    pub fn analyse(&self) -> Vec<Finding<T>> {
        let layout = Layout::of(self);
        let (initialised, about_moves) = moves::check(self, &layout);
        let mut about_actions = loans::check(self, &layout, &initialised);
        about_actions.extend(about_moves);
        about_actions.sort_by_key(|(action, _)| *action);
        let mut findings = regions::check(self);
        findings.extend(about_actions.into_iter().map(|(_, finding)| finding));
        findings
    }

    pub(super) fn tag(&self, action: ActionIndex) -> T {
        self.actions[action].1
    }
}
