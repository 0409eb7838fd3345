-- | Running an action when a value is needed.
module System.IO.Unsafe (unsafePerformIO, unsafeInterleaveIO) where

import Base.Core

unsafePerformIO :: IO a -> a
unsafePerformIO action = case runIO action () of Result x -> x

unsafeInterleaveIO :: IO a -> IO a
unsafeInterleaveIO action = IO (\w -> Result (case runIO action w of Result x -> x))
