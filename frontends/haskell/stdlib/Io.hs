-- | Files, for directives and the REPL. A path is relative to the document. The functions are pure,
-- as a document takes its files for constants.
module Io (loadBytes, loadImage, loadAudio, loadValue) where

import Data.Word (Word32, Word8)

foreign import prim "runtime.io.load-bytes" loadBytes :: String -> [Word8]
foreign import prim "runtime.io.load-image" loadImage :: String -> [[Word32]]
foreign import prim "runtime.io.load-audio" loadAudio :: String -> [[Double]]
foreign import prim "runtime.io.load-value" loadValue :: String -> a
