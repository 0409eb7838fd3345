-- | The command line.
module System.Environment (getArgs, getProgName) where

import Base.IO (commandLine, programName)
import Prelude

getArgs :: IO [String]
getArgs = return (drop 1 commandLine)

getProgName :: IO String
getProgName = return programName
