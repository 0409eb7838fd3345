-- | State threads: IO, under a type that keeps their references from escaping.
module Base.ST (ST (..), RealWorld, runST, toIO) where

import Base.Core

newtype ST s a = ST (IO a)

data RealWorld

toIO :: ST s a -> IO a
toIO (ST action) = action

runST :: (forall s. ST s a) -> a
runST thread = case runIO (toIO thread) () of Result x -> x

instance Functor (ST s) where
  fmap f (ST action) = ST (fmap f action)

instance Applicative (ST s) where
  pure x = ST (pure x)
  ST f <*> ST x = ST (f <*> x)
  ST a *> ST b = ST (a *> b)

instance Monad (ST s) where
  ST action >>= f = ST (action >>= \x -> toIO (f x))
  ST a >> ST b = ST (a >> b)

instance MonadFail (ST s) where
  fail message = errorWithoutStackTrace message

instance Semigroup a => Semigroup (ST s a) where
  (<>) = liftA2 (<>)

instance Monoid a => Monoid (ST s a) where
  mempty = pure mempty
