//! The cache of library modules. It may change how long a command takes, and nothing else.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use frontdoor_driver::{Backend, Format, Input, Languages, Loaded, Timings};
use frontdoor_sdk::{Cacheable, Frontend, LibraryFile, Parsed, Source, Wording};
use tempfile::TempDir;

use crate::library::{LANGUAGES, compiling, repository};
use crate::project::{Ended, Project};

const PROGRAM: &str = r#"let () = Printf.printf "%d %.2f" (List.length [1; 2]) (sin 1.)"#;
const OUTPUT: &str = "2 0.84";

/// Runs the program, and gives the number of nodes that were checked.
fn nodes_checked(command: &mut Command) -> u64 {
    let ended = Ended::of(command.args(["--timings", "--message-format", "json"]));
    assert_eq!((ended.status, &*ended.stdout), (0, OUTPUT), "{}", ended.stderr);
    let timings: serde_json::Value = serde_json::from_str(&ended.stderr).unwrap();
    timings["nodes_cpu"].as_u64().unwrap() + timings["nodes_gpu"].as_u64().unwrap()
}

fn run(project: &Project) -> u64 {
    nodes_checked(&mut project.command("run a.ml"))
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths
}

fn keys(project: &Project) -> Vec<PathBuf> {
    children(&project.cache().join("modules"))
}

fn entries(project: &Project) -> Vec<PathBuf> {
    keys(project).iter().flat_map(|key| children(key)).collect()
}

#[test]
fn a_second_run_checks_only_the_users_own_nodes() {
    let project = Project::of("a.ml", PROGRAM);
    let (cold, warm) = (run(&project), run(&project));
    assert!(cold > 10_000 && (1..100).contains(&warm), "{cold} and then {warm}");
    assert_eq!(nodes_checked(&mut project.command("run a.ml --backend gpu")), warm);
    assert_eq!(nodes_checked(&mut project.command("run a.ml --no-cache")), cold);
}

#[test]
fn a_program_builds_to_the_same_bytes_from_a_cache_that_another_filled() {
    let project = Project::of("a.ml", PROGRAM)
        .with("other.ml", "let _ = Hashtbl.hash, Buffer.create, Printf.sprintf, List.map")
        .with("a.hs", "main = print (sum [1 .. 10], 1.5)")
        .with("other.hs", "import Data.Char\nimport Data.List\nmain = print (ord 'a')");
    project.frontdoor("check other.ml other.hs").prints("");
    for words in ["a.ml --emit wasm", "a.ml --emit packed", "a.hs --emit wasm"] {
        project.frontdoor(&format!("build {words} -o cached")).prints("");
        project.frontdoor(&format!("build {words} -o fresh --no-cache")).prints("");
        let [cached, fresh] = ["cached", "fresh"].map(|it| fs::read(project.path(it)).unwrap());
        assert!(cached == fresh, "{words}");
    }
}

#[test]
fn the_corpus_has_the_same_core_and_diagnostics_from_the_cache() {
    let folder = TempDir::new().unwrap();
    let cached = LANGUAGES.clone().with_cache(folder.path());
    let inputs = Input::read_all(&[repository("corpus")], None, &LANGUAGES).unwrap();
    let check = |languages: &Languages, inputs: Vec<Input>| {
        let timings = &mut Timings::default();
        let batch = Loaded::new(languages, inputs, timings).unwrap().pack(timings).unwrap();
        let checked = batch.check(Backend::Cpu, timings).unwrap();
        let diagnostics = batch.sources().render(&checked.diagnostics(), Format::Json);
        (checked.core().clone(), diagnostics, timings.nodes_cpu)
    };
    compiling(|| {
        // In the opposite order, every module has another id.
        check(&cached, inputs.iter().rev().cloned().collect());
        let (warm, fresh) = (check(&cached, inputs.clone()), check(&LANGUAGES, inputs.clone()));
        assert_eq!(warm.0.modules.len(), fresh.0.modules.len());
        for (warm, fresh) in warm.0.modules.iter().zip(&fresh.0.modules) {
            if warm != fresh {
                let [is, was] = [warm, fresh].map(|core| format!("{core:#?}"));
                let lines = Vec::from_iter(is.lines().zip(was.lines()));
                let at = lines.iter().position(|(is, was)| is != was).unwrap_or(0);
                panic!("`{}` differs: {:#?}", fresh.name, &lines[at.saturating_sub(6)..=at]);
            }
        }
        assert_eq!(warm.1, fresh.1);
        assert!(warm.2 < fresh.2);
    });
}

