-- | Collecting output. Each action runs before the next, though the output itself stays unevaluated.
module Control.Monad.Trans.Writer.Strict where

import Base.Alternative
import Control.Monad.Fix
import Control.Monad.IO.Class
import Control.Monad.Trans.Class
import Data.Functor.Identity
import Prelude

newtype WriterT w m a = WriterT {runWriterT :: m (a, w)}

type Writer w = WriterT w Identity

runWriter :: Writer w a -> (a, w)
runWriter m = runIdentity (runWriterT m)

execWriter :: Writer w a -> w
execWriter m = snd (runWriter m)

mapWriter :: ((a, w) -> (b, v)) -> Writer w a -> Writer v b
mapWriter f = mapWriterT (fmap f)

execWriterT :: Monad m => WriterT w m a -> m w
execWriterT m = runWriterT m >>= \(_, w) -> return w

mapWriterT :: (m (a, w) -> n (b, v)) -> WriterT w m a -> WriterT v n b
mapWriterT f m = WriterT (f (runWriterT m))

writer :: Monad m => (a, w) -> WriterT w m a
writer outcome = WriterT (return outcome)

tell :: Monad m => w -> WriterT w m ()
tell w = writer ((), w)

listen :: Monad m => WriterT w m a -> WriterT w m (a, w)
listen = listens id

listens :: Monad m => (w -> b) -> WriterT w m a -> WriterT w m (a, b)
listens f m = WriterT (runWriterT m >>= \(x, w) -> return ((x, f w), w))

pass :: Monad m => WriterT w m (a, w -> w) -> WriterT w m a
pass m = WriterT (runWriterT m >>= \((x, f), w) -> return (x, f w))

censor :: Monad m => (w -> w) -> WriterT w m a -> WriterT w m a
censor f m = WriterT (runWriterT m >>= \(x, w) -> return (x, f w))

instance Eq (m (a, w)) => Eq (WriterT w m a) where
  WriterT m == WriterT n = m == n

instance Show (m (a, w)) => Show (WriterT w m a) where
  showsPrec precedence (WriterT m) = showParen (precedence > 10) (showString "WriterT " . showsPrec 11 m)

instance Foldable m => Foldable (WriterT w m) where
  foldMap f (WriterT m) = foldMap (f . fst) m

instance Traversable m => Traversable (WriterT w m) where
  traverse f (WriterT m) = WriterT <$> traverse (\(x, w) -> fmap (\y -> (y, w)) (f x)) m

instance Functor m => Functor (WriterT w m) where
  fmap f = mapWriterT (fmap (\(x, w) -> (f x, w)))

instance (Monoid w, Applicative m) => Applicative (WriterT w m) where
  pure x = WriterT (pure (x, mempty))
  mf <*> mx = WriterT (combine <$> runWriterT mf <*> runWriterT mx)
    where
      combine (f, w) (x, v) = (f x, w `mappend` v)

instance (Monoid w, Monad m) => Monad (WriterT w m) where
  m >>= f = WriterT $ do
    (x, w) <- runWriterT m
    (y, v) <- runWriterT (f x)
    return (y, w `mappend` v)

instance (Monoid w, Alternative m) => Alternative (WriterT w m) where
  empty = WriterT empty
  m <|> n = WriterT (runWriterT m <|> runWriterT n)

instance (Monoid w, MonadPlus m) => MonadPlus (WriterT w m)

instance (Monoid w, MonadFix m) => MonadFix (WriterT w m) where
  mfix f = WriterT (mfix (runWriterT . f . fst))

instance Monoid w => MonadTrans (WriterT w) where
  lift m = WriterT (m >>= \x -> return (x, mempty))

instance (Monoid w, MonadFail m) => MonadFail (WriterT w m) where
  fail message = lift (fail message)

instance (Monoid w, MonadIO m) => MonadIO (WriterT w m) where
  liftIO action = lift (liftIO action)
