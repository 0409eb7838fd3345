-- | Integers of fewer than 64 bits: one implementation, from which each sized type is derived.
module Base.Narrow (Narrow, Signed8, Signed16, Signed32, Unsigned8, Unsigned16, Unsigned32) where

import Base.Core
import Base.Integer
import Base.Machine
import Base.Number
import Base.Show
import Base.Word
import Data.Bits

-- | An 'Int' within the range of the format @f@.
newtype Narrow f = Narrow Int

-- | Its methods do not evaluate their argument.
class Format f where
  width :: Narrow f -> Int
  signed :: Narrow f -> Bool

data Signed8

instance Format Signed8 where
  width _ = 8
  signed _ = True

data Signed16

instance Format Signed16 where
  width _ = 16
  signed _ = True

data Signed32

instance Format Signed32 where
  width _ = 32
  signed _ = True

data Unsigned8

instance Format Unsigned8 where
  width _ = 8
  signed _ = False

data Unsigned16

instance Format Unsigned16 where
  width _ = 16
  signed _ = False

data Unsigned32

instance Format Unsigned32 where
  width _ = 32
  signed _ = False

-- | Keeps the low bits.
wrap :: forall f. Format f => Int -> Narrow f
wrap !n
  | signed format = Narrow (intShiftRight (intShiftLeft n spare) spare)
  | otherwise = Narrow (intShiftRightUnsigned (intShiftLeft n spare) spare)
  where
    !format = Narrow 0 :: Narrow f
    !spare = toInt63 (64 - width format)

-- | The bits without copies of the sign.
unsigned :: Format f => Narrow f -> Int
unsigned x@(Narrow n) = n .&. (bit (width x) - 1)

typeName :: Format f => Narrow f -> String
typeName x = (if signed x then "Int" else "Word") ++ show (width x)

-- | A quotient, which overflows when the least value is divided by minus one.
quotient :: Format f => Int -> Narrow f
quotient n = case wrap n of
  x@(Narrow kept) -> if kept == n then x else raise (RaisedArithmetic Overflow)

instance Eq (Narrow f) where
  Narrow a == Narrow b = a == b

instance Ord (Narrow f) where
  compare (Narrow a) (Narrow b) = compare a b
  Narrow a < Narrow b = a < b
  Narrow a <= Narrow b = a <= b
  Narrow a > Narrow b = a > b
  Narrow a >= Narrow b = a >= b

instance Show (Narrow f) where
  showsPrec precedence (Narrow n) = showsPrec precedence n

instance Format f => Num (Narrow f) where
  Narrow a + Narrow b = wrap (a + b)
  Narrow a - Narrow b = wrap (a - b)
  Narrow a * Narrow b = wrap (a * b)
  abs (Narrow n) = wrap (abs n)
  signum (Narrow n) = Narrow (signum n)
  fromInteger n = wrap (integerToInt n)

instance Format f => Bounded (Narrow f) where
  minBound = least (Narrow 0)
  maxBound = complement minBound

least :: Format f => Narrow f -> Narrow f
least x = if signed x then bit (width x - 1) else x

instance Format f => Enum (Narrow f) where
  succ x = if x == maxBound then pastBound (typeName x) "succ" "maxBound" else x + 1
  pred x = if x == minBound then pastBound (typeName x) "pred" "minBound" else x - 1
  toEnum n = case wrap n of
    x | fromEnum x == n -> x
      | otherwise -> tagOutside (typeName x) n (minBound `asTypeOf` x, maxBound)
  fromEnum (Narrow n) = n
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y
  enumFromTo (Narrow x) (Narrow z) = map Narrow (enumFromTo x z)
  enumFromThenTo (Narrow x) (Narrow y) (Narrow z) = map Narrow (enumFromThenTo x y z)

instance Format f => Real (Narrow f) where
  toRational (Narrow n) = toRational n
  toFractional (Narrow n) = toFractional n

instance Format f => Integral (Narrow f) where
  quot (Narrow n) (Narrow d) = quotient (intQuot n d)
  div (Narrow n) (Narrow d) = quotient (intDiv n d)
  rem (Narrow n) (Narrow d) = Narrow (intRem n d)
  mod (Narrow n) (Narrow d) = Narrow (intMod n d)
  quotRem n d = case rem n d of !r -> (quot n d, r)
  divMod n d = case mod n d of !r -> (div n d, r)
  toInteger (Narrow n) = Small n

instance Format f => Ix (Narrow f) where
  range (low, high) = enumFromTo low high
  inRange (low, high) i = low <= i && i <= high
  unsafeIndex (Narrow low, _) (Narrow i) = i - low

instance Format f => Bits (Narrow f) where
  Narrow a .&. Narrow b = Narrow (a .&. b)
  Narrow a .|. Narrow b = Narrow (a .|. b)
  xor (Narrow a) (Narrow b) = Narrow (xor a b)
  complement (Narrow n) = wrap (complement n)
  shiftL (Narrow n) count = wrap (shiftL n count)
  shiftR (Narrow n) count = Narrow (shiftR n count)
  rotate x count =
    let !left = count .&. (width x - 1)
     in wrap (shiftL (unsigned x) left .|. shiftR (unsigned x) (width x - left))
  zeroBits = Narrow 0
  bit i = wrap (bit i)
  testBit x i = testBit (unsigned x) i
  popCount x = popCount (unsigned x)
  bitSizeMaybe x = Just (width x)
  isSigned x = signed x

instance Format f => FiniteBits (Narrow f) where
  finiteBitSize x = width x
  countLeadingZeros x = countLeadingZeros (unsigned x) - (64 - width x)
  countTrailingZeros x = min (width x) (countTrailingZeros (unsigned x))
