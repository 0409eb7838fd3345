-- | Converting strings to values.
module Text.Read (Read (..), ReadS, reads, read, readParen, lex, readEither, readMaybe) where

import Base.Read
