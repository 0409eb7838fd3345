#!/usr/bin/env python3
"""Lists what each module of the installed OCaml's Stdlib defines: names.py > src/names.txt"""

import re
import subprocess

NAME = r"[a-z_][\w']*"
INNER = ["Map.Make(Int)", "Set.Make(Int)", "Random.State", "Scanf.Scanning"]
PATTERNS = {
    "value": rf"^(?:val|external) (?:({NAME})|\( (\S+) \))",
    "type": rf"^(?:type|and) (?:nonrec )?(?:[-+!]*(?:'\w+|_) |\([^)]*\) )?({NAME})",
    "constructor": r"^exception (\w+)",
    "module": r"^module (?!type )(\w+)",
}


def items(module: str) -> list[str]:
    """The items at the top of a module's signature, each on one line."""
    script = f"Format.set_margin 100000;;\nmodule M = struct include {module} end;;"
    shown = subprocess.run(["ocaml", "-noprompt"], input=script, capture_output=True, text=True).stdout
    depth, top = 0, []
    for word in shown.partition("module M :")[2].split():
        depth -= word == "end"
        if depth == 1:
            if word in ("val", "external", "type", "and", "exception", "module") and top[-1:] != [["module"]]:
                top.append([])
            top[-1].append(word)
        depth += word == "sig"
    return [" ".join(item) for item in top]


def names(module: str) -> dict[str, list[str]]:
    found = {"value": [], "type": [], "constructor": [], "field": [], "module": []}
    for item in items(module):
        for kind, pattern in PATTERNS.items():
            if match := re.match(pattern, item):
                found[kind].append(match[match.lastindex])
        if item.startswith(("type", "and")):
            found["constructor"] += re.findall(r"[=|] ([A-Z]\w*)(?= |$)", item)
            found["field"] += re.findall(rf"[{{;] (?:mutable )?({NAME}) :", item)
    return found


for module in ["Stdlib", *names("Stdlib")["module"], *INNER]:
    for kind, found in names(module).items():
        if found:
            print(module.removesuffix("(Int)"), kind, *sorted(set(found)))
