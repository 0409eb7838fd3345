Prose, with an unclosed {- in it.

> main :: IO ()
> main = do
>   print 1

More prose.

>   print 2
