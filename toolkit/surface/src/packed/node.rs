//! The eight-word node, and the table that says what each tag's words mean.

use crate::{Evaluation, Span};

/// An absent link or payload.
pub const NONE: u32 = u32::MAX;

/// Set in the tag word of a node whose parameter, argument, field or binding is call-by-need.
pub const LAZY: u32 = 0x100;

/// One construct of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// A [`Tag`], with [`LAZY`] where its shape allows.
    pub tag: u32,
    /// Where it is written.
    pub span: Span,
    /// What its shape's [`Payload`] says.
    pub payload: u32,
    /// Its children, or [`NONE`].
    pub children: [u32; 3],
    /// Its parent, or [`NONE`] for a definition's root.
    pub parent: u32,
}

impl From<[u32; 8]> for Node {
    fn from([tag, start, end, payload, first, second, third, parent]: [u32; 8]) -> Self {
        Self { tag, span: Span { start, end }, payload, children: [first, second, third], parent }
    }
}

impl From<Node> for [u32; 8] {
    fn from(Node { tag, span, payload, children: [first, second, third], parent }: Node) -> Self {
        [tag, span.start, span.end, payload, first, second, third, parent]
    }
}

/// What a payload word holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payload {
    /// Nothing: it is [`NONE`].
    None,
    /// One for yes, zero for no.
    Flag,
    /// A number that stands for itself.
    Number,
    /// The number of links left in the chain, this one included.
    Countdown,
    /// A row of the symbols, naming a value or a label.
    Symbol,
    /// A row of the symbols, naming a data type.
    TypeSymbol,
    /// A row of the constants.
    Constant,
    /// A [`Primitive`](crate::Primitive).
    Primitive,
    /// A row of the choices, which is a tuple, constructors or a tag.
    Constructors,
    /// A row of the choices, which is a field.
    Fields,
    /// A row of the labels, or [`NONE`].
    Label,
    /// A row of the type variables.
    TypeVariable,
    /// A row of the schemes.
    Annotation,
    /// A row of the schemes, or [`NONE`].
    Signature,
    /// A row of the substitutions.
    Substitution,
}

/// A set of syntactic categories. A child must share one with its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort(pub u32);

#[allow(missing_docs, reason = "a chain's sort is named after its one tag")]
impl Sort {
    pub const NOTHING: Self = Self(0);
    pub const EXPR: Self = Self(1);
    pub const PLACE: Self = Self(1 << 1);
    pub const GUARD: Self = Self(1 << 2);
    pub const PATTERN: Self = Self(1 << 3);
    pub const BINDER: Self = Self(1 << 4);
    pub const LITERAL: Self = Self(1 << 5);
    pub const ARM: Self = Self(1 << 6);
    pub const BINDING: Self = Self(1 << 7);
    pub const OPERAND: Self = Self(1 << 8);
    pub const ELEMENT: Self = Self(1 << 9);
    pub const NAMED: Self = Self(1 << 10);
    pub const OPERAND_PATTERN: Self = Self(1 << 11);
    pub const ELEMENT_PATTERN: Self = Self(1 << 12);
    pub const NAMED_PATTERN: Self = Self(1 << 13);
    pub const ARGUMENT: Self = Self(1 << 14);
    pub const CANDIDATE: Self = Self(1 << 15);

    /// Patterns and the chains inside them.
    pub const WITHIN_PATTERN: Self = Self(
        Self::PATTERN.0 | Self::OPERAND_PATTERN.0 | Self::ELEMENT_PATTERN.0 | Self::NAMED_PATTERN.0,
    );

    /// Whether the two have a category in common.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What one child word may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The sorts that fit.
    pub sort: Sort,
    /// Whether it may be [`NONE`].
    pub optional: bool,
}

/// What the words of a node with some tag mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The slots that the node fits.
    pub sort: Sort,
    /// Its payload.
    pub payload: Payload,
    /// Its children.
    pub slots: [Slot; 3],
    /// Whether it may be marked [`LAZY`].
    pub may_be_lazy: bool,
}

