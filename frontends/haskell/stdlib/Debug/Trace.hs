-- | Writing to standard error from pure code.
module Debug.Trace (trace, traceId, traceShow, traceShowId, traceM, traceShowM, traceIO) where

import System.IO (hPutStrLn, stderr)
import System.IO.Unsafe (unsafePerformIO)

-- | The message is evaluated first, so that traces within it do not interrupt it.
traceIO :: String -> IO ()
traceIO message = foldr seq (hPutStrLn stderr message) message

trace :: String -> a -> a
trace message x = unsafePerformIO (x <$ traceIO message)

traceId :: String -> String
traceId message = trace message message

traceShow :: Show a => a -> b -> b
traceShow x = trace (show x)

traceShowId :: Show a => a -> a
traceShowId x = traceShow x x

traceM :: Applicative f => String -> f ()
traceM message = trace message (pure ())

traceShowM :: (Show a, Applicative f) => a -> f ()
traceShowM x = traceM (show x)
