module Data.Ix (Ix (range, index, inRange, rangeSize)) where

import Base.Core
import Base.Integer (Integer)
import Base.Number
import Base.Show
import Base.Word ()

between :: Ord a => (a, a) -> a -> Bool
between (low, high) i = low <= i && i <= high

enumIndex :: Enum a => (a, a) -> a -> Int
enumIndex (low, _) i = fromEnum i - fromEnum low

checkedIndex :: (Ix a, Show a) => String -> (a, a) -> a -> Int
checkedIndex name limits i = if inRange limits i then unsafeIndex limits i else outside name limits i

outside :: Show a => String -> (a, a) -> a -> b
outside name limits i =
  error ("Ix{" ++ name ++ "}.index: Index (" ++ show i ++ ") out of range (" ++ show limits ++ ")")

instance Ix Int where
  range (low, high) = enumFromTo low high
  inRange limits i = between limits i
  unsafeIndex (low, _) i = i - low
  index limits i = checkedIndex "Int" limits i

instance Ix Integer where
  range (low, high) = enumFromTo low high
  inRange limits i = between limits i
  unsafeIndex (low, _) i = fromInteger (i - low)
  index limits i = checkedIndex "Integer" limits i

instance Ix Word where
  range (low, high) = enumFromTo low high
  inRange limits i = between limits i
  unsafeIndex (low, _) i = fromIntegral (i - low)

instance Ix Char where
  range (low, high) = enumFromTo low high
  inRange limits i = between limits i
  unsafeIndex limits i = enumIndex limits i
  index limits i = checkedIndex "Char" limits i

instance Ix Bool where
  range (low, high) = enumFromTo low high
  inRange limits i = between limits i
  unsafeIndex limits i = enumIndex limits i
  index limits i = checkedIndex "Bool" limits i

instance Ix Ordering where
  range (low, high) = enumFromTo low high
  inRange limits i = between limits i
  unsafeIndex limits i = enumIndex limits i
  index limits i = checkedIndex "Ordering" limits i

instance Ix () where
  range (low, high) = enumFromTo low high
  inRange limits i = between limits i
  unsafeIndex limits i = enumIndex limits i

instance (Ix a, Ix b) => Ix (a, b) where
  range ((a, b), (a', b')) = [(i, j) | i <- range (a, a'), j <- range (b, b')]
  inRange ((a, b), (a', b')) (i, j) = inRange (a, a') i && inRange (b, b') j
  unsafeIndex ((a, b), (a', b')) (i, j) = within (unsafeIndex (a, a') i) (b, b') j

-- | The index after one more dimension, which varies fastest.
within :: Ix a => Int -> (a, a) -> a -> Int
within outer limits@(_, high) i = outer * (unsafeIndex limits high + 1) + unsafeIndex limits i

instance (Ix a, Ix b, Ix c) => Ix (a, b, c) where
  range ((a, b, c), (a', b', c')) =
    [(i, j, k) | (i, j) <- range ((a, b), (a', b')), k <- range (c, c')]
  inRange ((a, b, c), (a', b', c')) (i, j, k) =
    inRange ((a, b), (a', b')) (i, j) && inRange (c, c') k
  unsafeIndex ((a, b, c), (a', b', c')) (i, j, k) =
    within (unsafeIndex ((a, b), (a', b')) (i, j)) (c, c') k

instance (Ix a, Ix b, Ix c, Ix d) => Ix (a, b, c, d) where
  range ((a, b, c, d), (a', b', c', d')) =
    [(i, j, k, l) | (i, j, k) <- range ((a, b, c), (a', b', c')), l <- range (d, d')]
  inRange ((a, b, c, d), (a', b', c', d')) (i, j, k, l) =
    inRange ((a, b, c), (a', b', c')) (i, j, k) && inRange (d, d') l
  unsafeIndex ((a, b, c, d), (a', b', c', d')) (i, j, k, l) =
    within (unsafeIndex ((a, b, c), (a', b', c')) (i, j, k)) (d, d') l

instance (Ix a, Ix b, Ix c, Ix d, Ix e) => Ix (a, b, c, d, e) where
  range ((a, b, c, d, e), (a', b', c', d', e')) =
    [(i, j, k, l, m) | (i, j, k, l) <- range ((a, b, c, d), (a', b', c', d')), m <- range (e, e')]
  inRange ((a, b, c, d, e), (a', b', c', d', e')) (i, j, k, l, m) =
    inRange ((a, b, c, d), (a', b', c', d')) (i, j, k, l) && inRange (e, e') m
  unsafeIndex ((a, b, c, d, e), (a', b', c', d', e')) (i, j, k, l, m) =
    within (unsafeIndex ((a, b, c, d), (a', b', c', d')) (i, j, k, l)) (e, e') m
