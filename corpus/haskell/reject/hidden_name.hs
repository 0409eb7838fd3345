import Prelude hiding (map)
main = print (map succ [1])
