import Control.Exception
import Data.Ratio
import Numeric.Natural

attempt :: Show a => a -> IO ()
attempt x = (evaluate x >>= print) `catch` \e -> print (e :: ArithException)

main :: IO ()
main = do
  attempt (1 `div` 0 :: Int)
  attempt (0 `mod` 0 :: Integer)
  attempt (2 ^ 70 `quot` 0 :: Integer)
  attempt (minBound `div` (-1) :: Int)
  attempt (minBound `mod` (-1) :: Int)
  attempt (1 % 0)
  attempt (1 - 2 :: Natural)
