"""Measures runtime.math against mpmath and the C library, and runtime.decimal against Python.

Usage: python3 measure.py FRONTDOOR [INPUTS-PER-FUNCTION]. It fails if a result is a whole ulp out,
if a special case differs from the C library's, or if any conversion differs at all.
"""

import ctypes
import ctypes.util
import itertools
import math
import random
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

import mpmath

mpmath.mp.prec = 300
LIBM = ctypes.CDLL(ctypes.util.find_library("m"))
UNARY = """exp exp2 expm1 log log1p log2 log10 cbrt sin cos tan asin acos atan
    sinh cosh tanh asinh acosh atanh round""".split()
BINARY = "pow atan2 hypot fmod".split()
EXACT = {
    "exp2": lambda x: 2**x,
    "log2": lambda x: mpmath.log(x, 2),
    "cbrt": lambda x: mpmath.sign(x) * mpmath.cbrt(abs(x)),
    "pow": mpmath.power,
    "round": None,
    "fmod": None,
}
SPECIAL = [0.0, 5e-324, 2.3e-308, 0.5, 1.0, 2.0, 3.0, 1e22, sys.float_info.max, math.inf]
SPECIAL += [-x for x in SPECIAL] + [math.nan]

# Reads lines of the form "X Y", and prints the value of an expression in x, y and the text of X.
PROGRAM = """
(import runtime.operators :open) (import runtime.text :open)
(import runtime.math :as math) (import runtime.decimal :as decimal)
(define input (%string.make SIZE))
(define (fill start)
  (when (< start SIZE) (fill (+ start (%io.read input start (- SIZE start))))))
(define position (array 0))
(define (word _)
  (let start (%array.get position 0))
  (var end start)
  (while (> (peek input end) ' ') (set end (+ end 1)))
  (%array.set position 0 (+ end 1))
  (if (= end start) (%io.exit 0) (slice input start (- end start))))
(define (number text) (%float.of-bits (parse-unsigned (fn (_) 0i64) 16 text 0)))
(define (show x) (of-unsigned 16 (%float.to-bits x)))
(run (fill 0) (loop (let text (word ())) (let x (number text)) (let y (number (word ())))
  (print EXPRESSION) (print "\\n")))
"""


def bits(x: float) -> str:
    return f"{struct.unpack('<Q', struct.pack('<d', x))[0]:x}"


def of_bits(text: str) -> float:
    return struct.unpack("<d", struct.pack("<Q", int(text, 16)))[0]


def run(expression: str, pairs: Sequence[tuple[float | str, float]]) -> list[str]:
    lines = "".join(f"{x if isinstance(x, str) else bits(x)} {bits(y)}\n" for x, y in pairs)
    with tempfile.NamedTemporaryFile("w", suffix=".surface") as file:
        file.write(PROGRAM.replace("EXPRESSION", expression).replace("SIZE", str(len(lines))))
        file.flush()
        return subprocess.check_output([FRONTDOOR, "run", file.name], input=lines, text=True).split()


def sample() -> float:
    """A finite float: ordinary, short, near a point of interest, or of any size at all."""
    sign = random.choice([-1, 1])
    return sign * random.choice([
        random.random(),
        random.uniform(0, 10),
        random.uniform(0, 750),
        round(random.uniform(0, 30), random.randrange(3)),
        2 ** random.uniform(-60, 60),
        1 + random.uniform(-1, 1) * 2 ** random.uniform(-52, 0),
        random.randrange(1, 10 ** random.randrange(1, 12)) * math.pi / 2,
        math.ldexp(random.random(), random.randrange(-1074, 1025)),
    ])


def measure(name: str, arity: int) -> None:
    reference = getattr(LIBM, name)
    reference.restype, reference.argtypes = ctypes.c_double, [ctypes.c_double] * arity
    exact = EXACT[name] if name in EXACT else getattr(mpmath, name)
    inputs = list(itertools.product(SPECIAL, repeat=arity))
    while len(inputs) < COUNT:
        arguments = tuple(sample() for _ in range(arity))
        if 0 < abs(reference(*arguments)) < math.inf or random.random() < 0.02:
            inputs.append(arguments)
    results = run(f"(show (math:{name} {'x y'[:2 * arity]}))", [(it[0], it[-1]) for it in inputs])
    misrounded = different = worst = 0
    for arguments, ours in zip(inputs, map(of_bits, results), strict=True):
        theirs = reference(*arguments)
        different += bits(ours) != bits(theirs)
        if exact and all(0 < abs(x) < math.inf for x in (*arguments, theirs)):
            error = abs(exact(*map(mpmath.mpf, arguments)) - ours) / math.ulp(ours)
            misrounded += not error <= 0.5
            worst = max(worst, float(error))
            if not error < 1:
                FAILURES.append((name, arguments, ours, theirs))
        elif bits(ours) != bits(theirs):
            FAILURES.append((name, arguments, bits(ours), bits(theirs)))
    accuracy = f"worst {worst:.5f} ulp, {misrounded} misrounded" if exact else "exact"
    print(f"{name:6} {accuracy}, {different} unlike the C library")


def compare(name: str, expression: str, pairs: Sequence[tuple[float | str, float]], expected: Callable[..., str]) -> None:
    results = zip(pairs, run(expression, pairs), strict=True)
    wrong = [(name, pair, ours) for pair, ours in results if ours != expected(*pair)]
    FAILURES.extend(wrong)
    print(f"{name:14} {len(wrong)} of {len(pairs)} differ")


def spellings(x: float) -> Iterator[str]:
    """Texts that are hard to read: a tie between x and the next float, and its two neighbours."""
    tie = (Fraction(x) + Fraction(math.nextafter(x, 0))) / 2
    places = tie.denominator.bit_length() + random.choice([0, 20, 400])
    yield from (f"{int(tie * 10**places) + nudge}e-{places}" for nudge in (-1, 0, 1))
    yield from (repr(x), f"{x:.{random.randrange(25)}E}", x.hex(), x.hex().replace("p", "8p"))


def conversions() -> None:
    powers = [2.0**n for n in range(-1074, 1024)] + [float(f"1e{n}") for n in range(-323, 309)]
    floats = SPECIAL + powers + [sample() for _ in range(COUNT)]
    pairs = [(x, float(random.choice([*range(20), 60, 400]))) for x in floats]
    for name, flags in {"fixed": "%.*f", "scientific": "%.*e", "general": "%.*g", "general-padded": "%#.*g"}.items():
        compare(name, f"(decimal:{name} (to-int y) x)", pairs, lambda x, y: flags % (int(y), x))
    compare("shortest", "(decimal:shortest x)", pairs, lambda x, _: repr(x))
    finite = [x for x in floats if abs(x) < sys.float_info.max]
    texts = [(text, 0.0) for x in random.sample(finite, COUNT // 4) for text in spellings(x)]
    compare("parse", "(show (decimal:parse (fn (_) +nan) text))", texts,
            lambda text, _: bits(float.fromhex(text) if "x" in text else float(text)))


FRONTDOOR, COUNT, FAILURES = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 10_000, []
random.seed(1)
for function in UNARY + BINARY:
    measure(function, 2 if function in BINARY else 1)
conversions()
for failure in FAILURES[:50]:
    print("wrong:", *failure)
sys.exit(bool(FAILURES))
