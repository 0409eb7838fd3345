-- | Monads, and control structures that work in any of them.
module Control.Monad
  ( Functor (..), Monad (..), MonadFail (..), MonadPlus (..)
  , mapM, mapM_, forM, forM_, sequence, sequence_, (=<<), (>=>), (<=<), forever, void
  , join, msum, mfilter, filterM, mapAndUnzipM, zipWithM, zipWithM_, foldM, foldM_, replicateM, replicateM_
  , guard, when, unless, liftM, liftM2, liftM3, liftM4, liftM5, ap, (<$!>), (<$>)
  ) where

import Base.Alternative
import Base.Core (liftA2)
import Data.Foldable (foldlM, forM_, msum, sequenceA_)
import Data.Functor (void)
import Data.Traversable (forM)
import Prelude

infixl 4 <$!>
infixr 1 >=>, <=<

(>=>) :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
f >=> g = \x -> f x >>= g

(<=<) :: Monad m => (b -> m c) -> (a -> m b) -> a -> m c
g <=< f = f >=> g

join :: Monad m => m (m a) -> m a
join m = m >>= id

forever :: Applicative f => f a -> f b
forever action = let loop = action *> loop in loop

guard :: Alternative f => Bool -> f ()
guard condition = if condition then pure () else empty

when, unless :: Applicative f => Bool -> f () -> f ()
when condition action = if condition then action else pure ()
unless condition action = if condition then pure () else action

mfilter :: MonadPlus m => (a -> Bool) -> m a -> m a
mfilter keep m = m >>= \x -> if keep x then return x else mzero

filterM :: Applicative m => (a -> m Bool) -> [a] -> m [a]
filterM keep = foldr (\x -> liftA2 (\kept rest -> if kept then x : rest else rest) (keep x)) (pure [])

mapAndUnzipM :: Applicative m => (a -> m (b, c)) -> [a] -> m ([b], [c])
mapAndUnzipM f xs = unzip <$> traverse f xs

zipWithM :: Applicative m => (a -> b -> m c) -> [a] -> [b] -> m [c]
zipWithM f xs ys = sequenceA (zipWith f xs ys)

zipWithM_ :: Applicative m => (a -> b -> m c) -> [a] -> [b] -> m ()
zipWithM_ f xs ys = sequenceA_ (zipWith f xs ys)

foldM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldM = foldlM

foldM_ :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m ()
foldM_ f start t = foldlM f start t >> return ()

replicateM :: Applicative m => Int -> m a -> m [a]
replicateM n action = if n <= 0 then pure [] else liftA2 (:) action (replicateM (n - 1) action)

replicateM_ :: Applicative m => Int -> m a -> m ()
replicateM_ n action = if n <= 0 then pure () else action *> replicateM_ (n - 1) action

-- These use only (>>=) and return, so an instance may define fmap and (<*>) by them.

liftM :: Monad m => (a -> r) -> m a -> m r
liftM f a = a >>= \x -> return (f x)

liftM2 :: Monad m => (a -> b -> r) -> m a -> m b -> m r
liftM2 f a b = a >>= \x -> liftM (f x) b

liftM3 :: Monad m => (a -> b -> c -> r) -> m a -> m b -> m c -> m r
liftM3 f a b c = a >>= \x -> liftM2 (f x) b c

liftM4 :: Monad m => (a -> b -> c -> d -> r) -> m a -> m b -> m c -> m d -> m r
liftM4 f a b c d = a >>= \x -> liftM3 (f x) b c d

liftM5 :: Monad m => (a -> b -> c -> d -> e -> r) -> m a -> m b -> m c -> m d -> m e -> m r
liftM5 f a b c d e = a >>= \x -> liftM4 (f x) b c d e

ap :: Monad m => m (a -> b) -> m a -> m b
ap = liftM2 id

(<$!>) :: Monad m => (a -> b) -> m a -> m b
f <$!> m = m >>= \x -> return $! f x
