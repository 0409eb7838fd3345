-- | The class Read, as in the Haskell 2010 report: a parser gives every way to read a prefix.
module Base.Read
  ( Read (..), ReadS, reads, read, readEither, readMaybe, readParen, readIO, readLn
  , lex, readLitChar, lexLitChar
  , readToken, returnRead, failRead, thenRead, orRead, readsIntegral
  ) where

import Base.Char
import Base.Core
import Base.Float (Float, decimalValue)
import Base.Foldable
import Base.IO (getLine)
import Base.Integer (Integer, integerFromDigits)
import Base.List
import Base.Number
import Base.Show (controlNames)
import Base.Word ()

infixr 2 `thenRead`, `afterToken`
infixr 1 `orRead`

type ReadS a = String -> [(a, String)]

class Read a where
  readsPrec :: Int -> ReadS a
  readList :: ReadS [a]
  readList = readBracketed reads

reads :: Read a => ReadS a
reads = readsPrec 0

readEither :: Read a => String -> Either String a
readEither text = case [x | (x, rest) <- reads text, all isSpace rest] of
  [x] -> Right x
  [] -> Left "Prelude.read: no parse"
  _ -> Left "Prelude.read: ambiguous parse"

read :: Read a => String -> a
read text = either error id (readEither text)

readMaybe :: Read a => String -> Maybe a
readMaybe text = either (const Nothing) Just (readEither text)

readIO :: Read a => String -> IO a
readIO text = either (\why -> fail ("Prelude.readIO" ++ dropWhile (/= ':') why)) return (readEither text)

readLn :: Read a => IO a
readLn = getLine >>= readIO

-- Combining parsers

returnRead :: a -> ReadS a
returnRead x text = [(x, text)]

failRead :: ReadS a
failRead _ = []

thenRead :: ReadS a -> (a -> ReadS b) -> ReadS b
thenRead first next text = concatMapList (\(x, rest) -> next x rest) (first text)

orRead :: ReadS a -> ReadS a -> ReadS a
orRead one other text = one text ++ other text

mapRead :: (a -> b) -> ReadS a -> ReadS b
mapRead f parser = parser `thenRead` \x -> returnRead (f x)

readToken :: String -> ReadS ()
readToken token text = [((), rest) | (found, rest) <- lex text, found == token]

afterToken :: String -> ReadS a -> ReadS a
afterToken token parser = readToken token `thenRead` \_ -> parser

-- | Allows any number of parentheses, and with True asks for at least one pair.
readParen :: Bool -> ReadS a -> ReadS a
readParen needed parser = if needed then enclosed else optional
  where
    optional text = parser text ++ enclosed text
    enclosed text = ("(" `afterToken` optional `thenRead` \x -> ")" `afterToken` returnRead x) text

readBracketed :: ReadS a -> ReadS [a]
readBracketed item = readParen False ("[" `afterToken` (close [] `orRead` next []))
  where
    next done = item `thenRead` \x -> close (x : done) `orRead` "," `afterToken` next (x : done)
    close done = "]" `afterToken` returnRead (reverse done)

-- Tokens

-- | The first token, which is empty at the end of the text.
lex :: ReadS String
lex text = case dropWhile isSpace text of
  [] -> [("", "")]
  start@(c : rest)
    | c `elem` ",;()[]{}`" -> [([c], rest)]
    | c == '\'' -> spelling characterLiteral start
    | c == '"' -> spelling stringLiteral start
    | isDigit c -> spelling number start
    | isSymbol c -> [span isSymbol start]
    | isLetter c -> [span (\d -> isLetter d || isDigit d || d == '\'') start]
    | otherwise -> []
  where
    isSymbol c = c `elem` "!@#$%&*+./<=>?\\^|:-~\xd7\xf7" || (c > '\xa0' && c < '\xc0') || isSign c
    isSign c = c >= '\x2010' && c < '\x2c00'
    isLetter c = isAsciiLower c || isAsciiUpper c || c == '_' || (c >= '\xc0' && not (isSymbol c || isSpace c))

