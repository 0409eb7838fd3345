import Control.Applicative
import Control.Monad
import Control.Monad.Fix
import Data.Foldable
import Data.Functor.Identity

main :: IO ()
main = do
  print (replicateM 2 "ab", filterM (const [True, False]) [1, 2], sequence [Just 1, Nothing])
  print (foldM (\a x -> if x > 0 then Right (a + x) else Left x) 0 [1, 2, -3], zipWithM (\a b -> [a, b]) "ab" "cd")
  print (asum [Nothing, Just 1, Just 2], mfilter even (Just 1), optional [1], join [[1], [2]])
  print ((+) <$> ZipList [1, 2] <*> ZipList [10, 20, 30], traverse (\x -> Const [x]) "ab", Identity (-1))
  print (liftA2 (+) (* 2) (+ 1) 5, join (*) 4, ("a", (+ 1)) <*> ("b", 1), (Just >=> Just . succ) 'a')
  print (take 3 <$> mfix (\xs -> Just (1 : xs)))
  ones <- mfix (\xs -> return (1 : xs))
  print (take 2 ones)
  let twice = putStr "x"
  twice >> twice >> replicateM_ 2 twice
  for_ (Just "!") putStrLn
  (guard False >> putStrLn "no") <|> putStrLn "recovered"
