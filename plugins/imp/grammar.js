const list = (item) => optional(seq(item, repeat(seq(',', item)), optional(',')));

// From the loosest to the tightest.
const LEVELS = [['||'], ['&&'], ['==', '!=', '<', '<=', '>', '>='], ['+', '-', '++'], ['*', '/', '%']];
const PREFIX = LEVELS.length + 1;
const POSTFIX = PREFIX + 1;

export default grammar({
  name: 'imp',
  word: ($) => $.name,
  extras: ($) => [/\s/, $.comment],
  // Syntax errors speak of these: "expected an expression".
  supertypes: ($) => [$._expression, $._statement, $._type],

  rules: {
    program: ($) => repeat(choice($.import, $.constant, $.function, $.record, $.enum)),

    import: ($) => seq('import', field('name', $.name), ';'),
    constant: ($) => seq('const', field('name', $.name), '=', field('value', $._expression), ';'),
    function: ($) => seq(
      'fn', field('name', $.name), '(', list(field('parameter', $.parameter)), ')',
      optional(seq('->', field('result', $._type))), field('body', $.block),
    ),
    parameter: ($) => seq(field('name', $.name), optional(seq(':', field('type', $._type)))),
    record: ($) => seq('record', field('head', $.named_type), '{', list(field('member', $.member)), '}'),
    member: ($) => seq(field('name', $.name), ':', field('type', $._type)),
    enum: ($) => seq('enum', field('head', $.named_type), '{', list(field('variant', $.variant)), '}'),
    variant: ($) => seq(field('name', $.capitalised), optional(seq('(', list(field('type', $._type)), ')'))),

    _type: ($) => choice($.named_type, $.array_type, $.function_type, $.type_variable),
    named_type: ($) => seq(
      field('name', choice($.name, $.capitalised)),
      optional(seq('<', list(field('argument', $._type)), '>')),
    ),
    array_type: ($) => seq('[', $._type, ']'),
    function_type: ($) => seq('fn', '(', list(field('parameter', $._type)), ')', '->', field('result', $._type)),

    block: ($) => seq('{', repeat($._statement), '}'),
    _statement: ($) => choice(
      $.variable, $.assignment, $.evaluation, $.print, $.return, $.break, $.continue,
      $.if, $.while, $.for, $.match, $.block,
    ),
    variable: ($) => seq(
      choice('let', 'var'), field('name', $.name), optional(seq(':', field('type', $._type))),
      '=', field('value', $._expression), ';',
    ),
    assignment: ($) => seq(
      field('target', $._expression), field('operator', choice('=', '+=', '-=', '*=')),
      field('value', $._expression), ';',
    ),
    evaluation: ($) => seq($._expression, ';'),
    print: ($) => seq(choice('print', 'write'), list($._expression), ';'),
    return: ($) => seq('return', optional(field('value', $._expression)), ';'),
    break: () => seq('break', ';'),
    continue: () => seq('continue', ';'),
    if: ($) => seq(
      'if', '(', field('condition', $._expression), ')', field('then', $.block),
      optional(seq('else', field('else', choice($.block, $.if)))),
    ),
    while: ($) => seq('while', '(', field('condition', $._expression), ')', field('body', $.block)),
    for: ($) => seq(
      'for', '(', field('name', $.name), 'in', field('value', $._expression),
      optional(seq('..', field('end', $._expression))), ')', field('body', $.block),
    ),
    match: ($) => seq('match', '(', field('value', $._expression), ')', '{', repeat(field('arm', $.arm)), '}'),
    arm: ($) => seq(field('pattern', $._expression), '=>', field('body', $.block)),

    _expression: ($) => choice(
      $.binary, $.unary, $.call, $.index, $.field, $.construction, $.record_value, $.array,
      $.parenthesised, $.name, $.boolean, $.integer, $.float, $.string, $.character,
    ),
    binary: ($) => choice(...LEVELS.map((operators, level) => prec.left(level + 1, seq(
      field('left', $._expression), field('operator', choice(...operators)), field('right', $._expression),
    )))),
    unary: ($) => prec(PREFIX, seq(field('operator', choice('-', '!')), field('value', $._expression))),
    call: ($) => prec(POSTFIX, seq(field('function', $._expression), '(', list(field('argument', $._expression)), ')')),
    index: ($) => prec(POSTFIX, seq(field('array', $._expression), '[', field('index', $._expression), ']')),
    field: ($) => prec(POSTFIX, seq(field('record', $._expression), '.', field('name', $.name))),
    construction: ($) => prec.right(POSTFIX, seq(
      field('name', $.capitalised), optional(seq('(', list(field('argument', $._expression)), ')')),
    )),
    record_value: ($) => seq(field('name', $.capitalised), '{', list(field('member', $.initialiser)), '}'),
    initialiser: ($) => seq(field('name', $.name), ':', field('value', $._expression)),
    array: ($) => seq('[', list($._expression), ']'),
    parenthesised: ($) => seq('(', $._expression, ')'),

    name: () => /[a-z_]\w*/,
    capitalised: () => /[A-Z]\w*/,
    type_variable: () => /'[a-z]\w*/,
    boolean: () => choice('true', 'false'),
    integer: () => /\d[\d_]*/,
    float: () => /\d+\.\d+/,
    string: () => /"([^"\\\n]|\\.)*"/,
    character: () => /'([^'\\\n]|\\.)'/,
    comment: () => /\/\/.*/,
  },
});