#[test]
fn processes_can_fill_one_cache_at_once() {
    let project = Project::of("a.ml", PROGRAM);
    let start = || project.command("run a.ml").stdout(Stdio::piped()).spawn().unwrap();
    for child in [start(), start(), start(), start()] {
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stdout), (Some(0), OUTPUT.as_bytes()));
    }
    assert!(run(&project) < 100);
    let is_entry = |path: &PathBuf| !path.file_name().unwrap().as_encoded_bytes().starts_with(b".");
    assert!(entries(&project).iter().all(is_entry), "a temporary file was left behind");
}

#[test]
fn a_damaged_entry_is_made_again() {
    let project = Project::of("a.ml", PROGRAM);
    let (_, warm, entries) = (run(&project), run(&project), entries(&project));
    for (index, entry) in entries.iter().enumerate() {
        let whole = fs::read(entry).unwrap();
        let damaged = match index % 4 {
            0 => whole[..whole.len() / 2].to_vec(),
            1 => Vec::new(),
            2 => [&whole[..99], &[!whole[99]], &whole[100..]].concat(),
            _ => fs::read(&entries[0]).unwrap(),
        };
        fs::write(entry, damaged).unwrap();
        run(&project);
        assert!(fs::read(entry).unwrap() == whole, "{} was not mended", entry.display());
    }
    assert!(entries.len() >= 4);
    assert_eq!(run(&project), warm);
}

#[test]
#[cfg(unix)]
fn a_read_only_cache_is_read_and_left_alone() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::of("a.ml", PROGRAM).with("empty.ml", "");
    let cold = nodes_checked(&mut project.command("run a.ml --no-cache"));
    project.frontdoor("check empty.ml").prints("");
    let set_mode = |mode| fs::set_permissions(&keys(&project)[0], PermissionsExt::from_mode(mode));
    set_mode(0o555).unwrap();
    let partly_warm = run(&project);
    set_mode(0o755).unwrap();
    assert!((100..cold).contains(&partly_warm), "{partly_warm} of {cold}");
}

/// Permissions do not stop the superuser, but a file in a folder's place stops anyone.
#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let project = Project::of("a.ml", PROGRAM);
    let blocked =
        || nodes_checked(project.command("run a.ml").env("FRONTDOOR_CACHE", "a.ml/cache"));
    let cold = run(&project);
    assert_eq!([blocked(), blocked()], [cold; 2]);

    for entry in entries(&project) {
        fs::remove_file(&entry).and_then(|()| fs::create_dir(&entry)).unwrap();
    }
    assert_eq!([run(&project), run(&project)], [cold; 2]);
}

