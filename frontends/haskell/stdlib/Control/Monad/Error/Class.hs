-- | Monads that can fail and recover, however deep in a stack of transformers.
module Control.Monad.Error.Class (MonadError (..), liftEither) where

import Base.Exception (IOException, catch)
import Control.Monad.Trans.Class
import Control.Monad.Trans.Except
import Control.Monad.Trans.Identity
import Control.Monad.Trans.Maybe
import Control.Monad.Trans.Reader (ReaderT (..), mapReaderT)
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import qualified Control.Monad.Trans.Writer.Lazy as Lazy
import qualified Control.Monad.Trans.Writer.Strict as Strict
import Prelude

class Monad m => MonadError e m | m -> e where
  throwError :: e -> m a
  catchError :: m a -> (e -> m a) -> m a

liftEither :: MonadError e m => Either e a -> m a
liftEither = either throwError return

instance MonadError IOException IO where
  throwError = ioError
  catchError = catch

instance MonadError () Maybe where
  throwError () = Nothing
  catchError m handler = maybe (handler ()) Just m

instance MonadError e (Either e) where
  throwError = Left
  catchError m handler = either handler Right m

instance Monad m => MonadError e (ExceptT e m) where
  throwError = throwE
  catchError = catchE

instance MonadError e m => MonadError e (IdentityT m) where
  throwError e = lift (throwError e)
  catchError m handler = IdentityT (runIdentityT m `catchError` (runIdentityT . handler))

instance MonadError e m => MonadError e (MaybeT m) where
  throwError e = lift (throwError e)
  catchError m handler = MaybeT (runMaybeT m `catchError` (runMaybeT . handler))

instance MonadError e m => MonadError e (ReaderT r m) where
  throwError e = lift (throwError e)
  catchError m handler = ReaderT (\r -> runReaderT m r `catchError` \e -> runReaderT (handler e) r)

instance MonadError e m => MonadError e (Lazy.StateT s m) where
  throwError e = lift (throwError e)
  catchError m handler = Lazy.StateT (\s -> Lazy.runStateT m s `catchError` \e -> Lazy.runStateT (handler e) s)

instance MonadError e m => MonadError e (Strict.StateT s m) where
  throwError e = lift (throwError e)
  catchError m handler = Strict.StateT (\s -> Strict.runStateT m s `catchError` \e -> Strict.runStateT (handler e) s)

instance (Monoid w, MonadError e m) => MonadError e (Lazy.WriterT w m) where
  throwError e = lift (throwError e)
  catchError m handler = Lazy.WriterT (Lazy.runWriterT m `catchError` (Lazy.runWriterT . handler))

instance (Monoid w, MonadError e m) => MonadError e (Strict.WriterT w m) where
  throwError e = lift (throwError e)
  catchError m handler = Strict.WriterT (Strict.runWriterT m `catchError` (Strict.runWriterT . handler))
