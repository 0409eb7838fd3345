-- | Stopping early, without a reason.
module Control.Monad.Trans.Maybe where

import Base.Alternative
import Control.Monad.Fix
import Control.Monad.IO.Class
import Control.Monad.Trans.Class
import Control.Monad.Trans.Except
import Prelude

newtype MaybeT m a = MaybeT {runMaybeT :: m (Maybe a)}

mapMaybeT :: (m (Maybe a) -> n (Maybe b)) -> MaybeT m a -> MaybeT n b
mapMaybeT f m = MaybeT (f (runMaybeT m))

maybeToExceptT :: Functor m => e -> MaybeT m a -> ExceptT e m a
maybeToExceptT e m = ExceptT (fmap (maybe (Left e) Right) (runMaybeT m))

exceptToMaybeT :: Functor m => ExceptT e m a -> MaybeT m a
exceptToMaybeT m = MaybeT (fmap (either (const Nothing) Just) (runExceptT m))

instance Eq (m (Maybe a)) => Eq (MaybeT m a) where
  MaybeT m == MaybeT n = m == n

instance Show (m (Maybe a)) => Show (MaybeT m a) where
  showsPrec precedence (MaybeT m) = showParen (precedence > 10) (showString "MaybeT " . showsPrec 11 m)

instance Foldable m => Foldable (MaybeT m) where
  foldMap f (MaybeT m) = foldMap (foldMap f) m

instance Traversable m => Traversable (MaybeT m) where
  traverse f (MaybeT m) = MaybeT <$> traverse (traverse f) m

instance Functor m => Functor (MaybeT m) where
  fmap f = mapMaybeT (fmap (fmap f))

instance Monad m => Applicative (MaybeT m) where
  pure x = MaybeT (return (Just x))
  mf <*> mx = mf >>= \f -> mx >>= \x -> pure (f x)
  m *> n = m >>= \_ -> n

instance Monad m => Monad (MaybeT m) where
  m >>= f = MaybeT (runMaybeT m >>= maybe (return Nothing) (runMaybeT . f))

instance Monad m => Alternative (MaybeT m) where
  empty = MaybeT (return Nothing)
  m <|> n = MaybeT (runMaybeT m >>= maybe (runMaybeT n) (return . Just))

instance Monad m => MonadPlus (MaybeT m)

instance Monad m => MonadFail (MaybeT m) where
  fail _ = empty

instance MonadFix m => MonadFix (MaybeT m) where
  mfix f = MaybeT (mfix (runMaybeT . f . maybe (error "mfix (MaybeT): inner computation returned Nothing") id))

instance MonadTrans MaybeT where
  lift m = MaybeT (fmap Just m)

instance MonadIO m => MonadIO (MaybeT m) where
  liftIO action = lift (liftIO action)
