import Data.List (sort,
                  shuffle)
main = return ()
