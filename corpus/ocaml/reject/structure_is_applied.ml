module M = struct end
module N = M (M)
