-- | Monads with output, however deep in a stack of transformers.
module Control.Monad.Writer.Class (MonadWriter (..), listens, censor) where

import Control.Monad.Trans.Class
import Control.Monad.Trans.Except
import Control.Monad.Trans.Identity
import Control.Monad.Trans.Maybe
import Control.Monad.Trans.Reader (ReaderT (..), mapReaderT)
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import qualified Control.Monad.Trans.Writer.Lazy as Lazy
import qualified Control.Monad.Trans.Writer.Strict as Strict

class (Monoid w, Monad m) => MonadWriter w m | m -> w where
  writer :: (a, w) -> m a
  tell :: w -> m ()
  listen :: m a -> m (a, w)
  pass :: m (a, w -> w) -> m a
  writer ~(x, w) = tell w >> return x
  tell w = writer ((), w)

listens :: MonadWriter w m => (w -> b) -> m a -> m (a, b)
listens f m = listen m >>= \ ~(x, w) -> return (x, f w)

censor :: MonadWriter w m => (w -> w) -> m a -> m a
censor f m = pass (m >>= \x -> return (x, f))

instance Monoid w => MonadWriter w ((,) w) where
  tell w = (w, ())
  listen ~(w, x) = (w, (x, w))
  pass ~(w, (x, f)) = (f w, x)

instance (Monoid w, Monad m) => MonadWriter w (Lazy.WriterT w m) where
  writer = Lazy.writer
  tell = Lazy.tell
  listen = Lazy.listen
  pass = Lazy.pass

instance (Monoid w, Monad m) => MonadWriter w (Strict.WriterT w m) where
  writer = Strict.writer
  tell = Strict.tell
  listen = Strict.listen
  pass = Strict.pass

instance MonadWriter w m => MonadWriter w (ExceptT e m) where
  tell w = lift (tell w)
  listen = mapExceptT listenInside
  pass = mapExceptT passInside

instance MonadWriter w m => MonadWriter w (MaybeT m) where
  tell w = lift (tell w)
  listen = mapMaybeT listenInside
  pass = mapMaybeT passInside

-- For a result that may be missing.

listenInside :: (MonadWriter w m, Functor f) => m (f a) -> m (f (a, w))
listenInside m = listen m >>= \(result, w) -> return (fmap (\x -> (x, w)) result)

passInside :: (MonadWriter w m, Functor f, Foldable f) => m (f (a, w -> w)) -> m (f a)
passInside m = pass (m >>= \result -> return (fmap fst result, foldr (const . snd) id result))

instance MonadWriter w m => MonadWriter w (IdentityT m) where
  tell w = lift (tell w)
  listen = mapIdentityT listen
  pass = mapIdentityT pass

instance MonadWriter w m => MonadWriter w (ReaderT r m) where
  tell w = lift (tell w)
  listen = mapReaderT listen
  pass = mapReaderT pass

instance MonadWriter w m => MonadWriter w (Lazy.StateT s m) where
  tell w = lift (tell w)
  listen = Lazy.mapStateT (fmap (\ ~((x, s), w) -> ((x, w), s)) . listen)
  pass = Lazy.mapStateT (pass . fmap (\ ~((x, f), s) -> ((x, s), f)))

instance MonadWriter w m => MonadWriter w (Strict.StateT s m) where
  tell w = lift (tell w)
  listen = Strict.mapStateT (fmap (\((x, s), w) -> ((x, w), s)) . listen)
  pass = Strict.mapStateT (pass . fmap (\((x, f), s) -> ((x, s), f)))
