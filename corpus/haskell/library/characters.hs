import Data.Char

main :: IO ()
main = do
  print ['\0' .. '\128']
  print ("\SO\&H", "\200\&1", '\'', '"', "'\"")
  mapM_ (\test -> print (filter test "aZ5 \t_+$²ªµ×ßÉλЖǅ中\x301\xa0\xad"))
    [isAlpha, isUpper, isLower, isAlphaNum, isSpace, isPunctuation, isSymbol, isPrint, isControl, isNumber]
  putStrLn (map toUpper "straße ÿ é λ ж ǆ" ++ map toLower " ÀÞ×ΛЖ" ++ map toTitle "aǆ")
  print (map generalCategory "a1 €😀\x10ffff")
  print (digitToInt 'F', intToDigit 11, ord '€', chr 955)
  print (readLitChar "\\SOHa", lexLitChar "\\nabc")
