data Box = Box a
main = return ()
