identity :: forall a. a -> a
identity x = x
main = return ()
