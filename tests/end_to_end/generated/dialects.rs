//! The templates of each language. `trace` prints as it is evaluated, so the output shows the order
//! of evaluation and whether a thunk is shared.

use super::generator::{Dialect, Rule};

pub(super) const EAGER_TOY: Dialect = Dialect {
    extension: "toy",
    header: &["use eager\n", TOY_HEADER],
    statement: "do",
    leaves: &[
        ("int", "#"),
        ("int", "-1#"),
        ("int", "461168601842738790 * #"),
        ("bool", "true"),
        ("bool", "false"),
        ("string", "\"s#\""),
        ("float", "#.25"),
        ("list a", "[]"),
        ("list a", "[`a`, `a`, `a`]"),
        ("tree a", "Leaf"),
        ("tree a", "Node (Node Leaf `a` Leaf) `a` Leaf"),
        ("pair a b", "`a`, `b`"),
        ("fun a b", "fn $x -> `*b, x: a`"),
    ],
    rules: &[COMMON, TOY],
};

pub(super) const LAZY_TOY: Dialect =
    Dialect { header: &["use lazy\n", TOY_HEADER], rules: &[COMMON, TOY, LAZY], ..EAGER_TOY };

pub(super) const OCAML: Dialect = Dialect {
    extension: "ml",
    header: &[OCAML_HEADER],
    statement: "let () =",
    leaves: &[
        ("int", "#"),
        ("int", "-1#"),
        ("int", "max_int - #"),
        ("int", "!counter"),
        ("bool", "true"),
        ("bool", "false"),
        ("string", "\"s#\""),
        ("float", "#.25"),
        ("list a", "[]"),
        ("list a", "[`a`; `a`; `a`]"),
        ("tree a", "Leaf"),
        ("tree a", "Node (Node (Leaf, `a`, Leaf), `a`, Leaf)"),
        ("pair a b", "`a`, `b`"),
        ("fun a b", "fun $x -> `*b, x: a`"),
    ],
    rules: &[COMMON, IMPERATIVE],
};

#[rustfmt::skip]
const COMMON: &[Rule] = &[
    ("a", "trace # `a`"),
    ("a", "if `bool` then `a` else `a`"),
    ("a", "let $x = `b` in `a, x: b`"),
    ("a", "let ($x, $y) = `pair b c` in `a, x: b, y: c`"),
    ("a", "let $f $x $y = `*a, x: b, y: c` in let $g = $f `b` in `a, g: fun c a, f: fun b fun c a`"),
    ("a", "let $same $x = $x in if $same `bool` then $same `a` else `a`"),
    ("a", "`fun b a` `b`"),
    ("a", "`fun b fun c a` `b` `c`"),
    ("int", "`int` + `int`"),
    ("int", "`int` - `int`"),
    ("int", "`int` * `int`"),
    ("int", "`int` / (`int` * 2 + 1)"),
    ("int", "let $n = `int` in if $n < 0 then 0 else `int` / ($n - #)"),
    ("float", "`float` *. `float`"),
    ("float", "`float` -. `float`"),
    ("float", "`float` /. `float`"),
    ("bool", "`bool` && `bool`"),
    ("bool", "`bool` || `bool`"),
    ("bool", "`e` < `e`"),
    ("string", "show_int `int`"),
    ("list a", "`a` :: `list a`"),
];

#[rustfmt::skip]
const TOY: &[Rule] = &[
    ("a", "let lazy $x = trace # `b` in `a, x: b`"),
    ("a", "case `list b` of | [$x, _] if `bool, x: b` -> `a, x: b` | $x :: $r -> `a, x: b, r: list b` | _ -> `a` end"),
    ("a", "case `tree b` of | Node Leaf $x _ -> `a, x: b` | Node $l _ _ -> `a, l: tree b` | Leaf -> `a` end"),
    ("a", "case (`int` % 3, `bool`) of | (0, true) -> `a` | (1, _) -> `a` | ($n, _) -> `a, n: int` end"),
    ("a", "fold (fn $s $x -> `*a, s: a, x: b`) `a` (take 3 `list b`)"),
    ("a", "let $go $n $s = if $n == 0 then $s else $go ($n - 1) `*a, n: int, s: a` in $go 3 `a`"),
    ("a", "let $go $n = if $n == 0 then `*a` else let $s = $go ($n - 1) in `*a, s: a` in $go 2"),
    ("int", "length `list b` + size `string`"),
    ("bool", "`e` == `e`"),
    ("float", "to_float `int`"),
    ("string", "show_int (size `string`) ++ `string`"),
    ("list a", "map `fun b a` (take 4 `list b`)"),
    ("tree a", "Node `tree a` `a` `tree a`"),
];

