-- | Formatting in the manner of C, with GHC's differences: a floating-point number without a
-- precision shows all of its digits, and @%v@ suits any type.
module Text.Printf
  ( printf, hPrintf, PrintfType, HPrintfType, PrintfArg (..), IsChar (..)
  , FieldFormatter, FieldFormat (..), FormatAdjustment (..), FormatSign (..), vFmt
  , formatString, formatChar, formatInt, formatInteger, formatRealFloat
  , errorBadFormat, errorShortFormat, errorMissingArgument, errorBadArgument, perror
  ) where

import Data.Char (intToDigit, isUpper, toLower, toUpper)
import Data.Int
import Data.Word
import Numeric
import Numeric.Natural
import System.IO (Handle, hPutStr)

printf :: PrintfType r => String -> r
printf format = collect format []

hPrintf :: HPrintfType r => Handle -> String -> r
hPrintf handle format = collectFor handle format []

-- * Any number of arguments

-- The lists of arguments in these classes are last first.

class PrintfType r where
  collect :: String -> [FieldFormatter] -> r

class HPrintfType r where
  collectFor :: Handle -> String -> [FieldFormatter] -> r

class IsChar c where
  toChar :: c -> Char
  fromChar :: Char -> c

instance IsChar Char where
  toChar c = c
  fromChar c = c

instance IsChar c => PrintfType [c] where
  collect format arguments = map fromChar (render format (reverse arguments))

-- | Stands for an equality constraint: it settles the type of a result that is discarded.
class Same a b | a -> b where
  same :: a -> b

instance Same a a where
  same x = x

instance Same () a => PrintfType (IO a) where
  collect format arguments = same <$> putStr (render format (reverse arguments))

instance Same () a => HPrintfType (IO a) where
  collectFor handle format arguments = same <$> hPutStr handle (render format (reverse arguments))

instance (PrintfArg a, PrintfType r) => PrintfType (a -> r) where
  collect format arguments x = collect format (formatArg x : arguments)

instance (PrintfArg a, HPrintfType r) => HPrintfType (a -> r) where
  collectFor handle format arguments x = collectFor handle format (formatArg x : arguments)

-- * Format strings

data FormatAdjustment = LeftAdjust | ZeroPad

data FormatSign = SignPlus | SignSpace

data FieldFormat = FieldFormat
  { fmtWidth :: Maybe Int
  , fmtPrecision :: Maybe Int
  , fmtAdjust :: Maybe FormatAdjustment
  , fmtSign :: Maybe FormatSign
  , fmtAlternate :: Bool
  , fmtModifiers :: String
  , fmtChar :: Char
  }

type FieldFormatter = FieldFormat -> ShowS

render :: String -> [FieldFormatter] -> String
render [] [] = []
render [] _ = errorShortFormat
render ('%' : '%' : rest) arguments = '%' : render rest arguments
render ('%' : rest) arguments = field rest arguments
render (c : rest) arguments = c : render rest arguments

-- | What follows a percent sign: flags, a width, a precision, a size and a letter.
field :: String -> [FieldFormatter] -> String
field text arguments = case (afterModifiers, remaining) of
  (_, []) -> errorMissingArgument
  ([], _) -> errorShortFormat
  (letter : rest, argument : others) ->
    argument (FieldFormat (fmap abs width) places adjust sign alternate modifiers letter) (render rest others)
  where
    (flags, afterFlags) = span (`elem` "-+ 0#") text
    (width, afterWidth, unused) = number afterFlags arguments
    (precision, afterPrecision, remaining) = case afterWidth of
      '.' : rest -> case number rest unused of (n, after, others) -> (Just (maybe 0 id n), after, others)
      _ -> (Nothing, afterWidth, unused)
    (modifiers, afterModifiers) = span (`elem` "hlL") afterPrecision
    places = if maybe False (< 0) precision then Nothing else precision
    alternate = '#' `elem` flags
    adjust
      | '-' `elem` flags || maybe False (< 0) width = Just LeftAdjust
      | '0' `elem` flags = Just ZeroPad
      | otherwise = Nothing
    sign
      | '+' `elem` flags = Just SignPlus
      | ' ' `elem` flags = Just SignSpace
      | otherwise = Nothing

-- | Digits, or a star that takes the next argument.
number :: String -> [FieldFormatter] -> (Maybe Int, String, [FieldFormatter])
number ('*' : _) [] = errorMissingArgument
number ('*' : rest) (argument : others) = (Just (read (argument plain "")), rest, others)
  where
    plain = FieldFormat Nothing Nothing Nothing Nothing False "" 'd'
number text arguments = case readDec text of
  [(n, rest)] -> (Just n, rest, arguments)
  _ -> (Nothing, text, arguments)

-- | Replaces the letter @v@.
vFmt :: Char -> FieldFormat -> FieldFormat
vFmt letter format = if fmtChar format == 'v' then format {fmtChar = letter} else format

-- * Fields

class PrintfArg a where
  formatArg :: a -> FieldFormatter

