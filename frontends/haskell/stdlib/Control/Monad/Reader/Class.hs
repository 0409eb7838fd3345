-- | Monads with an environment, however deep in a stack of transformers.
module Control.Monad.Reader.Class (MonadReader (..), asks) where

import Control.Monad.Trans.Class
import Control.Monad.Trans.Cont (ContT (..))
import Control.Monad.Trans.Except
import Control.Monad.Trans.Identity
import Control.Monad.Trans.Maybe
import Control.Monad.Trans.Reader (ReaderT (..), mapReaderT)
import qualified Control.Monad.Trans.Reader as Reader
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import qualified Control.Monad.Trans.Writer.Lazy as Lazy
import qualified Control.Monad.Trans.Writer.Strict as Strict

class Monad m => MonadReader r m | m -> r where
  ask :: m r
  local :: (r -> r) -> m a -> m a
  reader :: (r -> a) -> m a
  ask = reader id
  reader f = ask >>= \r -> return (f r)

asks :: MonadReader r m => (r -> a) -> m a
asks f = reader f

instance MonadReader r ((->) r) where
  ask = id
  local f m = m . f

instance Monad m => MonadReader r (ReaderT r m) where
  ask = Reader.ask
  local = Reader.local
  reader = Reader.reader

instance MonadReader r m => MonadReader r (ContT q m) where
  ask = lift ask
  local f m = ContT (\k -> ask >>= \r -> local f (runContT m (local (const r) . k)))

instance MonadReader r m => MonadReader r (ExceptT e m) where
  ask = lift ask
  local f = mapExceptT (local f)

instance MonadReader r m => MonadReader r (IdentityT m) where
  ask = lift ask
  local f = mapIdentityT (local f)

instance MonadReader r m => MonadReader r (MaybeT m) where
  ask = lift ask
  local f = mapMaybeT (local f)

instance MonadReader r m => MonadReader r (Lazy.StateT s m) where
  ask = lift ask
  local f = Lazy.mapStateT (local f)

instance MonadReader r m => MonadReader r (Strict.StateT s m) where
  ask = lift ask
  local f = Strict.mapStateT (local f)

instance (Monoid w, MonadReader r m) => MonadReader r (Lazy.WriterT w m) where
  ask = lift ask
  local f = Lazy.mapWriterT (local f)

instance (Monoid w, MonadReader r m) => MonadReader r (Strict.WriterT w m) where
  ask = lift ask
  local f = Strict.mapWriterT (local f)
