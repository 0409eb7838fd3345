class Pretty a where pretty :: a -> String
instance Pretty [Char] where pretty = id
main = return ()
