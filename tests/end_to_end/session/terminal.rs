//! The REPL and the progress bar, through a pseudo-terminal.
#![cfg(unix)]

use std::fs;

use rexpect::session::{PtySession, spawn_command};

use super::plugin;
use crate::project::Project;

/// Only a failing test waits this long.
const PATIENCE_MS: u64 = 120_000;

struct Terminal(PtySession);

impl Terminal {
    fn new(project: &Project, words: &str) -> Self {
        let template = project.command(words);
        // A command that has been given a standard input would not get the terminal's.
        let mut command = std::process::Command::new(template.get_program());
        command.args(template.get_args()).current_dir(project.path("")).env("TERM", "xterm");
        command.envs(template.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Self(spawn_command(command, Some(PATIENCE_MS)).unwrap())
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.0.exp_string(text).unwrap();
        self
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self
    }

    fn leaves(&mut self) {
        self.types("\x04").0.exp_eof().unwrap();
    }
}

#[test]
fn lines_are_edited_completed_and_remembered() {
    let project = Project::of("a.toy", "let remarkable = 1000");
    let mut terminal = Terminal::new(&project, "repl a.toy");
    terminal.sees("toy> ").types("remark\t + 1\r").sees("1001 : Int");
    terminal.sees("toy> ").types("(2 *\r").sees("toy| ").types("3)\r").sees("6 : Int");
    terminal.sees("toy> ").types("(forgotten\r").sees("toy| ").types("\x03");
    terminal.sees("toy> ").types(":he\t\r").sees("Ctrl-C stops");
    fs::write(project.path("a.toy"), "let remarkable = 2000").unwrap();
    terminal.sees("toy> ").types(":reload\r").sees("\n").sees("toy> ").types("remarkable + 2\r");
    terminal.sees("2002 : Int").sees("toy> ").leaves();

    let mut again = Terminal::new(&project, "repl a.toy");
    again.sees("toy> ").types("\x1b[A\r").sees("2002 : Int").sees("toy> ").leaves();
}

#[test]
fn ctrl_c_stops_compiled_and_interpreted_loops_in_a_rule_plugin() {
    let file = "const turns = [0];\nfn spin() { while (true) { turns[0] = 42; } }";
    let project = Project::of("a.imp", file).with("xs.in", "[5, 6]");
    let mut terminal = Terminal::new(&project, &format!("repl a.imp {}", plugin("imp")));
    // Filling the buffer makes output appear, which shows that the evaluation has begun.
    let noise = "for (i in 0..7000) { write 123456789, 0; }";
    for spin in ["spin();", "while (true) { }"] {
        terminal.sees("imp> ").types(&format!("{noise} {spin}\r")).sees("12345678901234567890");
        terminal.types("\x03").sees("Interrupted.");
    }
    terminal.sees("imp> ").types("turns[0] = 1 + load_value(\"xs.in\")[1];\r").sees("\n");
    terminal.sees("imp> ").types("turns\r").sees("[7] : [int]").sees("imp> ").leaves();
}

#[test]
fn ctrl_c_leaves_a_lazy_value_usable() {
    let file = "import Debug.Trace\nimport Data.IORef\nimport System.IO.Unsafe\n\
                open = unsafePerformIO (newIORef False)\n\
                wait :: Int -> IO Int\n\
                wait n = readIORef open >>= \\is -> if is then return n else wait n\n\
                table = map (\\n -> trace \"waiting\" (unsafePerformIO (wait n))) [41, 42]\n";
    let project = Project::of("A.hs", file);
    let mut terminal = Terminal::new(&project, "repl A.hs");
    terminal
        .sees("haskell> ")
        .types("table !! 1\r")
        .sees("waiting")
        .types("\x03")
        .sees("Interrupted.");
    terminal.sees("haskell> ").types("writeIORef open True >> return (table !! 1)\r");
    terminal.sees("42 :: Int").sees("haskell> ").leaves();
}

#[test]
fn a_document_shows_the_directive_that_is_running() {
    let project = Project::of("a.toy", "let spin n = spin n\n# > 1\n# > spin 0 + 1\n");
    let mut terminal = Terminal::new(&project, "literate a.toy");
    terminal.sees("[1/2]").sees("spin 0 + 1").types("\x03").0.exp_eof().unwrap();
    assert!(!project.path("a.md").exists());
}
