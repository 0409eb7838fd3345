type any = Any : 'a -> any
let unwrap value =
  match value with Any x -> x
