import Data.Char (intToDigit)
import Numeric

main :: IO ()
main = do
  putStrLn (unwords [showHex 255 "", showOct 64 "", showIntAtBase 2 intToDigit 10 ""])
  mapM_
    (\layout -> putStrLn (unwords [layout p x "" | p <- [Nothing, Just 0, Just 2], x <- [0, 0.05, 9.995, 1e7]]))
    [showEFloat, showFFloat, showGFloat]
  print (floatToDigits 10 123.456, floatToDigits 2 0.625)
  print (readHex "ffx", readOct "8", readFloat "1.5e2x", readSigned readDec " -12 a")
