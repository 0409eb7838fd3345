type 'a t = { mutable items : 'a list }
type entry = { id : int; level : Ids.level }
exception Full of int

module Names = Set.Make (String)
module type LIMIT = sig val limit : int end

let checked (module L : LIMIT) n = if n > L.limit then raise (Full n) else n

module Bounded (L : LIMIT) = struct
  let add store item =
    let id = checked (module L) (List.length store.items + 1) in
    store.items <- item :: store.items;
    { id; level = (if id > 1 then High id else Low) }
end

let create () = { items = [] }
let names store = Names.of_list store.items
let () = print_endline "store"
