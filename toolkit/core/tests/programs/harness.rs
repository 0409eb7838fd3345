//! Checks a program against a small library, and runs it both ways.

use std::io;

use frontdoor_check::{Backend, Unit, check};
use frontdoor_core::typed::ModuleId;
use frontdoor_core::{Host, Locate, Location, MemoryHost, Outcome, Stream};
use frontdoor_core::{interpret, ir, link, optimise};
use frontdoor_surface::{Problem, Span, packed, text};

const LIBRARY: &str = r#"
(data (list 'a) Nil (Cons 'a (list 'a)))
(data (option 'a) None (Some 'a))
(data (ref 'a) (Ref (:named contents :mutable 'a)))
(exception Missing)
(define + %int.add)
(define - %int.sub)
(define (/ a b) (%int.div a b))
(define (= a b) : (-> 'a 'a bool)
  (cond ((%value.immediate? a) (%same a b))
        ((%int.eq (%value.kind a) 4) (%float.eq (%cast a) (%cast b)))
        (else (%int.eq 0 (%string.compare (%cast a) (%cast b))))))
(define (! cell) (get cell contents))
(define (assign cell value) (set (get cell contents) value))
(define (print text) (%io.write 1 text 0 (%string.length text)))
(define (show number)
  (when (%int.lt 9 number) (show (/ number 10)))
  (%io.write 1 "0123456789" (%int.rem number 10) 1))
(define (say text value) (print text) value)
(define (each visit items)
  (match items (Nil ()) ((Cons first rest) (visit first) (each visit rest))))
(define (find wanted items)
  (match items
    (Nil (%raise Missing))
    ((Cons first rest) (if (wanted first) first (find wanted rest)))))
"#;

/// The program follows the library in the source map, and all its columns are 1.
struct Lines(Vec<usize>);

impl Locate for Lines {
    fn locate(&self, span: Span) -> Location {
        let offset = (span.start as usize).checked_sub(LIBRARY.len());
        let line = self.0.partition_point(|&newline| Some(newline) < offset) as u32 + 1;
        Location { file: "main".into(), line, column: 1, library: offset.is_none() }
    }
}

struct Shallow(MemoryHost, u32);

impl Host for Shallow {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.0.write(stream, bytes)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        self.0.arguments()
    }

    fn depth_budget(&self) -> u32 {
        self.1
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) output: String,
    pub(crate) error: String,
    pub(crate) outcome: Outcome,
}

/// Runs compiler code, which expects a large stack.
pub(crate) fn roomy<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(1 << 30).spawn_scoped(scope, work);
        thread.unwrap().join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The unoptimised program. A source may start with a `module` line.
pub(crate) fn linked(source: &str) -> ir::Program {
    let start = if source.starts_with("(module") { source.find(')').unwrap() + 1 } else { 0 };
    let source = format!("{} (import library :open) {}", &source[..start], &source[start..]);
    let unit = |source: &str, base: usize, name, imports| {
        let module = text::parse(source.as_bytes(), base as u32, name).unwrap();
        let (packed, findings) = packed::pack(&module);
        assert_eq!(findings, []);
        Unit { packed, imports }
    };
    let library = unit(LIBRARY, 0, "library", vec![]);
    let main = unit(&source, LIBRARY.len(), "main", vec![ModuleId::new(0)]);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(1 << 30).build().unwrap();
    let checked = pool.install(|| check(&[library, main], Backend::Cpu)).unwrap();
    for finding in checked.findings.iter().flatten() {
        let harmless = matches!(finding.problem, Problem::Incomplete { .. } | Problem::Unreachable);
        assert!(harmless, "{finding:?}");
    }
    let lines = Lines(source.match_indices('\n').map(|(at, _)| at).collect());
    link(&checked.program, ModuleId::new(1), &lines)
}

pub(crate) fn optimised(source: &str) -> ir::Program {
    optimise(linked(source))
}

pub(crate) fn run_within(budget: u32, source: &str) -> Run {
    let programs = roomy(|| {
        let plain = linked(source);
        [optimise(plain.clone()), plain]
    });
    // The interpreter itself needs no large stack, but it lays out nested blocks by recursion.
    let [fast, plain] = roomy(|| {
        programs.map(|program| {
            let mut host = Shallow(MemoryHost::default(), budget);
            let outcome = interpret(&program, &mut host);
            let text = |bytes| String::from_utf8(bytes).unwrap();
            Run { output: text(host.0.output), error: text(host.0.error), outcome }
        })
    });
    assert_eq!(fast, plain, "the optimiser changed what the program does");
    plain
}

pub(crate) fn run(source: &str) -> Run {
    run_within(ir::DEPTH_BUDGET, source)
}

#[track_caller]
pub(crate) fn prints(source: &str, output: &str) {
    let expected = Run { output: output.into(), error: String::new(), outcome: Outcome::Exited(0) };
    assert_eq!(run(source), expected);
}

#[track_caller]
pub(crate) fn fails(source: &str, error: &str) {
    let run = run(source);
    assert_eq!((&*run.error, run.outcome), (error, Outcome::Exited(1)));
}
