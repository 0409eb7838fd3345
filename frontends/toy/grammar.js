// The toy language. Layout means nothing: every item starts with a keyword.

// Binary operators, loosest first.
const OPERATORS = [
  [prec.left, '|>'],
  [prec.right, '||'],
  [prec.right, '&&'],
  [prec.left, '==', '!=', '<', '<=', '>', '>='],
  [prec.right, '::', '++'],
  [prec.left, '+', '-', '+.', '-.'],
  [prec.left, '*', '/', '%', '*.', '/.'],
];
const PREC = { open: 0, sequence: 1, if: 2, operator: 3, negation: 3 + OPERATORS.length };

// These three are syntax. Every other operator is a function, which `(+)` names.
const FUNCTIONS = OPERATORS.flatMap(([, ...operators]) => operators)
  .filter(operator => !['||', '&&', '::'].includes(operator));

const separated = (separator, rule) => seq(rule, repeat(seq(separator, rule)));
const bracketed = (open, rule, close) =>
  seq(open, optional(seq(separated(',', rule), optional(','))), close);

export default grammar({
  name: 'toy',
  extras: $ => [/\s/, $.comment],
  word: $ => $.name,
  reserved: {
    keywords: _ => [
      'case', 'do', 'eager', 'else', 'end', 'false', 'fn', 'if', 'import', 'in', 'lazy', 'let',
      'of', 'then', 'true', 'type', 'use',
    ],
  },
  // Syntax errors speak of these: "expected a pattern".
  supertypes: $ => [
    $._expression, $._simple_expression, $._pattern, $._simple_pattern, $._type, $._simple_type,
  ],

  rules: {
    file: $ => seq(optional($.use), repeat($.import), repeat(choice($.data, $.definition, $.do))),

    // Items

    use: _ => seq('use', choice('eager', 'lazy')),
    import: $ => seq('import', field('name', $.name)),
    do: $ => seq('do', field('body', $._expression)),

    data: $ => seq(
      'type', field('name', $.capitalised_name), repeat(field('parameter', $.name)),
      '=', optional('|'), separated('|', $.variant),
    ),
    variant: $ => seq(field('name', $.capitalised_name), repeat(field('argument', $._simple_type))),

    definition: $ => seq(
      'let', optional('lazy'), field('name', choice($.name, $.operator)),
      repeat(field('parameter', $._simple_pattern)), optional(seq(':', field('type', $._type))),
      '=', field('body', $._expression),
    ),

    // Expressions

    _expression: $ => choice(
      $._simple_expression, $.call, $.negation, $.binary, $.if, $.case, $.function, $.let,
      $.sequence,
    ),
    _simple_expression: $ => choice(
      $.name, $.operator, $.capitalised_name, $.builtin, $._literal, $.tuple, $.list,
    ),

    call: $ => seq(
      field('function', $._simple_expression), repeat1(field('argument', $._simple_expression)),
    ),
    negation: $ => prec(PREC.negation, seq('-', field('body', $._expression))),
    binary: $ => choice(...OPERATORS.map(([associate, ...operators], level) =>
      associate(PREC.operator + level, seq(
        field('left', $._expression),
        field('operator', choice(...operators)),
        field('right', $._expression),
      )),
    )),
    if: $ => prec.right(PREC.if, seq(
      'if', field('condition', $._expression),
      'then', field('then', $._expression),
      'else', field('else', $._expression),
    )),
    case: $ => seq('case', field('body', $._expression), 'of', repeat1($.arm), 'end'),
    arm: $ => seq(
      '|', field('pattern', $._pattern), optional(seq('if', field('condition', $._expression))),
      '->', field('body', $._expression),
    ),
    function: $ => prec.right(PREC.open, seq(
      'fn', repeat1(field('parameter', $._simple_pattern)), '->', field('body', $._expression),
    )),
    let: $ => prec.right(PREC.open, seq(
      field('left', choice($.definition, $.destructuring)), 'in', field('right', $._expression),
    )),
    destructuring: $ => seq(
      'let', optional('lazy'), field('pattern', choice($.wildcard, $.tuple_pattern)),
      '=', field('body', $._expression),
    ),
    sequence: $ => prec.right(PREC.sequence, seq(
      field('left', $._expression), ';', field('right', $._expression),
    )),
    tuple: $ => bracketed('(', $._expression, ')'),
    list: $ => bracketed('[', $._expression, ']'),

    // Patterns

    _pattern: $ => choice($._simple_pattern, $.negative, $.constructor_pattern, $.cons_pattern),
    _simple_pattern: $ => choice(
      $.wildcard, $.name, $.capitalised_name, $._literal, $.tuple_pattern, $.list_pattern,
    ),

    wildcard: _ => '_',
    negative: $ => seq('-', field('body', choice($.integer, $.float))),
    constructor_pattern: $ => seq(
      field('name', $.capitalised_name), repeat1(field('argument', $._simple_pattern)),
    ),
    cons_pattern: $ => prec.right(seq(field('left', $._pattern), '::', field('right', $._pattern))),
    typed_pattern: $ => seq(field('pattern', $._pattern), ':', field('type', $._type)),
    tuple_pattern: $ => bracketed('(', choice($._pattern, $.typed_pattern), ')'),
    list_pattern: $ => bracketed('[', $._pattern, ']'),

    // Types

    _type: $ => choice($._simple_type, $.applied_type, $.function_type),
    _simple_type: $ => choice($.name, $.capitalised_name, $.tuple_type),

    applied_type: $ => seq(
      field('name', $.capitalised_name), repeat1(field('argument', $._simple_type)),
    ),
    function_type: $ => prec.right(seq(field('left', $._type), '->', field('right', $._type))),
    tuple_type: $ => bracketed('(', $._type, ')'),

    // Tokens

    _literal: $ => choice($.boolean, $.integer, $.float, $.string),
    boolean: _ => choice('true', 'false'),
    integer: _ => /\d[\d_]*|0x[\da-fA-F_]+/,
    float: _ => /\d[\d_]*(\.\d[\d_]*([eE][+-]?\d+)?|[eE][+-]?\d+)/,
    string: _ => /"([^"\\\n]|\\.)*"/,
    name: _ => /[a-z_][a-zA-Z0-9_]*/,
    capitalised_name: _ => /[A-Z][a-zA-Z0-9_]*/,
    operator: _ => token(seq('(', choice(...FUNCTIONS), ')')),
    builtin: _ => /@[a-z][a-z0-9.\-]*/,
    comment: _ => /#.*/,
  },
});
