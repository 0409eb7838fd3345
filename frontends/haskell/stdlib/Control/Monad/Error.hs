-- | The forerunner of Control.Monad.Except, whose `fail` makes an error from a message.
module Control.Monad.Error
  ( Error (..), ErrorT (..), mapErrorT, MonadError (..)
  , module Control.Monad, module Control.Monad.Fix, module Control.Monad.Trans
  ) where

import Base.Alternative
import Base.Exception (IOException)
import Control.Monad
import Control.Monad.Error.Class
import Control.Monad.Fix
import Control.Monad.Reader.Class
import Control.Monad.State.Class
import Control.Monad.Trans
import Control.Monad.Trans.Except
import Control.Monad.Writer.Class
import Prelude

class Error e where
  noMsg :: e
  strMsg :: String -> e
  noMsg = strMsg ""
  strMsg _ = noMsg

instance Error [Char] where
  strMsg message = message

instance Error IOException where
  strMsg = userError

instance Error e => Alternative (Either e) where
  empty = Left noMsg
  m <|> n = either (const n) Right m

instance Error e => MonadPlus (Either e)

newtype ErrorT e m a = ErrorT {runErrorT :: m (Either e a)}

mapErrorT :: (m (Either e a) -> n (Either f b)) -> ErrorT e m a -> ErrorT f n b
mapErrorT f m = ErrorT (f (runErrorT m))

instance Functor m => Functor (ErrorT e m) where
  fmap f = mapErrorT (fmap (fmap f))

instance Monad m => Applicative (ErrorT e m) where
  pure x = ErrorT (return (Right x))
  mf <*> mx = ErrorT (runExceptT (ExceptT (runErrorT mf) <*> ExceptT (runErrorT mx)))

instance (Monad m, Error e) => Monad (ErrorT e m) where
  m >>= f = ErrorT (runErrorT m >>= either (return . Left) (runErrorT . f))

instance (Monad m, Error e) => MonadFail (ErrorT e m) where
  fail message = throwError (strMsg message)

instance (Monad m, Error e) => Alternative (ErrorT e m) where
  empty = throwError noMsg
  m <|> n = m `catchError` const n

instance (Monad m, Error e) => MonadPlus (ErrorT e m)

instance MonadTrans (ErrorT e) where
  lift m = ErrorT (fmap Right m)

instance (MonadIO m, Error e) => MonadIO (ErrorT e m) where
  liftIO action = lift (liftIO action)

instance (Monad m, Error e) => MonadError e (ErrorT e m) where
  throwError e = ErrorT (return (Left e))
  catchError m handler = ErrorT (runErrorT m >>= either (runErrorT . handler) (return . Right))

instance (MonadState s m, Error e) => MonadState s (ErrorT e m) where
  state f = lift (state f)

instance (MonadReader r m, Error e) => MonadReader r (ErrorT e m) where
  ask = lift ask
  local f = mapErrorT (local f)

instance (MonadWriter w m, Error e) => MonadWriter w (ErrorT e m) where
  tell w = lift (tell w)
  listen = mapErrorT (runExceptT . listen . ExceptT)
  pass = mapErrorT (runExceptT . pass . ExceptT)
