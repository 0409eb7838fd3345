import Data.Either
import Data.List

main :: IO ()
main = do
  print (take 3 (map (take 3) (permutations [1 ..])), take 5 (subsequences [1 ..]))
  print (take 3 (inits (1 : 2 : undefined)), take 0 undefined :: [Int], zip "" undefined :: [(Char, ())])
  print (take 2 (fst (span (> 0) [1 ..])), take 2 (snd (partition even [1 ..])), take 2 (fst (unzip (zip [1 ..] [1 ..]))))
  print (take 3 (snd (mapAccumL (\s x -> (s + x, s)) 0 [1 ..])), take 3 (nub (cycle [1, 2, 3])))
  print (take 1 (intersperse ',' ('a' : undefined)), take 2 (head (lines ('a' : 'b' : undefined))))
  print (take 2 (head (group (repeat 'a'))), take 2 (map (take 2) (transpose (repeat [1 ..]))))
  print (take 1 (scanl undefined 0 undefined), length [undefined, undefined], foldr (||) False (True : undefined))
  print (take 3 (fst (partitionEithers (map Left [1 ..] :: [Either Int ()]))), take 2 (dropWhileEnd (== ' ') (cycle "a ")))
  let fibs = 0 : 1 : zipWith (+) fibs (tail fibs)
  print (fibs !! 20)
