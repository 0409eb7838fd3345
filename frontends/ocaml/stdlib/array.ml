(* Mutable arrays. The primitives check every index, so the unsafe names are safe here. *)

type 'a t = 'a array

external length : 'a array -> int = "%array.length"
external get : 'a array -> int -> 'a = "%array.get"
external set : 'a array -> int -> 'a -> unit = "%array.set"
external unsafe_get : 'a array -> int -> 'a = "%array.get"
external unsafe_set : 'a array -> int -> 'a -> unit = "%array.set"
external make : int -> 'a -> 'a array = "%array.make"
external create : int -> 'a -> 'a array = "%array.make"
external move__ : 'a array -> int -> 'a array -> int -> int -> unit = "%array.copy"

let create_float (n : int) : float array =
  if n < 0 then invalid_arg "Float.Array.create" else make n 0.

let make_float : int -> float array = create_float

let init (n : int) (f : int -> 'a) : 'a array =
  if n < 0 then invalid_arg "Array.init"
  else if n = 0 then [||]
  else begin
    let array = make n (f 0) in
    for i = 1 to n - 1 do array.(i) <- f i done;
    array
  end

let make_matrix (rows : int) (columns : int) (x : 'a) : 'a array array =
  let matrix = make rows [||] in
  for i = 0 to rows - 1 do matrix.(i) <- make columns x done;
  matrix

let create_matrix : int -> int -> 'a -> 'a array array = make_matrix

(* Copying *)

let sub (array : 'a array) (start : int) (count : int) : 'a array =
  if outside__ (length array) start count then invalid_arg "Array.sub"
  else if count = 0 then [||]
  else begin
    let part = make count array.(start) in
    move__ array start part 0 count;
    part
  end

let copy (array : 'a array) : 'a array = sub array 0 (length array)

let concat (arrays : 'a array list) : 'a array =
  let rec total n = function [] -> n | array :: rest -> total (n + length array) rest in
  let rec gather whole at = function
    | [] -> whole
    | array :: rest ->
        let count = length array in
        let whole = if at = 0 && count > 0 then make (total count rest) array.(0) else whole in
        move__ array 0 whole at count;
        gather whole (at + count) rest
  in
  gather [||] 0 arrays

let append (front : 'a array) (back : 'a array) : 'a array = concat [ front; back ]

let fill (array : 'a array) (start : int) (count : int) (x : 'a) : unit =
  if outside__ (length array) start count then invalid_arg "Array.fill";
  for i = start to start + count - 1 do array.(i) <- x done

let blit (source : 'a array) (from : int) (target : 'a array) (at : int) (count : int) : unit =
  if outside__ (length source) from count || outside__ (length target) at count then
    invalid_arg "Array.blit";
  move__ source from target at count

(* Iteration *)

let iter (f : 'a -> unit) (array : 'a array) : unit =
  for i = 0 to length array - 1 do f array.(i) done

let iteri (f : int -> 'a -> unit) (array : 'a array) : unit =
  for i = 0 to length array - 1 do f i array.(i) done

let map (f : 'a -> 'b) (array : 'a array) : 'b array = init (length array) (fun i -> f array.(i))

let mapi (f : int -> 'a -> 'b) (array : 'a array) : 'b array =
  init (length array) (fun i -> f i array.(i))

let fold_left (f : 'a -> 'b -> 'a) (acc : 'a) (array : 'b array) : 'a =
  let acc = ref acc in
  for i = 0 to length array - 1 do acc := f !acc array.(i) done;
  !acc

let fold_right (f : 'b -> 'a -> 'a) (array : 'b array) (acc : 'a) : 'a =
  let acc = ref acc in
  for i = length array - 1 downto 0 do acc := f array.(i) !acc done;
  !acc

let fold_left_map (f : 'a -> 'b -> 'a * 'c) (acc : 'a) (array : 'b array) : 'a * 'c array =
  let acc = ref acc in
  let mapped = map (fun x -> let next, y = f !acc x in acc := next; y) array in
  (!acc, mapped)

(* Searching *)

let any_index__ (count : int) (holds : int -> bool) : bool =
  let rec from i = i < count && (holds i || from (i + 1)) in
  from 0

let exists (holds : 'a -> bool) (array : 'a array) : bool =
  any_index__ (length array) (fun i -> holds array.(i))

let for_all (holds : 'a -> bool) (array : 'a array) : bool =
  not (any_index__ (length array) (fun i -> not (holds array.(i))))

let mem (y : 'a) (array : 'a array) : bool = exists (fun x -> compare x y = 0) array
let memq (y : 'a) (array : 'a array) : bool = exists (fun x -> x == y) array

let find_map (f : 'a -> 'b option) (array : 'a array) : 'b option =
  let rec from i =
    if i = length array then None else match f array.(i) with None -> from (i + 1) | found -> found
  in
  from 0

let find_opt (holds : 'a -> bool) (array : 'a array) : 'a option =
  find_map (fun x -> if holds x then Some x else None) array

(* Two arrays at once *)

let common_length__ (complaint : string) (xs : 'a array) (ys : 'b array) : int =
  if length xs = length ys then length xs else invalid_arg complaint

let iter2 (f : 'a -> 'b -> unit) (xs : 'a array) (ys : 'b array) : unit =
  let count = common_length__ "Array.iter2: arrays must have the same length" xs ys in
  for i = 0 to count - 1 do f xs.(i) ys.(i) done

let map2 (f : 'a -> 'b -> 'c) (xs : 'a array) (ys : 'b array) : 'c array =
  let count = common_length__ "Array.map2: arrays must have the same length" xs ys in
  init count (fun i -> f xs.(i) ys.(i))

let exists2 (holds : 'a -> 'b -> bool) (xs : 'a array) (ys : 'b array) : bool =
  any_index__ (common_length__ "Array.exists2" xs ys) (fun i -> holds xs.(i) ys.(i))

let for_all2 (holds : 'a -> 'b -> bool) (xs : 'a array) (ys : 'b array) : bool =
  not (any_index__ (common_length__ "Array.for_all2" xs ys) (fun i -> not (holds xs.(i) ys.(i))))

let combine (xs : 'a array) (ys : 'b array) : ('a * 'b) array =
  init (common_length__ "Array.combine" xs ys) (fun i -> (xs.(i), ys.(i)))

let split (pairs : ('a * 'b) array) : 'a array * 'b array = (map fst pairs, map snd pairs)

(* Lists and sequences *)

let to_list (array : 'a array) : 'a list = fold_right (fun x rest -> x :: rest) array []

let of_list : 'a list -> 'a array = function
  | [] -> [||]
  | first :: _ as list ->
      let rec count n = function [] -> n | _ :: rest -> count (n + 1) rest in
      let array = make (count 0 list) first in
      let rec store i = function [] -> array | x :: rest -> array.(i) <- x; store (i + 1) rest in
      store 0 list

let to_seq (array : 'a array) : 'a Seq.t =
  Seq.indexed__ (fun () -> length array) (fun i -> array.(i)) 0

let to_seqi (array : 'a array) : (int * 'a) Seq.t =
  Seq.indexed__ (fun () -> length array) (fun i -> (i, array.(i))) 0

let of_seq (seq : 'a Seq.t) : 'a array =
  let reversed = of_list (Seq.to_rev_list__ seq) in
  let last = length reversed - 1 in
  init (last + 1) (fun i -> reversed.(last - i))

(* Sorting *)

(* A bottom-up heap sort with three children to a node. Programs can see where an unstable sort
   leaves equal elements, and this shape of heap leaves them where OCaml does. *)
let sort (order : 'a -> 'a -> int) (array : 'a array) : unit =
  let larger size best i = if i < size && order array.(best) array.(i) < 0 then i else best in
  let largest_child size parent =
    let first = (3 * parent) + 1 in
    if first < size then larger size (larger size first (first + 1)) (first + 2) else -1
  in
  let rec sink size hole x =
    let child = largest_child size hole in
    if child >= 0 && order array.(child) x > 0 then begin
      array.(hole) <- array.(child);
      sink size child x
    end
    else array.(hole) <- x
  in
  let rec hole_at_leaf size hole =
    let child = largest_child size hole in
    if child < 0 then hole else (array.(hole) <- array.(child); hole_at_leaf size child)
  in
  let rec rise hole x =
    let parent = (hole - 1) / 3 in
    if hole > 0 && order array.(parent) x < 0 then begin
      array.(hole) <- array.(parent);
      rise parent x
    end
    else array.(hole) <- x
  in
  let count = length array in
  for i = ((count + 1) / 3) - 1 downto 0 do sink count i array.(i) done;
  for last = count - 1 downto 1 do
    let x = array.(last) in
    array.(last) <- array.(0);
    rise (hole_at_leaf last 0) x
  done

(* A merge sort that moves its runs to and fro between the array and a copy of it. *)
let stable_sort (order : 'a -> 'a -> int) (array : 'a array) : unit =
  let insert target start next =
    let x = target.(next) and hole = ref next in
    while !hole > start && order target.(!hole - 1) x > 0 do
      target.(!hole) <- target.(!hole - 1);
      decr hole
    done;
    target.(!hole) <- x
  in
  let merge source target start middle stop =
    let left = ref start and right = ref middle in
    for i = start to stop - 1 do
      if !right = stop || (!left < middle && order source.(!left) source.(!right) <= 0) then begin
        target.(i) <- source.(!left);
        incr left
      end
      else begin
        target.(i) <- source.(!right);
        incr right
      end
    done
  in
  (* Both arrays start with the same elements in this range, and [target] ends with them sorted. *)
  let rec sort_into target spare start stop =
    if stop - start <= 5 then for next = start + 1 to stop - 1 do insert target start next done
    else begin
      let middle = (start + stop) / 2 in
      sort_into spare target middle stop;
      sort_into spare target start middle;
      merge spare target start middle stop
    end
  in
  sort_into array (copy array) 0 (length array)

let fast_sort : ('a -> 'a -> int) -> 'a array -> unit = stable_sort
