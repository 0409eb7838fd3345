-- | Monads that can escape to a continuation, however deep in a stack of transformers.
module Control.Monad.Cont.Class (MonadCont (..)) where

import Control.Monad.Trans.Cont (ContT (..))
import qualified Control.Monad.Trans.Cont as Cont
import Control.Monad.Trans.Except
import Control.Monad.Trans.Identity
import Control.Monad.Trans.Maybe
import Control.Monad.Trans.Reader (ReaderT (..), mapReaderT)
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import qualified Control.Monad.Trans.Writer.Lazy as Lazy
import qualified Control.Monad.Trans.Writer.Strict as Strict

class Monad m => MonadCont m where
  callCC :: ((a -> m b) -> m a) -> m a

instance MonadCont (ContT r m) where
  callCC = Cont.callCC

instance MonadCont m => MonadCont (ExceptT e m) where
  callCC f = ExceptT (callCC (\k -> runExceptT (f (ExceptT . k . Right))))

instance MonadCont m => MonadCont (IdentityT m) where
  callCC f = IdentityT (callCC (\k -> runIdentityT (f (IdentityT . k))))

instance MonadCont m => MonadCont (MaybeT m) where
  callCC f = MaybeT (callCC (\k -> runMaybeT (f (MaybeT . k . Just))))

instance MonadCont m => MonadCont (ReaderT r m) where
  callCC f = ReaderT (\r -> callCC (\k -> runReaderT (f (ReaderT . const . k)) r))

instance MonadCont m => MonadCont (Lazy.StateT s m) where
  callCC f = Lazy.StateT (\s -> callCC (\k -> Lazy.runStateT (f (Lazy.StateT . curry k)) s))

instance MonadCont m => MonadCont (Strict.StateT s m) where
  callCC f = Strict.StateT (\s -> callCC (\k -> Strict.runStateT (f (Strict.StateT . curry k)) s))

instance (Monoid w, MonadCont m) => MonadCont (Lazy.WriterT w m) where
  callCC f = Lazy.WriterT (callCC (\k -> Lazy.runWriterT (f (\x -> Lazy.WriterT (k (x, mempty))))))

instance (Monoid w, MonadCont m) => MonadCont (Strict.WriterT w m) where
  callCC f = Strict.WriterT (callCC (\k -> Strict.runWriterT (f (\x -> Strict.WriterT (k (x, mempty))))))
