module Data.Ratio (Ratio, Rational, (%), numerator, denominator, approxRational) where

import Base.Core
import Base.Number

-- | The simplest fraction within a distance of a value.
approxRational :: RealFrac a => a -> a -> Rational
approxRational x distance = simplest (min a b) (max a b)
  where
    a = toRational x - toRational distance
    b = toRational x + toRational distance

simplest :: Rational -> Rational -> Rational
simplest low high
  | high < 0 = negate (simplest (negate high) (negate low))
  | low <= 0 = 0
  | whole == low = low
  | whole + 1 <= high = whole + 1
  | otherwise = whole + recip (simplest (recip (high - whole)) (recip (low - whole)))
  where
    whole = fromInteger (floor low)
