data T = T
instance Eq T where
  equals _ _ = True
main = return ()
