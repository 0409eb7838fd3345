-- | Showing and reading numbers in a chosen base or layout.
module Numeric
  ( showSigned, showIntAtBase, showInt, showHex, showOct
  , showFloat, showEFloat, showFFloat, showGFloat, showFFloatAlt, showGFloatAlt, floatToDigits
  , readSigned, readInt, readDec, readOct, readHex, readFloat, lexDigits
  , fromRat, Floating (..)
  ) where

import Base.Char (digitToInt, intToDigit, isDigit, isHexDigit, isOctDigit)
import Base.Float (positional, scientific, shortestDigits)
import Base.Number (Floating (..), decimalRational)
import Prelude

-- * Integers

showSigned :: Real a => (a -> ShowS) -> Int -> a -> ShowS
showSigned showSize precedence x
  | x < 0 = showParen (precedence > 6) (showChar '-' . showSize (negate x))
  | otherwise = showSize x

showIntAtBase :: (Integral a, Show a) => a -> (Int -> Char) -> a -> ShowS
showIntAtBase base digit n
  | base <= 1 = error ("Numeric.showIntAtBase: applied to unsupported base " ++ show base)
  | n < 0 = error ("Numeric.showIntAtBase: applied to negative number " ++ show n)
  | otherwise = prepend n
  where
    prepend left rest = case quotRem left base of
      (q, r) -> (if q == 0 then id else prepend q) (digit (fromIntegral r) : rest)

showInt :: Integral a => a -> ShowS
showInt n = if n < 0 then error "Numeric.showInt: can't show negative numbers" else shows (toInteger n)

showHex, showOct :: (Integral a, Show a) => a -> ShowS
showHex = showIntAtBase 16 intToDigit
showOct = showIntAtBase 8 intToDigit

-- * Floating point

showFloat :: RealFloat a => a -> ShowS
showFloat = showGFloat Nothing

showEFloat, showFFloat, showGFloat, showFFloatAlt, showGFloatAlt :: RealFloat a => Maybe Int -> a -> ShowS
showEFloat places = laidOut (exponential places)
showFFloat places = laidOut (fixed "" places)
showGFloat places = laidOut (general "" places)
showFFloatAlt places = laidOut (fixed "." places)
showGFloatAlt places = laidOut (general "." places)

-- | Takes the digits of a number's size, and how many come before the point.
type Layout = String -> Int -> String

laidOut :: RealFloat a => Layout -> a -> ShowS
laidOut layout x
  | isNaN x = showString "NaN"
  | x < 0 || isNegativeZero x = showChar '-' . laidOut layout (negate x)
  | isInfinite x = showString "Infinity"
  | x == 0 = showString (layout "0" 1)
  | otherwise = case floatToDigits 10 x of
      (digits, point) -> showString (layout (map intToDigit digits) point)

exponential :: Maybe Int -> Layout
exponential Nothing digits point = scientific digits point
exponential (Just wanted) digits point =
  withPoint "" (splitAt 1 (take (places + 1) rounded)) ++ 'e' : show (point - 2 + length rounded - places)
  where
    places = max 0 wanted
    rounded = roundedTo (places + 1) digits

-- | The first argument stands for the point when no digits follow it.
fixed, general :: String -> Maybe Int -> Layout
fixed _ Nothing digits point = positional digits point
fixed bare (Just wanted) digits point = withPoint bare (splitAt (length rounded - places) rounded)
  where
    places = max 0 wanted
    rounded = roundedTo (max 1 point + places) (replicate (1 - point) '0' ++ digits)
general bare places digits point
  | point < 0 || point > 7 = exponential places digits point
  | otherwise = fixed bare places digits point

withPoint :: String -> (String, String) -> String
withPoint bare (whole, fraction) = whole ++ if null fraction then bare else '.' : fraction

