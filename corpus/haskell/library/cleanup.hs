import Control.Exception
import qualified Data.Map.Strict as Strict

data Trouble = Trouble Int deriving (Show)

instance Exception Trouble

describe :: IO a -> IO ()
describe action =
  (action >> putStrLn "fine")
    `catches` [ Handler (\(Trouble n) -> print n)
              , Handler (\e -> print (e :: ArithException))
              , Handler (\(ErrorCall message) -> putStrLn message)
              ]

main :: IO ()
main = do
  describe (bracket (return 1) (\_ -> putStrLn "released") (throwIO . Trouble))
  describe (evaluate (1 `div` (0 :: Int)) `finally` putStrLn "finally")
  describe (return (throw (Trouble 2)) `onException` putStrLn "not reached")
  describe (handleJust (\(Trouble n) -> if n > 5 then Just n else Nothing) print (throwIO (Trouble 3)))
  describe (evaluate (Strict.insert 'k' (error "strict in values") Strict.empty))
  describe (evaluate (Strict.singleton 'k' () Strict.! 'j'))
  try (throwIO (Trouble 4)) >>= either (\e -> putStrLn (displayException (e :: SomeException))) return
