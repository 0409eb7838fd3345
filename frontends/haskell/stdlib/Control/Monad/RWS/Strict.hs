-- | An environment, output and a state in one strict monad.
module Control.Monad.RWS.Strict
  ( module Control.Monad.RWS.Strict, module Control.Monad.RWS.Class, module Control.Monad
  , module Control.Monad.Fix, module Control.Monad.Trans, module Data.Monoid
  ) where

import Base.Alternative (Alternative (..))
import Control.Monad
import Control.Monad.Cont.Class
import Control.Monad.Error.Class
import Control.Monad.Fix
import Control.Monad.RWS.Class
import Control.Monad.Trans
import Data.Functor.Identity
import Data.Monoid
import Prelude

newtype RWST r w s m a = RWST {runRWST :: r -> s -> m (a, s, w)}

type RWS r w s = RWST r w s Identity

rws :: Monoid w => (r -> s -> (a, s, w)) -> RWS r w s a
rws f = RWST (\r s -> Identity (f r s))

runRWS :: RWS r w s a -> r -> s -> (a, s, w)
runRWS m r s = runIdentity (runRWST m r s)

evalRWS :: RWS r w s a -> r -> s -> (a, w)
evalRWS m r s = runIdentity (evalRWST m r s)

execRWS :: RWS r w s a -> r -> s -> (s, w)
execRWS m r s = runIdentity (execRWST m r s)

mapRWS :: ((a, s, w) -> (b, s, v)) -> RWS r w s a -> RWS r v s b
mapRWS f = mapRWST (fmap f)

withRWS :: (q -> s -> (r, s)) -> RWS r w s a -> RWS q w s a
withRWS = withRWST

evalRWST :: Monad m => RWST r w s m a -> r -> s -> m (a, w)
evalRWST m r s = runRWST m r s >>= \(x, _, w) -> return (x, w)

execRWST :: Monad m => RWST r w s m a -> r -> s -> m (s, w)
execRWST m r s = runRWST m r s >>= \(_, final, w) -> return (final, w)

mapRWST :: (m (a, s, w) -> n (b, s, v)) -> RWST r w s m a -> RWST r v s n b
mapRWST f m = RWST (\r s -> f (runRWST m r s))

withRWST :: (q -> s -> (r, s)) -> RWST r w s m a -> RWST q w s m a
withRWST f m = RWST (\r s -> uncurry (runRWST m) (f r s))

instance Functor m => Functor (RWST r w s m) where
  fmap f = mapRWST (fmap (\(x, s, w) -> (f x, s, w)))

instance (Monoid w, Monad m) => Applicative (RWST r w s m) where
  pure x = RWST (\_ s -> return (x, s, mempty))
  mf <*> mx = mf >>= \f -> fmap f mx

instance (Monoid w, Monad m) => Monad (RWST r w s m) where
  m >>= f = RWST $ \r s -> do
    (x, next, w) <- runRWST m r s
    (y, final, v) <- runRWST (f x) r next
    return (y, final, w `mappend` v)

instance (Monoid w, MonadFail m) => MonadFail (RWST r w s m) where
  fail message = lift (fail message)

instance (Monoid w, MonadPlus m) => Alternative (RWST r w s m) where
  empty = RWST (\_ _ -> mzero)
  m <|> n = RWST (\r s -> runRWST m r s `mplus` runRWST n r s)

instance (Monoid w, MonadPlus m) => MonadPlus (RWST r w s m)

instance Monoid w => MonadTrans (RWST r w s) where
  lift m = RWST (\_ s -> m >>= \x -> return (x, s, mempty))

instance (Monoid w, MonadIO m) => MonadIO (RWST r w s m) where
  liftIO action = lift (liftIO action)

instance (Monoid w, Monad m) => MonadReader r (RWST r w s m) where
  ask = RWST (\r s -> return (r, s, mempty))
  local f m = RWST (\r -> runRWST m (f r))

instance (Monoid w, Monad m) => MonadState s (RWST r w s m) where
  state f = RWST (\_ s -> case f s of (x, next) -> return (x, next, mempty))

instance (Monoid w, Monad m) => MonadWriter w (RWST r w s m) where
  tell w = RWST (\_ s -> return ((), s, w))
  listen = mapRWST (fmap (\(x, s, w) -> ((x, w), s, w)))
  pass = mapRWST (fmap (\((x, f), s, w) -> (x, s, f w)))

instance (Monoid w, MonadError e m) => MonadError e (RWST r w s m) where
  throwError e = lift (throwError e)
  catchError m handler = RWST (\r s -> runRWST m r s `catchError` \e -> runRWST (handler e) r s)

instance (Monoid w, Monad m) => MonadRWS r w s (RWST r w s m)

instance (Monoid w, MonadCont m) => MonadCont (RWST r w s m) where
  callCC f = RWST $ \r s -> callCC $ \k -> runRWST (f (\x -> RWST (\_ next -> k (x, next, mempty)))) r s

instance (Monoid w, MonadFix m) => MonadFix (RWST r w s m) where
  mfix f = RWST (\r s -> mfix (\outcome -> runRWST (f (result outcome)) r s))
    where
      result (x, _, _) = x
