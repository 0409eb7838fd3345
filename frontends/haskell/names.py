#!/usr/bin/env python3
"""Lists what the installed GHC's libraries export: names.py > src/names.txt"""

import re
import subprocess
from collections import defaultdict
from pathlib import Path

PACKAGES = "array base bytestring containers deepseq directory filepath mtl parsec pretty process stm text time transformers"
STDLIB = Path(__file__).parent / "stdlib"


def ghci(lines: list[str]) -> str:
    command = ["ghci", "-v0", "-ignore-dot-ghci", "-XNoImplicitPrelude"]
    return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True).stdout


def exposed(package: str) -> list[str]:
    command = ["ghc-pkg", "field", package, "exposed-modules", "--simple-output"]
    return re.findall(r"(?<![:\w.])[A-Z][\w.]*", subprocess.run(command, capture_output=True, text=True).stdout)


def bare(name: str) -> str:
    return re.sub(r"^(?:[\w.-]+:)?(?:[A-Z]\w*\.)+(?=.)", "", name.strip("()"))


modules = sorted({module for package in PACKAGES.split() for module in exposed(package)})
ours = [module for module in modules if (STDLIB / (module.replace(".", "/") + ".hs")).exists()]
rows = defaultdict(set)
module = parent = None
for line in ghci(command for module in ours for command in (f":!echo @{module}", f":browse! {module}")).splitlines():
    if line.startswith("@"):
        module = line[1:]
    elif declared := re.match(r"(\S+) ::", line):
        name = bare(declared[1])
        rows[module, "constructors" if re.match("[A-Z:]", name) else "variables"].add(name)
    elif declared := re.match(r"type (\S+) ::", line):
        rows[module, "types"].add(bare(declared[1]))
    elif declared := re.match(r"pattern (\S+)", line):
        rows[module, "constructors"].add(bare(declared[1]))
for line in ghci(f":browse {module}" for module in ours).splitlines():
    if declared := re.match(r"type (\S+) ::", line):
        parent = bare(declared[1])
    elif declared := re.match(r"  ([^\s=|{]\S*) ::", line):
        rows["class", parent].add(bare(declared[1]))

for module in modules:
    if module not in ours:
        print(module)
for heading, names in sorted(rows.items()):
    print(*heading, *sorted(names))
