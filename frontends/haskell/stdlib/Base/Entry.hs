-- | What the frontend wraps around an expression of the REPL or of a directive.
module Base.Entry (shown, performed, performedUnit, performedAndShown) where

import Base.Core
import Base.Show

shown :: Show a => a -> (a, String)
shown x = (x, show x)

performed :: IO a -> a
performed action = case runIO action () of Result x -> x

performedUnit :: IO () -> ()
performedUnit action = runMain action

performedAndShown :: Show a => IO a -> (a, String)
performedAndShown action = case runIO action () of Result x -> shown x
