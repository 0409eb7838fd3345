type Pair a = (a, a)
data Wrap f = Wrap (f Int)
x :: Wrap Pair
x = undefined
main = return ()
