class Sized a where
  size :: Int
main = return ()
