"""Writes tables.surface. Run it with mpmath installed: python3 tables.py > tables.surface"""

import textwrap

from collections.abc import Iterable

from mpmath import atan, log, mp, mpf, pi, sin

mp.prec = 1500


def floats(value: mpf, count: int) -> str:
    """The floats whose sum is nearest to the value, largest first."""
    parts = []
    for _ in range(count):
        parts.append(float(value))
        value -= parts[-1]
    return " ".join(map(repr, parts))


def constant(name: str, value: mpf, count: int = 2) -> None:
    print(f"(define {name} (tuple {floats(value, count)}))")


def table(comment: str, name: str, rows: Iterable[str]) -> None:
    print(f"\n; {comment}\n(define {name}\n  (array")
    print("\n".join(f"    {row}" for row in rows) + "))")


def wide(values: Iterable[mpf]) -> list[str]:
    return [f"(tuple {floats(value, 2)})" for value in values]


print("; Constants as sums of floats, largest first. This file is written by tables.py.")
print("(module runtime.tables)\n")
constant("pi", +pi)
constant("half-pi", pi / 2)
constant("ln-2", log(2))
constant("ln-2/64", log(2) / 64)
constant("log2-e", 1 / log(2))
constant("log10-e", 1 / log(10))
constant("third", mpf(1) / 3)
constant("sixth", mpf(1) / 6)
constant("pi/64", pi / 64, 3)
table("2^(j/64), for j from 0 to 63.", "powers", wide(2 ** (mpf(j) / 64) for j in range(64)))
table("ln (j/64), for j from 48 to 96.", "logarithms", wide(log(mpf(j) / 64) for j in range(48, 97)))
table("sin (j pi/64), for j from 0 to 32.", "sines", wide(sin(j * pi / 64) for j in range(33)))
table("atan (j/32), for j from 0 to 32.", "arctangents", wide(atan(mpf(j) / 32) for j in range(33)))

steps = int(64 / pi * 2**1260)
limbs = " ".join(f"0x{steps >> bit & (2**30 - 1):08x}" for bit in range(0, steps.bit_length(), 30))
table("2^1260 64/pi, as a natural number.", "steps-per-radian", textwrap.wrap(limbs, 94))
