f :: Maybe a => a -> a
f x = x
main = return ()
