import Data.Sequence (Seq (..))
import qualified Data.Sequence as Q

breadthFirst :: Seq Int -> [Int]
breadthFirst Empty = []
breadthFirst (n :<| queue)
  | n > 3 = n : breadthFirst queue
  | otherwise = n : breadthFirst (queue :|> 2 * n :|> 2 * n + 1)

describe s = case s of
  Q.Empty -> "none"
  0 :<| Empty -> "zero"
  a :<| b :<| Empty -> show (a + b)
  a Q.:<| (_ :|> z) -> show (a, z)
  _ -> "one"

main :: IO ()
main = do
  print (breadthFirst (1 :<| Empty))
  print (map (describe . Q.fromList) [[], [0], [5], [1, 2], [1, 2, 3 :: Int]])
  let _ :|> end = foldr (:<|) Empty "abc"
  print (end, [x | Just (x :<| _) <- [Just Empty, Nothing, Just (Q.singleton 'x')]])