foreign import prim "%same" sameList :: String -> String -> Bool

-- | The text that a parser consumes. Its remainder is a tail of the same list, so this finds it
-- without measuring what may be an endless input.
spelling :: ReadS a -> ReadS String
spelling parser text = [(upTo rest text, rest) | (_, rest) <- parser text]
  where
    upTo rest from@(c : cs) | not (sameList from rest) = c : upTo rest cs
    upTo _ _ = []

-- | A literal's digits, and its power of ten if it has a point or an exponent.
data Number = Whole Integer | Decimal Integer Int

number :: ReadS Number
number ('0' : x : rest@(d : _))
  | x `elem` "xX" && isHexDigit d = mapRead Whole (inRadix 16 isHexDigit) rest
  | x `elem` "oO" && isOctDigit d = mapRead Whole (inRadix 8 isOctDigit) rest
number text = case span isDigit text of
  ([], _) -> []
  (whole, '.' : rest@(d : _)) | isDigit d -> case span isDigit rest of
    (fraction, after) -> scaled (Decimal (decimal (whole ++ fraction)) (negate (length fraction))) after
  (whole, rest) -> scaled (Whole (decimal whole)) rest
  where
    scaled value after = case after of
      e : rest | e `elem` "eE", [(power, end)] <- signed rest -> [(scale (clamp power) value, end)]
      _ -> [(value, after)]
    signed ('-' : rest) = mapRead negate (inRadix 10 isDigit) rest
    signed ('+' : rest) = inRadix 10 isDigit rest
    signed rest = inRadix 10 isDigit rest
    clamp power = fromInteger (max (-1000000000) (min 1000000000 power))
    scale power (Whole digits) = Decimal digits power
    scale power (Decimal digits point) = Decimal digits (point + power)

decimal :: String -> Integer
decimal digits = integerFromDigits (packString digits)

