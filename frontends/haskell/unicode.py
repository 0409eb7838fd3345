"""Writes stdlib/Base/Unicode.hs from Python's copy of the Unicode Character Database.

Run it with Python 3.8, whose version of Unicode is GHC 9.0's.
"""

import pathlib
import unicodedata
from collections.abc import Callable

assert unicodedata.unidata_version == "12.1.0", "run this with Python 3.8"

CATEGORIES = "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co Cn".split()
RADIX = 44
BIAS = RADIX**3 // 2


def digits(number: int, width: int) -> str:
    assert 0 <= number < RADIX**width
    return "".join(chr(ord("0") + number // RADIX**place % RADIX) for place in reversed(range(width)))


def table(name: str, value_of: Callable[[str], int]) -> None:
    text, last = "", None
    for code in range(0x110000):
        value = value_of(chr(code))
        if value != last:
            text += digits(code, 4) + digits(value, 3)
        last = value
    lines = "\n  , ".join(f'"{text[start:start + 91]}"' for start in range(0, len(text), 91))
    return f"\n{name} :: [String]\n{name} =\n  [ {lines}\n  ]\n"


def single(char: str, *choices: str) -> str:
    """Python gives full case mappings, and Haskell wants those of one character."""
    return next((choice for choice in choices if len(choice) == 1), char)


def upper(char: str) -> str:
    return single(char, char.upper(), char.title())


def title(char: str) -> str:
    return single(char, char.title())


def offset(char: str, mapped: str, unless: str) -> int:
    return 0 if mapped == unless else BIAS + ord(mapped) - ord(char)


HEADER = f"""\
-- | Unicode {unicodedata.unidata_version}, as written by unicode.py. Do not edit.
--
-- A table is a sorted run of rows: four digits for the first code point, then three for its value,
-- in base {RADIX} counting from '0'. In a table of case, a value is the distance to the other character
-- plus caseBias, or zero for no change. The title case is listed only where it is not the upper case.
module Base.Unicode where

import Base.Core

caseBias :: Int
caseBias = ({BIAS} :: Int)
"""

pathlib.Path(__file__).with_name("stdlib").joinpath("Base/Unicode.hs").write_text(
    HEADER
    + table("categories", lambda char: CATEGORIES.index(unicodedata.category(char)))
    + table("upperCase", lambda char: offset(char, upper(char), char))
    + table("lowerCase", lambda char: offset(char, char.lower()[0], char))
    + table("titleCase", lambda char: offset(char, title(char), upper(char)))
)
