-- | Functors with application.
module Control.Applicative
  ( Applicative (..), Alternative (..), Const (..), ZipList (..), WrappedMonad (..)
  , (<$>), (<$), (<**>), liftA, liftA3, optional
  ) where

import Base.Alternative
import Base.Core (Applicative (..))
import Data.Functor.Const
import Prelude

infixl 4 <**>

(<**>) :: Applicative f => f a -> f (a -> b) -> f b
(<**>) = liftA2 (\x f -> f x)

liftA :: Applicative f => (a -> b) -> f a -> f b
liftA f a = pure f <*> a

liftA3 :: Applicative f => (a -> b -> c -> d) -> f a -> f b -> f c -> f d
liftA3 f a b c = liftA2 f a b <*> c

optional :: Alternative f => f a -> f (Maybe a)
optional item = Just <$> item <|> pure Nothing

newtype ZipList a = ZipList {getZipList :: [a]}
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable)

instance Applicative ZipList where
  pure x = ZipList (repeat x)
  liftA2 f (ZipList xs) (ZipList ys) = ZipList (zipWith f xs ys)

instance Alternative ZipList where
  empty = ZipList []
  ZipList xs <|> ZipList ys = ZipList (xs ++ drop (length xs) ys)

newtype WrappedMonad m a = WrapMonad {unwrapMonad :: m a}

instance Monad m => Functor (WrappedMonad m) where
  fmap f m = m >>= \x -> pure (f x)

instance Monad m => Applicative (WrappedMonad m) where
  pure x = WrapMonad (return x)
  f <*> m = f >>= \g -> fmap g m

instance Monad m => Monad (WrappedMonad m) where
  m >>= f = WrapMonad (unwrapMonad m >>= \x -> unwrapMonad (f x))
