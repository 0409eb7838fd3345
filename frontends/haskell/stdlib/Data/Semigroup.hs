-- | Types with an associative operation, and wrappers that choose one.
module Data.Semigroup
  ( Semigroup ((<>)), sconcat, stimes, stimesMonoid, stimesIdempotent, mtimesDefault, cycle1, diff
  , Min (..), Max (..), First (..), Last (..), Arg (..), ArgMin, ArgMax
  , Dual (..), Endo (..), All (..), Any (..), Sum (..), Product (..)
  ) where

import Base.Core (noCopies)
import Data.List.NonEmpty (NonEmpty (..))
import Data.Monoid hiding (First (..), Last (..))
import Prelude

sconcat :: Semigroup a => NonEmpty a -> a
sconcat = foldr1 (<>)

stimesMonoid, mtimesDefault :: (Integral b, Monoid a) => b -> a -> a
stimesMonoid n x = if n == 0 then mempty else stimes n x
mtimesDefault = stimesMonoid

stimesIdempotent :: Integral b => b -> a -> a
stimesIdempotent n x = if n <= 0 then error "stimesIdempotent: positive multiplier expected" else x

-- | Combines that many copies, by repeated doubling.
stimes :: (Semigroup a, Integral b) => b -> a -> a
stimes n x
  | n <= 0 = none (n == 0)
  | n == 1 = x
  | even n = stimes (n `quot` 2) (x <> x)
  | otherwise = x <> stimes (n - 1) x
  where
    none True | Just unit <- noCopies = unit
    none _ = error "stimes: positive multiplier expected"

cycle1 :: Semigroup m => m -> m
cycle1 x = let whole = x <> whole in whole

diff :: Semigroup m => m -> Endo m
diff x = Endo (x <>)

-- | The least.
newtype Min a = Min {getMin :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Num, Functor, Foldable, Traversable)

instance Ord a => Semigroup (Min a) where
  Min x <> Min y = Min (min x y)

instance (Ord a, Bounded a) => Monoid (Min a) where
  mempty = Min maxBound

instance Applicative Min where
  pure = Min
  Min f <*> Min x = Min (f x)

instance Monad Min where
  Min x >>= f = f x

-- | The greatest.
newtype Max a = Max {getMax :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Num, Functor, Foldable, Traversable)

instance Ord a => Semigroup (Max a) where
  Max x <> Max y = Max (max x y)

instance (Ord a, Bounded a) => Monoid (Max a) where
  mempty = Max minBound

instance Applicative Max where
  pure = Max
  Max f <*> Max x = Max (f x)

instance Monad Max where
  Max x >>= f = f x

-- | The leftmost.
newtype First a = First {getFirst :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Functor, Foldable, Traversable)

instance Semigroup (First a) where
  x <> _ = x

instance Applicative First where
  pure = First
  First f <*> First x = First (f x)

instance Monad First where
  First x >>= f = f x

-- | The rightmost.
newtype Last a = Last {getLast :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Functor, Foldable, Traversable)

instance Semigroup (Last a) where
  _ <> y = y

instance Applicative Last where
  pure = Last
  Last f <*> Last x = Last (f x)

instance Monad Last where
  Last x >>= f = f x

-- | A value that is compared by a key alone.
data Arg a b = Arg a b
  deriving (Show, Read, Functor, Foldable, Traversable)

type ArgMin a b = Min (Arg a b)

type ArgMax a b = Max (Arg a b)

instance Eq a => Eq (Arg a b) where
  Arg x _ == Arg y _ = x == y

instance Ord a => Ord (Arg a b) where
  compare (Arg x _) (Arg y _) = compare x y
  min x y = if x <= y then x else y
  max x y = if x >= y then x else y
