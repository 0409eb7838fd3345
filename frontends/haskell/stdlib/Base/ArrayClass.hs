-- | The kinds of array, and the classes that see each as the one representation.
module Base.ArrayClass where

import Base.Array
import Base.ST
import Base.Store
import Data.Int
import Data.Ix
import Data.Word
import Prelude

-- | What an unboxed array can hold.
class Unboxable e where
  unboxed :: Allocator e

instance Unboxable Int where unboxed n = newUnboxed n 0
instance Unboxable Int8 where unboxed n = newUnboxed n 0
instance Unboxable Int16 where unboxed n = newUnboxed n 0
instance Unboxable Int32 where unboxed n = newUnboxed n 0
instance Unboxable Int64 where unboxed n = newUnboxed n 0
instance Unboxable Word where unboxed n = newUnboxed n 0
instance Unboxable Word8 where unboxed n = newUnboxed n 0
instance Unboxable Word16 where unboxed n = newUnboxed n 0
instance Unboxable Word32 where unboxed n = newUnboxed n 0
instance Unboxable Word64 where unboxed n = newUnboxed n 0
instance Unboxable Float where unboxed n = newUnboxed n 0
instance Unboxable Double where unboxed n = newUnboxed n 0
instance Unboxable Bool where unboxed = newBits
instance Unboxable Char where unboxed n = newUnboxed n '\0'

-- * Immutable arrays

class IArray a e where
  viewArray :: a i e -> Array i e
  makeArray :: (Allocator e -> Array i e) -> a i e

instance IArray Array e where
  viewArray a = a
  makeArray make = make boxed

newtype UArray i e = UArray (Array i e)

instance Unboxable e => IArray UArray e where
  viewArray (UArray a) = a
  makeArray make = UArray (make unboxed)

instance (Ix i, Eq e) => Eq (UArray i e) where
  UArray a == UArray b = a == b

instance (Ix i, Ord e) => Ord (UArray i e) where
  compare (UArray a) (UArray b) = compare a b

instance (Ix i, Show i, Show e) => Show (UArray i e) where
  showsPrec precedence (UArray a) = showsPrec precedence a

-- * Mutable arrays

class Monad m => MArray a e m where
  withMutable :: a i e -> (Array i e -> IO r) -> m r
  makeMutable :: (Allocator e -> IO (Array i e)) -> m (a i e)

sameArray :: Array i e -> Array i e -> Bool
sameArray (Array _ _ a) (Array _ _ b) = sameStore a b

newtype IOArray i e = IOArray (Array i e)

instance Eq (IOArray i e) where
  IOArray a == IOArray b = sameArray a b

instance MArray IOArray e IO where
  withMutable (IOArray a) use = use a
  makeMutable make = IOArray <$> make boxed

newtype IOUArray i e = IOUArray (Array i e)

instance Eq (IOUArray i e) where
  IOUArray a == IOUArray b = sameArray a b

instance Unboxable e => MArray IOUArray e IO where
  withMutable (IOUArray a) use = use a
  makeMutable make = IOUArray <$> make unboxed

newtype STArray s i e = STArray (Array i e)

instance Eq (STArray s i e) where
  STArray a == STArray b = sameArray a b

instance MArray (STArray s) e (ST s) where
  withMutable (STArray a) use = ST (use a)
  makeMutable make = ST (STArray <$> make boxed)

newtype STUArray s i e = STUArray (Array i e)

instance Eq (STUArray s i e) where
  STUArray a == STUArray b = sameArray a b

instance Unboxable e => MArray (STUArray s) e (ST s) where
  withMutable (STUArray a) use = ST (use a)
  makeMutable make = ST (STUArray <$> make unboxed)
