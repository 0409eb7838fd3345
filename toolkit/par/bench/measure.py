"""Measures Par on a hardware GPU: measure.py FRONTDOOR [MANDELBROT-BUILT-BY-OCAMLOPT]. Needs CuPy."""

import json
import subprocess
import sys
import time
from pathlib import Path

import cupy

LENGTH, REPEATS = 100_000_000, 500
HERE = Path(__file__).parent


def lines(*command):
    """Each line of a command's output, with the seconds until it came; then the total, and stderr."""
    start = time.perf_counter()
    with subprocess.Popen(map(str, command), stdout=-1, stderr=-1, text=True) as child:
        stamped = [(time.perf_counter() - start, line.strip()) for line in child.stdout]
        errors = child.stderr.read()
    assert child.returncode == 0, errors
    return stamped, time.perf_counter() - start, errors


def frontdoor(program, *arguments, flags=()):
    return lines(sys.argv[1], "run", HERE / program, *flags, "--", *arguments)


def milliseconds(work):
    for _ in range(2):
        cupy.cuda.Device().synchronize()
        start = time.perf_counter()
        for _ in range(REPEATS):
            work()
        cupy.cuda.Device().synchronize()
    return (time.perf_counter() - start) * 1e3 / REPEATS


xs = cupy.arange(LENGTH, dtype=cupy.int64) & 1023
ys = cupy.empty_like(xs)
copy = milliseconds(lambda: ys.data.copy_from_device_async(xs.data, xs.nbytes))
print(f"copy: {copy:.3f} ms, {2 * xs.nbytes / copy / 1e6:.0f} GB/s")
total = int(xs.sum())
# Each operation's passes over the array, its last result, and CuPy's way.
for name, passes, expected, peer in [
    ("map", 2, REPEATS, lambda: cupy.add(xs, 1, out=ys)),
    ("reduce", 1, total, xs.sum),
    ("scan", 2, total, lambda: cupy.cumsum(xs, out=ys)),
]:
    print(f"CuPy {name}: {milliseconds(peer):.3f} ms")
    for operation in [name, f"checked-{name}"]:
        arguments = ("bandwidth.ml", operation, LENGTH, REPEATS)
        (warm, last), _, _ = frontdoor(*arguments, flags=["--par=gpu"])
        assert int(last[1]) == expected
        wall = (last[0] - warm[0]) * 1e3 / REPEATS
        _, _, report = frontdoor(*arguments, flags=["--par=gpu", "--timings", "--message-format=json"])
        kernel = next(it for it in json.loads(report)["par"]["kernels"] if it["name"] == name)
        device = kernel["run_ms"] / kernel["submissions"]
        share = lambda ms: f"{ms:.3f} ms ({copy * passes / 2 / ms:.0%} of the copy's bandwidth)"
        print(f"{operation}: device {share(device)}, wall {share(wall)}", flush=True)

for limit in [200, 2000] if len(sys.argv) > 2 else []:
    ((_, expected),), native, _ = lines(sys.argv[2], limit, 1)
    _, whole, _ = frontdoor("mandelbrot.ml", limit, 1)
    stamped, _, _ = frontdoor("mandelbrot.ml", limit, 21)
    assert {line for _, line in stamped} == {expected}
    again = (stamped[-1][0] - stamped[0][0]) / 20
    print(f"mandelbrot, limit {limit}: ocamlopt {native:.2f} s; whole command {whole:.3f} s", end="")
    print(f" ({native / whole:.0f}x); each further picture {again * 1e3:.1f} ms ({native / again:.0f}x)")
