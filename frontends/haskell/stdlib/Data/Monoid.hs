-- | Monoids, and wrappers that choose one for a type.
module Data.Monoid
  ( Monoid (..), (<>), Dual (..), Endo (..), All (..), Any (..), Sum (..), Product (..)
  , First (..), Last (..), Alt (..), Ap (..)
  ) where

import Base.Alternative
import Base.Core (Semigroup (..), liftA2)
import Prelude

-- | Combines in the opposite order.
newtype Dual a = Dual {getDual :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Functor, Foldable, Traversable)

instance Semigroup a => Semigroup (Dual a) where
  Dual x <> Dual y = Dual (y <> x)

instance Monoid a => Monoid (Dual a) where
  mempty = Dual mempty

instance Applicative Dual where
  pure = Dual
  Dual f <*> Dual x = Dual (f x)

instance Monad Dual where
  Dual x >>= f = f x

-- | Functions under composition.
newtype Endo a = Endo {appEndo :: a -> a}

instance Semigroup (Endo a) where
  Endo f <> Endo g = Endo (f . g)
  noCopies = Just mempty

instance Monoid (Endo a) where
  mempty = Endo id

-- | Truth values under conjunction.
newtype All = All {getAll :: Bool}
  deriving (Eq, Ord, Show, Read, Bounded)

instance Semigroup All where
  All x <> All y = All (x && y)
  noCopies = Just mempty

instance Monoid All where
  mempty = All True

-- | Truth values under disjunction.
newtype Any = Any {getAny :: Bool}
  deriving (Eq, Ord, Show, Read, Bounded)

instance Semigroup Any where
  Any x <> Any y = Any (x || y)
  noCopies = Just mempty

instance Monoid Any where
  mempty = Any False

-- | Numbers under addition.
newtype Sum a = Sum {getSum :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Num, Functor, Foldable, Traversable)

instance Num a => Semigroup (Sum a) where
  Sum x <> Sum y = Sum (x + y)
  noCopies = Just mempty

instance Num a => Monoid (Sum a) where
  mempty = Sum 0

instance Applicative Sum where
  pure = Sum
  Sum f <*> Sum x = Sum (f x)

instance Monad Sum where
  Sum x >>= f = f x

-- | Numbers under multiplication.
newtype Product a = Product {getProduct :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Num, Functor, Foldable, Traversable)

instance Num a => Semigroup (Product a) where
  Product x <> Product y = Product (x * y)
  noCopies = Just mempty

instance Num a => Monoid (Product a) where
  mempty = Product 1

instance Applicative Product where
  pure = Product
  Product f <*> Product x = Product (f x)

instance Monad Product where
  Product x >>= f = f x

-- | The leftmost value that is present.
newtype First a = First {getFirst :: Maybe a}
  deriving (Eq, Ord, Show, Read, Functor, Applicative, Monad, Foldable, Traversable)

instance Semigroup (First a) where
  First x <> First y = First (x <|> y)
  noCopies = Just mempty

instance Monoid (First a) where
  mempty = First Nothing

-- | The rightmost value that is present.
newtype Last a = Last {getLast :: Maybe a}
  deriving (Eq, Ord, Show, Read, Functor, Applicative, Monad, Foldable, Traversable)

instance Semigroup (Last a) where
  Last x <> Last y = Last (y <|> x)
  noCopies = Just mempty

instance Monoid (Last a) where
  mempty = Last Nothing

-- | Alternatives under choice.
newtype Alt f a = Alt {getAlt :: f a}

instance Alternative f => Semigroup (Alt f a) where
  Alt x <> Alt y = Alt (x <|> y)

instance Alternative f => Monoid (Alt f a) where
  mempty = Alt empty

-- | Actions whose results are combined.
newtype Ap f a = Ap {getAp :: f a}

instance (Applicative f, Semigroup a) => Semigroup (Ap f a) where
  Ap x <> Ap y = Ap (liftA2 (<>) x y)

instance (Applicative f, Monoid a) => Monoid (Ap f a) where
  mempty = Ap (pure mempty)

instance Eq (f a) => Eq (Alt f a) where
  Alt x == Alt y = x == y

instance Ord (f a) => Ord (Alt f a) where
  compare (Alt x) (Alt y) = compare x y

instance Show (f a) => Show (Alt f a) where
  showsPrec precedence (Alt x) =
    showParen (precedence > 10) (showString "Alt {getAlt = " . shows x . showChar '}')

instance Eq (f a) => Eq (Ap f a) where
  Ap x == Ap y = x == y

instance Ord (f a) => Ord (Ap f a) where
  compare (Ap x) (Ap y) = compare x y

instance Show (f a) => Show (Ap f a) where
  showsPrec precedence (Ap x) =
    showParen (precedence > 10) (showString "Ap {getAp = " . shows x . showChar '}')
