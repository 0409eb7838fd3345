f :: Num -> Int
f _ = 1
main = return ()
