import Data.Ratio
import Text.Read

main :: IO ()
main = do
  print (map readMaybe ["12", " -3 ", "((4))", "(-5)", "0x1F", "1.0", "1e2", "", "1 2", "+1"] :: [Maybe Int])
  print (map readMaybe ["1", "-2.5e-3", "1e2", "NaN", "-Infinity", ".5", "1."] :: [Maybe Double])
  print (read "123456789012345678901234567890" :: Integer, read "3 % 6" :: Rational)
  print (read " [ (1, \"a\\n\\65\\&1\"), (2,['b']) ] " :: [(Int, String)])
  print (map readMaybe ["Just (-1)", "Just -1", "(Nothing)", "Just1"] :: [Maybe (Maybe Int)])
  print (read "(Left True,GT,(),'\\'')" :: (Either Bool Int, Ordering, (), Char))
  print (reads "12 rest" :: [(Int, String)], readEither "x" :: Either String Int)
  print (concatMap lex [" foo'1 b", "<= 1", "1.5e3x", "\"a b\" c", "'a'b", "(x", " "])
