module Token = struct type t = End end
let token = End
