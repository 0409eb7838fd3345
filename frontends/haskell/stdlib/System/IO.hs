-- | Input and output on the standard streams. The only file is `/dev/stdin`.
module System.IO
  ( IO, fixIO, FilePath, Handle, stdin, stdout, stderr, hClose, hIsOpen
  , BufferMode (..), hSetBuffering, hGetBuffering, hFlush, hIsEOF, isEOF, hSetEcho
  , TextEncoding, utf8, hSetEncoding, IOMode (..), openFile, withFile, readFile
  , hGetChar, hGetLine, hLookAhead, hGetContents, hGetContents', hPutChar, hPutStr, hPutStrLn, hPrint
  , interact, putChar, putStr, putStrLn, print, getChar, getLine, getContents, getContents', readIO, readLn
  ) where

import Base.Core (effect)
import Base.Exception (NonTermination (..), throw)
import Base.IO
import Prelude

hPutChar :: Handle -> Char -> IO ()
hPutChar handle c = hPutStr handle [c]

hPrint :: Show a => Handle -> a -> IO ()
hPrint handle x = hPutStrLn handle (show x)

withFile :: FilePath -> IOMode -> (Handle -> IO a) -> IO a
withFile path mode use = openFile path mode >>= \handle -> use handle <* hClose handle

isEOF :: IO Bool
isEOF = hIsEOF stdin

hGetContents' :: Handle -> IO String
hGetContents' handle = do
  text <- hGetContents handle
  length text `seq` hClose handle
  return text

getContents' :: IO String
getContents' = hGetContents' stdin

-- | No stream is treated as a terminal, so there is no echo to change.
hSetEcho :: Handle -> Bool -> IO ()
hSetEcho _ _ = return ()

-- | UTF-8 is the only encoding.
data TextEncoding = Utf8

utf8 :: TextEncoding
utf8 = Utf8

hSetEncoding :: Handle -> TextEncoding -> IO ()
hSetEncoding _ Utf8 = return ()

foreign import prim "%array.make" newArray :: Int63 -> a -> MutableArray a
foreign import prim "%array.get" getElement :: MutableArray a -> Int63 -> a
foreign import prim "%array.set" setElement :: MutableArray a -> Int63 -> a -> ()

fixIO :: (a -> IO a) -> IO a
fixIO f = do
  cell <- effect (\_ -> newArray (1 :: Int63) Nothing)
  result <- f (maybe (throw NonTermination) id (getElement cell (0 :: Int63)))
  effect (\_ -> setElement cell (0 :: Int63) (Just result))
  return result