macro_rules! tags {
    ($($tag:ident: $($sort:ident)|+ ($payload:ident $(, $($slot:ident)|+ $(= $optional:ident)?)*) $($lazy:ident)?, $doc:literal;)*) => {
        /// The kinds of node. Files store the discriminant, so new rows go at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Tag {
            $(#[doc = $doc] $tag,)*
        }

        impl Tag {
            /// Every tag, in the order of their discriminants.
            pub const ALL: &[Self] = &[$(Self::$tag,)*];

            /// What the words of such a node mean.
            pub fn shape(self) -> &'static Shape {
                const OPTIONAL: bool = true;
                const OR_LAZY: bool = true;
                static SHAPES: &[Shape] = &[$(Shape {
                    sort: Sort($(Sort::$sort.0)|+),
                    payload: Payload::$payload,
                    slots: padded(&[$(Slot {
                        sort: Sort($(Sort::$slot.0)|+),
                        optional: false $(|| $optional)?,
                    }),*]),
                    may_be_lazy: false $(|| $lazy)?,
                },)*];
                &SHAPES[self as usize]
            }
        }
    };
}

const fn padded(slots: &[Slot]) -> [Slot; 3] {
    let mut padded = [Slot { sort: Sort::NOTHING, optional: true }; 3];
    padded.split_at_mut(slots.len()).0.copy_from_slice(slots);
    padded
}

