//! What can be fuzzed, and the files that each starts from.

use std::path::Path;
use std::{env, fs};

use frontdoor_driver::{Timings, on_large_stack};
use frontdoor_plugin::Folder;

use crate::compiler::{Compiler, repository};

/// A longer seed slows every run, and reaches little more.
const LONGEST_SEED: usize = 6_000;
/// The magic number and the version, which the checksum follows.
const PACKED_HEADER: usize = 12;
/// The plugin whose manifest and rules are mutated.
const PLUGIN: &str = "plugins/lull";

pub(crate) struct Target {
    name: String,
    compiler: Compiler,
}

impl Target {
    /// The one that `FUZZ_TARGET` names.
    pub(crate) fn chosen() -> Self {
        let name = env::var("FUZZ_TARGET").expect("tests/fuzz/run names the target");
        Self { name, compiler: Compiler::built_in() }
    }

    pub(crate) fn is_code(&self) -> bool {
        !["packed", "values", "formats"].contains(&&*self.name)
    }

    /// Writes its seeds in the folder that `FUZZ_CORPUS` names.
    pub(crate) fn sow(&self) {
        let Some(folder) = env::var_os("FUZZ_CORPUS") else { return };
        let seeds = on_large_stack(|| self.seeds()).expect("a thread can be started");
        for (index, seed) in seeds.iter().filter(|it| it.len() <= LONGEST_SEED).enumerate() {
            fs::write(Path::new(&folder).join(format!("seed-{index}")), seed)
                .expect("the folder can be written");
        }
    }

    fn seeds(&self) -> Vec<Vec<u8>> {
        let programs = |extension: &str| {
            self.compiler.programs(repository("corpus"), extension).into_iter().map(|it| it.bytes)
        };
        let packed = |text: Vec<u8>| {
            let loaded = self.compiler.load("surface", &text).ok()?;
            let batch = loaded.pack(&mut Timings::default()).ok()?;
            Some(batch.packed(batch.entries()[0]).to_bytes())
        };
        match &*self.name {
            "packed" => programs("surface").filter_map(packed).collect(),
            "rules" => ["plugin.toml", "rules.scm"]
                .iter()
                .flat_map(|file| paragraphs(&read(&format!("{PLUGIN}/{file}"))))
                .collect(),
            "values" => VALUES.map(Vec::from).into(),
            "formats" => FORMATS.map(Vec::from).into(),
            extension => programs(extension).collect(),
        }
    }

    /// Panics on a bug.
    pub(crate) fn feed(&self, bytes: &[u8]) {
        let build = |extension: &str, parts: &[&[u8]]| {
            self.compiler.build(extension, &parts.concat());
        };
        match &*self.name {
            "packed" => {
                let Some((header, rest)) = bytes.split_at_checked(PACKED_HEADER) else { return };
                let body = rest.get(4..).unwrap_or_default();
                build("packed", &[header, &crc32fast::hash(body).to_le_bytes(), body]);
            }
            "rules" => self.try_plugin(bytes),
            #[cfg(fuzzing)]
            "values" => frontdoor_session::read_values(bytes),
            #[cfg(fuzzing)]
            "formats" => {
                frontdoor_ocaml::read_format(bytes);
                frontdoor_rust::read_format(&String::from_utf8_lossy(bytes));
            }
            extension => build(extension, &[bytes]),
        }
    }

    /// Puts a paragraph in place of the one that starts most like it, in the manifest or the rules,
    /// and builds the plugin's examples.
    fn try_plugin(&self, paragraph: &[u8]) {
        let folder = self.compiler.folder.path().join("plugin");
        let names = ["plugin.toml", "rules.scm", "grammar.js", "prelude.lull"];
        let mut files = names.map(|name| paragraphs(&read(&format!("{PLUGIN}/{name}"))));
        let shared = |other: &[u8]| other.iter().zip(paragraph).take_while(|(a, b)| a == b).count();
        if let Some(nearest) = files[..2].iter_mut().flatten().max_by_key(|it| shared(it)) {
            *nearest = paragraph.into();
        }
        fs::create_dir_all(&folder).expect("the folder can be written");
        for (name, file) in names.iter().zip(files) {
            fs::write(folder.join(name), file.join(&b"\n\n"[..])).expect("so can its files");
        }
        let load = || Folder::open(&folder)?.load(Some(self.compiler.folder.path()));
        let Ok(Ok(plugin)) = on_large_stack(load) else { return };
        let compiler = Compiler::new(vec![Box::new(plugin)]);
        if compiler.languages.named("lull").is_ok() {
            let examples = compiler.programs(repository(&format!("{PLUGIN}/examples")), "lull");
            compiler.build("lull", &examples[paragraph.len() % examples.len()].bytes);
        }
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn paragraphs(text: &str) -> Vec<Vec<u8>> {
    text.split("\n\n").map(Vec::from).collect()
}

const VALUES: [&[u8]; 5] = [
    b"[[1, 2], [3, -4]] 1.5f32 true -- a comment\nempty([0][3]i8) f64.nan 0xffu8",
    b"b\x02\x01 i32\x02\0\0\0\0\0\0\0\x01\0\0\0\x02\0\0\0",
    b"\x93NUMPY\x01\0\x3a\0{'descr': '<i2', 'fortran_order': False, 'shape': (2, 1)}\n\x01\0\x02\0",
    b"\x93NUMPY\x01\0\x39\0{'descr': '>f4', 'fortran_order': True, 'shape': (1, 1)}\n\0\0\0\0",
    b"\x93NUMPY\x02\0\x36\0\0\0{'descr': '|b1', 'fortran_order': False, 'shape': ()}\n\x01",
];

const FORMATS: [&str; 5] = [
    r"%d %5.2f %-10s %c %%\n",
    r"%+08.3e %#x %Ld %*d %.*g %S %C %B %a %t %! %,",
    r" %[a-z] %_d %r %n %s@\n @[<hov 2>@,@]",
    r"{} {:>8.3} {s:?} {{}}",
    r"{0:#010x} {1:+e} {x:*^w$.1$} {s:.*}",
];
