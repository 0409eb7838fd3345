-- | Characters. ASCII is decided directly, and the rest by Unicode's tables.
module Data.Char
  ( Char, GeneralCategory (..), generalCategory
  , isControl, isSpace, isLower, isUpper, isAlpha, isLetter, isAlphaNum, isPrint, isDigit, isOctDigit
  , isHexDigit, isMark, isNumber, isPunctuation, isSymbol, isSeparator
  , isAscii, isLatin1, isAsciiUpper, isAsciiLower, toUpper, toLower, toTitle
  , digitToInt, intToDigit, ord, chr, showLitChar, lexLitChar, readLitChar
  ) where

import Base.Char
import Base.Core (packString)
import Base.Read (lexLitChar, readLitChar)
import Base.Show (showLitChar)
import Base.Unicode
import Prelude

data GeneralCategory
  = UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
  | NonSpacingMark | SpacingCombiningMark | EnclosingMark
  | DecimalNumber | LetterNumber | OtherNumber
  | ConnectorPunctuation | DashPunctuation | OpenPunctuation | ClosePunctuation
  | InitialQuote | FinalQuote | OtherPunctuation
  | MathSymbol | CurrencySymbol | ModifierSymbol | OtherSymbol
  | Space | LineSeparator | ParagraphSeparator
  | Control | Format | Surrogate | PrivateUse | NotAssigned
  deriving (Eq, Ord, Enum, Bounded, Show)

generalCategory :: Char -> GeneralCategory
generalCategory c = toEnum (search categoryTable c)

within :: GeneralCategory -> GeneralCategory -> Char -> Bool
within low high c = fromEnum low <= category && category <= fromEnum high
  where
    !category = search categoryTable c

isAscii, isLatin1, isControl, isLower, isUpper, isAlpha, isLetter, isAlphaNum, isPrint :: Char -> Bool
isAscii c = c < '\x80'
isLatin1 c = c <= '\xff'
isControl c = c < ' ' || (c >= '\DEL' && c < '\xa0')
isLower c = if isAscii c then isAsciiLower c else within LowercaseLetter LowercaseLetter c
isUpper c
  | isAscii c = isAsciiUpper c
  | otherwise = case generalCategory c of
      UppercaseLetter -> True
      TitlecaseLetter -> True
      _ -> False
isAlpha c = if isAscii c then isAsciiLower c || isAsciiUpper c else within UppercaseLetter OtherLetter c
isLetter = isAlpha
isAlphaNum c = isAlpha c || isNumber c
isPrint c = if isAscii c then not (isControl c) else within UppercaseLetter Space c

isMark, isNumber, isPunctuation, isSymbol, isSeparator :: Char -> Bool
isMark = within NonSpacingMark EnclosingMark
isNumber c = if isAscii c then isDigit c else within DecimalNumber OtherNumber c
isPunctuation = within ConnectorPunctuation OtherPunctuation
isSymbol = within MathSymbol OtherSymbol
isSeparator = within Space ParagraphSeparator

toUpper, toLower, toTitle :: Char -> Char
toUpper c
  | isAsciiLower c = chr (ord c - 32)
  | isAscii c = c
  | otherwise = shift upperTable c
toLower c
  | isAsciiUpper c = chr (ord c + 32)
  | isAscii c = c
  | otherwise = shift lowerTable c
toTitle c = if search titleTable c == 0 then toUpper c else shift titleTable c

-- Tables, whose format Base.Unicode describes

categoryTable, upperTable, lowerTable, titleTable :: Bytes
categoryTable = packString (concat categories)
upperTable = packString (concat upperCase)
lowerTable = packString (concat lowerCase)
titleTable = packString (concat titleCase)

foreign import prim "%string.get" byteAt :: Bytes -> Int63 -> Char
foreign import prim "%string.length" byteCount :: Bytes -> Int63
foreign import prim "%i64.to-int" narrow :: Int -> Int63
foreign import prim "%i64.of-int" widen :: Int63 -> Int

shift :: Bytes -> Char -> Char
shift table c = case search table c of
  0 -> c
  offset -> chr (ord c + offset - caseBias)

-- | The value in the last row that starts at or before the character.
search :: Bytes -> Char -> Int
search !table !c = between table (ord c) 0 (widen (byteCount table) `quot` 7)

between :: Bytes -> Int -> Int -> Int -> Int
between !table !code !low !high
  | high - low == 1 = threeDigits table (7 * low + 4)
  | 44 * threeDigits table (7 * middle) + digit table (7 * middle + 3) <= code = between table code middle high
  | otherwise = between table code low middle
  where
    !middle = (low + high) `quot` 2

digit, threeDigits :: Bytes -> Int -> Int
digit !table !index = ord (byteAt table (narrow index)) - ord '0'
threeDigits !table !index = 44 * (44 * digit table index + digit table (index + 1)) + digit table (index + 2)
