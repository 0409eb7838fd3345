module Data.Bits
  ( Bits (..), FiniteBits (..), bitDefault, testBitDefault, popCountDefault, toIntegralSized
  ) where

import Base.Core
import Base.Integer
import Base.Machine
import Base.Number
import Base.Word ()

infixl 8 `shift`, `shiftL`, `shiftR`, `unsafeShiftL`, `unsafeShiftR`, `rotate`, `rotateL`, `rotateR`
infixl 7 .&.
infixl 6 `xor`
infixl 5 .|.

class Eq a => Bits a where
  (.&.), (.|.), xor :: a -> a -> a
  complement :: a -> a
  shift, shiftL, shiftR, unsafeShiftL, unsafeShiftR, rotate, rotateL, rotateR :: a -> Int -> a
  zeroBits :: a
  bit :: Int -> a
  setBit, clearBit, complementBit :: a -> Int -> a
  testBit :: a -> Int -> Bool
  bitSizeMaybe :: a -> Maybe Int
  bitSize, popCount :: a -> Int
  isSigned :: a -> Bool
  shift x count = if count >= 0 then shiftL x count else shiftR x (negate count)
  shiftL x count = shift x count
  shiftR x count = shift x (negate count)
  unsafeShiftL x count = shiftL x count
  unsafeShiftR x count = shiftR x count
  rotate x count = if count >= 0 then rotateL x count else rotateR x (negate count)
  rotateL x count = rotate x count
  rotateR x count = rotate x (negate count)
  zeroBits = clearBit (bit 0) 0
  setBit x i = x .|. bit i
  clearBit x i = x .&. complement (bit i)
  complementBit x i = x `xor` bit i
  bitSize x = maybe (error "bitSize is undefined") id (bitSizeMaybe x)

class Bits a => FiniteBits a where
  finiteBitSize, countLeadingZeros, countTrailingZeros :: a -> Int
  countLeadingZeros x = clearRun x (enumFromThenTo (finiteBitSize x - 1) (finiteBitSize x - 2) 0)
  countTrailingZeros x = clearRun x (enumFromTo 0 (finiteBitSize x - 1))

-- | How many of these positions come before the first whose bit is set.
clearRun :: Bits a => a -> [Int] -> Int
clearRun x (i : rest) | not (testBit x i) = 1 + clearRun x rest
clearRun _ _ = 0

bitDefault :: (Bits a, Num a) => Int -> a
bitDefault i = shiftL 1 i

testBitDefault :: (Bits a, Num a) => a -> Int -> Bool
testBitDefault x i = x .&. bit i /= 0

popCountDefault :: (Bits a, Num a) => a -> Int
popCountDefault x = countOnes 0 x

countOnes :: (Bits a, Num a) => Int -> a -> Int
countOnes !count x = if x == 0 then count else countOnes (count + 1) (x .&. (x - 1))

toIntegralSized :: (Integral a, Integral b, Bits a, Bits b) => a -> Maybe b
toIntegralSized x = case fromIntegral x of
  y | x < 0 && not (isSigned y) -> Nothing
    | toInteger y == toInteger x -> Just y
    | otherwise -> Nothing

-- | A shift's count, which must not be negative.
checked :: Int -> Int
checked count = if count < 0 then raise (RaisedArithmetic Overflow) else count

instance Bits Int where
  a .&. b = intAnd a b
  a .|. b = intOr a b
  xor a b = intXor a b
  complement n = intXor n (-1)
  shiftL !n count = if checked count < 64 then intShiftLeft n (toInt63 count) else 0
  shiftR n count = intShiftRight n (toInt63 (if checked count < 64 then count else 63))
  unsafeShiftL n count = intShiftLeft n (toInt63 count)
  unsafeShiftR n count = intShiftRight n (toInt63 count)
  rotate n count = intShiftLeft n (toInt63 count) .|. intShiftRightUnsigned n (toInt63 (negate count))
  zeroBits = 0
  bit i = shiftL 1 i
  testBit n i = n .&. bit i /= 0
  bitSizeMaybe _ = Just 64
  isSigned _ = True

  -- Sums neighbouring groups of 1, 2 and 4 bits, and then all the bytes by one multiplication.
  popCount n =
    let !twos = n - (unsafeShiftR n 1 .&. 0x5555555555555555)
        !fours = (twos .&. 0x3333333333333333) + (unsafeShiftR twos 2 .&. 0x3333333333333333)
        !bytes = (fours + unsafeShiftR fours 4) .&. 0x0f0f0f0f0f0f0f0f
     in unsafeShiftR (bytes * 0x0101010101010101) 56

instance FiniteBits Int where
  finiteBitSize _ = 64
  countLeadingZeros n = fromInt63 (intLeadingZeros n)
  countTrailingZeros n = 64 - countLeadingZeros (complement n .&. (n - 1))

instance Bits Word where
  a .&. b = intToWord (wordToInt a .&. wordToInt b)
  a .|. b = intToWord (wordToInt a .|. wordToInt b)
  xor a b = intToWord (xor (wordToInt a) (wordToInt b))
  complement n = intToWord (complement (wordToInt n))
  shiftL n count = intToWord (shiftL (wordToInt n) count)
  shiftR !n count = if checked count < 64 then unsafeShiftR n count else 0
  unsafeShiftR n count = intToWord (intShiftRightUnsigned (wordToInt n) (toInt63 count))
  rotate n count = intToWord (rotate (wordToInt n) count)
  zeroBits = 0
  bit i = intToWord (bit i)
  testBit n i = testBit (wordToInt n) i
  popCount n = popCount (wordToInt n)
  bitSizeMaybe _ = Just 64
  isSigned _ = False

instance FiniteBits Word where
  finiteBitSize _ = 64
  countLeadingZeros n = countLeadingZeros (wordToInt n)
  countTrailingZeros n = countTrailingZeros (wordToInt n)

foreign import prim "runtime.integer.bit-and" bigAnd :: BigInteger -> BigInteger -> BigInteger
foreign import prim "runtime.integer.bit-or" bigOr :: BigInteger -> BigInteger -> BigInteger
foreign import prim "runtime.integer.bit-xor" bigXor :: BigInteger -> BigInteger -> BigInteger
foreign import prim "runtime.integer.count-ones" bigCountOnes :: BigInteger -> Int63

instance Bits Integer where
  Small a .&. Small b = Small (a .&. b)
  a .&. b = viaBig bigAnd a b
  Small a .|. Small b = Small (a .|. b)
  a .|. b = viaBig bigOr a b
  xor (Small a) (Small b) = Small (xor a b)
  xor a b = viaBig bigXor a b
  complement n = -1 - n
  shiftL n count = integerShiftLeft n (checked count)
  shiftR n count = integerShiftRight n (checked count)
  rotate n count = shift n count
  zeroBits = 0
  bit i = shiftL 1 i
  testBit n i = odd (integerToInt (shiftR n i))
  popCount (Small n) = signum n * popCount (abs n)
  popCount n@(Big bits) = fromInteger (signum n) * fromInt63 (bigCountOnes bits)
  bitSizeMaybe _ = Nothing
  isSigned _ = True

instance Bits Bool where
  (.&.) = (&&)
  (.|.) = (||)
  xor = (/=)
  complement = not
  shift b count = b && count == 0
  rotate b _ = b
  bit i = i == 0
  testBit b i = b && i == 0
  popCount = fromEnum
  bitSizeMaybe _ = Just 1
  isSigned _ = False

instance FiniteBits Bool where
  finiteBitSize _ = 1
