import System.IO

main :: IO ()
main = do
  hSetBuffering stdout NoBuffering
  n <- readLn :: IO Int
  c <- getChar
  line <- getLine
  print (n, c, line)
  isEOF >>= print
  interact (unlines . map reverse . lines)
