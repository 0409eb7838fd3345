-- | The command line, and an environment that is empty.
module System.Environment (getArgs, getProgName, getEnv, lookupEnv, getEnvironment) where

import Base.Exception (IOErrorType (..), IOException (..))
import Base.IO (commandLine, programName)
import Prelude

getArgs :: IO [String]
getArgs = return (drop 1 commandLine)

getProgName :: IO String
getProgName = return programName

getEnv :: String -> IO String
getEnv name = ioError (IOError NoSuchThing (name ++ ": getEnv") "no environment variable")

lookupEnv :: String -> IO (Maybe String)
lookupEnv _ = return Nothing

getEnvironment :: IO [(String, String)]
getEnvironment = return []
