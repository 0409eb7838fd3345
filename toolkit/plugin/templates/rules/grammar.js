// The syntax. Each kind of node named here gets its meaning in rules.scm.

const commas = (rule) => seq(rule, repeat(seq(",", rule)));

export default grammar({
  name: "calc",
  extras: ($) => [/\s/, $.comment],
  word: ($) => $.identifier,

  rules: {
    program: ($) => repeat(seq(choice($.definition, $.print), ";")),

    definition: ($) =>
      seq(
        "let",
        field("name", $.identifier),
        optional(seq("(", commas(field("parameter", $.identifier)), ")")),
        "=",
        field("body", $._expression),
      ),
    print: ($) => seq("print", field("value", $._expression)),

    _expression: ($) => choice($.if, $.binary, $.call, $.group, $.identifier, $.number),

    if: ($) =>
      prec.right(
        seq(
          "if", field("condition", $._expression),
          "then", field("then", $._expression),
          "else", field("else", $._expression),
        ),
      ),
    binary: ($) =>
      choice(
        ...[["<", "=="], ["+", "-"], ["*", "/"]].map((operators, level) =>
          prec.left(
            level + 1,
            seq(
              field("left", $._expression),
              field("operator", choice(...operators)),
              field("right", $._expression),
            ),
          ),
        ),
      ),
    call: ($) =>
      prec(4, seq(field("function", $._expression), "(", commas(field("argument", $._expression)), ")")),
    group: ($) => seq("(", field("inner", $._expression), ")"),

    identifier: () => /[a-z_][a-z0-9_]*/,
    number: () => /[0-9]+/,
    comment: () => /#.*/,
  },
});
