-- Letters that Unicode added after 12.1 are unassigned.
import Data.Char

main :: IO ()
main = mapM_ (\c -> print (generalCategory c, ord (toLower c))) "\x2c2e\x2c2f\xa7c2\xa7c7\x10570\x32ff"
