-- | Ways around the discipline of state threads.
module Control.Monad.ST.Unsafe (unsafeInterleaveST, unsafeIOToST, unsafeSTToIO) where

import Base.ST
import Prelude
import System.IO.Unsafe (unsafeInterleaveIO)

unsafeInterleaveST :: ST s a -> ST s a
unsafeInterleaveST thread = ST (unsafeInterleaveIO (toIO thread))

unsafeIOToST :: IO a -> ST s a
unsafeIOToST action = ST action

unsafeSTToIO :: ST s a -> IO a
unsafeSTToIO thread = toIO thread
