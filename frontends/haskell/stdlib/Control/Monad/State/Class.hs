-- | Monads with a state, however deep in a stack of transformers.
module Control.Monad.State.Class (MonadState (..), gets, modify, modify') where

import Control.Monad.Trans.Class
import Control.Monad.Trans.Cont (ContT (..))
import Control.Monad.Trans.Except
import Control.Monad.Trans.Identity
import Control.Monad.Trans.Maybe
import Control.Monad.Trans.Reader (ReaderT (..), mapReaderT)
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import qualified Control.Monad.Trans.Writer.Lazy as Lazy
import qualified Control.Monad.Trans.Writer.Strict as Strict

class Monad m => MonadState s m | m -> s where
  get :: m s
  put :: s -> m ()
  state :: (s -> (a, s)) -> m a
  get = state (\s -> (s, s))
  put s = state (\_ -> ((), s))
  state f = get >>= \s -> let (x, next) = f s in put next >> return x

gets :: MonadState s m => (s -> a) -> m a
gets f = get >>= \s -> return (f s)

modify, modify' :: MonadState s m => (s -> s) -> m ()
modify f = state (\s -> ((), f s))
modify' f = get >>= \s -> put $! f s

instance Monad m => MonadState s (Lazy.StateT s m) where
  get = Lazy.get
  put = Lazy.put
  state = Lazy.state

instance Monad m => MonadState s (Strict.StateT s m) where
  get = Strict.get
  put = Strict.put
  state = Strict.state

instance MonadState s m => MonadState s (ContT r m) where
  state f = lift (state f)

instance MonadState s m => MonadState s (ExceptT e m) where
  state f = lift (state f)

instance MonadState s m => MonadState s (IdentityT m) where
  state f = lift (state f)

instance MonadState s m => MonadState s (MaybeT m) where
  state f = lift (state f)

instance MonadState s m => MonadState s (ReaderT r m) where
  state f = lift (state f)

instance (Monoid w, MonadState s m) => MonadState s (Lazy.WriterT w m) where
  state f = lift (state f)

instance (Monoid w, MonadState s m) => MonadState s (Strict.WriterT w m) where
  state f = lift (state f)
