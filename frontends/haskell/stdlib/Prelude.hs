-- | The names that every module has without importing them.
module Prelude
  ( -- * Types
    Bool (..), Maybe (..), Either (..), Ordering (..), Char, String, IO
  , Int, Integer, Word, Float, Double, Rational
    -- * Classes
  , Eq (..), Ord (..), Enum (..), Bounded (..), Semigroup ((<>)), Monoid (..)
  , Functor (..), Applicative (pure, (<*>), (*>), (<*)), Monad (..), MonadFail (..)
  , Foldable (foldMap, foldr, foldl, foldr1, foldl1, null, length, elem, maximum, minimum, sum, product)
  , Traversable (..)
    -- * Numbers
  , Num (..), Real (toRational), Integral (quot, rem, div, mod, quotRem, divMod, toInteger)
  , Fractional ((/), recip, fromRational)
  , Floating
      ( pi, exp, log, sqrt, (**), logBase, sin, cos, tan, asin, acos, atan
      , sinh, cosh, tanh, asinh, acosh, atanh )
  , RealFrac (..), RealFloat (..)
  , subtract, even, odd, gcd, lcm, (^), (^^), fromIntegral, realToFrac
    -- * Functions
  , (&&), (||), not, otherwise, maybe, either, fst, snd, curry, uncurry
  , id, const, (.), flip, ($), ($!), until, asTypeOf, seq, error, errorWithoutStackTrace, undefined
  , (<$>), (=<<), mapM_, sequence_
    -- * Lists
  , map, (++), filter, head, last, tail, init, (!!), reverse, and, or, any, all, concat, concatMap
  , scanl, scanl1, scanr, scanr1, iterate, repeat, replicate, cycle
  , take, drop, takeWhile, dropWhile, span, break, splitAt, notElem, lookup
  , zip, zip3, zipWith, zipWith3, unzip, unzip3, lines, words, unlines, unwords
    -- * Text
  , Show (..), ShowS, shows, showChar, showString, showParen
  , Read (..), ReadS, reads, readParen, read, lex
    -- * Input and output
  , putChar, putStr, putStrLn, print, getChar, getLine, getContents, interact, readIO, readLn
  , FilePath, readFile, IOError, ioError, userError
  ) where

import Base.Core
import Base.Exception
import Base.Float (Float)
import Base.Foldable
import Base.IO
import Base.Integer (Integer)
import Base.List
import Base.Number
import Base.Read
import Base.Show
import Base.Tuple ()
import Base.Word ()
