import Data.List (foldl')
import qualified Data.Map as M
import qualified Data.Map.Strict as S

main :: IO ()
main = do
  let m = M.fromList (zip "frontdoor" [1 :: Int ..])
      n = M.fromListWith (++) [(c, [i]) | (c, i) <- zip "backdoor" [1 :: Int ..]]
  print (m, Just n)
  print (m M.! 'o', m M.!? 'z', M.findWithDefault 0 'q' m, M.size m, M.member 't' m)
  print [f 'n' m | f <- [M.lookupLT, M.lookupLE, M.lookupGT, M.lookupGE]]
  print (M.insertWith (-) 'f' 10 m, M.adjust negate 'r' m, M.alter (const Nothing) 'd' m)
  print (M.updateLookupWithKey (\_ x -> Just (x * 2)) 't' m)
  print (M.unionWith (-) m (M.map sum n), M.intersectionWith (,) m n, m M.\\ n)
  print (M.partition even m, M.splitLookup 'o' m, M.mapEither (\x -> if x > 5 then Left x else Right ()) m)
  print (M.mapAccum (\s x -> (s + x, s)) 0 m, M.mapKeysWith (+) (> 'n') m, M.keysSet m)
  print (M.findIndex 'r' m, M.elemAt 1 m, M.take 2 m, M.drop 4 m, M.deleteAt 0 m)
  print (M.minViewWithKey m, M.deleteFindMax m, M.toDescList m)
  print (sum m, maximum m, length m, M.foldrWithKey (\k _ ks -> k : ks) "" m, traverse (\x -> [x]) m)
  print (M.fromAscListWith (-) [(1, 1), (1, 10), (2, 3)], M.isSubmapOf (M.filter odd m) m, compare m (M.deleteMin m))
  print (read "fromList [(2,True),(1,False)]" :: M.Map Int Bool)
  -- A lazy map may refer to itself.
  let fibs = M.fromList [(i, if i < 2 then i else fibs M.! (i - 1) + fibs M.! (i - 2)) | i <- [0 .. 20 :: Int]]
  print (fibs M.! 20, M.size (M.insert 'a' undefined m))
  let counts = foldl' (\t i -> S.insertWith (+) (i * i `mod` 31) 1 t) S.empty [1 .. 40 :: Int]
  print (S.valid counts, S.valid (foldr S.delete counts [0 .. 15]), S.toList (S.filter (> 2) counts))
