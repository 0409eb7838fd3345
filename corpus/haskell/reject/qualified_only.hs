import qualified Data.Char as C
main = print (C.ord 'a')
other = ord 'b'