inRadix :: Integer -> (Char -> Bool) -> ReadS Integer
inRadix radix isValid text = case span isValid text of
  ([], _) -> []
  (digits, rest) -> [(foldl' (\n d -> n * radix + toInteger (digitToInt d)) 0 digits, rest)]

characterLiteral :: ReadS Char
characterLiteral ('\'' : text@(first : _)) | first /= '\'' = [(c, rest) | (c, '\'' : rest) <- oneCharacter text]
characterLiteral _ = []

stringLiteral :: ReadS String
stringLiteral ('"' : text) = go [] text
  where
    go done ('"' : rest) = [(reverse done, rest)]
    go done ('\\' : '&' : rest) = go done rest
    go done ('\\' : c : gap) | isSpace c = case dropWhile isSpace gap of
      '\\' : rest -> go done rest
      _ -> []
    go done rest = case oneCharacter rest of
      [(c, after)] -> go (c : done) after
      _ -> []
stringLiteral _ = []

oneCharacter :: ReadS Char
oneCharacter [] = []
oneCharacter ('\\' : text) = case text of
  '^' : c : rest | c >= '@' && c <= '_' -> [(chr (ord c - 64), rest)]
  'x' : rest -> code (inRadix 16 isHexDigit rest)
  'o' : rest -> code (inRadix 8 isOctDigit rest)
  c : rest
    | isDigit c -> code (inRadix 10 isDigit text)
    | Just meant <- lookup c (zip "abfnrtv\\\"'" "\a\b\f\n\r\t\v\\\"'") -> [(meant, rest)]
  _ -> take 1 [(c, drop (length name) text) | (name, c) <- names, take (length name) text == name]
  where
    code found = [(chr (fromInteger n), rest) | (n, rest) <- found, n <= 0x10ffff]
    names = ("DEL", '\DEL') : zip controlNames ['\NUL' ..]
oneCharacter (c : rest) = [(c, rest)]

readLitChar :: ReadS Char
readLitChar text = [(c, dropEmpty rest) | (c, rest) <- oneCharacter text]

lexLitChar :: ReadS String
lexLitChar text = [(spelt, dropEmpty rest) | (spelt, rest) <- spelling oneCharacter text]

dropEmpty :: String -> String
dropEmpty ('\\' : '&' : rest) = dropEmpty rest
dropEmpty text = text

afterSpace :: ReadS a -> ReadS a
afterSpace parser text = parser (dropWhile isSpace text)

-- Instances

-- | As in GHC, a negative number needs no parentheses at any precedence.
readsSigned :: Num a => ReadS a -> Int -> ReadS a
readsSigned unsigned _ = readParen False (unsigned `orRead` "-" `afterToken` mapRead negate unsigned)

readsIntegral :: Num a => Int -> ReadS a
readsIntegral = readsSigned (\text -> [(fromInteger n, rest) | (Whole n, rest) <- afterSpace number text])

readsFractional :: Fractional a => Int -> ReadS a
readsFractional =
  readsSigned $
    mapRead value (afterSpace number)
      `orRead` "NaN" `afterToken` returnRead (0 / 0)
      `orRead` "Infinity" `afterToken` returnRead (1 / 0)
  where
    value (Whole digits) = decimalValue digits 0
    value (Decimal digits power) = decimalValue digits power

readsNamed :: [(String, a)] -> ReadS a
readsNamed table = readParen False (\text -> [(x, rest) | (name, rest) <- lex text, Just x <- [lookup name table]])

readsApplied :: Read a => Int -> String -> (a -> b) -> ReadS b
readsApplied precedence name make = readParen (precedence > 10) (name `afterToken` mapRead make (readsPrec 11))

instance Read Int where
  readsPrec = readsIntegral

instance Read Integer where
  readsPrec = readsIntegral

instance Read Word where
  readsPrec = readsIntegral

instance Read Double where
  readsPrec = readsFractional

instance Read Float where
  readsPrec = readsFractional

instance (Integral a, Read a) => Read (Ratio a) where
  readsPrec precedence =
    readParen (precedence > 7) (readsPrec 8 `thenRead` \n -> "%" `afterToken` mapRead (n %) (readsPrec 8))

instance Read Char where
  readsPrec _ = readParen False (afterSpace characterLiteral)
  readList = readParen False (afterSpace stringLiteral) `orRead` readBracketed reads

instance Read a => Read [a] where
  readsPrec _ = readList

instance Read Bool where
  readsPrec _ = readsNamed [("False", False), ("True", True)]

instance Read Ordering where
  readsPrec _ = readsNamed [("LT", LT), ("EQ", EQ), ("GT", GT)]

instance Read a => Read (Maybe a) where
  readsPrec precedence = readsNamed [("Nothing", Nothing)] `orRead` readsApplied precedence "Just" Just

instance (Read a, Read b) => Read (Either a b) where
  readsPrec precedence = readsApplied precedence "Left" Left `orRead` readsApplied precedence "Right" Right

readsTuple :: ReadS a -> ReadS a
readsTuple inside = readParen False ("(" `afterToken` inside `thenRead` \x -> ")" `afterToken` returnRead x)

-- | One more component of a tuple.
andNext :: Read a => ReadS (a -> b) -> ReadS b
andNext before = before `thenRead` \make -> "," `afterToken` mapRead make reads

instance Read () where
  readsPrec _ = readsTuple (returnRead ())

instance (Read a, Read b) => Read (a, b) where
  readsPrec _ = readsTuple (andNext (mapRead (,) reads))

instance (Read a, Read b, Read c) => Read (a, b, c) where
  readsPrec _ = readsTuple (andNext (andNext (mapRead (,,) reads)))

instance (Read a, Read b, Read c, Read d) => Read (a, b, c, d) where
  readsPrec _ = readsTuple (andNext (andNext (andNext (mapRead (,,,) reads))))

instance (Read a, Read b, Read c, Read d, Read e) => Read (a, b, c, d, e) where
  readsPrec _ = readsTuple (andNext (andNext (andNext (andNext (mapRead (,,,,) reads)))))
