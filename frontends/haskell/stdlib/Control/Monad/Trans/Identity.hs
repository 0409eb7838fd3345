-- | The transformer that adds nothing.
module Control.Monad.Trans.Identity where

import Base.Alternative
import Control.Monad.IO.Class
import Control.Monad.Trans.Class
import Prelude

newtype IdentityT m a = IdentityT {runIdentityT :: m a}

mapIdentityT :: (m a -> n b) -> IdentityT m a -> IdentityT n b
mapIdentityT f m = IdentityT (f (runIdentityT m))

instance Functor m => Functor (IdentityT m) where
  fmap f = mapIdentityT (fmap f)

instance Applicative m => Applicative (IdentityT m) where
  pure x = IdentityT (pure x)
  IdentityT mf <*> IdentityT mx = IdentityT (mf <*> mx)
  IdentityT m *> IdentityT n = IdentityT (m *> n)

instance Monad m => Monad (IdentityT m) where
  m >>= f = IdentityT (runIdentityT m >>= runIdentityT . f)

instance Alternative m => Alternative (IdentityT m) where
  empty = IdentityT empty
  IdentityT m <|> IdentityT n = IdentityT (m <|> n)

instance MonadPlus m => MonadPlus (IdentityT m)

instance MonadTrans IdentityT where
  lift = IdentityT

instance MonadFail m => MonadFail (IdentityT m) where
  fail message = lift (fail message)

instance MonadIO m => MonadIO (IdentityT m) where
  liftIO action = lift (liftIO action)
