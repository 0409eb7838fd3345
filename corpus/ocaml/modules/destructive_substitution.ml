module type Comparable = sig type t val compare : t -> t -> int end
module type Interval_intf = sig type t type endpoint val create : endpoint -> endpoint -> t val contains : t -> endpoint -> bool end
module Make_interval (E : Comparable) : Interval_intf with type endpoint := E.t = struct
  type t = Interval of E.t * E.t | Empty
  let create l h = if E.compare l h > 0 then Empty else Interval (l, h)
  let contains t x = match t with Empty -> false | Interval (l, h) -> E.compare x l >= 0 && E.compare x h <= 0
end
module I = Make_interval (struct type t = int let compare = Int.compare end)
module F = Make_interval (Float)
let () = Printf.printf "%b %b" I.(contains (create 1 3) 2) (F.contains (F.create 1. 0.) 0.5)