const LAZY: &[Rule] = &[
    ("a", r#"(fn $x _ -> $x) `a` (fail "needed")"#),
    ("list a", "let $go $s = $s :: $go `*a, s: a` in keep 3 ($go `a`)"),
];

#[rustfmt::skip]
const IMPERATIVE: &[Rule] = &[
    ("a", "match `list b` with [$x; _] | [_; _; $x] when `*bool, x: b` -> `a, x: b` | $x :: $r -> `a, x: b, r: list b` | _ -> `a`"),
    ("a", "match `tree b` with Node (Leaf, $x, _) as $t -> `a, x: b, t: tree b` | Node ($l, _, _) -> `a, l: tree b` | Leaf -> `a`"),
    ("a", "match `int` land 3, `string` with (0 | 1), \"s1\" -> `a` | 2, _ -> `a` | $n, _ -> `a, n: int`"),
    ("a", "let rec $go $n $s = if $n = 0 then $s else $go ($n - 1) `*a, n: int, s: a` in $go 3 `a`"),
    ("a", "let $r = ref `a` in for $i = 1 to 3 do let $s = !$r in $r := `*a, i: int, s: a` done; !$r"),
    ("a", "let $r = ref `a` in let $f () = $r := `*a` in (try $f (); stop `int`; $f () with Stop _ -> ()); !$r"),
    ("a", "let $v = Array.make 3 `a` in $v.(1) <- `a`; try $v.(`int` land 3) with Invalid_argument _ -> $v.(1)"),
    ("a", "let $c = { item = `a`; count = 0 } in while $c.count < 2 do $c.item <- `*a`; $c.count <- $c.count + 1 done; $c.item"),
    ("a", "try let $x = `b` in stop `int`; `a, x: b` with Stop $n -> `a, n: int` | Division_by_zero -> `a`"),
    ("a", "match stop `int`; `b` with $x -> `a, x: b` | exception Stop _ -> `a`"),
    ("a", "let $z = lazy (trace # `a`) in if `bool` then `a` else (ignore (Lazy.force $z); Lazy.force $z)"),
    ("a", "incr counter; `a`"),
    ("int", "List.length `list b` + String.length `string`"),
    ("int", "(`int` lsl #) lxor (`int` asr #) lor (`int` lsr #)"),
    ("int", "compare `e` `e`"),
    ("bool", "`e` = `e`"),
    ("float", "float_of_int `int`"),
    ("string", "Printf.sprintf \"%d%s\" `int` `string`"),
    ("list a", "List.map `fun b a` `list b`"),
    ("tree a", "Node (`tree a`, `a`, `tree a`)"),
];

const TOY_HEADER: &str = r#"
type Tree a = Leaf | Node (Tree a) a (Tree a)
let trace n value = print_int n; value
let keep n items =
  if n == 0 then [] else case items of | x :: rest -> x :: keep (n - 1) rest | [] -> [] end
let show_string text = text
let show_pair f g (a, b) = "(" ++ f a ++ ", " ++ g b ++ ")"
let show_tree f tree =
  case tree of
  | Leaf -> "."
  | Node left x right -> "(" ++ show_tree f left ++ f x ++ show_tree f right ++ ")"
  end
"#;

const OCAML_HEADER: &str = r#"
type 'a tree = Leaf | Node of 'a tree * 'a * 'a tree
type 'a cell = { mutable item : 'a; mutable count : int }
exception Stop of int
let counter = ref 0
let stop n = if n land 1 = 0 then raise (Stop n)
let print = print_endline
let trace n value = print_int n; value
let show_int = string_of_int
let show_bool = string_of_bool
let show_float x = if x = x then string_of_float x else "nan"
let show_string text = text
let show_list f items = "[" ^ String.concat "; " (List.map f items) ^ "]"
let show_pair f g (a, b) = "(" ^ f a ^ ", " ^ g b ^ ")"
let rec show_tree f = function
  | Leaf -> "."
  | Node (left, x, right) -> "(" ^ show_tree f left ^ f x ^ show_tree f right ^ ")"
"#;
