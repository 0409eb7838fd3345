-- | Ending the program, by an exception that it may catch.
module System.Exit (ExitCode (..), exitWith, exitFailure, exitSuccess, die) where

import Base.Exception
import Base.IO (hPutStrLn, stderr)
import Prelude

exitWith :: ExitCode -> IO a
exitWith (ExitFailure 0) = ioError (IOError InvalidArgument "exitWith" "invalid argument")
exitWith code = throwIO code

exitFailure, exitSuccess :: IO a
exitFailure = exitWith (ExitFailure 1)
exitSuccess = exitWith ExitSuccess

die :: String -> IO a
die message = hPutStrLn stderr message >> exitFailure
