infixl 5 +++
main = return ()
