pair :: a -> (a, a)
pair x = (x, y)
  where y :: a
        y = x
main = return ()
