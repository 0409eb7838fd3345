//! Results mapped back to source, and programs in browsers and under JavaScript.

mod backtrace;
mod explorer;
mod library;
mod page;

use std::process::Command;

use crate::library::repository;
use crate::project::{Ended, Project};

const ASSERT: &str = "import assert from 'node:assert/strict';";

impl Project {
    /// Runs a script among the files, which must succeed, and gives what it printed.
    #[track_caller]
    fn script(&self, text: &str) -> String {
        self.node(&[], &format!("{ASSERT}\n{text}"))
    }

    /// Runs the body of a function of a `page` of headless Chromium, as `browser.mjs` describes.
    #[track_caller]
    fn browse(&self, body: &str) {
        let driver = repository("tests/browser.mjs");
        self.node(&[&driver], &format!("{ASSERT}\nexport default async (page) => {{ {body} }}"));
    }

    #[track_caller]
    fn node(&self, before: &[&std::path::Path], script: &str) -> String {
        std::fs::write(self.path("script.mjs"), script).unwrap();
        let mut node = Command::new("node");
        let ended = Ended::of(node.args(before).arg("script.mjs").current_dir(self.path("")));
        assert!(ended.status == 0, "{}{}", ended.stdout, ended.stderr);
        ended.stdout
    }

    /// `frontdoor`, with the example plugin loaded.
    fn with_plugin(&self, words: &str) -> Ended {
        Ended::of(self.command(words).arg("--plugin").arg(repository("plugins/imp")))
    }
}