-- | So many digits, or one more after a carry. It is the shortest digits that are rounded, with
-- ties to even, and not the exact value: that is where GHC differs from C.
roundedTo :: Int -> String -> String
roundedTo count digits = if up then reverse (increment (reverse kept)) else kept
  where
    kept = take count (digits ++ repeat '0')
    dropped = drop count digits
    up = dropped > "5" || (dropped == "5" && odd (digitToInt (last kept)))
    increment [] = "1"
    increment ('9' : rest) = '0' : increment rest
    increment (d : rest) = succ d : rest

-- | The fewest digits that identify a number that is not negative, and how many precede the point.
floatToDigits :: RealFloat a => Integer -> a -> ([Int], Int)
floatToDigits base x
  | x == 0 = ([0], 0)
  | base == 10 && floatRadix x == 2 && floatDigits x <= 53 =
      case shortestDigits (floatDigits x) (floatRange x) (realToFrac x) of
        (digits, point) -> (map digitToInt digits, point)
  | otherwise = digitsByRatios (fromInteger base) x

-- | Gives digits until they pin the value between the halfway points to its neighbours.
digitsByRatios :: RealFloat a => Rational -> a -> ([Int], Int)
digitsByRatios base x = (generate (value / unit) (below / unit) (above / unit), point)
  where
    value = toRational x
    radix = fromInteger (floatRadix x)
    lowest = fst (floatRange x)
    above = radix ^^ (max lowest (exponent x) - floatDigits x) / 2
    below = if value == radix ^^ (exponent x - 1) && exponent x > lowest then above / radix else above
    covers k = value + above <= base ^^ k
    point = if covers 0 then until (not . covers) pred 0 + 1 else until covers succ (0 :: Int)
    unit = base ^^ (point - 1)
    generate left down up
      | rest < down && (rest + up <= 1 || 2 * rest < 1) = [digit]
      | rest + up > 1 = [digit + 1]
      | otherwise = digit : generate (rest * base) (down * base) (up * base)
      where
        (digit, rest) = properFraction left :: (Int, Rational)

fromRat :: RealFloat a => Rational -> a
fromRat = fromRational

-- * Reading

readSigned :: Real a => ReadS a -> ReadS a
readSigned readSize = readParen False (\text -> size text ++ negative text)
  where
    size text = [(n, rest) | (token, rest) <- lex text, (n, "") <- readSize token]
    negative text = [(negate n, rest) | ("-", after) <- lex text, (n, rest) <- size after]

readInt :: Num a => a -> (Char -> Bool) -> (Char -> Int) -> ReadS a
readInt base valid value text =
  [(foldl (\n d -> n * base + fromIntegral (value d)) 0 digits, rest) | (digits, rest) <- run valid text]

readDec, readOct, readHex :: (Eq a, Num a) => ReadS a
readDec = readInt 10 isDigit digitToInt
readOct = readInt 8 isOctDigit digitToInt
readHex = readInt 16 isHexDigit digitToInt

readFloat :: RealFrac a => ReadS a
readFloat text =
  [ (fromRational (decimalRational (read (whole ++ fraction)) (power - length fraction)), rest)
  | (whole, afterWhole) <- lexDigits text
  , (fraction, afterFraction) <- fractionPart afterWhole
  , (power, rest) <- take 1 (exponentPart afterFraction ++ [(0, afterFraction)])
  ]
  where
    fractionPart ('.' : after@(d : _)) | isDigit d = lexDigits after
    fractionPart after = [("", after)]
    exponentPart :: ReadS Int
    exponentPart (e : after) | e == 'e' || e == 'E' = case after of
      '-' : digits -> [(negate n, rest) | (n, rest) <- readDec digits]
      '+' : digits -> readDec digits
      digits -> readDec digits
    exponentPart _ = []

lexDigits :: ReadS String
lexDigits = run isDigit

-- | One or more characters of a kind.
run :: (Char -> Bool) -> ReadS String
run valid text = [parts | parts@(_ : _, _) <- [span valid text]]
