-- | Mutation inside a pure function.
module Control.Monad.ST (ST, RealWorld, runST, fixST, stToIO) where

import Base.ST
import Control.Monad.Fix
import Prelude

fixST :: (a -> ST s a) -> ST s a
fixST f = ST (mfix (toIO . f))

stToIO :: ST RealWorld a -> IO a
stToIO = toIO

instance MonadFix (ST s) where
  mfix = fixST
