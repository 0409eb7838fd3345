//! A language of tickets that can be spent once, which shows that the SDK's flow analysis serves
//! a frontend that knows nothing of Rust.
//!
//! | Command | Meaning |
//! |---|---|
//! | `issue a 5` | `a` becomes a new ticket. |
//! | `give b a` | `a`'s ticket moves to `b`. |
//! | `lend r a` | `r` refers to `a`'s ticket. |
//! | `show a` | Prints its number. |
//! | `spend a` | Prints its number, and uses it up. |
//! | `maybe` ... `end` | A branch, which is in fact taken. |
//! | `twice` ... `end` | A loop. |

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use frontdoor_driver::{Engine, Format, Input, Languages, Loaded, Timings};
use frontdoor_sdk::flow::{
    Action, Block, Declaration, Finding, Graph, Loan, Need, Region, Variable,
};
use frontdoor_sdk::surface::{
    At, Expr, Import, ItemKind, Module, Pattern, Place, Profile, Span, Statement, Type,
};
use frontdoor_sdk::{
    Code, Diagnostic, Frontend, Interfaces, Lowered, Parsed, Request, Source, Wording,
};

use crate::library::{check, compiling, run};

const TEXT: &str = "runtime.text";

struct Tickets;
struct File(Source);

impl Frontend for Tickets {
    fn name(&self) -> &str {
        "tickets"
    }

    fn extensions(&self) -> &[&str] {
        &["tickets"]
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        Box::new(File(source))
    }

    fn wording(&self) -> &dyn Wording {
        self
    }
}

impl Wording for Tickets {
    fn ty(&self, _: &Type) -> String {
        "ticket".into()
    }

    fn pattern(&self, _: &Pattern) -> String {
        "_".into()
    }
}

impl Parsed for File {
    fn imports(&self) -> Vec<Request> {
        Vec::new()
    }

    fn tree(&self) -> String {
        String::from_utf8_lossy(&self.0.bytes).into()
    }

    fn lower(self: Box<Self>, _: &Interfaces) -> Lowered {
        let (File(source), mut start) = (*self, 0);
        let mut lowerer = Lowerer::default();
        for line in str::from_utf8(&source.bytes).unwrap().split_inclusive('\n') {
            lowerer.lines.push_back((source.span(start..start + line.trim_end().len()), line));
            start += line.len();
        }
        let at = At(source.span(0..0));
        let (body, _) = lowerer.commands(at, Block::ENTRY);
        let declare = |name: &&str| Statement::Var(at.ident(*name), at.int(0));
        let items = vec![at.item(ItemKind::Run(at.block(lowerer.names.keys().map(declare), body)))];
        let imports = vec![Import { span: at.0, module: TEXT.into(), open: false }];
        let name = source.module.clone();
        Lowered {
            module: Module { name, profile: Profile::default(), imports, items },
            interface: Arc::new(()),
            diagnostics: lowerer.graph.analyse().into_iter().map(word).collect(),
        }
    }
}

#[derive(Default)]
struct Lowerer<'a> {
    lines: VecDeque<(Span, &'a str)>,
    graph: Graph<Span>,
    /// Each variable, and the region of the loan that it may hold.
    names: BTreeMap<&'a str, (Variable, Region)>,
}

impl<'a> Lowerer<'a> {
    fn named(&mut self, name: &'a str) -> (Variable, Region) {
        *self.names.entry(name).or_insert_with(|| {
            let region = self.graph.region();
            let declaration = Declaration { regions: vec![region], ..Declaration::default() };
            (self.graph.variable(declaration), region)
        })
    }

    fn block_after(&mut self, before: Block) -> Block {
        let block = self.graph.block();
        self.graph.edge(before, block);
        block
    }

