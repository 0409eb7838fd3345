//! Rule plugins, tried on this crate's grammar, which is built in and so needs no loading.

use frontdoor_rules::{Manifest, Plugin};
use frontdoor_sdk::surface::text;
use frontdoor_sdk::{Diagnostic, Frontend, Interfaces, Lowered, Source};

const MANIFEST: &str = "name = 'm'\nextensions = ['m']\n";

const COMMON: &str = "
(rule (file tuple) $children)
(rule do (run $body))
(rule name $self/name)
(rule integer $self/int)";

const DEFINITIONS: &str = "
(rule definition (define ($if $parameter ($name $parameter) $name) $body))
(rule call ($function $argument))";

/// Each diagnostic as the text that it points at, its message, and whatever else it says.
fn shown(text: &str, errors: &[Diagnostic]) -> String {
    let show = |it: &Diagnostic| {
        let at = &text[it.span.start as usize..it.span.end as usize];
        format!("[{at}] {} | {} | {}\n", it.message, it.caption, it.notes.join(" | "))
    };
    errors.iter().map(show).collect()
}

fn load(options: &str, rules: &str) -> Result<Plugin, String> {
    let (manifest, rules) = (format!("{MANIFEST}{options}"), format!("{rules}{COMMON}"));
    let parsed = Manifest::parse(&Source::new("plugin.toml", &manifest));
    let manifest = parsed.map_err(|errors| shown(&manifest, &errors))?;
    Plugin::new(manifest, frontdoor_toy::LANGUAGE.into(), &Source::new("rules.scm", &rules), None)
        .map_err(|errors| shown(&rules, &errors))
}

fn lower(plugin: &Plugin, program: &str, interfaces: &Interfaces) -> Lowered {
    plugin.parse(Source::new("main.m", program)).lower(interfaces)
}

/// A module's imports and items on one line, or else its errors.
fn outcome(program: &str, mut lowered: Lowered) -> String {
    if !lowered.diagnostics.is_empty() {
        return shown(program, &lowered.diagnostics);
    }
    lowered.module.imports.remove(0);
    let printed = text::print(&lowered.module, false);
    let words = Vec::from_iter(printed.lines().skip(1).flat_map(str::split_whitespace));
    words.join(" ").replace("#107374182", "#")
}

fn expand(options: &str, rules: &str, program: &str) -> String {
    outcome(program, lower(&load(options, rules).unwrap(), program, &Interfaces::new()))
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} are not all in:\n{text}");
}

#[track_caller]
fn assert_refused(rules: &str, parts: &[&str]) {
    assert_says(&load("", rules).err().expect("the rules are wrong"), parts);
}

#[test]
fn misspellings_point_into_the_rules_with_a_suggestion() {
    assert_refused("(rule binery 1)", &["[binery] the grammar has no kind", "`binary`"]);
    assert_refused("(rule if $conditon)", &["[$conditon] the grammar has no field", "`condition`"]);
    assert_refused("(rule if $then/strng)", &["[$then/strng]", "`string`"]);
    assert_refused("(rule if ($fold-lft a))", &["[$fold-lft]", "`fold-left`"]);
    assert_refused("(rule if %int.ad)", &["[%int.ad]", "`int.add`"]);
    assert_refused("(rule if ($if \"lasy\" 1))", &["no token `lasy`"]);
    assert_refused("(rules if 1)", &["[rules]", "`rule`"]);
}

#[test]
fn malformed_rules_are_refused_when_loaded() {
    assert_refused("(rule if ($each $then))", &["`($each (NAME REF) TEMPLATE...)`"]);
    assert_refused("(rule (if if) 1)", &["`if` already has a rule"]);
    assert_refused("(rule if prelude:x)", &["no prelude"]);
    assert_refused("(operators (:left (\"+\" $body)))", &["only `$left` and `$right`"]);
    assert_refused("(builtin (define x (if 1)))", &["an expression"]);
}

#[test]
fn a_field_of_another_kind_is_found_with_the_node_types() {
    let types = r#"[{"type": "do", "named": true, "fields": {"body": {}}},
                    {"type": "if", "named": true, "fields": {"then": {}}}]"#;
    let errors = load("", "(rule if $then $body)").unwrap().check_fields(types);
    assert_eq!(Vec::from_iter(errors.iter().map(|it| &it.message)), ["`if` has no field `body`"]);
}

#[test]
fn a_manifest_names_its_mistakes() {
    let errors = load("evaluaton = 'lazy'\nscope = 'dynamic'", "").err().unwrap();
    assert_says(&errors, &["[evaluaton]", "`evaluation`", "['dynamic'] `scope` must be"]);
    let plugin = load("expression = 'do ({})'", "").unwrap();
    assert_eq!(plugin.manifest().program_for("1").unwrap(), "do (1)");
}

#[test]
fn endless_rules_are_named_when_loaded_or_else_when_used() {
    assert_refused("(rule list (f $self))", &["[$self] the rule for `list` recurses without end"]);
    assert_refused("(rule list $self/a) (rule list :as a $self)", &["recurses without end"]);
    let rules = "(rule list ($if $children $self ()))";
    assert_eq!(expand("", rules, "do []"), "(run ())");
    assert_says(
        &expand("", rules, "do [1]"),
        &["[[1]] the rule for `list` recurses", "rules.scm:1"],
    );
}