instance IsChar c => PrintfArg [c] where formatArg = formatString
instance PrintfArg Char where formatArg = formatChar
instance PrintfArg Int where formatArg = formatInt
instance PrintfArg Int8 where formatArg = formatInt
instance PrintfArg Int16 where formatArg = formatInt
instance PrintfArg Int32 where formatArg = formatInt
instance PrintfArg Int64 where formatArg = formatInt
instance PrintfArg Word where formatArg = formatInt
instance PrintfArg Word8 where formatArg = formatInt
instance PrintfArg Word16 where formatArg = formatInt
instance PrintfArg Word32 where formatArg = formatInt
instance PrintfArg Word64 where formatArg = formatInt
instance PrintfArg Integer where formatArg = formatInteger
instance PrintfArg Natural where formatArg = formatInteger . toInteger
instance PrintfArg Float where formatArg = formatRealFloat
instance PrintfArg Double where formatArg = formatRealFloat

-- | Fills the width. Zeros go between the prefix and the body.
padded :: FieldFormat -> String -> String -> ShowS
padded format prefix body = showString $ case fmtAdjust format of
  Nothing -> fill ' ' ++ prefix ++ body
  Just LeftAdjust -> prefix ++ body ++ fill ' '
  Just ZeroPad -> prefix ++ fill '0' ++ body
  where
    fill :: Char -> String
    fill = replicate (maybe 0 (subtract (length prefix + length body)) (fmtWidth format))

signOf :: FieldFormat -> Bool -> String
signOf _ True = "-"
signOf format False = case fmtSign format of
  Just SignPlus -> "+"
  Just SignSpace -> " "
  Nothing -> ""

formatString :: IsChar c => [c] -> FieldFormatter
formatString text format = case fmtChar (vFmt 's' format) of
  's' -> padded format "" (map toChar (maybe id take (fmtPrecision format) text))
  letter -> errorBadFormat letter

formatChar :: Char -> FieldFormatter
formatChar c format = formatWhole (Just 0) (toInteger (fromEnum c)) (vFmt 'c' format)

formatInt :: (Integral a, Bounded a) => a -> FieldFormatter
formatInt n = formatWhole (Just (toInteger (minBound `asTypeOf` n))) (toInteger n)

formatInteger :: Integer -> FieldFormatter
formatInteger = formatWhole Nothing

-- | The type's least value, if it has one, says how a negative number is shown as unsigned.
formatWhole :: Maybe Integer -> Integer -> FieldFormatter
formatWhole least n format = case fmtChar (vFmt 'd' format) of
  'd' -> decimal
  'i' -> decimal
  'u' -> digitsAfter "" (show unsigned)
  'x' -> digitsAfter (marked "0x") (showHex unsigned "")
  'X' -> digitsAfter (marked "0X") (map toUpper (showHex unsigned ""))
  'o' -> digitsAfter "" (marked "0" ++ showOct unsigned "")
  'b' -> digitsAfter (marked "0b") (showIntAtBase 2 intToDigit unsigned "")
  'c' | n < 0 || n > 0x10ffff -> perror "illegal char conversion"
      | Nothing <- fmtPrecision format -> padded format "" [toEnum (fromInteger n)]
  letter -> errorBadFormat letter
  where
    decimal = digitsAfter (signOf format (n < 0)) (show (abs n))
    marked mark = if fmtAlternate format && n /= 0 then mark else ""
    unsigned
      | n >= 0 = n
      | otherwise = case fmtModifiers format of
          "" -> maybe errorBadArgument (\bound -> n - 2 * bound) least
          "hh" -> n + 0x100
          "h" -> n + 0x10000
          "l" -> n + 0x100000000
          _ -> n + 0x10000000000000000
    digitsAfter prefix digits = case (fmtPrecision format, fmtAdjust format) of
      (Nothing, _) -> padded format prefix digits
      (Just count, Just ZeroPad) -> padded format {fmtAdjust = Nothing} prefix (atLeast count digits)
      (Just count, _) -> padded format prefix (atLeast count digits)
    atLeast 0 "0" = ""
    atLeast count digits = replicate (count - length digits) '0' ++ digits

formatRealFloat :: RealFloat a => a -> FieldFormatter
formatRealFloat x format = case text of
  '-' : size -> padded format "-" size
  size -> padded format (signOf format False) size
  where
    letter = fmtChar (vFmt 'g' format)
    text = (if isUpper letter then map toUpper else id) (layout (fmtPrecision format) x "")
    layout = case toLower letter of
      'e' -> showEFloat
      'f' -> if fmtAlternate format then showFFloatAlt else showFFloat
      'g' -> if fmtAlternate format then showGFloatAlt else showGFloat
      _ -> errorBadFormat letter

-- * Errors

perror :: String -> a
perror message = errorWithoutStackTrace ("printf: " ++ message)

errorBadFormat :: Char -> a
errorBadFormat letter = perror ("bad formatting char " ++ show letter)

errorShortFormat, errorMissingArgument, errorBadArgument :: a
errorShortFormat = perror "formatting string ended prematurely"
errorMissingArgument = perror "argument list ended prematurely"
errorBadArgument = perror "bad argument"
