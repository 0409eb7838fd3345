import qualified Data.IntMap as IM
import qualified Data.IntMap.Strict as IS
import qualified Data.IntSet as I
import qualified Data.Set as S

main :: IO ()
main = do
  let s = S.fromList "mississippi"
      t = S.fromList "missouri"
  print (s <> t, s S.\\ t, S.intersection s t, S.isSubsetOf s t, S.disjoint s t)
  print (S.powerSet (S.fromList "abc"), S.cartesianProduct (S.take 2 s) (S.drop 4 t))
  print (S.splitMember 'o' t, S.lookupGT 'm' t, S.elemAt 2 t, S.maxView s, S.map (> 'm') t)
  print (foldr (:) "" t, minimum t, 'u' `elem` t, S.unions [s, S.singleton '!'], compare s t)
  let m = IM.fromList [(k, show k) | k <- [3, -1, 0, 7, -20]]
      i = I.fromList [7, -1, 9]
  print (m, IM.keysSet m, IM.restrictKeys m i, IM.lookupMin m, IM.split 0 m)
  print (IM.updateLookupWithKey (\_ x -> Just ('+' : x)) 3 m, concat m, fmap length m)
  print (IS.unionsWith (++) [m, IS.fromSet (const "!") i], IS.maxViewWithKey m)
  print (I.partition (> 0) i, I.map negate i, I.minView i, I.foldr (-) 0 i, Just (i <> IM.keysSet m))