#[test]
fn rules_that_double_their_work_meet_a_limit() {
    let program = format!("do {}1{}", "[".repeat(60), "]".repeat(60));
    assert_says(&expand("", "(rule list (f $children $children))", &program), &["far too large"]);
    let rules = "(rule list ($fold-left (all) (x $children) (f $all $all)))";
    assert_says(&expand("", rules, &format!("do [{}]", "1,".repeat(60))), &["far too large"]);
}

#[test]
fn folds_go_either_way() {
    let right = "(rule list ($fold-right (rest Nil) (x $children) (Cons $x $rest)))";
    assert_eq!(expand("", right, "do [1, 2]"), "(run (Cons 1 (Cons 2 Nil)))");
    let left = "(rule list ($fold-left (sum) (x $children) (f $sum $x)))";
    assert_eq!(expand("", left, "do [1, 2, 3]"), "(run (f (f 1 2) 3))");
}

#[test]
fn the_operator_table_groups_a_flat_chain() {
    let rules = r#"(operators (:none ("7" (eq $left $right))) (:left ("8" (sub $left $right)))
                              (:right ("9" (pow $left $right))))
        (rule call ($infix $argument ($each (x $function.children) $x)))"#;
    assert_eq!(
        expand("", rules, "do [a, b, c, d, e] 8 8 9 9"),
        "(run (sub (sub a b) (pow c (pow d e))))"
    );
    assert_says(&expand("", rules, "do [a, b, c] 7 7"), &["`7` cannot follow `7`"]);
    assert_says(&expand("", rules, "do [a, b] 6"), &["[6] there is no operator `6`"]);
}

#[test]
fn fresh_names_differ_from_the_programs_and_from_each_other() {
    let expanded = expand("", "(rule negation (fn (x#1) (x#1 $body)))", "do -(-x)");
    assert_eq!(expanded, "(run (fn (x#1) (x#1 (fn (x#2) (x#2 x)))))");
    let by_node = expand("", "(rule list (fn ($children/fresh) (f $children/fresh)))", "do [1, 1]");
    assert_eq!(by_node, "(run (fn (it#1 it#2) (f it#1 it#2)))");
    assert_eq!(expand("", "", "do tuple"), "(run |tuple|)");
}

#[test]
fn forms_take_the_spans_of_their_nodes() {
    let plugin = load("", "(rule negation (f $body))").unwrap();
    let module = lower(&plugin, "do -abc", &Interfaces::new()).module;
    assert_says(&text::print(&module, true), &["abc@4..7", ")@3..7"]);
}

#[test]
fn errors_of_use_point_at_the_construct() {
    let reject = r#"(rule negation ($at $body ($reject "no " $body)))"#;
    assert_says(&expand("", reject, "do -x"), &["[x] no x"]);
    assert_says(&expand("", "", "do -x"), &["[-x] no rule handles `negation`"]);
    let invalid = expand("", "\n(rule negation (if $body))", "do -x");
    assert_says(&invalid, &["[-x] the rules make invalid Surface", "rules.scm:2"]);
    assert_says(&expand("", "", "do 99999999999999999999"), &["[99999999999999999999]"]);
}

#[test]
fn sequential_scope_hides_earlier_definitions_but_not_fields() {
    let rules = format!("{DEFINITIONS} (rule negation (get $body $body))");
    assert_eq!(
        expand("scope = 'sequential'", &rules, "let x = x let x = -x let f y = f x"),
        "(define x#5 x) (define x#6 (get x#5 x)) (define (f#7 y) (f#7 x#6))"
    );
}

#[test]
fn sequential_scope_sees_the_last_definition_of_an_import() {
    let rules = format!("{DEFINITIONS} (rule import (import $name :open))");
    let plugin = load("scope = 'sequential'", &rules).unwrap();
    let other = lower(&plugin, "let x = 1 let x = 2", &Interfaces::new());
    let (program, interfaces) = ("import other let x = x", [("other".into(), other.interface)]);
    let expanded = outcome(program, lower(&plugin, program, &interfaces.into()));
    assert_eq!(expanded, "(import other :open) (define x#7 x#6)");
}

#[test]
fn an_import_finds_an_exposed_module_or_is_an_error() {
    let rules = "(rule import (import $name)) (rule call ($qualified $function $argument))";
    let options = "[modules]\nmaths = 'runtime.math'";
    let expanded = expand(options, rules, "import maths do maths sin");
    assert_eq!(expanded, "(import runtime.math) (run runtime.math:sin)");
    assert_says(&expand(options, rules, "import math"), &["[math] unknown module", "`maths`"]);
}

#[test]
fn unhandled_kinds_leave_out_comments_and_those_ignored() {
    let plugin = load("", "(ignore arm)").unwrap();
    let listed = |kind| plugin.unhandled().contains(&kind);
    assert_eq!(
        ["case", "arm", "comment", "name", "_type"].map(listed),
        [true, false, false, false, false]
    );
}
