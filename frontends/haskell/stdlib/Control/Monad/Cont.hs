-- | The continuation monad, with its class.
module Control.Monad.Cont
  ( Cont, cont, runCont, mapCont, withCont, ContT (..), mapContT, withContT
  , module Control.Monad, module Control.Monad.Cont.Class, module Control.Monad.Trans
  ) where

import Control.Monad
import Control.Monad.Cont.Class
import Control.Monad.Trans
import Control.Monad.Trans.Cont hiding (callCC)
