{-# LANGUAGE ScopedTypeVariables #-}
both :: (forall a. a -> a) -> (Int, Bool)
both f = (f 1, f True)
main = return ()
