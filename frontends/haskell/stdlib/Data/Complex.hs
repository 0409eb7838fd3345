module Data.Complex
  ( Complex (..), realPart, imagPart, mkPolar, cis, polar, magnitude, phase, conjugate
  ) where

import Base.Number (Floating (..), Fractional (..))
import Prelude

infix 6 :+

data Complex a = !a :+ !a
  deriving (Eq, Show, Read, Functor, Foldable, Traversable)

realPart, imagPart :: Complex a -> a
realPart (x :+ _) = x
imagPart (_ :+ y) = y

conjugate :: Num a => Complex a -> Complex a
conjugate (x :+ y) = x :+ negate y

mkPolar :: Floating a => a -> a -> Complex a
mkPolar radius angle = radius * cos angle :+ radius * sin angle

cis :: Floating a => a -> Complex a
cis angle = cos angle :+ sin angle

polar :: RealFloat a => Complex a -> (a, a)
polar z = (magnitude z, phase z)

magnitude, phase :: RealFloat a => Complex a -> a
magnitude z = case scaledDown z of (x :+ y, k) -> scaleFloat k (sqrt (x * x + y * y))
phase (x :+ y) = if x == 0 && y == 0 then 0 else atan2 y x

-- | Divided by a power of two, so that the squares of its parts cannot overflow; and that power.
scaledDown :: RealFloat a => Complex a -> (Complex a, Int)
scaledDown z@(x :+ y) = (fmap (scaleFloat (negate k)) z, k)
  where
    k = max (exponent x) (exponent y)

timesI, overI :: Num a => Complex a -> Complex a
timesI (x :+ y) = negate y :+ x
overI (x :+ y) = y :+ negate x

instance Applicative Complex where
  pure x = x :+ x
  (f :+ g) <*> (x :+ y) = f x :+ g y

instance Monad Complex where
  (x :+ y) >>= f = realPart (f x) :+ imagPart (f y)

instance RealFloat a => Num (Complex a) where
  (a :+ b) + (c :+ d) = (a + c) :+ (b + d)
  (a :+ b) - (c :+ d) = (a - c) :+ (b - d)
  (a :+ b) * (c :+ d) = (a * c - b * d) :+ (a * d + b * c)
  negate (x :+ y) = negate x :+ negate y
  abs z = magnitude z :+ 0
  signum z = if z == 0 then 0 else fmap (/ magnitude z) z
  fromInteger n = fromInteger n :+ 0

instance RealFloat a => Fractional (Complex a) where
  (a :+ b) / z@(c :+ d) = case scaledDown z of
    (c' :+ d', _) -> fmap (/ (c * c' + d * d')) ((a * c' + b * d') :+ (b * c' - a * d'))
  fromRational r = fromRational r :+ 0
  fromDecimal digits power nearest = fromDecimal digits power nearest :+ 0

instance RealFloat a => Floating (Complex a) where
  pi = pi :+ 0
  exp (x :+ y) = mkPolar (exp x) y
  log z = log (magnitude z) :+ phase z
  z ** w
    | w == 0 = 1
    | z == 0 = limit 0 infinity
    | any isInfinite z = limit infinity 0
    | otherwise = exp (log z * w)
    where
      infinity = 1 / 0
      limit positive negative = case compare (realPart w) 0 of
        GT -> positive :+ 0
        LT -> negative :+ 0
        EQ -> pure (0 / 0)

  -- The larger part is found first, since the other would suffer from cancellation.
  sqrt z@(x :+ y)
    | z == 0 = 0
    | x < 0 = smaller :+ signed larger
    | otherwise = larger :+ signed smaller
    where
      larger = sqrt ((magnitude z + abs x) / 2)
      smaller = abs y / (larger * 2)
      signed part = if y < 0 then negate part else part

  sin (x :+ y) = sin x * cosh y :+ cos x * sinh y
  cos (x :+ y) = cos x * cosh y :+ negate (sin x * sinh y)
  tan z = sin z / cos z
  sinh (x :+ y) = cos y * sinh x :+ sin y * cosh x
  cosh (x :+ y) = cos y * cosh x :+ sin y * sinh x
  tanh z = sinh z / cosh z
  asin z = overI (log (timesI z + sqrt (1 - z * z)))
  acos z = overI (log (z + timesI (sqrt (1 - z * z))))
  atan z@(x :+ y) = overI (log (((1 - y) :+ x) / sqrt (1 + z * z)))
  asinh z = log (z + sqrt (z * z + 1))
  acosh z = log (z + sqrt (z + 1) * sqrt (z - 1))
  atanh z = 0.5 * log ((1 + z) / (1 - z))
