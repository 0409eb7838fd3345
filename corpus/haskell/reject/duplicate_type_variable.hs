data Pair a a = Pair a a
main = return ()
