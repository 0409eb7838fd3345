-- | One functor inside another.
module Data.Functor.Compose (Compose (..)) where

import Control.Applicative (liftA2)

infixr 9 `Compose`

newtype Compose f g a = Compose {getCompose :: f (g a)}

instance Eq (f (g a)) => Eq (Compose f g a) where
  Compose m == Compose n = m == n

instance Show (f (g a)) => Show (Compose f g a) where
  showsPrec precedence (Compose m) = showParen (precedence > 10) (showString "Compose " . showsPrec 11 m)

instance (Functor f, Functor g) => Functor (Compose f g) where
  fmap f (Compose x) = Compose (fmap (fmap f) x)

instance (Foldable f, Foldable g) => Foldable (Compose f g) where
  foldMap f (Compose x) = foldMap (foldMap f) x

instance (Traversable f, Traversable g) => Traversable (Compose f g) where
  traverse f (Compose x) = Compose <$> traverse (traverse f) x

instance (Applicative f, Applicative g) => Applicative (Compose f g) where
  pure x = Compose (pure (pure x))
  Compose f <*> Compose x = Compose (liftA2 (<*>) f x)
