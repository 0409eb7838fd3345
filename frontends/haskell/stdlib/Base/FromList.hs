-- | The text that containers are shown as and read from: `fromList [..]`.
module Base.FromList (showsFromList, readsFromList) where

import Base.Core ()
import Prelude

showsFromList :: Show a => Int -> [a] -> ShowS
showsFromList precedence xs = showParen (precedence > 10) (showString "fromList " . shows xs)

readsFromList :: Read a => ([a] -> b) -> Int -> ReadS b
readsFromList fromList precedence = readParen (precedence > 10) $ \text ->
  [(fromList xs, rest) | ("fromList", list) <- lex text, (xs, rest) <- reads list]
