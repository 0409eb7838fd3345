-- | The reader monad, with its class.
module Control.Monad.Reader
  ( Reader, runReader, mapReader, withReader, ReaderT (..), mapReaderT, withReaderT
  , module Control.Monad, module Control.Monad.Fix, module Control.Monad.Reader.Class
  , module Control.Monad.Trans
  ) where

import Control.Monad
import Control.Monad.Fix
import Control.Monad.Reader.Class
import Control.Monad.Trans
import Control.Monad.Trans.Reader hiding (ask, asks, local, reader)
