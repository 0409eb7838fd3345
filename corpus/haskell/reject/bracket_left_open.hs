pair = (1,
2)
main = print pair
