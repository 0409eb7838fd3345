//! The parts of tree-sitter-ocaml's grammar that this frontend reads.

frontdoor_sdk::grammar! {
    language = tree_sitter_ocaml::LANGUAGE_OCAML;

    pub(crate) enum Kind {
        // Items.
        Shebang, ExpressionItem, ValueDefinition, LetBinding, Parameter, External, TypeDefinition,
        TypeBinding, VariantDeclaration, ConstructorDeclaration, RecordDeclaration,
        FieldDeclaration, TypeConstraint, ExceptionDefinition, ItemAttribute, FloatingAttribute,
        AttributeId,
        // Modules.
        ModuleDefinition, ModuleBinding, ModuleParameter, OpenModule, IncludeModule, Structure,
        ParenthesizedModuleExpression, Functor, ModuleApplication, TypedModuleExpression,
        PackedModule, PackageExpression, PackagePattern, PackageType,
        // Module types.
        ModuleTypeDefinition, ModuleTypePath, ModuleTypeName, Signature, ModuleTypeConstraint,
        ConstrainType, ConstrainModule, ConstrainModuleType, ModuleTypeOf, FunctorType,
        ParenthesizedModuleType, ValueSpecification, OpenModuleSignature, IncludeModuleType,
        // Types.
        TypeVariable, ConstructedType, FunctionType, TupleType, ParenthesizedType, AnyType,
        PolymorphicType, AbstractType, LabeledArgumentType, AliasedType, PolymorphicVariantType,
        TagSpecification,
        // Expressions.
        ListExpression, ArrayExpression, RecordExpression, FieldExpression, TupleExpression,
        ParenthesizedExpression, TypedExpression, PrefixExpression, HashExpression, SignExpression,
        InfixExpression, ConsExpression, ApplicationExpression, LabeledArgument,
        FieldGetExpression, ArrayGetExpression, StringGetExpression, BigarrayGetExpression,
        SetExpression, LocalOpenExpression, IfExpression, ThenClause, ElseClause, WhileExpression,
        ForExpression, DoClause, SequenceExpression, MatchExpression, MatchCase, Guard,
        FunctionExpression, FunExpression, TryExpression, LetExpression, AssertExpression,
        LazyExpression, RefutationCase,
        // Patterns.
        ValuePattern, AnyPattern, ParenthesizedPattern, TypedPattern, AliasPattern, OrPattern,
        ConstructorPattern, TuplePattern, RecordPattern, FieldPattern, ListPattern, ConsPattern,
        ArrayPattern, RangePattern, LocalOpenPattern, ExceptionPattern, TagPattern,
        PolymorphicVariantPattern, LazyPattern,
        // Constants.
        Number, SignedNumber, Character, String, QuotedString, Boolean, Unit, EmptyList,
        // Names.
        ValuePath, ValueName, ParenthesizedOperator, ModulePath, ExtendedModulePath, ModuleName,
        ConstructorPath, ConstructorName, FieldPath, FieldName, TypeConstructorPath,
        TypeConstructor, LetOperator, LetAndOperator, IndexingOperatorPath, LabelName, Tag,
    }

    pub(crate) enum Field {
        Alias, Argument, Body, Codomain, Coercion, Condition, Constraint, Default, Domain, Equation,
        Expression, From, Functor,
        Function, Index, Left, Member = "field", Module, ModuleType, Name, Operator, Pattern, Record, Right,
        Sequence, Synonym, To, Type, Value,
    }
}

pub(crate) type Tree = frontdoor_sdk::syntax::Tree<Kind>;
pub(crate) type Node<'t> = frontdoor_sdk::syntax::Node<'t, Kind>;

/// Access to what the grammar guarantees. Only items without syntax errors are lowered.
pub(crate) trait Shape<'t> {
    /// The first named child of a node that always has one.
    fn first(self) -> Node<'t>;

    /// The name that it binds or uses, without the parentheses around an operator.
    fn spelling(self) -> &'t str;

    /// A path's qualifier and last name.
    fn split(self) -> (Option<Node<'t>>, Node<'t>);

    /// What is inside any parentheses.
    fn bare(self) -> Node<'t>;
}

impl<'t> Shape<'t> for Node<'t> {
    fn first(self) -> Self {
        self.children().next().unwrap_or_else(|| panic!("{self:?} always has a child"))
    }

    fn spelling(self) -> &'t str {
        match self.kind() {
            Kind::ParenthesizedOperator => {
                let text = self.text();
                text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text).trim()
            }
            Kind::EmptyList => "[]",
            _ => self.text(),
        }
    }

    fn split(self) -> (Option<Self>, Self) {
        let mut children = self.children();
        match (children.next(), children.next()) {
            (Some(qualifier), Some(name)) => (Some(qualifier), name),
            (name, _) => (None, name.unwrap_or(self)),
        }
    }

    fn bare(mut self) -> Self {
        loop {
            self = match self.kind() {
                Kind::ParenthesizedExpression => self.required(Field::Expression),
                Kind::ParenthesizedPattern
                | Kind::ParenthesizedType
                | Kind::ParenthesizedModuleType
                | Kind::ParenthesizedModuleExpression => self.first(),
                _ => return self,
            }
        }
    }
}

/// What to call a construct that is legal but not handled, in the plural.
pub(crate) fn feature(node: Node<'_>) -> &'static str {
    match node.kind_name() {
        "class_definition"
        | "class_type_definition"
        | "object_expression"
        | "new_expression"
        | "method_invocation"
        | "object_copy_expression"
        | "object_type"
        | "hash_type"
        | "instance_variable_name" => "objects and classes",
        "extension" | "quoted_extension" | "item_extension" | "quoted_item_extension" => {
            "extension nodes"
        }
        "abstract_type" => "names for existential types",
        "aliased_type" => "`as` types other than variants",
        "type_constraint" => "type constraints",
        "lazy_pattern" => "`lazy` patterns outside arms and parameters, or under `|`,",
        "bigarray_get_expression" => "big arrays",
        "ocamlyacc_value" => "`$` and a digit without a space between them",
        "toplevel_directive" => "toplevel directives",
        _ => "constructs of this kind",
    }
}
