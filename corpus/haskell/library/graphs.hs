import Data.Containers.ListUtils (nubOrd)
import Data.Graph

main :: IO ()
main = do
  let g = buildG (0, 6) [(0, 1), (1, 2), (2, 0), (1, 3), (4, 3), (4, 1), (5, 6), (0, 3)]
      shape = map (foldr (:) [])
  print (g, topSort g, reachable g 4, path g 3 0, indegree g)
  print (shape (scc g), shape (components g), shape (dff g), edges (transposeG g))
  print (stronglyConnComp [(k, k, ks) | k : ks <- words "dbx ab bca cac ee fd"])
  print (take 4 (nubOrd (concatMap show [9 :: Int ..])))
