//! The parts of declarations, whichever of their several syntaxes they are written in.

use crate::syntax::{Field, Kind, Node};

/// What a data type, synonym, class or instance is called, and what that name is applied to.
pub(super) fn head<'t>(node: Node<'t>) -> (Node<'t>, Vec<Node<'t>>) {
    let (name, mut arguments) = match (node.field(Field::Name), node.child(Kind::Infix)) {
        (Some(name), _) => (name, Vec::new()),
        (None, Some(infix)) => {
            let operator = infix.required(Field::Operator);
            (operator, infix.children().filter(|&child| child != operator).collect())
        }
        (None, None) => node.child(Kind::Parens).map_or((node, Vec::new()), head),
    };
    arguments.extend(node.field(Field::Patterns).into_iter().flat_map(Node::children));
    (name, arguments)
}

/// The names that a signature or a GADT constructor declares.
pub(super) fn names<'t>(node: Node<'t>) -> Vec<Node<'t>> {
    match node.field(Field::Names) {
        Some(list) => list.children().collect(),
        None => Vec::from_iter(node.field(Field::Name)),
    }
}

/// The declarations in the body of a class or an instance.
pub(super) fn body<'t>(node: Node<'t>) -> Vec<Node<'t>> {
    node.field(Field::Declarations).into_iter().flat_map(Node::children).collect()
}

/// One constructor of a data type or a newtype.
#[derive(Clone)]
pub(super) struct Variant<'t> {
    /// The node with its `forall` and its context.
    pub(super) node: Node<'t>,
    pub(super) name: Node<'t>,
    /// Each field's type, with any strictness mark.
    pub(super) fields: Vec<Node<'t>>,
    pub(super) labels: Option<Vec<Node<'t>>>,
    pub(super) is_infix: bool,
    /// Its result, in GADT syntax.
    pub(super) result: Option<Node<'t>>,
}

pub(super) fn variants<'t>(declaration: Node<'t>) -> Vec<Variant<'t>> {
    if let Some(node) = declaration.fields(Field::Constructor).next() {
        let (variant, field) = (Variant::new(node, node), node.required(Field::Field));
        return vec![match field.kind() {
            Kind::Record => variant.with_record(field),
            _ => Variant { fields: field.children().collect(), ..variant },
        }];
    }
    let Some(list) = declaration.field(Field::Constructors) else { return Vec::new() };
    match list.kind() {
        Kind::GadtConstructors => list.children().flat_map(gadt_variants).collect(),
        _ => list.children().map(plain_variant).collect(),
    }
}

fn plain_variant(node: Node<'_>) -> Variant<'_> {
    let form = node.required(Field::Constructor);
    let variant = Variant::new(node, form);
    match form.kind() {
        Kind::Record => variant.with_record(form),
        Kind::Infix => Variant {
            name: form.required(Field::Operator),
            fields: vec![form.required(Field::LeftOperand), form.required(Field::RightOperand)],
            is_infix: true,
            ..variant
        },
        _ => Variant { fields: form.fields(Field::Field).collect(), ..variant },
    }
}

fn gadt_variants<'t>(node: Node<'t>) -> Vec<Variant<'t>> {
    let form = node.required(Field::Type);
    let (mut variant, mut result) = (Variant::new(node, node), form.required(Field::Type));
    if form.kind() == Kind::Record {
        variant = variant.with_record(form);
    }
    while result.kind() == Kind::Function {
        variant.fields.push(result.required(Field::Parameter));
        result = result.required(Field::Result);
    }
    variant.result = Some(result);
    names(node).into_iter().map(|name| Variant { name, ..variant.clone() }).collect()
}

impl<'t> Variant<'t> {
    fn new(node: Node<'t>, form: Node<'t>) -> Self {
        let name = form.field(Field::Name).unwrap_or(form);
        Self { node, name, fields: Vec::new(), labels: None, is_infix: false, result: None }
    }

    fn with_record(self, record: Node<'t>) -> Self {
        let groups = record.field(Field::Fields).unwrap_or(record).children_of(Kind::Field);
        let pairs = groups.flat_map(|group| {
            let ty = group.field(Field::Type).or(group.field(Field::Parameter)).unwrap_or(group);
            group.children_of(Kind::FieldName).map(move |label| (label, ty))
        });
        let (labels, fields) = pairs.unzip();
        Self { labels: Some(labels), fields, ..self }
    }
}
