//! The tables that both checkers work on, defined once: [`wgsl`] prints them for the kernels.
//!
//! Every node index here is absolute within a submission, and every address is a word of the heap.

use std::fmt::Write;

use bytemuck::{Pod, Zeroable};
use frontdoor_surface::packed::{self, Tag};

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: u32 = $value;)*
        const WORDS: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
    };
}

macro_rules! records {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
            #[repr(C)]
            pub(crate) struct $name { $($(#[$field_doc])* pub(crate) $field: $ty,)* }
        )*
        const RECORDS: &[(&str, &[(&str, usize)])] =
            &[$((stringify!($name), &[$((stringify!($field), size_of::<$ty>() / 4)),*])),*];
    };
}

words! {
    NONE = packed::NONE;
    LAZY = packed::LAZY;
    /// A link or payload that pointed outside its table.
    INVALID = NONE - 1;
    /// The tag of the node that linking puts above each definition's tree.
    DEFINITION = Tag::ALL.len() as u32;

    // A referent is a binder's node, a definition, the address of a list of members, or a fault.
    GLOBAL = 1 << 31;
    FIRST_FAULT = NONE - 3;
    /// A lane ran out of fuel, and the CPU must answer instead. Also a coverage verdict.
    GAVE_UP = NONE - 3;
    WRONG_ARITY = NONE - 2;
    DISTANT = NONE - 1;
    UNBOUND = NONE;

    // A type is one word: the address of a two-word cell, a constant, or, inside a scheme, the
    // offset of one of the scheme's own cells. Zero is no type yet.
    TYPE_KIND = 3 << 30;
    CONSTANT = 1 << 30;
    RELATIVE = 2 << 30;
    /// A constant's top bits. A class has a number of its own, and a polymorphic type the address
    /// of the scheme that opens it.
    CONSTANT_KIND = 15 << 28;
    CLASS = CONSTANT | 1 << 28;
    FORALL = CONSTANT | 2 << 28;
    ERROR = CONSTANT;
    ARROW = CONSTANT | 1;
    BOOL = CONSTANT | 2;
    INT = CONSTANT | 3;
    UNIT = CONSTANT | 4;
    EXCEPTION = CONSTANT | 5;
    /// A constant that carries a label or a tag starts with one of the next three instead.
    NAMED_KIND = 63 << 26;
    LABELLED_ARROW = CONSTANT | 1 << 26;
    OPTIONAL_ARROW = CONSTANT | 2 << 26;
    /// Applied to the type of a tag's argument and to further cases, it lists a variant's cases. They
    /// are in the order of their names' numbers, and end in `UNIT`.
    CASE = CONSTANT | 3 << 26;
    NAME = !NAMED_KIND & !3;
    /// The variant has the case, rather than allows it.
    PRESENT = 1;
    HAS_ARGUMENT = 2;

    // A cell is an application of its first word to its second, unless it starts with a marker.
    MARKER = 15 << 28;
    /// With a level. The second word is a note: its copy in the scheme last made of it, or a stamp.
    VARIABLE = 12 << 28;
    /// With a level. The second word numbers its name, or is `NONE`. In a scheme, it is a hidden
    /// variable, which an instance makes rigid if it is assumed and flexible if it is supplied.
    RIGID = 13 << 28;
    /// A solved variable. The second word is its type.
    LINK = 14 << 28;
    /// A link that remembers a name. The second word is a cell that pairs an alias, applied to its
    /// arguments, with what that stands for, which is never a variable.
    ALIAS = LINK | 1;
    /// With a level and a note, like a variable, for that is what it is: one with bounds, in two
    /// further words. No variable in its cases is above its level. A cycle of types has one of these.
    VARIANT = 15 << 28;
    VARIANT_CASES = 2;
    VARIANT_BOUNDS = 3;
    VARIANT_WORDS = 4;
    /// Where a walk is, if not at the top, which is zero, or in the name of the alias at an address.
    IN_VARIANT = 1;
    /// It can have no further cases.
    CLOSED = 1;
    /// It is rigid: a signature leaves it open, so its definition may not narrow it.
    FIXED = 2;
    /// With a node: the variable is in a type that the node binds.
    STAMP_BOUND = 12 << 28;
    /// With the defaulting bits of all the classes wanted of the variable.
    STAMP_WANTED = 13 << 28;

    // A level is the position of the node that made a variable, which unification lowers. A `let`
    // generalises the variables above its own level, so no instruction has to enter or leave it.
    WEAK_LEVEL = 0;
    TOP_LEVEL = 1;
    FIRST_NODE_LEVEL = 2;
    /// The level of an instance's own variables while it is matched.
    MATCH_LEVEL = !MARKER;

    /// After an empty scheme, the heap has the address of a word for each type constant, with a bit
    /// for each parameter, the last lowest, through which a value could be put in.
    INPUTS = 4;
    RESERVED = 5;

    // A scheme is this header, then cells that instantiation copies.
    SCHEME_SIZE = 0;
    SCHEME_ROOT = 1;
    SCHEME_FLAGS = 2;
    /// For a signature, the type that its own definition sees, with rigid variables.
    SCHEME_INSIDE = 3;
    SCHEME_CELLS = 4;
    /// It has weak variables, so its users must run in source order.
    OPEN = 1;
    /// A primitive whose application to a value is a value.
    INERT = 2;
    /// A constructor with a mutable field.
    MUTABLE = 4;
    /// Its root, and its inside, is a cell that pairs a context with the type.
    QUALIFIED = 8;
    /// A constructor whose result is more specific than its data type, so that matching it teaches.
    REFINES = 16;
    /// A tag. As a pattern it may leave cases unmatched, which is for coverage to report.
    TOLERANT = 32;

    // A context is `UNIT`, or a cell that pairs a predicate with a context. A predicate is
    // `(class subject) determined`: the arguments that select an instance, and those that it then
    // dictates. No link stands in for any of these cells.

    // A claim is a predicate, or in the log a context, with the node that it is for.
    CLAIM_NODE = 1;
    CLAIM_NEXT = 2;
    CLAIM_REASON = 3;

    // A group has four lists of claims, newest first.
    WANTED = 0;
    GIVEN = 1;
    /// Every context that was instantiated, from which the host builds the evidence.
    LOG = 2;
    /// What patterns have taught: a rigid variable, the pattern and, for a reason, its type there.
    /// The variable itself is left alone, since other lanes may share it.
    EQUAL = 3;
    CLAIM_LISTS = 4;
    // Why a context was instantiated.
    /// The node may use it.
    ASSUMED = 0;
    /// The node's scheme needs it.
    NEEDED = 1;
    /// The node's type turned out to be polymorphic, and needs it.
    OPENED = 2;

    // A class, as one module sees it.
    /// A scheme like an instance's, whose context is the superclasses, or zero.
    CLASS_SUPERS = 0;
    /// `ASKS`, and a bit for each of the module's default types that is not an instance.
    CLASS_DEFAULTING = 1;
    /// The address of those types.
    CLASS_DEFAULTS = 2;
    /// Nonzero if a predicate's subject need not be headed by a constant to match an instance.
    CLASS_FLEXIBLE = 3;
    /// A list of members, each with the root `(context, predicate)`. A zero head matches any.
    CLASS_INSTANCES = 4;
    ASKS = 1 << 16;
    NO_DEFAULT = ASKS - 1;

    // The stages of settling: what becomes of a wanted predicate that nothing provides.
    /// Nothing.
    SIMPLIFY = 0;
    /// If it is about a variable being generalised, the bindings take it or keep that variable back.
    QUANTIFY = 1;
    /// Its variable notes what the class allows.
    GATHER = 2;
    /// Its variable takes a default, if all of its classes allow one.
    DEFAULT = 3;
    /// It is an error, unless a weak variable leaves it for the end of the module.
    VERIFY = 4;

    // A member is a constructor, a field or a literal: a scheme, with these words counted back
    // from it. A constructor's type is `owner -> field -> ... -> unit`, a field's `owner -> field`.
    /// The constant at the head of its owner.
    MEMBER_HEAD = 1;
    /// Its number among the alternatives of its type.
    MEMBER_KEY = 2;
    /// The highest such number.
    MEMBER_LAST = 3;
    /// A constructor's arity, or a field's distance from the end, as a chain counts down.
    MEMBER_COUNT = 4;
    MEMBER_WORDS = 4;

    // Each node has three instructions: on the way in, between two children, and on the way out.
    ENTER = 0;
    MIDDLE = 1;
    EXIT = 2;
    STATIONS = 3;

    // The constraint language. A node's `ty` is the type that it must have, and its `shape` is
    // what its own instructions have worked out.
    OP_PASS = 0;
    /// Unifies `ty` with a source.
    OP_UNIFY = 1;
    /// Sets `shape` to a source.
    OP_HOLD = 2;
    /// Sets `shape` to a source, which must be a function type. Where labels come into a call, it
    /// does so for all the arguments left, and marks each with its parameter's position.
    OP_SPLIT = 3;
    /// Sets `ty` to a new variable at a level.
    OP_FRESH = 4;
    /// Sets `ty` to a signature's rigid type, whose context is given in the second child.
    OP_ASSUME = 5;
    /// Sets `shape` to an instance of a scheme.
    OP_INSTANTIATE = 6;
    /// Likewise for a binder, whose scheme is made on its first use.
    OP_GENERALISE = 7;
    /// Likewise for a definition, once its group has finished.
    OP_AWAIT = 8;
    /// Likewise for the member that a source's head picks, and unifies the source with its owner.
    OP_CHOOSE = 9;
    /// Goes to the first child if a source's head is the node's payload.
    OP_BRANCH = 10;
    /// Unless the second child is a value, lowers to a level the variables that its type has as inputs.
    OP_RESTRICT = 11;
    /// Makes a definition's scheme.
    OP_PUBLISH = 12;
    /// Makes a rigid variable an ordinary one.
    OP_RELEASE = 13;
    /// Only in rules: one of the four ways to give a variable its `shape`.
    OP_USE = 14;
    /// Only in rules: `OP_ASSUME` if there is a signature, and `OP_FRESH` if not.
    OP_DECLARE = 15;
    /// Sets `shape` to a copy of a source in which data types are replaced. The node's payload is a
    /// list that has, for each, its constant and a scheme `replaced -> replacement`. For an alias
    /// it has instead the constant of its new name, or zero for none.
    OP_SUBSTITUTE = 16;
    /// Likewise, and makes rigid the variables that were made inside the node.
    OP_STIFFEN = 17;
    OP_CODE = 0xff;
    /// First settles the predicates wanted within the node.
    SETTLES = 1 << 8;
    /// In doing so, may make them parameters of its bindings.
    ABSTRACTS = 1 << 9;
    /// The node is an expression, so it opens a polymorphic type that it is given or finds.
    OPENS = 1 << 10;
    /// The node is a pattern, so it assumes what its constructor hides.
    UNPACKS = 1 << 11;
    /// Afterwards unifies `ty` with the codomain of `shape`, ahead of a call's arguments.
    RETURNS = 1 << 12;
    /// The most arguments that are checked after their call's result.
    LONGEST_CALL = 1024;

    // A source is one of these with a node, or with a constant's number. Zero is no source.
    SOURCE_KIND = 7 << 29;
    TYPE_OF = 1 << 29;
    SHAPE_OF = 2 << 29;
    DOMAIN_OF = 3 << 29;
    CODOMAIN_OF = 4 << 29;
    JUST = 5 << 29;

    // In a rule, an anchor stands where an instruction has a node, an address or a level.
    AT_THIS = 1;
    AT_FIRST_CHILD = 2;
    AT_OWNER = 3;
    AT_REFERENT = 4;
    AT_PAYLOAD = 5;
    AT_LEVEL = 6;
    AT_OWNER_LEVEL = 7;
    AT_GROUP_LEVEL = 8;
    AT_TOP_LEVEL = 9;

    // What a rule's `traits` can say of a tag.
    MAY_BE_LAZY = 1;
    COUNTS_DOWN = 1 << 1;
    BINDS = 1 << 2;
    NAMES_BINDER = 1 << 3;
    /// The name that it uses or scopes is a label.
    LABELS = 1 << 4;
    NAMES_MEMBERS = 1 << 5;
    HAS_OPERANDS = 1 << 6;
    /// Only one of its children is checked.
    EITHER = 1 << 7;
    /// Its binders are polymorphic in its last scope.
    GENERALISES = 1 << 8;
    /// It is never a value.
    EFFECT = 1 << 9;
    /// It is not a value if its constructor is mutable.
    BUILDS = 1 << 10;
    COVERS_ARMS = 1 << 11;
    COVERS_PATTERN = 1 << 12;

    // What a definition's `profile` can say.
    VALUE_RESTRICTION = 1;
    PATTERNS_FIRST = 2;
    /// Its group does not abstract over instances.
    RESTRICTED = 4;
    RESULTS_FIRST = 8;

    // How a group ends.
    RUNNING = 0;
    SOLVED = 1;
    DIFFERENT = 2;
    INFINITE = 3;
    ESCAPE = 4;
    TOO_LARGE = 5;
    /// The chosen constructor has another arity, though some that it was chosen among does not.
    MISFIT = 6;
    /// It needs another module's weak variables, which are settled only when that module ends.
    DEFERRED = 7;
    /// Its types are solved, but a predicate is not.
    UNPROVEN = 8;

    // Coverage verdicts, and the marks of a reached arm and of a taken branch.
    COMPLETE = 1;
    INCOMPLETE = 2;
    REACHED = 1;
    TAKEN = 1;
    /// The last key of a type with more values than any match can list.
    ENDLESS = NONE - 1;

    // Counters that lanes share. A word for each group follows them: the round in which it ended.
    /// One past the last node that is invalid in itself, or zero.
    SYNC_INVALID = 0;
    /// Likewise for the last that is out of preorder.
    SYNC_DISORDERED = 1;
    /// How much of the heap lanes have claimed, beyond what linking filled.
    SYNC_CLAIMED = 2;
    SYNC_ENDED = 3;
    /// The last round in which a lane did more than wait.
    SYNC_PROGRESS = 4;
    SYNC_HEAP_START = 5;
    SYNC_WORDS = 6;
}

records! {
    /// A packed node, with its links and payload relocated.
    struct Node {
        tag: u32,
        start: u32,
        end: u32,
        payload: u32,
        children: [u32; 3],
        parent: u32,
    }

    /// All that the passes know about a tag. A mask has a bit for each child.
    struct Rule {
        traits: u32,
        sort: u32,
        slot_sorts: [u32; 3],
        optional: u32,
        /// The children in which its binders are in scope.
        scoped: u32,
        /// The children that keep its owner instead of having it as theirs.
        transparent: u32,
        /// The children that run as a function of their own.
        deferred: u32,
        /// The children that do so if it is lazy.
        deferred_if_lazy: u32,
        /// The children that must be values for it to be one.
        inspected: u32,
        /// The source of each child's expected type.
        expects: [u32; 3],
        /// The child before which its middle instruction runs, or `NONE`.
        middle_slot: u32,
        ops: [u32; 3],
        operands: [u32; 3],
    }

    /// Where a node stands in its definition.
    struct Place {
        /// The definition's node. While the GPU climbs, the furthest ancestor accounted for.
        root: u32,
        /// One past its last descendant.
        end: u32,
        /// For a part of a pattern or a link of a group or match, the construct that has it.
        owner: u32,
        /// How many scopes enclose it.
        depth: u32,
        /// How many functions and delayed expressions enclose it.
        frames: u32,
        referent: u32,
    }

    /// A value at the top of a module.
    struct Definition {
        /// From its signature or its checked module, or else zero until it is published.
        scheme: u32,
        unit: u32,
        profile: u32,
        node: u32,
        end: u32,
        group: u32,
        /// The node of its group's first definition.
        first: u32,
        /// The node of the next, or `NONE`.
        next: u32,
    }

    /// One constraint.
    struct Instruction {
        op: u32,
        /// If present, a source that is first stored as the node's `ty`.
        expected: u32,
        operand: u32,
        /// The instruction that follows, or `NONE`.
        next: u32,
    }

    /// What solving has found out about a node.
    struct Fact {
        ty: u32,
        shape: u32,
        /// The scheme or member that it uses, or a binder's own scheme.
        scheme: u32,
        /// Where a use's instance starts. Other nodes keep a verdict or a mark here.
        mark: u32,
    }

    /// Definitions that are solved together, by one lane.
    struct Group {
        /// Its first instruction, and afterwards the one that failed. The group that closes a
        /// module has none: it settles what the others have left.
        pc: u32,
        unit: u32,
        /// The first group of its module.
        earliest: u32,
        /// The address of a word for each class, which is the address of its module's view of it.
        classes: u32,
        /// The address of its lists of claims.
        claims: u32,
        /// While it settles a predicate, the node that wants it.
        claimant: u32,
        /// How many type applications it may visit or copy.
        budget: u32,
        status: u32,
        /// The types that could not be unified: the one in place, and the one brought to it.
        left: u32,
        right: u32,
    }

    /// The registers of the GPU's solver, which it keeps between dispatches.
    struct Lane {
        /// What it is doing, and to what.
        task: u32,
        a: u32,
        b: u32,
        /// Its postponed tasks and its used frames, each a list on the heap.
        stack: u32,
        spare: u32,
        /// The free part of the heap that it has claimed.
        cursor: u32,
        limit: u32,
        /// The level that a walk compares with, and the variable that it must not meet.
        level: u32,
        forbidden: u32,
        /// What a survey has found.
        size: u32,
        flags: u32,
        /// The cells being filled by a copy, and the next of them.
        block: u32,
        fill: u32,
        /// How many of its module's groups it has seen end.
        turn: u32,
        /// The root of the latest instance, and the type in the latest whose context was claimed.
        result: u32,
        body: u32,
        /// The head of the latest subject.
        head: u32,
        /// The word that points to the next equation to try, or zero to start with the first.
        scan: u32,
        /// Nonzero once the current match has failed.
        is_unmatched: u32,
        /// The word that points to the wanted predicate in hand, and before which new ones go.
        link: u32,
        stage: u32,
        /// Nonzero if this pass over the wanted predicates calls for another.
        is_changed: u32,
        /// The word that holds a type being built from the outside in, and the word to fill next.
        built: u32,
        hole: u32,
        /// The variants being merged, and the task that compares their arguments.
        left: u32,
        right: u32,
        merging: u32,
        /// The last argument of the call being arranged, and how many have no parameter yet.
        last: u32,
        pending: u32,
        /// The position of the parameter in hand.
        position: u32,
        /// Nonzero if the arguments go by position alone.
        is_ordered: u32,
        /// Nonzero if an unlabelled argument is waiting for a later parameter.
        is_passing: u32,
    }
}

/// How many words a record takes.
pub(crate) const fn words<T>() -> usize {
    size_of::<T>() / 4
}

/// The level of the variables that a node makes.
pub(crate) fn level_of(node: u32) -> u32 {
    node + FIRST_NODE_LEVEL
}

/// Whether a word is the constant of a function type.
pub(crate) fn is_arrow(word: u32) -> bool {
    word == ARROW || word & NAMED_KIND == LABELLED_ARROW || is_optional(word)
}

pub(crate) fn is_optional(arrow: u32) -> bool {
    arrow & NAMED_KIND == OPTIONAL_ARROW
}

/// The instruction at one of a node's stations.
pub(crate) fn station(node: u32, station: u32) -> u32 {
    node * STATIONS + station
}

impl Node {
    /// Its tag without the lazy flag: the row of its rule.
    pub(crate) fn kind(&self) -> u32 {
        (self.tag & !LAZY).min(DEFINITION)
    }

    pub(crate) fn is(&self, tag: Tag) -> bool {
        self.kind() == tag as u32
    }

    /// Which of its children `child` is.
    pub(crate) fn slot_of(&self, child: u32) -> Option<usize> {
        self.children.iter().position(|&link| link == child)
    }
}

impl Rule {
    pub(crate) fn has(&self, traits: u32) -> bool {
        self.traits & traits != 0
    }
}

/// The words, tags and records above as WGSL declarations.
pub(crate) fn wgsl() -> String {
    let mut text = String::new();
    for (name, value) in WORDS {
        _ = writeln!(text, "const {name} = {value}u;");
    }
    for &tag in Tag::ALL {
        _ = writeln!(text, "const Tag{tag:?} = {}u;", tag as u32);
    }
    for (name, fields) in RECORDS {
        let fields = fields.iter().map(|&(field, words)| match words {
            1 => format!("{field}: u32,"),
            _ => format!("{field}: array<u32, {words}>,"),
        });
        _ = writeln!(text, "struct {name} {{ {} }}", fields.collect::<String>());
    }
    text
}
