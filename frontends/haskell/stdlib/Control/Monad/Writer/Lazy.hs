-- | The lazy writer monad, with its class.
module Control.Monad.Writer.Lazy
  ( Writer, runWriter, execWriter, mapWriter, WriterT (..), execWriterT, mapWriterT
  , module Control.Monad, module Control.Monad.Fix, module Control.Monad.Writer.Class
  , module Control.Monad.Trans, module Data.Monoid
  ) where

import Control.Monad
import Control.Monad.Fix
import Control.Monad.Trans
import Control.Monad.Trans.Writer.Lazy hiding (censor, listen, listens, pass, tell, writer)
import Control.Monad.Writer.Class
import Data.Monoid
