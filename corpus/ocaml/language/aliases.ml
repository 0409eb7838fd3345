type 'a pair = 'a * 'a
type 'a maybe = 'a option = None | Some of 'a
module Shapes = struct type t = { width : int } end
type shape = Shapes.t = { width : int }
type t = int
module Inner = struct type nonrec t = t list end
let swap ((a, b) : 'a pair) : 'a pair = (b, a)
let widths : Inner.t = [ { width = 3 }.Shapes.width; (fst (swap (1, 2)) :> t) ]
let some : (_ maybe) = Some "x"
let () = List.iter print_int widths; print_string (Option.get some)
