#!/usr/bin/env python3
"""Prints src/names.txt, the names in rustc's standard library, from its installed documentation.

A line is `module`, a module's path and its names, or `members`, a type or a trait and its own items.
"""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

SYSROOT = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
ROOT = Path(SYSROOT, "share/doc/rust/html/std")
# Only their own names are needed, since nothing inside them is provided.
SKIPPED = {"arch", "intrinsics", "os", "prelude", "simd"}
OWN_SECTION = re.compile(r"(implementations|variants|required-|provided-)")
MEMBER = re.compile(r'id="(?:method|tymethod|associatedconstant|associatedtype|variant)\.(\w+)')

modules, members = {}, defaultdict(set)


def read(folder, path):
    sidebar = next(folder.glob("sidebar-items*.js")).read_text()
    items = json.loads(sidebar[sidebar.index("{") : sidebar.rindex("}") + 1])
    names = set(re.findall(r'id="reexport\.(\w+)"', (folder / "index.html").read_text()))
    for kind, entries in items.items():
        for name in (entry if isinstance(entry, str) else entry[0] for entry in entries):
            if kind not in ("keyword", "primitive"):
                names.add(name + "!" if kind == "macro" and path == "std" else name)
            if kind == "mod" and name not in SKIPPED:
                read(folder / name, f"{path}::{name}")
            elif kind in ("enum", "primitive", "struct", "trait"):
                for section in (folder / f"{kind}.{name}.html").read_text().split('<h2 id="'):
                    if OWN_SECTION.match(section):
                        members[name].update(MEMBER.findall(section))
    modules[path] = names


read(ROOT, "std")
prelude = [(ROOT / "prelude" / it / "index.html").read_text() for it in ("v1", "rust_2021")]
modules["std::prelude"] = set(re.findall(r'id="reexport\.(\w+)"', "".join(prelude)))
# The prelude has only the macros of these names.
modules["std::prelude"] -= {"Debug", "Hash"} | {it[:-1] for it in modules["std"] if it[-1] == "!"}
for heading, table in ("module", modules), ("members", members):
    for owner, names in sorted(table.items()):
        if names:
            print(heading, owner, *sorted(names))
