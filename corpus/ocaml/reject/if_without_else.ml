let f c =
  if c then
    1
