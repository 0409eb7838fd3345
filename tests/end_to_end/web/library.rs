//! `build --export`.

use crate::project::Project;

#[test]
fn ocaml_functions_take_plain_data_and_survive_faults() {
    let source = r#"
        type point = { x : float; tags : string list }
        type size = Small | Large
        let calls = ref 0
        let divide a b = incr calls; a / b
        let count () = !calls
        let shift p by = { x = p.x +. by; tags = List.rev p.tags }
        let rows (m : int array array) = Array.map (fun row -> (Array.fold_left (+) 0 row, row = [||])) m
        let first (sizes : size list) = match sizes with [] -> None | size :: _ -> Some size
        let rec endless n = 1 + endless (n + 1)
        let delete text = print_string text; String.uppercase_ascii text
        let limit = max_int
        let identity x = x
        let twice (f : int -> int) = f (f 0)"#;
    let project = Project::of("a.ml", source);
    let names = "divide,count,shift,rows,first,endless,delete,limit";
    project.frontdoor(&format!("build a.ml --export {names} --collect-always -o a.wasm")).prints("");
    let printed = project.script(
        r#"
        import * as a from "./a.mjs";
        assert.equal(a.divide(7, 2), 3);
        assert.throws(() => a.divide(1, 0), (it) => it instanceof a.Fault && /Division_by_zero\na.ml:5:/.test(it.message));
        assert.throws(() => a.endless(0), /Stack_overflow/);
        assert.throws(() => a.divide("1", 2), TypeError);
        assert.throws(() => a.divide(2n ** 62n, 2), RangeError);
        assert.throws(() => a.shift({ x: 1, tags: [2] }, 1), /argument 1.tags\[0\] must be a string/);
        assert.equal(a.count(), 2);
        assert.deepEqual(a.shift({ x: 1, tags: ["é", "🦀"] }, 0.5), { x: 1.5, tags: ["🦀", "é"] });
        assert.deepEqual(a.rows([Int32Array.of(1, -2), []]), [[-1, false], [0, true]]);
        assert.deepEqual([a.first([]), a.first(["Large", "Small"])], [null, "Large"]);
        assert.deepEqual([a.delete("hi"), a.limit()], ["HI", 2n ** 62n - 1n]);
        "#,
    );
    assert_eq!(printed, "hi");
    let types = std::fs::read_to_string(project.path("a.d.ts")).unwrap();
    assert!(types.contains(r#"(p_1: { "x": number; "tags": ArrayLike<string> }, by_2: number)"#), "{types}");
    for (name, reason) in [("identity", "type variable"), ("twice", "a function"), ("absent", "no such")] {
        project.frontdoor(&format!("build a.ml --export {name} -o b.wasm")).fails(2, reason);
    }
}

#[test]
fn haskell_results_are_evaluated_and_main_is_not_run() {
    let source = "
data Word' = Word' { text :: String, size :: Int }
measure :: String -> [Word']
measure = map (\\w -> Word' w (length w)) . words
power :: Integer -> Int -> Integer
power = (^)
risky :: Int -> [Int]
risky n = [1, 10 `div` n]
main = putStrLn \"main\"";
    let project = Project::of("a.hs", source);
    project.frontdoor("build a.hs --export measure,power,risky -o a.wasm").prints("");
    let printed = project.script(
        r#"
        import { measure, power, risky } from "./a.mjs";
        assert.deepEqual(measure("a 🦀é"), [{ text: "a", size: 1 }, { text: "🦀é", size: 2 }]);
        assert.throws(() => risky(0), /divide by zero/);
        assert.deepEqual(risky(5), [1, 2]);
        assert.deepEqual([power(2, 10), power(-(10n ** 30n), 3)], [1024, -(10n ** 90n)]);
        assert.equal(measure("word ".repeat(200_000)).length, 200_000);
        "#,
    );
    assert_eq!(printed, "");
}

#[test]
fn a_rust_library_needs_no_main() {
    let source = "
        pub struct Item { name: String, weight: u8 }
        pub fn heavier(items: Vec<Item>, than: &Item) -> Vec<Item> {
            items.into_iter().filter(|it| it.weight > than.weight).collect()
        }
        pub fn nth(values: &[f64], index: usize) -> f64 { values[index] }
        pub fn greet(name: &str, pair: (i32, bool)) -> (String, u64) { (format!(\"{name}{pair:?}\"), u64::MAX) }
        pub fn nothing() {}
        pub fn generic<T>(value: T) -> T { value }";
    let project = Project::of("a.rs", source);
    project.frontdoor("build a.rs --export heavier,nth,greet,nothing --collect-always -o a.wasm").prints("");
    project.script(
        r#"
        import { heavier, nth, greet, nothing } from "./a.mjs";
        const [light, heavy] = [{ name: "é", weight: 1 }, { name: "lead", weight: 255 }];
        assert.deepEqual(heavier([light, heavy], light), [heavy]);
        assert.throws(() => heavier([], { name: "", weight: 256 }), RangeError);
        assert.throws(() => nth([1], 1), { status: 101, message: /a.rs:6:.*the len is 1 but the index is 1$/s });
        assert.equal(nth(Float64Array.of(1, 2.5), 1), 2.5);
        assert.deepEqual(greet("hi", [-1, true]), ["hi(-1, true)", 2n ** 64n - 1n]);
        assert.equal(nothing(), undefined);
        "#,
    );
    project.frontdoor("build a.rs --export generic -o b.wasm").fails(1, "a.rs:9:");
}

#[test]
fn a_rule_plugin_exports_with_no_code_of_its_own() {
    let project = Project::of("a.imp", "fun share(total, people) { return total / people; }");
    project.with_plugin("build a.imp --export share -o a.wasm").prints("");
    project.script(
        r#"
        import { share } from "./a.mjs";
        assert.throws(() => share(1, 0), /a.imp:1:.*division by zero/);
        assert.equal(share(84, 2), 42);
        "#,
    );
}
