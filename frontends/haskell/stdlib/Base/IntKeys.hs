-- | Maps and sets whose keys are Int. They are types of their own over the ordinary tree, whose
-- height is bounded by the width of a key.
module Base.IntKeys where

import Base.Balanced (Map, Set)
import qualified Base.Foldable as Foldable
import Base.Map ()
import Prelude

type Key = Int

newtype IntMap a = IntMap (Map Key a)
  deriving (Eq, Ord, Semigroup, Monoid)

newtype IntSet = IntSet (Set Key)
  deriving (Eq, Ord, Semigroup, Monoid)

toMap :: IntMap a -> Map Key a
toMap (IntMap m) = m

instance Show a => Show (IntMap a) where
  showsPrec precedence (IntMap m) = showsPrec precedence m

instance Show IntSet where
  showsPrec precedence (IntSet s) = showsPrec precedence s

instance Read a => Read (IntMap a) where
  readsPrec precedence text = [(IntMap m, rest) | (m, rest) <- readsPrec precedence text]

instance Read IntSet where
  readsPrec precedence text = [(IntSet s, rest) | (s, rest) <- readsPrec precedence text]

instance Functor IntMap where
  fmap f (IntMap m) = IntMap (fmap f m)

instance Foldable.Foldable IntMap where
  foldMap f (IntMap m) = foldMap f m
  foldr f end (IntMap m) = foldr f end m
  foldl' f start (IntMap m) = Foldable.foldl' f start m
  length (IntMap m) = length m

instance Traversable IntMap where
  traverse f (IntMap m) = IntMap <$> traverse f m
