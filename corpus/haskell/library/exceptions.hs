import Control.Exception
import System.Exit

data Mine = Mine Int deriving Show
data Other = Other deriving Show

instance Exception Mine
instance Exception Other

attempt :: IO a -> IO ()
attempt action =
  (action >> putStrLn "fine")
    `catch` (\(Mine n) -> putStrLn ("mine " ++ show n))
    `catch` (\(ErrorCall message) -> putStrLn ("error " ++ message))
    `catch` (\e -> putStrLn ("arithmetic " ++ show (e :: ArithException)))
    `catch` (\e -> putStrLn ("some " ++ show (e :: SomeException)))

main :: IO ()
main = do
  attempt (return undefined)
  attempt (throwIO (Mine 1))
  attempt (throwIO Other)
  attempt (evaluate (head []))
  attempt (evaluate (1 `div` (0 :: Int)))
  attempt (fail "no")
  attempt (exitWith (ExitFailure 2))
  attempt getLine
  exitWith (ExitFailure 3)
