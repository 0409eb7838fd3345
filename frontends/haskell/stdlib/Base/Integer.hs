-- | Integers of any size. Each operation tries machine arithmetic first, and otherwise goes to the
-- runtime library.
module Base.Integer where

import Base.Core (Eq (..), Ord (..), Ordering (..), String, not, unpackString, (&&))
import Base.Machine

-- | A value that fits an 'Int' is always 'Small'.
data Integer = Small !Int | Big !BigInteger

data BigInteger

foreign import prim "runtime.integer.of-i64" bigFromInt :: Int -> BigInteger
foreign import prim "runtime.integer.to-i64" bigToInt :: BigInteger -> Int
foreign import prim "runtime.integer.fits-i64?" bigFitsInt :: BigInteger -> Bool
foreign import prim "runtime.integer.compare" bigCompare :: BigInteger -> BigInteger -> Int63
foreign import prim "runtime.integer.width" bigWidth :: BigInteger -> Int63
foreign import prim "runtime.integer.add" bigAdd :: BigInteger -> BigInteger -> BigInteger
foreign import prim "runtime.integer.subtract" bigSubtract :: BigInteger -> BigInteger -> BigInteger
foreign import prim "runtime.integer.multiply" bigMultiply :: BigInteger -> BigInteger -> BigInteger
foreign import prim "runtime.integer.divide"
  bigQuotRem :: BigInteger -> BigInteger -> (BigInteger, BigInteger)
foreign import prim "runtime.integer.gcd" bigGcd :: BigInteger -> BigInteger -> BigInteger
foreign import prim "runtime.integer.shift-left" bigShiftLeft :: BigInteger -> Int63 -> BigInteger
foreign import prim "runtime.integer.shift-right" bigShiftRight :: BigInteger -> Int63 -> BigInteger
foreign import prim "runtime.integer.to-string" bigToDigits :: BigInteger -> Bytes
foreign import prim "runtime.integer.of-digits" bigFromDigits :: Bytes -> BigInteger
foreign import prim "runtime.text.of-signed" intToDigits :: Int63 -> Int -> Bytes

toBig :: Integer -> BigInteger
toBig (Small n) = bigFromInt n
toBig (Big n) = n

fromBig :: BigInteger -> Integer
fromBig n = if bigFitsInt n then Small (bigToInt n) else Big n

viaBig :: (BigInteger -> BigInteger -> BigInteger) -> Integer -> Integer -> Integer
viaBig operation a b = fromBig (operation (toBig a) (toBig b))

integerFromDigits :: Bytes -> Integer
integerFromDigits digits = fromBig (bigFromDigits digits)

integerToString :: Integer -> String
integerToString (Small n) = unpackString (intToDigits (10 :: Int63) n)
integerToString (Big n) = unpackString (bigToDigits n)

-- | The low 64 bits.
integerToInt :: Integer -> Int
integerToInt (Small n) = n
integerToInt (Big n) = bigToInt n

-- | The number of bits in the absolute value.
integerWidth :: Integer -> Int
integerWidth n = fromInt63 (bigWidth (toBig n))

-- | Negative, zero or positive, as the first is less than, equal to or greater than the second.
largeOrder :: Integer -> Integer -> Int
largeOrder a b = fromInt63 (bigCompare (toBig a) (toBig b))

integerLess :: Integer -> Integer -> Bool
integerLess (Small a) (Small b) = intLess a b
integerLess a b = intNegative (largeOrder a b)

integerNegative :: Integer -> Bool
integerNegative n = integerLess n (Small (0 :: Int))

instance Eq Integer where
  Small a == Small b = intEqual a b
  a == b = intEqual (largeOrder a b) (0 :: Int)

instance Ord Integer where
  compare a b = if integerLess a b then LT else if a == b then EQ else GT
  a < b = integerLess a b
  a > b = integerLess b a
  a <= b = not (integerLess b a)
  a >= b = not (integerLess a b)

-- A sum has overflowed if its sign differs from that of both terms.
integerAdd :: Integer -> Integer -> Integer
integerAdd a@(Small x) b@(Small y) =
  let !s = intAdd x y
   in if intNegative (intAnd (intXor s x) (intXor s y)) then viaBig bigAdd a b else Small s
integerAdd a b = viaBig bigAdd a b

integerSubtract :: Integer -> Integer -> Integer
integerSubtract a@(Small x) b@(Small y) =
  let !d = intSubtract x y
   in if intNegative (intAnd (intXor x y) (intXor x d)) then viaBig bigSubtract a b else Small d
integerSubtract a b = viaBig bigSubtract a b

integerNegate :: Integer -> Integer
integerNegate n = integerSubtract (Small (0 :: Int)) n

-- A floating-point estimate shows that a product fits, without the cost of a division.
integerMultiply :: Integer -> Integer -> Integer
integerMultiply a@(Small x) b@(Small y) =
  if doubleLess (doubleAbs (doubleMultiply (intToDouble x) (intToDouble y))) (9.2e18 :: Double)
    then Small (intMultiply x y)
    else viaBig bigMultiply a b
integerMultiply a b = viaBig bigMultiply a b

-- | Dividing by this is the only way for a quotient of 'Int's to overflow.
isMinusOne :: Int -> Bool
isMinusOne d = intEqual (intAdd d (1 :: Int)) (0 :: Int)

integerQuot :: Integer -> Integer -> Integer
integerQuot n@(Small x) (Small y) = if isMinusOne y then integerNegate n else Small (intQuot x y)
integerQuot n d = case integerQuotRem n d of (q, _) -> q

integerRem :: Integer -> Integer -> Integer
integerRem (Small x) (Small y) = Small (intRem x y)
integerRem n d = case integerQuotRem n d of (_, r) -> r

integerDiv :: Integer -> Integer -> Integer
integerDiv n@(Small x) (Small y) = if isMinusOne y then integerNegate n else Small (intDiv x y)
integerDiv n d = case integerDivMod n d of (q, _) -> q

integerMod :: Integer -> Integer -> Integer
integerMod (Small x) (Small y) = Small (intMod x y)
integerMod n d = case integerDivMod n d of (_, r) -> r

integerQuotRem :: Integer -> Integer -> (Integer, Integer)
integerQuotRem n@(Small _) d@(Small _) = strictPair (integerQuot n d) (integerRem n d)
integerQuotRem n d =
  case bigQuotRem (toBig n) (toBig d) of (q, r) -> strictPair (fromBig q) (fromBig r)

integerDivMod :: Integer -> Integer -> (Integer, Integer)
integerDivMod n@(Small _) d@(Small _) = strictPair (integerDiv n d) (integerMod n d)
integerDivMod n d = case integerQuotRem n d of
  (q, r) ->
    if r /= Small (0 :: Int) && integerNegative r /= integerNegative d
      then strictPair (integerSubtract q (Small (1 :: Int))) (integerAdd r d)
      else (q, r)

strictPair :: a -> b -> (a, b)
strictPair !a !b = (a, b)

-- The counts of these two shifts must not be negative.

integerShiftLeft :: Integer -> Int -> Integer
integerShiftLeft (Small n) count
  | intLess count (64 :: Int) && intEqual (intShiftRight shifted (toInt63 count)) n = Small shifted
  where
    !shifted = intShiftLeft n (toInt63 count)
integerShiftLeft n count = fromBig (bigShiftLeft (toBig n) (toInt63 count))

integerShiftRight :: Integer -> Int -> Integer
integerShiftRight (Small n) count = Small (intShiftRight n (toInt63 (min count (63 :: Int))))
integerShiftRight (Big n) count = fromBig (bigShiftRight n (toInt63 count))
