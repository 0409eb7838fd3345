#!/usr/bin/env python3
"""Measures the language server on Linux: editor_latency.py EDITS FILE COMMAND...

The first half of the edits change one number after another. The second half break one line after
another with a stray operator and a new name. Each edit waits for its diagnostics.
"""

import json
import os
import pathlib
import re
import statistics
import subprocess
import sys
import time


class Server:
    def __init__(self, command):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self):
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def diagnostics(self, version):
        while True:
            params = self.receive().get("params", {})
            if params.get("version") == version:
                return params["diagnostics"]

    def cpu_ms(self):
        tasks = pathlib.Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e6

    def resident_mb(self):
        pages = pathlib.Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") >> 20


def main(edits, path, *command):
    edits, path = int(edits), pathlib.Path(path).resolve()
    text, uri, server = path.read_text(), path.as_uri(), Server(command)
    numbers = [found.end() for found in re.finditer(r"[-+*] [1-9]", text)]
    server.send("initialize", {"capabilities": {}}, id=0)
    document = {"uri": uri, "languageId": "", "version": 0, "text": text}
    server.send("textDocument/didOpen", {"textDocument": document})
    assert not server.diagnostics(0), "the file must start without errors"

    times, memory = {"valid": [], "broken": []}, []
    for version in range(1, edits + 1):
        kind = "valid" if 2 * version <= edits else "broken"
        at = numbers[version * 7919 % len(numbers)]
        if kind == "valid":
            edited = text = text[: at - 1] + str(int(text[at - 1]) % 9 + 1) + text[at:]
        else:
            edited = f"{text[:at]} * = name{version} {text[at:]}"
        change = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": edited}]}
        cpu, start = server.cpu_ms(), time.perf_counter()
        server.send("textDocument/didChange", change)
        assert bool(server.diagnostics(version)) == (kind == "broken")
        times[kind].append(((time.perf_counter() - start) * 1e3, server.cpu_ms() - cpu))
        if version % max(edits // 10, 1) == 0:
            memory.append(server.resident_mb())

    print(f"{path.name}: {text.count(chr(10))} lines; resident MB by tenths: {memory}")
    for kind, samples in times.items():
        wall, cpu = (statistics.median(column) for column in zip(*samples))
        print(f"  {kind}: median {wall:.0f} ms, of CPU {cpu:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 3 else sys.exit(__doc__)