tags! {
    Integer: EXPR (Number), "A native integer that fits the payload.";
    Constant: EXPR (Constant), "Any other literal.";
    Variable: EXPR | PLACE (Symbol), "A use of a variable or definition.";
    Primitive: EXPR (Primitive), "A primitive.";
    Lambda: EXPR (Label, PATTERN, EXPR) OR_LAZY, "A parameter and a body.";
    Apply: EXPR (Flag, EXPR, EXPR | ARGUMENT) OR_LAZY, "A function and one argument. Is the function the rest of this same call?";
    Let: EXPR (None, PATTERN, EXPR, EXPR) OR_LAZY, "A pattern, its value and its scope.";
    Var: EXPR (None, BINDER, EXPR, EXPR), "A mutable variable, its first value and its scope.";
    Rec: EXPR (Flag, BINDING, EXPR), "A recursive group and its scope. May it abstract over instances?";
    Sequence: EXPR (None, EXPR, EXPR), "An effect and then a result.";
    If: EXPR (None, EXPR, EXPR, EXPR), "A condition and two branches.";
    Construct: EXPR (Constructors, OPERAND = OPTIONAL), "A constructor or tuple, with its fields.";
    Array: EXPR (None, ELEMENT = OPTIONAL), "A new array.";
    Record: EXPR (Constructors, EXPR = OPTIONAL, NAMED = OPTIONAL), "A base and fields by name.";
    Field: EXPR | PLACE (Fields, EXPR), "A field of a value.";
    Assign: EXPR (None, PLACE, EXPR), "A place and its new value.";
    Match: EXPR (Flag, EXPR, ARM = OPTIONAL), "A value and arms. Is its coverage left unreported?";
    Try: EXPR (None, EXPR, ARM = OPTIONAL), "A body and its handlers.";
    Finally: EXPR (None, EXPR, EXPR), "A body and its clean-up.";
    Loop: EXPR (None, EXPR), "A body that repeats.";
    Labelled: EXPR (None, BINDER, EXPR), "A label and its scope.";
    Exit: EXPR (Symbol, EXPR), "An exit to a label, with a value.";
    Delay: EXPR (None, EXPR), "An explicitly delayed expression.";
    Annotate: EXPR (Annotation, EXPR), "An expression with its type.";
    Abstract: EXPR (TypeVariable, EXPR), "An expression within which a type variable is rigid.";
    Choose: EXPR (TypeSymbol, EXPR, EXPR), "The first child if that type is expected, else the second.";
    Reject: EXPR (Constant), "An error, with its message.";
    Unsupported: EXPR (Constant), "A construct that is not handled, with its message.";
    Error: EXPR (None), "An expression whose error has been reported.";

    Arm: ARM (None, PATTERN, EXPR | GUARD, ARM = OPTIONAL), "A pattern, its result and the next arm.";
    Argument: ARGUMENT (Label, EXPR), "A labelled argument.";
    Guard: GUARD (None, EXPR, EXPR), "An arm's condition and its result.";
    Binding: BINDING (Signature, BINDER, EXPR, BINDING = OPTIONAL) OR_LAZY, "A member of a group, and the next.";
    Operand: OPERAND (Countdown, EXPR, OPERAND = OPTIONAL) OR_LAZY, "A field by position, and the next.";
    Element: ELEMENT (Countdown, EXPR, ELEMENT = OPTIONAL), "An array's element, and the next.";
    Named: NAMED (Fields, EXPR, NAMED = OPTIONAL) OR_LAZY, "A field by name, and the next.";

    Wildcard: PATTERN (None), "Matches anything.";
    Binder: PATTERN | BINDER (Symbol), "Binds a name.";
    ConstantPattern: PATTERN | LITERAL (Constant), "Matches a literal.";
    RangePattern: PATTERN (None, LITERAL, LITERAL), "Matches an inclusive range.";
    ConstructPattern: PATTERN (Constructors, OPERAND_PATTERN = OPTIONAL), "Matches fields by position.";
    ArrayPattern: PATTERN (None, ELEMENT_PATTERN = OPTIONAL), "Matches an array.";
    RecordPattern: PATTERN (Constructors, NAMED_PATTERN = OPTIONAL), "Matches fields by name.";
    OrPattern: PATTERN (None, PATTERN, PATTERN), "Matches either.";
    AsPattern: PATTERN (None, PATTERN, BINDER), "Names what a pattern matches.";
    AnnotatePattern: PATTERN (Annotation, PATTERN), "A pattern with its type.";
    ErrorPattern: PATTERN (None), "A pattern whose error has been reported.";

    OperandPattern: OPERAND_PATTERN (Countdown, PATTERN, OPERAND_PATTERN = OPTIONAL), "A field by position, and the next.";
    ElementPattern: ELEMENT_PATTERN (Countdown, PATTERN, ELEMENT_PATTERN = OPTIONAL), "An element, and the next.";
    NamedPattern: NAMED_PATTERN (Fields, PATTERN, NAMED_PATTERN = OPTIONAL), "A field by name, and the next.";

    Reference: EXPR (None, PLACE), "A reference to a place.";
    Rigid: EXPR (Signature, EXPR), "The scope of the signature's variables, whose type is ignored.";
    Implicit: EXPR (None, BINDER, EXPR), "A parameter that has no part in the type, and a body.";
    Like: EXPR (Substitution, EXPR, EXPR), "A model for the type, and a value.";
    Conforms: EXPR (None, EXPR, CANDIDATE), "A model, and what must be as general.";
    Candidate: CANDIDATE (None, EXPR), "That expression, which is typed on its own and not adapted.";
    Identify: EXPR (Constructors, EXPR, EXPR), "An exception's identity, and where it has that one.";
}

impl Tag {
    /// The tag in a node's first word, if that is one.
    pub fn of(word: u32) -> Option<Self> {
        Self::ALL.get((word & !LAZY) as usize).copied()
    }

    /// The first word of a node with this tag and evaluation.
    pub fn with(self, evaluation: Evaluation) -> u32 {
        match evaluation {
            Evaluation::Eager => self as u32,
            Evaluation::Lazy => self as u32 | LAZY,
        }
    }
}

impl From<Tag> for u32 {
    fn from(tag: Tag) -> Self {
        tag as u32
    }
}
