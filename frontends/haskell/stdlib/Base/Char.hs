-- | What can be said about characters without Unicode's tables.
module Base.Char
  ( ord, chr, isSpace, isDigit, isOctDigit, isHexDigit, isAsciiLower, isAsciiUpper
  , digitToInt, intToDigit
  ) where

import Base.Core
import Base.Number
import Base.Show

foreign import prim "%i64.of-int" ord :: Char -> Int
foreign import prim "%i64.to-int" uncheckedChr :: Int -> Char

chr :: Int -> Char
chr code
  | code >= 0 && code <= 0x10ffff = uncheckedChr code
  | otherwise = error ("Prelude.chr: bad argument: " ++ showsPrec 9 code "")

isSpace, isDigit, isOctDigit, isHexDigit, isAsciiLower, isAsciiUpper :: Char -> Bool
isSpace c
  | c < '\x1680' = c == ' ' || (c >= '\t' && c <= '\r') || c == '\xa0'
  | otherwise =
      c == '\x1680' || (c >= '\x2000' && c <= '\x200a') || c == '\x202f' || c == '\x205f' || c == '\x3000'
isDigit c = c >= '0' && c <= '9'
isOctDigit c = c >= '0' && c <= '7'
isHexDigit c = isDigit c || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F')
isAsciiLower c = c >= 'a' && c <= 'z'
isAsciiUpper c = c >= 'A' && c <= 'Z'

digitToInt :: Char -> Int
digitToInt c
  | isDigit c = ord c - ord '0'
  | c >= 'a' && c <= 'f' = ord c - ord 'a' + 10
  | c >= 'A' && c <= 'F' = ord c - ord 'A' + 10
  | otherwise = error ("Char.digitToInt: not a digit " ++ show c)

intToDigit :: Int -> Char
intToDigit n
  | n >= 0 && n <= 9 = uncheckedChr (ord '0' + n)
  | n >= 10 && n <= 15 = uncheckedChr (ord 'a' + n - 10)
  | otherwise = error ("Char.intToDigit: not a digit " ++ show n)
