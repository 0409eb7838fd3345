main = "hello"
