-- | Monads whose actions can refer to their own results.
module Control.Monad.Fix (MonadFix (..), fix) where

import Data.Either (fromRight)
import Data.Function (fix)
import Data.Functor.Identity
import Data.Maybe (fromMaybe)
import System.IO (fixIO)

class Monad m => MonadFix m where
  mfix :: (a -> m a) -> m a

instance MonadFix Maybe where
  mfix f = fix (f . fromMaybe (error "mfix Maybe: Nothing"))

instance MonadFix (Either e) where
  mfix f = fix (f . fromRight (error "mfix Either: Left"))

instance MonadFix [] where
  mfix f = case fix (f . head) of
    [] -> []
    x : _ -> x : mfix (tail . f)

instance MonadFix ((->) r) where
  mfix f r = fix (\x -> f x r)

instance MonadFix Identity where
  mfix f = fix (f . runIdentity)

instance MonadFix IO where
  mfix = fixIO
