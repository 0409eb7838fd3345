import Data.Lisp
main = return ()
