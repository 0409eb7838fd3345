-- | Stopping early, with a reason.
module Control.Monad.Trans.Except where

import Base.Alternative
import Control.Monad.Fix
import Control.Monad.IO.Class
import Control.Monad.Trans.Class
import Data.Functor.Identity
import Prelude

newtype ExceptT e m a = ExceptT (m (Either e a))

type Except e = ExceptT e Identity

runExcept :: Except e a -> Either e a
runExcept m = runIdentity (runExceptT m)

mapExcept :: (Either e a -> Either f b) -> Except e a -> Except f b
mapExcept f = mapExceptT (fmap f)

withExcept :: (e -> f) -> Except e a -> Except f a
withExcept = withExceptT

runExceptT :: ExceptT e m a -> m (Either e a)
runExceptT (ExceptT m) = m

mapExceptT :: (m (Either e a) -> n (Either f b)) -> ExceptT e m a -> ExceptT f n b
mapExceptT f m = ExceptT (f (runExceptT m))

withExceptT :: Functor m => (e -> f) -> ExceptT e m a -> ExceptT f m a
withExceptT f = mapExceptT (fmap (either (Left . f) Right))

except :: Monad m => Either e a -> ExceptT e m a
except outcome = ExceptT (return outcome)

throwE :: Monad m => e -> ExceptT e m a
throwE e = except (Left e)

catchE :: Monad m => ExceptT e m a -> (e -> ExceptT f m a) -> ExceptT f m a
catchE m handler = ExceptT (runExceptT m >>= either (runExceptT . handler) (return . Right))

instance Eq (m (Either e a)) => Eq (ExceptT e m a) where
  ExceptT m == ExceptT n = m == n

instance Show (m (Either e a)) => Show (ExceptT e m a) where
  showsPrec precedence (ExceptT m) = showParen (precedence > 10) (showString "ExceptT " . showsPrec 11 m)

instance Foldable m => Foldable (ExceptT e m) where
  foldMap f (ExceptT m) = foldMap (foldMap f) m

instance Traversable m => Traversable (ExceptT e m) where
  traverse f (ExceptT m) = ExceptT <$> traverse (traverse f) m

instance Functor m => Functor (ExceptT e m) where
  fmap f = mapExceptT (fmap (fmap f))

instance Monad m => Applicative (ExceptT e m) where
  pure x = except (Right x)
  mf <*> mx = mf >>= \f -> mx >>= \x -> pure (f x)
  m *> n = m >>= \_ -> n

instance Monad m => Monad (ExceptT e m) where
  m >>= f = ExceptT (runExceptT m >>= either (return . Left) (runExceptT . f))

instance (Monad m, Monoid e) => Alternative (ExceptT e m) where
  empty = throwE mempty
  m <|> n = m `catchE` \e -> withExceptT (mappend e) n

instance (Monad m, Monoid e) => MonadPlus (ExceptT e m)

instance MonadFix m => MonadFix (ExceptT e m) where
  mfix f = ExceptT (mfix (runExceptT . f . either (\_ -> error "mfix (ExceptT): inner computation returned Left value") id))

instance MonadTrans (ExceptT e) where
  lift m = ExceptT (fmap Right m)

instance MonadFail m => MonadFail (ExceptT e m) where
  fail message = lift (fail message)

instance MonadIO m => MonadIO (ExceptT e m) where
  liftIO action = lift (liftIO action)
