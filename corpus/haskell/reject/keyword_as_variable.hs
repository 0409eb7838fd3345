main = print x
x = then
