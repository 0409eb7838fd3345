-- | Reading a shared environment.
module Control.Monad.Trans.Reader where

import Base.Alternative
import Control.Monad.Fix
import Control.Monad.IO.Class
import Control.Monad.Trans.Class
import Data.Functor.Identity
import Prelude

newtype ReaderT r m a = ReaderT {runReaderT :: r -> m a}

type Reader r = ReaderT r Identity

runReader :: Reader r a -> r -> a
runReader m r = runIdentity (runReaderT m r)

mapReader :: (a -> b) -> Reader r a -> Reader r b
mapReader = fmap

withReader :: (q -> r) -> Reader r a -> Reader q a
withReader = withReaderT

mapReaderT :: (m a -> n b) -> ReaderT r m a -> ReaderT r n b
mapReaderT f m = ReaderT (f . runReaderT m)

withReaderT :: (q -> r) -> ReaderT r m a -> ReaderT q m a
withReaderT f m = ReaderT (runReaderT m . f)

ask :: Monad m => ReaderT r m r
ask = ReaderT return

reader, asks :: Monad m => (r -> a) -> ReaderT r m a
reader f = ReaderT (\r -> return (f r))
asks f = reader f

local :: (r -> r) -> ReaderT r m a -> ReaderT r m a
local = withReaderT

instance Functor m => Functor (ReaderT r m) where
  fmap f = mapReaderT (fmap f)

instance Applicative m => Applicative (ReaderT r m) where
  pure x = ReaderT (\_ -> pure x)
  mf <*> mx = ReaderT (\r -> runReaderT mf r <*> runReaderT mx r)
  m *> n = ReaderT (\r -> runReaderT m r *> runReaderT n r)

instance Monad m => Monad (ReaderT r m) where
  m >>= f = ReaderT (\r -> runReaderT m r >>= \x -> runReaderT (f x) r)

instance Alternative m => Alternative (ReaderT r m) where
  empty = ReaderT (\_ -> empty)
  m <|> n = ReaderT (\r -> runReaderT m r <|> runReaderT n r)

instance MonadPlus m => MonadPlus (ReaderT r m)

instance MonadFix m => MonadFix (ReaderT r m) where
  mfix f = ReaderT (\r -> mfix (\x -> runReaderT (f x) r))

instance MonadTrans (ReaderT r) where
  lift m = ReaderT (\_ -> m)

instance MonadFail m => MonadFail (ReaderT r m) where
  fail message = lift (fail message)

instance MonadIO m => MonadIO (ReaderT r m) where
  liftIO action = lift (liftIO action)
