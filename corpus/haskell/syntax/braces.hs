module Main (main) where {
import Data.Char (ord);
code :: Int; code = let a = 1; b = 2 in a + b + ord 'a';
main = do {
print code; print 2 }
}
