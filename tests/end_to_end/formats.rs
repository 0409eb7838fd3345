//! What earlier releases stored. The files in `tests/formats` are never edited or made again.

use std::fs;

use crate::library::repository;
use crate::project::{Ended, Project};

#[test]
fn every_stored_program_and_plugin_still_works() {
    let children = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let (project, mut kinds) = (Project::new(), Vec::new());
    for path in children(repository("tests/formats")).flat_map(children) {
        if path.is_dir() {
            let ended = Ended::of(project.command("plugin test").arg(&path));
            assert_eq!(ended.status, 0, "{ended:?}");
            kinds.push("plugin".into());
        } else if let Some(kind) = path.extension().filter(|it| *it != "stdout") {
            let stdout = fs::read_to_string(path.with_extension("stdout")).unwrap();
            Ended::of(project.command("run").arg(&path)).prints(&stdout);
            kinds.push(kind.to_owned());
        }
    }
    assert!(["packed", "surface", "plugin"].iter().all(|kind| kinds.iter().any(|it| it == kind)));
}
