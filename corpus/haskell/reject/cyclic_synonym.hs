type A = [B]
type B = Maybe A
main = return ()
