import System.Environment
import System.IO.Error

main :: IO ()
main = do
  tryIOError (readFile "no-such-file") >>= either (\e -> print (e, isDoesNotExistError e)) putStr
  lookupEnv "NO_SUCH_VARIABLE" >>= print
  tryIOError (getEnv "NO_SUCH_VARIABLE") >>= print
  getArgs >>= \arguments -> readFile (head (arguments ++ ["/dev/stdin"])) >>= putStr
