module Data.Int (Int, Int8, Int16, Int32, Int64) where

import Base.Core
import Base.Narrow
import Base.Number
import Base.Read (Read (..), readsIntegral)
import Base.Show
import Data.Bits
import Data.Ix ()

newtype Int8 = Int8 (Narrow Signed8)
  deriving (Eq, Ord, Num, Bounded, Enum, Real, Integral, Ix, Bits, FiniteBits)

instance Show Int8 where
  showsPrec precedence (Int8 n) = showsPrec precedence n

instance Read Int8 where
  readsPrec = readsIntegral

newtype Int16 = Int16 (Narrow Signed16)
  deriving (Eq, Ord, Num, Bounded, Enum, Real, Integral, Ix, Bits, FiniteBits)

instance Show Int16 where
  showsPrec precedence (Int16 n) = showsPrec precedence n

instance Read Int16 where
  readsPrec = readsIntegral

newtype Int32 = Int32 (Narrow Signed32)
  deriving (Eq, Ord, Num, Bounded, Enum, Real, Integral, Ix, Bits, FiniteBits)

instance Show Int32 where
  showsPrec precedence (Int32 n) = showsPrec precedence n

instance Read Int32 where
  readsPrec = readsIntegral

newtype Int64 = Int64 Int
  deriving (Eq, Ord, Num, Bounded, Enum, Real, Integral, Ix, Bits, FiniteBits)

instance Show Int64 where
  showsPrec precedence (Int64 n) = showsPrec precedence n

instance Read Int64 where
  readsPrec = readsIntegral
