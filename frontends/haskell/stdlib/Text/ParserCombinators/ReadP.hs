-- | Parsers that follow all of their alternatives at once, so that results come shortest first.
module Text.ParserCombinators.ReadP
  ( ReadP, ReadS, readP_to_S, readS_to_P, get, look, pfail, eof, (+++), (<++), gather
  , satisfy, char, string, munch, munch1, skipSpaces, choice, count, between, option, optional
  , many, many1, skipMany, skipMany1, sepBy, sepBy1, endBy, endBy1, manyTill
  , chainl, chainl1, chainr, chainr1
  ) where

import qualified Control.Applicative as Applicative
import Control.Monad (MonadPlus, ap, replicateM, void)
import Data.Char (isSpace)

infixr 5 +++, <++

-- * Processes

data Process r
  = Stuck
  | Consume (Char -> Process r)
  | Peek (String -> Process r)
  | Yield r (Process r)
  | Finished [(r, String)] -- Every result that is left, of which there is at least one.

results :: Process r -> ReadS r
results process text = case process of
  Consume next | c : rest <- text -> results (next c) rest
  Peek next -> results (next text) text
  Yield x others -> (x, text) : results others text
  Finished found -> found
  _ -> []

finished :: [(r, String)] -> Process r
finished found = if null found then Stuck else Finished found

-- | Runs two processes in step.
together :: Process r -> Process r -> Process r
together p q = case (p, q) of
  (Yield x others, _) -> Yield x (together others q)
  (_, Yield x others) -> Yield x (together p others)
  (Stuck, _) -> q
  (_, Stuck) -> p
  (Consume f, Consume g) -> Consume (\c -> together (f c) (g c))
  (Finished _, _) -> whole
  (_, Finished _) -> whole
  _ -> Peek (\text -> together (shown text p) (shown text q))
  where
    whole = Peek (\text -> finished (results p text ++ results q text))
    shown text (Peek next) = next text
    shown _ process = process

-- * Parsers

newtype ReadP a = ReadP (forall r. (a -> Process r) -> Process r)

andThen :: ReadP a -> (a -> Process r) -> Process r
andThen (ReadP parser) next = parser next

instance Functor ReadP where
  fmap f p = ReadP (\next -> p `andThen` \x -> next (f x))

instance Applicative ReadP where
  pure x = ReadP (\next -> next x)
  (<*>) = ap

instance Monad ReadP where
  p >>= f = ReadP (\next -> p `andThen` \x -> f x `andThen` next)

instance MonadFail ReadP where
  fail _ = pfail

instance Applicative.Alternative ReadP where
  empty = pfail
  (<|>) = (+++)

instance MonadPlus ReadP

readP_to_S :: ReadP a -> ReadS a
readP_to_S p = results (p `andThen` \x -> Yield x Stuck)

readS_to_P :: ReadS a -> ReadP a
readS_to_P parser = ReadP $ \next ->
  Peek (\text -> finished [found | (x, rest) <- parser text, found <- results (next x) rest])

get :: ReadP Char
get = ReadP Consume

look :: ReadP String
look = ReadP Peek

pfail :: ReadP a
pfail = ReadP (\_ -> Stuck)

eof :: ReadP ()
eof = look >>= \text -> if null text then return () else pfail

(+++), (<++) :: ReadP a -> ReadP a -> ReadP a
p +++ q = ReadP (\next -> together (p `andThen` next) (q `andThen` next))
-- The left one is tried ahead, on the text that is to come, until it has a result.
p <++ q = look >>= ahead 0 (p `andThen` \x -> Yield x Stuck)
  where
    ahead !n process text = case process of
      Consume next | c : rest <- text -> ahead (n + 1) (next c) rest
      Peek next -> ahead n (next text) text
      Yield _ _ -> skip n >> resume process
      Finished _ -> skip n >> resume process
      _ -> q

skip :: Int -> ReadP ()
skip n = if n == 0 then return () else get >> skip (n - 1)

resume :: Process a -> ReadP a
resume process = case process of
  Stuck -> pfail
  Consume next -> get >>= resume . next
  Peek next -> look >>= resume . next
  Yield x others -> return x +++ resume others
  Finished found -> readS_to_P (const found)

gather :: ReadP a -> ReadP (String, a)
gather p = go [] (p `andThen` \x -> Yield x Stuck)
  where
    go seen process = case process of
      Stuck -> pfail
      Consume next -> get >>= \c -> go (c : seen) (next c)
      Peek next -> look >>= go seen . next
      Yield x others -> return (reverse seen, x) +++ go seen others
      Finished _ -> errorWithoutStackTrace "do not use readS_to_P in gather!"

-- * Characters

satisfy :: (Char -> Bool) -> ReadP Char
satisfy wanted = ReadP (\next -> Consume (\c -> if wanted c then next c else Stuck))

char :: Char -> ReadP Char
char c = satisfy (== c)

string :: String -> ReadP String
string word = look >>= \text -> if take size text == word then word <$ skip size else pfail
  where
    size = length word

munch, munch1 :: (Char -> Bool) -> ReadP String
munch wanted = look >>= \text -> let run = takeWhile wanted text in run <$ skip (length run)
munch1 wanted = (:) <$> satisfy wanted <*> munch wanted

skipSpaces :: ReadP ()
skipSpaces = void (munch isSpace)

-- * Combinators

choice :: [ReadP a] -> ReadP a
choice = foldr (+++) pfail

count :: Int -> ReadP a -> ReadP [a]
count = replicateM

between :: ReadP open -> ReadP close -> ReadP a -> ReadP a
between open close p = open *> p <* close

option :: a -> ReadP a -> ReadP a
option x p = p +++ return x

optional, skipMany, skipMany1 :: ReadP a -> ReadP ()
optional p = option () (void p)
skipMany p = void (many p)
skipMany1 p = void (many1 p)

-- Items are gathered in reverse, so that each place where the list could end costs the same.
many, many1 :: ReadP a -> ReadP [a]
many p = go []
  where
    go items = return (reverse items) +++ (p >>= \x -> go (x : items))
many1 p = (:) <$> p <*> many p

sepBy, sepBy1, endBy, endBy1, manyTill :: ReadP a -> ReadP b -> ReadP [a]
sepBy p separator = option [] (sepBy1 p separator)
sepBy1 p separator = (:) <$> p <*> many (separator >> p)
endBy p separator = many (p <* separator)
endBy1 p separator = many1 (p <* separator)
manyTill p end = ([] <$ end) <++ ((:) <$> p <*> manyTill p end)

chainl, chainr :: ReadP a -> ReadP (a -> a -> a) -> a -> ReadP a
chainl p operator x = option x (chainl1 p operator)
chainr p operator x = option x (chainr1 p operator)

chainl1, chainr1 :: ReadP a -> ReadP (a -> a -> a) -> ReadP a
chainl1 p operator = p >>= go
  where
    go left = option left (operator >>= \f -> p >>= go . f left)
chainr1 p operator = p >>= \left -> option left (operator >>= \f -> f left <$> chainr1 p operator)
