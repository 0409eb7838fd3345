{-# LANGUAGE ScopedTypeVariables, TypeApplications #-}
import Control.Exception
import Data.Word
import Text.Read (readMaybe)

reread :: forall a. (Read a, Show a) => a -> String -> String
reread _ = show . read @a

parseAll :: Read a => String -> [a]
parseAll = map read . words

main :: IO ()
main = do
  print (read @Double "1", readMaybe @[Int] "[1]", maxBound @Word8, toEnum @Char 65)
  print (fromIntegral @Int @Word8 300, fromIntegral @_ @Double (2 :: Int), pure @Maybe 'x')
  print (reread True "False", parseAll @Float "1 2")
  try @ArithException (evaluate (1 `div` 0 :: Int)) >>= print
