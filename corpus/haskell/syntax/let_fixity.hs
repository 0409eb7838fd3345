main :: IO ()
main = do
  let infixr 5 `minus`
      a `minus` b = a - b
  print (10 `minus` 4 `minus` 1)
  print (let { infixl 8 +; a + b = a - b } in 2 * 5 + 1)
