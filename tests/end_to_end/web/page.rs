//! `build --web` and `--source-map`.

use crate::project::Project;

#[test]
fn a_page_runs_its_program_with_input_and_deep_recursion() {
    let echo = r#"
        let () =
          print_endline "</script><b>h\195\169</b>";
          try while true do print_endline (String.uppercase_ascii (read_line ())) done
          with End_of_file -> prerr_endline (String.concat "," (List.tl (Array.to_list Sys.argv))); exit 3"#;
    let deep = "
        let rec upto n = if n = 0 then [] else n :: upto (n - 1)
        let rec endless n = 1 + endless (n + 1)
        let () = print_int (List.fold_left (+) 0 (upto 1_000_000))
        let () = try ignore (endless 0) with Stack_overflow -> print_string \" caught\"";
    let project = Project::of("echo.ml", echo)
        .with("deep.ml", deep)
        .with("lazy.hs", "main = print (foldr (+) 0 (scanl (+) 0 (replicate 200000 (1 :: Int))))")
        .with("spin.rs", "fn main() { loop {} }");
    for (file, name) in [("echo.ml", "echo"), ("deep.ml", "deep"), ("lazy.hs", "lazy"), ("spin.rs", "spin")] {
        project.frontdoor(&format!("build {file} --web -o {name}.wasm")).prints("");
    }
    project.browse(
        r#"
        const by = (id) => `document.getElementById("${id}")`;
        const reach = (status) => page.until(`${by("status")}.textContent === "${status}"`);
        const shows = async (status, text) => {
          await reach(status);
          assert.equal(await page.value(`${by("output")}.textContent`), text);
        };
        const greeting = "</script><b>hé</b>\n";

        await page.open("echo.html");
        await shows("Waiting for input", greeting);
        await page.value(`${by("stdin")}.value = "one\\n"; ${by("args")}.value = "a b"; ${by("run")}.click()`);
        await shows("Waiting for input", `${greeting}ONE\n`);
        await page.value(`${by("line")}.value = "two"; ${by("prompt")}.requestSubmit()`);
        await reach("Waiting for input");
        await page.value(`${by("end")}.click()`);
        await shows("Exited with status 3", `${greeting}ONE\ntwo\nTWO\na,b\n`);

        await page.open("deep.html");
        await shows("Exited with status 0", "500000500000 caught");
        await page.open("lazy.html");
        await shows("Exited with status 0", "20000100000\n");

        // A browser that cannot suspend says why it gave up.
        const errors = await page.value(`(async () => {
          delete WebAssembly.Suspending;
          let text = "";
          const status = await (await import("./deep.mjs")).run({ stderr: (more) => (text += more) });
          return status + text;
        })()`);
        assert.match(errors, /^2Fatal error: exception Stack_overflow.*only a few thousand deep/s);

        await page.open("spin.html");
        await reach("Running");
        await page.value(`${by("stop")}.click()`);
        await reach("Stopped");

        await page.open("echo.html", { served: false });
        assert.match(await page.value(`${by("output")}.textContent`), /only from a server/);
        "#,
    );
}

#[test]
fn a_source_map_leads_from_a_native_stack_to_the_source() {
    let source = "let rec down n =\n  if n = 0 then exit 1 else\n  String.length \"🦀\" + down (n - 1)\nlet () = print_int (down 3)";
    let project = Project::of("a.ml", source);
    project.frontdoor("build a.ml --source-map -o a.wasm").prints("");
    project.script(
        r#"
        import { readFileSync } from "node:fs";
        import { SourceMap } from "node:module";
        const module = new WebAssembly.Module(readFileSync("a.wasm"));
        const [url] = WebAssembly.Module.customSections(module, "sourceMappingURL");
        assert.equal(Buffer.from(url).subarray(1).toString(), "./a.wasm.map");
        const map = JSON.parse(readFileSync("a.wasm.map"));
        assert.deepEqual(map.sourcesContent, [readFileSync("a.ml", "utf8")]);

        let stack;
        const stop = () => { stack = new Error().stack; throw "stopped"; };
        const wasi_snapshot_preview1 = new Proxy({}, { get: () => stop });
        assert.throws(new WebAssembly.Instance(module, { wasi_snapshot_preview1 }).exports._start);
        const offsets = [...stack.matchAll(/at a\.down.*:(0x\w+)/g)].map((frame) => Number(frame[1]));
        const { originalSource, originalLine, originalColumn } = new SourceMap(map).findEntry(0, offsets.at(-1));
        assert.deepEqual([originalSource, originalLine, originalColumn], ["a.ml", 2, 23]);
        "#,
    );
}

#[test]
fn companions_need_a_file_to_go_beside() {
    let project = Project::of("a.ml", "let () = ()");
    for flags in ["--web -o -", "--source-map --emit packed -o a.packed", "--web -o ."] {
        project.frontdoor(&format!("build a.ml {flags}")).fails(2, "beside a Wasm file");
    }
    project.frontdoor("explore a.ml -o a.ml").fails(2, "overwrite the input");
}
