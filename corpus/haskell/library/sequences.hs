import Data.Foldable (toList)
import Data.Sequence (ViewL (..), ViewR (..), (<|), (><), (|>))
import qualified Data.Sequence as Q
import Data.Tree

main :: IO ()
main = do
  let s = ('<' <| Q.fromList ['a' .. 'z']) >< (Q.replicate 12 '.' |> '>')
  putStrLn (map (Q.index s) [0 .. length s - 1])
  mapM_ (\i -> let (l, r) = Q.splitAt i s in putStrLn (toList (r >< l))) [1, 9, 20, 38]
  putStrLn (toList (Q.update 13 '!' (Q.deleteAt 2 (Q.insertAt 30 '?' (Q.adjust succ 39 s)))))
  print (Q.viewl (Q.take 3 s), Q.viewr (Q.drop 38 s), Q.lookup 40 s)
  case (Q.viewl s, Q.viewr s) of
    (x :< _, _ :> y) -> print [x, y]
    _ -> return ()
  let t = Q.fromFunction 5 (\i -> i * i `mod` 7)
  print (Q.sort t, Q.reverse t, Q.scanl (+) 0 t, Q.spanr (> 0) t, Q.chunksOf 2 t, Q.elemIndicesR 2 t)
  print (Q.zip t s, Q.mapWithIndex (-) t, t >>= \n -> Q.replicate (n `div` 2) n, Q.cycleTaking 7 t)
  let tree = unfoldTree (\n -> (n, [d | d <- [2 .. n - 1], n `mod` d == 0])) (12 :: Int)
  putStr (drawTree (fmap show tree))
  print (flatten tree, levels tree, foldTree (\x xs -> x + sum xs) tree, subForest tree !! 2)
