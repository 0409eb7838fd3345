module Data.Word (Word, Word8, Word16, Word32, Word64) where

import Base.Core
import Base.Narrow
import Base.Number
import Base.Read (Read (..), readsIntegral)
import Base.Show
import Data.Bits
import Data.Ix ()

newtype Word8 = Word8 (Narrow Unsigned8)
  deriving (Eq, Ord, Num, Bounded, Enum, Real, Integral, Ix, Bits, FiniteBits)

instance Show Word8 where
  showsPrec precedence (Word8 n) = showsPrec precedence n

instance Read Word8 where
  readsPrec = readsIntegral

newtype Word16 = Word16 (Narrow Unsigned16)
  deriving (Eq, Ord, Num, Bounded, Enum, Real, Integral, Ix, Bits, FiniteBits)

instance Show Word16 where
  showsPrec precedence (Word16 n) = showsPrec precedence n

instance Read Word16 where
  readsPrec = readsIntegral

newtype Word32 = Word32 (Narrow Unsigned32)
  deriving (Eq, Ord, Num, Bounded, Enum, Real, Integral, Ix, Bits, FiniteBits)

instance Show Word32 where
  showsPrec precedence (Word32 n) = showsPrec precedence n

instance Read Word32 where
  readsPrec = readsIntegral

newtype Word64 = Word64 Word
  deriving (Eq, Ord, Num, Bounded, Enum, Real, Integral, Ix, Bits, FiniteBits)

instance Show Word64 where
  showsPrec precedence (Word64 n) = showsPrec precedence n

instance Read Word64 where
  readsPrec = readsIntegral
