import Control.Applicative (some, (<|>))
import Data.Char
import Text.ParserCombinators.ReadP

expression :: ReadP Int
expression = chainl1 term ((+) <$ symbol '+' <|> (-) <$ symbol '-')
  where
    term = chainr1 atom ((^) <$ symbol '^')
    atom = between (symbol '(') (symbol ')') expression +++ (skipSpaces >> read <$> munch1 isDigit)
    symbol c = skipSpaces >> char c

try :: Show a => ReadP a -> String -> IO ()
try parser = print . readP_to_S parser

main :: IO ()
main = do
  try expression "1 - (2+3) - 2^3^2"
  try (sepBy (many1 (satisfy isAlpha)) (char ',') <* eof) "ab,c"
  try ((,) <$> many (char 'a') <*> many get) "aab"
  try (choice [string "ab", string "a", munch isAlpha, "x" <$ get]) "abc"
  try (some (char 'a') <++ string "aab") "aab"
  try (string "ax" <++ count 2 get) "aab"
  try (gather (optional (char '-') >> skipMany1 (satisfy isDigit))) "-12"
  try (manyTill get (string "*/")) "a*b*/c*/"
  try (endBy (readS_to_P reads) (char ';') :: ReadP [Int]) "1; -2;x"
