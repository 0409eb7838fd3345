// A lazy language of equations. Every item starts with a keyword, so layout means nothing.

const separated = (separator, rule) => seq(rule, repeat(seq(separator, rule)));
const commas = (rule) => separated(",", rule);
const tuple = (rule) => seq("(", rule, ",", commas(rule), ")");
const list = (rule) => seq("[", optional(commas(rule)), "]");

// The table in rules.scm gives them their precedence.
const operator = choice(
  "|>", "||", "&&", "==", "/=", "<", "<=", ">", ">=", "::", "++", "+", "-", "<>", "*", "/", "%", ".",
);

export default grammar({
  name: "lull",
  extras: ($) => [/\s/, $.comment],
  word: ($) => $.variable,
  // Syntax errors speak of these by name: "expected an expression".
  supertypes: ($) => [$._expression, $._operand_expression, $._pattern],

  rules: {
    program: ($) => repeat(choice(seq("def", $.definition), $.data, $.class, $.instance, $.print)),

    print: ($) => seq("print", field("value", $._expression)),

    definition: ($) =>
      seq(
        field("name", $.variable),
        optional(seq(":", field("scheme", $.scheme))),
        choice(
          field("first", $.equation),
          seq("|", field("first", $.equation), repeat(seq("|", field("other", $.equation)))),
        ),
      ),
    equation: ($) =>
      seq(
        repeat(field("parameter", $._simple_pattern)),
        optional(seq("when", field("guard", $._expression))),
        "=",
        field("body", $._expression),
      ),

    data: ($) =>
      seq(
        "data", field("name", $.name), repeat(field("parameter", $.variable)),
        "=", separated("|", field("variant", $.variant)),
      ),
    variant: ($) => seq(field("name", $.name), repeat(field("field", $._simple_type))),

    class: ($) =>
      seq("class", field("head", $.predicate), optional(field("context", $.context)),
        "where", repeat(field("method", $.method)), "end"),
    method: ($) =>
      seq("def", field("name", $.variable), ":", field("scheme", $.scheme),
        optional(seq("=", field("default", $._expression)))),
    instance: ($) =>
      seq("instance", field("head", $.predicate), optional(field("context", $.context)),
        "where", repeat(seq("def", field("method", $.definition))), "end"),

    scheme: ($) => prec.right(seq(field("type", $._type), optional(field("context", $.context)))),
    context: ($) => seq("given", commas($.predicate)),
    predicate: ($) => seq(field("class", $.name), field("type", $._simple_type)),

    _type: ($) => choice($.function_type, $.applied_type, $._simple_type),
    function_type: ($) => prec.right(seq($._type, "->", $._type)),
    applied_type: ($) => prec.right(1, seq($._type_name, repeat1($._simple_type))),
    _type_name: ($) => choice(alias($.name, $.type_name), alias($.variable, $.type_variable)),
    _simple_type: ($) => choice($._type_name, $.list_type, $.tuple_type, seq("(", $._type, ")")),
    list_type: ($) => seq("[", $._type, "]"),
    tuple_type: ($) => tuple($._type),

    _pattern: ($) => choice($.cons_pattern, $.applied_pattern, $._simple_pattern),
    cons_pattern: ($) => prec.right(seq($._pattern, "::", $._pattern)),
    applied_pattern: ($) => seq($.name, repeat1($._simple_pattern)),
    _simple_pattern: ($) =>
      choice($.wildcard, $._leaf, $.name, $.list_pattern, $.tuple_pattern, $.group_pattern),
    list_pattern: ($) => list($._pattern),
    tuple_pattern: ($) => tuple($._pattern),
    group_pattern: ($) => seq("(", $._pattern, ")"),

    _expression: ($) => choice($.lambda, $.if, $.let, $.chain, $._operand_expression),
    lambda: ($) =>
      seq("\\", repeat1(field("parameter", $._simple_pattern)), "->", field("body", $._expression)),
    if: ($) => seq("if", $._expression, "then", $._expression, "else", $._expression),
    let: ($) =>
      seq("let", separated(";", field("binding", $.definition)), "in", field("body", $._expression)),
    chain: ($) =>
      seq(
        field("operand", $._operand_expression),
        repeat1(seq(field("operator", operator), field("operand", $._operand_expression))),
      ),
    _operand_expression: ($) => choice($.application, $._atom),
    application: ($) => seq(field("function", $._atom), repeat1(field("argument", $._atom))),

    _atom: ($) =>
      choice(
        $._leaf, alias($.name, $.constructor), $.case, $.section,
        $.list, $.range, $.comprehension, $.tuple, $.group,
      ),
    case: ($) => seq("case", field("subject", $._expression), "of", repeat1(field("arm", $.arm)), "end"),
    arm: ($) =>
      seq("|", field("pattern", $._pattern), optional(seq("when", field("guard", $._expression))),
        "->", field("body", $._expression)),
    section: () => seq("(", field("operator", operator), ")"),
    list: ($) => list($._expression),
    range: ($) => seq("[", field("from", $._expression), "..", optional(field("to", $._expression)), "]"),
    comprehension: ($) =>
      seq("[", field("item", $._expression), repeat1(field("clause", choice($.generator, $.filter))), "]"),
    generator: ($) => seq("for", field("pattern", $._pattern), "in", field("source", $._expression)),
    filter: ($) => seq("when", field("test", $._expression)),
    tuple: ($) => tuple($._expression),
    group: ($) => seq("(", $._expression, ")"),

    _leaf: ($) => choice($.variable, $.number, $.string),
    wildcard: () => "_",
    variable: () => /[a-z][A-Za-z0-9_']*/,
    name: () => /[A-Z][A-Za-z0-9_]*/,
    number: () => /[0-9][0-9_]*/,
    string: () => /"([^"\\\n]|\\.)*"/,
    comment: () => /--.*/,
  },
});
