module Control.Monad.Trans.Error (Error (..), ErrorT (..), mapErrorT, throwError, catchError) where

import Control.Monad.Error
