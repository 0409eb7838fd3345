// The syntax. Each kind of node named here gets its meaning in src/main.rs.

export default grammar({
  name: "calc",
  word: ($) => $.identifier,

  rules: {
    program: ($) => repeat(seq(choice($.definition, $.print), ";")),
    definition: ($) => seq("let", field("name", $.identifier), "=", field("value", $._expression)),
    print: ($) => seq("print", field("value", $._expression)),

    _expression: ($) => choice($.sum, $.identifier, $.number),
    sum: ($) => prec.left(seq(field("left", $._expression), "+", field("right", $._expression))),

    identifier: () => /[a-z_]+/,
    number: () => /[0-9]+/,
  },
});
