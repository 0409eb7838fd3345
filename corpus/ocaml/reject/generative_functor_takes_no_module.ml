module F () = struct end
module M = F (List)
