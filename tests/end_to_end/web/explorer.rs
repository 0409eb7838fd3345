//! `explore`.

use crate::project::Project;

#[test]
fn pointing_lights_up_every_stage_and_source_stays_text() {
    let hostile = "</script><script>window.broken = 1</script><!-- <img src=x onerror='window.broken = 1'>";
    let ocaml = format!("\u{feff}let text = \"é{hostile}\"\r\nlet scale n = n * 7\r\nlet () = print_int (scale (read_int ()))\r\n");
    let project = Project::of("a.ml", ocaml)
        .with("b.hs", "scale :: Int -> Int\nscale n = n * 7\nmain = readLn >>= print . scale")
        .with("c.rs", "fn scale(n: f64) -> f64 { n * 7.5 }\nfn main() { println!(\"{}\", scale(2.0)); }")
        .with("d.imp", "fun scale(n) { return n * 7; }\nprint(scale(6));")
        .with("wrong.ml", "let fine = 1\nlet bad = 1 + \"two\"\nlet later = 3");
    for (file, name) in [("a.ml", "a"), ("b.hs", "b"), ("c.rs", "c")] {
        project.frontdoor(&format!("explore {file} -o {name}.html")).prints("");
    }
    project.with_plugin("explore d.imp -o d.html").prints("");
    project.frontdoor("explore wrong.ml -o wrong.html").fails(1, "wrong.ml:2:15");
    let script = r##"
        const all = (selector) => `[...document.querySelectorAll("${selector}")]`;
        const text = (selector) => page.value(`${all(selector)}.map((it) => it.textContent).join("")`);
        const piece = (stage, words) => `${all(`#${stage} .line span`)}.find((it) => it.textContent.includes("${words}"))`;
        const open = (name) => page.open(name, { served: false });

        for (const name of ["d.html", "c.html", "b.html", "a.html"]) {
          await open(name);
          await page.point(piece("source", "7"));
          assert.match(await text("#source .exact"), /^7/, name);
          await page.press("ArrowUp");
          assert.match(await text("#source .exact"), /^n \* 7/, name);
          for (const stage of ["surface", "packed", "core"]) assert.match(await text(`#${stage} .within`), /7/, name);
          assert.notEqual(await text("#wasm .within"), "", name);
          assert.equal(await page.value(`${all("details[open]")}.length`), 0);
        }
        assert.equal(await text("#chosen"), "n * 7 : int");
        await page.press("Escape");
        await page.value(`${piece("wasm", "i64.mul")}.scrollIntoView({ block: "center" })`);
        await page.point(piece("wasm", "i64.mul"));
        assert.equal(await text("#source .exact"), "n * 7");

        for (const stage of ["source", "surface", "core"]) assert.match(await text(`#${stage} .line`), /<\/script><script>/);
        assert.ok((await text("#source .line")).includes(`"éHOSTILE"`));
        assert.deepEqual(await page.value("[window.broken, document.scripts.length, document.images.length]"), [null, 2, 0]);
        await page.value(`document.getElementById("optimise").click()`);
        assert.match(await text("#wasm summary"), /Library code/);

        await open("wrong.html");
        assert.equal(await text("#source .wrong"), '"two"');
        assert.match(await text("#source .line"), /"two"error\[T0001\].*3let later/s);
        assert.match(await text("#core .line"), /define later/);
        "##;
    project.browse(&script.replace("HOSTILE", hostile));
}
