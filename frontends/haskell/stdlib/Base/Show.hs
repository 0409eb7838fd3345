-- | The class Show, and its instances for the types of Base.Core.
module Base.Show
  ( Show (..), ShowS, shows, showChar, showString, showParen, showListWith, showTuple
  , showLitChar, controlNames
  ) where

import Base.Core

type ShowS = String -> String

class Show a where
  showsPrec :: Int -> a -> ShowS
  show :: a -> String
  showList :: [a] -> ShowS
  showsPrec _ x rest = show x ++ rest
  show x = showsPrec (0 :: Int) x []
  showList xs rest = showListWith shows xs rest

shows :: Show a => a -> ShowS
shows x rest = showsPrec (0 :: Int) x rest

showChar :: Char -> ShowS
showChar c rest = c : rest

showString :: String -> ShowS
showString text rest = text ++ rest

showParen :: Bool -> ShowS -> ShowS
showParen needed inner rest = if needed then '(' : inner (')' : rest) else inner rest

showListWith :: (a -> ShowS) -> [a] -> ShowS
showListWith _ [] rest = '[' : ']' : rest
showListWith item (x : xs) rest = '[' : item x (others xs)
  where
    others [] = ']' : rest
    others (y : ys) = ',' : item y (others ys)

foreign import prim "runtime.text.of-signed" signedDigits :: Int63 -> Int -> Bytes
foreign import prim "runtime.text.of-unsigned" unsignedDigits :: Int63 -> Word -> Bytes
foreign import prim "%i64.of-int" codeOf :: Char -> Int
foreign import prim "%i64.sub" subtractInt :: Int -> Int -> Int

instance Show Int where
  showsPrec precedence n rest =
    if n < (0 :: Int) && precedence > (6 :: Int)
      then '(' : unpackStringOnto (signedDigits (10 :: Int63) n) (')' : rest)
      else unpackStringOnto (signedDigits (10 :: Int63) n) rest

instance Show Word where
  showsPrec _ n rest = unpackStringOnto (unsignedDigits (10 :: Int63) n) rest

instance Show Char where
  showsPrec _ '\'' rest = "'\\''" ++ rest
  showsPrec _ c rest = '\'' : showLitChar c ('\'' : rest)
  showList text rest = '"' : go text
    where
      go [] = '"' : rest
      go ('"' : cs) = '\\' : '"' : go cs
      go (c : cs) = showLitChar c (go cs)

-- | A character as it is written in a literal, in printable ASCII.
showLitChar :: Char -> ShowS
showLitChar c rest
  | c > '\DEL' = '\\' : shows (codeOf c) (separated (\d -> d >= '0' && d <= '9'))
  | c == '\DEL' = "\\DEL" ++ rest
  | c == '\\' = '\\' : '\\' : rest
  | c >= ' ' = c : rest
  | c == '\SO' = "\\SO" ++ separated (== 'H')
  | c >= '\a' && c <= '\r' = '\\' : nth (subtractInt (codeOf c) (7 :: Int)) "abtnvfr" : rest
  | otherwise = '\\' : nth (codeOf c) controlNames ++ rest
  where
    -- What follows must not be read as more of the escape.
    separated continues = case rest of
      next : _ | continues next -> '\\' : '&' : rest
      _ -> rest

nth :: Int -> [a] -> a
nth n (x : xs) = if n == (0 :: Int) then x else nth (subtractInt n (1 :: Int)) xs

-- | The names of the first 33 characters.
controlNames :: [String]
controlNames =
  [ "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR"
  , "SO", "SI", "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC"
  , "FS", "GS", "RS", "US", "SP"
  ]

instance Show a => Show [a] where
  showsPrec _ xs rest = showList xs rest

instance Show () where
  show () = "()"

instance Show Bool where
  show False = "False"
  show True = "True"

instance Show Ordering where
  show LT = "LT"
  show EQ = "EQ"
  show GT = "GT"

instance Show a => Show (Maybe a) where
  showsPrec _ Nothing = showString "Nothing"
  showsPrec precedence (Just x) = showApplied precedence "Just " x

instance (Show a, Show b) => Show (Either a b) where
  showsPrec precedence (Left x) = showApplied precedence "Left " x
  showsPrec precedence (Right x) = showApplied precedence "Right " x

showApplied :: Show a => Int -> String -> a -> ShowS
showApplied precedence name x =
  showParen (precedence > (10 :: Int)) (showString name . showsPrec (11 :: Int) x)

showTuple :: ShowS -> [ShowS] -> ShowS
showTuple first others rest =
  '(' : first (foldrList (\item after -> ',' : item after) (')' : rest) others)

instance (Show a, Show b) => Show (a, b) where
  showsPrec _ (a, b) = showTuple (shows a) [shows b]

instance (Show a, Show b, Show c) => Show (a, b, c) where
  showsPrec _ (a, b, c) = showTuple (shows a) [shows b, shows c]

instance (Show a, Show b, Show c, Show d) => Show (a, b, c, d) where
  showsPrec _ (a, b, c, d) = showTuple (shows a) [shows b, shows c, shows d]

instance (Show a, Show b, Show c, Show d, Show e) => Show (a, b, c, d, e) where
  showsPrec _ (a, b, c, d, e) = showTuple (shows a) [shows b, shows c, shows d, shows e]
