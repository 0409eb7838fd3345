//! The nodes and fields of tree-sitter-rust that are read.

frontdoor_sdk::grammar! {
    language = tree_sitter_rust::LANGUAGE;

    pub(super) enum Kind {
        // Items
        AssociatedType, ConstItem, EnumItem, ExternCrateDeclaration, ExternModifier, ForeignModItem,
        FunctionItem, FunctionModifiers, FunctionSignatureItem, ImplItem, MacroDefinition, ModItem,
        OrderedFieldDeclarationList, Parameter, ScopedUseList, SelfParameter, StaticItem, StructItem,
        TraitItem, TypeItem, UnionItem, UseAsClause, UseDeclaration, UseList, UseWildcard,
        VisibilityModifier,
        // Generics and types
        AbstractType, ArrayType, BoundedType, BracketedType, ConstParameter, DynamicType,
        ForLifetimes, FunctionType, GenericType, GenericTypeWithTurbofish, HigherRankedTraitBound,
        Lifetime, LifetimeParameter, NeverType, PointerType, PrimitiveType, QualifiedType,
        ReferenceType, RemovedTraitBound, ScopedTypeIdentifier, TraitBounds, TupleType, TypeBinding,
        TypeIdentifier, TypeParameters, UnitType, UseBounds, WhereClause,
        // Statements and expressions
        ArrayExpression, AssignmentExpression, AsyncBlock, AwaitExpression, BaseFieldInitializer,
        BinaryExpression, Block, CallExpression, ClosureExpression, CompoundAssignmentExpr,
        ConstBlock, ContinueExpression, EmptyStatement, ExpressionStatement, FieldExpression,
        ForExpression, GenericFunction, IfExpression, IndexExpression, Label, LetChain,
        LetCondition, LetDeclaration, LoopExpression, MacroInvocation, MatchExpression,
        ParenthesizedExpression, RangeExpression, ReferenceExpression, ReturnExpression,
        ShorthandFieldInitializer, StructExpression, TryExpression, TupleExpression,
        TypeCastExpression, UnaryExpression, UnitExpression, UnsafeBlock, WhileExpression,
        YieldExpression,
        // Patterns
        CapturedPattern, GenericPattern, MutPattern, OrPattern, RangePattern, RefPattern,
        ReferencePattern, RemainingFieldPattern, SlicePattern, StructPattern, TuplePattern,
        TupleStructPattern,
        // Words and literals
        BooleanLiteral, CharLiteral, Crate, Identifier, IntegerLiteral, MutableSpecifier,
        NegativeLiteral, ScopedIdentifier, SelfValue = "self", StringLiteral, Super,
    }

    pub(super) enum Field {
        Alias, Alternative, Argument, Arguments, Body, Bounds, Condition, Consequence, DefaultType,
        Element, Function, Left, Length, List, Macro, Member = "field", Name, Operator,
        Parameters, Path, Pattern, ReturnType, Right, Trait, Type, TypeArguments, TypeParameters,
        Value,
    }
}

pub(super) type Node<'t> = frontdoor_sdk::syntax::Node<'t, Kind>;