    /// Lowers the commands up to an `end`, and gives the block in which they finish.
    fn commands(&mut self, at: At, mut block: Block) -> (Expr, Block) {
        let mut statements = Vec::new();
        while let Some((span, line)) = self.lines.pop_front() {
            let command = match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["end"] => break,
                [word @ ("maybe" | "twice")] => {
                    let first = self.block_after(block);
                    let (body, last) = self.commands(At(span), first);
                    let after = self.block_after(last);
                    let is_loop = word == "twice";
                    let (from, to) = if is_loop { (last, first) } else { (block, after) };
                    self.graph.edge(from, to);
                    block = after;
                    statements.extend(is_loop.then(|| Statement::Do(body.clone())));
                    body
                }
                ref words => self.command(At(span), block, words),
            };
            statements.push(Statement::Do(command));
        }
        (at.block(statements, at.unit()), block)
    }

    fn command(&mut self, at: At, block: Block, words: &[&'a str]) -> Expr {
        let (subject, held) = self.named(words[1]);
        let write = Action::Write(subject.into());
        let value = |name| at.variable(at.path(name));
        let assign = |value| at.assign(Place::Variable(at.ident(words[1])), value);
        let call = |name, argument| at.apply(at.variable(at.qualified(TEXT, name)), [argument]);
        let print = || call("print", call("of-int", value(words[1])));
        let (actions, expr) = match *words {
            ["issue", _, number] => (vec![write], assign(at.int(number.parse().unwrap()))),
            ["give", _, from] => {
                let (source, region) = self.named(from);
                self.graph.require(region, held, at.0);
                (vec![Action::Move(source.into()), write], assign(value(from)))
            }
            // A lent ticket cannot change, so a copy of it serves as the reference.
            ["lend", _, from] => {
                let ((source, _), region) = (self.named(from), self.graph.region());
                self.graph.require(region, held, at.0);
                let borrow = Action::Borrow(source.into(), Loan::Shared, region);
                (vec![borrow, write], assign(value(from)))
            }
            ["show", _] => (vec![Action::Read(subject.into())], print()),
            ["spend", _] => (vec![Action::Move(subject.into())], print()),
            _ => panic!("not a command: {words:?}"),
        };
        self.graph.push(block, actions.into_iter().map(|action| (action, at.0)));
        expr
    }
}

fn word(finding: Finding<Span>) -> Diagnostic {
    match finding {
        Finding::Uninitialised { at, .. } => Diagnostic::error(Code::UNASSIGNED, at, "not issued"),
        Finding::Moved { at, moves } => {
            let message = if moves[0].is_in_earlier_iteration { "gone last time" } else { "gone" };
            Diagnostic::error(Code::MOVED, at, message).label(moves[0].at, "it went here")
        }
        Finding::Conflict { at, loan, need: Need::Use(later) } => {
            let error = Diagnostic::error(Code::BORROWED, at, "on loan");
            error.label(loan, "lent here").label(later, "needed here")
        }
        _ => unreachable!("tickets have no parts, constants or signatures"),
    }
}

/// Runs commands that are separated by commas, and compares what they print or else their errors,
/// each with its line and those of its labels.
fn gives(commands: &str, expected: &str) {
    compiling(|| {
        let languages = Languages::new(vec![Box::new(Tickets)]);
        let (path, bytes) = ("test.tickets".as_ref(), commands.replace(", ", "\n").into());
        let input = Input { language: languages.of(path).ok().cloned(), path: path.into(), bytes };
        let timings = &mut Timings::default();
        let batch = Loaded::new(&languages, vec![input], timings).unwrap().pack(timings).unwrap();
        let checked = check(&batch);
        let mut actual = String::new();
        for line in batch.sources().render(&checked.diagnostics(), Format::Json).lines() {
            let report: serde_json::Value = serde_json::from_str(line).unwrap();
            assert_eq!(report["kind"], "ownership");
            actual += &format!("{} at {}", report["message"].as_str().unwrap(), report["line"]);
            for label in report["labels"].as_array().unwrap() {
                actual += &format!(", {}", label["line"]);
            }
        }
        if actual.is_empty() {
            actual = run(&batch, &checked, batch.entries()[0], Engine::Interpreter, b"").stdout;
        }
        assert_eq!(actual, expected, "{commands}");
    });
}

#[test]
fn a_ticket_is_spent_once() {
    gives("issue a 1, show a, give b a, spend b", "11");
    gives("issue a 1, give b a, spend a", "gone at 3, 2");
}

#[test]
fn a_move_on_one_path_is_enough() {
    gives("issue a 1, maybe, spend a, end, show a", "gone at 5, 3");
    gives("issue a 1, maybe, spend a, issue a 2, end, show a", "12");
}

#[test]
fn a_move_reaches_the_next_iteration() {
    gives("issue a 1, twice, spend a, end", "gone last time at 3, 3");
    gives("issue a 1, twice, spend a, issue a 2, end, spend a", "122");
}

#[test]
fn a_ticket_must_be_issued_on_every_path() {
    gives("maybe, issue a 1, end, show a", "not issued at 4");
    gives("twice, issue a 1, end, show a", "1");
}

#[test]
fn a_loan_lasts_until_the_last_use_of_what_holds_it() {
    gives("issue a 1, lend r a, show r, spend a", "11");
    gives("issue a 1, lend r a, give s r, spend a, show s", "on loan at 4, 2, 5");
    gives("issue a 1, lend r a, twice, show r, issue a 2, end", "on loan at 5, 2, 4");
    gives("issue a 1, twice, lend r a, show r, issue a 2, end", "12");
}
