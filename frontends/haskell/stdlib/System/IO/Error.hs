-- | The errors that input and output raise.
module System.IO.Error
  ( IOError, userError, ioError, catchIOError, tryIOError
  , isDoesNotExistError, isEOFError, isIllegalOperation, isUserError, ioeGetErrorString
  ) where

import Base.Exception
import Prelude

catchIOError :: IO a -> (IOError -> IO a) -> IO a
catchIOError = catch

tryIOError :: IO a -> IO (Either IOError a)
tryIOError action = fmap Right action `catch` (return . Left)

isDoesNotExistError, isEOFError, isIllegalOperation, isUserError :: IOError -> Bool
isDoesNotExistError (IOError kind _ _) = kind == NoSuchThing
isEOFError (IOError kind _ _) = kind == EndOfFile
isIllegalOperation (IOError kind _ _) = kind == IllegalOperation
isUserError (IOError kind _ _) = kind == UserError

ioeGetErrorString :: IOError -> String
ioeGetErrorString (IOError UserError _ message) = message
ioeGetErrorString (IOError kind _ _) = show kind
