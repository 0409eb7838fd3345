-- | The monad of errors, with its class.
module Control.Monad.Except
  ( Except, runExcept, mapExcept, withExcept, ExceptT (..), runExceptT, mapExceptT, withExceptT
  , module Control.Monad, module Control.Monad.Fix, module Control.Monad.Error.Class
  , module Control.Monad.Trans
  ) where

import Control.Monad
import Control.Monad.Error.Class
import Control.Monad.Fix
import Control.Monad.Trans
import Control.Monad.Trans.Except
