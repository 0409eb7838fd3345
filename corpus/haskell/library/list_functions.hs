import Data.List
import Data.Ord

main :: IO ()
main = do
  print (permutations "abcd")
  print (subsequences [1, 2, 3], inits "abc", tails "abc")
  print (transpose ["abc", "", "de", "f"], intercalate ", " ["a", "b"], group "aabccc")
  print (sort [3, 1, 4, 1, 5, 9, 2, 6, 5, 3], sortOn Down "hello", sortOn fst (zip [2, 1, 2, 1] "abcd"))
  print (maximumBy (comparing fst) [(1, 'a'), (1, 'b')], minimumBy (comparing fst) [(1, 'a'), (1, 'b')])
  print (nubBy (<) [2, 1, 3, 0], [1, 2, 3, 2] \\ [2], union "dog" "cow", intersect [1, 2, 2, 3] [2, 3])
  print (mapAccumL (\s x -> (s + x, s)) 0 [1, 2, 3], mapAccumR (\s x -> (s + x, s)) 0 [1, 2, 3])
  print (scanl (+) 0 [1, 2, 3], scanr (+) 0 [1, 2, 3], scanl1 max [1, 3, 2], scanr1 (-) [1, 2, 3])
  print ("ab" `isPrefixOf` "abc", "bc" `isSuffixOf` "abc", "ac" `isInfixOf` "abc", isSubsequenceOf "ac" "abc")
  print (stripPrefix "a" "abc", dropWhileEnd (== ' ') "a b  ", partition even [1 .. 6], insert 3 [1, 2, 4])
  print (elemIndex 'b' "abcb", elemIndices 'b' "abcb", find (> 9) [1, 2], lookup 2 [(1, "a"), (2, "b")])
  print (zip4 "ab" [1, 2] "cd" [True, False], unzip3 [(1, 'a', ()), (2, 'b', ())], splitAt (-1) "a")
  print (words " a\tb\n c ", lines "a\n\nb\n", unwords ["a", "b"], unlines ["a"], genericLength "abc" / 2)
  print (unfoldr (\n -> if n > 3 then Nothing else Just (n, n + 1)) 1, foldr1 (-) [1, 2, 3], foldl1 (-) [1, 2, 3])
