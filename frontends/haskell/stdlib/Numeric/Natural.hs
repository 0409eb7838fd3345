module Numeric.Natural (Natural) where

import Base.Core
import Base.Integer (Integer)
import Base.Number
import Base.Read (Read (..))
import Base.Show
import Data.Bits
import Data.Ix ()

newtype Natural = Natural Integer
  deriving (Eq, Ord, Real, Integral, Ix)

instance Show Natural where
  showsPrec precedence (Natural n) = showsPrec precedence n

instance Read Natural where
  readsPrec precedence text = [(Natural n, rest) | (n, rest) <- readsPrec precedence text, n >= 0]

instance Num Natural where
  Natural a + Natural b = Natural (a + b)
  Natural a - Natural b = fromInteger (a - b)
  Natural a * Natural b = Natural (a * b)
  abs n = n
  signum (Natural n) = Natural (signum n)
  fromInteger n = if n < 0 then raise (RaisedArithmetic Underflow) else Natural n

instance Enum Natural where
  succ n = n + 1
  pred n = n - 1
  toEnum n = if n < 0 then error "toEnum: unexpected negative Int" else fromIntegral n
  fromEnum (Natural n) = fromEnum n
  enumFrom (Natural x) = map Natural (enumFrom x)
  enumFromThen (Natural x) (Natural y) = map Natural (prefixWhere (>= 0) (enumFromThen x y))
  enumFromTo (Natural x) (Natural z) = map Natural (enumFromTo x z)
  enumFromThenTo (Natural x) (Natural y) (Natural z) = map Natural (enumFromThenTo x y z)

instance Bits Natural where
  Natural a .&. Natural b = Natural (a .&. b)
  Natural a .|. Natural b = Natural (a .|. b)
  xor (Natural a) (Natural b) = Natural (xor a b)
  complement _ = error "Bits.complement: Natural complement undefined"
  shift (Natural n) count = Natural (shift n count)
  rotate n count = shift n count
  bit i = Natural (bit i)
  clearBit (Natural n) i = Natural (clearBit n i)
  testBit (Natural n) i = testBit n i
  popCount (Natural n) = popCount n
  bitSizeMaybe _ = Nothing
  isSigned _ = False