#[test]
#[cfg(unix)]
fn a_rebuilt_compiler_reads_no_old_entry_and_removes_the_oldest() {
    let project = Project::of("a.ml", PROGRAM);
    let (original, copy) = (project.command(""), project.path("frontdoor"));
    // If this process wrote the copy, another test's child could inherit it open, and it would not run.
    Ended::of(Command::new("cp").arg(original.get_program()).arg(&copy)).prints("");
    let run = || {
        let mut command = Command::new(&copy);
        nodes_checked(
            command.arg("run").arg(project.path("a.ml")).env("FRONTDOOR_CACHE", project.cache()),
        )
    };
    let date = |path: &Path, seconds| {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        fs::File::open(path).unwrap().set_modified(time).unwrap();
    };
    let cold = run();
    assert!(run() < cold);

    let old = |age: u64| project.cache().join(format!("modules/{age:032x}"));
    let foreign = project.cache().join("modules/notes");
    for (folder, seconds) in (1..=20).map(|age| (old(age), 100 - age)).chain([(foreign.clone(), 0)])
    {
        fs::create_dir(&folder).unwrap();
        date(&folder, seconds);
    }
    date(&copy, 1_000_000);
    assert_eq!(run(), cold);
    assert!(old(14).exists() && !old(15).exists() && foreign.exists());
}

#[test]
#[cfg(unix)]
fn a_cache_that_others_can_write_is_not_read() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::of("a.ml", PROGRAM);
    let set_mode = |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
    let cold = run(&project);
    set_mode(&project.cache().join("modules"), 0o770).unwrap();
    assert_eq!(run(&project), cold);

    project.frontdoor("plugin new calc");
    set_mode(project.cache(), 0o777).unwrap();
    let ended = project.frontdoor("check calc/examples/factorial.calc --plugin calc");
    ended.fails(0, "is not used, because another user can write to it");
    assert!(!project.cache().join("grammars").exists());
}

#[test]
fn the_cache_is_trimmed_to_its_size() {
    let project = Project::of("a.ml", PROGRAM);
    let shelf = frontdoor_driver::Shelf::open(project.cache(), "modules").unwrap();
    let old = shelf.path().join("0".repeat(32));
    fs::create_dir(&old).unwrap();
    fs::File::create(old.join("0")).unwrap().set_len(300 << 20).unwrap();
    fs::File::open(&old).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    run(&project);
    assert!(!old.exists() && keys(&project).len() == 1);
}

/// A language whose programs are Surface, and whose library is one module of this text.
struct WithLibrary(&'static str);

impl Frontend for WithLibrary {
    fn name(&self) -> &str {
        "with-library"
    }

    fn extensions(&self) -> &[&str] {
        &[]
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        LANGUAGES.named("surface").unwrap().parse(source)
    }

    fn library(&self, module: &str) -> Option<LibraryFile> {
        (module == "shelf").then_some(LibraryFile { path: "shelf", text: self.0 })
    }

    fn cacheable(&self) -> Option<Cacheable> {
        Some(Cacheable::new::<()>(["shelf"]))
    }

    fn wording(&self) -> &dyn Wording {
        LANGUAGES.named("surface").unwrap().wording()
    }
}

#[test]
fn an_edited_library_is_checked_again_and_a_wrong_one_is_never_kept() {
    let folder = TempDir::new().unwrap();
    let check = |library| {
        let languages =
            Languages::new(vec![Box::new(WithLibrary(library))]).with_cache(folder.path());
        let language = languages.named("with-library").ok().cloned();
        let bytes = b"(import shelf :open) (define mine item)".into();
        let (inputs, timings) =
            (vec![Input { path: "a".into(), bytes, language }], &mut Timings::default());
        let batch = Loaded::new(&languages, inputs, timings).unwrap().pack(timings).unwrap();
        let checked = batch.check(Backend::Cpu, timings).unwrap();
        (checked.signatures(batch.entries()[0]), checked.diagnostics().len(), timings.nodes_cpu)
    };
    compiling(|| {
        for (library, ty) in [("(define item 1234)", "int"), ("(define item true)", "bool")] {
            let expected = |nodes| (format!("mine : {ty}\n"), 0, nodes);
            assert_eq!([check(library), check(library)], [expected(2), expected(1)]);
        }
        let wrong = || check("(define item (if 1 2 3))");
        assert!(matches!([wrong(), wrong()], [(_, 1, first), (_, 1, second)] if first == second));
    });
}
